"""An ocean in the terminal: its map at every step, and how it ended."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby

from rich.console import Console
from rich.live import Live
from rich.text import Text

from domain.ocean import Simulation
from domain.ocean.run.losses import HUNTS, describe_losses
from domain.ocean.scenario.parameters import WATER_SYMBOL

SECONDS_A_STEP = 0.05
STATUS_LINES = 2


def summary(simulation: Simulation) -> str:
    verdict = simulation.verdict
    outcome = f"{_outcome(simulation)} after {simulation.step:,} steps (seed {simulation.seed})"
    cycle = [f"period {verdict.period} steps, lag {verdict.lag}"] if verdict.period else []
    groups = [extinction.reason for extinction in simulation.extinctions]
    losses = dict.fromkeys([*groups, *describe_losses(simulation)])
    counts = [f"{name}: {count:,}" for name, count in simulation.populations.items()]
    if simulation.scenario.plankton:
        counts.append(f"cells with plankton: {simulation.plankton:,}")
    means = [
        f"mean {trait} of {name}: {mean:g}"
        for name, own in simulation.means.items()
        for trait, mean in own.items()
        if mean is not None
    ]
    now = simulation.present()
    own = [
        f"{column.heading}: {value:,.6g}"
        if isinstance(value, float)
        else f"{column.heading}: {value:,}"
        for column in now.columns.of_kind("state", "measure")
        if (value := now.values(column)[0]) is not None
    ]
    return "\n".join([outcome, *cycle, *losses, *counts, *means, *own])


def _outcome(simulation: Simulation) -> str:
    """Name the outcome. One group alone is "only prey", say, as "steady" would be misleading."""
    species = simulation.scenario.species
    living = {species[name].is_hunter for name, count in simulation.populations.items() if count}
    if len(living) == 1 and not simulation.extinctions:
        return next(f"only {group}" for group, hunts in HUNTS.items() if hunts in living)
    return simulation.verdict.outcome


@contextmanager
def watching(simulation: Simulation) -> Iterator[Callable[[], bool]]:
    """Yield a function that redraws the map, and returns False once Ctrl-C has been pressed."""
    console = Console()
    with _noting_ctrl_c() as pressed, Live(console=console, auto_refresh=False) as live:

        def show() -> bool:
            due = time.monotonic() + SECONDS_A_STEP
            live.update(frame(simulation, console.width, console.height - 1), refresh=True)
            if console.is_terminal:
                time.sleep(max(0, due - time.monotonic()))
            return not pressed

        show()
        yield show
    if not console.is_terminal:
        console.line()


@contextmanager
def _noting_ctrl_c() -> Iterator[list[int]]:
    """Note Ctrl-C instead of raising, so that a run ends between steps and can be summed up."""
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, usual)


def frame(simulation: Simulation, columns: int, lines: int) -> Text:
    """Draw as much of the map as fits, from its top left corner, above the whole ocean's counts."""
    species = simulation.scenario.species
    looks = {code: (species[n].symbol, species[n].colour) for code, n in simulation.legend.items()}
    window = simulation.map[: max(1, lines - STATUS_LINES), :columns]
    text = Text(no_wrap=True, overflow="crop")
    for row in window.tolist():
        for code, cells in groupby(row):
            symbol, style = looks.get(code, (WATER_SYMBOL, "dim"))
            text.append(symbol * len(list(cells)), style)
        text.append("\n")
    for name, count in simulation.populations.items():
        text.append(f"{species[name].symbol} {name} {count:,}   ", species[name].colour)
    return text.append(f"\n{_status(simulation, *window.shape)}")


def _status(simulation: Simulation, lines: int, columns: int) -> str:
    whole = f"{simulation.scenario.width}x{simulation.scenario.height}"
    part = "" if whole == f"{columns}x{lines}" else f"   showing {columns}x{lines} of {whole}"
    return f"step {simulation.step:,}   seed {simulation.seed}{part}   Ctrl-C stops"
