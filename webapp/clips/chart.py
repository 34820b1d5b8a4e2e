"""A clip's chart as a picture, and the caption that goes with each frame."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from domain.pictures import GRID, INK, PAPER, TEXT, Axis
from webapp.clips.clip import Clip, Frame, Line, spelt

HEIGHT, ABOVE, BELOW, BESIDE = 170, 10, 42, 14  # pixels: of the chart, and round its plot
OWN_PANEL, MOST_OWN_PANELS = 90, 4  # pixels, for a line whose scale differs
FINENESS = 2  # it is drawn so many times as large, which smooths its lines
ROW_HEIGHT, SWATCH, GAP = 24, 12, 18


class Scale(NamedTuple):
    """An upright axis, and the lines that are measured on it."""

    axis: Axis
    lines: list[Line]
    is_right: bool = False
    has_grid: bool = True
    title: str = ""


class Chart:
    """The lines over time. Under them, some have a panel of their own."""

    def __init__(self, clip: Clip, width: int) -> None:
        self._clip = clip
        lines = [line for line in clip.lines if line.counts]
        apart = [line for line in lines if line.has_own_panel][:MOST_OWN_PANELS]
        self.size = width, HEIGHT + OWN_PANEL * len(apart)
        self.top, self.bottom = ABOVE, self.size[1] - BELOW
        self._scales = [*_shared_scales(lines), *map(_own_scale, apart, count())]
        self.left, self.right = self._margin(False), width - self._margin(True)
        self.times = Axis.exact(clip.frames[0].time, clip.frames[-1].time, self.left, self.right)

    def image(self) -> Image.Image:
        """Draw the chart at FINENESS times its size."""
        image = Image.new("RGB", [FINENESS * side for side in self.size], PAPER)
        pen = ImageDraw.Draw(image)
        self._draw_time_axis(pen)
        for scale in self._scales:
            self._draw_scale(pen, scale)
        for scale in self._scales:
            for line in scale.lines:
                for points in self._stretches_of(line, scale.axis):
                    pen.line(points + points[-1:], line.colour, 2 * FINENESS, joint="curve")
        return image

    def _margin(self, is_right: bool) -> int:
        ticks = (tick for it in self._scales if it.is_right == is_right for tick in it.axis.ticks)
        return BESIDE + 6 + round(max((_font(12).getlength(spelt(it)) for it in ticks), default=0))

    def _stretches_of(self, line: Line, axis: Axis) -> Iterator[list[tuple[float, float]]]:
        times = (frame.time for frame in self._clip.frames)
        for is_counted, stretch in groupby(times, line.counts.__contains__):
            if is_counted:
                yield [_fine(self.times.at(at), axis.at(line.counts[at])) for at in stretch]

    def _draw_time_axis(self, pen: ImageDraw.ImageDraw) -> None:
        free_from = 0.0
        for time in self.times.ticks:
            x, half = self.times.at(time), _font(12).getlength(spelt(time)) / 2
            if free_from <= x - half <= self.size[0] - 2 * half:
                _write(pen, x, self.bottom + 12, spelt(time), "mm")
                free_from = x + half + GAP
        _write(pen, (self.left + self.right) / 2, self.bottom + 29, self._clip.time_name, "mm")

    def _draw_scale(self, pen: ImageDraw.ImageDraw, scale: Scale) -> None:
        x, anchor = (self.right + 6, "lm") if scale.is_right else (self.left - 6, "rm")
        for tick in scale.axis.ticks:
            y = scale.axis.at(tick)
            _write(pen, x, y, spelt(tick), anchor)
            if scale.has_grid:
                pen.line([_fine(self.left, y), _fine(self.right, y)], GRID, FINENESS)
        if scale.title:
            _write(pen, self.left, scale.axis.end - 10, scale.title, "lm")


def _shared_scales(lines: list[Line]) -> Iterator[Scale]:
    shared = [line for line in lines if not line.has_own_panel]
    for nth, is_right in enumerate(sorted({line.is_on_right_axis for line in shared})):
        own = [line for line in shared if line.is_on_right_axis == is_right]
        most = int(max(max(line.counts.values()) for line in own))
        yield Scale(Axis.rounded(0, most, HEIGHT - BELOW, ABOVE), own, is_right, has_grid=nth == 0)


def _own_scale(line: Line, nth: int) -> Scale:
    bottom = HEIGHT - BELOW + (nth + 1) * OWN_PANEL
    least, most = min(line.counts.values()), max(line.counts.values())
    axis = Axis.of_decimals(least, most, bottom, bottom - OWN_PANEL + 30)
    return Scale(replace(axis, ticks=[axis.least, axis.most]), [line], title=line.label)


class Footer:
    """What stands under a frame: its time, the legend with its counts, and the chart so far."""

    def __init__(self, clip: Clip, width: int) -> None:
        self._clip, self._chart = clip, Chart(clip, width)
        self._places = [*self._legend_places(width)]
        self._chart_top = self._places[-1][1] + ROW_HEIGHT // 2
        self._blank = Image.new("RGB", (width, self._chart_top + self._chart.size[1]), PAPER)
        self._blank.paste(self._chart.image().reduce(FINENESS), (0, self._chart_top))
        self._faded = Image.blend(self._blank, Image.new("RGB", self._blank.size, PAPER), 0.75)

    def image(self, frame: Frame) -> Image.Image:
        image, chart, top = self._blank.copy(), self._chart, self._chart_top
        now, pen = round(chart.times.at(frame.time)), ImageDraw.Draw(image)
        future = (now, top, chart.right + 2, top + chart.bottom + 2)
        image.paste(self._faded.crop(future), future)
        pen.line([(now, top + chart.top), (now, top + chart.bottom)], TEXT)
        counts = [line.counts.get(frame.time) for line in self._clip.lines]
        for (x, y), entry in zip(self._places, self._legend(frame.time, counts), strict=True):
            _draw_entry(pen, x, y, *entry)
        return image

    def _legend(self, time: int, counts: list[float | None]) -> list[tuple[str, tuple[str, ...]]]:
        clip = self._clip
        lines = [
            (f"{title_of(line)} {'' if value is None else spelt(value)}", (line.colour,))
            for line, value in zip(clip.lines, counts, strict=True)
        ]
        return [(f"{clip.time_name} {spelt(time)}", ()), *lines, *clip.keys]

    def _legend_places(self, width: int) -> Iterator[tuple[int, int]]:
        """Each entry has room for its largest number, so nothing moves from frame to frame."""
        most = [max(line.counts.values(), key=_room_for, default=None) for line in self._clip.lines]
        x, y = BESIDE, ROW_HEIGHT * 3 // 4
        for words, colours in self._legend(self._clip.frames[-1].time, most):
            room = round(_font(14).getlength(words)) + SWATCH * len(colours) + GAP + 6
            if x > BESIDE and x + room > width:
                x, y = BESIDE, y + ROW_HEIGHT
            yield x, y
            x += room


def _room_for(number: float) -> int:
    return len(spelt(number))


def title_of(line: Line) -> str:
    return f"{line.label} (right axis)" if line.is_on_right_axis else line.label


def _draw_entry(
    pen: ImageDraw.ImageDraw, x: int, y: int, words: str, colours: tuple[str, ...]
) -> None:
    for colour in colours:
        pen.rectangle((x, y - SWATCH // 2, x + SWATCH - 1, y + SWATCH // 2 - 1), colour)
        x += SWATCH
    pen.text((x + 5 * bool(colours), y), words, TEXT, _font(14), "lm")


def _write(pen: ImageDraw.ImageDraw, x: float, y: float, words: str, anchor: str) -> None:
    pen.text(_fine(x, y), words, INK, _font(12 * FINENESS), anchor)


def _fine(x: float, y: float) -> tuple[float, float]:
    return FINENESS * x, FINENESS * y


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Load matplotlib's DejaVu Sans, which has Cyrillic and Greek, without importing matplotlib."""
    package = find_spec("matplotlib")
    assert package is not None
    folder = Path(str(package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(folder / "DejaVuSans.ttf", size)
