"""All that follows from one partly known 3x3 neighbourhood, worked out before the search.

0 1 2    A fully known neighbourhood is a *shape*: one bit for each live place.
3 8 4    A partly known one is a *code*: a base-3 digit for each neighbour (UNKNOWN, LIVE or
5 6 7    DEAD), and above them the state of the centre, which may also be CROWDED or SPARSE.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# CROWDED is dead with more than 3 live neighbours, and SPARSE is dead with fewer.
UNKNOWN, LIVE, DEAD, CROWDED, SPARSE = range(5)

PLACES = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1), (0, 0))
CENTRE, NOWHERE = 8, 9
PLACES_BY_NEARNESS = np.array([CENTRE, 1, 3, 4, 6, 0, 2, 5, 7])

# The grid is one flat array. Its middle is far enough from the edge for a figure of 40 cells.
SIDE = 168
MIDDLE = SIDE * (SIDE // 2) + SIDE // 2
STEPS = np.array([x + SIDE * y for x, y in PLACES])

# A *patch* is a set of cells in a 5x5 square, one bit each, row by row.
PATCH_SHIFTS = np.array([(x + 1) + 5 * (y + 1) for x, y in PLACES], np.uint64)
PATCH_STEPS = np.array([x + SIDE * y for y in range(-2, 3) for x in range(-2, 3)])
TO_LIVE = 32

DEDUCTION = np.dtype(
    [
        ("forced", np.uint64),  # a patch of cells that must be dead; from bit TO_LIVE, live
        ("unknown", np.uint64),  # for each unknown cell, the bit of its step modulo 64
        ("ways", np.uint16),  # how many allowed shapes complete this code
        ("need", np.uint8),  # the fewest live cells that any of them adds
        ("repair", np.uint8),  # the place to try first when some are needed
        ("link", np.uint8),  # the place through which the figure could grow when none are
    ],
    align=True,
)

SHAPES = np.arange(1 << 9, dtype=np.uint16)
POPULATION = np.bitwise_count(SHAPES)
IS_LIVE = SHAPES >> CENTRE == 1
NEIGHBOURS = POPULATION - IS_LIVE
IS_STABLE = np.where(IS_LIVE, (NEIGHBOURS == 2) | (NEIGHBOURS == 3), NEIGHBOURS != 3)
IS_CROWDED = ~IS_LIVE & (NEIGHBOURS > 3)
_HOLDS = SHAPES[:, None] >> np.arange(9, dtype=np.uint16) & 1


def deductions(allowed: Array) -> Array:
    """Make a DEDUCTION for each code, given that every cell must end up with an allowed shape."""
    _, live, unknown = _parts_of_codes()
    table = np.zeros(len(live), DEDUCTION)
    table["forced"] = _forced(allowed)
    table["unknown"] = (_HOLDS @ (1 << (STEPS % 64).astype(np.uint64)))[unknown]
    table["ways"] = _over_completions(np.add, allowed, 1, 0)
    table["need"] = _over_completions(np.minimum, allowed, POPULATION, 99) - POPULATION[live]
    table["repair"] = PLACES_BY_NEARNESS[_HOLDS[:, PLACES_BY_NEARNESS].argmax(axis=1)][unknown]
    table["link"] = _link(allowed, table["repair"])
    return table


def _forced(allowed: Array) -> Array:
    """Find the cells that each code forces. A contradiction forces the centre both ways.

    Nothing is deduced for a code with no live cell.
    """
    _, live, unknown = _parts_of_codes()
    may_live = _over_completions(np.bitwise_or, allowed, SHAPES, 0)
    may_die = _over_completions(np.bitwise_or, allowed, ~SHAPES, 0)
    undecided = np.where(may_live | may_die, unknown, 1 << CENTRE) * (live != 0)
    patches: Array = _HOLDS @ (1 << PATCH_SHIFTS)
    forced: Array = patches[undecided & ~may_live] | patches[undecided & ~may_die] << TO_LIVE
    return forced


def _link(allowed: Array, nearest_unknown: Array) -> Array:
    """Find the place through which the figure could grow, for each code.

    A live or crowded cell joins any new neighbour, and a dead one only by becoming crowded.
    """
    centre, live, unknown = _parts_of_codes()
    joins = (centre == UNKNOWN) | IS_LIVE[live] | IS_CROWDED[live]
    may_crowd = _over_completions(np.add, allowed & IS_CROWDED, 1, 0) > 0
    undecided = (centre == DEAD) & may_crowd & ~joins
    return np.where(joins & (unknown != 0), nearest_unknown, np.where(undecided, CENTRE, NOWHERE))


def _over_completions(combine: np.ufunc, allowed: Array, values: Array | int, blank: int) -> Array:
    """Combine `values` over the allowed shapes that complete each code."""

    def among(shapes: Array) -> Array:
        return np.where(allowed & shapes, values, blank).astype(np.uint16).reshape(2, -1)

    dead, live = among(IS_STABLE)
    table = np.stack([combine(dead, live), live, dead, among(IS_CROWDED)[0], among(~IS_CROWDED)[0]])
    for digits in range(8):  # turn one neighbour's bit at a time into a digit, from the highest
        dead, live = table.reshape(5 * 3**digits, 2, -1).swapaxes(0, 1)
        table = np.stack([combine(dead, live), live, dead], axis=1)
    return table.ravel()


@cache
def _parts_of_codes() -> tuple[Array, Array, Array]:
    """Return each code's centre state, and the shapes of its live and of its unknown places."""
    codes = np.arange(5 * 3**CENTRE)
    states = codes[:, None] // 3 ** np.arange(9) % ([3] * 8 + [5])
    bits = 1 << np.arange(9)
    return states[:, CENTRE], (states == LIVE) @ bits, (states == UNKNOWN) @ bits
