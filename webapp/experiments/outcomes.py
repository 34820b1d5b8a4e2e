"""How outcomes look: their words and colours, and a small picture of a whole map."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageColor

from domain.ocean import Row
from domain.ocean.verdict import Outcome
from webapp.runs.world import THUMBNAIL_SIZE

Axes = Sequence[tuple[str, Sequence[int | str]]]


class Look(NamedTuple):
    label: str
    colour: str
    alive: bool


# Blue is alive and warm is dead, and all five differ in lightness, for colour-blind readers.
OUTCOMES: dict[Outcome, Look] = {
    "oscillating": Look("Oscillating", "#1673b8", alive=True),
    "steady": Look("Steady", "#62b6e8", alive=True),
    "undecided": Look("Undecided", "#c3d8e6", alive=True),
    "predators-extinct": Look("Predators died out", "#eda321", alive=False),
    "prey-extinct": Look("Prey died out", "#a8324a", alive=False),
}
PENDING = "#80909833"


def thumbnail(axes: Axes, rows: Sequence[Row]) -> bytes:
    """A tile for each setting, with a stripe for each of its runs, laid out as on the page."""
    stripes = defaultdict(list)
    for row in sorted(rows, key=lambda row: list(OUTCOMES).index(row.outcome)):
        stripes[tuple(row.settings[key] for key, _ in axes)].append(OUTCOMES[row.outcome].colour)
    across, *upward = (values for _, values in axes)
    lines = list(product(*(reversed(values) for values in upward)))
    width, height = THUMBNAIL_SIZE[0] // len(across), THUMBNAIL_SIZE[1] // len(lines)
    gap = 1 if min(width, height) > 8 else 0
    picture = Image.new("RGBA", (width * len(across), height * len(lines)))
    for (y, line), (x, value) in product(enumerate(lines), enumerate(across)):
        tile = _striped(stripes[value, *line] or [PENDING], (width - gap, height - gap))
        picture.paste(tile, (x * width, y * height))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _striped(colours: list[str], size: tuple[int, int]) -> Image.Image:
    stripes = Image.new("RGBA", (len(colours), 1))
    stripes.putdata([ImageColor.getrgb(colour) for colour in colours])
    return stripes.resize(size, Image.Resampling.NEAREST)
