"""Seeing: a hunter makes for the nearest food, and any other away from the nearest danger.

A spot is an offset (dx, dy), numbered in reading order within the widest square of sight. Those
that are just so many moves away are a ring, and the rings are searched outward.
"""

from typing import Any

import numpy as np

from domain.compiled import inlined
from domain.ocean.model.arrays import DIRECTIONS, DX, DY, GENE_LIMITS, HUNTER, SIGHT, OceanArrays
from domain.ocean.model.ecology import happens, rounded_by_chance
from domain.ocean.model.generator import below
from domain.ocean.model.simd import bit_count, row_of_8

FARTHEST = GENE_LIMITS[SIGHT][1]
SIDE = 2 * FARTHEST + 1
SPOTS = [(dx - FARTHEST, dy - FARTHEST) for dy in range(SIDE) for dx in range(SIDE)]
NEAR = 3  # the rings this far out fit in one word: 7 rows of 8 bits
EIGHT_WAYS = DIRECTIONS[8]
NOTHING = -1


def ring(moves: int, neighbours: int) -> list[tuple[int, int]]:
    measure = max if neighbours == 8 else sum
    return [(dx, dy) for dx, dy in SPOTS if measure((abs(dx), abs(dy))) == moves]


def _ranked_ways(spot: tuple[int, int], away: bool) -> list[int]:
    """Rank sets of directions by how near they lead to a spot, or with `away` how far from it."""
    apart = [(spot[0] - dx) ** 2 + (spot[1] - dy) ** 2 for dx, dy in zip(DX, DY, strict=True)]
    return [
        sum(1 << way for way in range(8) if apart[way] == it) for it in sorted(apart, reverse=away)
    ]


# The rings for 8 neighbours, and then those for 4: as spots end to end, and the near ones as bits.
_RINGS = [ring(moves, neighbours) for neighbours in (8, 4) for moves in range(1, FARTHEST + 1)]
RING_SPOTS = np.array([(dy + FARTHEST) * SIDE + dx + FARTHEST for it in _RINGS for dx, dy in it])
RING_START = np.cumsum([0, *map(len, _RINGS)])
RING_BITS = np.array(
    [
        sum(1 << (dy + NEAR) * 8 + dx + NEAR for dx, dy in it) if nth % FARTHEST < NEAR else 0
        for nth, it in enumerate(_RINGS)
    ]
)
SPOT_X, SPOT_Y = np.array(SPOTS).T.copy()
RANKED = np.array([[_ranked_ways(it, away) for it in SPOTS] for away in (False, True)], np.uint8)


@inlined
def best_ways(world: OceanArrays, slot: int, ways: int) -> int:
    """Return the `ways` that best lead to food or from danger; all, if nothing is seen."""
    me, sight = world.objects[np.uintp(slot)], world.bodies[np.uintp(slot), SIGHT]
    traits = world.traits[me.species]
    if not (sight and happens(world, traits.attention)):
        return ways
    flees, radius = traits.role != HUNTER, rounded_by_chance(world, sight)
    spot = _nearest(world, me.cell, radius, traits.eaten_by if flees else traits.eats)
    for rank in range(0 if spot == NOTHING else 8):
        best: int = ways & RANKED[np.uintp(flees), np.uintp(spot), rank]
        if best:
            return best
    return ways


@inlined
def _nearest(world: OceanArrays, cell: int, radius: int, wanted: int) -> int:
    """Return the nearest spot with a wanted species, or NOTHING. A tie is settled by a draw."""
    y = int(np.uint32(cell) // np.uint32(world.stride)) - 1
    x = cell - (y + 1) * world.stride - 1
    first = 0 if world.directions == EIGHT_WAYS else FARTHEST
    searched = 0
    if NEAR <= x < world.width - NEAR and world.height > 2 * NEAR:
        found, searched = _near_ring(world, x, y, first, radius, wanted), NEAR
        if found:
            return _drawn_from_bits(world, found)
    for each in range(first + searched, first + radius):
        spot = _drawn_from_ring(world, x, y, each, wanted)
        if spot != NOTHING:
            return spot
    return NOTHING


@inlined
def _near_ring(world: OceanArrays, x: int, y: int, first: int, radius: int, wanted: int) -> int:
    """Return the wanted spots of the nearest ring with any, as bits. No branch can mispredict."""
    square, found = 0, 0
    for nth in range(2 * NEAR + 1):
        row = y + nth - NEAR
        wrapped = row + world.height * ((row < 0) - (row >= world.height))
        bits = row_of_8(world.grid, (wrapped + 1) * world.stride + x + 1 - NEAR, wanted)
        square |= bits * (world.wraps | (wrapped == row)) << 8 * nth
    for moves in range(NEAR, 0, -1):
        in_ring = square & RING_BITS[np.uintp(first + moves - 1)] * (moves <= radius)
        found = in_ring if in_ring else found
    return found


@inlined
def _drawn_from_bits(world: OceanArrays, found: int) -> int:
    for _ in range(below(world.generator, bit_count(found))):
        found &= found - 1
    bit: int = bit_count((found & -found) - 1)
    return ((bit >> 3) + FARTHEST - NEAR) * SIDE + (bit & 7) + FARTHEST - NEAR


@inlined
def _drawn_from_ring(world: OceanArrays, x: int, y: int, ring: int, wanted: int) -> int:
    start, end, count = RING_START[ring], RING_START[ring + 1], 0
    for nth in range(start, end):
        count += _holds(world, x, y, RING_SPOTS[np.uintp(nth)], wanted)
    chosen = below(world.generator, count) if count else NOTHING
    for nth in range(start, end if count else start):
        chosen -= _holds(world, x, y, RING_SPOTS[np.uintp(nth)], wanted)
        if chosen < 0:
            return int(RING_SPOTS[np.uintp(nth)])
    return NOTHING


@inlined
def _holds(world: OceanArrays, x: int, y: int, spot: Any, wanted: int) -> int:
    """Return 1 if a spot has a wanted species, else 0. Nobody sees itself round a small torus."""
    across, down = x + SPOT_X[np.uintp(spot)], y + SPOT_Y[np.uintp(spot)]
    if not (0 <= across < world.width and 0 <= down < world.height):
        if not world.wraps:
            return 0
        across, down = across % world.width, down % world.height
        if across == x and down == y:
            return 0
    return int(wanted >> world.grid[np.uintp((down + 1) * world.stride + across + 1)] & 1)
