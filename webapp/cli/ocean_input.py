"""From the arguments of `tidelife ocean` to the scenario or the run that they mean."""

import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import click

from domain.errors import InputError
from domain.ocean import DEFAULT_PRESET, PRESETS, Recording, Scenario
from domain.ocean.refusals import shown, unknown
from domain.ocean.sandbox.scenarios import loaded_code
from domain.ocean.scenario.classes import Classes, named, of_kind, with_classes, with_whole_model
from domain.ocean.scenario.documents import MAX_FILE_BYTES
from domain.ocean.scenario.names import label_of, standard_key
from domain.ocean.scenario.python_class import DeclaredClass, PythonClass
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scripting.species_code import LoadedFile, SpeciesCode
from domain.ocean.scripting.species_file import SpeciesFile
from webapp.cli.output import warn
from webapp.worlds.ocean.examples import EXAMPLES, examples


def load_code(paths: Sequence[Path], code_file: Path | None = None) -> SpeciesCode:
    """Load the files of `--species` on CPython, or that of `--code` in the sandbox."""
    if code_file and paths:
        raise InputError("an ocean has the classes of --species or those of --code, and not both")
    if code_file:
        title = label_of(standard_key(code_file.stem))
        return SpeciesCode((loaded_code(SpeciesFile.read(code_file).source, title),))
    with redirect_stdout(sys.stderr):
        code = SpeciesCode.load(paths)
    warn(*(f"{problem.sentence} That file is left out." for problem in code.problems))
    warn(*(warning for file in code.files for warning in file.warnings))
    return code


def _sandboxed_code(code: SpeciesCode) -> str | None:
    return code.only_file.scenario.code if code.only_file and code.only_file.scenario else None


def read_recording(source: str | None, code: SpeciesCode, keys: Collection[str]) -> Recording:
    """Read a file or a preset. With neither, a species file's `settings` may say how to start."""
    if source is None:
        own = [it.scenario for it in _files_in_use(code, _named_by(keys, code)) if it.has_settings]
        return Recording(next(filter(None, own), PRESETS[DEFAULT_PRESET].scenario))
    if (name := standard_key(source).replace("_", "-")) in PRESETS:
        return Recording(PRESETS[name].scenario)
    if name in EXAMPLES and not Path(source).is_file():
        return Recording(examples()[name].scenario())
    if source != "-" and not Path(source).suffix and not Path(source).exists():
        raise InputError(f"no such file or preset: {unknown(source, name, [*PRESETS, *EXAMPLES])}")
    with click.open_file(source, "rb") as file:
        text = file.read(MAX_FILE_BYTES + 1)
    recording, differences = Recording.from_toml(text, code.classes).fitted_to(code)
    warn(*differences)
    return recording


def adjusted(
    recording: Recording,
    code: SpeciesCode,
    settings: tuple[str, ...],
    seed: int | None,
    also_named: Collection[str] = (),
) -> Recording:
    """Apply `--set` and `--seed`. A key that names an absent class or stock species adds it."""
    given = pairs("--set", settings)
    scenario = recording.scenario
    if scenario.code and _sandboxed_code(code) not in (None, scenario.code):
        raise InputError("this scenario has code of its own, so leave --code out")
    if scenario.code:
        code = SpeciesCode((loaded_code(scenario.code),))
    chosen = _named_by([*given, *also_named], code)
    if code.classes:
        stock = scenario.species.keys() & STOCK.keys()  # a class may be called Prey
        rewritten = filter(None, (named(code.classes, name) for name in sorted(stock)))
        scenario = _with_counted(scenario, [*chosen, *rewritten], given)
        if chosen or not recording.steps:  # or else a recorded run replays as it was
            scenario = _with_whole_models(scenario, code, chosen)
    if text := _sandboxed_code(code):
        scenario = scenario.with_code_of_its_classes(text)
    scenario = scenario.with_settings(given)
    recording = replace(recording, scenario=scenario, seed=scenario.seed if seed is None else seed)
    warnings = scenario.cautions() if recording.log else scenario.warnings()
    warn(*(f"{warning.key}: {warning.sentence}" for warning in warnings))
    if (species := of_kind(PythonClass, code.classes)) and not (
        recording.classes or scenario.all_classes
    ):
        advice = f"add --set {species[0].key}.count=100"
        warn(f"no species of {species[0].file} is in this ocean: {advice}")
    return recording


def _named_by(keys: Iterable[str], code: SpeciesCode) -> list[DeclaredClass]:
    """Find the classes that keys such as cod.count and bay.effort name."""
    owners = dict.fromkeys(standard_key(part) for key in keys for part in key.split(".")[:-1])
    return [*filter(None, (named(code.classes, name) for name in owners))]


def _files_in_use(code: SpeciesCode, classes: Classes) -> list[LoadedFile]:
    return [code.only_file] if code.only_file else code.files_used_by(classes)


def _with_whole_models(scenario: Scenario, code: SpeciesCode, chosen: Classes) -> Scenario:
    """Bring in the Ocean of each file in use, and with no members the species that it may need."""
    files = _files_in_use(code, [*scenario.all_classes, *chosen])
    needed = [python for file in files if file.is_one_model for python in file.classes]
    return with_whole_model(scenario, needed, code.classes)


def _with_counted(scenario: Scenario, classes: Classes, given: dict[str, str]) -> Scenario:
    """Add the named classes with no members, and put their usual counts into `given`.

    The usual count may not fit until the other settings have made room.
    """
    joined = with_classes(scenario, classes, count=0)
    keys = {".".join(map(standard_key, key.split(".")[-2:])) for key in given}
    for name in joined.species.keys() - scenario.species.keys():
        if f"{name}.count" not in keys and not joined.map:
            given[f"{name}.count"] = str(joined.parameter(f"{name}.count").default)
    return joined


def pairs(option: str, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise InputError(f"{option} takes KEY=VALUE, not {shown(text)}")
    return {key.strip(): value.strip() for key, value in (text.split("=", 1) for text in texts)}
