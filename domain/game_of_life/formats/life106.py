"""Life 1.06: the x and y of one live cell on each line. Its # lines are those of Life 1.05."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.board import Board
from domain.game_of_life.formats.life105 import read_cell, read_note, written_notes
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.writing import check_population, joined, listed_cells
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pattern import Pattern

CELLS_AT_A_TIME = 2**16
NOTES_OR_STRETCH = re.compile(r"(?:\s*+#.*+)++|(?s:.{1,4000000}+).*+")  # it ends with a line
INT64 = "[-+]?+[0-9]{1,18}+"
PLAIN_LINES = re.compile(rf"(?:[ \t\n]*+{INT64}[ \t,;]++{INT64}[ \t]*+(?:\n|\Z))++[ \t\n]*+")
SEPARATORS = str.maketrans(",;", "  ")


def read(reading: Reading, start: int) -> Board:
    board = reading.empty_board()
    for stretch in NOTES_OR_STRETCH.finditer(reading.text, start, reading.end):
        if PLAIN_LINES.fullmatch(stretch[0]):
            board |= _read_at_once(reading, stretch[0])
        else:
            board |= Board(*_read_by_line(reading, *stretch.span()), store=reading.store)
    return board


def _read_at_once(reading: Reading, lines: str) -> Board:
    cells = np.fromstring(lines.translate(SEPARATORS), np.int64, sep=" ").reshape(-1, 2)
    runs = np.column_stack([cells, np.ones(len(cells), np.int64)])
    return Board.from_runs(runs, store=reading.store)


def _read_by_line(reading: Reading, start: int, end: int) -> Iterator[Cell]:
    """Read a stretch slowly, since it has a note, a fault or a number too long for int64."""
    for line in reading.lines(start, end):
        if line.startswith("#"):
            read_note(reading, line)
        else:
            yield read_cell(reading, line)


def write(pattern: Pattern) -> str:
    check_population(pattern.board, "Life 1.06")
    return joined(["#Life 1.06"], written_notes(pattern), _batches_of_lines(pattern.board))


def _batches_of_lines(board: Board) -> Iterator[str]:
    (left, top), cells = listed_cells(board)
    for first in range(0, len(cells), CELLS_AT_A_TIME):
        x, y = cells[first : first + CELLS_AT_A_TIME].T
        padded = np.hstack([_spelled(x, left, " "), _spelled(y, top, "\n")])
        yield padded[padded != 0][:-1].tobytes().decode()


def _spelled(offsets: NDArray[Any], origin: int, ending: str) -> NDArray[np.uint8]:
    """Spell each coordinate as a row of bytes, padded with zeros. Equal ones are spelt once."""
    distinct, which = np.unique(offsets, return_inverse=True)
    words = np.array([f"{origin + offset}{ending}" for offset in distinct.tolist()], np.bytes_)
    return words[which].view(np.uint8).reshape(len(offsets), -1)
