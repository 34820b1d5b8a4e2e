"""The kernel of rule tables that have no diagram: it matches their transitions, cell by cell."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import called, inlined
from domain.game_of_life.engines.dense.instructions import RUN
from domain.game_of_life.engines.program import (
    DX,
    DY,
    FIRST_MASK,
    IS_SORTING_MATCHER,
    WORDS,
    Program,
)
from domain.game_of_life.rules.matcher import TRANSITIONS_IN_A_WORD

Bytes = NDArray[np.uint8]


@called
def match_run(old: Bytes, new: Bytes, width: int, start: int, program: Program) -> None:
    """Step a run of cells. The states of a cell's neighbours are packed in a word, a byte each."""
    rows = program.rows
    for at in range(start, start + RUN):
        neighbours = 0
        for n in range(1, len(rows)):
            state = int(old[at + rows[n, DX] + rows[n, DY] * width])
            place = n - 1
            if program.kind == IS_SORTING_MATCHER:
                while place and _byte(neighbours, place - 1) > state:
                    place -= 1
            before = neighbours & (1 << 8 * place) - 1
            neighbours = before | state << 8 * place | (neighbours ^ before) << 8
        is_empty_space = not neighbours and not old[at]
        new[at] = 0 if is_empty_space else _next_state(int(old[at]), neighbours, program)


@inlined
def _next_state(middle: int, neighbours: int, program: Program) -> int:
    rows, entries = program.rows, program.entries
    words = rows[0, WORDS]
    for word in range(words):
        matches, n = entries[rows[0, FIRST_MASK] + middle * words + word], 1
        while matches and n < len(rows):
            matches &= entries[rows[n, FIRST_MASK] + _byte(neighbours, n - 1) * words + word]
            n += 1
        if matches:
            first = 0
            while not matches >> first & 1:
                first += 1
            return int(entries[word * TRANSITIONS_IN_A_WORD + first])
    return middle


@inlined
def _byte(word: int, place: int) -> int:
    return word >> 8 * place & 0xFF
