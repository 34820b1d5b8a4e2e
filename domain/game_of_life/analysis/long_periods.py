"""Finds a period that is nearly as long as the run that has been watched."""

from collections.abc import Callable
from math import isqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Rect

Advance = Callable[[Board, int], Board | None]  # None once the budget is spent

POPULATIONS_COMPARED = 16
ORIGIN = Rect(0, 0, 1, 1)


def long_period_of(board: Board, populations: ArrayLike, advance: Advance) -> int | None:
    """Give the period of a board that has had these populations, if it is within their number.

    This is Shanks's method of baby steps and giant steps, so it keeps and compares few boards.
    """
    if not (longest := _longest_lag(np.asarray(populations))):
        return None
    stride, first_seen, generation = isqrt(longest) + 1, {_shape_of(board): 0}, 0
    while generation < longest + stride:
        is_a_baby_step = generation < stride
        step = 1 if is_a_baby_step else stride
        if (later := advance(board, step)) is None:
            break
        board, generation = later, generation + step
        if (shape := _shape_of(board)) in first_seen:
            return generation - first_seen[shape]
        if is_a_baby_step:
            first_seen[shape] = generation
    return None


def _longest_lag(populations: np.ndarray) -> int:
    """Tell how long ago the last few populations first came in a row; 0 if they never did."""
    latest = populations[-POPULATIONS_COMPARED:]
    is_alike = (sliding_window_view(populations, len(latest)) == latest).all(axis=1)
    return len(is_alike) - 1 - int(is_alike.argmax())


def _shape_of(board: Board) -> Board:
    """Move a board to the origin, along the axes that have no end."""
    return board.shifted(*board.rule.free_shift(board.bounds, ORIGIN)) if board.bounds else board
