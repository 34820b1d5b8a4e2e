"""How crowded each pixel of a shrunken picture is, for each form of cells.

A pixel's density is a byte: 0 if it is empty, 1 for a single cell and 255 if it is full. Between
those it follows the logarithm of the count, so that a thin line shows at any scale.
"""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.cells import Cells, as_matrix_or_tree, checked_window
from domain.game_of_life.engines.hashlife.collector import Visit, reach
from domain.game_of_life.engines.hashlife.pool import LEAF_LEVEL, LEAF_SIDE, TILE_LEVEL, Pool
from domain.game_of_life.engines.hashlife.tree import PENDING_SQUARES, QUARTERS, Tree
from domain.game_of_life.engines.matrix.matrix import Matrix
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.simd import TILE, Word, count_ones, lowest_one
from domain.game_of_life.engines.sparse.lookahead import MOST_SHRINK, Patches
from domain.game_of_life.geometry import Rect

Densities = NDArray[np.uint8]

FULL = 255
PATCH = 16  # pixels. A square that is this wide is drawn once, and copied wherever it comes again


def densities(cells: Cells, window: Rect, shrink: int) -> Densities:
    """Return the density of each pixel of a window, by [row, column]."""
    window, shrink = checked_window(window, shrink)
    if not shrink:
        bits = np.ascontiguousarray(cells.raster(window).T).view(np.uint8)
        return np.unpackbits(bits, 1, window.width, "little") * np.uint8(FULL)
    x, y = window.x & -TILE // 2, window.y & -TILE // 2  # so that no tile or leaf is cut
    across, down = window.right - x, window.bottom - y
    frame = Rect(x, y, across + -across % (TILE // 2), down + -down % (TILE // 2))
    canvas = np.zeros((frame.height, frame.width), np.uint8)
    if isinstance(cells, Patches) and shrink <= MOST_SHRINK:
        pixels, counts = cells.counts(frame, shrink)
        canvas.ravel()[pixels] = _density_of(counts, shrink)
    elif isinstance(cells := as_matrix_or_tree(cells), Tree):
        _draw_tree(cells, frame, shrink, canvas)
    elif shrink <= TILE_LEVEL:
        _draw_matrix(cells, frame, shrink, canvas)
    else:
        _draw_whole_tiles(cells, frame, shrink, canvas)
    return np.ascontiguousarray(canvas[window.y - y : down, window.x - x : across])


def of_occupied(pixels: Densities, densities: Densities) -> Densities:
    """List the values of the pixels that are not empty, in reading order."""
    if pixels.shape != densities.shape:
        raise ValueError("Each pixel needs a density.")
    listed = np.empty(pixels.size + 1, np.uint8)
    return listed[: _list_occupied(pixels.ravel(), densities.ravel(), listed)]


@kernel
def _list_occupied(pixels: Densities, densities: Densities, listed: Densities) -> int:
    count = np.uint64(0)
    for at in range(len(pixels)):  # with no branch, which a soup would make unpredictable
        listed[count] = pixels[at]
        count += np.uint64(densities[at] != 0)
    return int(count)


def _density_of(counts: ArrayLike, shrink: int, doublings: int = 0) -> Densities:
    """Convert counts of cells, each of which is to be doubled some times, to densities."""
    with np.errstate(divide="ignore"):
        share = (np.log2(np.asarray(counts, float)) + doublings) / (2 * shrink)
    return np.asarray((1.5 + (FULL - 1) * share).clip(0, FULL), np.uint8)


@cache
def _density_by_count(shrink: int) -> Densities:
    return _density_of(np.arange(4**shrink + 1), shrink)


def _draw_matrix(matrix: Matrix, frame: Rect, shrink: int, canvas: Densities) -> None:
    place = Rect(*(side >> shrink for side in matrix.frame))
    if place.overlap(frame):
        x, y = place.x - frame.x, place.y - frame.y
        _draw_strips(matrix.strips, x, y, shrink, _density_by_count(shrink), canvas)


def _draw_whole_tiles(matrix: Matrix, frame: Rect, shrink: int, canvas: Densities) -> None:
    """Draw pixels that are larger than tiles, by adding up the tiles of each."""
    x, y, width, height = matrix.frame
    place = Rect(x >> shrink, y >> shrink, 1, 1)
    columns = [(left >> shrink) - place.x for left in range(x, x + width, TILE)]
    rows = [(top >> shrink) - place.y for top in range(y, y + height, TILE)]
    counts = np.zeros((rows[-1] + 1, columns[-1] + 1))
    tiles = np.bitwise_count(matrix.strips).reshape(len(columns), len(rows), TILE).sum(axis=2)
    np.add.at(counts, np.ix_(rows, columns), tiles.T)
    if seen := Rect(place.x, place.y, *counts.shape[::-1]).overlap(frame):
        _part(canvas, frame, seen)[:] = _density_of(_part(counts, place, seen), shrink)


def _part(pixels: np.ndarray, place: Rect, part: Rect) -> np.ndarray:
    return pixels[part.y - place.y :, part.x - place.x :][: part.height, : part.width]


def _draw_tree(tree: Tree, frame: Rect, shrink: int, canvas: Densities) -> None:
    pending = np.empty((PENDING_SQUARES, 4), np.int64)
    with tree.store.lock:
        if tree.is_empty:
            return
        pool, visit = tree.store.pool, tree.store.visit
        table = _density_by_count(shrink) if shrink < LEAF_LEVEL else _by_square(tree, shrink)
        drawn_at = np.full(len(table), -1)
        if squares := list(tree.squares_under(frame, shrink)):
            pending[: len(squares)] = squares
            _draw_squares(pool, visit, pending, len(squares), shrink, table, drawn_at, canvas)
        if shrink >= tree.level - 1:  # each quarter of the tree lies in one pixel
            for (x, y), square in zip(QUARTERS, pool.nodes[tree.root, :4], strict=True):
                if square and frame.holds(x - 1, y - 1):
                    canvas[y - 1 - frame.y, x - 1 - frame.x] = table[visit.places[square]]


def _by_square(tree: Tree, shrink: int) -> Densities:
    """List a tree's squares in the store's visit, and give the density of each as a pixel.

    That is right only for the squares of the level that is drawn. Hold the store's lock.
    """
    pool, visit = tree.store.pool, tree.store.visit
    counts = np.zeros(reach(pool.nodes, visit, np.array([tree.root], np.int32), 0))
    _count_by_side(pool, visit, counts)
    return _density_of(counts, shrink, min(shrink, tree.level - 1))


@kernel
def _count_by_side(pool: Pool, visit: Visit, counts: NDArray[np.float64]) -> None:
    """Count each listed square's cells, divided by its side so that a float can hold them."""
    for place in range(len(counts) - 1, 0, -1):
        square, total = visit.squares[place], 0.0
        if square < 0:
            cells = 0
            for row in range(LEAF_SIDE):
                cells += count_ones(pool.leaves[square, row])
            counts[place] = cells / LEAF_SIDE
        else:
            for quarter in range(4):
                if pool.nodes[square, quarter]:
                    total += counts[visit.places[pool.nodes[square, quarter]]]
            counts[place] = total / 2


@kernel
def _draw_squares(
    pool: Pool,
    visit: Visit,
    pending: NDArray[np.int64],
    count: int,
    shrink: int,
    table: Densities,
    drawn_at: NDArray[np.int64],
    canvas: Densities,
) -> None:
    """Draw the first `count` pending squares, each a row of number, level, and x, y in pixels.

    Where a pixel is smaller than a leaf, `table` goes by its count, and otherwise by its square's
    place in the visit, as does `drawn_at`.
    """
    height, width = canvas.shape
    while count:
        count -= 1
        square, level = pending[count, 0], pending[count, 1]
        x, y, side = pending[count, 2], pending[count, 3], 1 << level - shrink
        if x >= width or y >= height or x + side <= 0 or y + side <= 0:
            continue
        if square < 0:
            for row in range(side):
                band = pool.leaves[square, row << shrink : row + 1 << shrink]
                _draw_band(band, shrink, table, canvas[y + row, x:])
        elif side == 2 and shrink >= LEAF_LEVEL:
            for quarter in range(4):
                part = pool.nodes[square, quarter]
                if part:
                    canvas[y + (quarter >> 1), x + (quarter & 1)] = table[visit.places[part]]
        elif side == PATCH and shrink >= LEAF_LEVEL and drawn_at[visit.places[square]] >= 0:
            _copy_patch(canvas, drawn_at[visit.places[square]], x, y)
        else:
            if side == PATCH and shrink >= LEAF_LEVEL:
                drawn_at[visit.places[square]] = y * width + x
            for quarter in range(4):
                if pool.nodes[square, quarter]:
                    pending[count, 0], pending[count, 1] = pool.nodes[square, quarter], level - 1
                    pending[count, 2] = x + (quarter & 1) * side // 2
                    pending[count, 3] = y + (quarter >> 1) * side // 2
                    count += 1


@inlined
def _copy_patch(canvas: Densities, source: Word, x: Word, y: Word) -> None:
    top, left = divmod(source, canvas.shape[1])
    for row in range(PATCH):
        old, new = canvas[top + row, left:], canvas[y + row, x:]
        for column in range(PATCH):
            new[column] = old[column]


@kernel
def _draw_strips(
    strips: Strips, x: int, y: int, shrink: int, table: Densities, canvas: Densities
) -> None:
    """Draw a matrix with its corner at the pixel (x, y). A strip is all inside or all outside."""
    height, width = canvas.shape
    for strip in range(len(strips)):
        left = x + (strip * TILE >> shrink)
        if 0 <= left < width:
            for row in range(max(0, -y), min(strips.shape[1] >> shrink, height - y)):
                band = strips[strip, row << shrink : row + 1 << shrink]
                _draw_band(band, shrink, table, canvas[y + row, left:])


@inlined
def _draw_band(rows: Word, shrink: int, table: Densities, pixels: Densities) -> None:
    """Draw one row of pixels from as many rows of cells as a pixel is high."""
    occupied = np.uint64(0)
    for row in range(len(rows)):
        occupied |= np.uint64(rows[row])
    first_pixel = ~np.uint64(0) >> np.uint64(TILE - (1 << shrink))
    while occupied:
        column, count = lowest_one(occupied) >> shrink, 0
        mask = first_pixel << np.uint64(column << shrink)
        for row in range(len(rows)):
            count += count_ones(np.uint64(rows[row]) & mask)
        pixels[column] = table[count]
        occupied &= ~mask
