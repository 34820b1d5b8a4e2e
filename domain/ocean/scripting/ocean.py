"""The Ocean as a library: cells, objects and steps."""

from __future__ import annotations

from collections.abc import Callable
from operator import index
from typing import Any, ClassVar, Self

import numpy as np

from domain.errors import InputError
from domain.ocean.analysis.history import History, SpeciesLoss
from domain.ocean.model.arrays import NOBODY, Array
from domain.ocean.model.engine import Engine
from domain.ocean.model.generator import new_seed
from domain.ocean.scenario import maps
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.parameters import COUNT, SEED, SETTINGS, check_geometry
from domain.ocean.scenario.python_class import OwnState
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.traits import REGROW_AFTER
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.class_checks import check_ocean_class
from domain.ocean.scripting.declarations import (
    checked_ocean_traits,
)
from domain.ocean.scripting.draws import Generator
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.objects import STOCK_CLASSES, Object
from domain.ocean.scripting.ocean_hooks import OceanHooks
from domain.ocean.scripting.quantities import Field, Measure, State
from domain.ocean.scripting.running import OceanBase, RunningOcean, Steps
from domain.ocean.scripting.settings import OceanSettings, RunSettings, species_of
from domain.ocean.scripting.subclasses import adopt_traits, is_model, members_of
from domain.ocean.scripting.traits import Place, place_of_caller


class Ocean(OceanBase):
    """A matrix of Cells, and the list of the Objects in them.

    A subclass may have Traits, Fields and measures, and override `on_start` and `on_step`.
    """

    __slots__ = (
        *("width", "height", "seed", "random", "__dict__", "__weakref__"),
        *("_engine", "_running", "_object_cache", "_settings", "_kind", "_warned_of"),
    )

    _place: ClassVar[Place]  # of a subclass

    def __init_subclass__(cls) -> None:
        cls._place = place_of_caller()
        check_ocean_class(cls)
        adopt_traits(cls, stock=())
        if members_of(cls, Measure):
            cls.__setattr__ = _set_unless_measuring  # type: ignore[method-assign, assignment]

    def __init__(
        self,
        width: int = SETTINGS["width"].default,
        height: int = SETTINGS["height"].default,
        seed: int | None = None,
        *,
        edges: str = SETTINGS["edges"].default,
        neighbours: int = SETTINGS["neighbours"].default,
        regrow_after: int = REGROW_AFTER.default,
        **traits: Any,
    ) -> None:
        """Make an empty ocean. Further keywords set the traits of a subclass."""
        checked = check_geometry(width=width, height=height, edges=edges, neighbours=neighbours)
        seed = new_seed() if seed is None else SEED.check(seed)
        engine = Engine(checked["width"], checked["height"], seed)
        engine.set_geometry(checked["edges"], checked["neighbours"])
        engine.set_plankton(REGROW_AFTER.check(regrow_after))
        fields = members_of(type(self), Field)
        engine.set_fields({name: (field.default, field.limits) for name, field in fields.items()})
        self._attach(RunningOcean(engine), seed, None)
        self._kind.traits = checked_ocean_traits(type(self), traits)
        self._running.measured = dict.fromkeys(members_of(type(self), Measure))
        self._settings.check_names({})

    @classmethod
    def _of_a_run(cls, running: RunningOcean, seed: int, settings: RunSettings) -> Self:
        """Make the Ocean that a Simulation's creatures know as `self.ocean`."""
        ocean = cls.__new__(cls)
        ocean._attach(running, seed, settings)
        return ocean

    def _attach(self, running: RunningOcean, seed: int, settings: RunSettings | None) -> None:
        self._object_cache = running.cache = ObjectCache(self, running.engine)
        running.hooks = OceanHooks(self._object_cache) if is_model(type(self)) else None
        self._running, self._engine = running, running.engine
        self._settings = OceanSettings(running, self._object_cache, settings)
        self._kind = self._settings.own  # where its own Traits find their values
        self.width: int = self._engine.world.width
        self.height: int = self._engine.world.height
        self.seed = seed
        self.random = Generator(self._object_cache)
        self._warned_of: set[str] = set()

    # ----- To override -----

    def on_start(self) -> None:
        """Called once, after the scattering. In a script, that is just before the first step."""

    def on_step(self) -> None:
        """Called after every step's turns. It may add, place, kill and set traits."""

    @classmethod
    def from_picture(cls, text: str, *kinds: type[Object], **settings: Any) -> Ocean:
        """Make an ocean from a picture like `str(ocean)`, in stock symbols and those of `kinds`."""
        if not (rows := maps.rows_of(text)):
            raise InputError("map: the picture is empty")
        ocean = cls(len(rows[0]), len(rows), **settings)
        legend = {kind.symbol: kind for kind in (*STOCK_CLASSES.values(), *kinds)}
        drawn = {symbol: kind for symbol, kind in legend.items() if symbol in text}
        for kind in drawn.values():
            ocean.set_traits(kind)
        codes = {symbol: ocean._engine.codes[kind.species] for symbol, kind in drawn.items()}
        ocean._engine.paint_map(maps.read(rows, codes))
        ocean._object_cache.sync()
        ocean._init_added(first_id=0)
        return ocean

    # ----- Species and settings -----

    def add(self, kind: type[Object], count: int = 1, **traits: Any) -> None:
        """Scatter objects over free cells. Keywords set the traits of the whole species."""
        self._check_no_turn("ocean.add")
        count = COUNT.check(count, species_of(kind))
        self._engine.check_room(kind.species, count)
        self.set_traits(kind, **traits)
        first_id = self._engine.next_id
        self._engine.scatter(self._settings.species_for(kind), count)
        self._object_cache.sync()
        self._init_added(first_id)

    def place(self, kind: type[Object], x: int, y: int) -> Object:
        """Add one object, in the free cell (x, y)."""
        self._check_no_turn("ocean.place")
        if (cell := self[x, y]).object is not None:
            raise InputError(f"{cell} is taken by {cell.object!r}")
        name = self._settings.species_for(kind)
        first_id = self._engine.next_id
        self._engine.paint(name, np.array([cell._index]))
        self._object_cache.bind_arrays()
        self._object_cache.refresh([cell._index])
        placed: Object = cell.object  # type: ignore[assignment]
        self._init_added(first_id)
        return placed

    def _init_added(self, first_id: int) -> None:
        self._object_cache.init_first_generation(first_id)
        if not self._object_cache.hook:
            self._running.note_change(self._settings.rules)

    def set_traits(self, kind: type[Object], **traits: Any) -> None:
        """Change a species in this ocean, for everyone alive and yet to be born."""
        given = {standard_key(key): value for key, value in traits.items()}
        if kind is self._kind.cls:
            for key, value in given.items():
                self._settings.set_own_trait(key, value)
        else:
            self._settings.set_traits(kind, given)

    def _set_shared_trait(self, key: str, value: object) -> None:
        self._settings.set_own_trait(key, value)

    @property
    def regrow_after(self) -> int:
        """Return the steps that a grazed cell stays bare, or 0 without plankton. It can be set."""
        return self._engine.world.regrow_after

    @regrow_after.setter
    def regrow_after(self, steps: int) -> None:
        self._settings.set_regrow_after(steps)

    # ----- Time -----

    def step(self) -> None:
        """Send `live()` to every object, in list order."""
        self._get_ready("ocean.step")
        self._take_steps(1)

    def run(
        self, steps: int, keep_going: bool = False, until: Callable[[Self], object] | None = None
    ) -> History:
        """Take steps, stopping when a group dies out, or once `until(ocean)` is true."""

        def take_steps(most: int) -> Steps:
            return self._running.named(*self._take_steps(1 if until else most))

        self._get_ready("ocean.run")
        return self._run(steps, keep_going, take_steps, lambda: until and until(self))

    def _get_ready(self, method: str) -> None:
        """Refuse a call from within a step, and call `on_start` if that has yet to be done."""
        self._check_no_turn(method)
        if self._object_cache.hook:
            raise InputError(f"{self._object_cache.hook} cannot call {method}()")
        if self._running.hooks and not self._running.has_started:
            self._running.start_hooks()
            self._running.note_change(self._settings.rules)
            self._running.measure_before_a_step()

    def _take_steps(self, most: int) -> tuple[Array, list[SpeciesLoss]]:
        self._running.note_change(self._settings.rules)
        self._settings.warn_of_hunger(self._warned_of)
        return self._running.take_steps(most)

    def _check_no_turn(self, method: str) -> None:
        self._object_cache.check_may_change()
        if self._object_cache.is_acting:
            raise InputError(f"a creature cannot call {method}(); breed() adds an object")

    # ----- Reading -----

    @property
    def steps(self) -> int:
        """Count the steps taken. In `on_step`, that includes the one that is ending."""
        return self._running.step + (self._object_cache.hook == "on_step")

    @property
    def cells(self) -> list[Cell]:
        """List all cells, in reading order."""
        places = self._engine.world.as_map(np.arange(len(self._engine.world.grid)))
        return [*map(self._object_cache.cell_at, places.ravel().tolist())]

    @property
    def objects(self) -> list[Object]:
        """List all objects, stones too, in the order of the next step."""
        return self._object_cache.objects_in(self._engine.objects["species"] != NOBODY)

    def to_scenario(self) -> Scenario:
        """Make a scenario, as for a Sweep, of its settings, seed and present populations."""
        return self._settings.to_scenario(self.seed)

    def _states_of(self, name: str) -> list[OwnState]:
        return [
            state.declaration for state in members_of(self._settings.classes[name], State).values()
        ]

    @property
    def _colours(self) -> dict[str, str]:
        return maps.distinct_colours(
            {name: each["colour"] for name, each in self._settings.traits.items()}
        )

    def __getitem__(self, position: tuple[int, int]) -> Cell:
        return self._object_cache.cell_at(self._engine.cell_at(*map(index, position)))

    def __str__(self) -> str:
        symbols = {
            code: self._settings.traits[name]["symbol"] for name, code in self._engine.codes.items()
        }
        return maps.draw(self._engine.map, symbols)

    def __repr__(self) -> str:
        return f"<Ocean {self.width}x{self.height} at step {self.steps}: {self.populations}>"


def _set_unless_measuring(ocean: Ocean, name: str, value: object) -> None:
    if not name.startswith("_") and hasattr(ocean, "_object_cache"):
        ocean._object_cache.check_may_change()
    object.__setattr__(ocean, name, value)
