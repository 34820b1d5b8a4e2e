"""Stepping a patch, and moving it between registers and strips of memory.

The plane is cut into cores of 24x24 cells. A core with a halo of 4 cells is a patch, which is
all that its next 4 generations depend on. They are one step, and run without touching memory.

    ┌─────────────┐
    │    halo     │     A core that a step leaves as it was, as it does still lifes and
    │  ┌───────┐  │     blinkers, sleeps until something changes in its halo.
    │  │ core  │  │
    │  └───────┘  │     In a soup's arena, cores lie one above another in strips. A word
    └─────────────┘     holds one row of a strip in its 24 low bits.
"""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import called, inlined
from domain.game_of_life.engines.bitwise import (
    next_by_counts,
    next_in_any_rule_alone,
    next_in_life_alone,
)
from domain.game_of_life.engines.program import COUNTS, IS_COUNTS, IS_LIFE, IS_TABLE, Program
from domain.game_of_life.engines.simd import Word, rows_above, rows_below
from domain.game_of_life.engines.sparse.block_table import next_by_table
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    HALO,
    Patch,
    load_patch,
    rows_in_use,
    store_patch,
)

Words = NDArray[np.uint32]

STEP = HALO  # generations
STRIP_BITS = (1 << CORE) - 1
WHOLE_SIDE = STRIP_BITS << HALO
NEAR_SIDE = (1 << HALO) - 1 << HALO  # the rows or columns of a core that are another's halo
FAR_SIDE = (1 << HALO) - 1 << CORE


@inlined
def _next_in_life(alive: Patch) -> Patch:
    return next_in_life_alone(rows_above(alive), alive, rows_below(alive))


@inlined
def next_generation(patch: Patch, rule: Program, generation: int) -> Patch:
    """Run one generation. The outermost cells come out wrong, unless the outer two were empty."""
    if rule.kind == IS_LIFE:
        return _next_in_life(patch)
    return _next_in_any_rule(patch, rule, generation)


@inlined
def _next_in_any_rule(patch: Patch, rule: Program, generation: int) -> Patch:
    if rule.kind == IS_TABLE and len(rule.entries):
        table_at = (generation & 1) * len(rule.entries) // 2
        return next_by_table(rows_above(patch), patch, rows_below(patch), rule.entries, table_at)
    return next_in_any_rule_alone(patch, rule, generation)


@inlined
def stepped(patch: Patch, rule: Program) -> Patch:
    if rule.kind == IS_LIFE:
        return _next_in_life(_next_in_life(_next_in_life(_next_in_life(patch))))
    return _run_in_any_rule(patch, rule, np.int64(0), np.int64(STEP))


@inlined
def next_in_little_code(patch: Patch, rule: Program, generation: int) -> Patch:
    """Do as `next_generation` does, for a caller that is rare, and should be quick to compile."""
    if rule.kind == IS_LIFE:
        return _next_in_life(patch)
    return _run_in_any_rule(patch, rule, generation, generation + 1)


@called
def _run_in_any_rule(patch: Patch, rule: Program, first: Word, last: Word) -> Patch:
    if rule.kind == IS_COUNTS:
        counts = np.int64(rule.rows[0, COUNTS])
        for _ in range(first, last):
            patch = next_by_counts(patch << 1, patch, patch >> 1, counts)
        return patch
    for generation in range(first, last):
        patch = _next_in_any_rule(patch, rule, generation)
    return patch


@inlined
def read_patch(words: Words, at: int, skip: int, strip_length: int) -> Patch:
    """Read the patch that begins `skip` cells into words[at], and spans the next two strips."""
    middle, last = load_patch(words, at + strip_length), load_patch(words, at + 2 * strip_length)
    return load_patch(words, at) >> skip | (middle | last << CORE) << CORE - skip


@inlined
def toggle_patch(words: Words, at: int, skip: int, strip_length: int, patch: Patch) -> None:
    """Flip the cells of a patch that lies as in `read_patch`."""
    rest = patch >> CORE - skip
    for part in patch << skip, rest, rest >> CORE:
        store_patch(words, at, load_patch(words, at) ^ part & STRIP_BITS)
        at += strip_length


@inlined
def cores_to_wake(changes: Patch) -> tuple[int, int, int]:
    """Tell which of the 3x3 cores round this one have a change in their patch.

    There is a number for each row of them, with a bit for each of west, middle and east.
    """
    west, east = rows_in_use(changes & NEAR_SIDE), rows_in_use(changes & FAR_SIDE)
    middle = rows_in_use(changes & WHOLE_SIDE)
    return (
        _any_in(NEAR_SIDE, west, middle, east),
        _any_in(WHOLE_SIDE, west, middle, east),
        _any_in(FAR_SIDE, west, middle, east),
    )


@inlined
def _any_in(rows: int, west: int, middle: int, east: int) -> int:
    return (west & rows != 0) + 2 * (middle & rows != 0) + 4 * (east & rows != 0)
