"""`tidelife ocean`: run one ocean, or sweep its parameters."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TextIO

import click

from domain.errors import InputError
from domain.ocean import DEFAULT_PRESET, PRESETS, History, Recording, Simulation, Sweep
from domain.ocean.analysis.sweep import RUNS
from domain.ocean.run.recording import STEPS
from domain.ocean.run.restart import restart_scenario
from domain.ocean.run.table import StepTable
from domain.ocean.scenario.documents import MAX_FILE_BYTES
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.refusals import shown, unknown
from webapp.cli.ocean_view import summary, watching
from webapp.cli.options import executor_for, json_option, scheduler_option
from webapp.cli.progress import progress_bar

SCENARIOS = f"SCENARIO is a TOML file, - for standard input, or a preset: {', '.join(PRESETS)}."

scenario_argument = click.argument("scenario", default=DEFAULT_PRESET)
seed_option = click.option("--seed", type=int, help="By default the scenario's, or else a new one.")
set_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Such as prey.lifespan=30."
)


@click.group()
def ocean() -> None:
    """The predator-prey Ocean."""


@ocean.command(epilog=SCENARIOS)
@scenario_argument
@click.option("--steps", type=int, help=f"By default {STEPS.default}, or all of a recorded run.")
@seed_option
@set_option
@click.option("--csv", "table", metavar="FILE", help="Write each step's counts here.")
@click.option("--watch", is_flag=True, help="Redraw the map at every step.")
@click.option("--keep-going", is_flag=True, help="Go on after a group dies out.")
@json_option
def run(
    scenario: str,
    steps: int | None,
    seed: int | None,
    settings: tuple[str, ...],
    table: str | None,
    watch: bool,
    keep_going: bool,
    as_json: bool,
) -> None:
    """Run a scenario, or replay a recorded run, and print how it ended."""
    if table == "-" and (as_json or watch):
        raise InputError("--csv - needs standard output to itself: give it a file's name")
    recording = _adjusted(_read(scenario), settings, seed)
    if steps is None:
        steps = STEPS.default if recording.steps is None else recording.steps
    steps, simulation = STEPS.check(steps), Simulation.from_recording(recording)
    with ExitStack() as stack:
        record = StepTable(_create(table, stack), simulation) if table else None
        show = stack.enter_context(watching(simulation) if watch else _counting(simulation, steps))
        for history in _play(simulation, steps, 1 if watch else simulation.batch, keep_going):
            if record:
                record.add(history)
            if not show():
                break
    click.echo(_as_json(simulation) if as_json else summary(simulation), err=table == "-")


@ocean.command(epilog=SCENARIOS)
@scenario_argument
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="KEY=VALUES",
    help="Once or twice. VALUES is 1,3 or 2:10 or, in tens, 0:100:10.",
)
@click.option("--runs", default=RUNS.default, show_default=True, help=RUNS.help)
@click.option("--steps", default=STEPS.default, show_default=True, help=STEPS.help)
@seed_option
@set_option
@click.option("--csv", "table", default="-", metavar="FILE", help="Write the rows here.")
@scheduler_option
def sweep(
    scenario: str,
    vary: tuple[str, ...],
    runs: int,
    steps: int,
    seed: int | None,
    settings: tuple[str, ...],
    table: str,
    scheduler: str | None,
) -> None:
    """Run a scenario for each value of one or two parameters. Prints CSV, a row a run."""
    if len(axes := _pairs("--vary", vary)) < len(vary):
        raise InputError("--vary names the same key twice")
    recording = _adjusted(Recording(restart_scenario(_read(scenario))), settings, seed)
    plan = Sweep(recording.scenario, axes, runs, steps, recording.seed)
    with ExitStack() as stack:
        executor = stack.enter_context(executor_for(scheduler))
        file = _create(table, stack)
        progress = None if file.isatty() else stack.enter_context(progress_bar("Sweeping"))
        plan.write_csv(stack.enter_context(closing(plan.rows(executor, progress))), file)


def _adjusted(recording: Recording, settings: tuple[str, ...], seed: int | None) -> Recording:
    scenario = recording.scenario.with_settings(_pairs("--set", settings))
    for warning in scenario.warnings():
        click.echo(f"tidelife: warning: {warning.key}: {warning.sentence}", err=True)
    return replace(recording, scenario=scenario, seed=scenario.seed if seed is None else seed)


def _read(source: str) -> Recording:
    if (name := standard_key(source).replace("_", "-")) in PRESETS:
        return Recording(PRESETS[name].scenario)
    if source != "-" and not Path(source).suffix and not Path(source).exists():
        raise InputError(f"no such file or preset: {unknown(source, name, PRESETS)}")
    with click.open_file(source, "rb") as file:
        return Recording.from_toml(file.read(MAX_FILE_BYTES + 1))


def _pairs(option: str, texts: tuple[str, ...]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise InputError(f"{option} takes KEY=VALUE, not {shown(text)}")
    return {key.strip(): value.strip() for key, value in (text.split("=", 1) for text in texts)}


def _create(name: str, stack: ExitStack) -> TextIO:
    if name == "-":
        return sys.stdout
    return stack.enter_context(Path(name).open("w", encoding="utf-8", newline=""))


def _play(simulation: Simulation, steps: int, batch: int, keep_going: bool) -> Iterator[History]:
    """A recorded run went on past any extinction before its end, and so does its replay."""
    recorded = simulation.furthest_step
    while simulation.step < steps:
        yield (history := simulation.advance(min(batch, steps - simulation.step)))
        if history.extinctions and not keep_going and simulation.step >= recorded:
            return


@contextmanager
def _counting(simulation: Simulation, steps: int) -> Iterator[Callable[[], bool]]:
    with progress_bar("Running") as progress:

        def show() -> bool:
            progress.done, progress.total = simulation.step, steps
            return True

        yield show


def _as_json(simulation: Simulation) -> str:
    run = {"steps": simulation.step, "seed": simulation.seed}
    species = {
        "populations": simulation.populations,
        "extinct_at": simulation.extinct_at,
        "absent": simulation.absent,
    }
    return json.dumps(run | asdict(simulation.verdict) | species)
