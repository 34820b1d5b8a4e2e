"""The kernel that finds the population and the extent of each square of a quadtree."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.hashlife.collector import Visit
from domain.game_of_life.engines.hashlife.pool import LEAF_SIDE, Leaves, Pool
from domain.game_of_life.engines.simd import Word, bit_length, count_ones, lowest_one

LEVEL, POPULATION, LEFT, TOP, RIGHT, BOTTOM = range(6)
FIGURES = 6
TOO_LARGE = 2**60  # a population that stands for any past the reach of int64
LARGEST_LEVEL = 62


@kernel
def measure_squares(
    pool: Pool, visit: Visit, level: int, figures: NDArray[np.int64]
) -> tuple[int, int]:
    """Fill in a row of figures for each square listed from one root, of the given level.

    Returns the number of leaves, and the last place whose figures are too large for int64.
    """
    figures[0, POPULATION], figures[1, LEVEL] = 0, level
    for place in range(1, len(figures)):
        node = visit.squares[place]
        if node > 0:
            for quarter in range(4):
                figures[visit.places[pool.nodes[node, quarter]], LEVEL] = figures[place, LEVEL] - 1
    leaves, last_large = 0, 0
    for place in range(len(figures) - 1, 0, -1):
        square, own = visit.squares[place], figures[place]
        if square < 0:
            _measure_leaf(pool.leaves[square], own)
            leaves += 1
        else:
            _measure_node(pool.nodes[square], visit, figures, own)
        if own[POPULATION] == TOO_LARGE or own[LEVEL] > LARGEST_LEVEL:
            last_large = max(last_large, place)
    return leaves, last_large


@inlined
def _measure_leaf(rows: Leaves, own: Word) -> None:
    population, columns, filled = 0, 0, 0
    for row in range(LEAF_SIDE):
        population += count_ones(rows[row])
        columns |= np.int64(rows[row])  # type: ignore[assignment]
        filled |= (rows[row] != 0) << row
    own[POPULATION] = population
    own[LEFT], own[RIGHT] = lowest_one(columns), bit_length(columns)
    own[TOP], own[BOTTOM] = lowest_one(filled), bit_length(filled)


@inlined
def _measure_node(quarters: Word, visit: Visit, figures: Word, own: Word) -> None:
    """Measure a node from its quarters. Past LARGEST_LEVEL, only its population is valid."""
    half = 1 << min(own[LEVEL], LARGEST_LEVEL) - 1
    population, left, top, right, bottom = 0, 2 * half, 2 * half, 0, 0
    for quarter in range(4):
        if quarters[quarter]:
            part = figures[visit.places[quarters[quarter]]]
            x, y = half * (quarter & 1), half * (quarter >> 1)
            population += part[POPULATION]
            left, right = min(left, x + part[LEFT]), max(right, x + part[RIGHT])
            top, bottom = min(top, y + part[TOP]), max(bottom, y + part[BOTTOM])
    own[POPULATION] = min(population, TOO_LARGE)
    own[LEFT], own[TOP], own[RIGHT], own[BOTTOM] = left, top, right, bottom
