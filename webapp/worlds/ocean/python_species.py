"""How the species of the server's files come into an ocean, and are kept up to date."""

from collections.abc import Callable, Iterable, Iterator

from domain.errors import InputError
from domain.ocean import (
    DEFAULT_PRESET,
    MAX_SPECIES,
    AddSpecies,
    Change,
    EditSpecies,
    LoggedChange,
    RemoveSpecies,
    Scenario,
    Simulation,
    SpeciesError,
)
from domain.ocean.scenario.classes import newest, outdated, scenario_with
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.species import usual_count
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import class_of
from webapp.worlds.ocean.description import describe_species
from webapp.worlds.ocean.log_index import LogIndex
from webapp.worlds.ocean.starts import preset
from webapp.worlds.world import Json


class SpeciesUpdater:
    """Keeps one world's Python species up to date, by telling the world which changes to make."""

    def __init__(self, code: SpeciesCode | None = None) -> None:
        self.code = code or SpeciesCode()
        self.code.register()
        self.failure: SpeciesError | None = None  # the error of the last step or change, if any
        self.holds = False  # the world stays paused, until someone who has seen why presses Play
        self._newcomers: set[str] = set()  # classes that have yet to be scattered
        self._may_add = False
        self._failed_arrival: SpeciesError | None = None  # shown until the files are saved again

    def first_ocean(self) -> Simulation:
        usual = preset(DEFAULT_PRESET)
        try:
            return Simulation(with_python_species(usual, self.code, scattered=True))
        except SpeciesError as error:
            self.failure = self._failed_arrival = error
            self._newcomers = set(self.code.classes)
            return Simulation(usual)
        except InputError:  # there is no room for so many
            return Simulation(with_python_species(usual, self.code, scattered=False))

    def hold_if_unfit(self, simulation: Simulation) -> None:
        """Hold a newly opened world paused, if its code has changed, is missing or has failed."""
        scenario = simulation.scenario
        alive = (it for name, it in scenario.classes.items() if simulation.populations.get(name, 1))
        is_unfit = outdated(scenario, self.code.classes) or not all(map(class_of, alive))
        self.holds = bool(is_unfit or self.failure or self.code.problem)

    def take(self, code: SpeciesCode) -> None:
        code.register()
        known = {python.name for python in self.code.classes.values()}
        new = {name for name, python in code.classes.items() if python.name not in known}
        self._newcomers = (self._newcomers | new) & code.classes.keys()
        self.code = code
        self.holds = bool(code.problem)
        self._may_add = True
        self._failed_arrival = None

    def update(
        self, present: Callable[[], Simulation], make: Callable[[list[Change]], None]
    ) -> None:
        """Make the changes that are due before a step, in groups that stand or fall together.

        An old step is replayed with the code that took it, if that is at hand. A newcomer is tried
        once for each version of the files.
        """
        simulation = present()
        classes = simulation.scenario.classes
        if simulation.step < simulation.furthest_step and all(map(class_of, classes.values())):
            return
        if classes and (changes := [*_updates(simulation, self.code)]):
            make(changes)
        if not self._may_add:
            return
        self._may_add = False
        classes = dict(self.code.classes)
        hunters = {name for name in self._newcomers if STOCK[classes[name].based_on].is_hunter}
        # Hunters come first, so that the others are added to their diets.
        for name in sorted(hunters) + sorted(self._newcomers - hunters):
            if len(present().scenario.species) == MAX_SPECIES and name not in STOCK:
                continue  # the banner tells of those that do not fit
            try:
                make(_arrival(present(), name, classes[name]))
            except SpeciesError as error:
                self._failed_arrival = error
                raise
            self._newcomers.remove(name)

    def description(self, simulation: Simulation, index: LogIndex) -> Json:
        made = (nth for nth in index.species_changes if nth < simulation.changes_made)
        reloads = [it for it in map(simulation.paged_log.__getitem__, made) if it.is_reload]
        failure = self.failure or self._failed_arrival
        return {
            "absentClasses": _absent_classes(simulation.scenario, self.code),
            "codeNews": _code_news(
                simulation, self.code, failure, reloads[-1] if reloads else None
            ),
        }


def with_python_species(scenario: Scenario, code: SpeciesCode, *, scattered: bool) -> Scenario:
    """Add as many of the classes as fit, each eaten and sheltered as its stock ancestor is."""
    names = [*code.classes][: MAX_SPECIES - len(scenario.species)]
    if not names:
        return scenario
    full = scenario_with(code.classes, scenario, names, None if scattered else 0)
    bases = {name: code.classes[name].based_on for name in names}
    lists = {
        f"{owner}.{key}": [*listed, *(it for it in names if bases[it] in listed and it != owner)]
        for owner, species in full.species.items()
        for key, listed in (("eats", species.eats), ("shelters", species.shelters))
        if listed and not (species.python and key in species.python.defaults)
    }
    return full.with_settings(lists | ({"title": None, "notes": None} if scattered else {}))


def _updates(simulation: Simulation, code: SpeciesCode) -> Iterator[Change]:
    """Yield the changes that give an ocean the newest version of each class that it has."""
    scenario = simulation.scenario
    for name, python in outdated(scenario, code.classes).items():
        if python.based_on == scenario.species[name].based_on:
            yield EditSpecies(name=name, python=python)
        else:
            yield RemoveSpecies(name=name)
            yield _addition(simulation, name, python)


def _arrival(simulation: Simulation, name: str, python: PythonClass) -> list[Change]:
    """Return the changes that bring in a new class. One named as a stock species takes it over."""
    scenario = simulation.scenario
    if any(each.name == python.name for each in scenario.classes.values()):
        return []
    if name in scenario.species and name == python.based_on:
        return [EditSpecies(name=name, python=python)]
    return [_addition(simulation, name, python)]


def _addition(simulation: Simulation, name: str, python: PythonClass) -> AddSpecies:
    """Add a class on at most a quarter of the free cells, as more classes may be coming."""
    scenario, cells = simulation.scenario, simulation.map
    count = min(usual_count(name, python, cells.size), int((cells == 0).sum()) // 4)
    others = {other: each for other, each in scenario.species.items() if other != name}
    hunters = tuple(other for other, each in others.items() if python.based_on in (each.eats or ()))
    return AddSpecies(name=name, settings={"count": count}, python=python, eaten_by=hunters or None)


def _absent_classes(scenario: Scenario, code: SpeciesCode) -> list[Json]:
    """Describe the loaded classes that this ocean lacks, for the editor to offer."""
    names = [name for name in code.classes if name not in scenario.species]
    alone = (scenario_with(code.classes, Scenario(), [name], 0) for name in names)
    return [describe_species(each, each.parameters())[0] for each in alone]


# ----- What the page says of the files: an error, a lack, a change or a reload -----


def _code_news(
    simulation: Simulation,
    code: SpeciesCode,
    failure: SpeciesError | None,
    reload: LoggedChange | None,
) -> Json | None:
    """Return the most pressing news of the species files. `reload` is the run's latest one."""
    classes = simulation.scenario.classes
    if code.problem:
        sequel = "The last version that loaded is still in use."
        return _news(code.problem.sentence, sequel, frames=code.problem.frames, isProblem=True)
    for name, python in classes.items():
        if not newest(python, code.classes) and not (failure and failure.frames):
            return _lack(python, code, bool(simulation.populations.get(name, 1)))
    if failure:
        return _news(failure.sentence, frames=failure.frames, isProblem=True, offersRestart=True)
    if changed := _files(outdated(simulation.scenario, code.classes).values()):
        sequel = "New steps will use it as it is now."
        return _news(f"{changed} has changed since this step.", sequel, offersRestart=True)
    warnings = [*_without_room(simulation.scenario, code), *(code.warnings if classes else ())]
    if reload is not None and classes:
        words = f"{reload.description} at step {reload.step:,}."
        return _news(words, *warnings, offersRestart=True)
    return _news(*warnings) if warnings else None


def _without_room(scenario: Scenario, code: SpeciesCode) -> list[str]:
    present = {python.name for python in scenario.classes.values()}
    left_out = [python.name for python in code.classes.values() if python.name not in present]
    if not left_out or len(scenario.species) < MAX_SPECIES:
        return []
    return [
        f"An ocean holds at most {MAX_SPECIES} species, so this one is without"
        f" {', '.join(left_out)}. Remove one, and Add species offers those."
    ]


def _files(classes: Iterable[PythonClass]) -> str:
    return " and ".join(dict.fromkeys(python.file for python in classes))


def _lack(python: PythonClass, code: SpeciesCode, has_members: bool) -> Json:
    if not has_members:
        return _news(code.lack_of(python))
    if class_of(python):
        return _news(code.lack_of(python), "Its last version runs until you remove the species.")
    sequel = "The ocean is kept as it is, and goes on once that is back or the species is removed."
    return _news(code.lack_of(python), sequel, isProblem=True)


def _news(*sentences: str, **more: object) -> Json:
    usual = {"frames": "", "isProblem": False, "offersRestart": False}
    return usual | {"words": " ".join(sentences)} | more
