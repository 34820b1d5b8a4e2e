"""From the arguments of `tidelife ocean` to the scenario or the run that they mean."""

import sys
from collections.abc import Collection, Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import click

from domain.errors import InputError
from domain.ocean import PRESETS, Recording, Scenario
from domain.ocean.refusals import shown, unknown
from domain.ocean.scenario.classes import scenario_with
from domain.ocean.scenario.documents import MAX_FILE_BYTES
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import SpeciesFile
from webapp.cli.output import warn


def load_code(paths: Iterable[Path]) -> SpeciesCode:
    with redirect_stdout(sys.stderr):
        code = SpeciesCode.load(map(SpeciesFile.read, paths))
    warn(*code.warnings)
    return code


def read_recording(source: str, code: SpeciesCode) -> Recording:
    if (name := standard_key(source).replace("_", "-")) in PRESETS:
        return Recording(PRESETS[name].scenario)
    if source != "-" and not Path(source).suffix and not Path(source).exists():
        raise InputError(f"no such file or preset: {unknown(source, name, PRESETS)}")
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
    if code.classes:
        named = {
            standard_key(part) for key in (*given, *also_named) for part in key.split(".")[:-1]
        }
        rewritten = scenario.species.keys() & STOCK.keys()  # a class may be called Prey
        scenario = _with_classes(code, scenario, named | rewritten, given)
    scenario = scenario.with_settings(given)
    recording = replace(recording, scenario=scenario, seed=scenario.seed if seed is None else seed)
    warnings = scenario.cautions() if recording.log else scenario.warnings()
    warn(*(f"{warning.key}: {warning.sentence}" for warning in warnings))
    if code.classes and not recording.classes:
        advice = f"add --set {next(iter(code.classes))}.count=100"
        warn(f"no species of {code.files[0].path.name} is in this ocean: {advice}")
    return recording


def _with_classes(
    code: SpeciesCode, scenario: Scenario, names: set[str], given: dict[str, str]
) -> Scenario:
    """Add the named classes with no members, and put their usual counts into `given`.

    The usual count may not fit until the other settings have made room.
    """
    joined = scenario_with(code.classes, scenario, names, count=0)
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
