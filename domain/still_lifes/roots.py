"""Where searches start, so that few of a figure's eight orientations are ever built.

Up to orientation, a live or crowded cell of a still life has one of 48 shapes around it. They are
put in order, and a figure belongs to the first that it contains. So the search from each root
places it in one orientation, and forbids all earlier roots in every orientation.
"""

from functools import cache

import numpy as np

from domain.game_of_life.geometry import Orientation
from domain.still_lifes.neighbourhoods import (
    IS_CROWDED,
    IS_LIVE,
    IS_STABLE,
    NEIGHBOURS,
    PLACES,
    SHAPES,
    Array,
    deductions,
)


@cache
def roots() -> list[int]:
    """List the roots, fullest first. Those are rare, and little is left for the common ones."""
    shapes = set(_least_orientations()[IS_STABLE & (IS_LIVE | IS_CROWDED)].tolist())
    return sorted(shapes, key=lambda shape: (-int(NEIGHBOURS[shape]), shape))


@cache
def deductions_from(root: int) -> Array:
    earlier = roots()[: roots().index(root)]
    return deductions(IS_STABLE & ~np.isin(_least_orientations(), earlier))


@cache
def _least_orientations() -> Array:
    least: Array = np.min([_turned(orientation) for orientation in Orientation], axis=0)
    return least


def _turned(orientation: Orientation) -> Array:
    targets = [PLACES.index(orientation.apply(x, y)) for x, y in PLACES]
    return np.asarray(sum((SHAPES >> place & 1) << to for place, to in enumerate(targets)))
