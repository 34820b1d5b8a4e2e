"""Cells as a quadtree in a store: the form of patterns that are sparse, huge or going far."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.bitwise import squeezed
from domain.game_of_life.engines.hashlife.collector import reach
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    TILE_LEVEL,
    Leaves,
    Numbers,
    Pool,
    refit,
)
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree_measure import Measures, measured
from domain.game_of_life.engines.matrix.matrix import (
    CellWords,
    Integers,
    blank,
    frame_round,
    window_on,
)
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.simd import Word
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.limits import MAX_LEVEL, MAX_RUN_COORDINATE, TooFar
from domain.progress import OnProgress

QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))
FEW_CELLS = 2**16

PENDING_SQUARES = 256  # three for each level of a picture's side, and to spare


class Tree:
    """An immutable set of cells: the smallest node, centred on the origin, that holds them all.

    Equal sets in one store thus have the same root. Create one within `store.build`.
    """

    __slots__ = ("_held", "_measures", "level", "steps_in_a_row", "store")
    nbytes, is_dense = 0, False

    def __init__(self, store: Store, root: int, level: int) -> None:
        store.reserve(level)
        root, self.level = refit(store.pool, int(root), level, TILE_LEVEL)
        if self.level > MAX_LEVEL:
            raise TooFar
        self.store, self._held, self.steps_in_a_row = store, store.hold([root]), 0
        self._measures: Measures | None = None

    @property
    def root(self) -> int:
        """The root's number, which is valid only while the store's lock is held."""
        return self._held.numbers.item(0)

    @property
    def is_empty(self) -> bool:
        return self.root == EMPTY

    @property
    def corner(self) -> int:
        """The x and the y of the root's top-left cell."""
        return -(1 << self.level - 1)

    def root_at(self, level: int) -> int:
        """Return the root, padded with empty space up to `level`. Call it within `store.build`."""
        self.store.reserve(5 * (level - self.level))
        return refit(self.store.pool, self.root, self.level, level)[0]

    @property
    def population(self) -> int:
        return self.measure().population

    @property
    def bounds(self) -> Rect | None:
        return self.measure().bounds

    @property
    def nbytes_in_store(self) -> int:
        return self.measure().nbytes_in_store

    def measure(self, report: OnProgress | None = None) -> Measures:
        if self._measures is None:
            self._measures = measured(self.store, self._held, self.level, report)
        return self._measures

    def holds(self, x: int, y: int) -> bool:
        with self.store.lock:
            leaf = self._square(x >> LEAF_LEVEL, y >> LEAF_LEVEL, LEAF_LEVEL)
            return bool(self.store.pool.leaves.item(leaf, y % LEAF_SIDE) >> x % LEAF_SIDE & 1)

    def __iter__(self) -> Iterator[Cell]:
        box = self.bounds
        if box and self.population <= FEW_CELLS and max(box[2:]) <= MAX_RUN_COORDINATE:
            return ((box.x + x, box.y + y) for x, y in self.coordinates(box[:2]).tolist())
        return self._walk()

    def coordinates(self, origin: Cell) -> Integers:
        return self.words(origin).in_reading_order()

    def words(self, origin: Cell) -> CellWords:
        """List the leaves' rows. Sums wrap at 2**64, and so come right for cells near `origin`."""
        places = np.array([[(self.corner - start) % 2**64 for start in origin]], np.uint64)
        with self.store.lock:
            squares = np.array([self.root])
            for level in range(self.level, LEAF_LEVEL, -1):
                quarters = self.store.pool.nodes[squares, :4]
                parent, quarter = np.nonzero(quarters)
                offsets = np.array(QUARTERS, np.uint64) * np.uint64((1 << level - 1) % 2**64)
                squares, places = quarters[parent, quarter], places[parent] + offsets[quarter]
            leaves = self.store.pool.leaves[squares]
        leaf, row = np.nonzero(leaves)
        x, y = places.view(np.int64)[leaf, 0], places.view(np.int64)[leaf, 1] + row
        return CellWords(leaves[leaf, row], x, y)

    def raster(self, window: Rect, shrink: int = 0) -> Strips:
        """Draw a window into new strips, with 2**shrink cells to the side of a pixel."""
        frame = frame_round(window)
        canvas = blank(frame)
        pending = np.empty((PENDING_SQUARES, 4), np.int64)
        with self.store.lock:
            squares = list(self.squares_under(frame, shrink))
            if squares:
                pending[: len(squares)] = squares
                _draw(self.store.pool, pending, len(squares), shrink, canvas)
        for x, y in self._specks(shrink):
            if frame.holds(x, y):
                canvas[(x - frame.x) // 64, y - frame.y] |= np.uint64(1 << x % 64)
        return canvas if frame == window else window_on(canvas, frame, window)

    def listing(self) -> tuple[Numbers, Leaves]:
        """Copy out the distinct squares: the quarters of the nodes, and then the leaves.

        They are numbered from 1 in that order, the root first, and no node follows a smaller one.
        """
        with self.store.lock:
            squares, pool = self._list_squares(), self.store.pool
            quarters = self.store.visit.places[pool.nodes[squares[squares > 0], :4]]
            return quarters, pool.leaves[squares[squares < 0]]

    def _list_squares(self) -> Numbers:
        visit = self.store.visit
        return visit.squares[: reach(self.store.pool.nodes, visit, self._held.numbers, 0)]

    def _square(self, column: int, row: int, level: int) -> int:
        """Return the square at a place in the grid of its level, which is below the root's."""
        depth, nodes = self.level - level, self.store.pool.nodes
        column, row = column + (1 << depth - 1), row + (1 << depth - 1)
        square = EMPTY if (column | row) >> depth else self.root
        while square and (depth := depth - 1) >= 0:
            square = nodes.item(square, 2 * (row >> depth & 1) + (column >> depth & 1))
        return square

    def squares_under(self, frame: Rect, shrink: int) -> Iterator[tuple[int, int, int, int]]:
        """Yield at most four squares that cover the frame, as the rows that `_draw` takes."""
        scale = min(max(frame.width, frame.height).bit_length(), self.level - 1 - shrink)
        if scale <= 0:
            return
        for across, down in QUARTERS:
            if shrink + scale == self.level - 1:
                column, row = across - 1, down - 1
            else:
                column, row = (frame.x >> scale) + across, (frame.y >> scale) + down
            place = Rect(column << scale, row << scale, 1 << scale, 1 << scale)
            if place.overlap(frame) and (square := self._square(column, row, shrink + scale)):
                yield square, shrink + scale, place.x - frame.x, place.y - frame.y

    def _specks(self, shrink: int) -> list[Cell]:
        """Return the pixels of a tree so small that each of its quarters fits in one."""
        if shrink < self.level - 1:
            return []
        with self.store.lock:
            return [(-x, -y) for x, y in QUARTERS if self._square(-x, -y, self.level - 1)]

    def _walk(self) -> Iterator[Cell]:
        quarters, leaves = self.listing()
        pending = [(1, self.level, self.corner, self.corner)] if len(quarters) else []
        while pending:
            number, level, x, y = pending.pop()
            if level == LEAF_LEVEL:
                leaf = leaves[number - 1 - len(quarters)]
                bits = np.unpackbits(leaf.view(np.uint8), bitorder="little")
                for index in np.flatnonzero(bits).tolist():
                    yield x + index % LEAF_SIDE, y + index // LEAF_SIDE
                continue
            for part, (across, down) in zip(quarters[number - 1].tolist(), QUARTERS, strict=True):
                if part:
                    half = 1 << level - 1
                    pending.append((part, level - 1, x + across * half, y + down * half))


@kernel
def _draw(pool: Pool, pending: NDArray[np.int64], count: int, shrink: int, canvas: Strips) -> None:
    """Draw the first `count` pending squares, each a row of number, level, and x, y in pixels.

    Only the squares that the canvas shows are visited. It is made of whole tiles, so a leaf lies
    either inside it or outside.
    """
    width, height = 64 * canvas.shape[0], canvas.shape[1]
    while count:
        count -= 1
        square, level = pending[count, 0], pending[count, 1]
        x, y, side = pending[count, 2], pending[count, 3], 1 << level - shrink
        if x >= width or y >= height or x + side <= 0 or y + side <= 0:
            continue
        if square < 0:
            cells, rows = pool.leaves[square], canvas[x >> 6, y:]
            if shrink == 4:  # where leaves are most numerous, a constant lets LLVM unroll the loops
                _draw_leaf(cells, np.int64(4), rows, x & 63)
            elif shrink == 3:
                _draw_leaf(cells, np.int64(3), rows, x & 63)
            else:
                _draw_leaf(cells, shrink, rows, x & 63)
        elif side == 2:
            for row in range(2):
                west, east = pool.nodes[square, 2 * row], pool.nodes[square, 2 * row + 1]
                canvas[x >> 6, y + row] |= np.uint64((west != 0) + 2 * (east != 0) << (x & 63))
        else:
            for quarter in range(4):
                if pool.nodes[square, quarter]:
                    pending[count, 0], pending[count, 1] = pool.nodes[square, quarter], level - 1
                    pending[count, 2] = x + (quarter & 1) * side // 2
                    pending[count, 3] = y + (quarter >> 1) * side // 2
                    count += 1


@inlined
def _draw_leaf(cells: Leaves, shrink: Word, rows: Strips, column: Word) -> None:
    for row in range(1 << LEAF_LEVEL - shrink):
        pixels = np.uint64(0)
        for inner in range(1 << shrink):
            pixels |= np.uint64(cells[(row << shrink) + inner])
        if pixels:
            for _ in range(shrink):
                pixels = squeezed(pixels)
            rows[row] |= pixels << np.uint64(column)
