"""How outcomes look: their words and colours, and a small picture of a whole map."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from PIL import Image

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
    "undecided": Look("Too early to tell", "#c3d8e6", alive=True),
    "predators-extinct": Look("Predators died out", "#eda321", alive=False),
    "prey-extinct": Look("Prey died out", "#a8324a", alive=False),
}
PENDING = "#80909833"


def thumbnail(axes: Axes, runs: int, rows: Sequence[Row]) -> bytes:
    """A tile for each setting, with a stripe for each run, laid out as on the page."""
    stripes = defaultdict(list)
    for row in sorted(rows, key=lambda row: list(OUTCOMES).index(row.outcome)):
        stripes[tuple(row.settings[key] for key, _ in axes)].append(OUTCOMES[row.outcome].colour)
    across, *down = (values for _, values in axes)
    lines = list(product(*(reversed(values) for values in down)))
    picture = Image.new("RGBA", (len(across) * runs, len(lines)), PENDING)
    for (y, line), (x, value) in product(enumerate(lines), enumerate(across)):
        for left, colour in enumerate(stripes[value, *line], x * runs):
            picture.paste(colour, (left, y, left + 1, y + 1))
    file = io.BytesIO()
    picture.resize(THUMBNAIL_SIZE, Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()
