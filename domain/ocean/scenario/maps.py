"""A map as text, one character a cell, and back; and as a picture."""

from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageColor

from domain.errors import InputError
from domain.ocean.model.arrays import CODES, Array
from domain.ocean.refusals import shown
from domain.ocean.scenario.looks import free_look
from domain.ocean.scenario.parameters import WATER_SYMBOL
from domain.ocean.scenario.stock import STOCK
from domain.pictures import NOTEBOOK_SIZE, as_png

WATER_COLOUR = "#0f3f66"
# The codes of a map of plankton. Where it has water's symbol, the seed decides.
BY_CHANCE, HAS_PLANKTON, BARE = range(3)
PLANKTON_SYMBOLS = {HAS_PLANKTON: "+", BARE: "-"}
LARGEST_CELL = 16  # pixels, in a notebook


def rows_of(picture: str, key: str = "map") -> list[str]:
    """Split a picture into rows, ignoring its indentation, spacing and line ends."""
    rows = [row for line in picture.splitlines() if (row := "".join(line.split()))]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{key}: row {number} has {len(row)} cells and row 1 has {len(rows[0])}"
                f" (water is '{WATER_SYMBOL}')"
            )
    return rows


def read(rows: list[str], codes: Mapping[str, int]) -> Array:
    """Turn rows of symbols into an array of their codes, indexed [y, x]."""
    characters = np.array(rows).view(np.uint32).reshape(len(rows), -1)
    cells = np.zeros(characters.shape, np.uint8)
    for symbol, code in codes.items():
        cells[characters == ord(symbol)] = code
    strays = np.argwhere((cells == 0) & (characters != ord(WATER_SYMBOL)))
    if len(strays):
        y, x = strays[0]
        absent = [name for name, stock in STOCK.items() if stock.symbol == rows[y][x]]
        raise InputError(
            f"map: {shown(rows[y][x])} in row {y + 1}, column {x + 1} is no species' symbol"
            + "".join(f" (is [species.{name}] missing?)" for name in absent)
        )
    return cells


def check_plankton(rows: list[str]) -> None:
    for number, row in enumerate(rows, 1):
        if stray := row.strip("".join(PLANKTON_SYMBOLS.values()) + WATER_SYMBOL)[:1]:
            raise InputError(
                f"plankton_map: {shown(stray)} in row {number} is not + (plankton), - (bare) or"
                f" {WATER_SYMBOL} (left to chance)"
            )


def read_plankton(picture: str) -> Array:
    return read(picture.split(), {symbol: code for code, symbol in PLANKTON_SYMBOLS.items()})


def draw(cells: Array, symbols: Mapping[int, str]) -> str:
    alphabet = np.array([symbols.get(code, WATER_SYMBOL) for code in range(CODES)])
    return "\n".join(
        np.ascontiguousarray(alphabet[cells]).view(f"U{cells.shape[1]}").ravel().tolist()
    )


def distinct_colours(colours: Mapping[str, str]) -> dict[str, str]:
    """Give a free colour to each subclass that inherited one, so that a picture shows it apart."""
    distinct = {name: colours[name] for name in colours if name in STOCK}
    for name in (name for name in colours if name not in STOCK):
        inherited = [*distinct.values(), *(each.colour for each in STOCK.values())]
        taken = {*colours.values(), *distinct.values()}
        is_own = colours[name] not in inherited
        distinct[name] = colours[name] if is_own else free_look("colour", name, taken)
    return distinct


def image_of(cells: Array, colours: Mapping[int, str], size: tuple[int, int]) -> Image.Image:
    """Draw the cells as the largest image that fits in `size`."""
    image = Image.fromarray(np.ascontiguousarray(cells))
    codes = range(max(colours, default=0) + 1)
    palette = (ImageColor.getrgb(colours.get(code, WATER_COLOUR)) for code in codes)
    image.putpalette([channel for colour in palette for channel in colour])
    zoom = min(size[0] / image.width, size[1] / image.height)
    fitted = max(1, int(image.width * zoom)), max(1, int(image.height * zoom))
    return image.resize(fitted, Image.Resampling.NEAREST)


def notebook_png(cells: Array, colours: Mapping[int, str]) -> bytes:
    height, width = cells.shape
    zoom = min(NOTEBOOK_SIZE[0] // width, NOTEBOOK_SIZE[1] // height, LARGEST_CELL)
    size = (width * zoom, height * zoom) if zoom else NOTEBOOK_SIZE
    return as_png(image_of(cells, colours, size))
