"""A run's numbers as panels of a figure, in little memory however long the run is."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from domain.charts.figure import Axis, Figure, Mark, Plot, Series
from domain.charts.files import chart_file
from domain.ocean.model.arrays import Array
from domain.pictures import INK

MOST_POINTS = 6000  # of a line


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


class Traces(dict[str, Trace]):
    """The lines of one panel, by name."""

    def add(self, steps: Array, lines: Mapping[str, Array]) -> None:
        for name, values in lines.items():
            self.setdefault(name, Trace()).add(steps, values)

    def plot(
        self,
        title: str,
        colours: Mapping[str, str],
        labels: Mapping[str, str] | None = None,
        hunters: Collection[str] = (),
        marks: Iterable[Mark] = (),
    ) -> Plot:
        """Draw them against the step. Hunters are few, so they have an axis of their own."""
        right = hunters if set(self).difference(hunters) else ()
        series = [
            trace.series((labels or {}).get(name, name), colours.get(name, INK), name in right)
            for name, trace in self.items()
        ]
        ends = [step for trace in self.values() for step in trace.ends] or [0]
        return Plot(
            x=Axis(title="Step", limits=(min(ends), max(*ends, min(ends) + 10))),
            y=Axis(title=title, from_zero=True),
            right=Axis(title=f"{title} of hunters", from_zero=True),
            series=series,
            marks=[*marks],
        )


def populations_svg(steps: Array, lines: Mapping[str, Array], colours: Mapping[str, str]) -> str:
    """Draw a history's populations as SVG, for a notebook."""
    (traces := Traces()).add(steps, lines)
    svg = chart_file(Figure(panels=[traces.plot("Population", colours)]), "svg").decode()
    return svg[svg.index("<svg") :]


def _peaks(steps: Array, values: Array) -> Array:
    """Return the places of both ends, and of the lowest and highest value in each stretch."""
    edges = np.linspace(steps[0], steps[-1], MOST_POINTS // 4)
    stretches = np.searchsorted(edges, steps)
    starts = np.flatnonzero(np.diff(stretches, prepend=-1))
    lowest, highest = (np.lexsort((it, stretches))[starts] for it in (values, -values))
    return np.unique([0, *lowest, *highest, len(steps) - 1])
