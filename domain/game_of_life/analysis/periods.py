"""A board's period: when it first comes back, or one nearly as long as the run that was watched."""

from collections.abc import Callable, Iterable
from math import isqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.repeats import Repeat, RepeatFinder, never, shift_between

Advance = Callable[[Board, int], Board | None]  # None once the budget is spent

POPULATIONS_COMPARED = 16
ORIGIN = Rect(0, 0, 1, 1)


def shift_of(
    earlier: Board, later: Board, shifted: Callable[[Board, int, int], Board] = Board.shifted
) -> Cell | None:
    """Tell how far a board has moved, if it has kept its shape."""
    before, after = ((board.bounds, board.count()) for board in (earlier, later))
    return shift_between(
        before, after, earlier.rule, lambda *shift: shifted(earlier, *shift) == later
    )


def first_return(start: Board, later_boards: Iterable[Board]) -> Repeat | None:
    """Tell when a board first has its shape again, and how far it has moved by then."""
    finder = RepeatFinder(start, shift_of, moves_when=never)
    for generation, board in enumerate(later_boards, 1):
        if repeat := finder.look(board, generation):
            return repeat
    return None


def long_period_of(board: Board, populations: ArrayLike, advance: Advance) -> int | None:
    """Find a board's period, if it is no longer than its history of `populations`.

    This is Shanks's method of baby steps and giant steps, so it keeps and compares few boards.
    """
    if not (longest := _longest_lag(np.asarray(populations))):
        return None
    stride = isqrt(longest) + 1
    first_seen, generation = {at_the_origin(board): 0}, 0
    while generation < longest + stride:
        is_a_baby_step = generation < stride
        step = 1 if is_a_baby_step else stride
        if (later := advance(board, step)) is None:
            break
        board, generation = later, generation + step
        if (shape := at_the_origin(board)) in first_seen:
            return generation - first_seen[shape]
        if is_a_baby_step:
            first_seen[shape] = generation
    return None


def _longest_lag(populations: np.ndarray) -> int:
    """Tell how long ago the last few populations first came in a row; 0 if they never did."""
    latest = populations[-POPULATIONS_COMPARED:]
    is_alike = (sliding_window_view(populations, len(latest)) == latest).all(axis=1)
    return len(is_alike) - 1 - int(is_alike.argmax())


def at_the_origin(board: Board) -> Board:
    """Move a board to the origin, along the axes that have no end."""
    return board.shifted(*board.rule.free_shift(board.bounds, ORIGIN)) if board.bounds else board
