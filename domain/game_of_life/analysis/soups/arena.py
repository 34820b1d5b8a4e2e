"""The square in which a soup runs: 64x64 cores, of which only those that are awake are stepped.

`cells` holds three planes of strips. The first two take turns as the present, and agree wherever
a core sleeps. The third is for the census. A set of cores is 64 words, a row of cores in each,
and one more word that tells which of those are in use.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.simd import lowest_one
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    HALO,
    PATCH,
    Patch,
    core_of,
    load_patch,
    one_cell,
    population_of,
    store_core_rows,
)
from domain.game_of_life.engines.sparse.patches import (
    STRIP_BITS,
    Words,
    cores_to_wake,
    read_patch,
    stepped,
    toggle_patch,
)

Integers = NDArray[np.int64]

CORE_BITS = 6
CORES = 1 << CORE_BITS
SIDE = CORES * CORE
STRIP = SIDE + 80  # words; the padding spreads neighbouring strips over the processor's cache
PLANE = CORES * STRIP + 272
SPARE_PLANE = 2 * PLANE
IN_USE = CORES
RIM = 0b11 | -1 << CORES - 2  # cores that are never stepped, so that no patch reads past the edge
MOST_CLUSTERS = 1024
MOST_SHAPES = 2**15
MOST_SURVEYS = 1366


class Arena(NamedTuple):
    cells: Words
    awake: Integers  # the set of cores to step next
    touched: Integers  # the set of those that were ever stepped
    listed: Integers  # the members of a set, each as row * CORES + column
    scratch: Words  # three patches, the outer two always empty
    clusters: Integers  # see `ash_objects.py`
    cluster_cells: Words
    shapes: Words  # see `shapes.py`
    shape_slots: Integers
    shape_count: Integers
    populations: Integers  # of the present soup, at each survey


def new_arena() -> Arena:
    return Arena(
        cells=np.zeros(3 * PLANE, np.uint32),
        awake=np.zeros(CORES + 1, np.int64),
        touched=np.zeros(CORES + 1, np.int64),
        listed=np.zeros(CORES * CORES, np.int64),
        scratch=np.zeros(3 * PATCH, np.uint32),
        clusters=np.zeros((MOST_CLUSTERS, 6), np.int64),
        cluster_cells=np.zeros(MOST_CLUSTERS * PATCH, np.uint32),
        shapes=np.zeros(MOST_SHAPES * PATCH, np.uint32),
        shape_slots=np.full(2 * MOST_SHAPES, -1, np.int64),
        shape_count=np.zeros(1, np.int64),
        populations=np.zeros(MOST_SURVEYS, np.int64),
    )


@inlined
def step(arena: Arena, now: int, rule: Program) -> int:
    """Step from the plane `now` into the other. Returns the cores stepped, or -1 at the rim."""
    count = _take_awake(arena)
    rows_in_use = 0
    for n in range(count):
        core = arena.listed[np.uint64(n)]
        before = patch_round(arena, now, core)
        after = stepped(before, rule)
        write_core(arena, PLANE - now, core, after)
        above, level, below = cores_to_wake(before ^ after)
        row, west = np.uint64(_row(core)), _column(core) - 1
        arena.awake[row - np.uint64(1)] |= above << west
        arena.awake[row] |= level << west
        arena.awake[row + np.uint64(1)] |= below << west
        rows_in_use |= ((above != 0) + 2 * (level != 0) + 4 * (below != 0)) << _row(core) - 1
    arena.awake[IN_USE] = rows_in_use
    return count


@inlined
def _take_awake(arena: Arena) -> int:
    """List the cores that are awake, and move them to the touched ones, unless one is on the rim.

    It is one loop with no branch inside, since the processor cannot predict where a row ends.
    """
    rows = in_use = arena.awake[IN_USE]
    count = columns = 0
    while rows:
        row = np.uint64(lowest_one(rows))
        word = arena.awake[row]
        arena.touched[row] |= word
        arena.listed[np.uint64(count)] = np.int64(row) * CORES + lowest_one(word)
        arena.awake[row] = rest = word & word - 1
        rows &= rows - (rest == 0)
        count, columns = count + 1, columns | word
    arena.touched[IN_USE] |= in_use
    return -1 if (in_use | columns) & RIM else count


@inlined
def list_cores(arena: Arena, cores: Integers) -> int:
    rows, count = cores[IN_USE], 0
    while rows:
        row = lowest_one(rows)
        word, rows = cores[row], rows & rows - 1
        while word:
            if not (1 << row | word & -word) & RIM:
                arena.listed[count] = row * CORES + lowest_one(word)
                count += 1
            word &= word - 1
    return count


@inlined
def _row(core: int) -> int:
    return core >> CORE_BITS


@inlined
def _column(core: int) -> int:
    return core & CORES - 1


@inlined
def corner_of(core: int) -> tuple[int, int]:
    """Return the top-left cell of a core's patch."""
    return _column(core) * CORE - HALO, _row(core) * CORE - HALO


@inlined
def address_of(plane: int, core: int) -> int:
    return plane + _column(core) * STRIP + _row(core) * CORE


@inlined
def patch_round(arena: Arena, plane: int, core: int) -> Patch:
    return read_patch(arena.cells, address_of(plane, core) - STRIP - HALO, CORE - HALO, STRIP)


@inlined
def core_alone(arena: Arena, plane: int, core: int) -> Patch:
    return core_of(load_patch(arena.cells, address_of(plane, core) - HALO) << HALO)


@inlined
def write_core(arena: Arena, plane: int, core: int, patch: Patch) -> None:
    store_core_rows(arena.cells, address_of(plane, core), patch >> HALO & STRIP_BITS)


@inlined
def patch_at(arena: Arena, plane: int, x: int, y: int) -> Patch:
    return read_patch(arena.cells, plane + x // CORE * STRIP + y, x % CORE, STRIP)


@inlined
def toggle(arena: Arena, plane: int, x: int, y: int, patch: Patch) -> None:
    toggle_patch(arena.cells, plane + x // CORE * STRIP + y, x % CORE, STRIP, patch)


@inlined
def wake(arena: Arena, x: int, y: int, width: int, height: int) -> None:
    """Wake every core whose patch meets this rectangle."""
    columns = (2 << (x + width + HALO - 1) // CORE) - (1 << (x - HALO) // CORE)
    for row in range((y - HALO) // CORE, (y + height + HALO - 1) // CORE + 1):
        arena.awake[row] |= columns
        arena.awake[IN_USE] |= 1 << row


@inlined
def population(arena: Arena, plane: int) -> int:
    total = 0
    for n in range(list_cores(arena, arena.touched)):
        total += population_of(core_alone(arena, plane, arena.listed[n]))
    return total


@inlined
def clear(arena: Arena) -> None:
    touch_awake(arena)
    nothing = one_cell(0, 0) & 0
    for n in range(list_cores(arena, arena.touched)):
        for plane in 0, PLANE, SPARE_PLANE:
            write_core(arena, plane, arena.listed[n], nothing)
    for row in range(CORES + 1):
        arena.awake[row] = arena.touched[row] = 0


@inlined
def touch_awake(arena: Arena) -> None:
    for row in range(CORES + 1):
        arena.touched[row] |= arena.awake[row]
