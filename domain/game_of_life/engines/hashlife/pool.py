"""Where the squares of a quadtree live, each distinct one once, under a number.

A square of level n has a side of 2**n. Number 0 is the empty square of every level. A negative
number is a leaf: 32 rows of 32 cells. A positive one is a node: four quarters, and two remembered
futures. Both kinds share one arena, which they fill from its two ends:

    | 0 | node 4 | node 5 | ...      free      ... | leaf -2 | leaf -1 |

A hash table with linear probing finds a square by its content. A slot holds 32 bits of the hash
above the number, so that a probe rarely reads the wrong square and growing reads none.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.simd import Word

Numbers = NDArray[np.int32]
Leaves = NDArray[np.uint32]

EMPTY = 0
LEAF_LEVEL = 5
LEAF_SIDE = 1 << LEAF_LEVEL
TILE_LEVEL = LEAF_LEVEL + 1

# The columns of a node. Each future is followed by a tag that tells its rule and its step.
NW, NE, SW, SE, FAR_FUTURE, FAR_TAG, NEAR_FUTURE, NEAR_TAG = range(8)
NODE_WORDS = 8
RULE_BITS = 10  # of a tag
LEAF_SIZE = LEAF_SIDE // NODE_WORDS  # room is counted in nodes
FIRST_NODE = LEAF_SIZE  # the rows before it stay zero, to be read as the empty node or leaf
NODES, LEAVES = range(2)

CACHE_LINE = 64
MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=LEAF_SIDE, dtype=np.uint64)
MIXER = np.uint64(0x9E3779B97F4A7C15)
HIGH = np.uint64(32)


class Pool(NamedTuple):
    nodes: Numbers
    leaves: Leaves  # the same memory as `nodes`
    table: NDArray[np.uint64]
    ends: NDArray[np.int64]  # the numbers that the next node and the next leaf will get


def new_pool(capacity: int) -> Pool:
    """Make an empty pool with room for `capacity` nodes, a multiple of LEAF_SIZE."""
    return Pool(*new_arena(capacity), new_table(capacity), np.array([FIRST_NODE, -1]))


def new_table(capacity: int) -> NDArray[np.uint64]:
    """Make the hash table, whose size sets a pool's capacity. The arena may be larger."""
    return np.zeros(capacity * 3 // 2, np.uint64)


def new_arena(capacity: int) -> tuple[Numbers, Leaves]:
    memory = np.empty(capacity * NODE_WORDS + CACHE_LINE, np.int32)
    aligned = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    nodes = memory[aligned : aligned + capacity * NODE_WORDS].reshape(-1, NODE_WORDS)
    nodes[:FIRST_NODE] = EMPTY
    return nodes, nodes.view(np.uint32).reshape(-1, LEAF_SIDE)


@inlined
def room(pool: Pool) -> Word:
    return len(pool.table) * 2 // 3 - pool.ends[NODES] + LEAF_SIZE * pool.ends[LEAVES]


@inlined
def node_hash(nw: Word, ne: Word, sw: Word, se: Word) -> Word:
    north = np.uint64(nw) * MULTIPLIERS[NW] + np.uint64(ne) * MULTIPLIERS[NE]
    total = north + np.uint64(sw) * MULTIPLIERS[SW] + np.uint64(se) * MULTIPLIERS[SE]
    return (total ^ total >> HIGH) * MIXER >> HIGH


@inlined
def leaf_hash(leaves: Leaves, leaf: int) -> Word:
    total = np.uint64(0)
    for row in range(LEAF_SIDE):
        total += np.uint64(leaves[leaf, row]) * MULTIPLIERS[row]
    return (total ^ total >> HIGH) * MIXER >> HIGH


@inlined
def home_slot(table: NDArray[np.uint64], code: Word) -> Word:
    return code * np.uint64(len(table)) >> HIGH


@inlined
def _next_slot(table: NDArray[np.uint64], slot: Word) -> Word:
    slot += np.uint64(1)
    return slot if slot < np.uint64(len(table)) else np.uint64(0)


@inlined
def enter(table: NDArray[np.uint64], code: Word, number: Word) -> None:
    """Put a square that the table lacks into it."""
    slot = home_slot(table, code)
    while table[slot]:
        slot = _next_slot(table, slot)
    table[slot] = code << HIGH | np.uint64(np.uint32(number))


@kernel
def join(pool: Pool, nw: Word, ne: Word, sw: Word, se: Word) -> Word:
    """Find or make the node with these quarters. There must be room for one more."""
    return find_node(pool, node_hash(nw, ne, sw, se), nw, ne, sw, se)


@inlined
def find_node(pool: Pool, code: Word, nw: Word, ne: Word, sw: Word, se: Word) -> Word:
    if not nw | ne | sw | se:
        return EMPTY
    nodes, table = pool.nodes, pool.table
    slot = home_slot(table, code)
    while table[slot]:
        node = np.int64(np.int32(table[slot]))
        if table[slot] >> HIGH == code and node > 0:
            north = nodes[node, NW] ^ nw | nodes[node, NE] ^ ne
            if not north | nodes[node, SW] ^ sw | nodes[node, SE] ^ se:
                return node
        slot = _next_slot(table, slot)
    node = pool.ends[NODES]
    pool.ends[NODES] += 1
    nodes[node, NW], nodes[node, NE], nodes[node, SW], nodes[node, SE] = nw, ne, sw, se
    for column in range(FAR_FUTURE, NODE_WORDS):
        nodes[node, column] = EMPTY
    table[slot] = code << HIGH | np.uint64(node)
    return node


@inlined
def _same_cells(leaves: Leaves, one: Word, other: Word) -> bool:
    difference = np.uint32(0)
    for row in range(LEAF_SIDE):
        difference = np.uint32(difference | leaves[one, row] ^ leaves[other, row])
    return not difference


@inlined
def find_leaf(pool: Pool, code: Word, draft: int) -> Word:
    """Find or make the leaf whose cells have been drafted in the free part of the arena."""
    leaves, table = pool.leaves, pool.table
    if not code and _same_cells(leaves, draft, EMPTY):
        return EMPTY
    slot = home_slot(table, code)
    while table[slot]:
        leaf = np.int64(np.int32(table[slot]))
        if table[slot] >> HIGH == code and leaf < 0 and _same_cells(leaves, draft, leaf):
            return leaf
        slot = _next_slot(table, slot)
    leaf = pool.ends[LEAVES]
    pool.ends[LEAVES] -= 1
    for row in range(LEAF_SIDE):
        leaves[leaf, row] = leaves[draft, row]
    table[slot] = code << HIGH | np.uint64(np.uint32(leaf))
    return leaf


@inlined
def middle(pool: Pool, node: Word) -> Word:
    """Return the middle half of a node that is larger than a tile."""
    nodes = pool.nodes
    nw, ne = np.int64(nodes[nodes[node, NW], SE]), np.int64(nodes[nodes[node, NE], SW])
    sw, se = np.int64(nodes[nodes[node, SW], NE]), np.int64(nodes[nodes[node, SE], NW])
    return join(pool, nw, ne, sw, se)


@kernel
def refit(pool: Pool, root: Word, level: int, wanted: int) -> tuple[int, int]:
    """Add empty space all round a node, or take it away as far as there is any.

    Returns the node and its level. It takes room for 5 nodes a level added, or 1 taken away.
    """
    nodes, empty = pool.nodes, np.int64(EMPTY)
    while level < wanted:
        nw = join(pool, empty, empty, empty, np.int64(nodes[root, NW]))
        ne = join(pool, empty, empty, np.int64(nodes[root, NE]), empty)
        sw = join(pool, empty, np.int64(nodes[root, SW]), empty, empty)
        se = join(pool, np.int64(nodes[root, SE]), empty, empty, empty)
        root, level = join(pool, nw, ne, sw, se), level + 1
    while level > wanted:
        for quarter in range(4):
            for inner in range(4):
                if inner != SE - quarter and nodes[nodes[root, quarter], inner]:
                    return root, level
        root, level = middle(pool, root), level - 1
    return root, level


@kernel
def add_squares(pool: Pool, squares: Numbers, numbers: Numbers) -> int:
    """Number each row, of 4 quarters or 32 rows of cells, while there is room. Return how many."""
    for index in range(len(squares)):
        square = squares[index]
        if room(pool) < LEAF_SIZE:
            return index
        if len(square) == LEAF_SIDE:
            draft = pool.ends[LEAVES]
            for row in range(LEAF_SIDE):
                pool.leaves[draft, row] = square[row]
            numbers[index] = find_leaf(pool, leaf_hash(pool.leaves, draft), draft)
        else:
            nw, ne = np.int64(square[NW]), np.int64(square[NE])
            numbers[index] = join(pool, nw, ne, np.int64(square[SW]), np.int64(square[SE]))
    return len(squares)


@kernel
def copy_table(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> None:
    for slot in range(len(old)):
        if old[slot]:
            enter(new, old[slot] >> HIGH, old[slot])
