"""Who swam where in the latest step, and where there is most to watch.

An ocean keeps no such record. It is worked out from the list of objects before and after a step,
matched by id, and only while some page asks for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from domain.ocean import Simulation
from domain.ocean.model.arrays import GRAZER, HUNTER, OBJECT, SCENERY, Array, OceanArrays
from domain.ocean.model.engine import Engine
from webapp.worlds.messages import View
from webapp.worlds.world import Json

# What befell a creature. static/js/ocean/glide.js has the same numbers.
SWAM, ATE, BORN, GONE, AGED = range(5)

MOST_CELLS = 25_000  # in a view; a larger one has cells too small for motion to be seen
FARTHEST_SWIM = 8  # cells outside a view in which a creature is still recognised
STEPS_AN_ASKING_LASTS = 3  # so that a page may miss a frame or two
PATCH = 8  # cells on a side of the squares among which the liveliest is chosen
PREY_FOR_A_HUNTER = 4


class _Earlier(NamedTuple):
    """An ocean's list of objects, as it was before the latest step."""

    objects: Array
    next_id: int


class Motion:
    """Remembers the step before the present one, while pages ask how it led here."""

    def __init__(self) -> None:
        self._earlier: _Earlier | None = None
        self._steps_wanted = 0

    @property
    def nbytes(self) -> int:
        return self._earlier.objects.nbytes if self._earlier else 0

    def forget(self) -> None:
        """Note that something other than a step has changed the ocean."""
        self._earlier = None

    @contextmanager
    def watching(self, simulation: Simulation, steps: int) -> Iterator[None]:
        """Wrap the taking of some steps. Only a single one that succeeds is remembered."""
        self._earlier = earlier = None
        if steps == 1 and self._steps_wanted:
            engine = simulation.engine
            earlier = _Earlier(np.frombuffer(engine.objects.tobytes(), OBJECT), engine.next_id)
        self._steps_wanted = max(self._steps_wanted - steps, 0)
        yield
        self._earlier = earlier

    def moves(self, simulation: Simulation, view: View) -> Array | None:
        """List the latest step's moves in a view, or give None if they are not known.

        A row is x, y, dx, dy and an event: the creature came by (dx, dy) to the cell (x, y).
        One that has died is listed where it last stood.
        """
        if view.shrink or view.width * view.height > MOST_CELLS:
            return None
        self._steps_wanted = STEPS_AN_ASKING_LASTS
        return _moves(self._earlier, simulation.engine, view) if self._earlier else None


def liveliest_place(simulation: Simulation) -> Json | None:
    """Find a hunter among prey, or else any crowd, and count the creatures near it."""
    engine = simulation.engine
    world, creatures = engine.world, _creatures(engine.world, engine.objects)
    if not len(creatures):
        return None
    x, y = _coordinates(world, creatures["cell"])
    patches, roles = y // PATCH * world.stride + x // PATCH, _roles(world, creatures)
    prey, hunters = (np.bincount(patches, roles == role)[patches] for role in (GRAZER, HUNTER))
    hunts = np.minimum(prey, PREY_FOR_A_HUNTER * hunters) * (roles == HUNTER)
    off_centre = np.hypot(x / world.width - 0.5, y / world.height - 0.5)
    best = np.argmax((100 * hunts + prey + hunters) * (1 - off_centre))
    return {"x": int(x[best]), "y": int(y[best]), "crowd": int(prey[best] + hunters[best])}


def _moves(earlier: _Earlier, engine: Engine, view: View) -> Array:
    world = engine.world
    is_near = _cells_in(world, view, FARTHEST_SWIM)
    before, after = (
        _creatures(world, each.compress(is_near[each["cell"]]))
        for each in (earlier.objects, engine.objects)
    )
    _, was, now = np.intersect1d(before["id"], after["id"], True, return_indices=True)
    is_gone = np.ones(len(before), bool)
    is_gone[was] = False
    born, gone = after.compress(after["id"] >= earlier.next_id), before.compress(is_gone)
    is_old = gone["age"] >= world.traits["lifespan"][gone["species"]]
    old, new = before.take(was), after.take(now)
    events = _meals(world, old, new), np.full(len(born), BORN), np.where(is_old, AGED, GONE)
    starts, ends = (np.hstack([it["cell"], born["cell"], gone["cell"]]) for it in (old, new))
    is_in_view = _cells_in(world, view, 0)
    rows = _rows(world, starts, ends, np.hstack(events))
    return rows.compress(is_in_view[starts] | is_in_view[ends], axis=0)


def _meals(world: OceanArrays, old: Array, new: Array) -> Array:
    """Tell who ate. A hunter's hunger grows with its age, and only a meal takes it back to 0."""
    has_lived = (new["age"] > old["age"]) | (old["hunger"] > 0)
    has_eaten = (_roles(world, old) == HUNTER) & (_roles(world, new) == HUNTER) & has_lived
    return np.where(has_eaten & (new["hunger"] == 0), ATE, SWAM)


def _rows(world: OceanArrays, starts: Array, ends: Array, events: Array) -> Array:
    (from_x, from_y), (x, y) = _coordinates(world, starts), _coordinates(world, ends)
    dx, dy = x - from_x, y - from_y
    if world.wraps:
        dx, dy = _shorter_way(dx, world.width), _shorter_way(dy, world.height)
    return np.stack([x, y, dx, dy, events], axis=1).astype("<i2")


def _shorter_way(distances: Array, side: int) -> Array:
    return np.where(2 * abs(distances) > side, distances - np.sign(distances) * side, distances)


def _cells_in(world: OceanArrays, view: View, margin: int) -> Array:
    """Mark the cells of a view, and of a margin round it that goes on across the edges."""
    marked = np.zeros(len(world.grid), bool)
    rows = _span(view.y, view.height, world.height, margin)
    columns = _span(view.x, view.width, world.width, margin)
    world.as_map(marked)[rows[:, np.newaxis], columns] = True
    return marked


def _span(first: int, length: int, side: int, margin: int) -> Array:
    start, end = (max(0, min(edge, side)) for edge in (first, first + length))
    return np.arange(start - margin, end + margin) % side


def _creatures(world: OceanArrays, objects: Array) -> Array:
    return objects.compress(_roles(world, objects) != SCENERY)


def _roles(world: OceanArrays, objects: Array) -> Array:
    return np.asarray(world.traits["role"].take(objects["species"]))


def _coordinates(world: OceanArrays, cells: Array) -> tuple[Array, Array]:
    y, x = np.divmod(cells.astype(np.int32), world.stride)
    return x - 1, y - 1
