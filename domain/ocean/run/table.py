"""A run as CSV: a row a step, with each creature's number, births, and deaths by cause."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from domain.errors import InputError
from domain.ocean.analysis.columns import Columns
from domain.ocean.analysis.history import History
from domain.ocean.analysis.step_csv import WriteRows, step_csv
from domain.ocean.run.changes import (
    AddSpecies,
    Change,
    EditOcean,
    EditSpecies,
    RemoveSpecies,
    SetParameter,
)
from domain.ocean.run.recording import Recording
from domain.ocean.run.simulation import Simulation
from domain.ocean.run.state import RunState
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.species import read_table
from domain.progress import OnProgress


@contextmanager
def step_table(write: WriteRows, simulation: Simulation) -> Iterator[Callable[[History], None]]:
    """Write a run's header and present row, and give a function that adds those that follow."""
    whole_run = Recording(simulation.scenario, log=simulation.log)
    may_grow = bool(whole_run.classes or whole_run.codes)
    with step_csv(write, _every_column(simulation), may_grow) as table:
        table.add(simulation.present())
        yield table.add


def replayed_table(recording: Recording, on_progress: OnProgress) -> Iterator[Iterable[object]]:
    simulation = Simulation.from_recording(recording, rewindable=False)
    steps = simulation.furthest_step
    written: list[Iterable[object]] = []
    with step_table(written.extend, simulation) as add:
        while simulation.step < steps:
            on_progress(simulation.step / steps)
            add(simulation.advance(min(simulation.batch, steps - simulation.step)))
            yield from written
            written.clear()
    yield from written


def _every_column(simulation: Simulation) -> Columns:
    """Return the columns of a whole run, including those that its later changes will add.

    Its changes are tried on a tiny, empty ocean. One that fails will fail again in its turn.
    """
    columns = simulation.present().columns
    later = [entry.change for entry in simulation.log[simulation.changes_made :]]
    if changes := [*filter(_may_add_columns, later)]:
        tiny = simulation.scenario.emptied().with_settings({"width": 3, "height": 3})
        state = RunState.start(tiny, seed=0, runs_python=False)
        for change in changes:
            with suppress(InputError):
                _without_scattering(change).make(state)
            columns |= state.present().columns
    return columns


def _without_scattering(change: Change) -> Change:
    if not isinstance(change, AddSpecies | EditSpecies):
        return change
    settings = read_table(change.name, change.settings) | {"count": 0}
    return change.model_copy(update={"settings": settings})


def _may_add_columns(change: Change) -> bool:
    if isinstance(change, SetParameter):
        return standard_key(change.key).endswith(("evolves", "regrow_after"))
    return isinstance(change, AddSpecies | EditSpecies | RemoveSpecies | EditOcean)
