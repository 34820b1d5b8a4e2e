"""Joining a board's edges: before a step, the cells just outside are copied from inside."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.topology import Topology

Seams = NDArray[np.int64]  # rows of x, y outside and then x, y inside, from the top left of a box

NO_SEAMS = np.empty((0, 4), np.int64)


def reachable(bounds: Rect, distance: int, topology: Topology | None) -> tuple[Rect, bool]:
    """Return the box that a pattern could spread to, and whether it could cross a seam."""
    box = bounds.grown(distance)
    if not topology or topology.area.covers(box):
        return box, False
    if topology.edges == "plane":
        return topology.area.overlap(box) or bounds, False
    area, (width, height) = topology.area, topology.size
    across, down = area if width else box, area if height else box
    return Rect(across.x, down.y, across.width, down.height), True


@lru_cache(8)
def seams_round(topology: Topology, width: int, height: int, thickness: int) -> Seams:
    """List the seams of a box that spans the board. Along an endless side, any length will do."""
    columns, rows = np.arange(-thickness, width + thickness), np.arange(height)
    rims = [np.r_[-thickness:0, side : side + thickness] for side in (width, height)]
    bands = np.meshgrid(columns, rims[1]), np.meshgrid(rims[0], rows)
    x, y = (np.concatenate(parts, None) for parts in zip(*bands, strict=True))
    from_x, from_y = topology.joined(x, y)
    is_inside = (from_x >= 0) & (from_x < width) & (from_y >= 0) & (from_y < height)
    return np.compress(is_inside, np.column_stack([x, y, from_x, from_y]), axis=0)
