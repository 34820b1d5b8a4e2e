"""Descriptions of single objects of a run, and maps of their traits."""

import math
import reprlib
from dataclasses import dataclass, is_dataclass
from enum import Enum
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import ENERGY, UNIT, Array
from domain.ocean.model.sight import ring
from domain.ocean.run.state import RunState
from domain.ocean.sandbox.memory import Thing
from domain.ocean.scenario.species import Species
from domain.ocean.scenario.traits import OFF
from domain.ocean.scripting.attributes import SCALARS
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.objects import Object

MOST_ATTRIBUTES = 24


@dataclass(frozen=True)
class Sighting:
    """A description of one object as it is now. A field that does not apply to it is None."""

    id: int
    species: str
    x: int
    y: int
    age: int | None
    hunger: int | None
    attributes: tuple[tuple[str, str], ...] = ()  # those that Python code gave it, in words
    energy: float | None = None
    traits: tuple[tuple[str, float], ...] = ()  # its genes, and any of its senses that are on
    sees: tuple[tuple[str, int, int], ...] = ()  # the nearest food or danger: species, dx and dy
    states: tuple[tuple[str, str], ...] = ()
    fields: tuple[tuple[str, float], ...] = ()  # of its cell


def sighting_of(state: RunState, slot: int) -> Sighting:
    engine = state.engine
    record = engine.objects[slot]
    name = engine.name_of(record["species"])
    species = state.scenario.species[name]
    traits = _genes_of(state, species, slot)
    x, y = engine.position_of(record["cell"])
    return Sighting(
        int(record["id"]),
        name,
        x,
        y,
        age=int(record["age"]) if species.is_creature else None,
        hunger=int(record["hunger"]) if species.is_hunter else None,
        attributes=_in_brief(*state.attributes_in([slot])),
        energy=int(engine.bodies[slot, ENERGY]) / UNIT if species.gain else None,
        traits=tuple(traits.items()),
        sees=_nearest(state, name, x, y, math.ceil(traits.get("sight", 0))),
        states=tuple(
            (each.name, each.values[engine.bodies[slot, species.layout.columns[each.name]]])
            for each in species.states
        ),
        fields=tuple((field, float(it[record["cell"]])) for field, it in engine.fields.items()),
    )


def _genes_of(state: RunState, species: Species, slot: int) -> dict[str, float]:
    if state.engine.world.is_plain or species.evolves is None:
        return {}
    body, layout = state.engine.bodies[slot].tolist(), species.layout
    genes = {gene: body[layout.columns[gene]] / UNIT for gene in layout.genes}
    return {gene: it for gene, it in genes.items() if gene in species.genes or it != OFF[gene]}


def _nearest(
    state: RunState, name: str, x: int, y: int, sight: int
) -> tuple[tuple[str, int, int], ...]:
    """List the nearest food or danger in sight: all those among which the kernel would draw."""
    engine, scenario = state.engine, state.scenario
    traits, cells = engine.world.traits[engine.codes[name]], engine.map
    wanted = int(traits["eats" if scenario.species[name].is_hunter else "eaten_by"])
    for moves in range(1, sight + 1):
        seen = []
        for dx, dy in ring(moves, scenario.neighbours):
            there = (y + dy) % scenario.height, (x + dx) % scenario.width
            is_there = engine.world.wraps or there == (y + dy, x + dx)
            if is_there and there != (y, x) and wanted >> int(cells[there]) & 1:
                seen.append((engine.name_of(cells[there]), dx, dy))
        if seen:
            return tuple(seen)
    return ()


def trait_map(state: RunState, name: str, trait: str) -> Array:
    engine, species = state.engine, state.scenario.species.get(name)
    if not (species and species.is_creature and trait in species.layout.genes):
        raise InputError(
            "a map shows the dodge, sight, speed or a gene of a creature of this ocean"
        )
    values = np.full(len(engine.world.grid), np.nan, np.float32)
    values[engine.objects["cell"][engine.members(name)]] = engine.genes_of(name, trait)
    return engine.world.as_map(values)


def _in_brief(found: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    """Describe a creature's attributes in a few words each, running none of its code."""
    public = [(name, it) for name, it in found.items() if not name.startswith("_")]
    return tuple((name, _Brief().repr(it)[:80]) for name, it in public[:MOST_ATTRIBUTES])


class _Brief(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        match x:
            case float() | np.floating():
                return f"{x:.4g}"
            case Cell():
                return f"cell {x.x}, {x.y}"
            case Object():
                name = f"{x._kind.traits.get('species')} {x.id}"
                return f"{name} (dead)" if x._cell is None else name
            case Thing():
                return repr(x)
            case Enum():
                return x._name_
            case np.ndarray() | np.generic():
                return super().repr1(x.tolist(), level)
            case set() | frozenset():
                return "{" + ", ".join(sorted(self.repr1(it, level - 1) for it in x)[:6]) + "}"
            case tuple():
                return self.repr_tuple(x, level)
            case dict():
                return self.repr_dict(x, level)
        return super().repr1(vars(x) if is_dataclass(x) else x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        return repr(x) if type(x) in SCALARS else f"a {type(x).__name__}"
