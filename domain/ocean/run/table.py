"""A run as CSV: a row a step, with each creature's number, births, and deaths by cause."""

import csv
from collections.abc import Callable, Iterator
from typing import TextIO

import numpy as np

from domain.ocean.analysis.history import TALLY_HEADINGS, History
from domain.ocean.run.changes import AddSpecies, EditSpecies
from domain.ocean.run.recording import Recording
from domain.ocean.run.simulation import Simulation
from domain.ocean.scenario.names import species_name
from domain.ocean.scenario.species import read_table
from domain.ocean.scenario.stock import STOCK

Row = list[object]


class StepTable:
    """Writes a run's rows as they come."""

    def __init__(self, file: TextIO, simulation: Simulation) -> None:
        self._names = _every_creature(simulation)
        self._writer = csv.writer(file, lineterminator="\n")
        self._writer.writerows(_first_rows(simulation, self._names))

    def add(self, history: History) -> None:
        self._writer.writerows(_rows(history, self._names))


def replayed_table(recording: Recording, on_progress: Callable[[float], None]) -> Iterator[Row]:
    simulation = Simulation.from_recording(recording, rewindable=False)
    names, steps = _every_creature(simulation), simulation.furthest_step
    yield from _first_rows(simulation, names)
    while simulation.step < steps:
        on_progress(simulation.step / steps)
        yield from _rows(simulation.advance(min(simulation.batch, steps - simulation.step)), names)


def _first_rows(simulation: Simulation, names: list[str]) -> list[Row]:
    header = [column.format(name) for column in TALLY_HEADINGS for name in names]
    start = [simulation.populations.get(name, 0) for name in names]
    return [["step", *header], [simulation.step, *start, *[0] * (len(header) - len(start))]]


def _rows(history: History, names: list[str]) -> list[Row]:
    by_tally = zip(*map(history.tallies, names), strict=True)
    columns = [column for tally in by_tally for column in tally]
    return [*np.column_stack([history.steps, *columns]).tolist()]


def _every_creature(simulation: Simulation) -> list[str]:
    """A species that a recorded run brings in later has its columns from the start."""
    names = list(simulation.populations)
    for change in (entry.change for entry in simulation.log):
        match change:
            case AddSpecies(name=name, settings=settings, python=python):
                usual = python.based_on if python else name
                if _is_creature(read_table(name, settings).get("based_on", usual), names):
                    names.append(species_name(name))
            case EditSpecies(name=name, rename=str(rename)) if _is_creature(name, names):
                names.append(species_name(rename))
    return list(dict.fromkeys(names))


def _is_creature(text: str, creatures: list[str]) -> bool:
    name = species_name(text)
    return STOCK[name].is_creature if name in STOCK else name in creatures
