"""A selection. Once it is moved its cells float above the rest, until it is let go."""

from functools import reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from domain.game_of_life import Board, Orientation, Rect, Rule
from domain.game_of_life.editing import erased, placed
from domain.game_of_life.geometry import Cell
from domain.game_of_life.trails import has_trails, live_cells


class Layers(NamedTuple):
    cells: Board  # on an endless plane, so that they can leave a bounded board and come back
    ground: Board


class Selection(NamedTuple):
    """A selected area. One that `wraps` crosses the edge of a torus, and goes on opposite."""

    area: Rect
    floating: Layers | None = None
    wraps: bool = False

    def layers(self, board: Board) -> Layers:
        """Give the selected cells, and the board without them. Both have marks if `board` has."""
        if self.floating:
            return self.floating if has_trails(board) else Layers(*map(live_cells, self.floating))
        loose = board.with_rule(board.rule.unbounded())
        offsets = self._wrap_offsets(board.rule)
        pieces = (loose.cropped(self.area.shifted(-x, -y)).shifted(x, y) for x, y in offsets)
        return Layers(reduce(or_, pieces), reduce(erased, self.parts(board.rule), board))

    def parts(self, rule: Rule) -> list[Rect]:
        """Give the rectangles of the board that it covers."""
        return [self.area.shifted(-x, -y) for x, y in self._wrap_offsets(rule)]

    def moved(self, board: Board, dx: int, dy: int, orientation: Orientation) -> "Selection":
        area = _turned(self.area, orientation).shifted(dx, dy)
        cells, ground = self.layers(board)
        wraps = False
        if (torus := _torus_with_room(board.rule, area)) is not None:
            x = torus.x + (area.x - torus.x) % torus.width
            y = torus.y + (area.y - torus.y) % torus.height
            area = area._replace(x=x, y=y)
            wraps = not torus.covers(area)
        floating = Layers(placed(cells, self.area, orientation, area[:2]), ground)
        return Selection(area, floating, wraps)

    def landed(self) -> "Selection":
        return self._replace(floating=None)

    def _wrap_offsets(self, rule: Rule) -> list[Cell]:
        if not self.wraps or (torus := _torus_with_room(rule, self.area)) is None:
            return [(0, 0)]
        across = [0, torus.width] if self.area.right > torus.right else [0]
        down = [0, torus.height] if self.area.bottom > torus.bottom else [0]
        return [*product(across, down)]


def _torus_with_room(rule: Rule, area: Rect) -> Rect | None:
    """Give the board's own area, if this one could lie on it across an edge."""
    if not rule.topology or not rule.topology.is_plain_torus:
        return None
    torus = rule.topology.area
    return torus if area.width <= torus.width and area.height <= torus.height else None


def _turned(area: Rect, orientation: Orientation) -> Rect:
    """Turn an area about its middle. Halves round toward zero, so four turns change nothing."""
    if not orientation.swaps:
        return area
    shift = abs(area.width - area.height) // 2 * (1 if area.width > area.height else -1)
    return Rect(area.x + shift, area.y - shift, area.height, area.width)
