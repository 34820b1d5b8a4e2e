"""Cells and the things in them. Each is a view of the ocean's arrays, made by the ocean."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, TypeVar

from domain.errors import InputError
from domain.ocean.model import kernel
from domain.ocean.model.arrays import DX, DY, NOBODY, SCENERY
from domain.ocean.model.engine import Engine
from domain.ocean.model.generator import Generator
from domain.ocean.scenario.parameters import MAX_TRAIT, TRAITS, check_number
from domain.ocean.scenario.stock import STOCK

Kind = TypeVar("Kind", bound="type[Object]")

VIEW_FIELDS = ("ocean", "id", "_last_slot")


class HostOcean(Protocol):
    """An `Ocean`, as the cells and objects in it use it."""

    width: int
    height: int
    seed: int
    steps: int
    random: Generator
    _engine: Engine
    _traits: dict[str, dict[str, Any]]
    _kept: dict[int, Object]

    @property
    def objects(self) -> list[Object]: ...
    @property
    def populations(self) -> dict[str, int]: ...
    @property
    def _slots(self) -> dict[int, int]: ...
    def set_traits(self, kind: type[Object], **traits: Any) -> None: ...
    def __getitem__(self, position: tuple[int, int]) -> Cell: ...
    def _view(self, slot: int) -> Object: ...


@dataclass(frozen=True)
class Cell:
    """One place in the ocean: empty, or holding one Object."""

    ocean: HostOcean = field(repr=False)
    x: int
    y: int

    @property
    def object(self) -> Object | None:
        slot = self.ocean._engine.slot_at(self._index)
        return None if slot is None else self.ocean._view(slot)

    @property
    def neighbours(self) -> list[Cell]:
        """The 8 or 4 cells round this one, in reading order; fewer beside a wall."""
        world = self.ocean._engine.world
        ways = [way for way in range(8) if world.directions >> way & 1]
        return [
            Cell(self.ocean, x % world.width, y % world.height)
            for x, y in ((self.x + DX[way], self.y + DY[way]) for way in ways)
            if world.wraps or (0 <= x < world.width and 0 <= y < world.height)
        ]

    @property
    def _index(self) -> int:
        return self.ocean._engine.cell_at(self.x, self.y)


class Clock:
    """A number of steps that each creature counts for itself."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, creature: Object | None, owner: type) -> Any:
        return self if creature is None else int(creature._record[self.name])

    def __set__(self, creature: Object, steps: int) -> None:
        creature._record[self.name] = check_number(self.name, steps, 0, 2 * MAX_TRAIT)


class Object:
    """Anything that takes up a cell. A subclass is a species, and its traits are attributes."""

    species: ClassVar[str] = "object"
    symbol = "?"
    colour = STOCK["stone"].colour
    _role: ClassVar[int] = SCENERY

    ocean: HostOcean
    id: int
    _last_slot: int

    def __init_subclass__(cls) -> None:
        if "species" not in vars(cls):
            cls.species = re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()

    def live(self) -> None:
        """Take a turn. Override it for behaviour that traits cannot give."""
        if self._role != SCENERY and self.alive:
            self._perform(kernel.LIVE, self.cell)

    @property
    def alive(self) -> bool:
        return self._slot is not None

    @property
    def cell(self) -> Cell:
        return Cell(self.ocean, *self.ocean._engine.position_of(self._record["cell"]))

    @property
    def neighbours(self) -> list[Cell]:
        return self.cell.neighbours

    def move(self, cell: Cell) -> None:
        """Go to an empty cell, near or far."""
        self._perform(kernel.MOVE, _empty(cell))

    def eat(self, food: Object) -> None:
        """Kill another object, whatever the diet and shelters say, and take its cell."""
        if food == self:
            raise InputError(f"{self!r} cannot eat itself")
        self._perform(kernel.EAT, food.cell)

    def breed(self, cell: Cell) -> Object:
        """Leave a newborn in an empty cell. It first acts in the next step."""
        self._perform(kernel.BREED, _empty(cell))
        return self.ocean._view(len(self.ocean._engine.objects) - 1)

    def die(self) -> None:
        self._perform(kernel.DIE, self.cell)

    def _perform(self, verb: int, cell: Cell) -> None:
        if cell.ocean is not self.ocean:
            raise InputError(f"{cell} is in another ocean")
        self.ocean._engine.perform(verb, self._living_slot, cell._index)

    @property
    def _slot(self) -> int | None:
        objects, slot = self.ocean._engine.objects, self._last_slot
        if slot >= len(objects) or objects[slot]["id"] != self.id:
            if (found := self.ocean._slots.get(self.id)) is None:
                return None
            slot = self._last_slot = found
        return None if objects[slot]["species"] == NOBODY else slot

    @property
    def _living_slot(self) -> int:
        if (slot := self._slot) is None:
            raise InputError(f"{self!r} is dead")
        return slot

    @property
    def _record(self) -> Any:
        return self.ocean._engine.objects[self._living_slot]

    def __getattribute__(self, name: str) -> Any:
        """A trait is read from the ocean, where it may differ from the class's default."""
        if name in TRAITS and "ocean" in vars(self) and hasattr(type(self), name):
            return self.ocean._traits[self.species][name]
        return super().__getattribute__(name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in TRAITS:
            raise AttributeError(f"{name} belongs to the species: use ocean.set_traits()")
        super().__setattr__(name, value)
        if name in vars(self).keys() - VIEW_FIELDS and "ocean" in vars(self):
            self.ocean._kept[self.id] = self  # a new view would not have the attribute

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Object) and (other.ocean, other.id) == (self.ocean, self.id)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.species} {self.id}>"


def _with_stock_defaults(kind: Kind) -> Kind:
    """Give a class the role and the traits of the stock species of its name."""
    defaults = STOCK[kind.species]
    kind._role = defaults.role
    for key, default in defaults.traits.items():
        setattr(kind, key, default)
    return kind


@_with_stock_defaults
class Stone(Object):
    """Takes up a cell."""


@_with_stock_defaults
class Coral(Object):
    """Takes up a cell. A creature beside it that it shelters cannot be eaten."""

    shelters: tuple[str, ...]


@_with_stock_defaults
class Prey(Object):
    """Wanders, breeds and dies of age."""

    lifespan: int
    breed_every: int

    age = Clock()
    since_breeding = Clock()


@_with_stock_defaults
class Predator(Prey):
    """Also hunts and starves, and breeds only when fed."""

    starve_after: int
    fed_for: int
    eats: tuple[str, ...]

    hunger = Clock()


@_with_stock_defaults
class SuperPredator(Predator):
    """Hunts the hunters."""


STOCK_CLASSES: dict[str, type[Object]] = {
    kind.species: kind for kind in (Stone, Coral, Prey, Predator, SuperPredator)
}


def traits_of(kind: type[Object]) -> dict[str, Any]:
    return {key: getattr(kind, key) for key in TRAITS if hasattr(kind, key)}


def _empty(cell: Cell) -> Cell:
    if cell.object is not None:
        raise InputError(f"{cell} is taken by {cell.object!r}")
    return cell
