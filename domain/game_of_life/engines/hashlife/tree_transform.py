"""Moving, turning, cropping and combining quadtrees, without expanding what they share.

Each is a recursion from a node to its quarters, and is run a whole level at a time. A task is a
row of numbers that settles what one square of the result holds. Equal tasks are done once.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.compiled import kernel
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    HIGH,
    LEAF_LEVEL,
    LEAF_SIDE,
    MIXER,
    Leaves,
    Numbers,
)
from domain.game_of_life.engines.hashlife.store import BYTES_PER_NODE, OutOfMemory, Store
from domain.game_of_life.engines.hashlife.tree import QUARTERS, Tree
from domain.game_of_life.engines.matrix.matrix import Integers, Operator
from domain.game_of_life.geometry import Orientation, Rect, turned

OPEN = np.iinfo(np.int32).min  # in place of the answer to a task that has to be split
ACROSS, DOWN = np.array(QUARTERS).T

Split = Callable[[Numbers, int], Numbers]  # tasks and their level -> four tasks for each
Answer = Callable[[Numbers, int], Numbers]  # tasks and their level -> a square, or OPEN, for each


def shifted(tree: Tree, dx: int, dy: int) -> Tree:
    """Move a tree. A task is 2x2 squares, and its result is a window of one square on them."""
    store, level = tree.store, max(tree.level, max(abs(dx), abs(dy)).bit_length() + 1) + 1
    x, y = (1 << level - 1) - dx, (1 << level - 1) - dy

    def answer(tasks: Numbers, level: int) -> Numbers:
        aligned = (x | y) % (1 << level) == 0
        return tasks[:, 0] if aligned else np.where(tasks.any(axis=1), OPEN, EMPTY)

    def split(tasks: Numbers, level: int) -> Numbers:
        column = (x >> level - 1 & 1) + ACROSS[:, None] + ACROSS
        row = (y >> level - 1 & 1) + DOWN[:, None] + DOWN
        outer, inner = row // 2 * 2 + column // 2, row % 2 * 2 + column % 2
        return np.asarray(store.pool.nodes[tasks[:, outer], inner])

    def cells(tasks: Numbers) -> Leaves:
        leaves, top = store.pool.leaves, y % LEAF_SIDE
        west, east = (leaves[tasks[:, side::2]].reshape(-1, 2 * LEAF_SIDE) for side in (0, 1))
        rows, left = slice(top, top + LEAF_SIDE), x % LEAF_SIDE
        return np.asarray(west[:, rows] >> left | east[:, rows] << LEAF_SIDE - left, np.uint32)

    def first_task() -> list[int]:
        root = tree.root_at(level + 1)
        return list(store.pool.nodes[root, :4])

    return solved(store, first_task, level, answer, split, cells)


def oriented(tree: Tree, orientation: Orientation) -> Tree:
    store = tree.store

    def split(tasks: Numbers, level: int) -> Numbers:
        return turned(_quarters(store, tasks[:, 0]).reshape(-1, 2, 2), orientation).astype(np.int32)

    def cells(tasks: Numbers) -> Leaves:
        bits = np.unpackbits(store.pool.leaves[tasks[:, 0]].view(np.uint8), bitorder="little")
        grids = turned(bits.reshape(-1, LEAF_SIDE, LEAF_SIDE), orientation).astype(np.uint8)
        return np.packbits(grids, bitorder="little").view(np.uint32).reshape(-1, LEAF_SIDE)

    # A tree mirrors about the line before cell 0, which takes x to -1 - x.
    mirrored = solved(store, lambda: [tree.root], tree.level, answer_if_empty, split, cells)
    return shifted(mirrored, int(orientation.x_sign < 0), int(orientation.y_sign < 0))


def cropped(tree: Tree, rect: Rect) -> Tree:
    """Keep the cells in a rectangle, which must lie within the root.

    A task is a square, and whether the rectangle's left, top, right and bottom run through it.
    """
    store = tree.store
    edges = [edge - tree.corner for edge in (rect.x, rect.y, rect.right - 1, rect.bottom - 1)]

    def answer(tasks: Numbers, level: int) -> Numbers:
        return np.where((tasks[:, 0] != EMPTY) & tasks[:, 1:].any(axis=1), OPEN, tasks[:, 0])

    def split(tasks: Numbers, level: int) -> Numbers:
        halves = np.array([edge >> level - 1 & 1 for edge in edges])
        inward = (np.column_stack([ACROSS, DOWN, ACROSS, DOWN]) - halves) * [1, 1, -1, -1]
        cut = tasks[:, None, 1:] != 0
        quarters = np.where((cut & (inward < 0)).any(axis=2), EMPTY, _quarters(store, tasks[:, 0]))
        return np.dstack([quarters, cut & (inward == 0)])

    def cells(tasks: Numbers) -> Leaves:
        whole = [0, 0, LEAF_SIDE - 1, LEAF_SIDE - 1]
        inner = np.where(tasks[:, 1:], [edge % LEAF_SIDE for edge in edges], whole)
        left, top, right, bottom = inner.T[:, :, None]
        rows = np.arange(LEAF_SIDE)
        kept = np.where((top <= rows) & (rows <= bottom), (2 << right) - (1 << left), 0)
        return store.pool.leaves[tasks[:, 0]] & kept.astype(np.uint32)

    return solved(store, lambda: [tree.root, 1, 1, 1, 1], tree.level, answer, split, cells)


def combined(one: Tree, other: Tree, operator: Operator) -> Tree:
    """Combine two trees of one store, cell by cell. A task is a square of each tree."""
    store, level = one.store, max(one.level, other.level)

    def answer(tasks: Numbers, level: int) -> Numbers:
        a, b = tasks.T
        outcomes = [a * operator(1, 0), b * operator(0, 1), a * operator(1, 1)]
        return np.asarray(np.select([b == EMPTY, a == EMPTY, a == b], outcomes, OPEN))

    def cells(tasks: Numbers) -> Leaves:
        leaves: Leaves = operator(*store.pool.leaves[tasks.T])
        return leaves

    def first_task() -> list[int]:
        return [one.root_at(level), other.root_at(level)]

    return solved(store, first_task, level, answer, partial(quarters_of, store), cells)


def distinct(rows: Numbers) -> tuple[Numbers, Integers]:
    """Return the distinct rows, and which of them each row is."""
    which, firsts = np.empty((2, len(rows)), np.int64)
    table = np.zeros(2 << len(rows).bit_length(), np.int32)
    return rows[firsts[: _match_rows(rows, table, which, firsts)]], which


def answer_if_empty(tasks: Numbers, level: int) -> Numbers:
    return np.where(tasks.any(axis=1), OPEN, EMPTY)


def quarters_of(store: Store, tasks: Numbers, level: int) -> Numbers:
    """Split tasks whose numbers are all squares."""
    return _quarters(store, tasks).swapaxes(1, 2)


def _quarters(store: Store, nodes: Numbers) -> Numbers:
    return store.pool.nodes[nodes, :4]


def solved(
    store: Store,
    first_task: Callable[[], list[int]],
    top: int,
    answer: Answer,
    split: Split,
    cells: Callable[[Numbers], NDArray[Any]],
    bottom: int = LEAF_LEVEL,
    result_level: int | None = None,
) -> Tree:
    """Build a tree by splitting tasks from the level `top` down, and joining their answers.

    `cells` does the tasks of the level `bottom`, and returns squares as `store.add` takes them.
    """

    def solve() -> Tree:
        tasks, layers = np.array([first_task()], np.int32), []
        for level in range(top, bottom, -1):
            answers = answer(tasks, level).astype(np.int32)
            parts = split(tasks[answers == OPEN], level).reshape(-1, tasks.shape[1])
            tasks, which = distinct(np.ascontiguousarray(parts, np.int32))
            layers.append((answers, which.reshape(-1, 4)))
            if not len(tasks):
                break
            if sum(len(layer) for layer, _ in layers[-4:]) > store.memory_cap // BYTES_PER_NODE:
                raise OutOfMemory(store.memory_cap)
        squares = store.add(cells(tasks))
        for answers, which in reversed(layers):
            answers[answers == OPEN] = store.add(squares[which])
            squares = answers
        return Tree(store, squares[0], result_level or top)

    return store.build(solve)


@kernel
def _match_rows(rows: Numbers, table: Numbers, which: Integers, firsts: Integers) -> int:
    count = 0
    for index in range(len(rows)):
        code = np.uint64(0)
        for column in range(rows.shape[1]):
            code = ((code ^ code >> HIGH) + np.uint64(rows[index, column])) * MIXER
        slot = np.int64(code >> HIGH) & len(table) - 1
        while table[slot]:
            first, difference = firsts[table[slot] - 1], 0
            for column in range(rows.shape[1]):
                difference |= rows[index, column] ^ rows[first, column]
            if not difference:
                break
            slot = slot + 1 & len(table) - 1
        if not table[slot]:
            firsts[count] = index
            count += 1
            table[slot] = count
        which[index] = table[slot] - 1
    return count
