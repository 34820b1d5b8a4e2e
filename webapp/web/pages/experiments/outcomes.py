"""How runs' ends look: their words and colours, and a small picture of a whole map."""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageColor

from domain.ocean import Row
from domain.ocean.sweeps.grid_check import Value
from webapp.web.pages.experiments.creatures import Creatures
from webapp.worlds.world import THUMBNAIL_SIZE

Axes = Sequence[tuple[str, Sequence[Value]]]
Setting = tuple[Value, ...]  # a value on each axis


class OutcomeStyle(NamedTuple):
    label: str
    colour: str
    kind: Literal["alive", "reduced", "dead", "absent"]  # reduced: both groups lasted, with a loss
    rare: bool = False  # the legend lists it only when it occurs


# For colour-blind readers: blue is alive, warm is dead and hatched grey is absent, and the looks
# of one kind differ in lightness.
LOOKS = {
    "oscillating": OutcomeStyle("Oscillating", "#1673b8", "alive"),
    "steady": OutcomeStyle("Steady", "#62b6e8", "alive"),
    "undecided": OutcomeStyle("Undecided", "#c3d8e6", "alive"),
    "species-extinct": OutcomeStyle("A species died out", "#f7e463", "reduced", rare=True),
    "predators-extinct": OutcomeStyle("Predators died out", "#eda321", "dead"),
    "prey-extinct": OutcomeStyle("Prey died out", "#a8324a", "dead"),
    "no-predators": OutcomeStyle("No predators", "#b0b0b0", "absent", rare=True),
    "no-prey": OutcomeStyle("No prey", "#707070", "absent", rare=True),
    "empty": OutcomeStyle("No creatures", "#262626", "absent", rare=True),
}
PENDING = OutcomeStyle("No runs yet", "#80909833", "alive")
HATCHING = "#f2f2f2"


def look_of(row: Row, creatures: Creatures) -> str:
    """A key of LOOKS. An outcome tells of two groups' totals, which may hide who is missing."""
    if LOOKS[row.outcome].kind != "alive":
        return row.outcome
    if missing := creatures.missing_groups(row):
        return f"no-{missing[0]}"
    return "species-extinct" if row.extinct_at else row.outcome


class Thumbnail:
    """A tile for each setting, with a stripe for each of its runs, laid out as on the page."""

    def __init__(self, axes: Axes, creatures: Creatures) -> None:
        self._keys, self._creatures = [key for key, _ in axes], creatures
        across, *upward = (values for _, values in axes)
        lines = list(product(*(reversed(values) for values in upward)))
        width, height = THUMBNAIL_SIZE[0] // len(across), THUMBNAIL_SIZE[1] // len(lines)
        gap = 1 if min(width, height) > 8 else 0
        self._tile_size = width - gap, height - gap
        self._corners = {
            (value, *line): (x * width, y * height)
            for (y, line), (x, value) in product(enumerate(lines), enumerate(across))
        }
        self._looks: dict[Setting, list[OutcomeStyle]] = {setting: [] for setting in self._corners}
        self._stale = set(self._corners)
        self._picture = Image.new("RGBA", (width * len(across), height * len(lines)))

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            setting = tuple(row.settings[key] for key in self._keys)
            self._looks[setting].append(LOOKS[look_of(row, self._creatures)])
            self._stale.add(setting)

    def png(self) -> bytes:
        """Only the tiles with new runs are drawn again."""
        while self._stale:
            setting = self._stale.pop()
            self._picture.paste(self._tile(self._looks[setting]), self._corners[setting])
        file = io.BytesIO()
        self._picture.save(file, "PNG")
        return file.getvalue()

    def _tile(self, looks: list[OutcomeStyle]) -> Image.Image:
        looks = sorted(looks, key=list(LOOKS.values()).index) or [PENDING]
        width, height = self._tile_size
        return _striped(tuple(looks[x * len(looks) // width] for x in range(width)), height)


@lru_cache(64)
def _striped(columns: tuple[OutcomeStyle, ...], height: int) -> Image.Image:
    colours = np.array([ImageColor.getcolor(look.colour, "RGBA") for look in columns], np.uint8)
    pixels = np.tile(colours, (height, 1, 1))
    diagonals = np.add.outer(np.arange(height), np.arange(len(columns)))
    is_absent = np.array([look.kind == "absent" for look in columns])
    pixels[is_absent & (diagonals % 8 >= 6)] = ImageColor.getcolor(HATCHING, "RGBA")
    return Image.fromarray(pixels)
