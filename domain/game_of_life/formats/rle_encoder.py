"""The compiled loop that spells runs of live cells as the body of an RLE file."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.formats.scanner import LETTERS, Runs
from domain.game_of_life.formats.writing import LINE_LENGTH

RUNS_AT_A_TIME = 2**16
LONGEST_WORD = 22  # a line break, the digits of any int64, and a symbol
NEWLINE, ZERO, NEXT_ROW = b"\n0$"
PREFIXES = "pqrstuvwxy"
Symbols = NDArray[np.int64]  # for each state: 256 times any prefix, plus its letter
TWO_STATES = np.array([*b"bo"])
MANY_STATES = np.array(
    [ord("."), *(256 * prefix + ord(c) for prefix in (0, *PREFIXES.encode()) for c in LETTERS)]
)
X, Y, COLUMN = range(3)  # the cursor: where the last run ended, on the board and in the text


def spelled(runs: Runs, has_many_states: bool) -> str:
    """Spell runs, given in reading order with states, as `bo$2bo$3o!`. Wrap between words."""
    cursor = np.zeros(3, np.int64)
    body = "".join(_batches(runs, MANY_STATES if has_many_states else TWO_STATES, cursor))
    return body + ("!" if cursor[COLUMN] < LINE_LENGTH else "\n!")


def _batches(runs: Runs, symbols: Symbols, cursor: NDArray[np.int64]) -> Iterator[str]:
    for first in range(0, len(runs), RUNS_AT_A_TIME):
        batch = runs[first : first + RUNS_AT_A_TIME]
        text = np.empty(3 * LONGEST_WORD * len(batch), np.uint8)
        yield text[: _spell(batch, symbols, cursor, text)].tobytes().decode()


@kernel
def _spell(runs: Runs, symbols: Symbols, cursor: NDArray[np.int64], text: NDArray[np.uint8]) -> int:
    """Write up to three words a run, and return the length of the text."""
    at = 0
    for run in range(len(runs)):
        x, y, length = runs[run, 0], runs[run, 1], runs[run, 2]
        at = _add_word(text, at, cursor, y - cursor[Y], NEXT_ROW)
        at = _add_word(text, at, cursor, x - cursor[X] if y == cursor[Y] else x, symbols[0])
        at = _add_word(text, at, cursor, length, symbols[runs[run, 3]])
        cursor[X], cursor[Y] = x + length, y
    return at


@inlined
def _add_word(
    text: NDArray[np.uint8], at: int, cursor: NDArray[np.int64], count: int, symbol: int
) -> int:
    if count == 0:
        return at
    digits, letters = _digits_of(count) if count > 1 else 0, 1 + (symbol > 0xFF)
    if cursor[COLUMN] + digits + letters > LINE_LENGTH:
        text[at], cursor[COLUMN] = NEWLINE, 0
        at += 1
    for place in range(at + digits - 1, at - 1, -1):
        text[place] = ZERO + count % 10
        count //= 10
    text[at + digits] = symbol >> 8
    text[at + digits + letters - 1] = symbol & 0xFF
    cursor[COLUMN] += digits + letters
    return at + digits + letters


@inlined
def _digits_of(number: int) -> int:
    digits = 0
    while number:
        number, digits = number // 10, digits + 1
    return digits
