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
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.board import Board
from domain.game_of_life.formats.limits import MAX_SIDE
from domain.game_of_life.formats.reading import LIFE, Reading
from domain.game_of_life.formats.scanner import (
    ALIVE,
    DEAD,
    IGNORED,
    NEXT_ROW_UNLESS_EMPTY,
    RUNS_AT_A_TIME,
    Runs,
    Scanner,
    alphabet,
)
from domain.game_of_life.formats.writing import check_population, joined, listed_cells, notes
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pattern import Pattern
from domain.words import quoted

BLOCK = alphabet({".": DEAD, "*Oo": ALIVE, " \t": IGNORED, "\n": NEXT_ROW_UNLESS_EMPTY})
NOTE_OR_END = re.compile(r"^[ \t]*+(#.*+)|\Z", re.MULTILINE)
BIRTH_AND_SURVIVAL = re.compile(r"^B(\d*)/S(\d*)(?=:|$)")
BLOCK_SIDE = 64  # the format allows lines of 80 characters
ROWS_AT_A_TIME = 2**16
DOTS_AND_STARS = str.maketrans("01", ".*")


def read(reading: Reading, start: int) -> Board:
    board = reading.empty_board()
    for origin, runs in _batches(_read_blocks(reading, start)):
        board |= Board.from_runs(runs, origin, store=reading.store)
    return board


def _read_blocks(reading: Reading, start: int) -> Iterator[tuple[Cell, Runs]]:
    """Yield where each stretch of rows between two # lines begins, and its runs."""
    scanner, x, y = Scanner(reading, BLOCK, "Life 1.05"), 0, 0
    for found in NOTE_OR_END.finditer(reading.text, start, reading.end):
        for runs in scanner.runs(start, found.start()):
            yield (x, y), runs
        reading.offset, start = found.start(), found.end()
        y += scanner.rows
        note = (found[1] or "").rstrip()
        if note.startswith(("#P", "#p")):
            x, y = read_cell(reading, note[2:].strip() or "0 0")
        elif note:
            read_note(reading, note)


def _batches(blocks: Iterable[tuple[Cell, Runs]]) -> Iterator[tuple[Cell, Runs]]:
    """Gather blocks that are near enough to be measured from one origin in machine integers."""
    left = top = size = 0
    batch = [np.empty((0, 3), np.int64)]
    for (x, y), runs in blocks:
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
    """Take in a # line. Here `#N` stands for the normal rule, so names come in comments."""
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
        _drawn_blocks(pattern.board),
    )


def written_notes(pattern: Pattern) -> Iterator[str]:
    yield from notes(pattern, name="#D Name: ", author="#D Author: ", comment="#D ")
    if pattern.board.rule != LIFE:
        yield "#R " + BIRTH_AND_SURVIVAL.sub(r"\2/\1", str(pattern.board.rule))


def _drawn_blocks(board: Board) -> Iterator[str]:
    """Cut the bounds into squares, and draw those that hold a cell."""
    (left, top), cells = listed_cells(board)
    for _, band in groupby(_rows_of_blocks(cells), lambda row: row[1] // BLOCK_SIDE):
        blocks: dict[int, dict[int, int]] = defaultdict(dict)
        for x, y, mask in band:
            blocks[x][y] = mask
        for x, rows in sorted(blocks.items()):
            masks = (rows.get(y, 0) for y in range(min(rows), max(rows) + 1))
            yield f"#P {left + x} {top + min(rows)}"
            yield "\n".join(f"{mask:b}"[::-1] for mask in masks).translate(DOTS_AND_STARS)


def _rows_of_blocks(cells: NDArray[Any]) -> Iterator[tuple[int, int, int]]:
    """Yield the x, y and bit mask of each row of a block that holds a cell, in reading order."""
    columns, y = cells[:, 0] % BLOCK_SIDE, cells[:, 1]
    x = cells[:, 0] - columns
    starts = np.flatnonzero((np.diff(x, prepend=-1) != 0) | (np.diff(y, prepend=-1) != 0))
    masks = np.bitwise_or.reduceat(np.uint64(1) << columns.astype(np.uint64), starts)
    for first in range(0, len(starts), ROWS_AT_A_TIME):
        batch = slice(first, first + ROWS_AT_A_TIME)
        at = starts[batch]
        yield from zip(x[at].tolist(), y[at].tolist(), masks[batch].tolist(), strict=True)
