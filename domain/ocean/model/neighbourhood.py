"""Compiled searches of a cell's neighbours. A set of directions has one bit for each."""

import numpy as np

from domain.compiled import inlined
from domain.ocean.model.arrays import BORDER, DX, DY, OceanArrays
from domain.ocean.model.generator import below
from domain.ocean.model.simd import bit_count, prefetch, ring_of_8

# For every set of directions, which they are.
NTH = np.array(
    [sorted(range(8), key=lambda way: not found >> way & 1) for found in range(256)], np.uint8
)


@inlined
def look(world: OceanArrays, cell: int, wanted: int) -> int:
    """Return the directions in which a neighbour holds one of the `wanted` codes."""
    found: int = ring_of_8(world.grid, cell, world.stride, wanted)
    if world.wraps:
        over_the_edge = ring_of_8(world.grid, cell, world.stride, 1 << BORDER)
        for nth in range(bit_count(over_the_edge)):
            way = NTH[over_the_edge, nth]
            found |= (wanted >> world.grid[neighbour(world, cell, way)] & 1) << way
    return found & world.directions


@inlined
def pick(world: OceanArrays, found: int) -> int:
    """Choose one of the directions, with one draw."""
    nth = below(world.generator, bit_count(found))
    way: int = NTH[np.uintp(found), np.uintp(nth)]
    return way


STEP_X, STEP_Y = np.array(DX), np.array(DY)


@inlined
def neighbour(world: OceanArrays, cell: int, way: int) -> int:
    beside: int = cell + STEP_Y[way] * world.stride + STEP_X[way]
    if world.wraps and world.grid[np.uintp(beside)] == BORDER:
        x = (beside % world.stride - 1) % world.width
        y = (beside // world.stride - 1) % world.height
        return (y + 1) * world.stride + x + 1
    return beside


@inlined
def fetch_surroundings(world: OceanArrays, cell: int) -> None:
    """Start loading what a creature will touch, some turns before it does."""
    for dy in range(-1, 2):
        prefetch(world.grid, cell + dy * world.stride)
        prefetch(world.occupant, cell + dy * world.stride)
