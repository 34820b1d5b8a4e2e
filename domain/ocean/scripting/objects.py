"""The things in the ocean. A subclass is a species, and its methods are what its members do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from domain.errors import InputError
from domain.ocean.model.arrays import AGED, EATEN, SCENERY, STARVED
from domain.ocean.model.kernel_calls import BREED, CHANGED, DIE, FEED, MOVE
from domain.ocean.scenario.names import cause_name, key_of_class
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scripting.cells import Cell, put_in
from domain.ocean.scripting.class_checks import check_species_class
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.species_table import Kind
from domain.ocean.scripting.subclasses import adopt_traits, takes_its_arguments
from domain.ocean.scripting.traits import Clock, Energy, OfSpecies, stock_trait
from domain.ocean.scripting.turn import best_by_sight, take_turn

Class = TypeVar("Class", bound="type[Object]")

STOCK_CAUSES = {
    "eaten": EATEN,
    **dict.fromkeys(("starved", "hunger"), STARVED),
    **dict.fromkeys(("aged", "age", "old_age"), AGED),
}


class Object:
    """Anything that takes up a cell. Its own attributes stay with it for life."""

    __slots__ = (
        "__dict__",
        "__weakref__",
        "_cause",
        "_cell",
        "_id",
        "_kind",
        "_object_cache",
        "ocean",
    )

    species: Any = OfSpecies("object", "species")
    symbol: Any = OfSpecies("?", "symbol")
    colour: Any = OfSpecies(STOCK["stone"].colour, "colour")
    _role: ClassVar[int] = SCENERY

    ocean: Any
    _id: int
    _object_cache: ObjectCache
    _kind: Kind
    _cell: Cell | None  # None once it is dead

    def __init_subclass__(cls) -> None:
        if "species" not in vars(cls):
            cls.species = key_of_class(cls.__name__)
        check_species_class(cls, is_creature=cls._role != SCENERY)
        adopt_traits(cls)

    # ----- To override -----

    def on_birth(self, parent: Object | None) -> None:
        """Called once, after `__init__`. For the first generation, `parent` is None."""

    def live(self) -> None:
        """Take a turn: grow older, then die, eat or move, and perhaps breed."""
        if (here := self._cell) is None or self._role == SCENERY:
            return
        cache = self._object_cache
        if self._kind.has_own_actions:
            take_turn(self, here)
        elif (place := cache.live(here._index)) != CHANGED:
            self._cell = cache.cells[place]
            put_in(here, None)
            put_in(self._cell, self)
        else:
            cache.sync_turn()
            if here.object is not None and here.object is not self:
                cache.init_newborn(here.object, self)

    def choose_food(self, food: Sequence[Object]) -> Object | None:
        """Return one of the neighbours on its diet, or None to go without."""
        return self.ocean.random.choice(food) if food else None

    def choose_move(self, cells: Sequence[Cell]) -> Cell | None:
        """Return one of the empty neighbours, or None to stay."""
        if cells and self._kind.may_see:
            cells = best_by_sight(self, cells)
        return self.ocean.random.choice(cells) if cells else None

    def move(self, cell: Cell) -> None:
        """Go to an empty cell, near or far."""
        here = self._cell or self.cell
        self._object_cache.perform(MOVE, here._index, self._empty(cell))
        put_in(here, None)
        put_in(cell, self)
        self._cell = cell

    def eat(self, food: Object) -> None:
        """Kill another object, whatever the diet and shelters say, and move to its cell."""
        if not isinstance(food, Object) or food.ocean is not self.ocean:
            raise InputError(f"eat() takes an object of this ocean, not {food!r}")
        if (cell := food.cell) is self.cell:
            raise InputError(f"{self!r} cannot eat itself")
        food._die_of(EATEN)
        if self.alive and not food.alive:
            self._perform(FEED)
            if cell.object is None:
                self._method("move")(self, cell)

    def breed(self, cell: Cell) -> Object:
        """Leave a newborn in an empty cell. It first acts in the next step."""
        self._perform(BREED, self._empty(cell))
        self._object_cache.refresh([cell._index])
        young: Object = cell.object
        self._object_cache.init_newborn(young, self)
        return young

    def die(self) -> None:
        """Called for every death: of age, of hunger, by being eaten, or through `die_of`."""
        self._perform(DIE, getattr(self, "_cause", AGED))
        put_in(self.cell, None)
        self._cell = None

    # ----- To call -----

    def die_of(self, cause: str) -> None:
        """Call `die()`, and count the death under this cause."""
        name = cause_name(cause)
        self._object_cache.check_may_change()
        self._die_of(STOCK_CAUSES.get(name) or self._object_cache.engine.tally_of_cause(name))

    def become(self, kind: type[Object]) -> None:
        """Turn into another species, where it is. That is neither a death nor a birth.

        It keeps its id, age, energy and attributes, and any gene or state that both species have.
        """
        cache, cell = self._object_cache, self.cell
        name = self.ocean._settings.species_for(kind)
        code = cache.engine.codes[name]
        self.__class__ = kind
        self._kind = cache.species.kinds[code]
        cache.engine.convert(cache.occupant[cell._index], code)

    # ----- To read -----

    @property
    def id(self) -> int:
        return self._id

    @property
    def alive(self) -> bool:
        return self._cell is not None

    @property
    def cell(self) -> Cell:
        if (cell := self._cell) is None:
            raise InputError(f"{self!r} is dead: ask for `alive` first")
        return cell

    @property
    def neighbours(self) -> list[Cell]:
        """List the cells round it, as `cell.neighbours` does."""
        if (cell := self._cell) is not None and cell._neighbours is not None:
            return [*cell._neighbours]
        return self.cell.neighbours

    # ----- The way to the kernel, which checks nothing -----

    def _perform(self, action: int, argument: int = 0) -> int:
        return self._object_cache.perform(action, (self._cell or self.cell)._index, argument)

    def _empty(self, cell: Cell) -> int:
        if not isinstance(cell, Cell):
            raise InputError(f"this needs an empty cell, such as ocean[3, 4], not {cell!r}")
        if cell._object_cache is not self._object_cache:
            raise InputError(f"{cell} is in another ocean")
        if cell.object is not None:
            raise InputError(f"{cell} is taken by {cell.object!r}")
        return cell._index

    @classmethod
    def _method(cls, name: str) -> Any:
        return getattr(cls if takes_its_arguments(cls, name) else Object, name)

    def _die_of(self, cause: int) -> None:
        self._cause = cause
        try:
            self._method("die")(self)
        finally:
            self._cause = AGED

    def _set_shared_trait(self, key: str, value: object) -> None:
        raise AttributeError(
            f"{key} belongs to the species: use ocean.set_traits(), or give this one's own number"
            " another name, or declare a Gene"
        )

    def __hash__(self) -> int:
        """Hash by id. By address, a set of objects would have another order in every run."""
        return hash(self._id)

    def __repr__(self) -> str:
        return f"<{self.species} {self.id}>"


def _with_stock_defaults(cls: Class) -> Class:
    """Give a class the role and the traits of the stock species of its name."""
    defaults = STOCK[cls.species]
    cls._role = defaults.role
    for key, default in defaults.traits.items():
        setattr(cls, key, stock_trait(key, default))
    return cls


@_with_stock_defaults
class Stone(Object):
    """An obstacle, which only takes up a cell."""


@_with_stock_defaults
class Coral(Object):
    """An obstacle that shelters: the species in `shelters` cannot be eaten beside it."""

    shelters: Sequence[str | type[Object]]


@_with_stock_defaults
class Prey(Object):
    """A creature that wanders, breeds and dies of age."""

    lifespan: int
    breed_every: int
    gain: float
    dodge: float
    sight: float
    speed: float

    energy = Energy()
    age = Clock()
    since_breeding = Clock()


@_with_stock_defaults
class Predator(Prey):
    """A creature that also hunts and starves, and breeds only when fed."""

    starve_after: int
    fed_for: int
    eats: Sequence[str | type[Object]]

    hunger = Clock()


@_with_stock_defaults
class SuperPredator(Predator):
    """A predator that hunts predators."""


STOCK_CLASSES: dict[str, type[Object]] = {
    cls.species: cls for cls in (Stone, Coral, Prey, Predator, SuperPredator)
}


def ancestry(cls: type[Object]) -> list[type[Object]]:
    """List a class and its user-written ancestors, then the nearest stock class, or else Stone."""
    line = [each for each in cls.__mro__ if issubclass(each, Object) and each is not Object]
    stock = next((each for each in line if each in STOCK_CLASSES.values()), Stone)
    return [*(each for each in line if each not in STOCK_CLASSES.values()), stock]
