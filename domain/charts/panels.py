"""Draws one panel of a figure, a plot or a map of tiles, on matplotlib's axes."""

import textwrap
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import Patch
from numpy.typing import NDArray

from domain.charts.figure import Axis, Plot, Series, TileMap, Underlay, shortened
from domain.charts.ticks import LETTER_WIDTH, LINE_HEIGHT, Numbers, Scale, wrapped
from domain.pictures import GRID, INK, PAPER, TEXT

Size = tuple[float, float]  # in inches, with the room that the axes' titles and ticks take
LegendEntries = dict[tuple[str, str], Artist]  # by label and colour

PENS: dict[str, dict[str, Any]] = {
    "line": {"linewidth": 1.4},
    "dashed": {"linewidth": 1.4, "linestyle": (0, (4, 3))},
    "faint": {"linewidth": 1.4, "alpha": 0.35, "zorder": 1.8},
    "beads": {"linewidth": 1, "linestyle": ":", "marker": "o", "markersize": 3.5, "mfc": PAPER},
    "dots": {"linestyle": "", "marker": "o", "markersize": 4.5, "alpha": 0.7, "mew": 0},
    "crosses": {"linestyle": "", "marker": "x", "markersize": 6},
}
MARK_PENS: dict[str, dict[str, Any]] = {
    "now": {"color": TEXT, "linewidth": 1.2},
    "grave": {"color": "#a8261b", "linewidth": 1.2, "linestyle": "--"},
    "change": {"color": INK, "linewidth": 0.7, "linestyle": "--"},
}
RAMP = ["#f4ecb0", "#7fcdbb", "#2c8fbf", "#273b8f"]  # as on the page of an experiment
BLANK = "#eaf0f1"
AROUND = 1.2  # inches of a panel's width or height that are not its plot
NARROWEST_LINE = 1 / 500  # of the span; a narrower stretch gets a dot
BEHIND_WORDS = {"facecolor": PAPER, "alpha": 0.8, "linewidth": 0, "pad": 1}


def draw_plot(axes: Axes, plot: Plot, size: Size) -> LegendEntries:
    width, height = size[0] - AROUND, size[1] - AROUND
    x = Scale.fitted(plot.x, (each.x for each in plot.series))
    axes.set_title(wrapped(plot.title, 0.85 * width))
    axes.grid(axis="y")
    axes.spines[:].set_zorder(1)  # under a line that stays at 0
    left, right = ([it for it in plot.series if it.right == side] for side in (False, True))
    entries, topmost = _draw_side(axes, left, x, plot.y, height), axes
    if right:
        topmost = axes.twinx()
        topmost.spines[:].set_zorder(1)
        topmost.spines[["left", "bottom"]].set_visible(False)
        topmost.spines.right.set_visible(True)
        entries |= _draw_side(topmost, right, x, plot.right, height)
    entries |= _draw_gaps(axes, plot, x)
    _draw_marks(topmost, plot, x, width, height)
    x.apply(axes, "x", width)
    if plot.underlay:
        entries |= _draw_underlay(axes, plot.underlay, bool(right), width, height)
    return entries


def _draw_side(
    axes: Axes, series: list[Series], x: Scale, axis: Axis, height: float
) -> LegendEntries:
    y = Scale.fitted(axis, (numbers for each in series for numbers in (each.y, each.low)))
    entries = {}
    for each in series:
        sample = _draw_series(axes, each, x, y)
        if each.label:
            entries[each.label + (" (right axis)" if each.right else ""), each.colour] = sample
    y.apply(axes, "y", height)
    return entries


def _draw_series(axes: Axes, series: Series, x: Scale, y: Scale) -> Artist:
    """Draw a series, and return its sample for the legend."""
    across, up, colour = x.of(series.x), y.of(series.y), series.colour
    if series.style == "band":
        axes.fill_between(across, y.of(series.low), up, color=colour, alpha=0.16, linewidth=0)
        return Patch(color=colour, alpha=0.16, linewidth=0)
    if series.style == "bars":
        spacing = np.diff(np.unique(across)).min(initial=x.most - x.least)
        axes.bar(across, up, 0.92 * spacing, color=series.bar_colours or colour)
        return Patch(color=colour)
    pen = PENS[series.style]
    [line] = axes.plot(across, up, color=colour, **pen)
    if "marker" in pen:
        line.set(clip_on=bool(x.axis.limits and y.axis.limits), in_layout=False)
    elif len(specks := _specks(across, up, x)):
        dot: dict[str, Any] = {"markersize": 5, "alpha": pen.get("alpha"), "in_layout": False}
        axes.plot(across[specks], up[specks], ".", color=colour, clip_on=False, **dot)
    return line


def _specks(across: Numbers, up: Numbers, x: Scale) -> NDArray[np.intp]:
    """Return the start of each stretch of a line that is in sight, but too narrow to be seen."""
    edges = np.diff(np.pad(~np.isnan(up), 1).astype(int))
    starts, ends = np.flatnonzero(edges > 0), np.flatnonzero(edges < 0) - 1
    is_narrow = abs(across[ends] - across[starts]) < NARROWEST_LINE * (x.most - x.least)
    return starts[is_narrow & (x.least <= across[starts]) & (across[starts] <= x.most)]


def _draw_gaps(axes: Axes, plot: Plot, x: Scale) -> LegendEntries:
    if not plot.gaps:
        return {}
    look: dict[str, Any] = {"facecolor": "none", "edgecolor": GRID, "hatch": "///", "linewidth": 0}
    boxes = [_box(start, end, 0, 1) for start, end in map(x.of, plot.gaps)]
    hatching = PolyCollection(boxes, transform=axes.get_xaxis_transform(), zorder=0, **look)
    axes.add_collection(hatching, autolim=False)
    return {("Not measured, but for the dots", GRID): Patch(**look)}


def _draw_marks(axes: Axes, plot: Plot, x: Scale, width: float, height: float) -> None:
    """Draw every mark, and write its label along it where there is room. The gravest go first."""
    frame, room = axes.get_xaxis_transform(), LINE_HEIGHT / width * (x.most - x.least)
    labelled: list[float] = []
    for kind, pen in MARK_PENS.items():
        marks = [mark for mark in plot.marks if mark.kind == kind]
        places = x.of([mark.x for mark in marks])
        axes.vlines(places, 0, 1, transform=frame, **pen)
        for mark, at in zip(marks, places, strict=True):
            if x.least <= at <= x.most and all(abs(at - other) > room for other in labelled):
                labelled.append(at)
                is_first = at - x.least < room
                axes.annotate(
                    shortened(mark.label, int(1.4 * height / LETTER_WIDTH)),
                    (at, 0.99),
                    (3 if is_first else -2, 0),
                    xycoords=frame,
                    textcoords="offset points",
                    ha="left" if is_first else "right",
                    va="top",
                    rotation=90,
                    size=8,
                    color=pen["color"],
                    bbox=BEHIND_WORDS,
                    in_layout=False,
                )


def _draw_underlay(
    axes: Axes, underlay: Underlay, is_right_taken: bool, width: float, height: float
) -> LegendEntries:
    beside = axes.twinx()  # it has the underlay's axis of values, and `above` its axis of time
    above = beside.twiny()
    beside.spines.right.set(visible=True, position=("outward", 62 if is_right_taken else 0))
    above.spines.top.set_visible(True)
    above.set_zorder(-1)
    x = Scale.fitted(underlay.x, (each.x for each in underlay.series))
    entries = _draw_side(above, underlay.series, x, underlay.y, height)
    beside.set_ylabel(above.get_ylabel())
    x.apply(above, "x", width)
    return entries


def draw_tiles(axes: Axes, tiles: TileMap, size: Size) -> LegendEntries:
    width, height = size[0] - AROUND, size[1] - AROUND / 2
    axes.set_title(wrapped(tiles.title, 0.85 * width))
    values = Scale.fitted(Axis(), [[tile.value for tile in tiles.tiles]])
    shades = _add_colour_bar(axes, tiles, values, height)
    stripes = [*_stripes(tiles, values, shades)]
    for hatch in "", "///":
        own = [(box, colour) for box, colour, is_hatched in stripes if is_hatched == bool(hatch)]
        boxes, colours = [box for box, _ in own], [colour for _, colour in own]
        look: dict[str, Any] = {"hatch": hatch, "edgecolor": PAPER, "linewidth": 0}
        axes.add_collection(PolyCollection(boxes, facecolors=colours, **look))
    _write_on_tiles(axes, tiles, width, height)
    Scale.fitted(tiles.x, []).apply(axes, "x", width)
    Scale.fitted(tiles.y if tiles.y.labels else Axis(labels=[""]), []).apply(axes, "y", height)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return _key_of(tiles)


def _add_colour_bar(axes: Axes, tiles: TileMap, scale: Scale, height: float) -> ScalarMappable:
    """Return what shades the tiles, and draw its key if any tile has a value."""
    values = scale.of([tile.value for tile in tiles.tiles if tile.value is not None])
    least, most = (float(values.min()), float(values.max())) if len(values) else (0, 1)
    if least == most:
        least -= abs(most) or 1
    shades = ScalarMappable(Normalize(least, most), LinearSegmentedColormap.from_list("", RAMP))
    if len(values):
        bar = axes.figure.colorbar(shades, ax=axes, pad=0.02, aspect=20 if tiles.rows > 1 else 4)
        bar.outline.set_visible(False)
        Scale(scale.axis, least, most, scale.power, scale.is_whole).apply(bar.ax, "y", height)
    return shades


def _stripes(
    tiles: TileMap, scale: Scale, shades: ScalarMappable
) -> Iterator[tuple[Any, Any, bool]]:
    """Yield the corners and the colour of each stripe of each tile, and whether it is hatched."""
    colours = shades.to_rgba(np.nan_to_num(scale.of([tile.value for tile in tiles.tiles])))
    half_width = 0.5 - min(0.003 * len(tiles.x.labels), 0.04)
    half_height = 0.5 - min(0.005 * tiles.rows, 0.04)
    for nth, tile in enumerate(tiles.tiles):
        x, y = divmod(nth, tiles.rows)
        left, upright = x - half_width, (y - half_height, y + half_height)
        if not tile.shares:
            colour = BLANK if tile.value is None else colours[nth]
            yield _box(left, x + half_width, *upright), colour, False
        ends = accumulate(tile.shares)
        for swatch, share, end in zip(tiles.swatches, tile.shares, ends, strict=False):
            if share:
                sides = left + 2 * half_width * (end - share), left + 2 * half_width * end
                yield _box(*sides, *upright), swatch.colour, swatch.hatched


def _write_on_tiles(axes: Axes, tiles: TileMap, width: float, height: float) -> None:
    """Write each tile's text on it, if there is room."""
    letters = max(int(width / len(tiles.x.labels) / LETTER_WIDTH), 1)
    most_lines = int(height / tiles.rows / LINE_HEIGHT)
    for nth, tile in enumerate(tiles.tiles):
        lines = textwrap.wrap(tile.text, letters, break_long_words=False)
        if 0 < len(lines) <= most_lines and max(map(len, lines)) <= letters:
            x, y = divmod(nth, tiles.rows)
            look: dict[str, Any] = {"size": 8, "bbox": BEHIND_WORDS, "in_layout": False}
            axes.text(x, y, "\n".join(lines), ha="center", va="center", **look)


def _key_of(tiles: TileMap) -> LegendEntries:
    entries: LegendEntries = {
        (it.label, it.colour): Patch(fc=it.colour, ec=PAPER, hatch="///" if it.hatched else "")
        for it in tiles.swatches
    }
    if tiles.blank and any(tile.value is None and not tile.shares for tile in tiles.tiles):
        entries[tiles.blank, BLANK] = Patch(color=BLANK)
    return entries


def _box(left: float, right: float, bottom: float, top: float) -> list[tuple[float, float]]:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
