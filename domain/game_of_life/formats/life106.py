"""Life 1.06: the x and y of one live cell on each line. Its # lines are those of Life 1.05."""

from collections.abc import Iterator
from itertools import islice

from domain.game_of_life.board import Board
from domain.game_of_life.formats.life105 import read_cell, read_note, written_notes
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.writing import check_population, joined
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pattern import Pattern

CELLS_AT_A_TIME = 2**17


def read(reading: Reading, start: int) -> Board:
    board, cells = reading.empty_board(), _cells(reading, start)
    while batch := list(islice(cells, CELLS_AT_A_TIME)):
        board |= Board(*batch, store=reading.store)
    return board


def _cells(reading: Reading, start: int) -> Iterator[Cell]:
    for line in reading.lines(start):
        if line.startswith("#"):
            read_note(reading, line)
        else:
            yield read_cell(reading, line)


def write(pattern: Pattern) -> str:
    check_population(pattern.board, "Life 1.06")
    return joined(["#Life 1.06"], written_notes(pattern), (f"{x} {y}" for x, y in pattern.board))
