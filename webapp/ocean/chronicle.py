"""What an ocean's charts show: each creature's numbers at each step, and what happened when."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Self

from domain.ocean import Extinction, History, LoggedChange, Paint, SetParameter, Simulation
from domain.ocean.history import TALLY_HEADINGS
from domain.ocean.parameters import label_of
from webapp.runs.series import Row, Series
from webapp.runs.world import Json

MOST_NAMES = 64
MOST_MARKS = 200
STEPS_IN_A_GESTURE = 20
BYTES_A_NUMBER = 40


@dataclass
class Chronicle:
    """A row is the step, then the TALLY_HEADINGS of each of `names`, which only ever grows."""

    series: Series
    names: list[str]
    extinctions: list[Extinction]

    @classmethod
    def starting(cls, simulation: Simulation) -> Self:
        chronicle = cls(Series(), [], [])
        chronicle.end_at(simulation)
        return chronicle

    @property
    def nbytes(self) -> int:
        return len(self.series.rows) * len(self.series.rows[-1]) * BYTES_A_NUMBER

    def add(self, history: History, simulation: Simulation) -> None:
        self._enrol([*history.populations, *simulation.populations])
        columns = [column for name in self.names for column in history.tallies(name)]
        rows = zip(*(column.tolist() for column in (history.steps, *columns)), strict=True)
        self.series.extend(rows, peaks=range(1, self._width, len(TALLY_HEADINGS)))
        self._note(history.extinctions)

    def end_at(self, simulation: Simulation) -> None:
        """Forget the future. A row counts before any change at its step, except for the first."""
        now, populations = simulation.step, simulation.populations
        self._enrol(populations)
        self.series.cut(now + 1)
        if all(row[0] == now for row in self.series.rows):
            start = [(populations.get(name, 0), 0, 0, 0, 0) for name in self.names]
            self.series.rows[:] = [(now, *chain(*start))]
        self.extinctions = [gone for gone in self.extinctions if gone.step <= now]
        self._note(simulation.extinctions)

    def marks(self, simulation: Simulation) -> list[Json]:
        """A drag of a slider or of the brush is many changes, but one mark: its last."""
        log = simulation.log
        ends = [old for old, new in pairwise(log) if not _one_gesture(old, new)]
        changes = [{"time": e.step, "label": _label(e)} for e in [*ends, *log[-1:]][-MOST_MARKS:]]
        deaths = self.extinctions[-MOST_MARKS:]
        graves = [(e.step, e.reason) for e in deaths] + self._species_lost(simulation)
        return changes + [{"time": step, "label": why, "grave": True} for step, why in graves]

    def _species_lost(self, simulation: Simulation) -> list[tuple[int, str]]:
        """When each species that is now missing died out, unless its whole group went with it."""
        told = {gone.step for gone in self.extinctions}
        return [
            (step, f"{label_of(name)} died out.")
            for name, count in simulation.populations.items()
            if not count and (step := self._emptied_at(name)) and step not in told
        ]

    def _emptied_at(self, name: str) -> int | None:
        if name not in self.names:
            return None
        column = 1 + self.names.index(name) * len(TALLY_HEADINGS)
        for later, earlier in pairwise(map(self._padded, reversed(self.series.rows))):
            if earlier[column] and not later[column]:
                return later[0]
        return None

    def table(self) -> Iterator[Iterable[object]]:
        """In the columns of `tidelife ocean run --csv`."""
        yield ["step", *(tally.format(name) for tally in TALLY_HEADINGS for name in self.names)]
        for row in map(self._padded, self.series.rows):
            by_tally = (row[1 + nth :: len(TALLY_HEADINGS)] for nth in range(len(TALLY_HEADINGS)))
            yield [row[0], *(number for numbers in by_tally for number in numbers)]

    def _enrol(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys([*self.names, *names]))[:MOST_NAMES]

    def _note(self, extinctions: Iterable[Extinction]) -> None:
        self.extinctions = list(dict.fromkeys([*self.extinctions, *extinctions]))

    def _padded(self, row: Row) -> Row:
        return row + (0,) * (self._width - len(row))

    @property
    def _width(self) -> int:
        return 1 + len(self.names) * len(TALLY_HEADINGS)


def _one_gesture(earlier: LoggedChange, later: LoggedChange) -> bool:
    soon = later.step - earlier.step <= STEPS_IN_A_GESTURE
    match earlier.change, later.change:
        case (SetParameter(key=a), SetParameter(key=b)) | (Paint(species=a), Paint(species=b)):
            return soon and a == b
    return False


def _label(entry: LoggedChange) -> str:
    if isinstance(change := entry.change, Paint):
        return f"Painted {change.species.replace('_', ' ')}" if change.species else "Erased"
    return entry.description or "A recorded change"
