"""Copying out, and putting back, all that an ocean's species and settings do not determine."""

from collections.abc import Mapping

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import CODES, NEXT_ID, OBJECT, POPULATION, STOCK_COLUMNS, Array
from domain.ocean.model.engine import Engine

FIELD_KEY = "field {}"


def stored_arrays(engine: Engine) -> dict[str, Array]:
    """Copy the arrays that must be saved. Call this only between steps."""
    world = engine.world
    arrays = {
        "objects": _copied(engine.objects),
        "next_id": world.counters[NEXT_ID:].copy(),
        "generator": world.generator.copy(),
    }
    if not world.is_plain:
        arrays |= {"bodies": engine.bodies.copy(), "bare_for": world.bare_for.copy()}
    return arrays | {FIELD_KEY.format(name): it.copy() for name, it in engine.fields.items()}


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
        engine.world = engine.world._replace(bodies=_checked(saved["bodies"], engine))
    for name, values in engine.fields.items():
        values[:] = saved[FIELD_KEY.format(name)]


def _copied(records: Array) -> Array:
    """Copy records as bytes, which is many times as fast as field by field."""
    return records.view(np.uint8).copy().view(records.dtype)


def _checked(bodies: Array, engine: Engine) -> Array:
    if bodies.dtype.names:  # before format 5, a body was a record of the stock columns
        bodies = bodies.view("<i4").reshape(-1, STOCK_COLUMNS)
    shape = len(engine.objects), engine.world.bodies.shape[1]
    if bodies.dtype != np.int32 or bodies.shape != shape:
        raise InputError("its creatures and their bodies do not match")
    for name in engine.codes:
        if not engine.layout(name).allows(bodies[engine.members(name)]):
            raise InputError("a creature has a trait past its limits")
    return bodies.copy()
