"""A whole board as a picture, however large it is."""

from math import ceil
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor

from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.colours import colours_of
from domain.game_of_life.rules.rule import Rule
from domain.pictures import NOTEBOOK_SIZE, as_png

INK, PAPER = "#0d5c5c", "#fbfdfd"
LARGEST_CELL = 14  # pixels
SMALLEST_CELL_WITH_A_GAP = 8
ROW_HEIGHT = 3**0.5 / 2  # of hexagons


class Drawable(Protocol):
    @property
    def bounds(self) -> Rect | None: ...
    @property
    def rule(self) -> Rule: ...
    def states(self, window: Rect) -> NDArray[np.uint8]: ...
    def picture(self, window: Rect, shrink: int = 0) -> NDArray[np.uint8]: ...


def whole_window(board: Drawable, size: tuple[int, int]) -> tuple[Rect, int]:
    """Return the window and the shrink that show all of a board in at most `size` pixels."""
    bounds = board.bounds or Rect(0, 0, 1, 1)
    shrink = max(bounds.width // (size[0] - 1), bounds.height // (size[1] - 1)).bit_length()
    return shrunk(bounds, shrink), shrink


def states_in(board: Drawable, window: Rect, shrink: int) -> NDArray[np.uint8]:
    """Return each pixel's state. One that stands for many cells is 1 if any of them is live."""
    if shrink or board.rule.states == 2:
        return np.unpackbits(board.picture(window, shrink), 1, window.width, "little")
    return board.states(window)


def image_of(board: Drawable, size: tuple[int, int], ink: str) -> Image.Image:
    """Draw a board as large as whole pixels allow, in the rule's colours or in ink on clear."""
    window, shrink = whole_window(board, size)
    ground, live, *rest = colours_of(board.rule.transition)
    palette = [ImageColor.getcolor(c, "RGBA") for c in (ground or "#0000", live or ink, *rest)]
    image = Image.fromarray(np.array(palette, np.uint8)[states_in(board, window, shrink)])
    if board.rule.transition.is_hexagonal:
        return _as_hexagons(image, size)
    return _as_squares(image, size, palette[0])


def _as_squares(image: Image.Image, size: tuple[int, int], ground: ArrayLike) -> Image.Image:
    """Enlarge each pixel. Large cells get a gap between them, so that a block is seen as four."""
    zoom = max(1, min(size[0] // image.width, size[1] // image.height, LARGEST_CELL))
    pixels = np.asarray(image).repeat(zoom, axis=0).repeat(zoom, axis=1)
    if zoom >= SMALLEST_CELL_WITH_A_GAP:
        pixels[zoom - 1 :: zoom] = pixels[:, zoom - 1 :: zoom] = ground
    return Image.fromarray(pixels)


def _as_hexagons(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Shift each row half a cell to the left of the one above, like bricks."""
    cells = np.asarray(image).repeat(2, axis=1)
    rows = np.zeros((image.height, cells.shape[1] + image.height, 4), np.uint8)
    for y, row in enumerate(cells):
        rows[y, image.height - y :][: len(row)] = row
    sheared = Image.fromarray(rows)
    sheared = sheared.crop(sheared.getbbox())
    width, height = sheared.width / 2, sheared.height * ROW_HEIGHT
    zoom = min(size[0] / width, size[1] / height, LARGEST_CELL)
    return sheared.resize((ceil(width * zoom), ceil(height * zoom)), Image.Resampling.BOX)


def notebook_png(board: Drawable) -> bytes:
    """Draw a board on a paper colour, so that it shows in a dark notebook too."""
    cells = image_of(board, NOTEBOOK_SIZE, INK)
    paper = Image.new("RGB", [side + 2 * LARGEST_CELL for side in cells.size], PAPER)
    paper.paste(cells, (LARGEST_CELL, LARGEST_CELL), cells)
    return as_png(paper)


def shrunk(cells: Rect, shrink: int) -> Rect:
    x, y = cells.x >> shrink, cells.y >> shrink
    return Rect(x, y, (cells.right - 1 >> shrink) - x + 1, (cells.bottom - 1 >> shrink) - y + 1)
