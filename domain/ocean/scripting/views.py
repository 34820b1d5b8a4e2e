"""The Python cells and objects of one ocean, kept in step with its arrays.

A turn in Python reads `cell.object` ten times or more, and a property would be half its cost. So
that is a plain attribute, as is the cell of an object, and the kernel says which have changed:

    a Cell exists  <=>  its place is `watched`  =>  its `object` is right, and knows that Cell

Both are made when they are first needed. That runs none of a class's code, so looking changes
nothing. Those that nobody else holds are let go again when that saves time or memory.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary, ref

import numpy as np

from domain.ocean.model.arrays import CODES, LENGTH, NOBODY
from domain.ocean.model.engine import Engine
from domain.ocean.model.verbs import LIVE, TAKE_TURNS, Shared, performer
from domain.ocean.scripting.cells import Cell, blank_cell, put_in, unlink

CLOCKS = ("age", "since_breeding", "hunger")
MOST_CELLS_KEPT = 250_000


@dataclass(slots=True)
class Kind:
    """A species as it is in one ocean. Its members share this."""

    cls: Any
    code: int
    traits: Mapping[str, Any]
    diet: int = 0  # a bit for each code
    has_birth: bool = False  # `__init__` or `on_birth` is its own
    has_verbs: bool = False  # its turn must go through its methods, and not the compiled ones


class Cells(dict[int, Cell]):
    """By their places in the arrays."""

    def __init__(self, make: Callable[[Collection[int]], None]) -> None:
        self._make = make

    def __missing__(self, place: int) -> Cell:
        self._make([place])
        return self[place]


class Views:
    def __init__(self, ocean: Any, engine: Engine) -> None:
        self.ocean, self.engine = ocean, engine
        self.kinds: dict[int, Kind] = {}
        self.cells = Cells(self.refresh)
        self.watched = np.zeros(len(engine.world.grid), np.uint8)
        self.acting: int | None = None  # it differs for each object whose code runs
        self._turns = 0  # in the step that is under way
        self._shared: Shared | None = None
        self.look_at_arrays()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy looks at its own arrays, and its cells enter themselves."""
        kept = {"ocean": self.ocean, "kinds": self.kinds, "_copied": [*self.cells.values()]}
        return Views, (None, self.engine), kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        self.ocean, self.kinds = kept["ocean"], kept["kinds"]

    def look_at_arrays(self) -> None:
        """With room for a young for every turn of the step, and one more."""
        self.engine.reserve(self._turns + 1)
        world = self.engine.world
        self._most_objects = len(world.objects) - self._turns - 1
        if self._shared is None or self._shared.world is not world:
            self._shared = Shared.of(world, self.watched)
            self.perform, self._pinned = performer(self._shared)
            # A memoryview is read five times as fast as an array.
            self.occupant, self._changed = world.occupant.data, self._shared.changed.data
            self._grid, self._counters = world.grid.data, world.counters.data
            self._ids, self._places = world.objects["id"], world.objects["cell"].data
            self.clocks = {name: world.objects[name].data for name in CLOCKS}

    @property
    def objects(self) -> list[Any]:
        """Those that exist in Python, in no order."""
        return [cell.object for cell in self.cells.values() if cell.object is not None]

    def object_in(self, slot: int) -> Any:
        return self.cells[self._places[slot]].object

    def new_object(self, kind: Kind, id: int) -> Any:
        new = object.__new__(kind.cls)
        new.ocean, new.id, new._views, new._kind, new._cell = self.ocean, id, self, kind, None
        return new

    # ----- Keeping in step -----

    def refresh(self, places: Collection[int], uprooted: Iterable[Any] = ()) -> None:
        """Whoever was in one of these places, or is `uprooted`, is now in one of them or dead."""
        known, grid = self.cells.get, self._grid
        cells = [known(place) or blank_cell(self, place) for place in places]
        by_id = {each.id: each for each in uprooted}
        for cell in cells:
            if (each := cell.object) is not None:
                by_id[each.id], each._cell = each, None
        for cell in cells:
            if code := grid[cell._index]:
                if (each := by_id.get(id := self._ids.item(self.occupant[cell._index]))) is None:
                    each = by_id[id] = self.new_object(self.kinds[code], id)
                each._cell = cell
            put_in(cell, each if code else None)

    def follow(self, *, frugally: bool = False) -> None:
        """After anything that the kernel has not told of, such as painting or whole steps."""
        self.look_at_arrays()
        if self.cells:
            held = self._let_go() if frugally else self.objects
            listed = self.engine.objects
            is_held = np.isin(listed["id"], [each.id for each in held])
            places = listed["cell"][is_held & (listed["species"] != NOBODY)].tolist()
            self.refresh({*self.cells, *places}, held)

    def _let_go(self) -> list[Any]:
        """Unlink all, so that only what is held from outside is left. Gives those objects."""
        objects = self.objects
        with_attributes = [each for each in objects if vars(each)]
        others = [ref(each) for each in objects if not vars(each)]
        _unlink_all(self.cells.values(), objects)
        cells = WeakValueDictionary(self.cells)
        self.watched[[*self.cells]] = False
        self.cells.clear()
        objects.clear()
        self.cells.update(cells.items())
        self.watched[[*self.cells]] = True
        return with_attributes + [each for weak in others if (each := weak()) is not None]

    # ----- Turns and births -----

    def take_turns(self) -> None:
        """Send `live()` to the objects that have code of their own. The kernel does the rest."""
        if len(self.cells) > MOST_CELLS_KEPT:
            self.follow(frugally=True)
        cells, slot = self.cells, -1
        end = self._turns = self._counters[LENGTH]
        self.look_at_arrays()
        try:
            while True:
                self.acting = slot = self.perform(TAKE_TURNS, slot + 1, end)
                if count := self._changed[0]:
                    self.refresh(self._changed[1 : count + 1])
                if slot == end:
                    return
                cells[self._places[slot]].object.live()
        finally:
            self.acting, self._turns = None, 0

    def live(self, me: Any, here: Cell) -> None:
        """The compiled turn."""
        if place := self.perform(LIVE, here._index, 0):
            there = me._cell = self.cells[place]
            put_in(here, None)
            put_in(there, me)
        else:
            self.refresh(self._changed[1:3])
            if here.object is not None and here.object is not me:
                self.welcome_young(here.object, me)

    def welcome_young(self, young: Any, parent: Any) -> None:
        if self._counters[LENGTH] > self._most_objects:
            self.look_at_arrays()
        if young._kind.has_birth:
            young.__init__()
            young.on_birth(parent)

    def welcome_first_generation(self, first_id: int) -> None:
        """Those who were added from this id on, in list order. All exist before any is told."""
        has_birth = np.zeros(CODES, bool)
        has_birth[[code for code, kind in self.kinds.items() if kind.has_birth]] = True
        listed = self.engine.objects
        slots = np.flatnonzero((listed["id"] >= first_id) & has_birth[listed["species"]])
        newcomers = [*map(self.object_in, slots.tolist())]
        try:
            for method, arguments in ("__init__", ()), ("on_birth", (None,)):
                for newcomer in newcomers:
                    self.acting = newcomer.id
                    getattr(newcomer, method)(*arguments)
        finally:
            self.acting = None

    def position(self) -> object:
        """It stays the same only for as long as one object's code runs."""
        return object() if self.acting is None else self.acting


def _unlink_all(cells: Iterable[Cell], objects: Iterable[Any]) -> None:
    for cell in cells:
        unlink(cell)
    for each in objects:
        each._cell = None
