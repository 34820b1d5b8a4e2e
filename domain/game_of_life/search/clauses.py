"""A rule's table as clauses about one block and the next state of its middle.

A clause is a row with an entry for each of the nine cells and then for the next state: 1 for "is
alive", -1 for "is dead", or 0 if it does not come into it.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

EITHER = 2  # beside dead and alive, as a digit of a partly known block


@lru_cache(16)
def clauses_of(table: bytes) -> NDArray[np.int32]:
    """Make a clause for each least part of a block that settles its fate, unless it is implied."""
    outcomes = np.frombuffer(table, np.uint8).reshape((2,) * 9)
    rows = []
    for state, sign in (0, -1), (1, 1):
        parts = np.argwhere(_is_least(_settles(outcomes == state)))
        rows.append(np.column_stack([np.array([1, -1, 0])[parts], np.full(len(parts), sign)]))
    return _without_redundant(np.concatenate(rows).astype(np.int32))


def _without_redundant(clauses: NDArray[np.int32]) -> NDArray[np.int32]:
    """Drop clauses, longest first, while every block is still settled. Life is left with 190."""
    blocks = np.array([*product((-1, 1), repeat=9)])
    settles = ~(clauses[:, None, :9] == blocks).any(axis=2)
    times_settled, is_kept = settles.sum(axis=0), np.ones(len(clauses), np.bool_)
    for row in np.argsort(-abs(clauses).sum(axis=1), kind="stable"):
        if (times_settled[settles[row]] > 1).all():
            times_settled, is_kept[row] = times_settled - settles[row], False
    return clauses[is_kept]


def _settles(blocks: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Tell, for each partly known block, whether all that complete it are among `blocks`."""
    for axis in range(blocks.ndim):
        blocks = np.concatenate([blocks, blocks.all(axis, keepdims=True)], axis)
    return blocks


def _is_least(settles: NDArray[np.bool_]) -> NDArray[np.bool_]:
    is_least = settles.copy()
    for axis in range(settles.ndim):
        np.moveaxis(is_least, axis, 0)[:EITHER] &= ~settles.take(EITHER, axis)
    return is_least
