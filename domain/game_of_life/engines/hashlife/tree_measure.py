"""The population, bounds and size of a quadtree, exact however large it is.

A kernel measures each distinct square in int64. Where that is too short, Python's integers finish
the work, on a copy and without the store's lock.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.engines.hashlife.collector import reach
from domain.game_of_life.engines.hashlife.measure_kernel import (
    BOTTOM,
    FIGURES,
    LARGEST_LEVEL,
    LEFT,
    POPULATION,
    RIGHT,
    TOO_LARGE,
    TOP,
    measure_squares,
)
from domain.game_of_life.engines.hashlife.pool import LEAF_SIZE, NE, NW, SE, SW, Numbers
from domain.game_of_life.engines.hashlife.store import BYTES_PER_NODE, Held, Store
from domain.game_of_life.geometry import Rect
from domain.progress import OnProgress

ROOT = 1  # its place among the squares
SQUARES_BETWEEN_REPORTS = 2**12
WEST_AND_EAST, NORTH_AND_SOUTH = ((NW, SW), (NE, SE)), ((NW, NE), (SW, SE))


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
    while_waiting = report and partial(report, 0.0)
    squares = store.run_locked(partial(_measured_squares, store, root, level), while_waiting)
    if not squares:
        return Measures(0, None, 0)
    _, population, left, top, right, bottom = squares.figures[ROOT].tolist()
    if len(squares.quarters):  # the kernel's integers were too short for some
        population, sides = _population(squares, report), (LEFT, TOP, RIGHT, BOTTOM)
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
    leaves, last_large = measure_squares(pool, visit, level, figures)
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
