"""A board as pixels: for a frame, a ghost or a thumbnail."""

from base64 import b64encode

from PIL import Image

from domain.errors import InputError
from domain.game_of_life import Board, Rect
from domain.game_of_life.analysis.fate import explain
from domain.game_of_life.pictures import image_of, shrunk, whole_window
from webapp.worlds.messages import View, Whole
from webapp.worlds.world import Json, Picture

INK = "#16968a"  # clear on the light and on the dark page
GHOST_SIZE = (1024, 1024)


class LifeView(View):
    follow: bool = False  # centre the window on the pattern, wherever that has got to
    fates: bool = False  # add a second plane of pixels, for the next generation
    probe: tuple[Whole, Whole] | None = None  # the cell whose fate is to be told

    @property
    def window(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


def frame_picture(board: Board, view: LifeView) -> Picture:
    """Draw the occupied part of a view's window, at one bit a pixel.

    Where a pixel is one cell, each plane has as many layers as the states in sight may need.
    """
    about: Json = {"shrink": view.shrink, "probe": view.probe and explain(board, view.probe)}
    window = _occupied_window(board, view)
    if window is None:
        return Picture(about | {"window": None}, b"")
    planes = [board]
    if view.fates and view.shrink == 0:
        nearby = board.rule.area or window.grown(board.rule.transition.reach)
        planes.append(board.cropped(nearby).next_generation())
    layers, pixels = layered_pixels(planes, window, view.shrink)
    return Picture(
        about | {"window": as_json(window), "planes": len(planes), "layers": layers}, pixels
    )


def layered_pixels(planes: list[Board], window: Rect, shrink: int) -> tuple[int, bytes]:
    """Give the layers a plane, and the bits. A pixel of many cells tells only if any is live."""
    boards = [[each] if shrink or each.rule.states == 2 else each.layers() for each in planes]
    pictures = [[layer.picture(window, shrink).tobytes() for layer in layers] for layers in boards]
    count, size = max(map(len, pictures)), len(pictures[0][0])
    return count, b"".join(b"".join(layers).ljust(count * size, b"\0") for layers in pictures)


def _occupied_window(board: Board, view: LifeView) -> Rect | None:
    if (bounds := board.bounds) is None:
        return None
    margin = board.rule.transition.reach if view.fates else 1
    occupied, window = shrunk(bounds, view.shrink).grown(margin), view.window
    if view.follow:
        x = occupied.x + (occupied.width - window.width) // 2
        window = window._replace(x=x, y=occupied.y + (occupied.height - window.height) // 2)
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
    return {"bounds": as_json(bounds), "picture": picture, "bits": b64encode(bits).decode()}


def thumbnail(board: Board, size: tuple[int, int]) -> Image.Image:
    return image_of(board, size, INK)


def as_json(rect: Rect | None) -> dict[str, str] | None:
    return {name: str(value) for name, value in rect._asdict().items()} if rect else None
