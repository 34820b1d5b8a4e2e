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
LIVES_ON = 0  # no cause of death
LOOK_AHEAD = 12
FITS_IN_CACHE = 150_000  # cells; a smaller ocean gains nothing from looking ahead


@inlined
def live(world: OceanArrays, slot: int) -> None:
    """One creature's turn. `scripting/turn.py` takes the same steps through a class's methods."""
    me = world.objects[np.uintp(slot)]
    traits = world.traits[me.species]
    cause = grow_older(me, traits)
    if cause != LIVES_ON:
        die(world, me, cause)
        return
    here = me.cell
    there = hunt(world, me, traits.eats) if traits.role == HUNTER else NOWHERE
    if there == NOWHERE:
        there = find_water(world, here)
    if there != NOWHERE:
        move(world, slot, there)
        if is_ready_to_breed(me, traits):
            breed(world, me, here)


@inlined
def grow_older(me: Record, traits: Record) -> int:
    """Gives the cause of its death, if that is due."""
    me.age += 1
    me.since_breeding += 1
    if me.age > traits.lifespan:
        return AGED
    if traits.role == HUNTER:
        if me.hunger >= traits.starve_after:
            return STARVED
        me.hunger += 1
    return LIVES_ON


@inlined
def is_ready_to_breed(me: Record, traits: Record) -> bool:
    return bool(me.since_breeding >= traits.breed_every and me.hunger <= traits.fed_for)


@inlined
def hunt(world: OceanArrays, me: Record, diet: int) -> int:
    """Eat a neighbour if there is one to eat, and say where it was."""
    there = find_food(world, me.cell, diet)
    if there != NOWHERE:
        kill(world, there)
        feed(me)
    return there


@inlined
def find_food(world: OceanArrays, cell: int, diet: int) -> int:
    """A random neighbour on the diet. A sheltered one is struck off, and another is drawn."""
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
def find_water(world: OceanArrays, cell: int) -> int:
    water = look(world, cell, 1 << WATER)
    return neighbour(world, cell, pick(world, water)) if water else NOWHERE


@inlined
def kill(world: OceanArrays, cell: int) -> None:
    """The victim's record is only written to, so nothing waits for it to come from memory."""
    world.tally[world.grid[cell], EATEN] += 1
    world.tally[world.grid[cell], POPULATION] -= 1
    world.objects[world.occupant[cell]].species = NOBODY


@inlined
def feed(me: Record) -> None:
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
        take_turns(world, length)
        end_step(world, history[step])
    return len(history)


@kernel
def end_step(world: OceanArrays, row: Array) -> None:
    """Drop the dead, and move the step's tally to `row`."""
    compact(world)
    for code in range(CODES):
        row[code, POPULATION] = world.tally[code, POPULATION]
        for event in range(BORN, TALLIES):
            row[code, event] = world.tally[code, event]
            world.tally[code, event] = 0


@kernel
def take_turns(world: OceanArrays, end: int) -> None:
    look_ahead = len(world.grid) > FITS_IN_CACHE
    for slot in range(end):
        if look_ahead and slot + LOOK_AHEAD < end:
            fetch_surroundings(world, world.objects[np.uintp(slot + LOOK_AHEAD)].cell)
        if world.traits[world.objects[np.uintp(slot)].species].role != SCENERY:
            live(world, slot)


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
