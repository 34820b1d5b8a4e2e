"""Life 1.05: pictures of blocks of cells, each below the position of its top-left corner.

#Life 1.05
#N
#P -1 -1
.*
..*
***
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.formats.limits import MAX_SIDE
from domain.game_of_life.formats.reading import LIFE, Reading, quoted
from domain.game_of_life.formats.scanner import (
    ALIVE,
    DEAD,
    IGNORED,
    RUNS_AT_A_TIME,
    Runs,
    Scanner,
    alphabet,
)
from domain.game_of_life.formats.writing import check_population, joined, notes
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pattern import Pattern

ROW = alphabet({".": DEAD, "*Oo": ALIVE, " \t": IGNORED})
BIRTH_AND_SURVIVAL = re.compile(r"^B(\d*)/S(\d*)")
BLOCK_SIDE = 64  # the format allows lines of 80 characters
DOTS_AND_STARS = str.maketrans("01", ".*")


def read(reading: Reading, start: int) -> Board:
    board = reading.empty_board()
    for origin, runs in _batches(_rows(reading, start)):
        board |= Board.from_runs(runs, origin, store=reading.store)
    return board


def _rows(reading: Reading, start: int) -> Iterator[tuple[Cell, Runs]]:
    """Where each row of each block begins, and its runs."""
    scanner, x, y = Scanner(reading, ROW, "Life 1.05"), 0, 0
    for line in reading.lines(start):
        if line.startswith(("#P", "#p")):
            x, y = read_cell(reading, line[2:].strip() or "0 0")
        elif line.startswith("#"):
            read_note(reading, line)
        else:
            for runs in scanner.runs(reading.offset, reading.offset + len(line)):
                yield (x, y), runs
            y += 1


def _batches(rows: Iterable[tuple[Cell, Runs]]) -> Iterator[tuple[Cell, Runs]]:
    """Gather rows that are near enough to be measured from one origin in machine integers."""
    left = top = size = 0
    batch = [np.empty((0, 3), np.int64)]
    for (x, y), runs in rows:
        if size > RUNS_AT_A_TIME or max(abs(x - left), abs(y - top)) > MAX_SIDE:
            yield (left, top), np.concatenate(batch)
            left, top, size, batch = x, y, 0, []
        batch.append(runs + np.array([x - left, y - top, 0]))
        size += len(runs) + 1
    yield (left, top), np.concatenate(batch)


def read_cell(reading: Reading, words: str) -> Cell:
    numbers = words.replace(",", " ").replace(";", " ").split(maxsplit=2)
    if len(numbers) != 2:
        raise reading.error(f"expected two numbers, x and y, but found {quoted(words)}")
    return reading.integer(numbers[0]), reading.integer(numbers[1])


def read_note(reading: Reading, line: str) -> None:
    """Here `#N` stands for the normal rule, so names travel in comments."""
    tag, words = line[:2].upper(), line[2:].strip()
    if tag == "#R":
        reading.set_rule(words)
    elif tag in ("#D", "#C"):
        reading.add_labelled(words)
    elif line.upper() != "#N" and not line.lower().startswith("#life"):
        reading.add_note(line)


def write(pattern: Pattern) -> str:
    check_population(pattern.board, "Life 1.05")
    return joined(
        ["#Life 1.05"],
        written_notes(pattern),
        ["#N"] if pattern.board.rule == LIFE else [],
        _blocks(pattern.board),
    )


def written_notes(pattern: Pattern) -> Iterator[str]:
    yield from notes(pattern, name="#D Name: ", author="#D Author: ", comment="#D ")
    if pattern.board.rule != LIFE:
        yield "#R " + BIRTH_AND_SURVIVAL.sub(r"\2/\1", str(pattern.board.rule))


def _blocks(board: Board) -> Iterator[str]:
    """Cut the bounds into squares, and draw those that hold a cell. A row is a bit mask."""
    left, top = (box.x, box.y) if (box := board.bounds) else (0, 0)
    blocks: dict[Cell, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in board:
        column, row = (x - left) % BLOCK_SIDE, (y - top) % BLOCK_SIDE
        blocks[y - row, x - column][y] |= 1 << column
    for (_, x), rows in sorted(blocks.items()):
        yield f"#P {x} {min(rows)}"
        for y in range(min(rows), max(rows) + 1):
            yield f"{rows[y]:b}"[::-1].translate(DOTS_AND_STARS)
