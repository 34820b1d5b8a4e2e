"""A board together with what its file says about it."""

from dataclasses import dataclass, field, replace

from domain.game_of_life.board import Board
from domain.game_of_life.trails import has_trails, live_cells
from domain.progress import OnProgress


@dataclass(frozen=True)
class Pattern:
    """A board with its notes. `warnings` tells what was lost in reading, such as cells outside.

    In a rule such as LifeHistory, `board` has the live cells, and `trails` has all seven states.
    """

    board: Board
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    generation: int = 0
    warnings: tuple[str, ...] = ()
    trails: Board | None = field(default=None, kw_only=True)

    @staticmethod
    def of(board: Board) -> "Pattern":
        """Make a pattern, with no notes, of a board that may have trails."""
        return Pattern(board).with_board(board)

    @property
    def full_board(self) -> Board:
        """The board with its trails. Those that belong to other live cells are left out."""
        if self.trails is not None and live_cells(self.trails) == self.board:
            return self.trails
        return self.board

    def with_board(self, board: Board) -> "Pattern":
        """Return the same notes with another board, which may have trails."""
        return replace(self, board=live_cells(board), trails=board if has_trails(board) else None)

    def advance(self, generations: int, on_progress: OnProgress | None = None) -> "Pattern":
        """Return a later generation, with its number and with any trails."""
        later = self.with_board(self.full_board.advance(generations, on_progress))
        return replace(later, generation=self.generation + generations)

    def _repr_png_(self) -> bytes:
        return self.full_board._repr_png_()
