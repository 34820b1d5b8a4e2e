"""The rules of the Ocean, and the one loop that runs them. docs/ocean.md says the same in words.

Every recorded run must replay for ever. So no rule and no order of draws may change, and a new rule
is off by default, when it draws no number.

`rules` says which optional ones may be on: None, FOOD, or SENSES too. The loop is compiled once
for each, so that an ocean does not even ask about the rest. For None, Numba drops their code
unread, which makes a first start quick. It can do so only where `rules` is tested by `is` or `==`.
"""

from typing import Any

import numpy as np

from domain.compiled import inlined, kernel, pasted
from domain.ocean.model import ecology
from domain.ocean.model.arrays import (
    AGED,
    BORN,
    CODES,
    EATEN,
    ENERGY,
    FOOD,
    HUNTER,
    LENGTH,
    NEXT_ID,
    NOBODY,
    PLAIN,
    POPULATION,
    SCENERY,
    SENSES,
    STARVED,
    TALLIES,
    WATER,
    Array,
    OceanArrays,
    Record,
    Rules,
)
from domain.ocean.model.generator import below
from domain.ocean.model.neighbourhood import fetch_surroundings, look, neighbour, pick
from domain.ocean.model.sight import best_ways

MODEL_VERSION = 1

NOWHERE = 0  # a corner of the border, so never a cell
LIVES_ON = 0  # no cause of death
OPEN_WATER: Any = np.int32(1 << WATER)  # of a diet's type, so that `look` is compiled only once
LOOK_AHEAD = 12
FITS_IN_CACHE = 150_000  # cells; a smaller ocean gains nothing from looking ahead


@pasted
def live(world: OceanArrays, slot: int, rules: Rules) -> None:
    """Take one creature's turn. `scripting/turn.py` does the same through a class's methods."""
    me = world.objects[np.uintp(slot)]
    traits, home = world.traits[me.species], int(np.int64(me.cell))
    cause = grow_older(world, slot, rules)
    if cause != LIVES_ON:
        die(world, me, cause)
        return
    here = home
    for _ in range(ecology.strokes(world, slot) if rules == SENSES else 1):
        meal = hunt(world, slot, here, rules) if traits.role == HUNTER else NOWHERE
        here = move(world, slot, meal if meal != NOWHERE else choose_move(world, slot, here, rules))
        if meal != NOWHERE:
            break
    if rules is not None and traits.role != HUNTER:
        ecology.graze(world, slot, here, traits.gain)
    if (here != home) & is_ready_to_breed(world, slot, rules):
        breed(world, slot, home, rules)


@inlined
def grow_older(world: OceanArrays, slot: int, rules: Rules) -> int:
    """Age a creature by a step, and return the cause of its death, or LIVES_ON."""
    me = world.objects[np.uintp(slot)]
    traits = world.traits[me.species]
    me.age += 1
    me.since_breeding += 1
    if me.age > traits.lifespan:
        return AGED
    if rules is not None and traits.gain:
        upkeep = ecology.upkeep(world, slot, traits) if rules == SENSES else 0
        if not ecology.spend_energy(world, slot, upkeep):
            return STARVED
    elif traits.role == HUNTER and me.hunger >= traits.starve_after:
        return STARVED
    me.hunger += traits.role == HUNTER
    return LIVES_ON


@inlined
def is_ready_to_breed(world: OceanArrays, slot: int, rules: Rules) -> bool:
    me = world.objects[np.uintp(slot)]
    traits = world.traits[me.species]
    is_fed = me.hunger <= traits.fed_for
    if rules is not None and traits.gain:
        is_fed = world.bodies[np.uintp(slot), ENERGY] >= traits.breed_above
    return bool(is_fed & (me.since_breeding >= traits.breed_every))


@inlined
def hunt(world: OceanArrays, slot: int, here: int, rules: Rules) -> int:
    """Attack a neighbour on the diet. Return the cell of the meal, or NOWHERE."""
    there = find_food(world, here, world.traits[world.objects[np.uintp(slot)].species].eats)
    if there == NOWHERE or (rules == SENSES and ecology.dodges(world, there)):
        return NOWHERE
    kill(world, there)
    feed(world, slot, rules)
    return there


@inlined
def find_food(world: OceanArrays, cell: int, diet: int) -> int:
    """Draw a neighbour on the diet. If it is sheltered, strike it off and draw again."""
    food = look(world, cell, diet)
    while food:
        way = pick(world, food)
        there = neighbour(world, cell, way)
        if not is_sheltered(world, there):
            return there
        food &= ~(1 << way)
    return NOWHERE


@inlined
def is_sheltered(world: OceanArrays, cell: int) -> bool:
    shelters = world.traits[world.grid[cell]].sheltered_by
    return bool(shelters and look(world, cell, shelters))


@inlined
def choose_move(world: OceanArrays, slot: int, here: int, rules: Rules) -> int:
    """Choose an empty neighbour to move to, or return `here` if there is none."""
    ways = look(world, here, OPEN_WATER)
    if not ways:
        return here
    if rules == SENSES:
        ways = best_ways(world, slot, ways)
    return neighbour(world, here, pick(world, ways))


@inlined
def kill(world: OceanArrays, cell: int) -> None:
    """Kill the creature in a cell. Its record is never read, so nothing waits for memory."""
    world.tally[world.grid[cell], EATEN] += 1
    world.tally[world.grid[cell], POPULATION] -= 1
    world.objects[world.occupant[cell]].species = NOBODY


@inlined
def feed(world: OceanArrays, slot: int, rules: Rules) -> None:
    me = world.objects[np.uintp(slot)]
    me.hunger = 0
    if rules is not None:
        ecology.gain_energy(world, slot, world.traits[me.species].gain)


@inlined
def move(world: OceanArrays, slot: int, cell: int) -> int:
    me = world.objects[np.uintp(slot)]
    species = me.species
    world.grid[me.cell] = WATER
    world.grid[np.uintp(cell)], world.occupant[np.uintp(cell)], me.cell = species, slot, cell
    return cell


@inlined
def breed(world: OceanArrays, slot: int, cell: int, rules: Rules) -> None:
    me, young_slot = world.objects[np.uintp(slot)], world.counters[LENGTH]
    world.counters[LENGTH] += 1
    create(world, young_slot, me.species, cell)
    if rules is not None:
        ecology.inherit(world, slot, young_slot)
    if rules == SENSES:
        ecology.mutate(world, young_slot, world.traits[me.species])
        ecology.inherit_own(world, slot, young_slot, world.traits[me.species])
    world.tally[me.species, BORN] += 1
    me.since_breeding = 0


@inlined
def create(world: OceanArrays, slot: int, species: int, cell: int) -> None:
    young = world.objects[np.uintp(slot)]
    young.id, young.species, young.cell = world.counters[NEXT_ID], species, cell
    young.age = young.since_breeding = young.hunger = 0
    world.counters[NEXT_ID] += 1
    world.grid[young.cell] = species
    world.occupant[young.cell] = slot
    world.tally[species, POPULATION] += 1


@inlined
def die(world: OceanArrays, me: Record, cause: int) -> None:
    """Take a creature off the map. It keeps its slot until the step ends, so no turn shifts."""
    world.tally[me.species, cause] += 1
    world.tally[me.species, POPULATION] -= 1
    world.grid[me.cell] = WATER
    me.species = NOBODY


@kernel
def run(world: OceanArrays, history: Array, rules: Rules) -> int:
    """Take a step for each row of `history`, write its tally there, and say how many were taken.

    Stops early after a group dies out, and before a step whose young might not fit in the list.
    """
    groups = living_groups(world)
    for step in range(len(history)):
        length = world.counters[LENGTH]
        if 2 * length > len(world.objects) or living_groups(world) != groups:
            return step
        if rules is None:  # the same step, without even compiling the optional rules
            _take_turns(world, length, None)
            _drop_the_dead(world)
            _move_tally(world, history[step])
        else:
            ecology.regrow(world)
            take_turns(world, length)
            end_step(world, history[step])
    return len(history)


@kernel
def end_step(world: OceanArrays, row: Array) -> None:
    """Drop the dead, and move the step's tally to `row`."""
    compact(world)
    _move_tally(world, row)
    if world.rules != PLAIN:
        ecology.measure(world, row)


@inlined
def _move_tally(world: OceanArrays, row: Array) -> None:
    for code in range(CODES):
        row[code, POPULATION] = world.tally[code, POPULATION]
        for event in range(BORN, TALLIES):
            row[code, event] = world.tally[code, event]
            world.tally[code, event] = 0


@kernel
def take_turns(world: OceanArrays, end: int) -> None:
    """Give each creature before slot `end` its turn, in the loop compiled for these rules.

    Without the casts, Numba would infer the types of all the code again for each constant.
    """
    if world.rules == PLAIN:
        _take_turns(world, end, None)
    elif world.rules == FOOD:
        _take_turns(world, end, np.int64(FOOD))  # type: ignore[arg-type]
    else:
        _take_turns(world, end, np.int64(SENSES))  # type: ignore[arg-type]


@pasted
def _take_turns(world: OceanArrays, end: int, rules: Rules) -> None:
    look_ahead = len(world.grid) > FITS_IN_CACHE
    for slot in range(end):
        if look_ahead and slot + LOOK_AHEAD < end:
            fetch_surroundings(world, world.objects[np.uintp(slot + LOOK_AHEAD)].cell)
        if world.traits[world.objects[np.uintp(slot)].species].role != SCENERY:
            live(world, slot, rules)


@kernel
def compact(world: OceanArrays) -> None:
    if world.rules != PLAIN:
        ecology.compact_bodies(world)
    _drop_the_dead(world)


@inlined
def _drop_the_dead(world: OceanArrays) -> None:
    """Drop the dead and keep the order. Copying them too, to be overwritten, needs no branch."""
    kept = 0
    for slot in range(world.counters[LENGTH]):
        me = world.objects[np.uintp(slot)]
        alive = me.species != NOBODY
        world.occupant[np.uintp(me.cell * alive)] = kept  # the dead write to NOWHERE
        world.objects[np.uintp(kept)] = me
        kept += alive
    world.counters[LENGTH] = kept


@inlined
def living_groups(world: OceanArrays) -> int:
    groups = 0
    for code in range(CODES):
        if world.tally[code, POPULATION]:
            groups |= 1 << world.traits[code].role
    return groups


# ----- Placing new objects, on the map and in the list -----


@kernel
def choose(generator: Array, cells: Array, count: int) -> None:
    """Bring a random `count` of the cells to the front, in random order (Fisher and Yates)."""
    for nth in range(count):
        other = nth + below(generator, len(cells) - nth)
        cells[nth], cells[other] = cells[other], cells[nth]


@kernel
def insert(world: OceanArrays, species: int, cells: Array) -> None:
    """Create an object in each of the empty cells, at random places in the list.

    The longer list is filled from its end, like a riffle of two packs: every way to mix them is
    as likely as any other, and the old objects keep their order.
    """
    traits, waiting = world.traits[species], len(cells)
    world.counters[LENGTH] += waiting
    slot = world.counters[LENGTH]
    while waiting:
        slot -= 1
        if below(world.generator, slot + 1) >= waiting:
            world.objects[slot] = world.objects[slot - waiting]
            world.occupant[world.objects[slot].cell] = slot
            if world.rules != PLAIN:
                ecology.copy_body(world.bodies, slot - waiting, slot)
            continue
        waiting -= 1
        create(world, slot, species, cells[waiting])
        if traits.role != SCENERY:
            world.objects[slot].age = below(world.generator, traits.lifespan)
            world.objects[slot].since_breeding = below(world.generator, traits.breed_every)
        if world.rules != PLAIN:
            ecology.give_first_body(world, slot, traits)
