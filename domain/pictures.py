"""PNG encoding, chart colours and axes, shared by the pictures of Life and of the Ocean."""

import io
import math
from dataclasses import dataclass
from typing import Any

from PIL.Image import Image

NOTEBOOK_SIZE = (720, 480)
TEXT, INK, GRID, PAPER = "#16282e", "#51666d", "#d5dee1", "#ffffff"  # of charts


def as_png(image: Image, compress_level: int = 6) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=compress_level)
    return file.getvalue()


@dataclass(frozen=True)
class Axis:
    """A chart's axis: the values at its two ends, where those lie in pixels, and its ticks."""

    least: float
    most: float
    start: float
    end: float
    ticks: list[Any]

    @staticmethod
    def rounded(least: int, most: int, start: float, end: float) -> "Axis":
        """Make an axis that ends at round numbers, and takes in both values."""
        ticks = round_ticks(least, most)
        return Axis(ticks[0], ticks[-1], start, end, ticks)

    @staticmethod
    def of_decimals(least: float, most: float, start: float, end: float) -> "Axis":
        """Make a rounded axis for numbers that need not be whole."""
        unit = 10.0 ** (math.floor(math.log10((most - least) or abs(most) or 1)) - 2)
        wholes = round_ticks(math.floor(least / unit), math.ceil(most / unit))
        ticks = [tick * unit for tick in wholes]
        return Axis(ticks[0], ticks[-1], start, end, ticks)

    @staticmethod
    def exact(least: int, most: int, start: float, end: float) -> "Axis":
        """Make an axis that ends at these very values."""
        ticks = [tick for tick in round_ticks(least, most) if least <= tick <= most]
        return Axis(least, max(most, least + 1), start, end, ticks)

    def at(self, value: Any) -> Any:
        """Give the pixel of a value, or of each in an array."""
        return self.start + (self.end - self.start) * (
            (value - self.least) / (self.most - self.least)
        )


def round_ticks(least: int, most: int) -> list[int]:
    """Return evenly spaced round numbers that cover the range from `least` to `most`."""
    span = max(most - least, 4)
    unit = 10 ** (len(str(span // 4)) - 1)
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times * 6 >= span)
    return [*range(least // gap * gap, least + span + gap, gap)]
