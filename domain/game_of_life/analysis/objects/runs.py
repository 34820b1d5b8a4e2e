"""A board that is run on a budget, with the population of every generation so far."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from domain.game_of_life.analysis.objects.figures import Figure, board_of, cells_of
from domain.game_of_life.analysis.objects.lifespan import generations_to_settle
from domain.game_of_life.analysis.objects.separation import (
    fleets_of,
    separated,
    separated_within_edges,
)
from domain.game_of_life.analysis.objects.tubes import separated_along_a_tube, stretches_of
from domain.game_of_life.board import Board
from domain.game_of_life.engines.engine import cost_of
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.engines.sparse.patches import STEP
from domain.game_of_life.engines.sparse.tracker import NoRoom, Tracker
from domain.game_of_life.rewinding.parts import RepeatingPart
from domain.progress import OnProgress, Poll

MOST_CELLS = 4_000_000
WIDEST = 2**48  # cells; the courses of ships are reckoned in floating point
MOST_BYTES = 2**28
STRIDE = 64  # generations between two looks at the budget
OVERDRAFT = 1.25  # times the budget, which leaves room to look at what it has paid for
MOST_WORK_IN_CACHE, UNCACHED_COST = 2**18, 3  # in a stride

MATRIX_BYTES_TO_A_UNIT, UNITS_OF_A_BOARD = 256, 400


@dataclass(frozen=True)
class Budget:
    """The limits of a run. Work is estimated, not timed, so every machine gives the same answer."""

    generations: int
    work: int  # a unit is 4 generations of 24x24 cells, about a fifth of a microsecond
    cells: int = 4 * MOST_CELLS


class BoardTracker:
    """Does what the sparse engine's Tracker does, with boards, for rules that it cannot run."""

    def __init__(self, board: Board, spend: Callable[[int], None]) -> None:
        """Start from a board. `spend` is told each generation's work beforehand, and may raise."""
        self._board = self._envelope = board
        self._spend = spend

    def run(self, generations: int, report: Poll) -> Integers:
        populations = np.empty(generations // STEP * STEP, np.int64)
        for generation in range(len(populations)):
            report()
            populations[generation] = self._board.count()
            self._spend(_work_of(self._board))
            self._board = self._board.advance(1, lambda _: report())
            self._envelope |= self._board
        return populations

    def cells(self) -> Integers:
        return cells_of(self._board)

    def envelope(self) -> Integers:
        return cells_of(self._envelope)


class Run(ABC):
    def __init__(self, start: Board, budget: Budget, on_progress: OnProgress | None) -> None:
        self.start, self.rule = start, start.rule
        self._budget, self._on_progress = budget, on_progress
        self._populations = np.empty(budget.generations + STRIDE, np.int64)
        self.generation, self._work, self._is_overgrown = 0, 0, False

    @property
    def populations(self) -> Integers:
        """The population of each generation before the present."""
        return self._populations[: self.generation]

    @property
    def share_spent(self) -> float:
        shares = self.generation / self._budget.generations, self._work / self._budget.work
        return 1.0 if self._is_overgrown else min(1.0, max(shares))

    def report(self) -> None:
        if self._on_progress:
            self._on_progress(self.share_spent)

    def go_on_to(self, generation: int) -> None:
        """Run to a generation or a little past it, or as far as the budget goes."""
        while self.generation < generation and self.share_spent < 1:
            self._populations[self.generation :][:STRIDE] = self._stride()
            self.generation += STRIDE
            self._is_overgrown = self.populations[-1] > self._budget.cells

    def spend(self, work: int) -> None:
        """Count the work of the next generation, or raise NoRoom if it is far past the budget."""
        if self._work + work > OVERDRAFT * self._budget.work:
            raise NoRoom
        self._work += work

    def lifespan(self, figures: list[Figure], span: int, at_least: int) -> int:
        """Find when the pattern settled, given the objects of its present generation."""
        parts = self._repeating_parts(figures, span)
        left = self.generation - at_least
        return at_least + generations_to_settle(self._board_at(at_least), parts, left, self.report)

    @abstractmethod
    def board(self) -> Board:
        """Return the present generation, which may be shifted from where it really lies."""

    @abstractmethod
    def _board_at(self, generation: int) -> Board:
        """Return an earlier generation, shifted as `board` is."""

    @abstractmethod
    def _repeating_parts(self, figures: list[Figure], span: int) -> list[RepeatingPart[Board]]: ...

    @abstractmethod
    def _stride(self) -> Integers: ...

    @abstractmethod
    def figures(self, span: int, at_start: bool = False) -> list[Figure] | None:
        """Return the objects, if all have settled for good with periods of up to `span`."""


class OpenRun(Run):
    """A run on the endless plane. Cells are counted from the corner of the first generation."""

    def __init__(self, start: Board, budget: Budget, on_progress: OnProgress | None) -> None:
        super().__init__(start, budget, on_progress)
        self.origin, self.first_cells = start.coordinates()
        self._tracker = self.tracker_of(self.first_cells)

    def tracker_of(self, cells: Integers) -> Tracker | BoardTracker:
        if not self.rule.transition.tables:
            return BoardTracker(board_of(cells, self.rule), self.spend)
        program = program_of(self.rule.transition)
        return Tracker(cells, program, min(MOST_BYTES, self.start.store.memory_cap))

    def cells(self) -> Integers:
        return self._tracker.cells()

    def cells_later(self, cells: Integers, generations: int) -> Integers:
        return cells_of(self._later(cells, generations))

    def board(self) -> Board:
        return board_of(self.cells(), self.rule)

    def _board_at(self, generation: int) -> Board:
        return self._later(self.first_cells, generation)

    def _later(self, cells: Integers, generations: int) -> Board:
        if not self.rule.transition.tables:
            return board_of(cells, self.rule).advance(generations, lambda _: self.report())
        tracker = self.tracker_of(cells)
        tracker.run(generations, self.report)
        return board_of(tracker.cells(), self.rule).advance(generations % STEP)

    def _repeating_parts(self, figures: list[Figure], span: int) -> list[RepeatingPart[Board]]:
        here = [figure.shifted(-self.origin[0], -self.origin[1]) for figure in figures]
        return fleets_of(self.cells(), here, self.rule)

    def envelope_of(self, cells: Integers, span: int) -> Integers:
        tracker = self.tracker_of(cells)
        tracker.run(span + 3, self.report)
        return tracker.envelope()

    def _stride(self) -> Integers:
        if isinstance(self._tracker, BoardTracker):  # it has spent as it went
            return self._tracker.run(STRIDE, self.report)
        before = self._tracker.work
        populations = self._tracker.run(STRIDE, self.report)
        work = self._tracker.work - before
        self._work += work if work < MOST_WORK_IN_CACHE else UNCACHED_COST * work
        return populations

    def figures(self, span: int, at_start: bool = False) -> list[Figure] | None:
        cells = self.first_cells if at_start else self.cells()
        found = separated(cells, self.envelope_of(cells, span), self.rule, span, self.report)
        return None if found is None else [figure.shifted(*self.origin) for figure in found]


class BoundedRun(Run):
    def __init__(self, start: Board, budget: Budget, on_progress: OnProgress | None) -> None:
        super().__init__(start, budget, on_progress)
        self._board = start

    def _stride(self) -> Integers:
        populations = np.empty(STRIDE, np.int64)
        for generation in range(STRIDE):
            self.report()
            populations[generation] = self._board.count()
            self.spend(_work_of(self._board))
            self._board = self._board.advance(1, lambda _: self.report())
        return populations

    def board(self) -> Board:
        return self._board

    def _board_at(self, generation: int) -> Board:
        return self.start.advance(generation, lambda _: self.report())

    def _repeating_parts(self, figures: list[Figure], span: int) -> list[RepeatingPart[Board]]:
        stretches = stretches_of(self._board, max(span, self.generation), self.report) or []
        return [RepeatingPart(each.board, each.lap, each.shift) for each in stretches]

    def figures(self, span: int, at_start: bool = False) -> list[Figure] | None:
        """Look further ahead the longer the run is, since a ship's lap of a torus may be long."""
        board = self.start if at_start else self._board
        if not self.rule.is_finite:
            return separated_along_a_tube(board, max(span, self.generation // 4), self.report)
        return separated_within_edges(board, max(span, self.generation), self.report)


def run_of(board: Board, budget: Budget, on_progress: OnProgress | None) -> Run:
    """Start a run. Raises NoRoom for a board that is too large to follow cell by cell."""
    if board.count() > MOST_CELLS or (board.bounds and max(board.bounds[2:]) > WIDEST):
        raise NoRoom
    if board.rule.area and board.bounds and max(map(abs, board.bounds)) > WIDEST:  # along a tube
        raise NoRoom
    kind = BoundedRun if board.rule.area else OpenRun
    return kind(board, budget, on_progress)


def _work_of(board: Board) -> int:
    """Estimate the work of a board's next generation, in the units of a `Budget`."""
    return UNITS_OF_A_BOARD + bytes_stepped(board) * cost_of(board.rule) // MATRIX_BYTES_TO_A_UNIT


def bytes_stepped(board: Board) -> int:
    """Estimate the bytes that a generation steps. With a long reach, most may be margin."""
    nbytes, reach = board.nbytes + board.nbytes_in_store, board.rule.transition.reach
    if reach == 1 or not (box := board.bounds):
        return nbytes
    round_each_cell = board.count() * (2 * reach + 1) ** 2
    return max(nbytes, min(box.grown(reach).area, round_each_cell) // 8)
