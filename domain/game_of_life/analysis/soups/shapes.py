"""Small figures, each in a patch of its own, and the table that gives each shape a number."""

from domain.compiled import called, inlined
from domain.game_of_life.analysis.soups.arena import MOST_SHAPES, Arena
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.simd import bit_length, lowest_one, rows_above, rows_below
from domain.game_of_life.engines.sparse.instructions import (
    PATCH,
    Patch,
    columns_in_use,
    hash_of,
    load_patch,
    one_cell,
    rows_in_use,
    store_patch,
)
from domain.game_of_life.engines.sparse.patches import STEP, next_in_little_code, stepped

BORDER = 0b11 | 0b11 << PATCH - 2
SLOTS = 2 * MOST_SHAPES
NOT_A_SHIP = 99
LONGEST_PERIOD = 64


@inlined
def box_of(patch: Patch) -> tuple[int, int, int, int]:
    """Return the left, top, width and height of a patch that is not empty."""
    columns, rows = columns_in_use(patch), rows_in_use(patch)
    left, top = lowest_one(columns), lowest_one(rows)
    return left, top, bit_length(columns) - left, bit_length(rows) - top


@inlined
def meets_border(patch: Patch) -> bool:
    return bool((columns_in_use(patch) | rows_in_use(patch)) & BORDER)


@inlined
def are_equal(one: Patch, other: Patch) -> bool:
    return bool(rows_in_use(one ^ other) == 0)


@inlined
def shifted(arena: Arena, patch: Patch, dx: int, dy: int) -> Patch:
    store_patch(arena.scratch, PATCH, patch)
    return load_patch(arena.scratch, PATCH - dy) << max(dx, 0) >> max(-dx, 0)


@inlined
def cornered(arena: Arena, patch: Patch) -> Patch:
    return shifted(
        arena, patch, -lowest_one(columns_in_use(patch)), -lowest_one(rows_in_use(patch))
    )


@inlined
def first_cell(patch: Patch) -> tuple[int, int]:
    x = lowest_one(columns_in_use(patch))
    return x, lowest_one(rows_in_use(patch & 1 << x))


@inlined
def joined_to(x: int, y: int, among: Patch, reach: int) -> Patch:
    """Return the cells that can be reached from (x, y), in hops of at most `reach`."""
    found = one_cell(x, y)
    while True:
        more = found
        for _ in range(reach):
            more = more | more << 1 | more >> 1
            more = more | rows_above(more) | rows_below(more)
        if are_equal(more & among, found):
            return found
        found = more & among


@inlined
def envelope_of(patch: Patch, rule: Program) -> Patch:
    """Return every cell that lives during one step."""
    envelope = patch
    for generation in range(STEP):
        patch = next_in_little_code(patch, rule, generation)
        envelope = envelope | patch
    return envelope


@inlined
def velocity_of(arena: Arena, patch: Patch, rule: Program) -> tuple[int, int]:
    """Return how far a figure moves in a step if it keeps its shape, or else NOT_A_SHIP twice."""
    later = stepped(patch, rule)
    if are_equal(later, patch):
        return 0, 0
    if rows_in_use(later):
        dx = lowest_one(columns_in_use(later)) - lowest_one(columns_in_use(patch))
        dy = lowest_one(rows_in_use(later)) - lowest_one(rows_in_use(patch))
        if are_equal(shifted(arena, patch, dx, dy), later) and not meets_border(later):
            return dx, dy
    return NOT_A_SHIP, NOT_A_SHIP


@inlined
def has_period_three(patch: Patch, rule: Program) -> bool:
    """Tell whether a figure is back after 3 generations, and after 6 in case the rule blinks."""
    later = patch
    for generation in range(6):
        later = next_in_little_code(later, rule, generation)
        if generation % 3 == 2 and not are_equal(later, patch):
            return False
    return True


@called
def cycle_of(arena: Arena, patch: Patch, rule: Program) -> tuple[int, int, int, Patch]:
    """Run a figure until it is back, after an even number of generations in case the rule blinks.

    Return that number, or 0 if there is none, how far it has moved, and every cell that has lived.
    """
    later = envelope = patch
    shape = cornered(arena, patch)
    for generation in range(LONGEST_PERIOD):
        later = next_in_little_code(later, rule, generation)
        envelope = envelope | later
        if not rows_in_use(later) or meets_border(envelope):
            break
        if generation % 2 and are_equal(cornered(arena, later), shape):
            dx = lowest_one(columns_in_use(later)) - lowest_one(columns_in_use(patch))
            dy = lowest_one(rows_in_use(later)) - lowest_one(rows_in_use(patch))
            return generation + 1, dx, dy, envelope
    return 0, 0, 0, envelope


@inlined
def slot_of(arena: Arena, shape: Patch) -> int:
    """Find the slot of the table that holds a cornered shape's number, or would hold it."""
    slot: int = hash_of(shape) * SLOTS >> 32
    while arena.shape_slots[slot] >= 0:
        if are_equal(load_patch(arena.shapes, arena.shape_slots[slot] * PATCH), shape):
            break
        slot = (slot + 1) % SLOTS
    return slot


@inlined
def number_of(arena: Arena, shape: Patch) -> int:
    """Return a shape's number. A new shape gets the next one."""
    slot = slot_of(arena, shape)
    if arena.shape_slots[slot] < 0:
        arena.shape_slots[slot] = arena.shape_count[0]
        store_patch(arena.shapes, arena.shape_count[0] * PATCH, shape)
        arena.shape_count[0] += 1
    number: int = arena.shape_slots[slot]
    return number
