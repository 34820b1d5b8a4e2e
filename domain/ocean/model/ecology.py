"""Plankton, energy, dodging, speed and heredity. A rule that is off draws no number."""

import numpy as np

from domain.compiled import inlined, kernel
from domain.ocean.model.arrays import (
    BORDER,
    CODES,
    DODGE,
    ENERGY,
    GENE_COLUMNS,
    GENES,
    LENGTH,
    MOST_ENERGY,
    NOBODY,
    POPULATION,
    SIGHT,
    SPEED,
    STOCK_COLUMNS,
    TALLIES,
    UNIT,
    WATER,
    Array,
    OceanArrays,
    Record,
)
from domain.ocean.model.generator import below

STOCK_GENES = len(GENES)


@inlined
def happens(world: OceanArrays, chance: int) -> bool:
    """Draw whether an event of this chance happens. A certain or impossible one takes no draw."""
    return chance >= UNIT or (chance > 0 and below(world.generator, UNIT) < chance)


@inlined
def rounded_by_chance(world: OceanArrays, amount: int) -> int:
    """Round an amount to a whole number, with its fraction as the chance of rounding up."""
    whole = _in_wholes(amount)
    return whole + happens(world, amount - whole * UNIT)


@inlined
def _in_wholes(amount: int) -> int:
    """Divide by UNIT. The division is unsigned, so that it compiles to one multiplication."""
    return int(np.int64(np.uint64(amount) // np.uint64(UNIT)))


@inlined
def strokes(world: OceanArrays, slot: int) -> int:
    return rounded_by_chance(world, world.bodies[np.uintp(slot), SPEED])


@inlined
def dodges(world: OceanArrays, cell: int) -> bool:
    return happens(world, world.bodies[world.occupant[cell], DODGE])


# ----- Energy -----


@inlined
def upkeep(world: OceanArrays, slot: int, traits: Record) -> int:
    """Return the energy that a creature's genes cost in a turn."""
    total = 0
    for gene in range(STOCK_GENES):
        total += world.bodies[np.uintp(slot), gene] * traits.costs[gene]
    return _in_wholes(total)


@inlined
def spend_energy(world: OceanArrays, slot: int, upkeep: int) -> bool:
    """Pay for one turn, and tell whether any energy is left."""
    world.bodies[np.uintp(slot), ENERGY] -= UNIT + upkeep
    return bool(world.bodies[np.uintp(slot), ENERGY] > 0)


@inlined
def gain_energy(world: OceanArrays, slot: int, gain: int) -> None:
    energy = world.bodies[np.uintp(slot), ENERGY]
    world.bodies[np.uintp(slot), ENERGY] = min(energy + gain, MOST_ENERGY * UNIT)


@inlined
def graze(world: OceanArrays, slot: int, cell: int, gain: int) -> None:
    if gain and world.regrow_after:  # with no branch on the plankton, which none could predict
        bare_for = world.bare_for[np.uintp(cell)]
        world.bare_for[np.uintp(cell)] = bare_for if bare_for else world.regrow_after
        gain_energy(world, slot, 0 if bare_for else gain)


# ----- Heredity -----


@inlined
def give_first_body(world: OceanArrays, slot: int, traits: Record) -> None:
    """Give a creature of the first generation its species' genes and some random energy."""
    for column in range(world.bodies.shape[1]):
        world.bodies[slot, column] = traits.genes[column] if column < GENE_COLUMNS else 0
    if traits.gain:
        world.bodies[slot, ENERGY] = UNIT + below(world.generator, 2 * traits.gain + 1)


@inlined
def copy_body(bodies: Array, source: int, target: int) -> None:
    _copy_stock_columns(bodies, source, target)
    for column in range(STOCK_COLUMNS, bodies.shape[1]):
        bodies[np.uintp(target), np.uintp(column)] = bodies[np.uintp(source), np.uintp(column)]


@inlined
def _copy_stock_columns(bodies: Array, source: int, target: int) -> None:
    """Copy a body's stock columns. Reading all before writing any makes it one instruction."""
    old, new = bodies[np.uintp(source)], bodies[np.uintp(target)]
    new[DODGE], new[SIGHT], new[SPEED], new[ENERGY] = (
        old[DODGE],
        old[SIGHT],
        old[SPEED],
        old[ENERGY],
    )


@kernel
def compact_bodies(world: OceanArrays) -> None:
    """Drop the bodies of the dead, with a pass for each own column, so that no loop is nested."""
    bodies, kept = world.bodies, 0
    for slot in range(world.counters[LENGTH]):
        _copy_stock_columns(bodies, slot, kept)
        kept += world.objects[np.uintp(slot)].species != NOBODY
    for column in range(STOCK_COLUMNS, bodies.shape[1]):
        kept = 0
        for slot in range(world.counters[LENGTH]):
            bodies[np.uintp(kept), np.uintp(column)] = bodies[np.uintp(slot), np.uintp(column)]
            kept += world.objects[np.uintp(slot)].species != NOBODY


@inlined
def inherit(world: OceanArrays, parent_slot: int, young_slot: int) -> None:
    """Give the young its parent's stock genes, and half of its energy."""
    _copy_stock_columns(world.bodies, parent_slot, young_slot)
    parent, young = world.bodies[np.uintp(parent_slot)], world.bodies[np.uintp(young_slot)]
    young[ENERGY] = parent[ENERGY] // 2
    parent[ENERGY] -= young[ENERGY]


@inlined
def mutate(world: OceanArrays, slot: int, traits: Record) -> None:
    for gene in range(STOCK_GENES):
        _mutate_gene(world, slot, traits, gene)


@inlined
def _mutate_gene(world: OceanArrays, slot: int, traits: Record, gene: int) -> None:
    if traits.evolves >> gene & 1 and traits.mutation:
        body, least, most = world.bodies[np.uintp(slot)], traits.least[gene], traits.most[gene]
        span = 1 + _in_wholes(traits.mutation * (most - least))
        change = below(world.generator, span) - below(world.generator, span)
        body[gene] = min(max(body[gene] + change, least), most)


@inlined
def inherit_own(world: OceanArrays, parent_slot: int, young_slot: int, traits: Record) -> None:
    """Give the young the genes that its class declares, and the first value of each state."""
    for column in range(STOCK_COLUMNS, world.bodies.shape[1]):
        is_gene = traits.evolves >> column & 1
        world.bodies[young_slot, column] = world.bodies[parent_slot, column] * is_gene
        if is_gene:
            _mutate_gene(world, young_slot, traits, column)


# ----- The whole ocean -----


@kernel
def sow(world: OceanArrays) -> None:
    """Give each cell, in reading order, even odds of plankton or a random stage of regrowth."""
    for cell in range(len(world.grid)):
        if world.grid[cell] != BORDER:
            stage = below(world.generator, 2 * world.regrow_after)
            world.bare_for[cell] = stage + 1 if stage < world.regrow_after else 0


@kernel
def regrow(world: OceanArrays) -> None:
    """Bring each bare cell a step nearer to plankton. All in 16 bits, it does 32 cells at once."""
    bare_for, one = world.bare_for, np.uint16(1)
    for cell in range(len(bare_for)):
        bare_for[cell] = max(bare_for[cell], one) - one


@kernel
def measure(world: OceanArrays, row: Array) -> None:
    """Write the cells with plankton, and each gene's mean in each species, into a step's row."""
    bare, evolves = np.int32(0), 0
    for cell in range(len(world.bare_for)):
        bare = np.int32(bare + (world.bare_for[cell] > 0))
    row[WATER, POPULATION] = world.width * world.height - bare if world.regrow_after else 0
    for code in range(CODES):
        evolves |= world.traits[code].evolves
    for gene in range(GENE_COLUMNS):
        if evolves >> gene & 1:
            _write_means(world, gene, row)


@inlined
def _write_means(world: OceanArrays, gene: int, row: Array) -> None:
    sums = world.gene_sums
    for code in range(CODES):
        sums[code] = 0
    for slot in range(world.counters[LENGTH]):
        sums[world.objects[np.uintp(slot)].species] += world.bodies[np.uintp(slot), np.uintp(gene)]
    for code in range(CODES):
        count = max(world.tally[code, POPULATION], 1)
        row[code, TALLIES + gene] = (sums[code] + count // 2) // count
