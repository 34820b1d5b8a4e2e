"""A quadtree as plain data, for files and for the way from one store to another."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.game_of_life.engines.hashlife.pool import (
    LEAF_LEVEL,
    LEAF_SIDE,
    TILE_LEVEL,
    Leaves,
    Numbers,
)
from domain.game_of_life.engines.hashlife.state_tree import EXTRA_LEVELS, state_tree_of, states_of
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.hashlife.tree_transform import distinct, shifted
from domain.game_of_life.geometry import Cell
from domain.game_of_life.limits import MAX_LEVEL

LOWEST_LEVEL = 4


class Quadtree(NamedTuple):
    """A pattern in which equal parts are listed once.

    `leaves` are 8x8 blocks, with bit 8 * row + column for a cell. A row of `nodes` is level, nw,
    ne, sw, se. The quarters of level 4 (16x16) number leaves from 1, those of higher levels number
    earlier rows from 1, and 0 is empty. The last row is the root, with its top-left at `origin`.
    """

    leaves: NDArray[np.uint64]
    nodes: NDArray[np.int32]
    origin: Cell


def exported(tree: Tree) -> Quadtree:
    quarters, leaves = tree.listing()
    # A leaf is 2x2 squares of 2x2 blocks. Its bytes run by square row, block row, cell row,
    # square column and block column; they are wanted square by square, block by block.
    cells = leaves.view(np.uint8).reshape(-1, 2, 2, 8, 2, 2).transpose(0, 1, 4, 2, 5, 3)
    blocks, block_numbers = _numbered(np.ascontiguousarray(cells).view(np.int32).reshape(-1, 2))
    squares, square_numbers = _numbered(block_numbers.reshape(-1, 4))
    last = len(squares) + len(leaves) + len(quarters)
    rows = [
        squares,
        square_numbers.reshape(-1, 4)[::-1],
        np.where(quarters, last + 1 - quarters, 0)[::-1],
    ]
    levels = np.repeat([LOWEST_LEVEL, LEAF_LEVEL], [len(squares), len(leaves)])
    levels = np.concatenate([levels, _levels(quarters, tree.level)[::-1]])
    nodes = np.column_stack([levels, np.concatenate(rows)]).astype(np.int32)
    return Quadtree(blocks.view(np.uint64).reshape(-1), nodes, (tree.corner, tree.corner))


def nodes_of_states(layers: list[Quadtree]) -> Numbers:
    """Merge a board's layers into one tree. Its rows go down to level 1, which holds states."""
    store, weights = Store(), [1, *(1 << digit for digit in range(len(layers) - 1))]
    trees = [imported(layer, store) for layer in layers]
    tree = state_tree_of([*zip(weights, trees, strict=True)])
    quarters, leaves = tree.listing()
    nested = states_of(leaves).reshape(-1, 2, 2, 2, 2, 2, 2).transpose(0, 1, 4, 2, 5, 3, 6)
    numbers, rows, count = nested.astype(np.int32).ravel(), [], 0
    for level in 1, 2, 3:
        different, numbers = _numbered(numbers.reshape(-1, 4))
        rows.append(np.column_stack([np.full(len(different), level), different]))
        numbers = np.where(numbers, numbers + count, 0).astype(np.int32)
        count += len(different)
    renumbered = np.concatenate([[0], count + np.arange(len(quarters), 0, -1), numbers])
    upper = np.column_stack([_levels(quarters, tree.level) - EXTRA_LEVELS, renumbered[quarters]])
    return np.concatenate([*rows, upper[::-1]])


def imported(quadtree: Quadtree, store: Store) -> Tree:
    blocks = np.concatenate([np.zeros(1, np.uint64), np.asarray(quadtree.leaves, np.uint64)])
    nodes = _checked(np.asarray(quadtree.nodes), len(blocks))
    while (top := int(nodes[-1, 0])) < TILE_LEVEL:
        nodes = np.vstack([nodes, [top + 1, len(nodes) - 1, 0, 0, 0]])
    order = np.argsort(nodes[:, 0], kind="stable")
    starts = np.searchsorted(nodes[order, 0], range(LEAF_LEVEL, top + 2))
    leaf_rows, *node_rows = np.split(order, starts)[1:-1]

    def make_tree() -> Tree:
        numbers = np.zeros(len(nodes), np.int32)
        numbers[leaf_rows] = store.add(_leaves(blocks[nodes[nodes[leaf_rows, 1:], 1:]]))
        for rows in node_rows:
            numbers[rows] = store.add(numbers[nodes[rows, 1:]])
        return Tree(store, numbers[-1], top)

    dx, dy = (int(start) + (1 << top - 1) for start in quadtree.origin)
    return shifted(store.build(make_tree), dx, dy) if dx or dy else store.build(make_tree)


def _numbered(rows: Numbers) -> tuple[Numbers, Numbers]:
    """Return the distinct non-zero rows, and each row's number among them, counted from 1."""
    different, which = distinct(np.vstack([np.zeros((1, rows.shape[1]), np.int32), rows]))
    return different[1:], which[1:].astype(np.int32)


def _levels(quarters: Numbers, top: int) -> Numbers:
    """Return each listed node's level. A level ends with the last quarter of the one above."""
    levels, start, end = np.empty(len(quarters), np.int32), 0, 1
    for level in range(top, LEAF_LEVEL, -1):
        levels[start:end] = level
        start, end = end, quarters[start:end].max(initial=0)
    return levels


def _leaves(blocks: NDArray[np.uint64]) -> Leaves:
    cells = np.ascontiguousarray(blocks).view(np.uint8).reshape(-1, 2, 2, 2, 2, 8)
    rows = np.ascontiguousarray(cells.transpose(0, 1, 3, 5, 2, 4))
    return rows.reshape(-1, 4 * LEAF_SIDE).view(np.uint32)


def _checked(nodes: NDArray[np.int32], block_count: int) -> NDArray[np.int64]:
    """Check that the nodes make a tree, and return them after a row 0 for the empty square."""
    if nodes.size and (nodes.ndim != 2 or nodes.shape[1] != 5 or nodes.dtype.kind not in "iu"):
        raise InputError("A quadtree's nodes are rows of five integers: level, nw, ne, sw, se.")
    rows = np.vstack([[LOWEST_LEVEL, 0, 0, 0, 0], nodes.reshape(-1, 5).astype(np.int64)])
    levels, quarters = rows[:, :1], rows[:, 1:]
    _refuse((levels < LOWEST_LEVEL) | (levels > MAX_LEVEL), f"a level outside 4 to {MAX_LEVEL}")
    known = np.where(levels == LOWEST_LEVEL, block_count, np.arange(len(rows))[:, None])
    _refuse((quarters < 0) | (quarters >= known), "a quarter that is not defined before it")
    nested = np.where(levels == LOWEST_LEVEL, 0, quarters)
    _refuse((nested != 0) & (rows[nested, 0] != levels - 1), "a quarter of the wrong level")
    return rows


def _refuse(faults: NDArray[np.bool_], cause: str) -> None:
    if faults.any():
        raise InputError(f"Node {faults.any(axis=1).argmax()} of the quadtree has {cause}.")
