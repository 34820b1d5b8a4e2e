"""A run as CSV: a row a step, with each creature's number, births, and deaths by cause."""

import csv
from typing import TextIO

import numpy as np

from domain.ocean.changes import AddSpecies, EditSpecies
from domain.ocean.history import TALLY_HEADINGS, History
from domain.ocean.objects import STOCK, Prey
from domain.ocean.parameters import species_name
from domain.ocean.simulation import Simulation
from domain.ocean.species import read_table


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
        match change:
            case AddSpecies(name=name, settings=settings):
                if _is_creature(read_table(name, settings).get("based_on", name), names):
                    names.append(species_name(name))
            case EditSpecies(name=name, rename=str(rename)) if _is_creature(name, names):
                names.append(species_name(rename))
    return list(dict.fromkeys(names))


def _is_creature(text: str, creatures: list[str]) -> bool:
    name = species_name(text)
    return issubclass(STOCK[name], Prey) if name in STOCK else name in creatures
