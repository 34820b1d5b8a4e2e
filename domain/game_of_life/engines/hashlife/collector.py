"""Finding the squares that are still in use, and closing the gaps between them."""

from typing import NamedTuple

import numpy as np

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    FAR_FUTURE,
    FIRST_NODE,
    LEAF_SIDE,
    LEAF_SIZE,
    LEAVES,
    NE,
    NEAR_FUTURE,
    NODE_WORDS,
    NODES,
    NW,
    SE,
    SW,
    Numbers,
    Pool,
    enter,
    leaf_hash,
    node_hash,
)
from domain.game_of_life.engines.simd import Word

GONE = np.iinfo(np.int32).min


class Visit(NamedTuple):
    """A list of squares, and the place of each in it.

    A square is listed only if the two agree, so neither ever needs clearing.
    """

    squares: Numbers
    places: Numbers


@inlined
def _is_listed(visit: Visit, count: int, square: Word) -> bool:
    place = visit.places[square]
    return bool(0 <= place < count and visit.squares[place] == square)


@inlined
def _list(visit: Visit, count: int, square: Word) -> int:
    if _is_listed(visit, count, square):
        return count
    visit.squares[count], visit.places[square] = square, count
    return count + 1


@kernel
def reach(nodes: Numbers, visit: Visit, roots: Numbers, room_for_futures: int) -> int:
    """List the empty square, then all that the roots are made of, breadth first. Return the count.

    Then come the futures of what is listed, and all that they are made of, one future after
    another until `room_for_futures` nodes are filled. The futures of large nodes thus come first.
    """
    visit.squares[0], visit.places[EMPTY] = EMPTY, 0
    count, opened, foreseen, filled = 1, 1, 1, 0
    for root in roots:
        count = _list(visit, count, root)
    while opened < count or (foreseen < count and filled < room_for_futures):
        if opened < count:
            square, first, end, stride = visit.squares[opened], NW, SE + 1, 1
            opened, filled = opened + 1, filled + (1 if square > 0 else LEAF_SIZE)
        else:
            square, first, end, stride = visit.squares[foreseen], FAR_FUTURE, NODE_WORDS, 2
            foreseen += 1
        if square > 0:
            for column in range(first, end, stride):
                count = _list(visit, count, nodes[square, column])
    return count


@kernel
def compact(pool: Pool, visit: Visit, count: int, roots: Numbers) -> None:
    """Keep only the listed squares, under new numbers. The roots are renumbered in place."""
    _slide(pool, visit, count)
    renumbered = visit.places
    for slot in range(len(pool.table)):
        pool.table[slot] = 0
    for node in range(FIRST_NODE, pool.ends[NODES]):
        row = pool.nodes[node]
        for column in (NW, NE, SW, SE, FAR_FUTURE, NEAR_FUTURE):
            row[column] = renumbered[row[column]]
            if row[column] == GONE:  # only a future can be; its tag goes with it
                row[column] = row[column + 1] = EMPTY
        enter(pool.table, node_hash(row[NW], row[NE], row[SW], row[SE]), node)
    for leaf in range(-1, pool.ends[LEAVES], -1):
        enter(pool.table, leaf_hash(pool.leaves, leaf), leaf)
    for index in range(len(roots)):
        roots[index] = renumbered[roots[index]]


@inlined
def _slide(pool: Pool, visit: Visit, count: int) -> None:
    """Move the listed squares to the ends of the arena, and leave their new numbers in `places`."""
    node, leaf = FIRST_NODE, -1
    for old in range(FIRST_NODE, pool.ends[NODES]):
        kept = _is_listed(visit, count, old)
        visit.places[old] = node if kept else GONE
        if kept:
            for column in range(NODE_WORDS):
                pool.nodes[node, column] = pool.nodes[old, column]
            node += 1
    for old in range(-1, pool.ends[LEAVES], -1):
        kept = _is_listed(visit, count, old)
        visit.places[old] = leaf if kept else GONE
        if kept:
            for row in range(LEAF_SIDE):
                pool.leaves[leaf, row] = pool.leaves[old, row]
            leaf -= 1
    pool.ends[NODES], pool.ends[LEAVES] = node, leaf
