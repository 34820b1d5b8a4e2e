"""What an ocean's page says of the species files: an error, a lack, a change or a reload."""

from collections.abc import Iterable

from domain.ocean import MAX_SPECIES, LoggedChange, Scenario, Simulation, SpeciesError
from domain.ocean.scenario.classes import newest, outdated
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import class_of
from webapp.worlds.world import Json


def news(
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
