"""What becomes of a cell or of a whole board, in words for a learner."""

from collections import deque
from contextlib import suppress

import numpy as np

from domain.game_of_life.analysis.objects.figures import velocities_of
from domain.game_of_life.analysis.objects.runs import Budget, run_of
from domain.game_of_life.board import Board
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.repeats import RepeatFinder
from domain.game_of_life.rules.topology import MAX_SIDE
from domain.game_of_life.rules.transition import Surroundings

SHORT_WATCH = 64

LAGS = (12, 30, 60)  # steps, at which the population of all common ash repeats
CALM_STEPS = 12
LONGEST_PERIOD = 32
MOST_CELLS = 50_000  # since a step waits for the proof


def explain(board: Board, cell: Cell) -> str:
    """Say what becomes of a cell, such as "4 neighbours: dies of overcrowding"."""
    if board.rule.area and not board.rule.area.holds(*cell):
        return "outside the board"
    return board.rule.transition.fate(_surroundings(board, cell), board.phase)


def _surroundings(board: Board, cell: Cell) -> Surroundings:
    """Return the states within reach of a cell, including those across a seam."""
    topology = board.rule.topology
    window = Rect(*cell, 1, 1).grown(board.rule.transition.reach)
    if not topology or topology.edges == "plane" or topology.area.covers(window):
        return board.states(window)
    area, (width, height) = topology.area, topology.size
    left, top = area.x if width else window.x, area.y if height else window.y
    down, across = np.indices((window.height, window.width))
    x, y = topology.joined(across + (window.x - left), down + (window.y - top))
    around = np.zeros(x.shape, np.uint8)
    pieces = x // window.width * MAX_SIDE + y // window.height
    for piece in np.unique(pieces):  # each is small enough to be read at once
        xs, ys = x[pieces == piece], y[pieces == piece]
        corner = left + int(xs.min()), top + int(ys.min())
        states = board.states(Rect(*corner, window.width, window.height))
        around[pieces == piece] = states[ys - ys.min(), xs - xs.min()]
    return around


class SettleDetector:
    """Watches a run, one step at a time, for the moment when it dies, repeats or settles.

    A second finder, whose landmark moves often, finds the usual short periods sooner.
    """

    def __init__(self, generation: int, board: Board) -> None:
        self.notice: str | None = None
        self._started_empty = not board and not board.rule.transition.fills_space
        self._steps, self._first = 0, generation
        self._finders = [
            RepeatFinder(board, _in_place, generation, lambda looks: looks % SHORT_WATCH == 0),
            RepeatFinder(board, _in_place, generation),
        ]
        self._escaping_ships = EscapingShips()

    def observe(self, generation: int, board: Board) -> None:
        if self.notice or self._started_empty:
            return
        self._steps += 1
        if not board and not board.rule.transition.fills_space:
            self.notice = f"Every cell has died by generation {generation:,}."
        for finder in self._finders:
            if repeat := finder.look(board, generation):
                self.notice = self._repeats(repeat.period, generation)
                return
        if ships := self._escaping_ships.ships_leaving(board):
            leaving = "a spaceship is" if ships == 1 else f"{ships:,} spaceships are"
            self.notice = f"The board has settled, and {leaving} leaving."

    def _repeats(self, lapse: int, generation: int) -> str:
        if lapse == 1:
            return "The board has settled: nothing changes any more."
        if generation - self._first > self._steps:  # long steps see only a multiple of the period
            return "The board repeats."
        return f"The board repeats every {lapse:,} generations."


def _in_place(earlier: Board, later: Board) -> Cell | None:
    return (0, 0) if earlier.count() == later.count() and earlier == later else None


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
        return _count_ships_leaving(board)


def _count_ships_leaving(board: Board) -> int:
    """Count the ships of a settled board. A lone fleet in formation leaves nothing, and is 0."""
    if board.rule.area or not board.rule.transition.tables or not 0 < board.count() <= MOST_CELLS:
        return 0
    with suppress(NoRoom):
        at_even_generation = board.advance(board.phase)
        figures = run_of(at_even_generation, Budget(1, 1), None).figures(LONGEST_PERIOD) or []
        if len(velocities_of(figures)) > 1:
            return sum(figure.is_ship for figure in figures)
    return 0
