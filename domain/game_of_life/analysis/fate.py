"""What becomes of a cell or of a whole board, in words for a learner."""

from domain.game_of_life.analysis.objects.departures import Departures
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import AROUND, Cell
from domain.game_of_life.rules.rule import Rule
from domain.words import counted

SHORT_WATCH = 64


def explain(board: Board, cell: Cell) -> str:
    """Such as "4 neighbours: dies of overcrowding"."""
    if board.rule.area and not board.rule.area.holds(*cell):
        return "outside the board"
    x, y = cell
    count = sum(board[_wrapped(board.rule, x + dx, y + dy)] for dx, dy in AROUND)
    fate = _fate(board.rule, board[cell], count)
    return f"{counted(count, 'neighbour')}: {fate}"


def _fate(rule: Rule, alive: bool, count: int) -> str:
    if not alive:
        return "is born" if count in rule.births else "stays empty"
    if count in rule.survivals:
        return "survives"
    if count < min(rule.survivals, default=0):
        return "dies of loneliness"
    return "dies of overcrowding" if count > max(rule.survivals, default=8) else "dies"


def _wrapped(rule: Rule, x: int, y: int) -> Cell:
    if rule.edges != "torus" or not (area := rule.area):
        return x, y
    return area.x + (x - area.x) % area.width, area.y + (y - area.y) % area.height


class Ending:
    """Watches a run, one step at a time, for the moment when it dies, repeats or settles.

    This is Brent's method: compare each board with a landmark, and move the landmark after twice
    as many steps each time. A second one that moves often finds the usual short periods sooner.
    """

    def __init__(self, generation: int, board: Board) -> None:
        self.notice: str | None = None
        self._started_empty = not board
        self._steps, self._first = 0, generation
        self._near = self._far = generation, board.count(), board
        self._departures = Departures()

    def observe(self, generation: int, board: Board) -> None:
        if self.notice or self._started_empty:
            return
        self._steps += 1
        population = board.count()
        if population == 0:
            self.notice = f"Every cell has died by generation {generation:,}."
        for then, landmark_population, landmark in self._near, self._far:
            if population == landmark_population and board == landmark:
                self.notice = self._repeats(generation - then, generation)
                return
        if ships := self._departures.ships_leaving(board):
            leaving = "a spaceship is" if ships == 1 else f"{ships:,} spaceships are"
            self.notice = f"The board has settled, and {leaving} leaving."
        if self._steps % SHORT_WATCH == 0:
            self._near = generation, population, board
        if self._steps.bit_count() == 1:
            self._far = generation, population, board

    def _repeats(self, lapse: int, generation: int) -> str:
        if lapse == 1:
            return "The board has settled: nothing changes any more."
        if generation - self._first > self._steps:  # long steps see only a multiple of the period
            return "The board repeats."
        return f"The board repeats every {lapse:,} generations."
