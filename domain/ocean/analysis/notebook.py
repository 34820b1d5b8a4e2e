"""Results as a notebook wants them: a chart, and a pandas table."""

from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from domain.errors import TidelifeError
from domain.ocean.model.arrays import Array
from domain.pictures import GRID, INK, PAPER, Axis

LEFT, RIGHT, TOP, BOTTOM = 60, 700, 10, 230  # of the plot, in pixels
MOST_POINTS = 1500


def data_frame(table: Any, index: str | None = None) -> Any:
    try:
        import pandas
    except ImportError:
        raise TidelifeError("to_frame() needs pandas: install the extra 'notebook'") from None
    frame = pandas.DataFrame(table)
    return frame.set_index(index) if index else frame


def svg_chart(steps: Array, lines: Mapping[str, Array], colours: Mapping[str, str]) -> str:
    """Draw the lines as SVG, all on one axis that starts at 0."""
    first, last = (int(steps[0]) - 1, int(steps[-1])) if len(steps) else (0, 1)
    most = max((int(each.max(initial=0)) for each in lines.values()), default=0)
    x, y = Axis.rounded(first, last, LEFT, RIGHT), Axis.rounded(0, most, BOTTOM, TOP)
    parts = [f'<path d="M{LEFT} {y.at(tick):.1f}H{RIGHT}" stroke="{GRID}"/>' for tick in y.ticks]
    parts += [_text(LEFT - 6, y.at(tick) + 4, f"{tick:,}", "end") for tick in y.ticks]
    parts += [_text(x.at(tick), BOTTOM + 16, f"{tick:,}", "middle") for tick in x.ticks]
    parts.append(_text((LEFT + RIGHT) / 2, BOTTOM + 34, "Step", "middle"))
    for nth, (name, counts) in enumerate(lines.items()):
        kept = _peaks(counts)
        pen = f'fill="none" stroke="{escape(colours.get(name, INK))}"'
        points = " ".join(map("{:.1f},{:.1f}".format, x.at(steps[kept]), y.at(counts[kept])))
        parts.append(f'<polyline points="{points}" {pen} stroke-width="1.5"/>')
        parts.append(f'<path d="M{RIGHT + 14} {TOP + 8 + 16 * nth}h14" {pen} stroke-width="3"/>')
        parts.append(_text(RIGHT + 34, TOP + 12 + 16 * nth, name, "start"))
    size = f'width="{RIGHT + 160}" height="{BOTTOM + 44}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
        f'<rect {size} fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{INK}">{escape(words)}</text>'
    )


def _peaks(counts: Array) -> Array:
    """Return the indices to draw: all, or in a long line each stretch's lowest and highest."""
    if len(counts) <= MOST_POINTS:
        return np.arange(len(counts))
    stretches = np.array_split(np.arange(len(counts)), MOST_POINTS // 2)
    return np.unique([(at[counts[at].argmin()], at[counts[at].argmax()]) for at in stretches])
