"""The ways in which a problem is tried, by turns.

Most figures that exist are found far sooner by guessing that they are small or symmetric, or turn
into their own image, so the guesses go first. Only the *thorough* attempts cover the problem, and
so can show it impossible.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from domain.game_of_life.editing import Mirror
from domain.game_of_life.geometry import Rect, hull_of
from domain.game_of_life.search.encoding import Encoding, is_kept
from domain.game_of_life.search.placements import central_mirrors, every_mirror
from domain.game_of_life.search.problem import Problem

FIRST_CONFLICTS, FIRST_CONFLICTS_OF_A_GUESS = 2000, 500
GUESSED_FLIPS = ("D2_x", "D2_+1", "D2_+2", "C2_1", "C2_4")
GUESSED_SYMMETRIES = ("D8_1", "D8_4", *GUESSED_FLIPS)
SIDES_GUESSED = (4, 5, 6, 7, 8, 10, 12, 16, 24)
MARGINS_GUESSED = (0, 1, 2, 3, 5)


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
        problem, encoding = self.problem, Encoding(self.problem, self.box, self.mirror, self.flips)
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
        return [*central_mirrors(problem.symmetry, problem.box)]
    return [each for each in every_mirror(problem.symmetry, problem.box) if _may_fit(each, problem)]


def _may_fit(mirror: Mirror, problem: Problem) -> bool:
    images = (mirror.image(turn, *cell) for cell in problem.alive for turn in mirror.group.value)
    return all(problem.box.holds(*image) and image not in problem.dead for image in images)


def _guesses(problem: Problem) -> Iterator[Attempt]:
    is_free = problem.symmetry == "C1"
    for box in _smaller_boxes(problem):
        if is_free:
            yield Attempt(problem, box)
        elif problem.is_blank:
            yield from (Attempt(problem, box, m) for m in central_mirrors(problem.symmetry, box))
    if is_free and problem.is_blank:
        for mirror in _guessed_mirrors(GUESSED_SYMMETRIES, problem):
            yield Attempt(problem, problem.box, mirror)
        if (
            problem.kind == "oscillator"
            and problem.period % (2 * problem.rule.transition.phases) == 0
        ):
            for mirror in _guessed_mirrors(GUESSED_FLIPS, problem):
                yield Attempt(problem, problem.box, mirror, flips=True)


def _guessed_mirrors(symmetries: tuple[str, ...], problem: Problem) -> Iterator[Mirror]:
    """Yield the central mirrors that the rule and the move allow. In a square, one of each does."""
    for symmetry in symmetries:
        mirrors = central_mirrors(symmetry, problem.box)
        fit = [each for each in mirrors if all(is_kept(turn, problem) for turn in each.group.value)]
        yield from fit[:1] if problem.box.width == problem.box.height else fit


def _smaller_boxes(problem: Problem) -> list[Rect]:
    """List the smaller boxes to try first: round the given cells, or else in the middle."""
    (left, top, width, height), given = problem.box, hull_of(problem.alive | problem.child)
    squares = (Rect(left + (width - n) // 2, top + (height - n) // 2, n, n) for n in SIDES_GUESSED)
    boxes = (given.grown(margin) for margin in MARGINS_GUESSED) if given else squares
    inside = dict.fromkeys(box.overlap(problem.box) for box in boxes)
    return [box for box in inside if box and box != problem.box]
