"""A run's numbers as panels of a figure, in little memory however long the run is."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from domain.charts.figure import MOST_PANELS, Axis, Figure, Mark, Plot, Series
from domain.charts.files import chart_file
from domain.ocean.analysis.columns import PLANKTON, Column, Columns
from domain.ocean.model.arrays import Array
from domain.pictures import INK

MOST_POINTS = 6000  # of a line
PLANKTON_COLOUR = "#009e73"
COUNTED, APART = ("population", "plankton", "state"), ("mean", "gene", "measure")


class Trace:
    """A line that grows step by step. Once long, it keeps each stretch's lowest and highest."""

    def __init__(self) -> None:
        self._steps: Array = np.empty(0, np.int64)
        self._values: Array = np.empty(0)

    def add(self, steps: Array, values: Array) -> None:
        self._steps = np.concatenate([self._steps, steps])
        self._values = np.concatenate([self._values, values])
        if len(self._steps) > MOST_POINTS:
            kept = _peaks(self._steps, self._values)
            self._steps, self._values = self._steps[kept], self._values[kept]

    def series(self, label: str, colour: str, right: bool = False) -> Series:
        values = [None if np.isnan(it) else it for it in self._values.tolist()]
        return Series(label=label, colour=colour, x=self._steps.tolist(), y=values, right=right)

    @property
    def ends(self) -> list[int]:
        return [*self._steps[:1].tolist(), *self._steps[-1:].tolist()]


class RunCharts:
    """A run's lines: populations and states on one panel, and each mean or measure on its own."""

    def __init__(self) -> None:
        self._traces: dict[Column, Trace] = {}
        self._colours = {PLANKTON.heading: PLANKTON_COLOUR}

    def add(
        self, steps: Array, recorded: Mapping[Column, Array], colours: Mapping[str, str]
    ) -> None:
        """Add some steps' numbers. The `colours` go by the headings of the columns."""
        self._colours |= colours
        for column, values in recorded.items():
            if column.kind in (*COUNTED, *APART):
                self._traces.setdefault(column, Trace()).add(steps, values)

    def panels(
        self, labels: Mapping[str, str], hunters: Collection[str], marks: Sequence[Mark]
    ) -> list[Plot]:
        """Lay the lines out. Hunters are few, so they have an axis of their own."""
        columns = Columns(self._traces)
        counted = columns.of_kind(*COUNTED)
        right = hunters if any(it.species not in hunters for it in counted) else ()
        lines = [self._series(it, labels, it.species in right) for it in counted]
        population = Axis(title="Population", from_zero=True)
        hunter_axis = Axis(title="Population of hunters", from_zero=True)
        panels = [
            Plot(x=self._steps(), y=population, right=hunter_axis, series=lines, marks=[*marks])
        ]
        for column in columns.of_kind(*APART):
            line = self._series(column, labels)
            panels.append(Plot(x=self._steps(), y=Axis(title=line.label), series=[line]))
        return panels[:MOST_PANELS]

    def notebook_svg(self) -> str:
        svg = chart_file(Figure(panels=[*self.panels({}, (), ())]), "svg").decode()
        return svg[svg.index("<svg") :]

    def _series(self, column: Column, labels: Mapping[str, str], right: bool = False) -> Series:
        whose = labels.get(column.species, column.species)
        words = {
            "population": whose,
            "plankton": "Plankton",
            "state": f"{whose} {column.value}",
            "measure": labels.get(column.name, column.name),
        }
        label = words.get(column.kind, f"{whose} mean {column.name}")
        colour = self._colours.get(column.heading) or self._colours.get(column.species, INK)
        return self._traces[column].series(label, colour, right)

    def _steps(self) -> Axis:
        ends = [step for trace in self._traces.values() for step in trace.ends] or [0]
        return Axis(title="Step", limits=(min(ends), max(*ends, min(ends) + 10)))


def _peaks(steps: Array, values: Array) -> Array:
    """Return the places of both ends, and of the lowest and highest value in each stretch."""
    edges = np.linspace(steps[0], steps[-1], MOST_POINTS // 4)
    stretches = np.searchsorted(edges, steps)
    starts = np.flatnonzero(np.diff(stretches, prepend=-1))
    lowest, highest = (np.lexsort((it, stretches))[starts] for it in (values, -values))
    return np.unique([0, *lowest, *highest, len(steps) - 1])
