"""An axis' range, title and ticks. Ticks are plain numbers, such as 12,000 or 0.25."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator
from numpy.typing import NDArray

from domain.charts.figure import Axis, shortened

Numbers = NDArray[np.float64]

PLAIN_SIZES = (1e-6, 1e12)  # beyond these, the title names a unit that the ticks count in
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LETTER_WIDTH, TITLE_LETTER_WIDTH, LINE_HEIGHT = 0.09, 0.072, 0.2  # in inches
LONGEST_LABEL = 24
MOST_TICKS = 8
PADDING = 0.05  # of the span, beyond the least and the greatest number


@dataclass(frozen=True)
class Scale:
    """An axis that has been fitted to its numbers. It counts them in units of 10 ** `power`."""

    axis: Axis
    least: float
    most: float
    power: int
    is_whole: bool

    @staticmethod
    def fitted(axis: Axis, lists: Iterable[Sequence[float | None]]) -> "Scale":
        numbers = np.concatenate([np.array(each, float) for each in [axis.limits or (), *lists]])
        numbers = numbers[numbers > 0 if axis.log else ~np.isnan(numbers)]
        size = float(np.abs(numbers).max(initial=0))
        is_plain = not size or axis.labels or PLAIN_SIZES[0] <= size < PLAIN_SIZES[1]
        power = 0 if is_plain else max(math.floor(math.log10(size)) - 1, -300)
        numbers = numbers / 10.0**power
        limits = np.array(axis.limits) / 10.0**power if axis.limits else None
        is_whole = not power and bool((numbers % 1 == 0).all())
        return Scale(axis, *_range_of(axis, numbers, limits, is_whole), power, is_whole)

    def of(self, numbers: Sequence[float | None]) -> Numbers:
        """Return numbers in the axis' unit, with NaN for each that has no place on it."""
        scaled = np.array(numbers, float) / 10.0**self.power
        return np.where(scaled > 0, scaled, np.nan) if self.axis.log else scaled

    def apply(self, axes: Axes, side: Literal["x", "y"], inches: float) -> None:
        """Give one side of the axes, which is about so long, its range, title and ticks."""
        axes.set(**{f"{side}scale": "log" if self.axis.log else "linear"})
        drawn = axes.xaxis if side == "x" else axes.yaxis
        places, labels = self._ticks(MOST_TICKS)
        room = LETTER_WIDTH * (max(map(len, labels), default=0) + 2) if side == "x" else LINE_HEIGHT
        fitting = max(int(inches / room), 2)
        if len(places) > fitting:
            places, labels = self._ticks(fitting - 1)
        stride = math.ceil(len(places) / fitting) or 1
        drawn.set_ticks(places[::stride], labels[::stride])
        drawn.set_minor_locator(NullLocator())
        axes.set(**{f"{side}lim": (self.least, self.most)})
        drawn.set_label_text(wrapped(self._title, inches))

    @property
    def _title(self) -> str:
        unit = f"10{str(self.power).translate(SUPERSCRIPTS)}"
        return f"{self.axis.title}, in units of {unit}" if self.power else self.axis.title

    def _ticks(self, most: int) -> tuple[list[float], list[str]]:
        if labels := self.axis.labels:
            return [*range(len(labels))], [shortened(each, LONGEST_LABEL) for each in labels]
        if self.axis.log:
            powers = range(math.ceil(math.log10(self.least)), int(math.log10(self.most)) + 1)
            return [10.0**it for it in powers], [self._spelt(10.0**it, 10.0**it) for it in powers]
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=self.is_whole)
        ticks = np.asarray(locator.tick_values(self.least, self.most)).tolist()
        gap = ticks[1] - ticks[0]
        inside = [it for it in ticks if self.least - gap / 1e6 <= it <= self.most + gap / 1e6]
        return inside, [self._spelt(it, gap) for it in inside]

    def _spelt(self, tick: float, gap: float) -> str:
        decimals = min(max(math.ceil(-math.log10(gap) - 1e-6), 0), 15)
        words = f"{tick:z{'' if self.axis.years else ','}.{decimals}f}"
        return words.replace("-", "\N{MINUS SIGN}")


def wrapped(words: str, inches: float) -> str:
    """Break a title into at most three lines of about that length."""
    letters = max(int(inches / TITLE_LETTER_WIDTH), 12)
    return textwrap.fill(words, letters, max_lines=3, placeholder="…")


def _range_of(
    axis: Axis, numbers: Numbers, limits: Numbers | None, is_whole: bool
) -> tuple[float, float]:
    if axis.labels:
        return -0.5, len(axis.labels) - 0.5
    if limits is not None and limits[0] < limits[1] and (limits[0] > 0 or not axis.log):
        return float(limits[0]), float(limits[1])
    if axis.log:
        least, most = (numbers.min(), numbers.max()) if len(numbers) else (1, 10)
        return 0.7 * float(least), max(1.5 * float(most), 10 * float(least))
    if axis.from_zero or not len(numbers):
        numbers = np.append(numbers, 0)
    least, most = float(numbers.min()), float(numbers.max())
    span = max(most - least, 4 * is_whole, abs(most) / 1e9) if most > least else abs(most) or 4
    padding = PADDING * span
    return least - (padding if least or not axis.from_zero else 0), least + span + padding
