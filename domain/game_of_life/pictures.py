"""A whole board as a picture, however large it is."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from domain.game_of_life.geometry import Rect
from domain.pictures import NOTEBOOK_SIZE, as_png

INK, PAPER = "#0d5c5c", "#fbfdfd"
LARGEST_CELL = 14  # pixels


class Drawable(Protocol):
    @property
    def bounds(self) -> Rect | None: ...
    def picture(self, window: Rect, shrink: int = 0) -> NDArray[np.uint8]: ...


def whole_picture(board: Drawable, size: tuple[int, int]) -> tuple[Rect, int, bytes]:
    """All of a board in at most `size` pixels: the window, its shrink and the bits."""
    bounds = board.bounds or Rect(0, 0, 1, 1)
    shrink = max(bounds.width // (size[0] - 1), bounds.height // (size[1] - 1)).bit_length()
    window = shrunk(bounds, shrink)
    return window, shrink, board.picture(window, shrink).tobytes()


def image_of(board: Drawable, size: tuple[int, int], ink: str) -> Image.Image:
    """Live cells on a clear ground, as large as whole pixels allow."""
    window, _, bits = whole_picture(board, size)
    alive = Image.frombytes("1", (window.width, window.height), bits, "raw", "1;R")
    zoom = max(1, min(size[0] // window.width, size[1] // window.height, LARGEST_CELL))
    image = Image.new("RGBA", alive.size, ink)
    image.putalpha(alive)
    return image.resize((window.width * zoom, window.height * zoom), Image.Resampling.NEAREST)


def notebook_png(board: Drawable) -> bytes:
    """On paper, so that it shows in a dark notebook too."""
    cells = image_of(board, NOTEBOOK_SIZE, INK)
    paper = Image.new("RGB", [side + 2 * LARGEST_CELL for side in cells.size], PAPER)
    paper.paste(cells, (LARGEST_CELL, LARGEST_CELL), cells)
    return as_png(paper)


def shrunk(cells: Rect, shrink: int) -> Rect:
    x, y = cells.x >> shrink, cells.y >> shrink
    return Rect(x, y, (cells.right - 1 >> shrink) - x + 1, (cells.bottom - 1 >> shrink) - y + 1)
