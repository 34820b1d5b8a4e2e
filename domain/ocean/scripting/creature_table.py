"""The living creatures of an ocean as a table, with a row for each."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from domain.ocean.model.arrays import ENERGY, HUNTER, UNIT, Array
from domain.ocean.model.engine import Engine
from domain.ocean.scripting.attributes import SCALARS
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.subclasses import own_classes

MOST_ATTRIBUTES = 100


def creature_table(engine: Engine, cache: ObjectCache | None) -> dict[str, list[Any]]:
    """Give the columns: who and where each is, its clocks, genes and states, and its attributes.

    Then come the fields of its cell. A column that does not apply to a creature has None.
    """
    objects = engine.objects
    slots = np.flatnonzero(np.isin(objects["species"], [*engine.creatures.values()]))
    y, x = np.divmod(objects["cell"], engine.world.stride)
    columns = {"id": objects["id"], "species": np.full(len(objects), None), "x": x - 1, "y": y - 1}
    columns |= {"age": objects["age"], "since_breeding": objects["since_breeding"]}
    for name in engine.creatures:
        for heading, values in _columns_of(engine, name):
            column = columns.setdefault(heading, np.full(len(objects), None))
            column[engine.members(name)] = values
    table = {heading: column[slots].tolist() for heading, column in columns.items()}
    if cache:
        table |= {key: it for key, it in _attributes(cache, slots).items() if key not in table}
    for name, values in engine.fields.items():
        table[f"cell.{name}"] = values[objects["cell"][slots]].tolist()
    return table


def _columns_of(engine: Engine, name: str) -> Iterator[tuple[str, Any]]:
    """Yield what a species' members have that others may lack."""
    traits, layout = engine.world.traits[engine.codes[name]], engine.layout(name)
    members = engine.members(name)
    yield "species", name
    if traits["gain"]:
        yield "energy", engine.bodies[members, ENERGY] / UNIT
    elif traits["role"] == HUNTER:
        yield "hunger", engine.objects["hunger"][members]
    for gene in engine.evolving.get(name, ()):
        yield gene, engine.genes_of(name, gene)
    for state, values in layout.states.items():
        yield state, np.array(values, object)[engine.states_of(name, state)]


def _attributes(cache: ObjectCache, slots: Array) -> dict[str, list[Any]]:
    """Give a column for each attribute that is a number, a text or a truth value."""
    holders = {each._id: each for each in cache.objects if vars(each)}
    defaults = {code: class_defaults(kind.cls) for code, kind in cache.species.kinds.items()}
    columns: dict[str, list[Any]] = {}
    for row, (id, code) in enumerate(cache.engine.objects[["id", "species"]][slots].tolist()):
        for name, value in (defaults[code] | (vars(holders[id]) if id in holders else {})).items():
            value = value.item() if isinstance(value, np.generic) else value
            if type(value) not in SCALARS or name.startswith("_"):
                continue
            if name not in columns and len(columns) < MOST_ATTRIBUTES:
                columns[name] = [None] * len(slots)
            if name in columns:
                columns[name][row] = value
    return columns


def class_defaults(cls: type) -> dict[str, Any]:
    """Find a class's plain values, such as `sprints = 0`, which hold until a fish sets its own."""
    members = (member for base in reversed(own_classes(cls)) for member in vars(base).items())
    plain = {name: it for name, it in members if type(it) in SCALARS and name.islower()}
    return {name: it for name, it in plain.items() if name != "color" and name[0] != "_"}
