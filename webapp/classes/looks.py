"""What a teacher's page asks of a pupil's world. Each is called in a worker, or in a job."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from webapp.jobs.process import JobContext
from webapp.worlds.series import Row, Series
from webapp.worlds.world import AnyWorld

Look = Callable[[Any], Any]


class Glance(NamedTuple):
    time: int
    png: bytes
    code_error: str | None
    end: int  # of its chart
    lines: list[str]  # that its chart has


def glance(world: AnyWorld) -> Glance:
    lines = [*world.chart_lines()]
    return Glance(world.time, world.thumbnail_png(), world.code_error, world.series.end, lines)


@dataclass(frozen=True)
class Samples:
    """Ask for one line of a world's chart at some times. It has None where it was not measured.

    A long run keeps only the highs and lows of its early part. They are joined by straight lines,
    or that pupil would drop in and out of the class's mean from step to step.
    """

    line: str
    times: range

    def __call__(self, world: AnyWorld) -> list[float | None]:
        if (place := world.chart_lines().get(self.line)) is None:
            return [None] * len(self.times)
        return [value_at(world.series, place, time) for time in self.times]


def value_at(series: Series, place: int, time: int) -> float | None:
    if not (rows := series.rows_around(time)):
        return None
    (start, first), (end, last) = ((row[0], _number(row, place)) for row in rows)
    if first is None or last is None or end - start > series.widest_thinned_gap:
        return None
    return first if start == end else first + (last - first) * (time - start) / (end - start)


def _number(row: Row, place: int) -> float | None:
    """Give a value as a page can take it. Life's populations can be past the largest float."""
    value = row[place] if place < len(row) else None
    return value if value is not None and abs(value) < 1e300 and math.isfinite(value) else None


def look_at_saved(context: JobContext, kind: type[AnyWorld], state: bytes, look: Look) -> Any:
    world = kind.opened(state, context.memory_cap, None)
    try:
        return look(world)
    finally:
        world.close()
