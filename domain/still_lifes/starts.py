"""Where searches start, so that few of a figure's eight orientations are ever built.

Up to orientation, a live or crowded cell of a still life has one of 48 shapes around it, the
*roots*. They are put in order, and a figure belongs to the first that it contains. So the search
from each root places it in one orientation, and forbids all earlier roots in every orientation.

In the search for figures with a mirror, every decision about a cell is made for its image too, so
a figure of N cells costs about as much as one of N/2. The two halves of a connected figure meet at
the *seam*: the cells that lie on the mirror or touch their own image. That search starts at the
first cell of the seam that is live or crowded.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from domain.game_of_life.geometry import Orientation
from domain.still_lifes.neighbourhoods import (
    CROWDED,
    DEAD,
    IS_CROWDED,
    IS_LIVE,
    IS_STABLE,
    LIVE,
    MIDDLE,
    NEIGHBOURS,
    PLACES,
    SHAPES,
    SIDE,
    SPARSE,
    STEPS,
    Array,
    deductions,
)

NO_IMAGES = np.empty(0, np.uint16)
RIM = 3  # rows and columns that no decision reaches


class Start(NamedTuple):
    """The first few decisions, as rows of cell and state, from which figures are grown."""

    decisions: Array
    table: Array
    images: Array  # of each cell, in the figure's mirror; empty if it need have none


def starts_from_roots(cells: int) -> list[Start]:
    return [_start_from(root) for root in _roots() if root.bit_count() <= cells]


@cache
def mirrored_starts() -> list[Start]:
    table = deductions(IS_STABLE)
    return [
        Start(_first_decisions(mirror, first), table, _images_in(mirror))
        for mirror in MIRRORS
        for first in (LIVE, CROWDED)
    ]


def _start_from(root: int) -> Start:
    states = [LIVE if root >> place & 1 else DEAD for place in range(9)]
    decisions = np.column_stack([MIDDLE + STEPS, states]).astype(np.uint16)
    return Start(decisions, _deductions_from(root), NO_IMAGES)


@cache
def _roots() -> list[int]:
    """List the roots, fullest first. Those are rare, and little is left for the common ones."""
    shapes = set(_least_orientations()[IS_STABLE & (IS_LIVE | IS_CROWDED)].tolist())
    return sorted(shapes, key=lambda shape: (-int(NEIGHBOURS[shape]), shape))


@cache
def _deductions_from(root: int) -> Array:
    earlier = _roots()[: _roots().index(root)]
    return deductions(IS_STABLE & ~np.isin(_least_orientations(), earlier))


@cache
def _least_orientations() -> Array:
    least: Array = np.min([_turned(orientation) for orientation in Orientation], axis=0)
    return least


def _turned(orientation: Orientation) -> Array:
    targets = [PLACES.index(orientation.apply(x, y)) for x, y in PLACES]
    return np.asarray(sum((SHAPES >> place & 1) << to for place, to in enumerate(targets)))


class Mirror(NamedTuple):
    """A mirror that takes (x, y) to (y, x) if it is diagonal, and else to (-x - between, y)."""

    is_diagonal: bool
    between: int  # 1 if the first cell of the seam lies beside the mirror, and 0 if on it


MIRRORS = [Mirror(is_diagonal, between) for is_diagonal in (False, True) for between in (0, 1)]


@cache
def _images_in(mirror: Mirror) -> Array:
    """Return the image of each cell of the grid. The last column has none, and is never reached."""
    y, x = np.divmod(np.arange(SIDE * SIDE), SIDE)
    images = x * SIDE + y if mirror.is_diagonal else y * SIDE + SIDE - x - mirror.between
    return np.asarray(images, np.uint16)


def _first_decisions(mirror: Mirror, first: int) -> Array:
    """List the decisions that make the seam sparse up to one cell, which is LIVE or CROWDED."""
    *earlier, root = _seam(mirror)
    decisions = [(cell, state) for cell in earlier for state in (DEAD, SPARSE)]
    own = [(root, LIVE)] if first == LIVE else [(root, DEAD), (root, CROWDED)]
    return np.array(decisions + own, np.uint16)


def _seam(mirror: Mirror) -> list[int]:
    """List the seam's cells on one side of the mirror, from the rim to the middle."""
    if not mirror.is_diagonal:
        return [*range(MIDDLE % SIDE + RIM * SIDE, MIDDLE + 1, SIDE)]
    steps = [
        cell + beside for cell in range(RIM * (SIDE + 1), MIDDLE + 1, SIDE + 1) for beside in (0, 1)
    ]
    return steps if mirror.between else steps[:-1]
