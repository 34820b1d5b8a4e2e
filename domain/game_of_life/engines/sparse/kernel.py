"""Stepping cores that lie anywhere on the endless plane, and counting every generation's cells.

Cores are numbered as they are made, and each has links to the 3x3 cores round it. Core 0 stays
empty, and stands for all that have not been made.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    HALO,
    PATCH,
    Patch,
    core_of,
    load_patch,
    population_of,
    store_patch,
)
from domain.game_of_life.engines.sparse.patches import (
    STEP,
    Words,
    cores_to_wake,
    next_generation,
    read_patch,
)

Integers = NDArray[np.int64]

MADE, AWAKE, STEPS, WORK = range(4)  # in `counters`
SCRATCH_STRIP = 2 * CORE + PATCH


class Cores(NamedTuple):
    """A core is a patch in `cells`, with its 24 rows first and its 24 columns lowest."""

    cells: Words  # two patches for each core, which take turns as the present
    envelope: Words  # one patch for each: every cell that has lived
    populations: Integers  # [core, generation of its last step]
    places: Integers  # [core]: x and y, in cores
    links: Integers  # [core, 3 * row + column]
    due: Integers  # [core]: 1 more than the last step that it was woken for
    awake: Integers  # [step % 2]: a list of cores
    slots: Integers  # a hash table of cores by place
    totals: Integers  # the sum of `populations`
    counters: Integers
    scratch: Words


@kernel
def plant(cores: Cores, cells: Integers) -> int:
    """Add cells, for as long as there is room. Returns how many."""
    for n in range(len(cells)):
        if cores.counters[MADE] + 9 > len(cores.places):
            return n
        x, y = cells[n, 0], cells[n, 1]
        core = _core_at(cores, x // CORE, y // CORE)
        if not cores.populations[core, 0]:
            for neighbour in range(9):
                _wake(cores, core, neighbour, 0)
        cores.cells[2 * core * PATCH + y % CORE] |= 1 << x % CORE
        cores.populations[core, 0] += 1
        cores.totals[0] += 1
    return len(cells)


@kernel
def run(cores: Cores, rule: Program, populations: Integers, most_work: int) -> int:
    """Fill `populations` from the present on, until work or room runs out. Returns how many."""
    for done in range(0, len(populations), STEP):
        step, awake = cores.counters[STEPS], cores.counters[AWAKE]
        if cores.counters[MADE] + 8 * awake > len(cores.places) or most_work < 0:
            return done
        cores.counters[AWAKE] = 0
        for core in cores.awake[step % 2, :awake]:
            _step_core(cores, core, step, rule)
        for generation in range(STEP):
            populations[done + generation] = cores.totals[generation]
        cores.counters[STEPS] += 1
        cores.counters[WORK] += awake
        most_work -= awake
    return len(populations)


@kernel
def fill_slots(cores: Cores) -> None:
    for core in range(1, cores.counters[MADE]):
        cores.slots[_slot_of(cores, cores.places[core, 0], cores.places[core, 1])] = core


@inlined
def _step_core(cores: Cores, core: int, step: int, rule: Program) -> None:
    before = after = lived = _patch_round(cores, core, step % 2)
    for generation in range(STEP):
        population = population_of(core_of(after))
        cores.totals[generation] += population - cores.populations[core, generation]
        cores.populations[core, generation] = population
        after = next_generation(after, rule, generation)
        lived = lived | after
    store_patch(cores.cells, (2 * core + 1 - step % 2) * PATCH, _as_stored(cores, after))
    lived = _as_stored(cores, lived) | load_patch(cores.envelope, core * PATCH)
    store_patch(cores.envelope, core * PATCH, lived)
    above, level, below = cores_to_wake(before ^ after)
    for neighbour in range(9):
        if (above | level << 3 | below << 6) >> neighbour & 1:
            _wake(cores, core, neighbour, step + 1)


@inlined
def _patch_round(cores: Cores, core: int, turn: int) -> Patch:
    for row in range(3):
        for column in range(3):
            part = load_patch(cores.cells, (2 * cores.links[core, 3 * row + column] + turn) * PATCH)
            store_patch(cores.scratch, column * SCRATCH_STRIP + row * CORE, part)
    return read_patch(cores.scratch, CORE - HALO, CORE - HALO, SCRATCH_STRIP)


@inlined
def _as_stored(cores: Cores, patch: Patch) -> Patch:
    """Move a patch's core to its top left. This relies on the scratch space's empty end."""
    store_patch(cores.scratch, 3 * SCRATCH_STRIP, core_of(patch) >> HALO)
    return load_patch(cores.scratch, 3 * SCRATCH_STRIP + HALO)


@inlined
def _wake(cores: Cores, core: int, neighbour: int, step: int) -> None:
    woken = cores.links[core, neighbour]
    if not woken:
        x, y = cores.places[core, 0] + neighbour % 3 - 1, cores.places[core, 1] + neighbour // 3 - 1
        woken = _core_at(cores, x, y)
    if cores.due[woken] <= step:
        cores.due[woken] = step + 1
        cores.awake[step % 2, cores.counters[AWAKE]] = woken
        cores.counters[AWAKE] += 1


@kernel
def _core_at(cores: Cores, x: int, y: int) -> int:
    """Return the core at a place, and first make it and link it to its neighbours if it is new."""
    slot = _slot_of(cores, x, y)
    if not cores.slots[slot]:
        cores.slots[slot] = new = cores.counters[MADE]
        cores.counters[MADE] += 1
        cores.places[new, 0], cores.places[new, 1] = x, y
        for side in range(9):
            other = cores.slots[_slot_of(cores, x + side % 3 - 1, y + side // 3 - 1)]
            if other:
                cores.links[new, side], cores.links[other, 8 - side] = other, new
    core: int = cores.slots[slot]
    return core


@inlined
def _slot_of(cores: Cores, x: int, y: int) -> int:
    mask = len(cores.slots) - 1
    slot = (x * 0x2545F4914F6CDD1D + y * 0x1B87359397F4A7C1) >> 32 & mask
    while cores.slots[slot]:
        place = cores.places[cores.slots[slot]]
        if place[0] == x and place[1] == y:
            break
        slot = slot + 1 & mask
    return slot
