"""Noticing, cheaply, that a running board has settled although ships are flying off it."""

from collections import deque
from contextlib import suppress

from domain.game_of_life.analysis.objects.figures import velocities_of
from domain.game_of_life.analysis.objects.runs import Budget, run_of
from domain.game_of_life.board import Board
from domain.game_of_life.engines.sparse.tracker import NoRoom

LAGS = (12, 30, 60)  # steps, at which the population of all common ash repeats
CALM_STEPS = 12
LONGEST_PERIOD = 32
MOST_CELLS = 50_000  # since a step waits for the proof


class EscapingShips:
    """Notices, cheaply, that a running board has settled although ships are flying off it.

    It tries to prove that when the population repeats, and waits longer after each failure.
    """

    def __init__(self) -> None:
        self._populations: deque[int] = deque(maxlen=max(LAGS) + 1)
        self._calm, self._patience = dict.fromkeys(LAGS, 0), CALM_STEPS

    def ships_leaving(self, board: Board) -> int:
        """Take the board of each step, and count the ships that leave once it has settled, or 0."""
        seen = self._populations
        seen.appendleft(board.count())
        for lag, calm in self._calm.items():
            self._calm[lag] = calm + 1 if lag < len(seen) and seen[lag] == seen[0] else 0
        longest_calm = max(self._calm.values())
        if longest_calm < self._patience:
            self._patience = min(self._patience, max(CALM_STEPS, 2 * longest_calm))
            return 0
        self._patience = 2 * longest_calm
        return _ships_leaving(board)


def _ships_leaving(board: Board) -> int:
    """Count the ships of a settled board. A lone fleet in formation leaves nothing, and is 0."""
    if board.rule.area or not board.rule.transition.tables or not 0 < board.count() <= MOST_CELLS:
        return 0
    with suppress(NoRoom):
        figures = (
            run_of(board.advance(board.phase), Budget(1, 1), None).figures(LONGEST_PERIOD) or []
        )
        if len(velocities_of(figures)) > 1:
            return sum(figure.is_ship for figure in figures)
    return 0
