"""A pattern's lifespan: the first generation from which every cell is in a repeating object.

Once a pattern is known to have settled, its parts can be run backward by arithmetic alone. Its
lifespan is the first generation at which it really looks like that.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

from domain.game_of_life.board import Board
from domain.game_of_life.rewinding.parts import RepeatingPart
from domain.progress import Poll


def generations_to_settle(
    board: Board, parts: list[RepeatingPart[Board]], parts_after: int, report: Poll
) -> int:
    """Count the generations until a board consists of nothing but `parts`.

    The parts are given as they lie `parts_after` generations after the board.
    """
    nothing = board - board

    def has_settled(later: Board, generations: int) -> bool:
        pasts = (part.earlier(parts_after - generations, report) for part in parts)
        return not later ^ reduce(or_, pasts, nothing)

    return generations_until(has_settled, board, parts_after, report)


def generations_until(
    holds: Callable[[Board, int], bool], board: Board, at_most: int, report: Poll
) -> int:
    """Find the first generation from which a test holds for good. It must by `at_most`.

    The stride doubles until it has gone too far, and then halves, so an early answer is quick.
    """
    if not at_most or holds(board, 0):
        return 0
    too_early, late_enough, stride = 0, at_most, 1
    while too_early + 1 < late_enough:
        stride = min(stride, (late_enough - too_early) // 2)
        later = board.advance(stride, lambda _: report())
        if holds(later, too_early + stride):
            late_enough = too_early + stride
        else:
            board, too_early, stride = later, too_early + stride, 2 * stride
    return late_enough
