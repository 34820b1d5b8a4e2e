"""The compiled loop that spells runs of live cells as the body of an RLE file."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.formats.scanner import Runs
from domain.game_of_life.formats.writing import LINE_LENGTH

RUNS_AT_A_TIME = 2**16
LONGEST_WORD = 21  # a line break, the digits of any int64, and a symbol
NEWLINE, ZERO, NEXT_ROW, DEAD, ALIVE = b"\n0$bo"
X, Y, COLUMN = range(3)  # the cursor: where the last run ended, on the board and in the text


def spelled(runs: Runs) -> str:
    """Runs in reading order as `bo$2bo$3o!`, in lines that break between words."""
    cursor = np.zeros(3, np.int64)
    body = "".join(_batches(runs, cursor))
    return body + ("!" if cursor[COLUMN] < LINE_LENGTH else "\n!")


def _batches(runs: Runs, cursor: NDArray[np.int64]) -> Iterator[str]:
    for first in range(0, len(runs), RUNS_AT_A_TIME):
        batch = runs[first : first + RUNS_AT_A_TIME]
        text = np.empty(3 * LONGEST_WORD * len(batch), np.uint8)
        yield text[: _spell(batch, cursor, text)].tobytes().decode()


@kernel
def _spell(runs: Runs, cursor: NDArray[np.int64], text: NDArray[np.uint8]) -> int:
    """Write up to three words a run, and return the length of the text."""
    at = 0
    for run in range(len(runs)):
        x, y, length = runs[run, 0], runs[run, 1], runs[run, 2]
        at = _add_word(text, at, cursor, y - cursor[Y], NEXT_ROW)
        at = _add_word(text, at, cursor, x - cursor[X] if y == cursor[Y] else x, DEAD)
        at = _add_word(text, at, cursor, length, ALIVE)
        cursor[X], cursor[Y] = x + length, y
    return at


@inlined
def _add_word(
    text: NDArray[np.uint8], at: int, cursor: NDArray[np.int64], count: int, symbol: int
) -> int:
    if count == 0:
        return at
    digits = _digits_of(count) if count > 1 else 0
    if cursor[COLUMN] + digits >= LINE_LENGTH:
        text[at], cursor[COLUMN] = NEWLINE, 0
        at += 1
    for place in range(at + digits - 1, at - 1, -1):
        text[place] = ZERO + count % 10
        count //= 10
    text[at + digits] = symbol
    cursor[COLUMN] += digits + 1
    return at + digits + 1


@inlined
def _digits_of(number: int) -> int:
    digits = 0
    while number:
        number, digits = number // 10, digits + 1
    return digits
