"""Turns rows of symbols into runs of live cells, for RLE, plaintext and Life 1.05 alike.

A picture is RLE without counts, in which a line break ends the row. So the formats differ only
in their alphabet: a table from each character to what it means.
"""

import string
from collections.abc import Iterator
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.board import Board
from domain.game_of_life.formats.limits import MAX_CELLS_READ, MAX_LIVE_RUN, MAX_SIDE
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.geometry import Cell
from domain.words import quoted

Alphabet: TypeAlias = NDArray[np.uint8]
Runs: TypeAlias = NDArray[np.int64]  # rows of x, y, length

STRAY, IGNORED, DIGIT, DEAD, NEXT_ROW, NEXT_ROW_UNLESS_EMPTY, COMMENT, END = range(8)
STATES_IN_A_PREFIX = 24
LETTERS = string.ascii_uppercase[:STATES_IN_A_PREFIX]  # from state 1; a prefix goes on from there
PREFIX, ALIVE = 16, 32  # the meanings of the first prefix, and of state 1
AT, X, Y, CELLS = range(4)  # the fields of a cursor
NEWLINE, ZERO = ord("\n"), ord("0")
RUNS_AT_A_TIME = 2**20


class Stop(IntEnum):
    DONE = 0
    FULL = 1
    STRAY_CHARACTER = 2
    TOO_FAR = 3
    RUN_TOO_LONG = 4
    TOO_MANY_CELLS = 5
    NO_SUCH_STATE = 6


PAST_A_LIMIT = {
    Stop.TOO_FAR: f"a run or a side may be at most {MAX_SIDE:,} cells long",
    Stop.RUN_TOO_LONG: f"a run may have at most {MAX_LIVE_RUN:,} live cells",
    Stop.TOO_MANY_CELLS: f"only a macrocell file may have more than {MAX_CELLS_READ:,} live cells",
}


def alphabet(meanings: dict[str, int]) -> Alphabet:
    table = np.full(256, STRAY, np.uint8)
    for characters, meaning in meanings.items():
        table[list(characters.encode())] = meaning
    return table


def lettered_states(prefixes: str) -> dict[str, int]:
    letters = {letter: ALIVE + n for n, letter in enumerate(LETTERS)}
    return letters | {prefix: PREFIX + n for n, prefix in enumerate(prefixes)}


class Scanner:
    """Reads stretches of one text, and counts their cells against one limit."""

    def __init__(self, reading: Reading, symbols: Alphabet, title: str, text: str = "") -> None:
        """Scan the reading's text, or else `text`, which must match it offset for offset."""
        self._reading, self._symbols, self._title = reading, symbols, title
        text = (text or reading.text)[: reading.end]
        self._codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        self._runs = np.empty((min(len(self._codes) + 1, RUNS_AT_A_TIME), 3), np.int64)
        self._cells = 0
        self.rows = 0  # how many the last stretch has ended

    def check(self, start: int) -> int:
        """Find any fault from `start` on, before a board is built. Return where the cells end."""
        for _ in self.runs(start):
            pass
        self._cells = 0
        return self._reading.offset

    def board(self, start: int, origin: Cell = (0, 0)) -> Board:
        """Read all cells from `start` on, with one scan for each layer of the rule's states."""
        layers = []
        for layer in range(len(self._reading.layers)):
            self._cells, board = 0, self._reading.empty_board()
            for runs in self.runs(start, layer=layer):
                board |= Board.from_runs(runs, origin, store=self._reading.store)
            layers.append(board)
        return self._reading.board_of(layers)

    def runs(self, start: int, end: int | None = None, layer: int = 0) -> Iterator[Runs]:
        """Yield the runs between two offsets in batches, with the first symbol at (0, 0)."""
        members = self._reading.layers[layer][: self._reading.states]
        cursor = np.array([start, 0, 0, self._cells], np.int64)
        stop = Stop.FULL
        while stop == Stop.FULL:
            seen, text = self._reading.states_seen, self._codes[:end]
            stop, found = _scan(text, self._symbols, members, seen, cursor, self._runs)
            self._reading.offset, self._cells = int(cursor[AT]), int(cursor[CELLS])
            self.rows = int(cursor[Y])
            if stop not in (Stop.DONE, Stop.FULL):
                raise self._reading.error(PAST_A_LIMIT.get(stop) or self._cause(stop))
            yield self._runs[:found].copy()

    def _cause(self, stop: Stop) -> str:
        if stop == Stop.NO_SUCH_STATE:
            return f"a cell's state is past the rule's last, which is {self._reading.states - 1}"
        return f"{quoted(self._reading.text[self._reading.offset])} has no meaning in {self._title}"


@kernel
def _scan(
    codes: NDArray[np.uint8],
    symbols: Alphabet,
    members: NDArray[np.bool_],
    seen: NDArray[np.bool_],
    cursor: NDArray[np.int64],
    runs: Runs,
) -> tuple[Stop, int]:
    """Fill `runs` from the cursor on, with the cells whose states are members.

    Returns why it stopped, and how many runs it found.
    """
    at, x, y, cells = cursor[AT], cursor[X], cursor[Y], cursor[CELLS]
    stop, found, count, prefixed = Stop.DONE, 0, 0, 0
    while at < len(codes) and symbols[codes[at]] != END:
        meaning, length = symbols[codes[at]], max(count, 1)
        if meaning >= ALIVE:
            state = prefixed + meaning - ALIVE + 1
            if state >= len(members):
                stop = Stop.NO_SUCH_STATE
                break
            if members[state]:
                found = _add_run(runs, found, x, y, length)
            seen[state], x, cells, count, prefixed = True, x + length, cells + length, 0, 0
        elif prefixed and meaning != IGNORED:
            meaning = STRAY
        elif meaning == DIGIT:
            count = 10 * count + (codes[at] - ZERO)
        elif meaning == DEAD:
            x, count = x + length, 0
        elif meaning == NEXT_ROW or (meaning == NEXT_ROW_UNLESS_EMPTY and x > 0):
            x, y, count = 0, y + length, 0
        elif meaning == COMMENT:
            at = _end_of_line(codes, at) - (x > 0)  # after cells, the line break still counts
        elif meaning >= PREFIX:
            prefixed = STATES_IN_A_PREFIX * (meaning - PREFIX + 1)
        stop = _fault(meaning, length, max(x, y, count), cells)
        if stop != Stop.DONE:
            break
        at += 1
        if found == len(runs):
            stop = Stop.FULL
            break
    cursor[AT], cursor[X], cursor[Y], cursor[CELLS] = at, x, y, cells
    return stop, found


@inlined
def _add_run(runs: Runs, found: int, x: int, y: int, length: int) -> int:
    last = found - 1
    if found and runs[last, 1] == y and runs[last, 0] + runs[last, 2] == x:
        runs[last, 2] += length
        return found
    runs[found, 0], runs[found, 1], runs[found, 2] = x, y, length
    return found + 1


@inlined
def _end_of_line(codes: NDArray[np.uint8], at: int) -> int:
    while at < len(codes) and codes[at] != NEWLINE:
        at += 1
    return at


@inlined
def _fault(meaning: int, length: int, reach: int, cells: int) -> Stop:
    if meaning == STRAY:
        return Stop.STRAY_CHARACTER
    if reach > MAX_SIDE:
        return Stop.TOO_FAR
    if meaning >= ALIVE and length > MAX_LIVE_RUN:
        return Stop.RUN_TOO_LONG
    return Stop.TOO_MANY_CELLS if cells > MAX_CELLS_READ else Stop.DONE
