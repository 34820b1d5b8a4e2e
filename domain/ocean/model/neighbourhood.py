"""Compiled looks round a cell. A look gives a set of directions, one bit for each."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from domain.compiled import inlined
from domain.ocean.model.arrays import BORDER, DX, DY, OceanArrays
from domain.ocean.model.generator import below

# For every set of directions: how many it holds, and which they are.
HOW_MANY = np.array([found.bit_count() for found in range(256)], np.uint8)
NTH = np.array(
    [sorted(range(8), key=lambda way: not found >> way & 1) for found in range(256)], np.uint8
)


@inlined
def look(world: OceanArrays, cell: int, wanted: int) -> int:
    """The directions in which a neighbour holds one of the `wanted` codes."""
    found = _beside(world, cell, wanted)
    if world.wraps:
        over_the_edge = _beside(world, cell, 1 << BORDER)
        for nth in range(HOW_MANY[over_the_edge]):
            way = NTH[over_the_edge, nth]
            found |= (wanted >> world.grid[neighbour(world, cell, way)] & 1) << way
    return found & world.directions


@inlined
def _beside(world: OceanArrays, cell: int, wanted: int) -> int:
    """Eight loads and no branch. An unsigned index spares Numba's test for a negative one."""
    found = 0
    for way in range(8):
        code = world.grid[np.uintp(cell + DY[way] * world.stride + DX[way])]
        found |= (wanted >> code & 1) << way
    return found


@inlined
def pick(world: OceanArrays, found: int) -> int:
    """One of the directions, by one draw."""
    nth = below(world.generator, HOW_MANY[np.uintp(found)])
    way: int = NTH[np.uintp(found), np.uintp(nth)]
    return way


STEP_X, STEP_Y = np.array(DX), np.array(DY)


@inlined
def neighbour(world: OceanArrays, cell: int, way: int) -> int:
    beside: int = cell + STEP_Y[way] * world.stride + STEP_X[way]
    if world.wraps and world.grid[beside] == BORDER:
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


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """The processor's hint that `array[index]` is wanted soon. It cannot fault."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        read, keep_close, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(hint, [address, read, keep_close, as_data])

    return types.void(array, types.intp), generate
