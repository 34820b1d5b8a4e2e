"""A chart as plain, checked data. A `Figure` has panels, and each is a `Plot` or a `TileMap`."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

Format = Literal["svg", "png"]
MEDIA_TYPES: dict[Format, str] = {"svg": "image/svg+xml", "png": "image/png"}

MOST_PANELS = 60
MOST_SERIES = 400  # in a panel
MOST_POINTS = 2_000_000  # in a figure
MOST_TILES = 10_000  # in a panel; likewise its marks, its gaps and the labels of an axis
LONGEST_TEXT = 300  # longer words are cut short
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def shortened(words: str, longest: int = LONGEST_TEXT) -> str:
    """Return words as one line of at most so many characters, all of which an SVG may hold."""
    line = UNPRINTABLE.sub(" ", words)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def _checked_colour(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ValueError("a chart's colours must be written as #rrggbb")
    return colour


Text = Annotated[str, AfterValidator(lambda words: shortened(words))]
Colour = Annotated[str, AfterValidator(_checked_colour)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


class Axis(Part):
    """An axis takes in its numbers, unless it has `limits` or `labels`."""

    title: Text = ""
    limits: tuple[float, float] | None = None
    labels: list[Text] = Field([], max_length=MOST_TILES)  # of the places 0, 1, 2 and so on
    from_zero: bool = False
    log: bool = False
    years: bool = False  # written as 1900, not as 1,900


class Series(Part):
    """Points, and how to draw them. A line breaks at a `y` of None.

    A band lies between `low` and `y`. Bars are centred on `x`, and may each have their own colour.
    """

    label: Text = ""  # without one, it is left out of the legend
    colour: Colour
    style: Literal["line", "dashed", "faint", "beads", "dots", "crosses", "bars", "band"] = "line"
    x: list[float] = Field(max_length=MOST_POINTS)
    y: list[float | None] = Field(max_length=MOST_POINTS)
    low: list[float | None] = Field([], max_length=MOST_POINTS)
    bar_colours: list[Colour] = Field([], max_length=MOST_TILES)
    right: bool = False  # measured on the right axis

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if len(self.y) != len(self.x) or (self.style == "band" and len(self.low) != len(self.x)):
            raise ValueError("a series needs a value for each of its places")
        if self.style == "bars" and len(self.x) > MOST_TILES:
            raise ValueError(f"a series can have at most {MOST_TILES:,} bars")
        return self


class Mark(Part):
    """An upright line: where something was changed, where something died out, or the present."""

    x: float
    label: Text = ""
    kind: Literal["change", "grave", "now"] = "change"


class Underlay(Part):
    """Series that lie under a plot's own, with their own axes at the top and the far right."""

    x: Axis
    y: Axis
    series: list[Series] = Field(max_length=MOST_SERIES)


class Plot(Part):
    kind: Literal["plot"] = "plot"
    title: Text = ""
    x: Axis
    y: Axis
    right: Axis = Axis()  # drawn if a series is on it
    series: list[Series] = Field(max_length=MOST_SERIES)
    marks: list[Mark] = Field([], max_length=MOST_TILES)
    gaps: list[tuple[float, float]] = Field([], max_length=MOST_TILES)  # stretches not measured
    underlay: Underlay | None = None

    @property
    def size(self) -> int:
        beneath = self.underlay.series if self.underlay else []
        return sum(len(each.x) for each in self.series + beneath) + len(self.marks)


class Swatch(Part):
    label: Text
    colour: Colour
    hatched: bool = False


class Tile(Part):
    """A tile is shaded by its `value`, or striped by its `shares` of each swatch, or blank."""

    value: float | None = None
    shares: list[Annotated[float, Field(ge=0, le=1)]] = Field([], max_length=20)
    text: Text = ""


class TileMap(Part):
    """A tile for each pair of labels. They are listed by columns, each from the bottom up."""

    kind: Literal["tiles"] = "tiles"
    title: Text = ""
    x: Axis
    y: Axis = Axis()  # without labels, the map is one row
    tiles: list[Tile] = Field(min_length=1, max_length=MOST_TILES)
    swatches: list[Swatch] = Field([], max_length=20)
    blank: Text = ""  # what a blank tile means

    @property
    def rows(self) -> int:
        return len(self.y.labels) or 1

    @property
    def size(self) -> int:
        return sum(1 + len(tile.shares) for tile in self.tiles)

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if len(self.tiles) != len(self.x.labels) * self.rows:
            raise ValueError("a map needs a tile for each pair of labels")
        if any(len(tile.shares) not in (0, len(self.swatches)) for tile in self.tiles):
            raise ValueError("a striped tile needs a share for each swatch")
        return self


Panel = Annotated[Plot | TileMap, Field(discriminator="kind")]


class Figure(Part):
    """Panels, in rows of so many `columns`, between a title and one legend for them all."""

    title: Text = ""
    caption: Text = ""
    panels: list[Panel] = Field(min_length=1, max_length=MOST_PANELS)
    columns: int = Field(1, ge=1, le=4)

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if sum(panel.size for panel in self.panels) > MOST_POINTS:
            raise ValueError(f"a chart can have at most {MOST_POINTS:,} points")
        return self
