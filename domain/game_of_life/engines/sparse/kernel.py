"""Stepping cores that lie anywhere on the endless plane, and counting every generation's cells.

Cores are numbered as they are made, and each has links to the 3x3 cores round it. Core 0 stays
empty, and stands for all that have not been made.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.program import IS_LIFE, Program
from domain.game_of_life.engines.simd import Word, lowest_one
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    HALO,
    PATCH,
    Patch,
    core_of,
    load_patch,
    population_by_row,
    store_patch,
    sums_by_byte,
    with_halo_rows,
)
from domain.game_of_life.engines.sparse.patches import (
    STEP,
    STRIP_BITS,
    Words,
    cores_to_wake,
    next_generation,
)

Integers = NDArray[np.int64]

MADE, AWAKE, WANTED, STEPS, WORK, LOGGED = range(6)  # in `counters`
X, Y, REPLACED_BY = range(3)  # in an entry of a log
NEVER = 2**62
COUNT_BITS = 16  # of each generation in a core's `populations`
CORES_UNDER_A_WORD = 4


class Cores(NamedTuple):
    """A core is a patch in `cells`, whose halo is empty."""

    cells: Words  # two patches for each core, which take turns as the present
    envelope: Words  # one patch for each: every cell that has lived. Or nothing, if none is kept
    populations: Integers  # [core]: a count for each generation of its last step, the first lowest
    places: Integers  # [core]: x and y, in cores
    links: NDArray[np.int32]  # [core, 3 * row + column]
    due: Integers  # [core]: 1 more than the last step that it was woken for
    last_logged: Integers  # [core]: its latest entry in the log, or -1
    awake: Integers  # [(step & 1)]: a list of cores
    wanted: NDArray[np.int32]  # a list of 9 * core + side, where a core must be made and woken
    slots: Integers  # a hash table of cores by place
    totals: Integers  # the sum of `populations`, for each generation
    counters: Integers


class Log(NamedTuple):
    """The patch from which each core began each of its steps. A core that sleeps adds nothing.

    The entries before `ends[step]` that none of those has replaced are all of that step's cells.
    """

    patches: Words
    entries: Integers  # the core's X and Y, and the later entry that it is REPLACED_BY
    ends: Integers


@kernel
def plant(cores: Cores, words: NDArray[np.uint64], xs: Integers, ys: Integers) -> int:
    """Add words of cells, each with its lowest bit at an x and a y, for as long as there is room.

    Returns how many.
    """
    for n in range(len(words)):
        if cores.counters[MADE] + CORES_UNDER_A_WORD > len(cores.places):
            return n
        word, x, y = words[n], xs[n], ys[n]
        while word:
            part = np.int64(word << np.uint64(x % CORE)) & STRIP_BITS
            if part:
                core = _core_at(cores, x // CORE, y // CORE)
                cores.cells[2 * core * PATCH + HALO + y % CORE] |= part << HALO
            word >>= np.uint64(CORE - x % CORE)
            x += CORE - x % CORE
    return len(words)


@kernel
def wake_planted(cores: Cores) -> None:
    """Wake every core whose patch has cells."""
    for core in range(1, cores.counters[MADE]):
        _wake_round(cores, core, load_patch(cores.cells, 2 * core * PATCH), cores.counters[STEPS])


@kernel
def run(cores: Cores, rule: Program, populations: Integers, most_work: int, log: Log) -> int:
    """Fill `populations` from the present on, until work or room runs out. Returns how many.

    The log may have no room at all, and is then not kept.
    """
    life = Program(IS_LIFE, rule.rows, rule.entries)  # a constant, to LLVM
    for done in range(0, len(populations), STEP):
        step, wanted = cores.counters[STEPS], cores.counters[WANTED]
        if cores.counters[MADE] + wanted > len(cores.places) or most_work < 0:
            return done
        most_entries = cores.counters[LOGGED] + cores.counters[AWAKE] + wanted
        if len(log.ends) and most_entries > len(log.entries):
            return done
        _make_wanted(cores, step)
        awake, cores.counters[AWAKE] = cores.counters[AWAKE], 0
        for core in cores.awake[step & 1, :awake]:
            before = _patch_round(cores, core, step & 1)
            if len(log.ends):
                _add_to_log(cores, core, before, log)
            if rule.kind == IS_LIFE:
                _step_core(cores, core, before, step, life)
            else:
                _step_core(cores, core, before, step, rule)
        for generation in range(STEP):
            populations[done + generation] = cores.totals[generation]
        if len(log.ends):
            log.ends[done // STEP] = cores.counters[LOGGED]
        cores.counters[STEPS] += 1
        cores.counters[WORK] += awake
        most_work -= awake
    return len(populations)


@kernel
def begin_log(cores: Cores, log: Log) -> None:
    """Begin a log with the cores that have cells and sleep. The next step adds the others."""
    step, cores.counters[LOGGED] = cores.counters[STEPS], 0
    for core in range(1, cores.counters[MADE]):
        cores.last_logged[core] = -1
        if cores.populations[core] and cores.due[core] <= step:
            _add_to_log(cores, core, _patch_round(cores, core, step & 1), log)


@kernel
def fill_slots(cores: Cores) -> None:
    for core in range(1, cores.counters[MADE]):
        cores.slots[_slot_of(cores, cores.places[core, 0], cores.places[core, 1])] = core


@inlined
def _step_core(cores: Cores, core: int, before: Patch, step: int, rule: Program) -> None:
    after, lived, counts = before, before, before & 0
    for generation in range(STEP):
        counts = counts | population_by_row(core_of(after)) << 8 * generation
        after = next_generation(after, rule, generation)
        lived = lived | after
    store_patch(cores.cells, (2 * core + 1 - (step & 1)) * PATCH, core_of(after))
    if len(cores.envelope):
        lived = core_of(lived) | load_patch(cores.envelope, core * PATCH)
        store_patch(cores.envelope, core * PATCH, lived)
    _take_populations(cores, core, sums_by_byte(counts))
    _wake_round(cores, core, before ^ after, step + 1)


@inlined
def _take_populations(cores: Cores, core: int, new: int) -> None:
    old, cores.populations[core], mask = cores.populations[core], new, (1 << COUNT_BITS) - 1
    for generation in range(STEP):
        shift = COUNT_BITS * generation
        cores.totals[generation] += (new >> shift & mask) - (old >> shift & mask)


@inlined
def _patch_round(cores: Cores, core: int, turn: int) -> Patch:
    links = cores.links[core]
    west = _with_rows_round(cores.cells, links[0], links[3], links[6], turn)
    east = _with_rows_round(cores.cells, links[2], links[5], links[8], turn)
    middle = _with_rows_round(cores.cells, links[1], links[4], links[7], turn)
    return west >> CORE | middle | east << CORE


@inlined
def _with_rows_round(cells: Words, upper: int, core: int, lower: int, turn: int) -> Patch:
    above = load_patch(cells, (2 * upper + turn) * PATCH)
    below = load_patch(cells, (2 * lower + turn) * PATCH)
    return with_halo_rows(above, load_patch(cells, (2 * core + turn) * PATCH), below)


@inlined
def _add_to_log(cores: Cores, core: int, patch: Patch, log: Log) -> None:
    new, old = cores.counters[LOGGED], cores.last_logged[core]
    store_patch(log.patches, new * PATCH, patch)
    log.entries[new, X], log.entries[new, Y] = cores.places[core, 0], cores.places[core, 1]
    log.entries[new if old < 0 else old, REPLACED_BY] = new
    log.entries[new, REPLACED_BY] = NEVER
    cores.last_logged[core], cores.counters[LOGGED] = new, new + 1


@inlined
def _wake_round(cores: Cores, core: int, changes: Patch, step: int) -> None:
    """Wake those of the 3x3 cores round one whose patches have any of its changes."""
    above, level, below = cores_to_wake(changes)
    sides = above | level << 3 | below << 6
    while sides:
        side, sides = lowest_one(sides), sides & sides - 1
        neighbour = np.int64(cores.links[core, side])
        if neighbour:
            _wake(cores, neighbour, step)
        else:
            cores.wanted[cores.counters[WANTED]] = 9 * core + side
            cores.counters[WANTED] += 1


@inlined
def _wake(cores: Cores, core: Word, step: int) -> None:
    cores.awake[step & 1, cores.counters[AWAKE]] = core  # it counts only if it was asleep
    cores.counters[AWAKE] += cores.due[core] <= step
    cores.due[core] = step + 1


@inlined
def _make_wanted(cores: Cores, step: int) -> None:
    for link in cores.wanted[: cores.counters[WANTED]]:
        core, side = divmod(link, 9)
        x, y = cores.places[core, 0] + side % 3 - 1, cores.places[core, 1] + side // 3 - 1
        _wake(cores, _core_at(cores, x, y), step)
    cores.counters[WANTED] = 0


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
