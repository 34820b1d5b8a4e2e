"""What an ocean's charts show: each creature's numbers at each step, and what happened when."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from domain.ocean import (
    Extinction,
    History,
    LoggedChange,
    Paint,
    PaintField,
    PaintPlankton,
    Simulation,
)
from domain.ocean.analysis.columns import Column, Columns, tallies_of
from domain.ocean.run.lineage import Lineage, lineages
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.stock import STOCK
from webapp.worlds.ocean.log_index import MOST_MARKS, LogIndex
from webapp.worlds.series import Series
from webapp.worlds.world import Json

MOST_COLUMNS = 1200  # more than one ocean can have at a time
KINDS_WITH_PEAKS = ("population", "plankton", "state", "measure")  # a thinned chart keeps those
END_OF_RUN = "The recorded run ends here."
NO_COLOUR = "#809098"


class Death(NamedTuple):
    step: int
    words: str


@dataclass(frozen=True)
class OceanChart:
    """A chart's rows and marks. A row is the step, then a value for each of `columns`.

    Columns are only ever added, so an early row may be short. A row is counted before any change
    at its step, except for the first.
    """

    series: Series
    columns: tuple[Column, ...]
    deaths: tuple[Death, ...]
    index: LogIndex
    end: int | None = None  # the last step of a recorded run, until its past is changed

    @staticmethod
    def starting(simulation: Simulation) -> "OceanChart":
        end = simulation.furthest_step if simulation.furthest_step > simulation.step else None
        index = LogIndex.of(simulation.paged_log)
        return OceanChart(Series(), (), (), index, end).ending_at(simulation)

    def with_history(self, history: History, simulation: Simulation) -> "OceanChart":
        columns = self._columns_with(history, simulation.populations)
        peaks = (n for n, it in enumerate(columns, 1) if it.kind in KINDS_WITH_PEAKS)
        series = self.series.with_rows([*history.rows(columns)], peaks)
        chart = OceanChart(series, columns, self.deaths, self.index, self.end)
        if not history.losses:
            return chart
        return chart._with_deaths(simulation, history.losses, history.extinctions)

    def with_change(self, simulation: Simulation) -> "OceanChart":
        """Return the chart after the change that the simulation has just made."""
        index = self.index.with_change(simulation.paged_log, simulation.changes_made - 1)
        end = self.end if self.end and self.end <= simulation.step else None
        return replace(self, index=index, end=end).ending_at(simulation)

    def ending_at(self, simulation: Simulation) -> "OceanChart":
        """Return the chart without anything later than the simulation's step."""
        now, present = simulation.step, simulation.present()
        columns = self._columns_with(present)
        series = self.series.before(now + 1)
        if not series or series.start == now:
            series = Series.of(present.rows(columns))
        deaths = tuple(death for death in self.deaths if death.step <= now)
        chart = replace(self, series=series, columns=columns, deaths=deaths)
        return chart.with_the_dead(simulation)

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

    def _columns_with(self, history: History, newcomers: Iterable[str] = ()) -> tuple[Column, ...]:
        every = [*self.columns, *tallies_of(newcomers), *history.recorded]
        return tuple(dict.fromkeys(every))[:MOST_COLUMNS]

    # ----- For the page -----

    def marks(self, simulation: Simulation) -> list[Json]:
        changes = (simulation.paged_log[nth] for nth in self.index.gestures)
        return [
            *({"time": entry.step, "label": _label(entry, simulation)} for entry in changes),
            *([{"time": self.end, "label": END_OF_RUN}] if self.end else []),
            *({"time": step, "label": words, "grave": True} for step, words in self.deaths),
        ]

    def lines(self, simulation: Simulation) -> list[Json]:
        """Describe the lines of each species that the run ever has, under whatever names."""
        changes = (simulation.paged_log[nth] for nth in self.index.species_changes)
        everyone = lineages(simulation.origin, changes, simulation.scenario, simulation.step)
        lines = [
            {"id": nth, "spans": [*self._spans(lineage)], **_looks(lineage, simulation)}
            for nth, lineage in enumerate(everyone)
        ]
        return [line for line in lines if line["isCreature"] or line["spans"]]

    def _spans(self, lineage: Lineage) -> Iterator[Json]:
        """Give the columns that hold a line's numbers, from `after` one step `until` another."""
        for (step, name), following in zip_longest(lineage.namings, lineage.namings[1:]):
            after = step or -1  # the row of step 0 is counted after its changes
            until = (following.step or -1) if following else None
            places = {_key(it): n for n, it in enumerate(self.columns, 1) if it.species == name}
            if places and after != until:
                yield {"columns": places, "after": after, "until": until}

    def place_of(self, column: Column) -> int | None:
        """Tell where in a row a column is."""
        return 1 + self.columns.index(column) if column in self.columns else None

    def chief_columns(self) -> dict[str, int]:
        """Name all columns but those of births and deaths, each with its place in a row."""
        kinds = (*KINDS_WITH_PEAKS, "mean", "gene")
        columns = Columns(self.columns)
        return {
            columns.heading(column).replace("_", " ").capitalize(): 1 + self.columns.index(column)
            for column in columns.of_kind(*kinds)
        }

    @property
    def causes(self) -> list[str]:
        """List a model's own causes of death."""
        return [*dict.fromkeys(column.name for column in self.columns if column.kind == "cause")]

    def table(self) -> Iterator[Iterable[object]]:
        """Give the rows under the headings of `tidelife ocean run --csv`."""
        columns = Columns(self.columns)
        yield columns.header
        for step, *values in self.series.rows:
            known = dict(zip(self.columns, values, strict=False))
            yield [step, *(known.get(column, column.if_unrecorded) for column in columns)]


def _key(column: Column) -> str:
    """Name a species' column for the page: "born", "mean dodge", "state health ill" and so on."""
    kind = "mean" if column.kind == "gene" else column.kind
    return " ".join(filter(None, [kind, column.name, column.value]))


def _looks(lineage: Lineage, simulation: Simulation) -> Json:
    name, scenario = lineage.name_at(simulation.step), simulation.scenario
    species = scenario.species.get(name or "")
    return {
        "name": name,
        "label": scenario.label(name) if name else lineage.label,
        "colour": species.colour if species else lineage.colour or NO_COLOUR,
        "isCreature": STOCK[lineage.base].is_creature,
        "isHunter": STOCK[lineage.base].is_hunter,
        "isRemoved": name is None and lineage.namings[0].step <= simulation.step,
    }


def _label(entry: LoggedChange, simulation: Simulation) -> str:
    if isinstance(entry.change, PaintPlankton):
        return "Cleared plankton" if entry.change.bare else "Painted plankton"
    if isinstance(entry.change, PaintField):
        return f"Painted {entry.change.field}"
    if isinstance(entry.change, Paint):
        name = entry.change.species
        return f"Painted {simulation.scenario.spoken(standard_key(name))}" if name else "Erased"
    return entry.description or "A recorded change"
