"""A board together with what its file says about it."""

from dataclasses import dataclass

from domain.game_of_life.board import Board


@dataclass(frozen=True)
class Pattern:
    """A board with its notes. `warnings` tells what was lost in reading, such as cells outside."""

    board: Board
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    generation: int = 0
    warnings: tuple[str, ...] = ()

    def _repr_png_(self) -> bytes:
        return self.board._repr_png_()
