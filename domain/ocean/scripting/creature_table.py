"""The living creatures of an ocean as a table, with a row for each."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from domain.ocean.model.arrays import ENERGY, HUNTER, UNIT
from domain.ocean.model.engine import Engine
from domain.ocean.scripting.attributes import SCALARS
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.subclasses import own_classes

AttributesIn = Callable[[list[int]], list[dict[str, Any]]]  # of the objects in some slots

MOST_ATTRIBUTES = 100


def creature_table(engine: Engine, attributes_in: AttributesIn) -> dict[str, list[Any]]:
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
    own = _attribute_columns(attributes_in(slots.tolist()))
    table |= {name: column for name, column in own.items() if name not in table}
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


def _attribute_columns(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    """Give a column for each attribute that is a number, a text or a truth value."""
    columns: dict[str, list[Any]] = {}
    for row, attributes in enumerate(rows):
        for name, value in attributes.items():
            value = value.item() if isinstance(value, np.generic) else value
            if type(value) not in SCALARS or name.startswith("_"):
                continue
            if name not in columns and len(columns) < MOST_ATTRIBUTES:
                columns[name] = [None] * len(rows)
            if name in columns:
                columns[name][row] = value
    return columns


def attributes_in_cache(cache: ObjectCache, slots: list[int]) -> list[dict[str, Any]]:
    """Give each object's attributes, after its class's plain values. None of its code runs."""
    defaults = {code: class_defaults(kind.cls) for code, kind in cache.species.kinds.items()}
    listed = cache.engine.objects[["cell", "species"]][slots].tolist()
    cells = ((cache.cells[place], code) for place, code in listed)
    return [defaults[code] | (vars(cell.object) if cell else {}) for cell, code in cells]


def class_defaults(cls: type) -> dict[str, Any]:
    """Find a class's plain values, such as `sprints = 0`, which hold until a fish sets its own."""
    members = (member for base in reversed(own_classes(cls)) for member in vars(base).items())
    plain = {name: it for name, it in members if type(it) in SCALARS and name.islower()}
    return {name: it for name, it in plain.items() if name != "color" and name[0] != "_"}
