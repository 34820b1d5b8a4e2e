"""The census of an arena: proving that a soup has settled, and numbering the shapes in its ash."""

from domain.compiled import inlined, kernel, pasted
from domain.game_of_life.analysis.soups.arena import (
    MOST_CLUSTERS,
    SPARE_PLANE,
    Arena,
    Integers,
    core_alone,
    corner_of,
    list_cores,
    patch_at,
    patch_round,
    toggle,
    touch_awake,
    write_core,
)
from domain.game_of_life.analysis.soups.ash_objects import (
    DX,
    DY,
    FASTEST_SHIP,
    HEIGHT,
    PARTS,
    WIDTH,
    Pair,
    may_meet_any,
    record,
)
from domain.game_of_life.analysis.soups.shapes import (
    NOT_A_SHIP,
    are_equal,
    box_of,
    cornered,
    cycle_of,
    envelope_of,
    first_cell,
    has_period_three,
    joined_to,
    meets_border,
    number_of,
    shifted,
    slot_of,
    velocity_of,
)
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.sparse.instructions import PATCH, Patch, load_patch, rows_in_use
from domain.game_of_life.engines.sparse.patches import STEP, stepped

UNSETTLED = -1
MIDDLE = PATCH // 2
MOST_ISLANDS = 24  # of one cluster; any with more is numbered whole


@kernel
def mark_envelopes(arena: Arena, now: int, cores: Integers, adds: bool, rule: Program) -> None:
    """Mark on the spare plane all that lives in some cores during the next step, or add that."""
    for core in arena.listed[: list_cores(arena, cores)]:
        envelope = envelope_of(patch_round(arena, now, core), rule)
        if adds:
            envelope = envelope | core_alone(arena, SPARE_PLANE, core)
        write_core(arena, SPARE_PLANE, core, envelope)


@kernel
def list_clusters(
    arena: Arena, now: int, steps: int, ships: int, was_watched: bool, rule: Program
) -> int:
    """Add all that is in the arena to the ships. Returns the number of clusters, or UNSETTLED.

    Cells belong to one cluster if they come within 2 of each other during a step, or during the
    last survey if that `was_watched`. If each cluster repeats alone, and no two will ever meet,
    then the soup has settled for good.
    """
    touch_awake(arena)
    mark_envelopes(arena, now, arena.touched, was_watched, rule)
    cores, count = list_cores(arena, arena.touched), ships
    for core in arena.listed[:cores]:
        x, y = corner_of(core)
        while rows_in_use(core_alone(arena, SPARE_PLANE, core)):
            left, top = first_cell(core_alone(arena, SPARE_PLANE, core))
            if count == MOST_CLUSTERS:
                return UNSETTLED
            if not _take(arena, now, steps, count, (x + left, y + top), was_watched, rule):
                return UNSETTLED
            count += 1
    for cluster in range(count):
        is_ship = arena.clusters[cluster, DX] or arena.clusters[cluster, DY]
        if is_ship and may_meet_any(arena, cluster, count, steps):
            return UNSETTLED
    return count


@pasted
def _take(
    arena: Arena, now: int, steps: int, cluster: int, cell: Pair, may_be_slow: bool, rule: Program
) -> bool:
    """Record the cluster whose envelope holds a cell, if it fits in a patch and repeats."""
    x, y = cell
    left, top = x - MIDDLE, y - MIDDLE
    for _ in range(3):
        envelope = joined_to(x - left, y - top, patch_at(arena, SPARE_PLANE, left, top), 2)
        if not meets_border(envelope):
            break
        box_x, box_y, width, height = box_of(envelope)
        left, top = left + box_x - (PATCH - width) // 2, top + box_y - (PATCH - height) // 2
    else:
        return False
    toggle(arena, SPARE_PLANE, left, top, envelope)
    cells = patch_at(arena, now, left, top) & envelope
    if not rows_in_use(cells):
        return False
    dx, dy = velocity_of(arena, cells, rule)
    extent, dx, dy = cells, dx * PARTS, dy * PARTS
    if dx == NOT_A_SHIP * PARTS:
        dx = dy = 0
        if not has_period_three(cells, rule):
            if not may_be_slow:
                return False
            is_proved, dx, dy, extent = _slow_course(arena, cells, envelope, rule)
            if not is_proved:
                return False
    record(arena, cluster, cells, extent, (left, top), (dx, dy), steps)
    return True


@inlined
def _slow_course(
    arena: Arena, cells: Patch, envelope: Patch, rule: Program
) -> tuple[bool, int, int, Patch]:
    """Tell whether a figure has a long period, and give its speed and all that it reaches.

    An oscillator must keep within the envelope, which no other cluster is near. A ship must move
    little in a period, and by whole parts of a cell in a step.
    """
    period, dx, dy, extent = cycle_of(arena, cells, rule)
    if not period:
        return False, 0, 0, extent
    if dx == dy == 0:
        return are_equal(extent & envelope, extent), 0, 0, extent
    periods, rest = divmod(PARTS * STEP, period)
    return not rest and max(abs(dx), abs(dy)) <= FASTEST_SHIP, dx * periods, dy * periods, extent


@kernel
def number_clusters(arena: Arena, count: int, rule: Program, numbers: Integers, end: int) -> int:
    """Append the number of each cluster's shape to numbers[:end]. Returns the new end."""
    for cluster in range(count):
        shape = load_patch(arena.cluster_cells, cluster * PATCH)
        known = arena.shape_slots[slot_of(arena, shape)]
        if known >= 0:
            numbers[end], end = known, end + 1
            continue
        row = arena.clusters[cluster]
        centred = shifted(arena, shape, (PATCH - row[WIDTH]) // 2, (PATCH - row[HEIGHT]) // 2)
        islands = _number_islands(arena, centred, rule, numbers, end)
        if islands:
            end += islands
        else:
            numbers[end], end = number_of(arena, shape), end + 1
    return end


@pasted
def _number_islands(arena: Arena, cells: Patch, rule: Program, numbers: Integers, end: int) -> int:
    """Number each island of a cluster on its own, since harmless neighbours combine endlessly.

    Returns the number of islands, or 0 if one of them does not repeat alone.
    """
    rest = envelope_of(cells, rule)
    for found in range(MOST_ISLANDS):
        x, y = first_cell(rest)
        envelope = joined_to(x, y, rest, 1)
        island, rest = cells & envelope, rest ^ envelope
        if not are_equal(stepped(island, rule), island):
            return 0
        if not are_equal(envelope_of(island, rule), envelope):
            return 0
        numbers[end + found] = number_of(arena, cornered(arena, island))
        if not rows_in_use(rest):
            return found + 1
    return 0
