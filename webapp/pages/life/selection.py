"""A selection. Once it is moved its cells float above the rest, until it is let go."""

from typing import NamedTuple

from domain.game_of_life import Board, Orientation, Rect
from domain.game_of_life.editing import erased, placed


class Layers(NamedTuple):
    cells: Board  # on an endless plane, so that they can leave a bounded board and come back
    ground: Board


class Selection(NamedTuple):
    area: Rect
    floating: Layers | None = None

    def layers(self, board: Board) -> Layers:
        """The selected cells, and the board without them."""
        if self.floating:
            return self.floating
        cells = board.cropped(self.area).with_rule(board.rule.unbounded())
        return Layers(cells, erased(board, self.area))

    def moved(self, board: Board, dx: int, dy: int, orientation: Orientation) -> "Selection":
        area = _turned(self.area, orientation).shifted(dx, dy)
        cells, ground = self.layers(board)
        return Selection(area, Layers(placed(cells, self.area, orientation, area[:2]), ground))


def _turned(area: Rect, orientation: Orientation) -> Rect:
    """About its middle. Halves round toward zero, so that four turns lead back to the start."""
    if not orientation.swaps:
        return area
    shift = abs(area.width - area.height) // 2 * (1 if area.width > area.height else -1)
    return Rect(area.x + shift, area.y - shift, area.height, area.width)
