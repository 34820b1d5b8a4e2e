"""How runs' ends look: their words and colours, and a small picture of a whole map."""

import io
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from PIL import Image, ImageColor

from domain.ocean import Row
from webapp.pages.experiments.creatures import Creatures
from webapp.runs.world import THUMBNAIL_SIZE

Axes = Sequence[tuple[str, Sequence[int | str]]]


class Look(NamedTuple):
    label: str
    colour: str
    kind: Literal["alive", "dead", "absent"]
    rare: bool = False  # the legend lists it only when it occurs


# For colour-blind readers: blue is alive, warm is dead and hatched grey is absent, and the looks
# of one kind differ in lightness.
LOOKS = {
    "oscillating": Look("Oscillating", "#1673b8", "alive"),
    "steady": Look("Steady", "#62b6e8", "alive"),
    "undecided": Look("Undecided", "#c3d8e6", "alive"),
    "species-extinct": Look("A species died out", "#f7e463", "dead", rare=True),
    "predators-extinct": Look("Predators died out", "#eda321", "dead"),
    "prey-extinct": Look("Prey died out", "#a8324a", "dead"),
    "no-predators": Look("No predators", "#b0b0b0", "absent", rare=True),
    "no-prey": Look("No prey", "#707070", "absent", rare=True),
    "empty": Look("No creatures", "#262626", "absent", rare=True),
}
PENDING = Look("No runs yet", "#80909833", "alive")
HATCHING = "#f2f2f2"


def look_of(row: Row, creatures: Creatures) -> str:
    """A key of LOOKS. An outcome tells of two groups' totals, which may hide who is missing."""
    if LOOKS[row.outcome].kind != "alive":
        return row.outcome
    if missing := creatures.missing_groups(row):
        return f"no-{missing[0]}"
    return "species-extinct" if row.extinct_at else row.outcome


def thumbnail(axes: Axes, rows: Sequence[Row], creatures: Creatures) -> bytes:
    """A tile for each setting, with a stripe for each of its runs, laid out as on the page."""
    stripes = defaultdict(list)
    for row in rows:
        stripes[tuple(row.settings[key] for key, _ in axes)].append(LOOKS[look_of(row, creatures)])
    across, *upward = (values for _, values in axes)
    lines = list(product(*(reversed(values) for values in upward)))
    width, height = THUMBNAIL_SIZE[0] // len(across), THUMBNAIL_SIZE[1] // len(lines)
    gap = 1 if min(width, height) > 8 else 0
    picture = Image.new("RGBA", (width * len(across), height * len(lines)))
    for (y, line), (x, value) in product(enumerate(lines), enumerate(across)):
        looks = sorted(stripes[value, *line], key=list(LOOKS.values()).index) or [PENDING]
        picture.paste(_striped(looks, width - gap, height - gap), (x * width, y * height))
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _striped(looks: list[Look], width: int, height: int) -> Image.Image:
    columns = [looks[x * len(looks) // width] for x in range(width)]
    tile = Image.new("RGBA", (width, height))
    tile.putdata([_pixel(look, x + y) for y in range(height) for x, look in enumerate(columns)])
    return tile


def _pixel(look: Look, diagonal: int) -> tuple[int, ...]:
    is_hatched = look.kind == "absent" and diagonal % 8 >= 6
    return ImageColor.getrgb(HATCHING if is_hatched else look.colour)
