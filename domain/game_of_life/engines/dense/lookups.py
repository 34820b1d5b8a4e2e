"""The kernels of rules with many states.

A rule's diagram is followed for 32 cells at a time. A table that has no diagram has its
transitions matched cell by cell.

Cells lie row after row in a flat array, so a neighbour is always the same distance away.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import called, inlined, kernel
from domain.game_of_life.engines.dense.instructions import RUN, load_run, looked_up, store_run
from domain.game_of_life.engines.matrix.strips import Box
from domain.game_of_life.engines.program import (
    DX,
    DY,
    FIRST_MASK,
    IS_DIAGRAM,
    IS_SORTING_MATCHER,
    LOOKS_UP,
    WEIGHT,
    WORDS,
    Program,
)
from domain.game_of_life.engines.sparse.instructions import rows_in_use
from domain.game_of_life.rules.matcher import TRANSITIONS_IN_A_WORD

Bytes = NDArray[np.uint8]


@kernel
def step_box(old: Bytes, new: Bytes, width: int, box: Box, program: Program) -> None:
    """Step the cells in the box by one generation. It needs RUN cells of room on its right."""
    left, top, right, bottom = box
    for row in range(top * width, bottom * width, width):
        for at in range(row + left, row + right, RUN):
            step_run(old, new, width, at, program)
        store_run(new, row + right, load_run(new, row + right) & 0)


@inlined
def step_run(old: Bytes, new: Bytes, width: int, at: int, program: Program) -> None:
    if program.kind != IS_DIAGRAM:
        _match_run(old, new, width, at, program)
        return
    rows = program.rows
    index = load_run(old, at) & 0
    for n in range(len(rows)):
        cells = load_run(old, at + rows[n, DX] + rows[n, DY] * width)
        index = index + cells * rows[n, WEIGHT]
        if rows[n, LOOKS_UP]:
            if rows_in_use(index):
                index = looked_up(index, program.entries)
            else:  # empty space, which is common
                index = index | program.entries[0]
    store_run(new, at, index)


@called
def _match_run(old: Bytes, new: Bytes, width: int, start: int, program: Program) -> None:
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
