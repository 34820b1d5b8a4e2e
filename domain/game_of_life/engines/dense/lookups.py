"""The kernel of rules with many states: it follows their diagram for 32 cells at a time.

Cells lie row after row in a flat array, so a neighbour is always the same distance away.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.dense.instructions import RUN, load_run, looked_up, store_run
from domain.game_of_life.engines.dense.matching import match_run
from domain.game_of_life.engines.matrix.strips import Box
from domain.game_of_life.engines.program import DX, DY, IS_DIAGRAM, LOOKS_UP, WEIGHT, Program
from domain.game_of_life.engines.sparse.instructions import rows_in_use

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
        match_run(old, new, width, at, program)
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
