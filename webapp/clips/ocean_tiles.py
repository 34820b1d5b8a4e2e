"""One cell of the Ocean as a small picture: plainer than a sprite of the page's."""

from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageOps

WATER, GREEN_WATER = "#c9eaf4", "#b4e2bf"
SMALLEST_FIGURE = 5  # pixels; a smaller cell is a flat colour
CANVAS, DRIFT = 100, 20

FISH = [
    *[(0, 22), (30, 44), (44, 26), (64, 20), (84, 28), (100, 50)],
    *[(84, 72), (64, 80), (44, 74), (30, 56), (0, 78), (8, 50)],
]
SHARK = [
    *[(0, 12), (22, 42), (38, 32), (42, 0), (66, 28), (86, 36), (100, 54)],
    *[(84, 72), (66, 76), (48, 98), (48, 76), (22, 62), (2, 86), (8, 52)],
]
STONE = [(2, 74), (12, 36), (38, 12), (70, 16), (94, 46), (98, 80), (54, 94), (14, 90)]
CORAL = [
    *[(38, 100), (36, 74), (0, 46), (12, 28), (38, 50), (40, 0)],
    *[(62, 0), (62, 48), (88, 22), (100, 40), (64, 74), (62, 100)],
]
OUTLINES = {
    "prey": FISH,
    "predator": SHARK,
    "super_predator": SHARK,
    "stone": STONE,
    "coral": CORAL,
}


class TileStyle(NamedTuple):
    base: str = ""  # the stock species that it is drawn as; none for water
    colour: str = ""
    swims: bool = False
    faces_left: bool = False
    is_low: bool = False  # prey in ranks would look like beads, so every other one swims low
    water: str = WATER


def water_colour(has_plankton: bool, tint: str = WATER, share: float = 0) -> str:
    """Mix the water's colour with a share of a field's tint."""
    water = GREEN_WATER if has_plankton else WATER
    channels = zip(ImageColor.getrgb(water), ImageColor.getrgb(tint), strict=True)
    return "#" + "".join(f"{round(under + share * (over - under)):02x}" for under, over in channels)


def tile(side: int, look: TileStyle) -> Image.Image:
    water = look.water
    if not look.base or side < SMALLEST_FIGURE:
        return Image.new("RGB", (side, side), look.colour or water)
    large, drift = Image.new("L", (CANVAS, CANVAS)), DRIFT if look.is_low else -DRIFT
    outline = [(x, y + drift * (look.base == "prey")) for x, y in OUTLINES[look.base]]
    ImageDraw.Draw(large).polygon(outline, 255)
    facing = ImageOps.mirror(large) if look.faces_left else large
    cover = facing.resize((side, side), Image.Resampling.BOX).point(_in_three_levels)
    (small := Image.new("RGB", (side, side), water)).paste(look.colour, mask=cover)
    return small


def _in_three_levels(cover: int) -> int:
    """More would make a GIF half as large again."""
    return round(cover / 127.5) * 255 // 2
