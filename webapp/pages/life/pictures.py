"""A board as pixels: for a frame, a ghost or a thumbnail."""

from PIL import Image

from domain.game_of_life import Board, Rect
from domain.game_of_life.analysis.fate import explain
from domain.game_of_life.pictures import image_of, shrunk
from webapp.runs.messages import View, Whole
from webapp.runs.world import Json, Picture

INK = "#16968a"  # clear on the light and on the dark page


class LifeView(View):
    follow: bool = False  # centre the window on the pattern, wherever that has got to
    fates: bool = False  # add a second plane of pixels, for the next generation
    probe: tuple[Whole, Whole] | None = None  # the cell whose fate is to be told

    @property
    def window(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


def frame_picture(board: Board, view: LifeView) -> Picture:
    """One bit a pixel, and only for the part of the window where there is anything."""
    about: Json = {"shrink": view.shrink, "probe": view.probe and explain(board, view.probe)}
    window = _occupied_window(board, view)
    if window is None:
        return Picture(about | {"window": None}, b"")
    planes = [board]
    if view.fates and view.shrink == 0:
        planes.append(board.cropped(board.rule.area or window.grown(1)).next_generation())
    pixels = b"".join(plane.picture(window, view.shrink).tobytes() for plane in planes)
    return Picture(about | {"window": as_json(window), "planes": len(planes)}, pixels)


def _occupied_window(board: Board, view: LifeView) -> Rect | None:
    if (bounds := board.bounds) is None:
        return None
    occupied, window = shrunk(bounds, view.shrink).grown(1), view.window
    if view.follow:
        x = occupied.x + (occupied.width - window.width) // 2
        window = window._replace(x=x, y=occupied.y + (occupied.height - window.height) // 2)
    if view.fates and board.rule.area:  # on a torus, a birth can be at the far side
        occupied = shrunk(board.rule.area, view.shrink)
    return window.overlap(occupied)


def thumbnail(board: Board, size: tuple[int, int]) -> Image.Image:
    return image_of(board, size, INK)


def as_json(rect: Rect | None) -> dict[str, str] | None:
    return {name: str(value) for name, value in rect._asdict().items()} if rect else None
