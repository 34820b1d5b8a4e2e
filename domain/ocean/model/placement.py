"""The kernels that place new objects, on the map and in the list."""

from domain.compiled import kernel
from domain.ocean.model.arrays import LENGTH, PLAIN, SCENERY, Array, OceanArrays
from domain.ocean.model.ecology import found
from domain.ocean.model.generator import below
from domain.ocean.model.kernel import create


@kernel
def choose(generator: Array, cells: Array, count: int) -> None:
    """Bring a random `count` of the cells to the front, in random order (Fisher and Yates)."""
    for nth in range(count):
        other = nth + below(generator, len(cells) - nth)
        cells[nth], cells[other] = cells[other], cells[nth]


@kernel
def enlist(world: OceanArrays, species: int, cells: Array) -> None:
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
                world.bodies[slot] = world.bodies[slot - waiting]
            continue
        waiting -= 1
        create(world, slot, species, cells[waiting])
        if traits.role != SCENERY:
            world.objects[slot].age = below(world.generator, traits.lifespan)
            world.objects[slot].since_breeding = below(world.generator, traits.breed_every)
        if world.rules != PLAIN:
            found(world, slot, traits)
