"""An ocean as pixels, for a frame."""

from dataclasses import asdict
from itertools import product

import numpy as np
from pydantic import Field

from domain.ocean import Sighting, Simulation
from domain.ocean.model.arrays import Array
from domain.ocean.scenario.parameters import MAX_SIDE
from webapp.runs.messages import View, Whole
from webapp.runs.world import Picture

MOST_BYTES = 256_000


class OceanView(View):
    probe: tuple[Whole, Whole] | None = None  # tell of the object in this cell,
    reach: int = Field(0, ge=0, le=3)  # or of the nearest this far off, as it may have swum on
    follow: int | None = Field(None, ge=0, lt=2**63)  # tell of the object with this id


def frame_picture(simulation: Simulation, view: OceanView) -> Picture:
    """The codes in the window, as digits in the least base that has them all, several to a byte.

    Where a pixel is many cells it shows one of them, so densities look as they are.
    """
    base = max(simulation.legend, default=1) + 1
    digits = max(count for count in range(1, 9) if base**count <= 256)
    cells, (x, y), stride = _window(simulation.map, view)
    while cells.size > MOST_BYTES * digits:
        cells, stride = cells[::2, ::2], 2 * stride
    sighting = _sighting(simulation, view)
    about = {"x": x, "y": y, "width": cells.shape[1], "height": cells.shape[0], "stride": stride}
    asked = {"probe": view.probe, "follow": view.follow, "found": sighting and asdict(sighting)}
    return Picture(about | asked | {"base": base, "digits": digits}, _packed(cells, base, digits))


def _window(cells: Array, view: View) -> tuple[Array, tuple[int, int], int]:
    """The cells in view, the place of the first, and how far apart they are."""
    edges = (view.x, view.y, view.x + view.width, view.y + view.height)
    left, top, right, bottom = (max(0, min(edge << view.shrink, MAX_SIDE)) for edge in edges)
    stride = min(1 << view.shrink, MAX_SIDE)
    return cells[top:bottom:stride, left:right:stride], (left, top), stride


def _packed(cells: Array, base: int, digits: int) -> bytes:
    flat = cells.tobytes() + bytes(-cells.size % digits)
    worth = np.array([base**place for place in range(digits)], np.uint8)
    return bytes(np.frombuffer(flat, np.uint8).reshape(-1, digits) @ worth)


def _sighting(simulation: Simulation, view: OceanView) -> Sighting | None:
    if view.follow is not None:
        return simulation.find(view.follow)
    if view.probe is None:
        return None
    (x, y), scenario = view.probe, simulation.scenario
    offsets = product(range(-view.reach, view.reach + 1), repeat=2)
    for dx, dy in sorted(offsets, key=lambda offset: offset[0] ** 2 + offset[1] ** 2):
        inside = 0 <= x + dx < scenario.width and 0 <= y + dy < scenario.height
        if inside and (found := simulation.inspect(x + dx, y + dy)):
            return found
    return None
