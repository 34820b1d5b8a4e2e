"""The rules of the Ocean, and the one loop that runs them. docs/ocean.md says the same in words.

A change to what happens, or to the order of the draws, needs a new MODEL_VERSION.
"""

from typing import Any

import numpy as np

from domain.compiled import inlined, kernel
from domain.ocean.model.arrays import (
    AGED,
    BORN,
    CODES,
    EATEN,
    HUNTER,
    LENGTH,
    NEXT_ID,
    NOBODY,
    POPULATION,
    SCENERY,
    STARVED,
    TALLIES,
    WATER,
    Array,
    OceanArrays,
)
from domain.ocean.model.neighbourhood import fetch_surroundings, look, neighbour, pick

MODEL_VERSION = 1

Record = Any  # one OBJECT, in place in the list
NOWHERE = 0  # a corner of the border, so never a cell
LOOK_AHEAD = 12
FITS_IN_CACHE = 150_000  # cells; a smaller ocean gains nothing from looking ahead


@inlined
def live(world: OceanArrays, slot: int) -> None:
    """One creature's turn."""
    me = world.objects[np.uintp(slot)]
    traits = world.traits[me.species]
    me.age += 1
    me.since_breeding += 1
    if me.age > traits.lifespan:
        die(world, me, AGED)
    elif traits.role == HUNTER and me.hunger >= traits.starve_after:
        die(world, me, STARVED)
    else:
        here = me.cell
        there = hunt(world, me, traits.eats) if traits.role == HUNTER else NOWHERE
        if there == NOWHERE:
            there = find_water(world, here)
        if there != NOWHERE:
            move(world, slot, there)
            if me.since_breeding >= traits.breed_every and me.hunger <= traits.fed_for:
                breed(world, me, here)


@inlined
def hunt(world: OceanArrays, me: Record, diet: int) -> int:
    """Eat a neighbour if there is one to eat, and say where it was."""
    me.hunger += 1
    there = find_food(world, me.cell, diet)
    if there != NOWHERE:
        eat(world, me, there)
    return there


@inlined
def find_food(world: OceanArrays, cell: int, diet: int) -> int:
    """A random neighbour on the diet. A sheltered one is struck off, and another is drawn."""
    food = look(world, cell, diet)
    while food:
        way = pick(world, food)
        there = neighbour(world, cell, way)
        shelters = world.traits[world.grid[there]].sheltered_by
        if not shelters or not look(world, there, shelters):
            return there
        food &= ~(1 << way)
    return NOWHERE


@inlined
def find_water(world: OceanArrays, cell: int) -> int:
    water = look(world, cell, 1 << WATER)
    return neighbour(world, cell, pick(world, water)) if water else NOWHERE


@inlined
def eat(world: OceanArrays, me: Record, cell: int) -> None:
    """The victim's record is only written to, so nothing waits for it to come from memory."""
    world.tally[world.grid[cell], EATEN] += 1
    world.tally[world.grid[cell], POPULATION] -= 1
    world.objects[world.occupant[cell]].species = NOBODY
    me.hunger = 0


@inlined
def move(world: OceanArrays, slot: int, cell: int) -> None:
    me = world.objects[np.uintp(slot)]
    world.grid[me.cell] = WATER
    me.cell = cell
    world.grid[me.cell] = me.species
    world.occupant[me.cell] = slot


@inlined
def breed(world: OceanArrays, me: Record, cell: int) -> None:
    slot = world.counters[LENGTH]
    world.counters[LENGTH] += 1
    create(world, slot, me.species, cell)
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
    """The dead keep their slot until the step ends, so that nobody's turn shifts."""
    world.tally[me.species, cause] += 1
    world.tally[me.species, POPULATION] -= 1
    world.grid[me.cell] = WATER
    me.species = NOBODY


@kernel
def run(world: OceanArrays, history: Array) -> int:
    """Take a step for each row of `history`, write its tally there, and say how many were taken.

    Stops early after a group dies out, and before a step whose young might not fit in the list.
    """
    groups = living_groups(world)
    for step in range(len(history)):
        length = world.counters[LENGTH]
        if 2 * length > len(world.objects) or living_groups(world) != groups:
            return step
        take_turns(world, np.intp(0), length)  # type: ignore[arg-type]
        compact(world)
        file_tally(world, history[step])
    return len(history)


@kernel
def take_turns(world: OceanArrays, first: int, end: int) -> int:
    """Go down the list to `end`, or to an object whose `live()` is in Python. Says which slot."""
    look_ahead = len(world.grid) > FITS_IN_CACHE
    for slot in range(first, end):
        if look_ahead and slot + LOOK_AHEAD < end:
            fetch_surroundings(world, world.objects[np.uintp(slot + LOOK_AHEAD)].cell)
        traits = world.traits[world.objects[np.uintp(slot)].species]
        if traits.scripted:
            return slot
        if traits.role != SCENERY:
            live(world, slot)
    return end


@kernel
def compact(world: OceanArrays) -> None:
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


@inlined
def file_tally(world: OceanArrays, row: Array) -> None:
    for code in range(CODES):
        row[code, POPULATION] = world.tally[code, POPULATION]
        for event in range(BORN, TALLIES):
            row[code, event] = world.tally[code, event]
            world.tally[code, event] = 0


# The verbs of an overriding `live()`: the same rules, one at a time.
LIVE, MOVE, EAT, BREED, DIE = range(5)


@kernel
def perform(world: OceanArrays, verb: int, slot: int, cell: int) -> None:
    me = world.objects[slot]
    if verb == LIVE:
        live(world, slot)
    elif verb == MOVE:
        move(world, slot, cell)
    elif verb == EAT:
        eat(world, me, cell)
        move(world, slot, cell)
    elif verb == BREED:
        breed(world, me, cell)
    else:
        die(world, me, AGED)
