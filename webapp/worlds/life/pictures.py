"""A board as pixels: for a frame, a ghost or a thumbnail."""

from base64 import b64encode
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from domain.errors import InputError
from domain.game_of_life import Board, Rect
from domain.game_of_life.analysis.fate import explain
from domain.game_of_life.engines.density import of_occupied
from domain.game_of_life.pictures import image_of, shrunk, whole_window
from domain.game_of_life.rules.colours import colours_of
from domain.game_of_life.shading import (
    NEWBORN,
    SHADE_DIGITS,
    Pixels,
    Tints,
    shades_of,
    tints_of,
    youths_of,
)
from domain.game_of_life.trails import has_marks
from webapp.worlds.messages import View, Whole
from webapp.worlds.world import Json, Picture

INK = "#16968a"  # clear on the light and on the dark page
GHOST_SIZE = (1024, 1024)
BITS_FOR_SHADES = 8 * 200_000  # a crowded frame has fewer shades, to stay quick to send
FEWEST_SHADE_DIGITS = 2


class LifeView(View):
    follow: bool = False  # centre the window on the pattern, wherever that has got to
    fates: bool = False  # add a second plane of pixels, for the next generation
    ages: bool = False  # tell how young each cell is
    probe: tuple[Whole, Whole] | None = None  # the cell whose fate is to be told

    @property
    def window(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


def frame_picture(
    board: Board, view: LifeView, followed: Rect | None, earlier: Sequence[Board] = ()
) -> Picture:
    """Draw the occupied part of a view's window, at one bit a pixel, and then the tints.

    Where a pixel is one cell, each plane has as many layers as the states in sight may need.
    `followed` is what a following view keeps in the middle, and `earlier` is as for `tints_of`.
    """
    about: Json = {"shrink": view.shrink, "probe": view.probe and explain(board, view.probe)}
    window = _occupied_window(board, view, followed)
    if window is None:
        return Picture(about | {"window": None}, b"")
    about["window"] = as_json(window)
    if view.shrink:
        facts, pixels = _shrunken(tints_of(board, window, view.shrink, earlier), view.shrink)
    else:
        facts, pixels = _cell_by_cell(board, window, view.fates, earlier)
    return Picture(about | facts, pixels)


def _cell_by_cell(
    board: Board, window: Rect, with_fates: bool, earlier: Sequence[Board]
) -> tuple[Json, bytes]:
    planes = [board]
    if with_fates:
        nearby = board.rule.area or window.grown(board.rule.transition.reach)
        planes.append(board.cropped(nearby).next_generation())
    layers, pixels = layered_pixels(planes, window, 0)
    facts: Json = {"planes": len(planes), "layers": layers}
    if (youths := youths_of(board, window, 0, earlier)) is None:
        return facts, pixels
    digits, tints = _packed_tints(
        youth=(of_occupied(youths, board.densities(window)), NEWBORN.bit_length())
    )
    return facts | {"tints": digits}, pixels + tints


def _shrunken(tints: Tints, shrink: int) -> tuple[Json, bytes]:
    occupied = of_occupied(tints.densities, tints.densities)
    affordable = BITS_FOR_SHADES // max(len(occupied), 1)
    shade_digits = min(max(affordable, FEWEST_SHADE_DIGITS), SHADE_DIGITS)
    shades = shades_of(occupied, shrink, shade_digits)
    parts = {"shade": (shades, shade_digits)}
    if tints.youths is not None:
        parts["youth"] = of_occupied(tints.youths, tints.densities) & np.uint8(1), 1
    if tints.states is not None:
        states = of_occupied(tints.states, tints.densities) - np.uint8(1)
        parts["state"] = states, int(states.max(initial=0)).bit_length()
    digits, packed = _packed_tints(**parts)
    bits = np.packbits(tints.densities, axis=1, bitorder="little").tobytes()
    return {"planes": 1, "layers": 1, "tints": digits}, bits + packed


def _packed_tints(**parts: tuple[Pixels, int]) -> tuple[Json, bytes]:
    """Pack numbers of some binary digits each, which tell of the occupied pixels in reading order.

    Each digit is a row of bits, with the lowest first. Give the parts as shade, youth, state.
    """
    rows = (values & 1 << digit for values, digits in parts.values() for digit in range(digits))
    packed = b"".join(np.packbits(row, bitorder="little").tobytes() for row in rows)
    return {name: digits for name, (_, digits) in parts.items()}, packed


def layered_pixels(planes: list[Board], window: Rect, shrink: int) -> tuple[int, bytes]:
    """Give the layers a plane, and the bits. A pixel of many cells tells only if any is live."""
    boards = [[each] if shrink or each.rule.states == 2 else each.layers() for each in planes]
    pictures = [[layer.picture(window, shrink).tobytes() for layer in layers] for layers in boards]
    count, size = max(map(len, pictures)), len(pictures[0][0])
    return count, b"".join(b"".join(layers).ljust(count * size, b"\0") for layers in pictures)


def _occupied_window(board: Board, view: LifeView, followed: Rect | None) -> Rect | None:
    if (bounds := board.bounds) is None:
        return None
    margin = board.rule.transition.reach if view.fates else 1
    occupied, window = shrunk(bounds, view.shrink).grown(margin), view.window
    if view.follow and followed:
        middle = shrunk(followed, view.shrink)
        x = middle.x + (middle.width - window.width) // 2
        window = window._replace(x=x, y=middle.y + (middle.height - window.height) // 2)
    if view.fates and board.rule.area:  # on a torus, a birth can be at the far side
        occupied = shrunk(board.rule.area, view.shrink)
    return window.overlap(occupied)


def ghost_picture(board: Board) -> Json:
    if (bounds := board.bounds) is None:
        raise InputError("That pattern has no live cells.")
    cornered = board.with_rule(board.rule.unbounded()).shifted(-bounds.x, -bounds.y)
    window, shrink = whole_window(cornered, GHOST_SIZE)
    layers, bits = layered_pixels([cornered], window, shrink)
    picture = {"window": as_json(window), "shrink": shrink, "layers": layers}
    ghost: Json = {"bounds": as_json(bounds), "picture": picture, "bits": b64encode(bits).decode()}
    return ghost | {"marks": colours_of(board.rule.transition)[2:]} if has_marks(board) else ghost


def thumbnail(board: Board, size: tuple[int, int]) -> Image.Image:
    return image_of(board, size, INK)


def with_margin(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Put a tiny picture in the middle of a clear one, so that a page does not blow it up."""
    across, down = size[0] - picture.width, size[1] - picture.height
    is_tiny = across >= picture.width and down >= picture.height
    return ImageOps.expand(picture, (across // 2, down // 2)) if is_tiny else picture


def as_json(rect: Rect | None) -> dict[str, str] | None:
    return {name: str(value) for name, value in rect._asdict().items()} if rect else None
