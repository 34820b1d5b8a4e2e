"""`tidelife ocean`: run one ocean, or sweep its parameters."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path

import click

from domain.errors import InputError
from domain.files import write_file
from domain.ocean import PRESETS, History, Recording, Simulation, Sweep, printing_to
from domain.ocean.analysis.columns import OWN_KINDS
from domain.ocean.analysis.step_csv import writing_to
from domain.ocean.run.recording import STEPS
from domain.ocean.run.restart import restarted
from domain.ocean.run.table import step_table
from domain.ocean.sweeps.sweep import RUNS
from webapp.cli.ocean_figures import RunFigure, SweepFigure, figure_option
from webapp.cli.ocean_input import adjusted, load_code, pairs, read_recording
from webapp.cli.ocean_view import summary, watching
from webapp.cli.options import executor_for, json_option, scheduler_option, species_option
from webapp.cli.output import table_file, warn
from webapp.cli.pictures import (
    chart_option,
    every_option,
    fps_option,
    picture_path,
    write_gif,
    write_png,
)
from webapp.cli.progress import progress_bar
from webapp.clips.clip import MOST_FRAMES, times_between
from webapp.clips.ocean import OceanFilming
from webapp.jobs.job import executor_of_processes
from webapp.jobs.queue import CORES
from webapp.spreadsheets import columns_as_csv
from webapp.worlds.ocean.examples import EXAMPLES

PRESET_NAMES = ", ".join([*PRESETS, *EXAMPLES])
SCENARIOS = f"SCENARIO is a TOML file, - for standard input, or a preset: {PRESET_NAMES}."

scenario_argument = click.argument("scenario", required=False)
seed_option = click.option("--seed", type=int, help="By default the scenario's, or else a new one.")
code_option = click.option(
    "--code",
    "code_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A Python file of species, to run in the sandbox as the page's Code does.",
)
set_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Such as prey.lifespan=30."
)


@click.group()
def ocean() -> None:
    """The predator-prey Ocean."""
    click.get_current_context().with_resource(printing_to(sys.stderr.write))


@ocean.command(epilog=SCENARIOS)
@scenario_argument
@click.option("--steps", type=int, help=f"By default {STEPS.default}, or all of a recorded run.")
@seed_option
@set_option
@click.option("--csv", "table", metavar="FILE", help="Write each step's counts here.")
@click.option(
    "--creatures",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a row for each creature of the last step here.",
)
@click.option("--watch", is_flag=True, help="Redraw the map at every step.")
@click.option("--keep-going", is_flag=True, help="Go on after a group dies out.")
@click.option(
    "--gif",
    type=picture_path(".gif"),
    metavar="FILE",
    help="Write the run here, a frame for each step.",
)
@click.option(
    "--png",
    type=picture_path(".png"),
    metavar="FILE",
    help="Write a picture of the last step here.",
)
@figure_option
@chart_option
@every_option
@fps_option
@json_option
@species_option
@code_option
def run(
    scenario: str | None,
    steps: int | None,
    seed: int | None,
    settings: tuple[str, ...],
    table: str | None,
    creatures: Path | None,
    watch: bool,
    keep_going: bool,
    gif: Path | None,
    png: Path | None,
    figure: Path | None,
    chart: bool,
    every: int,
    fps: int,
    as_json: bool,
    species: tuple[Path, ...],
    code_file: Path | None,
) -> None:
    """Run a scenario, or replay a recorded run, and print how it ended."""
    if table == "-" and (as_json or watch):
        raise InputError("--csv - needs standard output to itself: give it a file's name")
    code = load_code(species, code_file)
    recording = adjusted(
        read_recording(scenario, code, pairs("--set", settings)), code, settings, seed
    )
    if steps is None:
        steps = STEPS.default if recording.steps is None else recording.steps
    steps = STEPS.check(steps)
    if gif:
        times_between(0, steps, every)  # it refuses too many frames, before any work
    elif png and chart:  # a PNG needs earlier frames only for its chart
        every = max(math.ceil(steps / MOST_FRAMES), 1)
    else:
        every = max(steps, 1)
    with ExitStack() as stack:
        output = sys.stdout
        if species and not watch:  # what they print must not get into JSON or CSV
            stack.enter_context(redirect_stdout(sys.stderr))
        simulation = Simulation.from_recording(recording, rewindable=False)
        record = None
        if table:
            file = output if table == "-" else stack.enter_context(table_file(table))
            record = stack.enter_context(step_table(writing_to(file), simulation))
        show = stack.enter_context(watching(simulation) if watch else _counting(simulation, steps))
        drawing = RunFigure(figure, simulation) if figure else None
        filming = OceanFilming(simulation) if gif or png else None
        if filming:
            filming.add_frame(simulation)
        history = simulation.present()
        for history in _play(simulation, steps, 1 if watch else every, keep_going):
            if filming and simulation.step % every == 0:
                filming.add_frame(simulation)
            if record:
                record(history)
            if drawing:
                drawing.add(history)
            if not show():
                break
    if drawing:
        drawing.write()
    if filming and gif:
        write_gif(filming.clip, gif, chart, fps)
    if filming and png:
        filming.add_frame(simulation)
        write_png(filming.clip, png, chart)
    if creatures:
        write_file(creatures, columns_as_csv(simulation.creature_table()))
    click.echo(_as_json(simulation, history) if as_json else summary(simulation), err=table == "-")


@ocean.command(epilog=SCENARIOS)
@scenario_argument
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=VALUES",
    help="Up to four times. VALUES is 1,3 or 2:10 or, in tens, 0:100:10.",
)
@click.option("--runs", default=RUNS.default, show_default=True, help=RUNS.help)
@click.option("--steps", default=STEPS.default, show_default=True, help=STEPS.help)
@seed_option
@set_option
@click.option("--csv", "table", default="-", metavar="FILE", help="Write the rows here.")
@click.option("--every-step", metavar="FILE", help="Also write each step of each run here.")
@figure_option
@scheduler_option
@species_option
@code_option
def sweep(
    scenario: str | None,
    vary: tuple[str, ...],
    runs: int,
    steps: int,
    seed: int | None,
    settings: tuple[str, ...],
    table: str,
    every_step: str | None,
    figure: Path | None,
    scheduler: str | None,
    species: tuple[Path, ...],
    code_file: Path | None,
) -> None:
    """Run a scenario for each value of some parameters. Prints CSV, a row a run."""
    if every_step and Path(every_step).resolve() == Path(table).resolve():
        raise InputError("--every-step and --csv need two different files")
    if len(axes := pairs("--vary", vary)) < len(vary):
        raise InputError("--vary names the same key twice")
    code = load_code(species, code_file)
    start = Recording(restarted(read_recording(scenario, code, [*pairs("--set", settings), *axes])))
    recording = adjusted(start, code, settings, seed, also_named=axes)
    plan = Sweep(recording.scenario, axes, runs, steps, recording.seed)
    drawing = SweepFigure(figure, plan) if figure else None
    warn(*(f"{each.key}: {each.sentence}" for each in plan.warnings()))
    with ExitStack() as stack:
        executor = stack.enter_context(executor_for(scheduler))
        if executor is None and plan.scenario.all_classes:
            executor = stack.enter_context(executor_of_processes(CORES))
        file = stack.enter_context(table_file(table))
        shows_rows = file.isatty() and not plan.scenario.all_classes  # as they finish
        progress = None if shows_rows else stack.enter_context(progress_bar("Sweeping"))
        rows = stack.enter_context(closing(plan.rows(executor, progress, (), bool(every_step))))
        steps_file = stack.enter_context(table_file(every_step)) if every_step else None
        plan.write_csv(drawing.noting(rows) if drawing else rows, file, steps_file)
    if drawing:
        drawing.write()


def _play(simulation: Simulation, steps: int, every: int, keep_going: bool) -> Iterator[History]:
    """Advance and yield the histories, pausing at least at each multiple of `every`.

    A recorded run went on past any extinction before its end, and so does its replay.
    """
    recorded = simulation.furthest_step
    while simulation.step < steps:
        room = min(steps - simulation.step, every - simulation.step % every)
        history = simulation.advance(min(simulation.batch, room))
        yield history
        if history.extinctions and not keep_going and simulation.step >= recorded:
            return


@contextmanager
def _counting(simulation: Simulation, steps: int) -> Iterator[Callable[[], bool]]:
    with progress_bar("Running") as progress:

        def show() -> bool:
            progress.done, progress.total = simulation.step, steps
            return True

        yield show


def _as_json(simulation: Simulation, last: History) -> str:
    own = last.columns.of_kind(*OWN_KINDS)
    run = {"steps": simulation.step, "seed": simulation.seed}
    species = {
        "populations": simulation.populations,
        "extinct_at": simulation.extinct_at,
        "absent": simulation.absent,
        "plankton": simulation.plankton,
        "means": simulation.means,
        "measures": {column.heading: last.values(column)[-1] for column in own},
    }
    return json.dumps(run | asdict(simulation.verdict) | species)
