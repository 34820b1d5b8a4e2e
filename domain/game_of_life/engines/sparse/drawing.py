"""The kernels that read one generation out of a log: its cores, their bounds and their picture."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import kernel
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.simd import TILE, bit_length, lowest_one
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    HALO,
    PATCH,
    columns_in_use,
    core_of,
    load_patch,
    rows_in_use,
    store_patch,
)
from domain.game_of_life.engines.sparse.kernel import NEVER, REPLACED_BY, Integers, Log, X, Y
from domain.game_of_life.engines.sparse.patches import STEP, Words, next_in_little_code

Counts = NDArray[np.int32]


@kernel
def list_cores(
    log: Log, generation: int, rule: Program, patches: Words, places: Integers
) -> tuple[int, int, int, int, int]:
    """Write out the cores that have cells. Returns their number, and the box round the cells."""
    end, count = log.ends[generation // STEP], 0
    left, top, right, bottom = NEVER, NEVER, -NEVER, -NEVER
    for entry in range(end):
        if log.entries[entry, REPLACED_BY] >= end:
            patch = load_patch(log.patches, entry * PATCH)
            for earlier in range(generation % STEP):
                patch = next_in_little_code(patch, rule, earlier)
            rows, columns = rows_in_use(core_of(patch)), columns_in_use(core_of(patch))
            if rows:
                store_patch(patches, count * PATCH, core_of(patch))
                places[count, X], places[count, Y] = log.entries[entry, X], log.entries[entry, Y]
                x, y = places[count, X] * CORE - HALO, places[count, Y] * CORE - HALO
                left, right = (
                    min(left, x + lowest_one(columns)),
                    max(right, x + bit_length(columns)),
                )
                top, bottom = min(top, y + lowest_one(rows)), max(bottom, y + bit_length(rows))
                count += 1
    return count, left, top, right, bottom


@kernel
def draw_cores(patches: Words, places: Integers, x: int, y: int, strips: Strips) -> None:
    """Draw cores into strips whose corner is at (x, y)."""
    count, height = strips.shape
    for core in range(len(places)):
        left, top = places[core, X] * CORE - HALO - x, places[core, Y] * CORE - HALO - y
        first, last = max(HALO, -top), min(HALO + CORE, height - top)
        for strip in range(max(left >> 6, 0), min((left + PATCH - 1 >> 6) + 1, count)):
            up, down = (
                np.uint64(max(left - strip * TILE, 0)),
                np.uint64(max(strip * TILE - left, 0)),
            )
            for row in range(first, last):
                strips[strip, top + row] |= np.uint64(patches[core, row]) << up >> down


@kernel
def draw_shrunk_cores(
    patches: Words, places: Integers, x: int, y: int, shrink: int, strips: Strips
) -> None:
    """Draw cores at 2**shrink cells to a pixel, into strips whose corner is the cell (x, y)."""
    count, height = strips.shape
    for core in range(len(places)):
        left, top = places[core, X] * CORE - HALO - x, places[core, Y] * CORE - HALO - y
        for row in range(HALO, HALO + CORE):
            cells, down = np.int64(patches[core, row]), top + row >> shrink
            while cells:
                across, cells = left + lowest_one(cells) >> shrink, cells & cells - 1
                if 0 <= across < count * TILE and 0 <= down < height:
                    strips[across >> 6, down] |= np.uint64(1) << np.uint64(across & 63)


@kernel
def count_cells(
    patches: Words, places: Integers, x: int, y: int, shrink: int, counts: Counts, pixels: Integers
) -> int:
    """Count the cells in each pixel, as if drawing them. List and count the pixels with any."""
    (height, width), found = counts.shape, 0
    for core in range(len(places)):
        left, top = places[core, X] * CORE - HALO - x, places[core, Y] * CORE - HALO - y
        rows = rows_in_use(load_patch(patches, core * PATCH))
        while rows:
            row, rows = lowest_one(rows), rows & rows - 1
            cells, down = np.int64(patches[core * PATCH + row]), top + row >> shrink
            while cells:
                across, cells = left + lowest_one(cells) >> shrink, cells & cells - 1
                if 0 <= across < width and 0 <= down < height:
                    pixels[found] = down * width + across  # it counts only if it was empty
                    found += counts[down, across] == 0
                    counts[down, across] += 1
    return found
