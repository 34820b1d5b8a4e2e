"""Where in a box the centre and the axes of a symmetry can lie."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from domain.game_of_life.editing import Group, Mirror
from domain.game_of_life.geometry import Rect

ON_A_CELL, ON_A_CORNER = (False, False), (True, True)
BETWEEN_COLUMNS, BETWEEN_ROWS = (True, False), (False, True)


class Way(NamedTuple):
    group: Group
    between: tuple[bool, bool]


WAYS = {
    "C2_1": [Way(Group.HALF_TURN, ON_A_CELL)],
    "C2_2": [Way(Group.HALF_TURN, BETWEEN_COLUMNS), Way(Group.HALF_TURN, BETWEEN_ROWS)],
    "C2_4": [Way(Group.HALF_TURN, ON_A_CORNER)],
    "C4_1": [Way(Group.QUARTER_TURNS, ON_A_CELL)],
    "C4_4": [Way(Group.QUARTER_TURNS, ON_A_CORNER)],
    "D2_+1": [Way(Group.VERTICAL, ON_A_CELL), Way(Group.HORIZONTAL, ON_A_CELL)],
    "D2_+2": [Way(Group.VERTICAL, ON_A_CORNER), Way(Group.HORIZONTAL, ON_A_CORNER)],
    "D4_+1": [Way(Group.HORIZONTAL_AND_VERTICAL, ON_A_CELL)],
    "D4_+2": [Way(Group.HORIZONTAL_AND_VERTICAL, at) for at in (BETWEEN_COLUMNS, BETWEEN_ROWS)],
    "D4_+4": [Way(Group.HORIZONTAL_AND_VERTICAL, ON_A_CORNER)],
    "D2_x": [Way(Group.DIAGONAL, ON_A_CELL), Way(Group.OTHER_DIAGONAL, ON_A_CELL)],
    "D4_x1": [Way(Group.BOTH_DIAGONALS, ON_A_CELL)],
    "D4_x4": [Way(Group.BOTH_DIAGONALS, ON_A_CORNER)],
    "D8_1": [Way(Group.ALL_FOUR_MIRRORS, ON_A_CELL)],
    "D8_4": [Way(Group.ALL_FOUR_MIRRORS, ON_A_CORNER)],
}


def central_mirrors(symmetry: str, box: Rect) -> list[Mirror]:
    """Return the mirrors that leave the most room. A figure that fits at all fits about one."""
    return [_central(way, box) for way in WAYS[symmetry]]


def every_mirror(symmetry: str, box: Rect) -> Iterator[Mirror]:
    """Yield each placement, from the middle out. Centres along a lone axis count once."""
    centres = product(range(box.x, box.right), range(box.y, box.bottom))
    middle = box.x + box.width // 2, box.y + box.height // 2
    nearest = sorted(centres, key=lambda at: abs(at[0] - middle[0]) + abs(at[1] - middle[1]))
    seen = set()
    for centre, (group, between) in product(nearest, WAYS[symmetry]):
        mirror = Mirror(group, centre, between)
        key = group, tuple(mirror.image(orientation, box.x, box.y) for orientation in group.value)
        if key not in seen:
            seen.add(key)
            yield mirror


def _central(way: Way, box: Rect) -> Mirror:
    if way.group is Group.OTHER_DIAGONAL:  # through the corners of a square in the box's corner
        return Mirror(way.group, (box.x, box.y + min(box[2:]) - 1))
    if way.group is Group.DIAGONAL:
        return Mirror(way.group, (box.x, box.y))
    return Mirror(way.group, (box.x + box.width // 2, box.y + box.height // 2), way.between)
