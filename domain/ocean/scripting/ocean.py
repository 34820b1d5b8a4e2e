"""The Ocean as a library: cells, objects and steps."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable, Mapping
from operator import index
from traceback import walk_stack
from typing import Any, Self

import numpy as np

from domain.errors import InputError
from domain.ocean.analysis.history import History
from domain.ocean.model.arrays import NOBODY, POPULATION
from domain.ocean.model.engine import Engine
from domain.ocean.model.generator import new_seed
from domain.ocean.refusals import unknown
from domain.ocean.scenario import maps
from domain.ocean.scenario.diets import LISTS, Kinds, lack_of_food, spelt_out
from domain.ocean.scenario.names import label_of, standard_key
from domain.ocean.scenario.parameters import COUNT, SEED, SETTINGS, check_geometry
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.traits import REGROW_AFTER
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.declarations import checked_traits, signature_complaints, species_table
from domain.ocean.scripting.draws import Generator
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.objects import STOCK_CLASSES, Object, ancestry
from domain.ocean.scripting.running import OceanBase, RunningOcean, Steps
from domain.ocean.scripting.species_table import Traits


class Ocean(OceanBase):
    """A matrix of Cells, and the list of the Objects in them."""

    __slots__ = (
        *("width", "height", "seed", "random", "__dict__", "__weakref__"),
        *("_engine", "_running", "_object_cache", "_is_in_a_run", "_warned_of"),
    )

    def __init__(
        self,
        width: int = SETTINGS["width"].default,
        height: int = SETTINGS["height"].default,
        seed: int | None = None,
        *,
        edges: str = SETTINGS["edges"].default,
        neighbours: int = SETTINGS["neighbours"].default,
        regrow_after: int = REGROW_AFTER.default,
    ) -> None:
        checked = check_geometry(width=width, height=height, edges=edges, neighbours=neighbours)
        seed = new_seed() if seed is None else SEED.check(seed)
        engine = Engine(checked["width"], checked["height"], seed)
        engine.set_geometry(checked["edges"], checked["neighbours"])
        engine.set_plankton(REGROW_AFTER.check(regrow_after))
        self._attach(RunningOcean(engine), seed, is_in_a_run=False)

    @classmethod
    def _of_a_run(cls, running: RunningOcean, seed: int) -> Ocean:
        """Make the Ocean that a Simulation's creatures know as `self.ocean`."""
        ocean = cls.__new__(cls)
        ocean._attach(running, seed, is_in_a_run=True)
        return ocean

    def _attach(self, running: RunningOcean, seed: int, is_in_a_run: bool) -> None:
        self._running, self._engine = running, running.engine
        self._is_in_a_run = is_in_a_run
        self.width: int = self._engine.world.width
        self.height: int = self._engine.world.height
        self.seed = seed
        self._object_cache = running.cache = ObjectCache(self, self._engine)
        self.random = Generator(self._object_cache)
        self._warned_of: set[str] = set()

    @property
    def _classes(self) -> dict[str, type[Object]]:
        return self._object_cache.species.classes

    @property
    def _traits(self) -> dict[str, Traits]:
        return self._object_cache.species.traits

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

    # ----- Species -----

    def add(self, kind: type[Object], count: int = 1, **traits: Any) -> None:
        """Scatter objects over free cells. Keywords set the traits of the whole species."""
        self._check_nobody_acts("ocean.add")
        count = COUNT.check(count, _species_of(kind))
        self._engine.check_room(kind.species, count)
        self.set_traits(kind, **traits)
        first_id = self._engine.next_id
        self._engine.scatter(kind.species, count)
        self._object_cache.sync()
        self._init_added(first_id)

    def place(self, kind: type[Object], x: int, y: int) -> Object:
        """Add one object, in the free cell (x, y)."""
        self._check_nobody_acts("ocean.place")
        if (cell := self[x, y]).object is not None:
            raise InputError(f"{cell} is taken by {cell.object!r}")
        self.set_traits(kind)
        first_id = self._engine.next_id
        self._engine.paint(kind.species, np.array([cell._index]))
        self._object_cache.bind_arrays()
        self._object_cache.refresh([cell._index])
        placed: Object = cell.object  # type: ignore[assignment]
        self._init_added(first_id)
        return placed

    def _init_added(self, first_id: int) -> None:
        self._object_cache.init_first_generation(first_id)
        self._running.note_change(self._traits)

    def set_traits(self, kind: type[Object], **traits: Any) -> None:
        """Change a species in this ocean, for everyone alive and yet to be born."""
        name = _species_of(kind)
        if self._is_in_a_run:
            raise InputError("here traits belong to the sliders and the scenario, not set_traits()")
        if self._classes.get(name, kind) is not kind:
            raise InputError(f"{name}: another class of that name is in this ocean")
        if name not in self._classes:
            for complaint in signature_complaints(kind):
                warnings.warn(f"{complaint}, so it is not called", stacklevel=3)
        known = self._traits.get(name) or checked_traits(kind, {})
        given = {standard_key(key): value for key, value in traits.items()}
        if stray := sorted(given.keys() - known.keys()):
            raise unknown(f"{name}.{stray[0]}", stray[0], known)
        classes = self._classes | {name: kind}
        all_traits = self._traits | {name: checked_traits(kind, known | given)}
        self._engine.set_species(_for_the_engine(classes, all_traits))
        self._object_cache.bind_arrays()
        self._object_cache.species.bind(self._engine, classes, all_traits)

    # ----- Time -----

    def step(self) -> None:
        """Send `live()` to every object, in list order."""
        self._check_nobody_acts("ocean.step")
        self._take_steps(1)

    def run(
        self, steps: int, keep_going: bool = False, until: Callable[[Self], object] | None = None
    ) -> History:
        """Take steps, stopping when a group dies out, or once `until(ocean)` is true."""
        self._check_nobody_acts("ocean.run")
        if until:
            return self._run(steps, keep_going, lambda _: self._take_steps(1), lambda: until(self))
        return self._run(steps, keep_going, self._take_steps)

    def _take_steps(self, most: int) -> Steps:
        self._running.note_change(self._traits)
        self._warn_of_hunger()
        return self._running.take_steps(most)

    def _warn_of_hunger(self) -> None:
        """Warn once of each hunter that has nothing here to eat."""
        kinds, absent = _kinds(self._classes), self.absent
        present = {name: kinds[name] for name in kinds if name not in absent}
        for name in self.populations.keys() - self._warned_of:
            diet = spelt_out(self._traits[name].get("eats", [name]), kinds, name)
            if words := lack_of_food(name, diet, present):
                self._warned_of.add(name)
                warnings.warn(f"{label_of(name)} {words}", stacklevel=_depth_of_the_caller())

    def _check_nobody_acts(self, method: str) -> None:
        if self._object_cache.is_acting:
            raise InputError(f"a creature cannot call {method}(); breed() adds an object")

    # ----- Reading -----

    @property
    def steps(self) -> int:
        return self._running.step

    @property
    def objects(self) -> list[Object]:
        """List all objects, stones too, in the order of the next step."""
        return self._object_cache.objects_in(self._engine.objects["species"] != NOBODY)

    def to_scenario(self) -> Scenario:
        """Make a scenario, as for a Sweep, of its settings, seed and present populations."""
        engine, kinds = self._engine, _kinds(self._classes)
        tables = {
            name: species_table(cls, self._traits[name], kinds, name)
            | {"count": int(engine.world.tally[engine.codes[name], POPULATION])}
            for name, cls in self._classes.items()
        }
        others = {"seed": self.seed, "plankton": {"regrow_after": engine.world.regrow_after}}
        return Scenario.from_dict({**engine.geometry, **others, "species": tables})

    @property
    def _colours(self) -> dict[str, str]:
        return maps.distinct_colours({name: each["colour"] for name, each in self._traits.items()})

    def __getitem__(self, position: tuple[int, int]) -> Cell:
        return self._object_cache.cell_at(self._engine.cell_at(*map(index, position)))

    def __str__(self) -> str:
        symbols = {code: self._traits[name]["symbol"] for name, code in self._engine.codes.items()}
        return maps.draw(self._engine.map, symbols)

    def __repr__(self) -> str:
        return f"<Ocean {self.width}x{self.height} at step {self.steps}: {self.populations}>"


def _depth_of_the_caller() -> int:
    """Count the frames up to the user's own code, at which a warning should point."""
    frames = (frame for frame, _ in walk_stack(inspect.currentframe()))
    return next(
        n for n, frame in enumerate(frames) if frame.f_globals.get("__package__") != __package__
    )


def _kinds(classes: Mapping[str, type[Object]]) -> Kinds:
    return {name: [each.species for each in ancestry(cls)] for name, cls in classes.items()}


def _for_the_engine(
    classes: Mapping[str, type[Object]], traits: Mapping[str, Traits]
) -> dict[str, Traits]:
    kinds = _kinds(classes)
    return {
        name: own
        | {key: spelt_out(own[key], kinds, name) for key in own.keys() & LISTS}
        | {"role": classes[name]._role}
        for name, own in traits.items()
    }


def _species_of(kind: object) -> str:
    if isinstance(kind, type) and issubclass(kind, Object):
        return str(kind.species)
    raise InputError(f"a species is given as its class, such as Prey, not as {type(kind).__name__}")
