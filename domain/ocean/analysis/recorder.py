"""From the engine's rows, which go by code, to a History, which goes by column."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from domain.ocean.analysis.columns import PLANKTON, TALLY_KINDS, Column
from domain.ocean.analysis.history import Extinction, History, SpeciesLoss, blank
from domain.ocean.model.arrays import GENES, POPULATION, STOCK_TALLIES, TALLIES, UNIT, WATER, Array
from domain.ocean.model.engine import Engine

Numbers = dict[Column, Array]  # of some steps
Measured = Mapping[str, float | None]  # the last value of each measure


def numbers_of(engine: Engine, rows: Array, measured: Measured) -> Numbers:
    """Name the numbers in the rows that an engine has just written.

    States and measures are read as they are now, so an ocean that has any takes single steps.
    """
    numbers = dict(_tallies(engine, rows))
    if engine.world.is_plain and not measured:
        return numbers
    if engine.world.regrow_after:
        numbers[PLANKTON] = rows[:, WATER, POPULATION]
    numbers.update(_means(engine, rows))
    numbers.update(_state_counts(engine))
    for name, value in measured.items():
        numbers[Column("measure", name=name)] = np.array([value], float)
    return numbers


def _tallies(engine: Engine, rows: Array) -> Iterator[tuple[Column, Array]]:
    for name, code in engine.creatures.items():
        tallies = rows[:, code].T
        for kind, values in zip(TALLY_KINDS, tallies, strict=False):
            yield Column(kind, name), values
        for tally, cause in enumerate(engine.causes, STOCK_TALLIES):
            yield Column("cause", name, cause), tallies[tally]


def _means(engine: Engine, rows: Array) -> Iterator[tuple[Column, Array]]:
    for name, genes in engine.evolving.items():
        own = rows[:, engine.codes[name]]
        for gene in genes:
            mean = own[:, TALLIES + engine.layout(name).columns[gene]] / UNIT
            column = Column("mean" if gene in GENES else "gene", name, gene)
            yield column, np.where(own[:, POPULATION], mean, np.nan)


def _state_counts(engine: Engine) -> Iterator[tuple[Column, Array]]:
    for name in engine.codes:
        for state, values in engine.layout(name).states.items():
            counts = np.bincount(engine.states_of(name, state), minlength=len(values))
            for value, count in zip(values, counts[:, np.newaxis], strict=True):
                yield Column("state", name, state, value), count


class Recorder:
    def __init__(self, step: int, most_steps: int) -> None:
        """Prepare for at most `most_steps` rows, starting with the step after `step`."""
        self._first = step + 1
        self._most = most_steps
        self._taken = 0
        self._recorded: Numbers = {}
        self._losses: list[SpeciesLoss] = []
        self.extinctions: list[Extinction] = []

    def add(self, count: int, numbers: Numbers, losses: Iterable[SpeciesLoss] = ()) -> None:
        """Add the numbers of `count` steps. With none, it only notes which columns there are."""
        steps = slice(self._taken, self._taken + count)
        self._taken += count
        self._losses += losses
        for column, values in numbers.items():
            if column not in self._recorded:
                self._recorded[column] = blank(column, self._most)
            self._recorded[column][steps] = values

    def history(self, colours: dict[str, str]) -> History:
        return History(
            np.arange(self._first, self._first + self._taken),
            {column: values[: self._taken] for column, values in self._recorded.items()},
            tuple(self.extinctions),
            tuple(self._losses),
            colours,
        )
