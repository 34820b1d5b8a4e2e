"""A grid once it is read, and the lines of text that it is read from."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.geometry import Cell

DEAD, ALIVE, FREE = ".", "O", "?"
BLANK = " "  # a space in the text, or an empty field
CHARACTERS_AT_A_TIME = 2**22


class Line(NamedTuple):
    number: int  # in the user's text, from 1
    text: str


@dataclass
class Grid:
    """Rows of DEAD, ALIVE and FREE, which may be ragged; or else a list of live `cells`."""

    rows: list[Line] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    symbols: str = ""  # that the text used for cells, the dead one first
    is_matrix: bool = False  # they are 0 and 1
    board_size: tuple[int, int] | None = None  # if the text stands for a whole board with edges
    warnings: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return max((len(row.text) for row in self.rows), default=0)

    @property
    def has_blank_background(self) -> bool:
        return self.symbols.startswith(BLANK)

    def bitmap(self) -> NDArray[np.bool_]:
        """Return the live cells of the rows, by row and column."""
        rows = np.array([row.text for row in self.rows], f"S{max(self.width, 1)}")
        is_alive: NDArray[np.bool_] = rows.view(np.uint8).reshape(len(rows), -1) == ord(ALIVE)
        return is_alive

    def runs(self, symbol: str = ALIVE) -> Iterator[NDArray[np.int64]]:
        """Return the horizontal runs of one symbol as arrays of x, y, length, a batch at a time."""
        if self.cells and symbol == ALIVE:
            yield np.array([(x, y, 1) for x, y in self.cells])
        text = np.frombuffer("\n".join(row.text for row in self.rows).encode(), np.uint8)
        row_starts = np.cumsum([0, *(len(row.text) + 1 for row in self.rows)])
        for first in range(0, len(text), CHARACTERS_AT_A_TIME):
            is_wanted = text[first : first + CHARACTERS_AT_A_TIME] == ord(symbol)
            changes = first + np.flatnonzero(np.diff(is_wanted, prepend=False, append=False))
            starts, ends = changes[::2], changes[1::2]
            y = np.searchsorted(row_starts, starts, side="right") - 1
            yield np.column_stack([starts - row_starts[y], y, ends - starts])
