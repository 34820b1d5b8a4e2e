"""Where the search for figures with a mirror starts, and how it sees only half of them.

Every decision about a cell is made for its image too, so a figure of N cells costs about as much
as one of N/2. The two halves of a connected figure meet at the *seam*: the cells that lie on the
mirror or touch their own image. The search starts at the first that is live or crowded.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from domain.still_lifes.neighbourhoods import CROWDED, DEAD, LIVE, MIDDLE, SIDE, SPARSE, Array

RIM = 3  # rows and columns that no decision reaches


class Mirror(NamedTuple):
    """A mirror that takes (x, y) to (y, x) if it is diagonal, and else to (-x - between, y)."""

    is_diagonal: bool
    between: int  # 1 if the first cell of the seam lies beside the mirror, and 0 if on it


MIRRORS = [Mirror(is_diagonal, between) for is_diagonal in (False, True) for between in (0, 1)]


@cache
def images_in(mirror: Mirror) -> Array:
    """Return the image of each cell of the grid. The last column has none, and is never reached."""
    y, x = np.divmod(np.arange(SIDE * SIDE), SIDE)
    images = x * SIDE + y if mirror.is_diagonal else y * SIDE + SIDE - x - mirror.between
    return np.asarray(images, np.uint16)


@cache
def first_decisions(mirror: Mirror, first: int) -> Array:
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
