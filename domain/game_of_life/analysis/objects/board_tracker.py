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
    def __init__(self, board: Board) -> None:
        self._board = self._envelope = board
        self.work = 0

    def run(self, generations: int, report: Callable[[], object]) -> Integers:
        populations = np.empty(generations // STEP * STEP, np.int64)
        for generation in range(len(populations)):
            report()
            populations[generation] = self._board.count()
            self._board = self._board.next_generation()
            self._envelope |= self._board
            self.work += work_of(self._board)
        return populations

    def cells(self) -> Integers:
        return cells_of(self._board)

    def envelope(self) -> Integers:
        return cells_of(self._envelope)


def work_of(board: Board) -> int:
    """Of one generation, in a budget's units."""
    nbytes = board.nbytes + board.nbytes_in_store
    return UNITS_OF_A_BOARD + nbytes * cost_of(board.rule) // MATRIX_BYTES_TO_A_UNIT
