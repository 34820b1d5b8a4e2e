"""The part of a run that is written in Python: its classes, objects and attributes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from domain.ocean.analysis.history import SpeciesLoss
from domain.ocean.model.arrays import POPULATION, Array
from domain.ocean.scenario.python_class import DeclaredClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import Attributes, attributes_of, restore_attributes
from domain.ocean.scripting.objects import STOCK_CLASSES, Object
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.running import RunningOcean
from domain.ocean.scripting.settings import RunSettings
from domain.ocean.scripting.shared_variables import first_changed, refusal_of, shared_variables
from domain.ocean.scripting.species_error import SECONDS_FOR_A_TURN, SpeciesError, guarded
from domain.ocean.scripting.species_file import class_of

Result = TypeVar("Result")

BYTES_A_PLACE = 9
BYTES_A_CELL = 600  # in Python, with its neighbours and its object


class MissingClass(SpeciesError):
    """This process has not been given the code that a step needs."""


def missing_class(python: DeclaredClass) -> MissingClass:
    return MissingClass(
        f"{python.name} needs {python.file} as it was at that step, and that version is not loaded"
    )


class PythonSpecies:
    """A run's Python objects, and the `Ocean` over the run's arrays that they see as theirs.

    A species whose class is not loaded keeps its members and their attributes, but cannot act.
    """

    def __init__(
        self,
        running: RunningOcean,
        settings: RunSettings,
        seed: int,
        scenario: Scenario,
        saved: Attributes,
    ) -> None:
        self.ocean = _ocean_class(scenario)._of_a_run(running, seed, settings)
        self._running, self._engine = running, running.engine
        self._cache = self.ocean._object_cache
        self._changed_variable: str | None = None
        self.take_traits(scenario)
        restore_attributes(self._cache, saved)

    def fits(self, scenario: Scenario) -> bool:
        """Tell whether the present objects and cells can serve this scenario, or must be remade."""
        return self._basis == self._basis_of(scenario)

    def _basis_of(self, scenario: Scenario) -> object:
        classes = {self._engine.codes[name]: cls for name, cls in _classes(scenario).items()}
        return (
            classes,
            scenario.code,
            _ocean_class(scenario),
            scenario.fields,
            scenario.edges,
            scenario.neighbours,
        )

    def take_traits(self, scenario: Scenario) -> None:
        species, codes = scenario.species, self._engine.codes
        traits = {name: each.settings for name, each in species.items()}
        self._cache.species.bind(self._engine, _classes(scenario), traits)
        self._cache.bind_arrays()
        self.ocean._kind.traits = scenario.ocean.settings if scenario.ocean else {}
        self._basis = self._basis_of(scenario)
        noted: dict[int | None, DeclaredClass] = (
            {None: scenario.ocean.python} if scenario.ocean else {}
        )
        noted |= {codes[name]: each.python for name, each in species.items() if each.python}
        self._missing = {code: python for code, python in noted.items() if not class_of(python)}

    @property
    def has_late_classes(self) -> bool:
        return any(map(class_of, self._missing.values()))

    def check_classes(self) -> None:
        for code, python in self._missing.items():
            if code is None or self._engine.world.tally[code, POPULATION]:
                raise missing_class(python)

    def take_steps(self, most: int) -> tuple[Array, list[SpeciesLoss]]:
        self.check_classes()
        if not (self._engine.scripted or self._running.hooks):
            return self._running.take_steps(most)
        return self._guarded(lambda: self._running.take_steps(most))

    def start(self) -> None:
        """Call `on_start`, unless that has been done."""
        if not self._running.has_started and None in self._missing:
            raise missing_class(self._missing[None])
        if self._running.hooks and not self._running.has_started:
            self._guarded(self._running.start_hooks)

    def measure_before_a_step(self) -> None:
        if self._running.hooks:
            self._guarded(self._running.measure_before_a_step)

    def call_on_birth(self, first_id: int) -> None:
        """Call `__init__` and `on_birth` on the objects scattered or painted from `first_id` on."""
        objects = self._engine.objects
        added = np.unique(objects["species"][objects["id"] >= first_id])
        if missing := [code for code in added.tolist() if code in self._missing]:
            raise missing_class(self._missing[min(missing)])
        self._cache.sync()
        if any(kind.has_birth for kind in self._cache.species.kinds.values()):
            self._guarded(lambda: self._cache.init_first_generation(first_id))
            self._engine.compact()  # `on_birth` may have killed

    def _guarded(self, work: Callable[[], Result]) -> Result:
        def noting_variables() -> Result:
            classes = [type(self.ocean), *self._cache.species.classes.values()]
            before = shared_variables(classes)
            result = work()
            if changed := first_changed(before, shared_variables(classes)):
                self._changed_variable = changed
            return result

        return guarded(noting_variables, self._cache.position, SECONDS_FOR_A_TURN)

    def check_shared_variables(self) -> None:
        if self._changed_variable:
            raise refusal_of(self._changed_variable)

    def attributes(self) -> Attributes:
        return attributes_of(self._cache)

    @property
    def nbytes(self) -> int:
        return len(self._cache.known) * BYTES_A_CELL + len(self._cache.cells) * BYTES_A_PLACE


def _classes(scenario: Scenario) -> dict[str, type[Object]]:
    loaded = {name: class_of(python) for name, python in scenario.classes.items()}
    species = scenario.species.items()
    return {name: loaded.get(name) or STOCK_CLASSES[each.based_on] for name, each in species}


def _ocean_class(scenario: Scenario) -> type[Ocean]:
    loaded: type[Ocean] | None = class_of(scenario.ocean.python) if scenario.ocean else None
    return loaded or Ocean
