"""How the classes of the server's files come into an ocean, and are kept up to date."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from domain.ocean import (
    DEFAULT_PRESET,
    MAX_SPECIES,
    PRESETS,
    AddSpecies,
    Change,
    CodeError,
    EditOcean,
    EditSpecies,
    RemoveSpecies,
    Scenario,
    Simulation,
    SpeciesError,
)
from domain.ocean.run.arrivals import addition, arrival, hunters_first
from domain.ocean.sandbox.module import module_of
from domain.ocean.scenario.classes import (
    Classes,
    is_replaced,
    newest,
    of_kind,
    outdated,
    with_classes,
    with_its_ocean,
)
from domain.ocean.scenario.python_class import DeclaredClass, PythonClass
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scripting.species_code import LoadedFile, SpeciesCode, with_file
from domain.ocean.scripting.species_file import class_of
from webapp.worlds.ocean.code_news import code_news, files_of_ocean
from webapp.worlds.ocean.description import describe_species
from webapp.worlds.ocean.log_index import LogIndex
from webapp.worlds.ocean.starts import file_preset, file_presets, preset
from webapp.worlds.world import Json


class SpeciesUpdater:
    """Keeps one world's Python classes up to date, by telling the world which changes to make."""

    def __init__(self, code: SpeciesCode | None = None) -> None:
        self.code = code or SpeciesCode()
        self.code.register()
        self.failure: SpeciesError | None = None  # the error of the last step or change, if any
        self.holds = False  # the world stays paused, until someone who has seen why presses Play
        self._newcomers: list[DeclaredClass] = []  # classes that have yet to come into the ocean
        self._may_add = False
        self._failed_arrival: SpeciesError | None = None  # shown until the files are saved again

    def first_ocean(self) -> Simulation:
        """Start the default ocean, or that of the species file if there is just one."""
        if (file := self.code.only_file) and file.scenario:
            try:
                return Simulation(file.scenario)
            except SpeciesError as error:
                self.failure = self._failed_arrival = error
                self._newcomers = [*file.classes]
        return Simulation(preset(DEFAULT_PRESET))

    def preset(self, name: str) -> Scenario:
        """Give a file's ocean, or a preset. That has a lone file's classes, with none scattered."""
        if name not in PRESETS and name in file_presets(self.code):
            return file_preset(self.code, name)
        file, scenario = self.code.only_file, preset(name)
        if file and not scenario.code:
            return with_file(scenario, file.classes, count=0)
        return scenario

    def hold_if_unfit(self, simulation: Simulation) -> None:
        """Hold a newly opened world paused, if its code has changed, is missing or has failed."""
        scenario = simulation.scenario
        alive = [it for name, it in scenario.classes.items() if simulation.populations.get(name, 1)]
        needed = [it for it in (*alive, scenario.ocean_class) if it in scenario.file_classes]
        is_old = any(_is_outdated(python, self.code) for python in scenario.all_classes)
        is_unfit = is_old or not all(map(class_of, needed))
        self.holds = bool(is_unfit or self.failure or self._has_problem(scenario))

    def take(self, code: SpeciesCode, scenario: Scenario) -> None:
        """Take the files as they were saved. New classes of this ocean's files will join it."""
        code.register()
        if files_of_ocean(code, scenario) == files_of_ocean(self.code, scenario):
            self.code = code
            return
        offered = [python for file in files_of_ocean(code, scenario) for python in file.classes]
        known = [python for python in self.code.classes if python not in self._newcomers]
        self._newcomers = [python for python in offered if not newest(python, known)]
        self.code = code
        self.holds = self._has_problem(scenario)
        self._may_add = True
        self._failed_arrival = None

    def _has_problem(self, scenario: Scenario) -> bool:
        return any(file.problem for file in files_of_ocean(self.code, scenario))

    def ocean_that_comes_with(self, change: Change, scenario: Scenario) -> EditOcean | None:
        """Return the change that brings the Ocean of the file of a species that is being added."""
        if not (isinstance(change, AddSpecies) and change.python) or scenario.code:
            return None
        wanted = with_its_ocean(scenario, self.code.classes, [change.python]).ocean_class
        return EditOcean(python=wanted, is_reload=False) if wanted != scenario.ocean_class else None

    def update(
        self, present: Callable[[], Simulation], make: Callable[[list[Change]], None]
    ) -> None:
        """Make the changes that are due before a step, in groups that stand or fall together.

        An old step is replayed with the code that took it, if that is at hand. A newcomer is tried
        once for each version of the files.
        """
        simulation = present()
        classes = simulation.scenario.file_classes
        if simulation.step < simulation.furthest_step and all(map(class_of, classes)):
            return
        if any(_is_outdated(python, self.code) for python in classes):
            make([*_updates(simulation, self.code)])
        if self._may_add and not simulation.scenario.code:
            self._may_add = False
            try:
                self._add_newcomers(present, make)
            except SpeciesError as error:
                self._failed_arrival = error
                raise

    def _add_newcomers(
        self, present: Callable[[], Simulation], make: Callable[[list[Change]], None]
    ) -> None:
        for python in hunters_first(of_kind(PythonClass, self._newcomers)):
            if len(present().scenario.species) < MAX_SPECIES or python.key in STOCK:
                make(arrival(present(), python))  # the banner tells of those that do not fit
                self._newcomers.remove(python)
        scenario = present().scenario
        wanted = with_its_ocean(scenario, self.code.classes, self._newcomers).ocean_class
        make([EditOcean(python=wanted)])
        self._newcomers = [*of_kind(PythonClass, self._newcomers)]

    def _on_offer(self, simulation: Simulation) -> Classes:
        """List the classes of the ocean's own code, or if it has none, those of the files."""
        if code := simulation.scenario.code:
            return [*module_of(code).declarations.values()]
        return self.code.classes

    def description(self, simulation: Simulation, index: LogIndex) -> Json:
        made = (nth for nth in index.species_changes if nth < simulation.changes_made)
        reloads = [it for it in map(simulation.paged_log.__getitem__, made) if it.is_reload]
        failure = self.failure or self._failed_arrival
        return {
            "absentClasses": _absent_classes(simulation.scenario, self._on_offer(simulation)),
            "codeError": failure.sentence if isinstance(failure, CodeError) else None,
            "files": [_describe_file(name, file) for name, file in file_presets(self.code).items()],
            "codeNews": code_news(simulation, self.code, failure, reloads[-1] if reloads else None),
        }


def _is_outdated(python: DeclaredClass, code: SpeciesCode) -> bool:
    new = newest(python, code.classes)
    return new.hash != python.hash if new else is_replaced(python, code.classes)


def _updates(simulation: Simulation, code: SpeciesCode) -> Iterator[Change]:
    """Yield the changes that give an ocean the newest version of each class that it has."""
    scenario = simulation.scenario
    for name, python in outdated(scenario, code.classes).items():
        if python.based_on == scenario.species[name].based_on:
            yield EditSpecies(name=name, python=python)
        else:
            yield RemoveSpecies(name=name)
            yield addition(simulation, name, python)
    yield EditOcean(python=with_its_ocean(scenario, code.classes).ocean_class)


def _absent_classes(scenario: Scenario, classes: Classes) -> list[Json]:
    """Describe the loaded classes that this ocean lacks, for the editor to offer."""
    absent = (it for it in of_kind(PythonClass, classes) if it.key not in scenario.species)
    return [_describe_class(python.model_dump_json()) for python in absent]


@lru_cache(256)
def _describe_class(declaration: str) -> Json:
    alone = with_classes(Scenario(), [PythonClass.model_validate_json(declaration)], count=0)
    return describe_species(alone, alone.parameters())[0]


def _describe_file(name: str, file: LoadedFile) -> Json:
    return {
        "name": name,
        "title": file.scenario.title if file.scenario else name,
        "notes": (file.scenario and file.scenario.notes) or "",
        "opens": file.scenario is not None,
        "problem": file.problem.sentence if file.problem else "",
    }
