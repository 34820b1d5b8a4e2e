"""A running ocean at one step: its settings, its arrays, and its Python objects if it has any."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from domain.errors import InputError
from domain.ocean.analysis.history import Extinction
from domain.ocean.analysis.recorder import Measured
from domain.ocean.model.arrays import Array
from domain.ocean.model.engine import Engine
from domain.ocean.model.storing import restore_arrays, stored_arrays
from domain.ocean.sandbox.running import SandboxSpecies
from domain.ocean.sandbox.saving import HeapImage
from domain.ocean.scenario import maps
from domain.ocean.scenario.classes import with_classes
from domain.ocean.scenario.own_ocean import read_field_map
from domain.ocean.scenario.parameters import plain
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import NO_ATTRIBUTES, Attributes
from domain.ocean.scripting.python_species import PythonSpecies
from domain.ocean.scripting.running import RunningOcean, Steps


@dataclass(frozen=True)
class Checkpoint:
    """A RunState that takes no more memory than it must, and never changes."""

    step: int
    changes_made: int
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]
    died_at: dict[int, int]
    causes: tuple[str, ...]
    measured: Measured
    has_started: bool
    overridden: Mapping[str, Any]
    arrays: dict[str, Array]
    attributes: Attributes | HeapImage

    @classmethod
    def of(
        cls,
        ocean: RunningOcean,
        changes_made: int,
        scenario: Scenario,
        overridden: Mapping[str, Any],
        attributes: Attributes | HeapImage,
    ) -> Self:
        return cls(
            ocean.step,
            changes_made,
            scenario,
            dict(ocean.engine.codes),
            ocean.extinctions,
            dict(ocean.died_at),
            ocean.engine.causes,
            ocean.measured,
            ocean.has_started,
            overridden,
            stored_arrays(ocean.engine) | {"recent": ocean.recent},
            attributes,
        )

    @cached_property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values()) + self.attributes.nbytes


class RunState(RunningOcean):
    def __init__(self, scenario: Scenario, seed: int, codes: dict[str, int]) -> None:
        super().__init__(Engine(scenario.width, scenario.height, seed))
        self.engine.codes = dict(codes)
        self.seed = seed
        self.changes_made = 0
        self.python: PythonSpecies | SandboxSpecies | None = None
        self.attributes: Attributes | HeapImage = (
            NO_ATTRIBUTES  # as `note_attributes` last found them
        )
        self.runs_python = False  # set by `start` or `restore`
        self.overridden: Mapping[str, Any] = {}  # the user's values, by the keys that code has set
        self._configure(scenario)

    @classmethod
    def start(cls, scenario: Scenario, seed: int, runs_python: bool = True) -> Self:
        """Start a scenario. Without `runs_python`, only the state's map and settings are sound."""
        state = cls(scenario, seed, {})
        engine, species = state.engine, scenario.species
        state.runs_python = runs_python
        state._bind_classes()
        if scenario.plankton_map and scenario.plankton:
            painted = maps.read_plankton(scenario.plankton_map)
            engine.paint_plankton(painted == maps.HAS_PLANKTON, painted == maps.BARE)
        state._paint_fields()
        if scenario.map:
            codes = {species[name].symbol: code for name, code in engine.codes.items()}
            engine.paint_map(maps.read(scenario.map.split(), codes))
            state.call_on_birth(0)
        for name in species:
            first_id = engine.next_id
            engine.scatter(name, species[name].count)
            state.call_on_birth(first_id)
        state.set_baseline(state.python_rules)
        state.start_model()
        state._paint_fields()  # again, as painting wins over what `on_start` has drawn
        state.set_baseline(state.python_rules)
        state.measure_first_step()
        return state

    def _paint_fields(self) -> None:
        scenario, engine = self.scenario, self.engine
        for name, text in (scenario.field_maps or {}).items():
            if name in engine.fields:
                painted = read_field_map(name, text, scenario.width, scenario.height)
                painted = painted.clip(*engine.field_limits[name])
                np.copyto(
                    engine.world.as_map(engine.fields[name]), painted, where=~np.isnan(painted)
                )

    @classmethod
    def restore(cls, saved: Checkpoint, seed: int) -> Self:
        state = cls(saved.scenario, seed, saved.codes)
        restore_arrays(state.engine, saved.arrays)
        state.step, state.changes_made = saved.step, saved.changes_made
        state.extinctions, state.died_at = saved.extinctions, dict(saved.died_at)
        state.recent, state.attributes = saved.arrays["recent"], saved.attributes
        state.engine.causes, state.measured = saved.causes, saved.measured
        state.has_started, state.overridden = saved.has_started, saved.overridden
        state.runs_python = True
        state._bind_classes()
        state.set_baseline(state.python_rules)
        return state

    def checkpoint(self) -> Checkpoint:
        made = self.changes_made
        return Checkpoint.of(self, made, self.scenario, self.overridden, self.attributes)

    def adopt(self, scenario: Scenario) -> None:
        """Go on under these settings. A species that they lack vanishes."""
        self.overridden = {
            key: value
            for key, value in self.overridden.items()
            if _is_kept(key, value, self.scenario, scenario)
        }
        self._configure(scenario)
        if self.python and self.python.fits(scenario):
            self.python.take_traits(scenario)
        else:
            self.note_attributes()
            self._bind_classes()

    def adopt_renamed(self, scenario: Scenario, old: str, new: str) -> None:
        """Adopt settings in which a species has another name."""
        self.engine.codes[new] = self.engine.codes.pop(old)
        own = {key: it for key, it in self.overridden.items() if key.startswith(f"{old}.")}
        self.adopt(scenario)
        renamed = {new + key.removeprefix(old): value for key, value in own.items()}
        kept = {key: it for key, it in renamed.items() if key != f"{new}.regrow_after"}
        self.overridden = {**self.overridden, **kept}

    def _configure(self, scenario: Scenario) -> None:
        self.scenario, engine = scenario, self.engine
        engine.set_geometry(scenario.edges, scenario.neighbours)
        engine.set_plankton(scenario.regrow_after)
        engine.set_species({name: each.traits for name, each in scenario.species.items()})
        fields = scenario.fields.values()
        engine.set_fields({it.name: (it.default, (it.least, it.most)) for it in fields})
        engine.declare_causes(cause for python in scenario.all_classes for cause in python.causes)
        measures = scenario.ocean.python.measures if scenario.ocean else ()
        self.measured = {each.name: self.measured.get(each.name) for each in measures}

    def _bind_classes(self) -> None:
        scenario, saved = self.scenario, self.attributes
        if self.runs_python and scenario.code:
            self.python = SandboxSpecies(self, self, self.seed, scenario, saved)
        elif self.runs_python and scenario.all_classes and isinstance(saved, Attributes):
            self.python = PythonSpecies(self, self, self.seed, scenario, saved)
        else:
            self.python = self.cache = self.hooks = None
            self.attributes = NO_ATTRIBUTES

    # ----- Settings that a model's own code changes, in the middle of a step -----

    def set_by_code(self, settings: Mapping[str, object]) -> None:
        if settings:
            before = {key: plain(self.scenario.value_of(key)) for key in settings}
            self._adopt_within_a_step(self.scenario.with_settings(settings))
            self.overridden = before | dict(self.overridden)

    def add_by_code(self, name: str, python: PythonClass | None) -> None:
        if python:
            self._adopt_within_a_step(with_classes(self.scenario, [python], count=0))
        else:
            self._adopt_within_a_step(self.scenario.with_setting(f"{name}.count", 0))

    def _adopt_within_a_step(self, scenario: Scenario) -> None:
        self._configure(scenario)
        if self.python:
            self.python.take_traits(scenario)
        self.accept_rules(self.python_rules)

    @property
    def chosen_scenario(self) -> Scenario:
        """Return the settings as the user left them, without what the model's code has set."""
        return self.scenario.with_settings(self.overridden) if self.overridden else self.scenario

    # ----- Running the code -----

    @property
    def takes_single_steps(self) -> bool:
        return super().takes_single_steps or self.scenario.ocean is not None

    def attributes_in(self, slots: list[int]) -> list[dict[str, Any]]:
        if isinstance(self.python, SandboxSpecies):
            return self.python.attributes_in(slots)
        return super().attributes_in(slots)

    def start_model(self) -> None:
        if self.python and self.scenario.ocean:
            self.python.start()

    def measure_first_step(self) -> None:
        """Take the measures for step 0, which no step leads to."""
        if self.python and self.step == 0:
            self.python.measure_before_a_step()

    def bind_late_classes(self) -> None:
        """Use any class that was missing when this state was restored, and is loaded by now."""
        if self.python and self.python.has_late_classes:
            self.note_attributes()
            self._bind_classes()

    def call_on_birth(self, first_id: int) -> None:
        """Call `__init__` and `on_birth` on any objects that were added from `first_id` on."""
        if self.python:
            self.python.call_on_birth(first_id)

    def note_attributes(self) -> None:
        """Collect the objects' attributes for the next checkpoint. Raise if one cannot be saved."""
        if self.python:
            self.attributes = self.python.attributes()

    def run(self, most: int) -> Steps:
        """Take from one to `most` steps, with any species' own code under guard."""
        self.bind_late_classes()
        return self.named(*(self.python or self).take_steps(most))

    @property
    def python_rules(self) -> object:
        """Return the Python classes and their own traits: the rules that the engine cannot see."""
        species, codes = self.scenario.species, self.engine.codes
        noted = ((codes[name], species[name]) for name in self.scenario.classes)
        return {code: (each.python, each.model_extra) for code, each in noted}, self.scenario.ocean

    @property
    def nbytes(self) -> int:
        objects = self.python.nbytes + self.attributes.nbytes if self.python else 0
        return self.engine.nbytes + self.recent.nbytes + objects


def _is_kept(key: str, chosen: object, old: Scenario, new: Scenario) -> bool:
    """Tell whether a change leaves a key as code had set it, and still allows the user's value."""
    try:
        new.parameter(key).check(chosen)
        return bool(old.value_of(key) == new.value_of(key))
    except InputError:
        return False
