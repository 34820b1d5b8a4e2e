"""The machine's instructions on the ocean. The kernel checks nothing, so these check everything."""

import numpy as np

from domain.compiled import called, inlined
from domain.ocean.model import kernel_calls as rules
from domain.ocean.model.arrays import (
    BORDER,
    BORN,
    CODES,
    LENGTH,
    NOBODY,
    TALLIES,
    WATER,
    OceanArrays,
)
from domain.ocean.model.generator import SPAN, below
from domain.ocean.model.neighbourhood import NTH, look, neighbour
from domain.ocean.model.simd import bit_count
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.layout import CELL, FISH, HARD_CASE, INT, MALFORMED, NONE, OK, Machine
from domain.ocean.sandbox.values import (
    copy,
    has_room,
    is_known,
    is_real,
    is_whole,
    item_address,
    length_of,
    may_change,
    new_list,
    put,
    put_real,
    real,
    species_of,
    tag,
    value,
)

FUEL_OF_A_RULE = 10
ALL_SPECIES = 2**CODES - 1  # and water


@inlined
def world_of(m: Machine) -> OceanArrays:
    world: OceanArrays = rules.shared_at(m.state[at.WORLD]).world
    return world


@inlined
def is_alive(m: Machine, b: int) -> bool:
    return is_known(m, b) and world_of(m).objects[np.uintp(value(m, b))].species != NOBODY


@inlined
def place_of(m: Machine, b: int) -> int:
    """Return the place of a living fish, or of a cell of the map. Anything else gives 0."""
    if is_alive(m, b):
        return int(np.int64(world_of(m).objects[np.uintp(value(m, b))].cell))
    grid, place = world_of(m).grid, value(m, b)
    is_inside = tag(m, b) == CELL and 0 <= place < len(grid) and grid[np.uintp(place)] != BORDER
    return place if is_inside else 0


@inlined
def get_object(m: Machine, a: int, b: int) -> int:
    world, place = world_of(m), np.uintp(value(m, b))
    if tag(m, b) != CELL or place >= np.uintp(len(world.grid)):
        return HARD_CASE
    is_taken = world.grid[place] != WATER  # with no branch, which none could predict
    return put(m, a, NONE + is_taken * (FISH - NONE), is_taken * np.int64(world.occupant[place]))


@inlined
def get_neighbours(m: Machine, a: int, b: int) -> int:
    place = place_of(m, b)
    return look_round(m, a, place, ALL_SPECIES, at.AS_LIST) if place else HARD_CASE


@inlined
def look_round(m: Machine, a: int, place: int, species: int, form: int) -> int:
    """Put the neighbours that hold one of some species in a: as a list, a count or a truth."""
    world = world_of(m)
    ways = look(world, place, (~species if form & at.OF_OTHERS else species) & ALL_SPECIES)
    count = bit_count(ways)
    if form & at.AS_COUNT:
        return put(m, a, INT, count)
    if form & at.AS_TRUTH:
        return put(m, a, at.BOOL, count > 0)
    if not has_room(m, at.LIST_SIZE + 9):
        return at.NEEDS_MEMORY
    block = new_list(m, count, 8)
    for nth in range(8):  # those past the count are not seen, and no branch depends on it
        beside = neighbour(world, place, NTH[np.uintp(ways), nth])
        put(m, block + at.LIST_SIZE + 1 + nth, CELL, beside)
    return put(m, a, at.LIST, block)


@inlined
def find_way(m: Machine, a: int, b: int, c: int, other_ways: int) -> int:
    world, here, there = world_of(m), place_of(m, b), place_of(m, c)
    for way in range(8 if here and there else 0):
        if (world.directions | other_ways) >> way & 1 and neighbour(world, here, way) == there:
            return put(m, a, INT, way)
    return put(m, a, NONE, 0)


@inlined
def draw(m: Machine, a: int, b: int) -> int:
    if m.state[at.IS_MEASURING]:
        return at.IS_FIXED
    if not (is_whole(m, b) and 1 <= value(m, b) <= SPAN):
        return HARD_CASE
    return put(m, a, INT, below(world_of(m).generator, value(m, b)))


@inlined
def shuffle(m: Machine, b: int, count: int) -> int:
    length = length_of(m, b)
    if not (tag(m, b) == at.LIST and 0 <= count <= length < len(m.tags)):
        return HARD_CASE
    if count and (m.state[at.IS_MEASURING] or not may_change(m, b)):
        return at.IS_FIXED
    m.state[at.SPARE_FUEL] -= 2 * count
    if m.state[at.SPARE_FUEL] + m.state[at.FUEL] < 0:  # a loop of these may make no call that pays
        return at.OUT_OF_FUEL
    for nth in range(count):
        other = item_address(m, b, nth + below(world_of(m).generator, length - nth))
        its_tag, its_value = tag(m, other), value(m, other)
        copy(m, other, item_address(m, b, nth))
        put(m, item_address(m, b, nth), its_tag, its_value)
    return OK


# ----- The kernel's rules -----


@inlined
def _has_slots(m: Machine) -> bool:
    """Tell whether the list has room for a young in each turn that is left, and one more."""
    shared = rules.shared_at(m.state[at.WORLD])
    turns = max(shared.turn[rules.LAST] + 1 - shared.turn[rules.NEXT], 0)
    return bool(shared.world.counters[LENGTH] + turns < len(shared.world.objects))


@inlined
def note_births(m: Machine) -> None:
    world = world_of(m)
    for slot in range(m.state[at.KNOWN], world.counters[LENGTH]):
        m.known[slot, at.ID] = world.objects[slot].id
        m.known[slot, at.SPECIES] = world.objects[slot].species
        m.known[slot, at.ATTRIBUTES] = m.known[slot, at.CAUSE] = 0
    m.state[at.KNOWN] = world.counters[LENGTH]


@inlined
def next_turn(m: Machine, a: int) -> int:
    if not _has_slots(m):
        return at.NEEDS_SLOTS
    place = rules.next_turn(m.state[at.WORLD])
    note_births(m)
    if place <= 0:
        return put(m, a, NONE, 0)
    return put(m, a, FISH, rules.shared_at(m.state[at.WORLD]).turn[rules.NEXT] - 1)


@inlined
def _may_act(m: Machine, b: int) -> int:
    m.state[at.SPARE_FUEL] -= FUEL_OF_A_RULE
    if m.state[at.IS_MEASURING]:
        return at.IS_FIXED
    if not is_alive(m, b):
        return at.IS_DEAD
    return OK if _has_slots(m) else at.NEEDS_SLOTS


@inlined
def live(m: Machine, a: int, b: int) -> int:
    status, young = _may_act(m, b), m.state[at.KNOWN]
    if status != OK:
        return status
    rules.live_in_slot(m.state[at.WORLD], value(m, b))
    note_births(m)
    return put(m, a, FISH, young) if m.state[at.KNOWN] > young else put(m, a, NONE, 0)


@inlined
def perform(m: Machine, a: int, b: int, action: int, d: int) -> int:
    status, argument = _may_act(m, b), value(m, d)
    if status != OK:
        return status
    if action == rules.MOVE or action == rules.BREED:
        is_empty = tag(m, d) == CELL and place_of(m, d) and world_of(m).grid[argument] == WATER
        if not is_empty:
            return HARD_CASE
    elif action == rules.DRAW or (action == rules.DIE and not BORN < argument < TALLIES):
        return MALFORMED
    result = rules.perform(m.state[at.WORLD], action, place_of(m, b), argument)
    note_births(m)
    return put(m, a, INT, result)


# ----- The numbers of a fish or a cell -----


@called
def read(m: Machine, a: int, b: int, table: int, nth: int) -> int:
    world, slot = world_of(m), value(m, b)
    if table == at.OF_IDENTITY:
        if is_known(m, b) and 0 <= nth <= at.CAUSE:
            return put(m, a, INT, m.known[slot, nth])
        return put(m, a, INT, value(m, slot + at.RECORD_ID + nth))
    if table == at.OF_FIELDS:
        if not place_of(m, b):
            return MALFORMED
        if 0 <= nth < len(m.fields):
            number = m.fields[nth, place_of(m, b)]
            return put_real(m, a, number)
        return put(m, a, at.BOOL, world.regrow_after > 0 and world.bare_for[place_of(m, b)] == 0)
    if not is_alive(m, b):
        return at.IS_DEAD
    if table == at.OF_CLOCKS:
        me = world.objects[slot]
        return put(m, a, INT, me.age if nth == 0 else me.since_breeding if nth == 1 else me.hunger)
    if not (slot < len(world.bodies) and 0 <= nth < world.bodies.shape[1]):
        return MALFORMED
    return put(m, a, INT, world.bodies[slot, nth])


@called
def write(m: Machine, a: int, b: int, table: int, nth: int) -> int:
    world, slot, number = world_of(m), value(m, b), value(m, a)
    if m.state[at.IS_MEASURING]:
        return at.IS_FIXED
    if table == at.OF_FIELDS:
        if not (place_of(m, b) and 0 <= nth < len(m.fields) and is_real(m, a)):
            return MALFORMED
        m.fields[nth, place_of(m, b)] = real(m, a)
    elif table == at.OF_IDENTITY:
        if is_known(m, b):
            m.known[slot, at.CAUSE] = number
    elif not is_alive(m, b):
        return at.IS_DEAD
    elif table == at.OF_CLOCKS:
        me = world.objects[slot]
        me.age = number if nth == 0 else me.age
        me.since_breeding = number if nth == 1 else me.since_breeding
        me.hunger = number if nth == 2 else me.hunger
    elif slot < len(world.bodies) and 0 <= nth < min(world.bodies.shape[1], m.body_limits.shape[1]):
        limits = m.body_limits[species_of(m, b), nth]
        world.bodies[slot, nth] = min(max(number, limits[0]), limits[1])
    else:
        return MALFORMED
    return OK
