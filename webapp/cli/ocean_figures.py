"""`--figure`: a run's populations, or a sweep's numbers, as a chart for a report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, product
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple, cast

import click
from numpy import format_float_positional

from domain.charts.figure import (
    MEDIA_TYPES,
    MOST_PANELS,
    Axis,
    Figure,
    Format,
    Mark,
    Plot,
    Series,
    Swatch,
    Tile,
    TileMap,
)
from domain.charts.files import chart_file
from domain.errors import InputError
from domain.files import write_file
from domain.ocean import History, Row, Simulation, Sweep
from domain.ocean.analysis.charts import RunCharts
from domain.ocean.scenario.names import words_of
from domain.ocean.sweeps.numbers import numbers_for
from domain.ocean.sweeps.row import with_unplanned
from domain.ocean.sweeps.sweep import columns_of
from domain.words import counted
from webapp.cli.output import warn
from webapp.web.pages.experiments.creatures import Creatures
from webapp.web.pages.experiments.measures import measures_of
from webapp.web.pages.experiments.outcomes import LOOKS, look_of

ACCENT, DANGER = "#0b6e6b", "#a8261b"


def _figure_path(name: str) -> Path:
    path = Path(name)
    if path.suffix.lower()[1:] not in MEDIA_TYPES:
        raise ValueError("this writes an SVG or a PNG, so end its name with .svg or .png")
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")
    return path


figure_option = click.option(
    "--figure", type=_figure_path, metavar="FILE", help="Draw a chart here, as .svg or .png."
)


def _write(path: Path, figure: Figure) -> None:
    write_file(path, chart_file(figure, cast(Format, path.suffix.lower()[1:])))


class RunFigure:
    """Gathers a run's histories as they come, and then draws them."""

    def __init__(self, path: Path, simulation: Simulation) -> None:
        self._path, self._simulation = path, simulation
        self._charts = RunCharts()
        self._labels: dict[str, str] = {}
        self._hunters: set[str] = set()
        self.add(simulation.present())

    def add(self, history: History) -> None:
        self._charts.add(history.steps, history.recorded, history.colours)
        scenario = self._simulation.scenario
        for name, species in scenario.species.items():  # a recorded run may remove one later
            self._labels[name] = scenario.label(name)
            if species.is_hunter:
                self._hunters.add(name)
        for measure in history.columns.of_kind("measure"):
            self._labels[measure.name] = words_of(measure.name)

    def write(self) -> None:
        run = self._simulation
        caption = f"{counted(run.step, 'step')} from seed {run.seed}."
        title = run.scenario.title or "Populations"
        _write(self._path, Figure(title=title, caption=caption, panels=[*self._panels()]))

    def _panels(self) -> list[Plot]:
        marks = [
            Mark(x=step, label=f"{self._labels.get(name, name)} died out.", kind="grave")
            for name, step in self._simulation.extinct_at.items()
        ]
        return self._charts.panels(self._labels, self._hunters, marks)


class Number(NamedTuple):
    """A column of a sweep's rows. A `late` one is of a run's second half."""

    key: str
    label: str
    late: bool = False


def numbers_shown(plan: Sweep, rows: Iterable[Row]) -> list[Number]:
    """Choose the numbers that get a panel in a sweep's figure, if any run has them."""
    planned = columns_of(plan.scenario, plan.axes)
    columns = with_unplanned(planned, rows)
    wanted = {
        it.key
        for it in numbers_for(columns)
        if it.key.endswith("_mean") or it.column.kind == "cause"
    }
    measures = measures_of(plan.scenario, columns, planned)
    means = [Number(it["key"], it["label"], it["late"]) for it in measures if it["key"] in wanted]
    return [*means, Number("period", "Period, in steps")]


class SweepFigure:
    """Notes a sweep's rows as they pass, and then draws them."""

    def __init__(self, path: Path, plan: Sweep) -> None:
        if len(plan.axes) > 2:
            raise InputError(f"--figure shows at most two varied keys, not {len(plan.axes)}")
        self._path, self._plan = path, plan
        self._settings: list[list[Row]] = [[] for _ in product(*plan.axes.values())]

    def noting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self._settings[row.index % len(self._settings)].append(replace(row, history=None))
            yield row

    def write(self) -> None:
        plan = self._plan
        for rows in self._settings:
            rows.sort(key=lambda row: row.index)
        numbers = [it for it in numbers_shown(plan, chain(*self._settings)) if self._has(it)]
        panels: list[Plot | TileMap]
        if len(plan.axes) == 2:
            panels = [self._map_of_outcomes(), *map(self._map_of, numbers)]
        else:
            panels = [*map(self._plot_of, numbers)] or [self._map_of_outcomes()]
        caption = (
            f"{counted(plan.runs, 'run')} of {counted(plan.steps, 'step')} for each setting, from"
            f" seed {plan.seed}. A mean number is of the second half of the runs that lasted."
        )
        title, columns = plan.scenario.title or "Sweep", 2 if len(panels) in (2, 4) else 3
        shown = panels[:MOST_PANELS]
        if len(shown) < len(panels):
            warn(f"the figure has only the first {MOST_PANELS} of {len(panels)} panels")
        _write(self._path, Figure(title=title, caption=caption, panels=shown, columns=columns))

    def _has(self, number: Number) -> bool:
        """Tell whether any run has the number. A cause that nobody died of needs no panel."""
        nothing = (None, 0) if number.key.endswith("_total") else (None,)
        return any(row.to_dict().get(number.key) not in nothing for row in chain(*self._settings))

    def _values(self, number: Number, collapsed: bool = False) -> list[list[float]]:
        """List each setting's numbers: those that count, or those of runs that were cut short."""

        def is_wanted(row: Row) -> bool:
            return collapsed == (number.late and row.outcome.endswith("-extinct"))

        otherwise = 0 if number.key.endswith("_total") else None
        lists = (
            [row.to_dict().get(number.key, otherwise) for row in it if is_wanted(row)]
            for it in self._settings
        )
        return [[value for value in values if value is not None] for values in lists]

    def _labelled_axes(self) -> list[Axis]:
        axes = [
            Axis(title=self._plan.scenario.parameter(key).label, labels=[*map(_spelt, values)])
            for key, values in self._plan.axes.items()
        ]
        return axes or [Axis(title="Setting", labels=["As in the scenario"])]

    def _plot_of(self, number: Number) -> Plot:
        [axis], values = self._labelled_axes(), next(iter(self._plan.axes.values()), ("",))
        places = [float(it) for it in values if not isinstance(it, str)]
        if len(places) == len(values) > 1:
            axis = Axis(title=axis.title)
        else:
            places = [*range(len(values))]
        lasted, collapsed = (
            sorted(zip(places, self._values(number, it), strict=True)) for it in (False, True)
        )
        x = sorted(places)
        low, mean, high = (
            [of(own) if own else None for _, own in lasted] for of in (min, fmean, max)
        )
        series = [
            Series(label="Mean", colour=ACCENT, x=x, y=mean),
            Series(label="Range of the seeds", colour=ACCENT, style="band", x=x, y=high, low=low),
            *_points("One seed", ACCENT, "dots", lasted),
            *_points("A run that collapsed", DANGER, "crosses", collapsed),
        ]
        return Plot(x=axis, y=Axis(title=number.label, from_zero=True), series=series)

    def _map_of(self, number: Number) -> TileMap:
        means = [fmean(own) if own else None for own in self._values(number)]
        tiles = [Tile() if it is None else Tile(value=it, text=_rounded(it)) for it in means]
        x, y = self._labelled_axes()
        return TileMap(title=number.label, x=x, y=y, tiles=tiles, blank="No run has this number")

    def _map_of_outcomes(self) -> TileMap:
        creatures = Creatures(self._plan.scenario.to_dict())
        counts = [Counter(look_of(row, creatures) for row in rows) for rows in self._settings]
        seen = {name: look for name, look in LOOKS.items() if any(name in it for it in counts)}
        tiles = [Tile(shares=[it[name] / it.total() for name in seen]) for it in counts]
        swatches = [
            Swatch(label=look.label, colour=look.colour, hatched=look.kind == "absent")
            for look in seen.values()
        ]
        x, y, *_ = *self._labelled_axes(), Axis()
        return TileMap(title="Outcome", x=x, y=y, tiles=tiles, swatches=swatches)


def _points(
    label: str,
    colour: str,
    style: Literal["dots", "crosses"],
    settings: list[tuple[float, list[float]]],
) -> Iterator[Series]:
    """Yield one series with a point for each run, unless there are none."""
    x = [place for place, own in settings for _ in own]
    if x:
        y: list[float | None] = [value for _, own in settings for value in own]
        yield Series(label=label, colour=colour, style=style, x=x, y=y)


def _spelt(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)


def _rounded(number: float) -> str:
    """Write a count whole, and a small number with three figures."""
    if abs(number) >= 10:
        return f"{number:,.0f}"
    return format_float_positional(number, 3, fractional=False, trim="-")
