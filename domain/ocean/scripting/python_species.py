"""The species of a run that are written in Python: their classes, objects and attributes."""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import EnumMeta
from types import ModuleType
from typing import TypeVar

import numpy as np

from domain.ocean.model.arrays import POPULATION
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import Attributes, attributes_of, restore_attributes
from domain.ocean.scripting.objects import STOCK_CLASSES, Object
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.running import RunningOcean, Steps
from domain.ocean.scripting.species_error import SECONDS_FOR_A_TURN, SpeciesError, guarded
from domain.ocean.scripting.species_file import class_of
from domain.ocean.scripting.subclasses import own_classes

Result = TypeVar("Result")
Contents = dict[str, object]  # what variables hold, by names such as Cod.born

BYTES_A_PLACE = 9
BYTES_A_CELL = 600  # in Python, with its neighbours and its object


class MissingClass(SpeciesError):
    """This process has not been given the code that a step needs."""


def missing_class(python: PythonClass) -> MissingClass:
    return MissingClass(
        f"{python.name} needs {python.file} as it was at that step, and that version is not loaded"
    )


class PythonSpecies:
    """A run's Python objects, and the `Ocean` over the run's arrays that they see as theirs.

    A species whose class is not loaded keeps its members and their attributes, but cannot act.
    """

    def __init__(
        self, running: RunningOcean, seed: int, scenario: Scenario, saved: Attributes
    ) -> None:
        self.ocean = Ocean._of_a_run(running, seed)
        self._running, self._engine = running, running.engine
        self._cache = self.ocean._object_cache
        self._basis = self._basis_of(scenario)
        self._changed_variable: str | None = None
        self.take_traits(scenario)
        restore_attributes(self._cache, saved)

    def fits(self, scenario: Scenario) -> bool:
        """Tell whether the present objects and cells can serve this scenario, or must be remade."""
        return self._basis == self._basis_of(scenario)

    def _basis_of(self, scenario: Scenario) -> object:
        classes = {self._engine.codes[name]: cls for name, cls in _classes(scenario).items()}
        return classes, scenario.edges, scenario.neighbours

    def take_traits(self, scenario: Scenario) -> None:
        species, codes = scenario.species, self._engine.codes
        traits = {name: each.settings for name, each in species.items()}
        self._cache.species.bind(self._engine, _classes(scenario), traits)
        noted = {codes[name]: each.python for name, each in species.items() if each.python}
        self._missing = {code: python for code, python in noted.items() if not class_of(python)}

    @property
    def has_late_classes(self) -> bool:
        return any(map(class_of, self._missing.values()))

    def check_classes(self) -> None:
        for code, python in self._missing.items():
            if self._engine.world.tally[code, POPULATION]:
                raise missing_class(python)

    def take_steps(self, most: int) -> Steps:
        self.check_classes()
        if not self._engine.scripted:
            return self._running.take_steps(most)
        return self._guarded(lambda: self._running.take_steps(most))

    def call_on_birth(self, first_id: int) -> None:
        """Call `__init__` and `on_birth` on the objects scattered or painted from `first_id` on."""
        objects = self._engine.objects
        added = np.unique(objects["species"][objects["id"] >= first_id])
        if missing := self._missing.keys() & added:
            raise missing_class(self._missing[min(missing)])
        self._cache.sync()
        if any(kind.has_birth for kind in self._cache.species.kinds.values()):
            self._guarded(lambda: self._cache.init_first_generation(first_id))
            self._engine.compact()  # `on_birth` may have killed

    def _guarded(self, work: Callable[[], Result]) -> Result:
        def noting_variables() -> Result:
            classes = self._cache.species.classes.values()
            before = _shared_variables(classes)
            result = work()
            if changed := _first_changed(before, _shared_variables(classes)):
                self._changed_variable = changed
            return result

        return guarded(noting_variables, self._cache.position, SECONDS_FOR_A_TURN)

    def check_shared_variables(self) -> None:
        if self._changed_variable:
            raise _refusal_of(self._changed_variable)

    def attributes(self) -> Attributes:
        return attributes_of(self._cache)

    def object_in(self, slot: int) -> Object:
        found: Object = self._cache.objects_in([slot])[0]
        return found

    @property
    def nbytes(self) -> int:
        return len(self._cache.known) * BYTES_A_CELL + len(self._cache.cells) * BYTES_A_PLACE


def _classes(scenario: Scenario) -> dict[str, type[Object]]:
    loaded = {name: class_of(python) for name, python in scenario.classes.items()}
    species = scenario.species.items()
    return {name: loaded.get(name) or STOCK_CLASSES[each.based_on] for name, each in species}


# ----- Variables of a class or a file: all oceans share them, so none can save them -----


def _shared_variables(classes: Iterable[type]) -> Contents:
    """Note what the variables hold, in a form that can be compared with a later one."""
    own = {base for cls in classes for base in own_classes(cls)}
    modules = {sys.modules.get(cls.__module__) for cls in own}
    files = [each for each in modules if each and hasattr(each, "__source__")]  # not whole scripts
    own.update(cls for file in files for cls in _classes_of(file))
    contents = {f"{cls.__name__}.{name}": it for cls in own for name, it in _variables_of(cls)}
    return contents | {name: it for file in files for name, it in _variables_of(file)}


def _first_changed(before: Contents, after: Contents) -> str | None:
    names = before.keys() | after.keys()
    return min((name for name in names if before.get(name) != after.get(name)), default=None)


def _refusal_of(variable: str) -> SpeciesError:
    name = variable.rpartition(".")[2]
    return SpeciesError(
        f"{variable} was changed by a creature, but all oceans share it, so it cannot be saved or"
        f" rewound. Keep it on the ocean, as in"
        f" self.ocean.{name} = getattr(self.ocean, {name!r}, 0) + 1"
    )


def _classes_of(file: ModuleType) -> Iterator[type]:
    for value in [*vars(file).values()]:
        is_own = isinstance(value, type) and value.__module__ == file.__name__
        if is_own and not isinstance(value, EnumMeta):  # an Enum changes itself as it is used
            yield value


def _variables_of(holder: type | ModuleType) -> Iterator[tuple[str, object]]:
    for name, value in [*vars(holder).items()]:
        is_code = callable(value) or hasattr(value, "__get__") or isinstance(value, ModuleType)
        if not is_code and not name.startswith("__"):
            yield name, _contents_of(value)


def _contents_of(value: object) -> object:
    """Pickle a value, as the quickest way to compare all of it. Nothing is ever unpickled."""
    try:
        return pickle.dumps(value)
    except Exception:  # as for a table of lambdas
        return repr(value)
