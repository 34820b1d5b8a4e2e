"""The Ocean as a library: cells, objects and a step."""

from __future__ import annotations

from functools import cached_property
from operator import index
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import NOBODY
from domain.ocean.model.engine import Engine
from domain.ocean.model.generator import Generator, new_seed
from domain.ocean.scenario import maps
from domain.ocean.scenario.parameters import COUNT, SEED, SETTINGS, TRAITS, check_geometry
from domain.ocean.scenario.refusals import unknown
from domain.ocean.scripting.objects import STOCK_CLASSES, Cell, Object, traits_of


class Ocean:
    """A matrix of Cells, and the list of the Objects in them."""

    def __init__(
        self,
        width: int = SETTINGS["width"].default,
        height: int = SETTINGS["height"].default,
        seed: int | None = None,
        *,
        edges: str = SETTINGS["edges"].default,
        neighbours: int = SETTINGS["neighbours"].default,
    ) -> None:
        checked = check_geometry(width=width, height=height, edges=edges, neighbours=neighbours)
        self.width: int = checked["width"]
        self.height: int = checked["height"]
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        self.steps = 0
        self._engine = Engine(self.width, self.height, self.seed)
        self._engine.set_geometry(checked["edges"], checked["neighbours"])
        self.random = Generator(self._engine.world.generator)
        self._classes: dict[str, type[Object]] = {}
        self._traits: dict[str, dict[str, Any]] = {}
        self._kept: dict[int, Object] = {}  # those that override live(), or have attributes
        self._stepping = False

    @classmethod
    def from_picture(cls, text: str, *kinds: type[Object], **settings: Any) -> Ocean:
        """An ocean drawn as `str` draws it, in the symbols of the stock species and of `kinds`."""
        if not (rows := maps.rows_of(text)):
            raise InputError("map: the picture is empty")
        ocean = cls(len(rows[0]), len(rows), **settings)
        legend = {kind.symbol: kind for kind in (*STOCK_CLASSES.values(), *kinds)}
        drawn = {symbol: kind for symbol, kind in legend.items() if symbol in text}
        for kind in drawn.values():
            ocean.set_traits(kind)
        codes = {symbol: ocean._engine.codes[kind.species] for symbol, kind in drawn.items()}
        ocean._engine.paint_map(maps.read(rows, codes))
        return ocean

    def add(self, kind: type[Object], count: int = 1, **traits: Any) -> None:
        """Scatter objects over free cells. Keywords set the traits of the whole species."""
        self._before_reordering("add")
        count = COUNT.check(count, _species_of(kind))
        self._engine.check_room(kind.species, count)
        self.set_traits(kind, **traits)
        self._engine.scatter(kind.species, count)

    def place(self, kind: type[Object], x: int, y: int) -> Object:
        """Add one object, in the free cell (x, y)."""
        self._before_reordering("place")
        if (cell := self[x, y]).object is not None:
            raise InputError(f"{cell} is taken by {cell.object!r}")
        self.set_traits(kind)
        self._engine.paint(kind.species, np.array([cell._index]))
        return self._view(int(self._engine.world.occupant[cell._index]))

    def set_traits(self, kind: type[Object], **traits: Any) -> None:
        """Change a species in this ocean, for everyone alive and yet to be born."""
        name = _species_of(kind)
        if self._classes.get(name, kind) is not kind:
            raise InputError(f"{name}: another class of that name is in this ocean")
        known = self._traits.get(name, {})
        current = {key: known.get(key, default) for key, default in traits_of(kind).items()}
        for key in traits.keys() - current.keys():
            raise unknown(f"{name}.{key}", key, current)
        checked = {key: TRAITS[key].check(value, name) for key, value in (current | traits).items()}
        checked |= {"role": kind._role, "scripted": kind.live is not Object.live}
        self._engine.set_species(self._traits | {name: checked})
        self._classes[name], self._traits[name] = kind, checked

    def step(self) -> None:
        """Send `live()` to every object, in list order."""
        self._before_reordering("step")
        self._stepping = True
        try:
            self._take_turns()
        finally:
            self._stepping = False
            self._end_step()

    def _take_turns(self) -> None:
        slot, end = -1, len(self._engine.objects)
        while (slot := self._engine.take_turns(slot + 1, end)) < end:
            self._view(slot).live()

    def _end_step(self) -> None:
        self._engine.end_step()
        self._before_reordering("step")
        self._kept = {id: kept for id, kept in self._kept.items() if id in self._slots}
        self.steps += 1

    def _before_reordering(self, method: str) -> None:
        if self._stepping:
            raise InputError(f"live() cannot call ocean.{method}(); breed() adds an object")
        vars(self).pop("_slots", None)

    @property
    def objects(self) -> list[Object]:
        """The list, stones too, in the order of the next step."""
        living = np.flatnonzero(self._engine.objects["species"] != NOBODY)
        return [self._view(slot) for slot in living.tolist()]

    @property
    def populations(self) -> dict[str, int]:
        return self._engine.populations

    def __getitem__(self, position: tuple[int, int]) -> Cell:
        x, y = map(index, position)
        self._engine.cell_at(x, y)
        return Cell(self, x, y)

    def __str__(self) -> str:
        symbols = {code: self._traits[name]["symbol"] for name, code in self._engine.codes.items()}
        return maps.draw(self._engine.map, symbols)

    def __repr__(self) -> str:
        return f"<Ocean {self.width}x{self.height} at step {self.steps}: {self.populations}>"

    @cached_property
    def _slots(self) -> dict[int, int]:
        """Where each id stands, for a view that has lost its object. Reordering discards it."""
        return {id: slot for slot, id in enumerate(self._engine.objects["id"].tolist())}

    def _view(self, slot: int) -> Object:
        record = self._engine.objects[slot]
        if (view := self._kept.get(id := int(record["id"]))) is not None:
            return view
        kind = self._classes[self._engine.name_of(record["species"])]
        view = kind.__new__(kind)
        view.ocean, view.id, view._last_slot = self, id, slot
        if self._traits[kind.species]["scripted"]:
            self._kept[id] = view
        kind.__init__(view)
        return view


def _species_of(kind: object) -> str:
    if isinstance(kind, type) and issubclass(kind, Object):
        return kind.species
    raise InputError(f"a species is given as its class, such as Prey, not as {type(kind).__name__}")
