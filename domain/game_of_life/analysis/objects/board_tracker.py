"""What the sparse engine's Tracker does, done with boards, for the rules that it cannot run."""

from collections.abc import Callable

import numpy as np

from domain.game_of_life.analysis.objects.figures import cells_of
from domain.game_of_life.board import Board
from domain.game_of_life.engines.engine import cost_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.engines.sparse.patches import STEP

MATRIX_BYTES_TO_A_UNIT, UNITS_OF_A_BOARD = 256, 400


class BoardTracker:
    def __init__(self, board: Board, spend: Callable[[int], None]) -> None:
        """`spend` is told the work of each generation before it is run, and may raise."""
        self._board = self._envelope = board
        self._spend = spend

    def run(self, generations: int, report: Callable[[], object]) -> Integers:
        populations = np.empty(generations // STEP * STEP, np.int64)
        for generation in range(len(populations)):
            report()
            populations[generation] = self._board.count()
            self._spend(work_of(self._board))
            self._board = self._board.advance(1, lambda _: report())
            self._envelope |= self._board
        return populations

    def cells(self) -> Integers:
        return cells_of(self._board)

    def envelope(self) -> Integers:
        return cells_of(self._envelope)


def work_of(board: Board) -> int:
    """Estimate the work of a board's next generation, in the units of a `Budget`."""
    return UNITS_OF_A_BOARD + bytes_stepped(board) * cost_of(board.rule) // MATRIX_BYTES_TO_A_UNIT


def bytes_stepped(board: Board) -> int:
    """Estimate the bytes that a generation steps. With a long reach, most may be margin."""
    nbytes, reach = board.nbytes + board.nbytes_in_store, board.rule.transition.reach
    if reach == 1 or not (box := board.bounds):
        return nbytes
    round_each_cell = board.count() * (2 * reach + 1) ** 2
    return max(nbytes, min(box.grown(reach).area, round_each_cell) // 8)
