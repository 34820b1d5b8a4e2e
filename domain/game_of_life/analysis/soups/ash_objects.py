"""The objects that a soup has made, listed as clusters that repeat, each with a box and course.

A ship in open space is lifted off the arena into this list, where it flies on by arithmetic
alone. If anything comes near it, it is put back, so that the soup runs just as it would have.
The census adds the rest of the soup after the ships.
"""

from domain.compiled import inlined, kernel
from domain.game_of_life.analysis.soups.arena import (
    MOST_CLUSTERS,
    SIDE,
    Arena,
    corner_of,
    list_cores,
    patch_at,
    patch_round,
    toggle,
    wake,
)
from domain.game_of_life.analysis.soups.shapes import (
    NOT_A_SHIP,
    box_of,
    cornered,
    meets_border,
    velocity_of,
)
from domain.game_of_life.engines.program import Program
from domain.game_of_life.engines.sparse.instructions import (
    PATCH,
    Patch,
    load_patch,
    population_of,
    rows_in_use,
    store_patch,
)

Pair = tuple[int, int]

# A cluster is at (X + DX * steps, Y + DY * steps), in parts of a cell, since some ships are slow.
X, Y, WIDTH, HEIGHT, DX, DY = range(6)
PARTS = 420  # so that any period that divides 1,680 has a whole speed

CLEARANCE = 6  # between two boxes: each figure may swell by 2, and they interact across 2 more
OUTSKIRTS = 160  # from the edge. Only ships get so far, and they are lifted even side by side
SMALLEST_SHIP, LARGEST_SHIP = 5, 18  # cells
WIDEST_SHIP = 8
FASTEST_SHIP = 2  # cells a step
STEPS_BETWEEN_LOOKOUTS = 3  # too few for anything to cross the empty patch round a ship
FOR_EVER = 1 << 40


@inlined
def record(
    arena: Arena, cluster: int, cells: Patch, extent: Patch, place: Pair, speed: Pair, steps: int
) -> None:
    """Write a cluster into the list, with the box round its `extent`.

    Its patch is at `place` after so many steps, and its speed is in parts of a cell a step.
    """
    left, top, width, height = box_of(extent)
    row = arena.clusters[cluster]
    row[DX], row[DY], row[WIDTH], row[HEIGHT] = speed[0], speed[1], width, height
    row[X] = (place[0] + left) * PARTS - speed[0] * steps
    row[Y] = (place[1] + top) * PARTS - speed[1] * steps
    store_patch(arena.cluster_cells, cluster * PATCH, cornered(arena, cells))


@kernel
def lift_ships(arena: Arena, now: int, steps: int, ships: int, rule: Program) -> int:
    """Lift ships in open space off the arena. Returns the new number of ships in the list."""
    for n in range(list_cores(arena, arena.awake)):
        patch = patch_round(arena, now, arena.listed[n])
        cells = population_of(patch)
        if not SMALLEST_SHIP <= cells <= LARGEST_SHIP or meets_border(patch):
            continue
        x, y = corner_of(arena.listed[n])
        left, top, width, height = box_of(patch)
        if not _is_in_outskirts(x + left, y + top):
            around = _surroundings(arena, now, x + left, y + top, width, height)
            if max(width, height) > WIDEST_SHIP or population_of(around) != cells:
                continue
        dx, dy = velocity_of(arena, patch, rule)
        if dx == NOT_A_SHIP or not 0 < max(abs(dx), abs(dy)) <= FASTEST_SHIP:
            continue
        record(arena, ships, patch, patch, (x, y), (dx * PARTS, dy * PARTS), steps)
        if ships < MOST_CLUSTERS // 2 and not may_meet_any(arena, ships, ships, steps):
            toggle(arena, now, x, y, patch)
            wake(arena, x + left, y + top, width, height)
            ships += 1
    return ships


@inlined
def put_back_ships(arena: Arena, now: int, steps: int, ships: int) -> int:
    """Put back the ships that something has come near. Returns how many stay in the list."""
    for ship in range(ships - 1, -1, -1):
        row = arena.clusters[ship]
        x, y = (row[X] + row[DX] * steps) // PARTS, (row[Y] + row[DY] * steps) // PARTS
        if _is_in_outskirts(x, y):
            continue
        if rows_in_use(_surroundings(arena, now, x, y, row[WIDTH], row[HEIGHT])):
            toggle(arena, now, x, y, load_patch(arena.cluster_cells, ship * PATCH))
            wake(arena, x, y, row[WIDTH], row[HEIGHT])
            ships -= 1
            last = load_patch(arena.cluster_cells, ships * PATCH)
            store_patch(arena.cluster_cells, ship * PATCH, last)
            for column in range(len(row)):
                row[column] = arena.clusters[ships, column]
    return ships


@inlined
def _surroundings(arena: Arena, now: int, x: int, y: int, width: int, height: int) -> Patch:
    return patch_at(arena, now, x - (PATCH - width) // 2, y - (PATCH - height) // 2)


@inlined
def _is_in_outskirts(x: int, y: int) -> bool:
    return min(x, y) < OUTSKIRTS or max(x, y) > SIDE - OUTSKIRTS


@kernel
def may_meet_any(arena: Arena, cluster: int, count: int, steps: int) -> bool:
    """Tell whether a cluster will ever come near one of the first `count` on another course."""
    one = arena.clusters[cluster]
    for other in arena.clusters[:count]:
        dx, dy = one[DX] - other[DX], one[DY] - other[DY]
        if dx or dy:
            from_x, to_x = _steps_abreast(one[X] - other[X], dx, one[WIDTH], other[WIDTH])
            from_y, to_y = _steps_abreast(one[Y] - other[Y], dy, one[HEIGHT], other[HEIGHT])
            if max(from_x, from_y, steps) <= min(to_x, to_y):
                return True
    return False


@inlined
def _steps_abreast(lead: int, speed: int, size: int, other_size: int) -> tuple[int, int]:
    """Return the first and last step at which two boxes are near each other along one axis."""
    low, high = -(size + CLEARANCE) * PARTS - lead, (other_size + CLEARANCE) * PARTS - lead
    if speed == 0:
        return (0, FOR_EVER) if low <= 0 <= high else (FOR_EVER, 0)
    first, last = int(low / speed), int(high / speed)
    return min(first, last), max(first, last)
