"""Building a quadtree from the bottom up, out of horizontal runs.

At every level the pattern is a sorted list of runs of equal squares, as rows of x, y, length and
the square's number. A run of any length therefore costs a few rows, and empty space costs nothing.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.bitwise import span
from domain.game_of_life.engines.hashlife.pool import LEAF_LEVEL, LEAF_SIDE, Numbers
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.matrix.matrix import Integers, Matrix
from domain.game_of_life.engines.simd import Word
from domain.game_of_life.geometry import Cell

X, Y, LENGTH, NUMBER = range(4)
NOWHERE = 2**63 - 1


def tree_of_runs(runs: Integers, origin: Cell, store: Store) -> Tree:
    """Build a tree from one or more runs of x, y, length, none of them empty."""
    later = np.diff(runs[:, Y])
    if ((later < 0) | (later == 0) & (np.diff(runs[:, X]) < 0)).any():
        runs = runs[np.lexsort((runs[:, X], runs[:, Y]))]
    return store.build(lambda: _grown(store, *_coarser(store, runs, origin, LEAF_LEVEL)))


def tree_of_matrix(matrix: Matrix, store: Store) -> Tree:
    count, height = matrix.strips.shape
    halves = matrix.strips.view(np.uint32).reshape(count, height // LEAF_SIDE, LEAF_SIDE, 2)
    leaves = halves.transpose(1, 0, 3, 2).reshape(height // LEAF_SIDE, 2 * count, LEAF_SIDE)
    y, x = np.nonzero(leaves.any(axis=2))
    origin = matrix.frame.x >> LEAF_LEVEL, matrix.frame.y >> LEAF_LEVEL

    def make_tree() -> Tree:
        runs = np.column_stack([x, y, np.ones_like(x), store.add(leaves[y, x])])
        return _grown(store, runs, origin)

    return store.build(make_tree)


def _grown(store: Store, runs: Integers, origin: Cell) -> Tree:
    """Join runs of leaves, level by level, until only the four squares round (0, 0) are left."""
    level = LEAF_LEVEL
    while not _surround_zero(runs, origin):
        runs, origin = _coarser(store, runs, origin, 1)
        level += 1
    runs, _ = _coarser(store, runs, (origin[0] + 1, origin[1] + 1), 1)
    return Tree(store, runs[:, NUMBER].sum(), level + 1)


def _surround_zero(runs: Integers, origin: Cell) -> bool:
    return len(runs) <= 4 and all(
        -1 <= origin[0] + x <= 1 - length and -1 <= origin[1] + y <= 0
        for x, y, length, _ in runs.tolist()
    )


def _coarser(store: Store, runs: Integers, origin: Cell, levels: int) -> tuple[Integers, Cell]:
    """Return the runs of the squares that are `levels` levels up, and the origin in their units."""
    side = 1 << levels
    runs = runs + np.array([origin[0] % side, origin[1] % side, 0, 0][: runs.shape[1]])
    cursors = np.empty((2, side), np.int64)
    contents = np.empty((0, LEAF_SIDE if levels == LEAF_LEVEL else 4), np.int32)
    count = _gather(runs, levels, cursors, np.empty((0, 4), np.int64), contents)
    coarse = np.empty((count, 4), np.int64)
    contents = np.zeros((count, contents.shape[1]), np.int32)
    _gather(runs, levels, cursors, coarse, contents)
    coarse[:, NUMBER] = store.add(contents)
    return coarse, (origin[0] >> levels, origin[1] >> levels)


@kernel
def _gather(
    runs: Integers, levels: int, cursors: NDArray[np.int64], coarse: Integers, contents: Numbers
) -> int:
    """Count the coarse runs, and write them with their contents unless `coarse` is empty."""
    count, index = 0, 0
    while index < len(runs):
        band, rows = runs[index, Y] >> levels, 0
        while index < len(runs) and runs[index, Y] >> levels == band:
            cursors[0, rows] = first = index
            while index < len(runs) and runs[index, Y] == runs[first, Y]:
                index += 1
            cursors[1, rows] = index
            rows += 1
        done = -NOWHERE >> levels
        while True:
            x, end = _next_stretch(runs, levels, cursors, rows, done + 1)
            if x == NOWHERE:
                break
            if len(coarse):
                coarse[count, X], coarse[count, Y], coarse[count, LENGTH] = x, band, end - x
                _fill(runs, levels, cursors, rows, x << levels, contents[count])
            count, done = count + 1, end - 1
    return count


@inlined
def _next_stretch(runs: Word, levels: int, cursors: Word, rows: int, x: int) -> tuple[int, int]:
    """Find the next coarse squares of a band, from x on, that are all alike and not empty."""
    first = NOWHERE
    for row in range(rows):
        at = cursors[0, row]
        while at < cursors[1, row] and runs[at, X] + runs[at, LENGTH] <= x << levels:
            at += 1
        cursors[0, row] = at
        if at < cursors[1, row]:
            first = min(first, max(x, runs[at, X] >> levels))
    end = NOWHERE
    for row in range(rows):
        if cursors[0, row] < cursors[1, row]:
            change = runs[cursors[0, row], X]
            if change <= first << levels:
                change += runs[cursors[0, row], LENGTH]
            end = min(end, change >> levels)
    return first, max(end, first + 1)


@inlined
def _fill(runs: Word, levels: int, cursors: Word, rows: int, left: int, content: Word) -> None:
    side = 1 << levels
    for row in range(rows):
        for at in range(cursors[0, row], cursors[1, row]):
            if runs[at, X] >= left + side:
                break
            start = max(runs[at, X], left) - left
            stop, y = min(runs[at, X] + runs[at, LENGTH], left + side) - left, runs[at, Y] % side
            if levels == LEAF_LEVEL:
                content[y] |= np.int32(span(start, stop))
            else:
                for column in range(start, stop):
                    content[2 * y + column] = runs[at, NUMBER]
            if stop == side:
                break
