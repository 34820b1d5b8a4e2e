"""A new ocean from a preset or a species file, and the check that it has room."""

from domain.errors import InputError
from domain.ocean import PRESETS, Scenario, Simulation
from domain.ocean.refusals import unknown
from domain.ocean.scripting.species_code import LoadedFile, SpeciesCode
from webapp.limits import MB, Refused
from webapp.worlds.ocean.examples import EXAMPLES, examples


def check_room(scenario: Scenario, room: int) -> None:
    """Refuse an ocean that could outgrow so many bytes."""
    if (needed := Simulation.estimate_nbytes(scenario)) > room:
        raise Refused(
            f"A {scenario.width:,} by {scenario.height:,} ocean may need {needed // MB:,} MB,"
            f" and there is room for {room // MB:,} MB. Choose a smaller one."
        )


def file_presets(code: SpeciesCode) -> dict[str, LoadedFile]:
    """Name each species file as a preset. Two of one name, from two folders, are numbered."""
    presets: dict[str, LoadedFile] = {}
    for file in code.files:
        namesakes = sum(other.name == file.name for other in presets.values())
        presets[f"{file.name} ({namesakes + 1})" if namesakes else file.name] = file
    return presets


def file_preset(code: SpeciesCode, name: str) -> Scenario:
    if name not in (presets := file_presets(code)):
        raise unknown("preset", name, presets)
    file = presets[name]
    if file.scenario is None:
        raise file.problem or InputError(f"{name} does not load.")
    return file.scenario


def preset(name: str) -> Scenario:
    """Make a preset's scenario. That of an example needs the sandbox."""
    if name in EXAMPLES:
        return examples()[name].scenario()
    if name not in PRESETS:
        raise unknown("preset", name, [*PRESETS, *EXAMPLES])
    chosen = PRESETS[name]
    return chosen.scenario.with_setting("notes", f"{chosen.to_notice}\n\nTry this. {chosen.to_try}")
