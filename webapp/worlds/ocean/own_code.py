"""An ocean's own code, from the Code panel: checking it, and getting the sandbox ready for it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from domain.errors import InputError
from domain.ocean import CodeError, Scenario, Simulation, run_code, scenario_of_code
from domain.ocean.run.arrivals import changes_for_code
from domain.ocean.sandbox.module import module_of
from domain.ocean.sandbox.scenarios import check_new_code
from webapp.worlds.ocean.chart import OceanChart
from webapp.worlds.ocean.printout import Printout
from webapp.worlds.ocean.undo import OceanSnapshot

# What the editor shows in an ocean that has no code yet.
FIRST_CODE = '''\
from tidelife import Predator, Prey, Trait


class Minnow(Prey):
    """A fish that looks before it swims."""

    colour = "#3a48ee"
    caution = Trait(0.3, 0, 1, "The chance that it looks.")

    def choose_move(self, cells):
        if self.ocean.random.random() < self.caution:
            return min(cells, key=predators_beside)
        return super().choose_move(cells)


def predators_beside(cell):
    around = [each.object for each in cell.neighbours]
    return sum(isinstance(it, Predator) for it in around)
'''


class Check(NamedTuple):
    """What came of running a text's own statements."""

    code: str
    error: str | None
    printed: list[str]


def checked(code: str) -> Check:
    printout = Printout()
    try:
        with printout.listening(0):
            if code.strip():
                check_new_code(code)
    except CodeError as error:
        return Check(code, error.sentence, printout.lines())
    return Check(code, None, printout.lines())


@contextmanager
def blaming_the_file() -> Iterator[None]:
    """Tell an error in this block as one of a file's code, and not of the present ocean's."""
    try:
        yield
    except CodeError as error:
        raise InputError(f"The code in that file has an error. {error.sentence}") from None


@cache
def warm_up_sandbox() -> None:
    """Call each of the sandbox's kernels, which compiles it or loads it from the cache."""
    simulation = Simulation(Scenario(width=8, height=8), seed=0)
    run_code(simulation, FIRST_CODE)
    simulation.advance()


def may_hold_code(state: bytes) -> bool:
    """Tell whether a saved ocean may have code, without opening it. Its JSON is not compressed."""
    return re.search(rb'"code": ?"[^"]', state) is not None


def with_code(start: OceanSnapshot, code: str) -> tuple[Simulation, OceanChart]:
    """Return a copy of a run that has been given this code, and its chart."""
    with Printout().listening(0):  # what the text's own statements print has come with its check
        if code.strip():
            module_of(code)
    simulation, chart = Simulation.from_snapshot(start.simulation), start.chart
    for change in changes_for_code(lambda: simulation, code):
        simulation.apply(change)
        chart = chart.with_change(simulation)
    return simulation, chart


def new_start(simulation: Simulation) -> Scenario | None:
    """Give the ocean that the code's `settings` describe, unless the run began with the same."""
    code, title = simulation.scenario.code, simulation.scenario.title
    if not code or _settings_in(code) in (None, _settings_in(simulation.origin.code)):
        return None
    return scenario_of_code(code, title if title and simulation.origin.code else "My model")


def _settings_in(code: str | None) -> object:
    return getattr(module_of(code).ocean, "settings", None) if code else None
