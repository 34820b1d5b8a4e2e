"""Saving and restoring an engine's arrays: all that its species and settings do not determine."""

from collections.abc import Mapping

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import BODY, CODES, NEXT_ID, OBJECT, POPULATION, Array
from domain.ocean.model.ecology import LEAST, MOST
from domain.ocean.model.engine import Engine


def stored_arrays(engine: Engine) -> dict[str, Array]:
    """Copy the arrays that must be saved. Call this only between steps."""
    world = engine.world
    arrays = {
        "objects": _copied(engine.objects),
        "next_id": world.counters[NEXT_ID:].copy(),
        "generator": world.generator.copy(),
    }
    if not world.is_plain:
        arrays |= {"bodies": _copied(engine.bodies), "bare_for": _copied(world.bare_for)}
    return arrays


def restore_arrays(engine: Engine, saved: Mapping[str, Array]) -> None:
    """Fill an empty ocean from saved arrays. Check them for damage, since kernels check nothing."""
    objects, world = saved["objects"], engine.world
    if objects.dtype != OBJECT or not np.isin(objects["species"], [*engine.codes.values()]).all():
        raise InputError("an object is of no known species")
    cells = objects["cell"]
    if (cells >= len(world.grid)).any() or world.grid[cells].any():
        raise InputError("an object is outside the ocean")
    world.grid[cells] = objects["species"]
    if np.count_nonzero(engine.map) != len(objects):
        raise InputError("two objects share a cell")
    world.occupant[cells] = np.arange(len(objects))
    world.tally[:, POPULATION] = np.bincount(objects["species"], minlength=CODES)
    world.counters[:] = len(objects), saved["next_id"].item()
    world.generator[:] = saved["generator"]
    engine.world = world._replace(objects=_copied(objects))
    if not world.is_plain:
        world.bare_for[:] = saved["bare_for"]
        engine.world = engine.world._replace(bodies=_checked(saved["bodies"], len(objects)))


def _copied(records: Array) -> Array:
    """Copy records as bytes, which is many times as fast as field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


def _checked(bodies: Array, count: int) -> Array:
    if bodies.dtype != BODY or bodies.shape != (count,):
        raise InputError("its creatures and their bodies do not match")
    if ((bodies["genes"] < LEAST) | (bodies["genes"] > MOST)).any():
        raise InputError("a creature has a trait past its limits")
    return _copied(bodies)
