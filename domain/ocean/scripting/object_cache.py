"""The Python cells and objects of one ocean, kept in step with its arrays.

A turn in Python reads `cell.object` ten times or more, and a property would be half its cost. So
that is a plain attribute, as is the cell of an object, and the kernel says which have changed:

    a Cell exists  <=>  its place is `watched`  =>  its `object` is right, and knows that Cell

Both are made when they are first needed. That runs none of a class's code, so looking changes
nothing. Those that nobody else holds are let go again when that saves time or memory.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NoReturn
from weakref import ref

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import CODES, DIRECTIONS, LENGTH, NOBODY, OceanArrays
from domain.ocean.model.engine import Engine
from domain.ocean.model.kernel_calls import CHANGED, END, FROM, LAST, NEXT, TO, KernelCalls, Shared
from domain.ocean.scripting.cells import Cell, blank_cell, cell_class, link_rows, put_in, unlink
from domain.ocean.scripting.species_table import Kind, SpeciesTable

CLOCKS = ("age", "since_breeding", "hunger")
MOST_CELLS_KEPT = 250_000
CELLS_A_SCRIPTED = 50  # with one scripted object in so many cells, every cell is soon needed
MEASURES_ONLY_LOOK = (
    "a measure may look, but not change the ocean or draw a random number. Do that in on_step"
)
NO_KNOWN_OBJECTS: Mapping[int, Any] = {}


class ObjectCache:
    def __init__(self, ocean: Any, engine: Engine) -> None:
        self.ocean, self.engine = ocean, engine
        self.species = SpeciesTable()
        self.known: list[Cell] = []
        self.watched = np.zeros(len(engine.world.grid), np.uint8)
        self.is_acting = False  # while any object's code may be running
        self.hook: str | None = None  # the method of a subclass of Ocean that is running
        self._is_read_only = False
        self.cell_class = cell_class(tuple(engine.fields))
        self.fields = {name: values.data for name, values in engine.fields.items()}
        self._turns = 0  # in the step that is under way
        self._turn = np.zeros(4, np.int64).data
        self._calls = KernelCalls()
        self.live: Callable[..., int] = self._calls.live
        self.perform: Callable[..., int] = self._calls.perform
        self._world: OceanArrays | None = None
        self.cells: list[Any] = [None] * len(self.watched)  # by their places in the arrays
        self.bind_arrays()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle so that a copy binds its own arrays. Each copied cell registers itself."""
        return ObjectCache, (None, self.engine), (self.ocean, self.species, self.known)

    def __setstate__(self, kept: tuple[Any, ...]) -> None:
        self.ocean, self.species, _ = kept

    def bind_arrays(self) -> None:
        """Bind the engine's arrays, with room for a young in each turn of the step and one more."""
        self.engine.reserve(self._turns + 1)
        world = self.engine.world
        self._most_objects = len(world.objects) - self._turns - 1
        if world is not self._world:
            self._world, self.is_plain = world, world.is_plain
            self._calls.pin(Shared(world, self.watched, np.asarray(self._turn)))
            # A memoryview is read five times as fast as an array.
            self.occupant, self._grid = world.occupant.data, world.grid.data
            self.bodies = world.bodies.data
            self._ids, self._counters = world.objects["id"], world.counters.data
            self.clocks = {name: world.objects[name].data for name in CLOCKS}

    def cell_at(self, place: int) -> Cell:
        if (cell := self.cells[place]) is None:
            cell = blank_cell(self, place)
            self._fill(cell, NO_KNOWN_OBJECTS)
        return cell  # type: ignore[no-any-return]

    @property
    def objects(self) -> list[Any]:
        """List the objects that exist in Python, in no order."""
        return [cell.object for cell in self.known if cell.object is not None]

    def objects_in(self, slots: Any) -> list[Any]:
        places = self.engine.objects["cell"][slots].tolist()
        return [self.cell_at(place).object for place in places]

    def new_object(self, kind: Kind, id: int) -> Any:
        new = object.__new__(kind.cls)
        new.ocean, new._object_cache = self.ocean, self
        new._id, new._kind, new._cell = id, kind, None
        return new

    # ----- Keeping in step -----

    def refresh(self, places: Iterable[int], displaced: Iterable[Any] = ()) -> None:
        """Read these places again from the arrays.

        An object that was in one of them, or is among the `displaced`, must now be in one of them,
        or it is taken for dead.
        """
        cells = [self.cells[place] or blank_cell(self, place) for place in places]
        by_id = {each._id: each for each in displaced}
        for cell in cells:
            if (each := cell.object) is not None:
                by_id[each._id] = each
                each._cell = None
        for cell in cells:
            self._fill(cell, by_id)

    def _fill(self, cell: Cell, by_id: Mapping[int, Any]) -> None:
        each = None
        if code := self._grid[cell._index]:
            id = self._ids.item(self.occupant[cell._index])
            if (each := by_id.get(id)) is None:
                each = self.new_object(self.species.kinds[code], id)
            each._cell = cell
        put_in(cell, each)

    def sync_turn(self) -> None:
        """Catch up with the kernel's last turn: a move, with any meal or birth, or a death."""
        here, there = self._turn[FROM], self._turn[TO]
        old, new = self.cells[here], self.cells[there]
        if old is None or new is None or old is new:
            self.refresh({here, there})
            return
        if new.object is not None:
            new.object._cell = None
        old.object._cell = new
        put_in(new, old.object)
        self._fill(old, NO_KNOWN_OBJECTS)

    def sync(self, *, release_unused: bool = False) -> None:
        """Catch up with changes that the kernel does not report, as by painting or whole steps."""
        self.bind_arrays()
        if self.known:
            held = self._release_unused() if release_unused else self.objects
            listed = self.engine.objects
            is_held = np.isin(listed["id"], [each._id for each in held])
            places = listed["cell"][is_held & (listed["species"] != NOBODY)].tolist()
            self.refresh({*places, *(cell._index for cell in self.known)}, held)

    def _release_unused(self) -> list[Any]:
        """Drop the cells and objects that nobody else holds, and return the objects that are left.

        An object with attributes of its own is always kept.
        """
        with_attributes = [each for each in self.objects if vars(each)]
        others = [ref(each) for each in self.objects if not vars(each)]
        cells = self._unlink_all()
        self.known = [cell for weak in cells if (cell := weak()) is not None]
        for cell in self.known:
            self.cells[cell._index], self.watched[cell._index] = cell, True
        return with_attributes + [each for weak in others if (each := weak()) is not None]

    def _unlink_all(self) -> list[ref[Cell]]:
        cells, self.known = self.known, []
        for cell in cells:
            if cell.object is not None:
                cell.object._cell = None
            self.cells[cell._index], self.watched[cell._index] = None, False
            unlink(cell)
        return [*map(ref, cells)]

    # ----- Turns and births -----

    def take_turns(self) -> None:
        """Send `live()` to the objects that have code of their own. The kernel does the rest."""
        self._prepare_cells()
        cells = self.cells
        self._turns = self._counters[LENGTH]
        self.is_acting = True
        self._turn[NEXT], self._turn[LAST] = 0, self._turns - 1
        self.bind_arrays()
        try:
            for place in iter(self._calls.next_turn, END):
                if place == CHANGED:
                    self.sync_turn()
                else:
                    (cells[place] or self.cell_at(place)).object.live()
        finally:
            self.is_acting = False
            self._turns = 0

    def _prepare_cells(self) -> None:
        """Free the cells if there are too many, or make them all if most will be needed.

        Making them in order puts neighbours near each other in memory.
        """
        world, size = self.engine.world, self.engine.map.size
        if len(self.known) > MOST_CELLS_KEPT:
            self.sync(release_unused=True)
            return
        if len(self.known) < size <= min(MOST_CELLS_KEPT, CELLS_A_SCRIPTED * self.engine.scripted):
            self.sync(release_unused=True)
            starts = range(world.stride + 1, (world.height + 1) * world.stride, world.stride)
            rows = [[*map(self.cell_at, range(start, start + world.width))] for start in starts]
            if world.directions == DIRECTIONS[8]:
                link_rows(rows)

    def init_newborn(self, young: Any, parent: Any) -> None:
        if self._counters[LENGTH] > self._most_objects:
            self.bind_arrays()
        if young._kind.has_birth:
            young.__init__()
            young.on_birth(parent)

    def init_first_generation(self, first_id: int) -> None:
        """Call `__init__` on all objects from `first_id` on, in list order, and then `on_birth`."""
        has_birth = np.zeros(CODES, bool)
        has_birth[[code for code, kind in self.species.kinds.items() if kind.has_birth]] = True
        listed = self.engine.objects
        slots = np.flatnonzero((listed["id"] >= first_id) & has_birth[listed["species"]])
        newcomers = self.objects_in(slots)
        self.is_acting = True
        try:
            for newcomer in newcomers:
                self._turn[NEXT] += 1  # so that `position` moves on
                newcomer.__init__()
            for newcomer in newcomers:
                self._turn[NEXT] += 1
                newcomer.on_birth(None)
        finally:
            self.is_acting = False

    def position(self) -> object:
        """Return a value that stays the same only for as long as one object's code runs."""
        return (self.hook, self._turn[NEXT]) if self.is_acting or self.hook else object()

    # ----- Measuring -----

    @contextmanager
    def read_only(self) -> Iterator[None]:
        """Refuse every change to the arrays, and every draw, while a measure runs."""
        self._is_read_only = True
        self.live = self.perform = _refuse_change
        try:
            yield
        finally:
            self._is_read_only = False
            self.live, self.perform = self._calls.live, self._calls.perform

    def check_may_change(self) -> None:
        if self._is_read_only:
            _refuse_change()


class MeasureChanges(InputError):
    """A measure did more than look."""


def _refuse_change(*_arguments: int) -> NoReturn:
    raise MeasureChanges(MEASURES_ONLY_LOOK)
