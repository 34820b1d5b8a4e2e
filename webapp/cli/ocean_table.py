"""A run as CSV: a row a step, with each creature's number, births, and deaths by cause."""

import csv
from typing import TextIO

import numpy as np

from domain.ocean import AddSpecies, EditSpecies, History, Simulation
from domain.ocean.history import TALLY_HEADINGS
from domain.ocean.parameters import species_name


class StepTable:
    def __init__(self, file: TextIO, simulation: Simulation) -> None:
        self._names = _every_creature(simulation)
        self._writer = csv.writer(file, lineterminator="\n")
        header = [column.format(name) for column in TALLY_HEADINGS for name in self._names]
        start = [simulation.populations.get(name, 0) for name in self._names]
        self._writer.writerow(["step", *header])
        self._writer.writerow([simulation.step, *start, *[0] * (len(header) - len(start))])

    def add(self, history: History) -> None:
        by_tally = zip(*map(history.tallies, self._names), strict=True)
        columns = [column for tally in by_tally for column in tally]
        self._writer.writerows(np.column_stack([history.steps, *columns]).tolist())


def _every_creature(simulation: Simulation) -> list[str]:
    """A species that a recorded run brings in later has its columns from the start."""
    names = list(simulation.populations)
    for change in (entry.change for entry in simulation.log):
        if isinstance(change, AddSpecies):
            names.append(species_name(change.name))
        elif isinstance(change, EditSpecies) and change.rename:
            names.append(species_name(change.rename))
    return list(dict.fromkeys(names))
