"""A run as CSV: a row a step, with each creature's number, births, and deaths by cause."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO

from domain.errors import InputError
from domain.ocean.analysis.history import Columns, History
from domain.ocean.analysis.recorder import present_of
from domain.ocean.run.changes import AddSpecies, Change, EditSpecies, RemoveSpecies, SetParameter
from domain.ocean.run.recording import Recording
from domain.ocean.run.simulation import Simulation
from domain.ocean.run.state import State
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.species import read_table
from domain.progress import OnProgress


class StepTable:
    """A CSV file that a run's rows are written to as they come."""

    def __init__(self, file: TextIO, simulation: Simulation) -> None:
        self._columns = _every_column(simulation)
        self._writer = csv.writer(file, lineterminator="\n")
        self._writer.writerow(self._columns.header)
        self.add(simulation.present())

    def add(self, history: History) -> None:
        self._writer.writerows(self._columns.rows(history))


def replayed_table(recording: Recording, on_progress: OnProgress) -> Iterator[Iterable[object]]:
    simulation = Simulation.from_recording(recording, rewindable=False)
    columns = _every_column(simulation)
    steps = simulation.furthest_step
    yield columns.header
    yield from map(list, columns.rows(simulation.present()))
    while simulation.step < steps:
        on_progress(simulation.step / steps)
        history = simulation.advance(min(simulation.batch, steps - simulation.step))
        yield from map(list, columns.rows(history))


def _every_column(simulation: Simulation) -> Columns:
    """Return the columns of a whole run, including those that its later changes will add.

    Its changes are tried on a tiny, empty ocean. One that fails will fail again in its turn.
    """
    columns = Columns.of(simulation.present())
    later = [entry.change for entry in simulation.log[simulation.changes_made :]]
    if changes := [*filter(_may_add_columns, later)]:
        tiny = simulation.scenario.emptied().with_settings({"width": 3, "height": 3})
        state = State.start(tiny, seed=0, runs_python=False)
        for change in changes:
            with suppress(InputError):
                _without_scattering(change).make(state)
            columns |= Columns.of(present_of(state.engine, 0))
    return columns


def _without_scattering(change: Change) -> Change:
    if not isinstance(change, AddSpecies | EditSpecies):
        return change
    settings = read_table(change.name, change.settings) | {"count": 0}
    return change.model_copy(update={"settings": settings})


def _may_add_columns(change: Change) -> bool:
    if isinstance(change, SetParameter):
        return standard_key(change.key).endswith(("evolves", "regrow_after"))
    return isinstance(change, AddSpecies | EditSpecies | RemoveSpecies)
