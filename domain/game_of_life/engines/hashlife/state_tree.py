"""Cells of many states in one quadtree, for HashLife to run and for a file to list.

A leaf of this tree holds 8x8 cells, a byte each, in the first half of its memory. To the rest of
HashLife it is a leaf like any other, so a cell seems four times as wide, and a generation four
times as long: the tree is two levels taller than its cells are.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from domain.compiled import called
from domain.game_of_life.engines.dense.instructions import RUN
from domain.game_of_life.engines.dense.lookups import step_run
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    TILE_LEVEL,
    Leaves,
    Numbers,
    Pool,
)
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.hashlife.tree_transform import answer_if_empty, quarters_of, solved
from domain.game_of_life.engines.program import Program

EXTRA_LEVELS = 2
SIDE = LEAF_SIDE >> EXTRA_LEVELS  # of a leaf, in cells
TILE_SIDE = 2 * SIDE
GRID = TILE_SIDE**2 + 2 * RUN  # bytes: a tile, with room to read before and after it
SCRATCH_WORDS = 2 * GRID // SIDE  # two grids. All of them is read, so must always hold states

Words = NDArray[np.int64]


def state_tree_of(weighted: list[tuple[int, Tree]]) -> Tree:
    """Merge weighted layers into one tree of states. A task is a square of each layer."""
    weights, layers = zip(*weighted, strict=True)
    store, level = layers[0].store, max(layer.level for layer in layers)

    def cells(tasks: Numbers) -> Numbers:
        bits = np.unpackbits(store.pool.leaves[tasks].view(np.uint8), axis=2, bitorder="little")
        states = np.einsum("tlc,l->tc", bits, np.array(weights, np.uint8))
        nested = states.reshape(-1, 2, 2, SIDE, 2, 2, SIDE).transpose(0, 1, 4, 2, 5, 3, 6)
        leaves = np.zeros((16 * len(tasks), LEAF_SIDE), np.uint32)
        leaves.view(np.uint8)[:, : SIDE**2] = nested.reshape(-1, SIDE**2)
        tiles: Numbers = store.add(store.add(leaves).reshape(-1, 4))
        return tiles.reshape(-1, 4)

    def first_task() -> list[int]:
        return [layer.root_at(level) for layer in layers]

    steps = answer_if_empty, partial(quarters_of, store), cells
    return solved(store, first_task, level, *steps, result_level=level + EXTRA_LEVELS)


def layer_of(tree: Tree, member: NDArray[np.bool_]) -> Tree:
    """Return the tree of the cells for which `member[state]` is true."""
    store, level = tree.store, max(tree.level, TILE_LEVEL + EXTRA_LEVELS)

    def cells(tasks: Numbers) -> Leaves:
        leaves = store.pool.nodes[store.pool.nodes[tasks[:, 0], :4], :4]
        nested = states_of(store.pool.leaves[leaves.ravel()]).reshape(-1, 2, 2, 2, 2, SIDE, SIDE)
        bits = member[nested.transpose(0, 1, 3, 5, 2, 4, 6)]
        return np.packbits(bits, bitorder="little").view(np.uint32).reshape(-1, LEAF_SIDE)

    steps = answer_if_empty, partial(quarters_of, store), cells
    levels = LEAF_LEVEL + EXTRA_LEVELS, level - EXTRA_LEVELS
    return solved(store, lambda: [tree.root_at(level)], level, *steps, *levels)


def states_of(leaves: Leaves) -> NDArray[np.uint8]:
    return leaves.view(np.uint8)[:, : SIDE**2].reshape(-1, SIDE, SIDE)


@called
def run_tile(
    pool: Pool, node: int, program: Program, generations: int, draft: int, rows: Words
) -> None:
    """Run a tile of states and draft its middle half, which errors from the border never reach."""
    leaves = pool.leaves.view(np.int64)
    for quarter in range(4):
        first = (RUN + (quarter >> 1) * SIDE * TILE_SIDE) // SIDE + (quarter & 1)
        for row in range(SIDE):
            rows[first + 2 * row] = leaves[pool.nodes[node, quarter], row]
    old, new = rows.view(np.uint8), rows.view(np.uint8)[GRID:]
    for left in range(generations - 1, -1, -1):
        top = SIDE // 2 - left
        for row in range(top, TILE_SIDE - top, RUN // TILE_SIDE):
            step_run(old, new, TILE_SIDE, RUN + row * TILE_SIDE, program)
        old, new = new, old
    middle = old[RUN + SIDE // 2 * (TILE_SIDE + 1) :][: SIDE * TILE_SIDE].view(np.uint32)
    for word in range(LEAF_SIDE):
        is_cells = word < 2 * SIDE
        pool.leaves[draft, word] = middle[4 * (word >> 1) + (word & 1)] if is_cells else EMPTY
