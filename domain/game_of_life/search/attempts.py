"""The ways in which a problem is tried, by turns.

Most figures that exist are found far sooner by guessing that they are small or symmetric, or turn
into their own image, so the guesses go first. Only the *thorough* attempts cover the problem, and
so can show it impossible.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from domain.game_of_life.editing import Group, Mirror
from domain.game_of_life.geometry import Rect, hull_of
from domain.game_of_life.search.encoding import Encoding, is_kept
from domain.game_of_life.search.problem import Problem

FIRST_CONFLICTS, FIRST_CONFLICTS_OF_A_GUESS = 2000, 500
GUESSED_FLIPS = ("D2_x", "D2_+1", "D2_+2", "C2_1", "C2_4")
GUESSED_SYMMETRIES = ("D8_1", "D8_4", *GUESSED_FLIPS)
SIDES_GUESSED = (4, 5, 6, 7, 8, 10, 12, 16, 24)
MARGINS_GUESSED = (0, 1, 2, 3, 5)

ON_A_CELL, ON_A_CORNER = (False, False), (True, True)
BETWEEN_COLUMNS, BETWEEN_ROWS = (True, False), (False, True)


@dataclass
class Attempt:
    problem: Problem
    box: Rect
    mirror: Mirror | None = None
    is_thorough: bool = False
    lists_all: bool = False
    conflicts: int = FIRST_CONFLICTS_OF_A_GUESS  # in its next turn
    flips: bool = False  # the figure does not have the mirror, but becomes its image half-way
    cells: tuple[int, int] | None = None  # the range that it has been told of
    exclusions: int = 0  # how many it has been told of

    @cached_property
    def encoding(self) -> Encoding:
        problem = self.problem
        encoding = Encoding(problem, self.box, self.mirror, self.flips)
        encoding.require_a_figure()
        if problem.is_blank and not self.mirror:
            if self.lists_all:
                encoding.require_the_corner()
            else:
                is_counted = problem.goal or problem.cells
                encoding.require_the_least_image(problem.kind == "oscillator" and not is_counted)
        return encoding


def attempts_at(problem: Problem, lists_all: bool) -> list[Attempt]:
    thorough = [
        Attempt(problem, problem.box, m, True, lists_all, FIRST_CONFLICTS)
        for m in _thorough_mirrors(problem)
    ]
    return thorough if lists_all else [*_guesses(problem), *thorough]


def _thorough_mirrors(problem: Problem) -> list[Mirror | None]:
    if problem.symmetry == "C1":
        return [None]
    if problem.is_blank:
        return [*_central_mirrors(problem.symmetry, problem.box)]
    return [
        each for each in _every_mirror(problem.symmetry, problem.box) if _may_fit(each, problem)
    ]


def _may_fit(mirror: Mirror, problem: Problem) -> bool:
    images = (mirror.image(turn, *cell) for cell in problem.alive for turn in mirror.group.value)
    return all(problem.box.holds(*image) and image not in problem.dead for image in images)


def _guesses(problem: Problem) -> Iterator[Attempt]:
    is_free = problem.symmetry == "C1"
    for box in _smaller_boxes(problem):
        if is_free:
            yield Attempt(problem, box)
        elif problem.is_blank:
            yield from (Attempt(problem, box, m) for m in _central_mirrors(problem.symmetry, box))
    if is_free and problem.is_blank:
        for mirror in _guessed_mirrors(GUESSED_SYMMETRIES, problem):
            yield Attempt(problem, problem.box, mirror)
        has_two_halves = problem.period % (2 * problem.rule.transition.phases) == 0
        if problem.kind == "oscillator" and has_two_halves:
            for mirror in _guessed_mirrors(GUESSED_FLIPS, problem):
                yield Attempt(problem, problem.box, mirror, flips=True)


def _guessed_mirrors(symmetries: tuple[str, ...], problem: Problem) -> Iterator[Mirror]:
    """Yield the central mirrors that the rule and the move allow. In a square, one of each does."""
    for symmetry in symmetries:
        mirrors = _central_mirrors(symmetry, problem.box)
        fit = [each for each in mirrors if all(is_kept(turn, problem) for turn in each.group.value)]
        yield from fit[:1] if problem.box.width == problem.box.height else fit


def _smaller_boxes(problem: Problem) -> list[Rect]:
    """List the smaller boxes to try first: round the given cells, or else in the middle."""
    left, top, width, height = problem.box
    given = problem.alive | problem.child | {(x, y) for _, x, y in problem.conditions.alive}
    squares = (Rect(left + (width - n) // 2, top + (height - n) // 2, n, n) for n in SIDES_GUESSED)
    boxes = (hull_of(given).grown(margin) for margin in MARGINS_GUESSED) if given else squares
    inside = dict.fromkeys(box.overlap(problem.box) for box in boxes)
    return [box for box in inside if box and box != problem.box]


class Way(NamedTuple):
    group: Group
    between: tuple[bool, bool]


# The ways in which the centre and the axes of each symmetry class can lie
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


def _central_mirrors(symmetry: str, box: Rect) -> list[Mirror]:
    """Return the mirrors that leave the most room. A figure that fits at all fits about one."""
    return [_central(way, box) for way in WAYS[symmetry]]


def _every_mirror(symmetry: str, box: Rect) -> Iterator[Mirror]:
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
