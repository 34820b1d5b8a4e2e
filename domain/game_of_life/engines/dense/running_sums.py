"""The kernels of Larger than Life.

`sums[y, x]` counts the live cells above and to the left of (x, y), so any rectangle's count takes
four of them. A square neighbourhood is one rectangle, and any other a stack of them.
"""

from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.matrix.strips import Box
from domain.game_of_life.rules.larger_than_life import LargerThanLife

Grid = NDArray[np.uint8]
Sums = NDArray[np.int32]


@lru_cache(8)
def rectangles_and_lives(rule: LargerThanLife) -> tuple[NDArray[np.int64], Grid]:
    """Return the rectangles as (top, bottom, half width), and the table lives[state, count]."""
    rectangles, top = [], -rule.reach
    for half, rows in groupby(rule.half_widths):
        bottom = top + len([*rows])
        rectangles.append((top, bottom, half))
        top = bottom
    lives = np.zeros((2, rule.size + 1), np.uint8)
    for state in 0, 1:
        for low, high in rule.spans(was_alive=state == 1):
            lives[state, low + state : high + state + 1] = 1
    return np.array(rectangles), lives


@kernel
def add_up(grid: Grid, sums: Sums) -> None:
    """Fill in the running sums of a grid. Their first row and column stay 0."""
    for y in range(len(grid)):
        cells, above, below, total = grid[y], sums[y, 1:], sums[y + 1, 1:], 0
        for x in range(len(cells)):
            total += cells[x] == 1
            below[x] = above[x] + total


@kernel
def step_rows(
    old: Grid,
    new: Grid,
    box: Box,
    sums: Sums,
    counts: Sums,
    rectangles: NDArray[np.int64],
    lives: Grid,
    states: int,
) -> None:
    left, top, right, bottom = box
    for y in range(top, bottom):
        cells, later = old[y, left:right], new[y, left:right]
        for x in range(len(cells)):
            counts[x] = 0
        for rectangle in rectangles:
            upper, lower, half = sums[y + rectangle[0]], sums[y + rectangle[1]], rectangle[2]
            _add_columns(counts[: len(cells)], upper, lower, left - half, left + half + 1)
        for x in range(len(cells)):
            later[x] = _next_state(cells[x], lives[cells[x] & 1, np.uint32(counts[x])], states)


@inlined
def _add_columns(counts: Sums, upper: Sums, lower: Sums, start: int, stop: int) -> None:
    nw, ne, sw, se = upper[start:], upper[stop:], lower[start:], lower[stop:]
    for x in range(len(counts)):
        counts[x] += se[x] - sw[x] - ne[x] + nw[x]


@inlined
def _next_state(state: int, lives: int, states: int) -> int:
    if state <= 1 and lives:
        return 1
    return state + 1 if 0 < state < states - 1 else 0
