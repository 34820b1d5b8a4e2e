"""A selection. Once it is moved or stepped its cells float above the rest, until it is let go."""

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


class Offset(NamedTuple):
    """How far floating cells have been moved and stepped since they were lifted."""

    dx: int = 0
    dy: int = 0
    generations: int = 0

    def plus(self, dx: int = 0, dy: int = 0, generations: int = 0) -> "Offset":
        return Offset(self.dx + dx, self.dy + dy, self.generations + generations)


class Selection(NamedTuple):
    """A selected area. One that `wraps` crosses the edge of a torus, and goes on opposite."""

    area: Rect
    floating: Layers | None = None
    wraps: bool = False
    offset: Offset = Offset()

    @staticmethod
    def on(rule: Rule, area: Rect) -> "Selection":
        """Select an area. On a torus that has room for it, it is brought in from past the edge."""
        if (torus := _torus_with_room(rule, area)) is None:
            return Selection(area)
        x = torus.x + (area.x - torus.x) % torus.width
        y = torus.y + (area.y - torus.y) % torus.height
        area = area._replace(x=x, y=y)
        return Selection(area, wraps=not torus.covers(area))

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
        there = Selection.on(board.rule, _turned(self.area, orientation).shifted(dx, dy))
        cells, ground = self.layers(board)
        floating = Layers(placed(cells, self.area, orientation, there.area[:2]), ground)
        return there._replace(floating=floating, offset=self.offset.plus(dx, dy))

    def stepped_to(self, board: Board, cells: Board, generations: int) -> "Selection":
        """Float another generation of its cells. The area goes along, and grows if it must."""
        area = _following(self.area, cells.bounds) if cells.bounds else self.area
        there = Selection.on(board.rule, area)
        cells = cells.shifted(there.area.x - area.x, there.area.y - area.y)
        floating = Layers(cells, self.layers(board).ground)
        return there._replace(floating=floating, offset=self.offset.plus(generations=generations))

    def landed(self) -> "Selection":
        return Selection(self.area, wraps=self.wraps)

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


def _following(area: Rect, box: Rect) -> Rect:
    """Move and widen an area as little as it takes to cover a box."""
    width, height = max(area.width, box.width), max(area.height, box.height)
    x = min(max(area.x, box.right - width), box.x)
    y = min(max(area.y, box.bottom - height), box.y)
    return Rect(x, y, width, height)
