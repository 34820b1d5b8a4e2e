import io
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from pydantic import ValidationError

from domain.charts.figure import Axis, Figure, Mark, Plot, Series, Tile, TileMap, Underlay
from domain.charts.files import chart_file
from domain.ocean.analysis.charts import MOST_POINTS, Trace
from tests.domain.charts.reading import words_in
from tests.serving import ROOT


def line(x=(0, 1), y=(1, 2), **fields):
    return Series(x=x, y=y, **{"colour": "#123456"} | fields)


def plot(*series, **fields):
    return Plot(series=series, **{"x": Axis(title="Step"), "y": Axis(title="Fish")} | fields)


def words_of(*panels, **fields):
    return words_in(chart_file(Figure(panels=panels, **fields), "svg"))


@pytest.mark.parametrize(
    ("values", "axis", "expected"),
    [
        ([0, 12_000], {}, {"0", "12,000"}),
        ([5_000_001, 5_000_004], {}, {"5,000,002"}),
        ([-0.02, 0.03], {}, {"\N{MINUS SIGN}0.01", "0.00", "0.03"}),
        ([1900, 1902], {"years": True, "limits": (1900, 1902)}, {"1901"}),
        ([1, 0, 200_000], {"log": True}, {"1", "100,000"}),
        ([0, 2.0**1000], {}, {"10", "Fish, in units of 10³⁰⁰"}),
        ([-1.7e308, 1.7e308], {}, {"10", "Fish, in units of 10³⁰⁷"}),
        ([None, None], {}, {"0", "4"}),
    ],
)
def test_ticks_are_plain(values, axis, expected):
    drawn = plot(line(range(len(values)), values), y=Axis(title="Fish", **axis))
    assert expected <= set(words_of(drawn))


def test_everything_is_drawn_and_users_words_stay_as_they_are():
    names = ["_hidden", "$5 or $6", r"$\frac$", "<b>&", "Щука", "Σαρδέλα", "鱼"]
    styles = ["line", "dashed", "faint", "beads", "dots", "crosses", "bars"]
    series = [line(label=name, style=style) for name, style in zip(names, styles, strict=True)]
    drawn = plot(
        *series,
        line(label="Range", style="band", low=[0, 1], right=True),
        right=Axis(title="Hunters"),
        marks=[Mark(x=0.5, label="It $died$", kind="grave")],
        gaps=[(0.1, 0.2)],
        underlay=Underlay(x=Axis(title="Year"), y=Axis(title="Pelts"), series=[line(label="Hare")]),
    )
    tiles = TileMap(
        x=Axis(labels=["a", "$b$"]), tiles=[Tile(value=3, text="three"), Tile()], blank="None"
    )
    words = words_of(drawn, tiles, title="A\0title")
    others = ["Range (right axis)", "Hunters", "It $died$", "Year", "Pelts", "Hare", "A title"]
    assert {*names, *others, "Not measured, but for the dots", "$b$", "three", "None"} <= set(words)


def test_a_png_is_on_white_paper_and_shows_a_lone_point():
    figure = Figure(panels=[plot(line([0, 1, 2], [None, 5, None], colour="#ff0000"))])
    picture = Image.open(io.BytesIO(chart_file(figure, "png"))).convert("RGBA")
    assert picture.getpixel((0, 0)) == (255, 255, 255, 255)
    assert (255, 0, 0, 255) in {colour for _, colour in picture.getcolors(2**24)}


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: line(colour="red"), "#rrggbb"),
        (lambda: line(colour="#123456\n"), "#rrggbb"),
        (lambda: line(y=[1]), "a value for each"),
        (lambda: line(y=[1, float("inf")]), "finite"),
        (lambda: TileMap(x=Axis(labels=["a", "b"]), tiles=[Tile()]), "a tile for each"),
        (lambda: Figure(panels=[plot()] * 61), "at most 60"),
        (lambda: Figure(panels=[plot(*[line([0] * 6000, [0] * 6000)] * 400)]), "2,000,000 points"),
    ],
)
def test_a_wrong_figure_is_refused(make, words):
    with pytest.raises(ValidationError, match=words):
        make()


def test_a_long_line_stays_small_and_keeps_its_peaks():
    values, trace = np.random.default_rng(1).integers(100, 200, 300_000), Trace()
    values[[12_345, 250_001]] = 999, 1
    for steps in np.array_split(np.arange(len(values)), 100):
        trace.add(steps, values[steps])
    series = trace.series("Prey", "#123456")
    assert len(series.x) <= MOST_POINTS
    assert (series.x[0], series.x[-1]) == (0, 299_999)
    assert {(12_345, 999), (250_001, 1)} <= set(zip(series.x, series.y, strict=True))


def test_matplotlib_is_not_imported_until_a_chart_is_drawn():
    program = (
        "import sys, tidelife, webapp.app, webapp.cli.ocean, webapp.clips.chart as clips;"
        "clips._font(12); sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
