"""A set of cells, held as a matrix, a tree or patches, and the choice between them."""

from collections.abc import Iterable
from functools import partial, reduce
from operator import index, or_

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError
from domain.game_of_life.engines.hashlife import tree_transform
from domain.game_of_life.engines.hashlife.background import in_background
from domain.game_of_life.engines.hashlife.quadtree import Quadtree, exported, imported
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.hashlife.tree_build import tree_of_matrix, tree_of_runs
from domain.game_of_life.engines.matrix.matrix import (
    Integers,
    Matrix,
    Operator,
    frame_round,
    packed_rows,
    tiles_in,
)
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.simd import TILE
from domain.game_of_life.engines.sparse.lookahead import MOST_SHRINK, Patches
from domain.game_of_life.geometry import Cell, Orientation, Rect
from domain.game_of_life.limits import (
    MAX_COORDINATE,
    MAX_LISTED_CELLS,
    MAX_PICTURE_AREA,
    MAX_RUN_COORDINATE,
    MAX_SHRINK,
    TooFar,
)
from domain.progress import OnProgress

Cells = Matrix | Tree | Patches

TILE_BYTES = TILE * TILE // 8
FEW_TILES = 256  # so few that a matrix is the faster, however empty
MOST_TILES = 2**17
CELLS_TO_EARN_A_TILE = 2
MOST_TILES_TO_TURN = 2**12  # a matrix is turned at a byte a cell
SAMPLE_SIDE = 256


def is_compact(bounds: Rect, population: int, store: Store, leeway: int = 1, cost: int = 1) -> bool:
    """Tell whether a matrix suits a pattern of these bounds and this population.

    `leeway` multiplies the tiles allowed, for a pattern that is in a matrix already. `cost`
    divides the tiles that can be afforded, for a slower engine.
    """
    affordable = max(4, min(MOST_TILES, store.memory_cap // 4 // TILE_BYTES) // cost)
    earned = FEW_TILES + population // CELLS_TO_EARN_A_TILE
    return 2 * tiles_in(bounds) <= leeway * min(affordable, earned)


def as_matrix(cells: Cells) -> Matrix:
    """Convert cells to a matrix. Their bounds must be known to be modest."""
    if isinstance(cells, Matrix):
        return cells
    if not cells.bounds:
        return Matrix.empty()
    frame = frame_round(cells.bounds)
    return Matrix(frame, cells.raster(frame))


def as_matrix_or_tree(cells: Cells) -> Matrix | Tree:
    """Convert patches, which can only be stepped and read, to a form that can do all else."""
    if not isinstance(cells, Patches):
        return cells
    store = cells.lookahead.store
    if not cells.bounds or is_compact(cells.bounds, cells.population, store, 2):
        return as_matrix(cells)
    return _tree_of_patches(cells, store)


def as_tree(cells: Cells, store: Store) -> Tree:
    if isinstance(cells, Patches):
        return _tree_of_patches(cells, store)
    if isinstance(cells, Matrix):
        return tree_of_matrix(cells, store)
    return cells if cells.store is store else imported(exported(cells), store)


def _tree_of_patches(patches: Patches, store: Store) -> Tree:
    if not patches.bounds or is_compact(patches.bounds, patches.population, store, 2):
        return tree_of_matrix(as_matrix(patches), store)
    cells = patches.coordinates(origin := patches.lookahead.origin)
    return tree_of_runs(np.column_stack([cells, np.ones(len(cells), np.int64)]), origin, store)


def as_any_tree(cells: Cells) -> Tree:
    """Convert cells to a tree for reading. If need be it gets a new store, clear of any cap."""
    return cells if isinstance(cells, Tree) else as_tree(cells, Store())


def compacted(cells: Cells) -> Cells:
    return cells.compacted() if isinstance(cells, Patches) else cells


def picklable(cells: Cells) -> Matrix | Quadtree:
    return kept if isinstance(kept := as_matrix_or_tree(cells), Matrix) else exported(kept)


def moved(cells: Cells, store: Store, on_progress: OnProgress | None) -> Cells:
    if isinstance(cells := as_matrix_or_tree(cells), Matrix):
        return cells
    while_waiting = partial(on_progress, 0.0) if on_progress else None
    return in_background(partial(as_tree, cells, store), while_waiting)


def as_cell(pair: Iterable[int]) -> Cell:
    try:
        x, y = pair
        return index(x), index(y)
    except (TypeError, ValueError):
        raise InputError(f"A cell is a pair of integers, not {pair!r:.60}.") from None


def from_pairs(pairs: Iterable[Iterable[int]], area: Rect | None, store: Store) -> Cells:
    districts: dict[Cell, list[int]] = {}  # each small enough for int64 to tell its cells apart
    half = MAX_RUN_COORDINATE // 2
    for x, y in map(as_cell, pairs):
        if area and not area.holds(x, y):
            raise InputError(f"A cell lies outside the {area.width}x{area.height} board, {area}.")
        origin = x + half & -2 * half, y + half & -2 * half
        districts.setdefault(origin, []).extend((x - origin[0], y - origin[1], 1))
    parts = [from_runs(np.reshape(runs, (-1, 3)), at, store) for at, runs in districts.items()]
    return reduce(lambda a, b: combined(a, b, or_, store), parts) if parts else Matrix.empty()


def from_bitmap(alive: NDArray[np.bool_], origin: Cell) -> Cells:
    if alive.ndim != 2:
        raise InputError("A bitmap has two dimensions: rows and columns.")
    return Matrix.from_bitmap(alive, as_cell(origin)) if alive.size else Matrix.empty()


def from_runs(given: ArrayLike, origin: Cell, store: Store) -> Cells:
    runs = _checked_runs(np.asarray(given))
    x, y = as_cell(origin)
    if not len(runs):
        return Matrix.empty()
    starts, rows, lengths = runs.T
    left, top = int(starts.min()), int(rows.min())
    width, height = int((starts + lengths).max()) - left, int(rows.max()) + 1 - top
    if max(abs(x), abs(y)) > 2 * MAX_COORDINATE:
        raise TooFar
    bounds = Rect(x + left, y + top, width, height)
    if is_compact(bounds, int(lengths.sum(dtype=float)), store):
        return Matrix.from_runs(runs - np.array([left, top, 0]), bounds)
    return tree_of_runs(runs, (x, y), store)


def _checked_runs(runs: NDArray[np.generic]) -> Integers:
    if not runs.size:
        return np.empty((0, 3), np.int64)
    if runs.ndim != 2 or runs.shape[1] != 3 or runs.dtype.kind not in "iu":
        raise InputError("Runs are rows of three integers: x, y and length.")
    whole = np.ascontiguousarray(runs, np.int64)
    reach = max(int(runs.max()), -int(whole.min()))
    if reach > MAX_RUN_COORDINATE // 2:
        raise InputError("A run's x, y and length are limited to 2**61.")
    if (shortest := whole[:, 2].min()) < 0:
        raise InputError("A run cannot have a negative length.")
    return whole if shortest else whole[whole[:, 2] > 0]


def combined(one: Cells, other: Cells, operator: Operator, store: Store) -> Cells:
    one, other = as_matrix_or_tree(one), as_matrix_or_tree(other)
    if isinstance(one, Matrix) and isinstance(other, Matrix):
        boxes = [cells.bounds for cells in (one, other) if cells.bounds] or [one.frame]
        frame = frame_round(reduce(Rect.hull, boxes))
        is_no_larger = frame.area <= one.frame.area + other.frame.area
        if is_no_larger or is_compact(frame, one.population + other.population, store, 2):
            return Matrix(frame, operator(one.raster(frame), other.raster(frame)))
    return tree_transform.combined(as_tree(one, store), as_tree(other, store), operator)


def shifted(cells: Cells, dx: int, dy: int) -> Cells:
    dx, dy = as_cell((dx, dy))
    if isinstance(cells := as_matrix_or_tree(cells), Matrix):
        return cells.shifted(dx, dy)
    if max(abs(dx), abs(dy)) > 2 * MAX_COORDINATE:
        raise TooFar
    return tree_transform.shifted(cells, dx, dy)


def oriented(cells: Cells, orientation: Orientation, store: Store) -> Cells:
    cells = as_matrix_or_tree(cells)
    if isinstance(cells, Matrix) and tiles_in(cells.frame) <= MOST_TILES_TO_TURN:
        return cells.oriented(orientation)
    return tree_transform.oriented(as_tree(cells, store), orientation)


def cropped(cells: Cells, rect: Rect | None) -> Cells:
    """Return the cells inside the rectangle, or all of them if it is None."""
    if rect is None or not cells.bounds:
        return cells
    if not (kept := cells.bounds.overlap(Rect(*map(index, rect)))):
        return Matrix.empty()
    if kept == cells.bounds:
        return cells
    if isinstance(cells, Patches) and tiles_in(kept) <= FEW_TILES:
        return Matrix(frame_round(kept), cells.raster(frame_round(kept))).cropped(kept)
    cells = as_matrix_or_tree(cells)
    return cells.cropped(kept) if isinstance(cells, Matrix) else tree_transform.cropped(cells, kept)


def are_equal(one: Cells, other: Cells) -> bool:
    if one.population != other.population or one.bounds != other.bounds:
        return False
    if not isinstance(one, Matrix) and not isinstance(other, Matrix):
        one, other = as_matrix_or_tree(one), as_matrix_or_tree(other)
    if isinstance(one, Tree) and isinstance(other, Tree):
        if one.store is other.store:
            with one.store.lock:
                return one.root == other.root
        return all(map(np.array_equal, one.listing(), other.listing()))  # its order is canonical
    if not one.bounds:
        return True
    frame = frame_round(one.bounds)
    return np.array_equal(one.raster(frame), other.raster(frame))


def fingerprint(cells: Cells) -> int:
    """Hash the population, bounds and a coarse picture, which a matrix and a tree agree on."""
    if not (box := cells.bounds):
        return 0
    shrink = ((max(box.width, box.height) - 1) // SAMPLE_SIDE).bit_length()
    window = Rect(box.x >> shrink, box.y >> shrink, SAMPLE_SIDE, (box.height >> shrink) + 1)
    return hash((cells.population, box, _raster(cells, window, shrink).tobytes()))


def checked_window(window: Rect, shrink: int) -> tuple[Rect, int]:
    """Refuse a picture that is too large to draw."""
    window, shrink = Rect(*map(index, window)), index(shrink)
    if not 0 <= shrink <= MAX_SHRINK:
        raise InputError(f"A picture shrinks by a power of two from 0 to {MAX_SHRINK}.")
    if min(window[2:]) < 0 or frame_round(window.grown(1)).area > MAX_PICTURE_AREA:
        raise InputError(f"A picture has from 0 to {MAX_PICTURE_AREA:,} pixels.")
    return window, shrink


def picture(cells: Cells, window: Rect, shrink: int) -> NDArray[np.uint8]:
    window, shrink = checked_window(window, shrink)
    if not window.area:
        return np.zeros((window.height, -(-window.width // 8)), np.uint8)
    return packed_rows(_raster(cells, window, shrink), window.width)


def _raster(cells: Cells, window: Rect, shrink: int) -> Strips:
    return (as_matrix_or_tree(cells) if shrink > MOST_SHRINK else cells).raster(window, shrink)


def coordinates(cells: Cells) -> tuple[Cell, Integers]:
    if not (box := cells.bounds):
        return (0, 0), np.empty((0, 2), np.int64)
    if max(box.width, box.height) > MAX_RUN_COORDINATE:
        raise InputError("The pattern is too wide to list: a side passes 2**62.")
    listable_population(cells)
    return (box.x, box.y), cells.coordinates((box.x, box.y))


def listable_population(cells: Cells) -> int:
    """Return the population, or raise InputError if there are too many cells to list."""
    if cells.population > MAX_LISTED_CELLS:
        raise InputError(f"The pattern has more than {MAX_LISTED_CELLS:,} cells to list.")
    return cells.population
