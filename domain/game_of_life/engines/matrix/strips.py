"""The kernels of the bit matrix.

The matrix is cut into upright strips, 64 cells wide: the cell (x, y) is bit x % 64 of
strips[x // 64, y]. Rows that follow each other in a strip thus load as one tile. The height is a
multiple of 64. A box is (left, top, right, bottom), the last two exclusive.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.bitwise import (
    ALL_ONES,
    next_by_counts,
    next_in_any_rule,
    next_in_life,
    span,
    squeezed,
)
from domain.game_of_life.engines.program import COUNTS, IS_COUNTS, IS_LIFE, IS_TABLE, Program
from domain.game_of_life.engines.seams import Seams
from domain.game_of_life.engines.simd import (
    TILE,
    bit_length,
    count_ones,
    is_blank,
    load_tile,
    lowest_one,
    store_inner_rows,
)

Strips = NDArray[np.uint64]
Box = tuple[int, int, int, int]


@kernel
def run(
    start: Strips,
    odd: Strips,
    even: Strips,
    rule: Program,
    generations: int,
    box: Box,
    torus: bool,
    seams: Seams,
) -> None:
    """Write generations into `odd` and `even` by turns. All outside the box dies.

    The outermost cells of the matrix must stay dead or outside the box. With seams, or on a torus,
    which is quicker without them, `start` is written to as well.
    """
    for generation in range(generations):
        if torus:
            _wrap(start, box)
        for x, y, from_x, from_y in seams:
            _copy_cell(start, box[0] + from_x, box[1] + from_y, box[0] + x, box[1] + y)
        # Asked out here, so that LLVM makes a loop of its own for each case.
        if rule.kind == IS_LIFE:
            _step(start, odd, rule, generation, np.int64(IS_LIFE))
        elif rule.kind == IS_COUNTS:
            _step(start, odd, rule, generation, np.int64(IS_COUNTS))
        else:
            _step(start, odd, rule, generation, np.int64(IS_TABLE))
        clip(odd, box)
        start, odd, even = odd, even, odd


@inlined
def _step(old: Strips, new: Strips, rule: Program, generation: int, kind: np.int64) -> None:
    (count, height), counts = old.shape, np.int64(rule.rows[0, COUNTS])
    for strip in range(count):
        before, after = max(strip - 1, 0), min(strip + 1, count - 1)
        for start in range(0, height - 2, TILE - 2):  # tiles overlap: their end rows are lost
            row = min(start, height - TILE)
            alive = load_tile(old, strip, row)
            west = alive << 1 | load_tile(old, before, row) >> TILE - 1
            east = alive >> 1 | load_tile(old, after, row) << TILE - 1
            if kind == IS_LIFE:
                alive = next_in_life(west, alive, east)
            elif is_blank(west | east):
                pass
            elif kind == IS_COUNTS:
                alive = next_by_counts(west, alive, east, counts)
            else:
                alive = next_in_any_rule(west, alive, east, rule, generation)
            store_inner_rows(new, strip, row + 1, alive)


@inlined
def _copy_cell(strips: Strips, from_x: int, from_y: int, x: int, y: int) -> None:
    cell = strips[from_x >> 6, from_y] >> np.uint64(from_x & 63) & np.uint64(1)
    strips[x >> 6, y] |= cell << np.uint64(x & 63)


@inlined
def _wrap(strips: Strips, box: Box) -> None:
    """Copy each edge of the box to just outside the opposite one."""
    left, top, right, bottom = box
    for source, target in ((left, right), (right - 1, left - 1)):
        for row in range(top, bottom):
            _copy_cell(strips, source, row, target, row)
    for strip in range(len(strips)):
        strips[strip, top - 1], strips[strip, bottom] = (
            strips[strip, bottom - 1],
            strips[strip, top],
        )


@kernel
def clip(strips: Strips, box: Box) -> None:
    """Kill every cell outside the box."""
    left, top, right, bottom = box
    for strip in range(len(strips)):
        rows = strips[strip]
        inside = span(left - TILE * strip, right - TILE * strip)
        if inside != ALL_ONES:
            for row in range(len(rows)):
                rows[row] &= inside
        for row in range(top):
            rows[row] = 0
        for row in range(bottom, len(rows)):
            rows[row] = 0


@kernel
def measure(strips: Strips) -> tuple[int, int, int, int, int]:
    """Return the population, and the box round it."""
    count, height = strips.shape
    population, left, top, right, bottom = 0, count * TILE, height, 0, 0
    for strip in range(count):
        rows, columns = strips[strip], np.uint64(0)
        for row in range(height):
            population += count_ones(rows[row])
            columns |= rows[row]
        if columns:
            left = min(left, strip * TILE + lowest_one(columns))
            right = strip * TILE + bit_length(columns)
            first, last = 0, height
            while first < top and not rows[first]:
                first += 1
            while last > bottom and not rows[last - 1]:
                last -= 1
            top, bottom = first, last
    return population, left, top, right, bottom


@kernel
def copy_window(source: Strips, x: int, y: int, window: Strips) -> None:
    """Fill an empty window with what lies under it when its corner is at (x, y) of the source."""
    first, last = max(0, -y), min(window.shape[1], source.shape[1] - y)
    for strip in range(len(window)):
        for part in range(2 if x & 63 else 1):
            under = (x >> 6) + strip + part
            if 0 <= under < len(source):
                old, new = source[under, first + y : last + y], window[strip, first:last]
                up, down = np.uint64(part * (-x & 63)), np.uint64((1 - part) * (x & 63))
                for row in range(last - first):
                    new[row] |= old[row] >> down << up


@kernel
def halve(source: Strips, x: int, y: int, half: Strips) -> None:
    """Draw the source at half its size, with its corner at (x, y); x is 0 or 32."""
    for strip in range(len(source)):
        column = x + strip * TILE // 2
        old, new = source[strip], half[column >> 6, y:]
        for row in range(len(old) // 2):
            new[row] |= squeezed(old[2 * row] | old[2 * row + 1]) << np.uint64(column & 63)


@kernel
def paint(runs: NDArray[np.int64], strips: Strips) -> None:
    """Bring to life each run of x, y, length."""
    for index in range(len(runs)):
        start, row, stop = runs[index, 0], runs[index, 1], runs[index, 0] + runs[index, 2]
        for strip in range(start >> 6, (stop + 63) >> 6):
            strips[strip, row] |= span(start - TILE * strip, stop - TILE * strip)
