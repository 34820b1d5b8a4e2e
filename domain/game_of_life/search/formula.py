"""Clauses for a SAT solver, and the usual things that are said with them.

A *literal* is a variable's number, or its negative for "not". TRUE and FALSE are literals too.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Literals = NDArray[np.int32]

TRUE, FALSE = 1, -1

EITHER = 2  # beside dead and alive, as a digit of a partly known block


class Formula:
    """Clauses that are yet to be handed to a solver, each ended by a 0."""

    def __init__(self) -> None:
        self.variables = TRUE
        self._parts: list[Literals] = [np.array([TRUE, 0], np.int32)]

    def new(self, number: int) -> Literals:
        self.variables += number
        return np.arange(self.variables - number + 1, self.variables + 1, dtype=np.int32)

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        literals = [each for clause in clauses for each in (*clause, 0)]
        self._parts.append(np.array(literals, np.int32))

    def add_rows(self, rows: Literals) -> None:
        """Add a clause for each row. A 0 in a row stands for no literal."""
        rows = rows[~(rows == TRUE).any(axis=1)]
        ended = np.column_stack([rows, np.zeros(len(rows), np.int32)])
        is_kept = np.column_stack([(rows != 0) & (rows != FALSE), np.ones(len(rows), np.bool_)])
        self._parts.append(ended[is_kept])

    def add_step(self, before: Literals, after: Literals, table: bytes) -> None:
        """Require that `before` becomes `after`, which is one cell smaller all round."""
        blocks = sliding_window_view(before, (3, 3)).reshape(-1, 9)
        distinct = np.unique(np.column_stack([blocks, after.ravel()]), axis=0)
        self.add_rows((distinct[:, None, :] * clauses_of(table)).reshape(-1, 10))

    def taken(self) -> Literals:
        parts, self._parts = self._parts, [np.empty(0, np.int32)]
        return np.concatenate(parts)

    def require_difference(self, one: Literals, other: Literals) -> None:
        pairs = np.unique(np.column_stack([one[one != other], other[one != other]]), axis=0)
        differs = self.new(len(pairs))
        self.add_rows(np.column_stack([-differs, pairs]))
        self.add_rows(np.column_stack([-differs, -pairs]))
        self.add([differs.tolist()])

    def require_order(self, smaller: Literals, larger: Literals) -> None:
        """Require that `smaller` does not come after `larger` in dictionary order."""
        alike = TRUE  # a literal for "equal so far"
        for one, other in zip(smaller.tolist(), larger.tolist(), strict=True):
            if one != other:
                [still] = self.new(1).tolist()
                self.add([[-alike, -one, other], [-alike, -one, still], [-alike, other, still]])
                alike = still

    def tally(self, grid: Literals, most: int) -> Literals:
        """Return literals whose nth is true just if at least n of the grid's are, up to `most`.

        The grid is halved again and again, so that each partial count is of cells that lie close.
        """
        if grid.size == 1:
            return np.array([TRUE, *grid[grid != FALSE]], np.int32)
        halves = np.array_split(grid, 2, axis=int(grid.shape[1] > grid.shape[0]))
        one, other = (self.tally(half, most) for half in halves)
        total = np.append(np.int32(TRUE), self.new(min(len(one) + len(other) - 2, most)))
        a, b = np.indices((len(one), len(other))).reshape(2, -1)
        a, b = a[a + b < len(total)], b[a + b < len(total)]
        self.add_rows(np.column_stack([-one[a], -other[b], total[a + b]]))
        one, other, more = (np.append(each[1:], np.int32(FALSE)) for each in (one, other, total))
        self.add_rows(np.column_stack([one[a], other[b], -more[a + b]]))
        return total


@lru_cache(16)
def clauses_of(table: bytes) -> NDArray[np.int32]:
    """Make a clause for each least part of a block that settles its fate, unless it is implied.

    A clause is a row with an entry for each of the nine cells and then for the next state: 1 for
    "is alive", -1 for "is dead", or 0 if it does not come into it.
    """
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
            times_settled -= settles[row]
            is_kept[row] = False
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
