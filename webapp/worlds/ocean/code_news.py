"""What the page says of the species files: an error, a lack, a change or a reload."""

from collections.abc import Iterable

from domain.ocean import MAX_SPECIES, LoggedChange, Scenario, Simulation, SpeciesError
from domain.ocean.scenario.classes import is_replaced, newest, of_kind
from domain.ocean.scenario.python_class import DeclaredClass, PythonClass
from domain.ocean.scripting.species_code import LoadedFile, SpeciesCode
from domain.ocean.scripting.species_file import class_of
from webapp.worlds.world import Json


def files_of_ocean(code: SpeciesCode, scenario: Scenario) -> list[LoadedFile]:
    """List the files that concern an ocean: a lone file, or else those that it uses."""
    if scenario.code:
        return []
    return [code.only_file] if code.only_file else code.files_used_by(scenario.all_classes)


def code_news(
    simulation: Simulation,
    code: SpeciesCode,
    failure: SpeciesError | None,
    reload: LoggedChange | None,
) -> Json | None:
    """Return the most pressing news of the species files. `reload` is the run's latest one."""
    scenario = simulation.scenario
    classes, files = scenario.file_classes, files_of_ocean(code, scenario)
    for file in files:
        if file.problem:
            kept = ["The last version that loaded is still in use."] if file.version else []
            return _news(file.problem.sentence, *kept, frames=file.problem.frames, isProblem=True)
    if not (failure and failure.frames) and (lack := _first_lack(simulation, code)):
        return lack
    if failure:
        return _news(failure.sentence, frames=failure.frames, isProblem=True, offersRestart=True)
    newer = (new for old in classes if (new := newest(old, code.classes)) and new.hash != old.hash)
    if changed := _names_of_files(newer):
        sequel = "New steps will use it as it is now."
        return _news(f"{changed} has changed since this step.", sequel, offersRestart=True)
    warnings = _without_room(scenario, files)
    warnings += [warning for file in files for warning in file.warnings if classes]
    if reload is not None and classes:
        words = f"{reload.description} at step {reload.step:,}."
        return _news(words, *warnings, offersRestart=True)
    return _news(*warnings) if warnings else None


def _without_room(scenario: Scenario, files: list[LoadedFile]) -> list[str]:
    present = {python.name for python in scenario.classes.values()}
    offered = (python for file in files for python in of_kind(PythonClass, file.classes))
    left_out = [python.name for python in offered if python.name not in present]
    if not left_out or len(scenario.species) < MAX_SPECIES:
        return []
    return [
        f"An ocean holds at most {MAX_SPECIES} species, so this one is without"
        f" {', '.join(left_out)}. Remove one, and Add species offers those."
    ]


def _names_of_files(classes: Iterable[DeclaredClass]) -> str:
    return " and ".join(dict.fromkeys(python.file for python in classes))


def _first_lack(simulation: Simulation, code: SpeciesCode) -> Json | None:
    """Tell of a class that the ocean has and the files do not."""
    if simulation.scenario.code:
        return None
    ocean = simulation.scenario.ocean_class
    if ocean and not (newest(ocean, code.classes) or is_replaced(ocean, code.classes)):
        if class_of(ocean):
            return _news(code.lack_of(ocean), "Its last version goes on running.")
        sequel = "The ocean is kept as it is, and goes on once that is back."
        return _news(code.lack_of(ocean), sequel, isProblem=True)
    for name, python in simulation.scenario.classes.items():
        if not newest(python, code.classes):
            return _lack(python, code, bool(simulation.populations.get(name, 1)))
    return None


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
