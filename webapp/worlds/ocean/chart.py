"""What an ocean's charts show: each creature's numbers at each step, and what happened when."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from domain.ocean import Extinction, History, LoggedChange, Paint, PaintPlankton, Simulation
from domain.ocean.analysis.history import TALLY_HEADINGS, Columns
from domain.ocean.model.arrays import GENES, UNIT, Array
from domain.ocean.run.lineage import Lineage, lineages
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.stock import STOCK
from webapp.worlds.ocean.log_index import MOST_MARKS, LogIndex
from webapp.worlds.series import Series
from webapp.worlds.world import Json

MOST_NAMES = 64
PLANKTON, MEANS = "(plankton)", "(means of {})"
END_OF_RUN = "The recorded run ends here."
NO_COLOUR = "#809098"


class Death(NamedTuple):
    step: int
    words: str


@dataclass(frozen=True)
class OceanChart:
    """A row is the step, then the TALLY_HEADINGS of each of `names`, which only ever grows.

    Two kinds of name are no species', and have other columns in the same room. PLANKTON has the
    cells with some. MEANS has each gene's mean in units, plus 1, or 0 where there is none.

    It counts before any change at its step, except for the first.
    """

    series: Series
    names: tuple[str, ...]
    deaths: tuple[Death, ...]
    index: LogIndex
    end: int | None = None  # of a recorded run, until its past is changed

    @staticmethod
    def starting(simulation: Simulation) -> "OceanChart":
        end = simulation.furthest_step if simulation.furthest_step > simulation.step else None
        index = LogIndex.of(simulation.paged_log)
        return OceanChart(Series(), (), (), index, end).ending_at(simulation)

    def with_history(self, history: History, simulation: Simulation) -> "OceanChart":
        names = self._names_with([*_names_in(history), *simulation.populations])
        rows = _rows(history, names)
        series = self.series.with_rows(rows, range(1, len(rows[0]), len(TALLY_HEADINGS)))
        chart = OceanChart(series, names, self.deaths, self.index, self.end)
        if not history.losses:
            return chart
        return chart._with_deaths(simulation, history.losses, history.extinctions)

    def with_change(self, simulation: Simulation) -> "OceanChart":
        """After the latest change in the simulation's log."""
        index = self.index.with_change(simulation.paged_log, simulation.changes_made - 1)
        end = self.end if self.end and self.end <= simulation.step else None
        return replace(self, index=index, end=end).ending_at(simulation)

    def ending_at(self, simulation: Simulation) -> "OceanChart":
        """Without the future."""
        now, present = simulation.step, simulation.present()
        names, series = self._names_with(_names_in(present)), self.series.before(now + 1)
        if not series or series.start == now:
            series = Series.of(_rows(present, names))
        deaths = tuple(death for death in self.deaths if death.step <= now)
        return replace(self, series=series, names=names, deaths=deaths).with_the_dead(simulation)

    def with_the_dead(self, simulation: Simulation) -> "OceanChart":
        losses = [(step, name) for name, step in simulation.extinct_at.items()]
        return self._with_deaths(simulation, losses, simulation.extinctions)

    def _with_deaths(
        self,
        simulation: Simulation,
        losses: Iterable[tuple[int, str]],
        groups: Iterable[Extinction],
    ) -> "OceanChart":
        new = [Death(at, f"{simulation.scenario.label(name)} died out.") for at, name in losses]
        new += [Death(gone.step, gone.reason) for gone in groups]
        return replace(self, deaths=tuple(dict.fromkeys([*self.deaths, *new]))[-MOST_MARKS:])

    def _names_with(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.names, *names]))[:MOST_NAMES]

    # ----- For the page -----

    def marks(self, simulation: Simulation) -> list[Json]:
        changes = (simulation.paged_log[nth] for nth in self.index.gestures)
        return [
            *({"time": entry.step, "label": _label(entry, simulation)} for entry in changes),
            *([{"time": self.end, "label": END_OF_RUN}] if self.end else []),
            *({"time": step, "label": words, "grave": True} for step, words in self.deaths),
        ]

    def lines(self, simulation: Simulation) -> list[Json]:
        """One for each creature that the run ever has, under whatever names."""
        changes = (simulation.paged_log[nth] for nth in self.index.species_changes)
        return [
            {
                "id": nth,
                "spans": [*self._spans(lineage)],
                "meanSpans": [*self._spans(lineage, MEANS)],
            }
            | _looks(lineage, simulation)
            for nth, lineage in enumerate(lineages(simulation.origin, changes))
            if STOCK[lineage.base].is_creature
        ]

    def _spans(self, lineage: Lineage, form: str = "{}") -> Iterator[Json]:
        """The column that holds a line's numbers for the rows `after` one step, `until` another."""
        for (step, name), following in zip_longest(lineage.namings, lineage.namings[1:]):
            after, until = step or -1, following and (following.step or -1)
            if name and (column := self.column_of(form.format(name))) and after != until:
                yield {"column": column, "after": after, "until": until}

    def column_of(self, name: str) -> int | None:
        return 1 + self.names.index(name) * len(TALLY_HEADINGS) if name in self.names else None

    def table(self) -> Iterator[Iterable[object]]:
        """In the columns of `tidelife ocean run --csv`."""
        width = 1 + len(self.names) * len(TALLY_HEADINGS)
        numbers = np.array([row + (0,) * (width - len(row)) for row in self.series.rows])
        columns, places = self._columns_of(numbers)
        yield columns.header
        first_mean = len(places) - len(columns.evolving)
        for row in numbers[:, places].tolist():
            yield row[:first_mean] + [(it - 1) / UNIT if it else None for it in row[first_mean:]]

    def _columns_of(self, numbers: Array) -> tuple[Columns, list[int]]:
        """A table's, and where each is in a row."""
        starts = {name: self.column_of(name) or 0 for name in self.names}
        creatures = tuple(name for name in self.names if not name.startswith("("))
        means = {
            (name, gene): start + nth
            for name in creatures
            if (start := starts.get(MEANS.format(name)))
            for nth, gene in enumerate(GENES)
            if numbers[:, start + nth].any()
        }
        tallies = [starts[name] + nth for nth in range(len(TALLY_HEADINGS)) for name in creatures]
        plankton = [starts[PLANKTON]] if PLANKTON in starts else []
        return Columns(creatures, bool(plankton), (*means,)), [
            0,
            *tallies,
            *plankton,
            *means.values(),
        ]


def _names_in(history: History) -> list[str]:
    plankton = [PLANKTON] * (history.plankton is not None)
    return [*history.populations, *plankton, *map(MEANS.format, history.means)]


def _rows(history: History, names: Iterable[str]) -> list[tuple[int, ...]]:
    others: dict[str, list[Array]] = {
        MEANS.format(name): [_in_units(history.mean_of(name, gene)) for gene in GENES]
        for name in history.means
    }
    if history.plankton is not None:
        others[PLANKTON] = [history.plankton]
    columns = [history.steps]
    for name in names:
        own = others.get(name, [])
        columns += own + history.tallies(name)[len(own) :]  # zeros, for a name that is no species'
    return [*zip(*(column.tolist() for column in columns), strict=True)]


def _in_units(means: Array) -> Array:
    return np.asarray(np.nan_to_num(means * UNIT + 1.5), int)


def _looks(lineage: Lineage, simulation: Simulation) -> Json:
    name, scenario = lineage.name_at(simulation.step), simulation.scenario
    species = scenario.species.get(name or "")
    return {
        "name": name,
        "label": scenario.label(name) if name else lineage.label,
        "colour": species.colour if species else lineage.colour or NO_COLOUR,
        "isHunter": STOCK[lineage.base].is_hunter,
        "isRemoved": name is None and lineage.namings[0].step <= simulation.step,
    }


def _label(entry: LoggedChange, simulation: Simulation) -> str:
    if isinstance(entry.change, PaintPlankton):
        return "Cleared plankton" if entry.change.bare else "Painted plankton"
    if isinstance(change := entry.change, Paint):
        species = change.species and simulation.scenario.spoken(standard_key(change.species))
        return f"Painted {species}" if species else "Erased"
    return entry.description or "A recorded change"
