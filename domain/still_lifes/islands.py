"""Strict or pseudo: whether a still life's islands fall into two or more sets, each stable."""

import numpy as np

from domain.compiled import inlined, kernel
from domain.numba_internals import trailing_zeros
from domain.still_lifes.neighbourhoods import Array

MARGIN = 2  # blank rows and columns round a figure, where births would show


def are_pseudo(figures: Array) -> Array:
    """Tell which still lifes are pseudo. Each is rows of x, y, from 0 to under twice its cells."""
    count, cells, _ = figures.shape
    most_islands = cells // 3  # each live cell has two live neighbours
    islands = np.zeros((most_islands, 2 * cells + 2 * MARGIN), np.int64)
    pseudo, settles = np.empty(count, np.bool_), np.empty(1 << most_islands, np.bool_)
    heights = figures[..., 1].max(axis=1).astype(np.int64) + 1 + 2 * MARGIN
    _judge_all(figures, heights, pseudo, islands, settles)
    return pseudo


@kernel
def _judge_all(
    figures: Array, heights: Array, pseudo: Array, islands: Array, settles: Array
) -> None:
    """Fill in `pseudo`. A choice of islands, a bit each, `settles` if it is made of stable sets."""
    for index, figure in enumerate(figures):
        height = heights[index]
        everything = (1 << _draw_islands(figure, islands, height)) - 1
        for choice in range(1, everything):
            settles[choice] = _splits(choice, settles) or _is_stable(choice, islands, height)
        pseudo[index] = _splits(everything, settles)


@inlined
def _splits(choice: int, settles: Array) -> bool:
    part = (choice - 1) & choice
    while part and not (settles[part] and settles[choice ^ part]):
        part = (part - 1) & choice
    return part != 0


@inlined
def _draw_islands(figure: Array, islands: Array, height: int) -> int:
    """Draw each island as rows of bits, and count them. Sets of cells are bits too."""
    count, unreached = 0, (1 << len(figure)) - 1
    while unreached:
        islands[count, :height] = 0
        frontier = unreached & -unreached
        while frontier:
            cell = trailing_zeros(frontier)
            x, y = np.int64(figure[cell, 0]), np.int64(figure[cell, 1])
            islands[count, y + MARGIN] |= 1 << (x + MARGIN)
            unreached ^= 1 << cell
            frontier = (frontier | _touching(figure, x, y)) & unreached
        count += 1
    return count


@inlined
def _touching(figure: Array, x: np.int64, y: np.int64) -> int:
    cells = 0
    for cell in range(len(figure)):
        cells |= ((abs(figure[cell, 0] - x) <= 1) & (abs(figure[cell, 1] - y) <= 1)) << cell
    return cells


@inlined
def _is_stable(choice: int, islands: Array, height: int) -> bool:
    """Tell whether some islands are stable alone. Their cells survive, so only births matter."""
    above = row = 0
    for y in range(MARGIN, height):
        below = 0
        for island in range(len(islands)):
            below |= islands[island, y] if choice >> island & 1 else 0
        if _sums_to_three(above, row, below) & ~row:
            return False
        above, row = row, below
    return True


@inlined
def _sums_to_three(above: int, row: int, below: int) -> int:
    """Return the columns of `row` whose 3x3 square holds exactly three live cells."""
    column_ones, column_twos = _add(above, row, below)
    ones, carried_twos = _add(column_ones << 1, column_ones, column_ones >> 1)
    twos, fours = _add(column_twos << 1, column_twos, column_twos >> 1)
    return ones & (twos ^ carried_twos) & ~fours


@inlined
def _add(a: int, b: int, c: int) -> tuple[int, int]:
    return a ^ b ^ c, (a & b) | (c & (a ^ b))
