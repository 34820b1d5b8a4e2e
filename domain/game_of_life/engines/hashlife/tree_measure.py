"""The population, bounds and size of a quadtree, exact however large it is.

A kernel measures each distinct square in int64. Where that is too short, Python's integers finish
the work, on a copy and without the store's lock.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.hashlife.collector import Visit, reach
from domain.game_of_life.engines.hashlife.pool import (
    LEAF_SIDE,
    LEAF_SIZE,
    NE,
    NW,
    SE,
    SW,
    Leaves,
    Numbers,
    Pool,
)
from domain.game_of_life.engines.hashlife.store import BYTES_PER_NODE, Held, Store
from domain.game_of_life.engines.simd import Word, bit_length, count_ones, lowest_one
from domain.game_of_life.geometry import Rect
from domain.progress import OnProgress

ROOT = 1  # its place among the squares
SQUARES_BETWEEN_REPORTS = 2**12
WEST_AND_EAST, NORTH_AND_SOUTH = ((NW, SW), (NE, SE)), ((NW, NE), (SW, SE))

LEVEL, POPULATION, LEFT, TOP, RIGHT, BOTTOM = range(6)
FIGURES = 6
TOO_LARGE = 2**60  # a population that stands for any past the reach of int64
LARGEST_LEVEL = 62


class Measures(NamedTuple):
    population: int
    bounds: Rect | None
    nbytes_in_store: int


class _Squares(NamedTuple):
    """A row for each distinct square, the larger ones first."""

    figures: NDArray[np.int64]
    quarters: Numbers  # as far down as the kernel's figures may be too short
    nbytes: int


def measured(store: Store, root: Held, level: int, report: OnProgress | None) -> Measures:
    """Measure a tree. `report` is told the fraction done, and may raise."""
    while_waiting = partial(report, 0.0) if report else None
    squares = store.run_locked(partial(_measured_squares, store, root, level), while_waiting)
    if not squares:
        return Measures(0, None, 0)
    _, population, left, top, right, bottom = squares.figures[ROOT].tolist()
    if len(squares.quarters):  # the kernel's integers were too short for some
        population = _population(squares, report)
        sides = LEFT, TOP, RIGHT, BOTTOM
        left, top, right, bottom = (_edge(squares, level, side) for side in sides)
    corner = -(1 << level - 1)
    bounds = Rect(corner + left, corner + top, right - left, bottom - top)
    return Measures(population, bounds, squares.nbytes)


def _measured_squares(store: Store, root: Held, level: int) -> _Squares | None:
    if not root.numbers.item(0):
        return None
    pool, visit = store.pool, store.visit
    listed = visit.squares[: reach(pool.nodes, visit, root.numbers, 0)]
    figures = np.empty((len(listed), FIGURES), np.int64)
    leaves, last_large = _fill_figures(pool, visit, level, figures)
    quarters = visit.places[pool.nodes[listed[: last_large + 1], :4]] if last_large else listed[:0]
    nodes = len(listed) - 1 - leaves
    return _Squares(figures, quarters, (nodes + LEAF_SIZE * leaves) * BYTES_PER_NODE)


def _population(squares: _Squares, report: OnProgress | None) -> int:
    short = squares.figures[:, POPULATION]
    if short.item(ROOT) < TOO_LARGE:
        return short.item(ROOT)
    large = np.flatnonzero(short[: len(squares.quarters)] == TOO_LARGE)[::-1]
    exact: dict[int, int] = {}
    for start in range(0, len(large), SQUARES_BETWEEN_REPORTS):
        if report:
            report(start / len(large))
        places = large[start : start + SQUARES_BETWEEN_REPORTS]
        for place, parts in zip(places.tolist(), squares.quarters[places].tolist(), strict=True):
            exact[place] = sum([exact.get(part) or short.item(part) for part in parts])
    return exact[ROOT]


def _edge(squares: _Squares, level: int, side: int) -> int:
    """Follow the squares that touch one side of the bounds, down to where the kernel knows it."""
    halves = WEST_AND_EAST if side in (LEFT, RIGHT) else NORTH_AND_SOUTH
    outermost = min if side in (LEFT, TOP) else max
    touching, offset = {ROOT}, 0
    for below in range(level - 1, LARGEST_LEVEL - 1, -1):
        parts = [
            {squares.quarters.item(place, quarter) for place in touching for quarter in half} - {0}
            for half in halves
        ]
        chosen = outermost(half for half in (0, 1) if parts[half])
        touching, offset = parts[chosen], offset + (chosen << below)
    return offset + outermost(squares.figures.item(place, side) for place in touching)


@kernel
def _fill_figures(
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
