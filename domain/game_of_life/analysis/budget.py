"""The work that Identify may spend on a figure, and how it reports its progress."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from domain.game_of_life.analysis.objects.runs import OVERDRAFT, bytes_stepped
from domain.game_of_life.board import Board
from domain.game_of_life.engines.engine import cost_of
from domain.game_of_life.engines.hashlife.background import in_background
from domain.game_of_life.engines.hashlife.tree_measure import LARGEST_LEVEL
from domain.game_of_life.geometry import Cell
from domain.progress import OnProgress

MOST_GENERATIONS = 2**14
CELLS_BETWEEN_REPORTS = 64
LARGE_TREE_BYTES = 2**17

# Work is reckoned and not timed, so that every machine gives the same answer. A unit is about a
# nanosecond: a generation costs so much for each byte of its form, and each level of a tree.
MOST_WORK = 2 * 10**9
MATRIX_BYTE_WORK = 0.3
CALL_WORK = 3_000
TREE_BYTE_WORK = 7
TREE_LEVEL_WORK = 3_000
DEEP_LEVEL_WORK = 20_000  # past int64, where Python does the measuring
GENERATIONS_AS_COSTLY_AS_A_SHIFT = 6


class Budget:
    """Counts the work done on one figure, and reports it as progress."""

    def __init__(self, on_progress: OnProgress | None) -> None:
        self._on_progress = on_progress
        self.generations, self.work, self._least_share = 0, 0.0, 0.0

    @property
    def share_spent(self) -> float:
        return min(1.0, max(self.generations / MOST_GENERATIONS, self.work / MOST_WORK))

    def report(self, _share_of_a_part: float = 0.0) -> None:
        if self._on_progress:
            self._on_progress(max(self.share_spent, self._least_share))

    def begin_again(self) -> None:
        self._least_share = self.share_spent
        self.generations, self.work = 0, 0.0

    def report_by_parts(self, share_spent: float) -> None:
        self._least_share = max(self._least_share, share_spent)
        self.report()

    def life_of(self, board: Board) -> Iterator[Board]:
        while True:
            self.report()
            yield board.measure(self.report)
            self.generations += 1
            self.work += _work_of_a_generation(board)
            board = board.advance(1, self.report)

    def advanced(self, board: Board, generations: int) -> Board | None:
        """Run a board on, unless that would be more work than is left."""
        self.work += generations * _work_of_a_generation(board)
        is_affordable = self.work < OVERDRAFT * MOST_WORK
        return board.advance(generations, self.report) if is_affordable else None

    def shifted(self, board: Board, dx: int, dy: int) -> Board:
        if not (dx or dy):
            return board
        self.work += GENERATIONS_AS_COSTLY_AS_A_SHIFT * _work_of_a_generation(board)
        while_waiting = self.report if board.nbytes_in_store > LARGE_TREE_BYTES else None
        return in_background(partial(board.shifted, dx, dy), while_waiting).measure(self.report)

    def watched(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        rest = iter(cells)
        while batch := list(islice(rest, CELLS_BETWEEN_REPORTS)):
            self.report()
            yield from batch


def share_of_work(board: Board, generations: int = 1) -> float:
    """Estimate what share of a whole budget it takes to run a board one generation at a time."""
    return generations * (_work_of_a_generation(board) + CALL_WORK) / MOST_WORK


def _work_of_a_generation(board: Board) -> float:
    cost = cost_of(board.rule)
    if board.nbytes or board.rule.transition.reach > 1 or not (box := board.bounds):
        return MATRIX_BYTE_WORK * bytes_stepped(board) * cost + CALL_WORK * (cost - 1)
    levels = max(map(abs, (box.x, box.y, box.right, box.bottom))).bit_length()
    depth = TREE_LEVEL_WORK * levels + DEEP_LEVEL_WORK * max(0, levels - LARGEST_LEVEL)
    return (TREE_BYTE_WORK * board.nbytes_in_store + depth) * cost
