"""A running ocean at one step: its settings, its arrays, and its Python objects if it has any."""

from dataclasses import dataclass
from typing import Self

from domain.ocean.analysis.history import Extinction
from domain.ocean.model.arrays import Array
from domain.ocean.model.engine import Engine, restore_arrays, stored_arrays
from domain.ocean.scenario import maps
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import NO_ATTRIBUTES, Attributes
from domain.ocean.scripting.python_species import PythonSpecies
from domain.ocean.scripting.running import RunningOcean, Steps


@dataclass(frozen=True)
class Checkpoint:
    """A State that takes no more memory than it must, and never changes."""

    step: int
    changes_made: int
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]
    died_at: dict[int, int]
    arrays: dict[str, Array]
    attributes: Attributes = NO_ATTRIBUTES

    @classmethod
    def of(
        cls, ocean: RunningOcean, changes_made: int, scenario: Scenario, attributes: Attributes
    ) -> Self:
        return cls(
            ocean.step,
            changes_made,
            scenario,
            dict(ocean.engine.codes),
            ocean.extinctions,
            dict(ocean.died_at),
            stored_arrays(ocean.engine) | {"recent": ocean.recent},
            attributes,
        )

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values()) + self.attributes.nbytes


class State(RunningOcean):
    def __init__(self, scenario: Scenario, seed: int, codes: dict[str, int]) -> None:
        super().__init__(Engine(scenario.width, scenario.height, seed))
        self.engine.codes = dict(codes)
        self.seed = seed
        self.changes_made = 0
        self.python: PythonSpecies | None = None
        self.attributes = NO_ATTRIBUTES  # as `note_attributes` last found them
        self.runs_python = False  # set by `start` or `restore`
        self.adopt(scenario)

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
        if scenario.map:
            codes = {species[name].symbol: code for name, code in engine.codes.items()}
            engine.paint_map(maps.read(scenario.map.split(), codes))
            state.call_on_birth(0)
        for name in species:
            first_id = engine.next_id
            engine.scatter(name, species[name].count)
            state.call_on_birth(first_id)
        state.set_baseline(state.python_rules)
        return state

    @classmethod
    def restore(cls, saved: Checkpoint, seed: int) -> Self:
        state = cls(saved.scenario, seed, saved.codes)
        restore_arrays(state.engine, saved.arrays)
        state.step, state.changes_made = saved.step, saved.changes_made
        state.extinctions, state.died_at = saved.extinctions, dict(saved.died_at)
        state.recent, state.attributes = saved.arrays["recent"], saved.attributes
        state.runs_python = True
        state._bind_classes()
        state.set_baseline(state.python_rules)
        return state

    def checkpoint(self) -> Checkpoint:
        return Checkpoint.of(self, self.changes_made, self.scenario, self.attributes)

    def adopt(self, scenario: Scenario) -> None:
        """Go on under these settings. A species that they lack vanishes."""
        self.scenario = scenario
        self.engine.set_geometry(scenario.edges, scenario.neighbours)
        self.engine.set_plankton(scenario.regrow_after)
        self.engine.set_species({name: each.traits for name, each in scenario.species.items()})
        if self.python and self.python.fits(scenario):
            self.python.take_traits(scenario)
        else:
            self.note_attributes()
            self._bind_classes()

    def _bind_classes(self) -> None:
        if self.runs_python and self.scenario.classes:
            self.python = PythonSpecies(self, self.seed, self.scenario, self.attributes)
        else:
            self.python = self.cache = None
            self.attributes = NO_ATTRIBUTES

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
        return self.python.take_steps(most) if self.python else self.take_steps(most)

    @property
    def python_rules(self) -> object:
        """Return the Python classes and their own traits: the rules that the engine cannot see."""
        species, codes = self.scenario.species, self.engine.codes
        noted = ((codes[name], species[name]) for name in self.scenario.classes)
        return {code: (each.python, each.model_extra) for code, each in noted}

    @property
    def nbytes(self) -> int:
        objects = self.python.nbytes + self.attributes.nbytes if self.python else 0
        return self.engine.nbytes + self.recent.nbytes + objects
