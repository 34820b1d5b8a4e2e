"""Processor instructions on a `Patch`: a small `Tile`, of 32 rows of 32 cells.

In memory a patch is 32 consecutive words of a flat uint32 array.
"""

from typing import Any

from llvmlite import ir
from numba import types

from domain.game_of_life.engines.simd import (
    TileType,
    call,
    instruction,
    load_vector,
    pick,
    store_vector,
)

Patch = Any

PATCH = 32
HALO = 4
CORE = PATCH - 2 * HALO
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_ROWS = ir.VectorType(_I32, PATCH)
PATCH_TYPE = TileType(PATCH)


def _address(builder: Any, words: Any, at: Any) -> Any:
    """Address a word, and promise LLVM that `at` is not negative, to save Numba's test."""
    builder.assume(builder.icmp_signed(">=", at, _I64(0)))
    return words(at)


def _reduced(builder: Any, operation: str, rows: Any) -> Any:
    word = call(builder, f"llvm.vector.reduce.{operation}.v32i32", _I32, rows)
    return builder.zext(word, _I64)


@instruction(PATCH_TYPE)
def load_patch(builder: Any, words: Any, at: Any) -> Any:
    return load_vector(builder, _address(builder, words, at), _ROWS)


@instruction(types.none)
def store_patch(builder: Any, words: Any, at: Any, patch: Any) -> None:
    store_vector(builder, _address(builder, words, at), patch)


@instruction(types.none)
def store_core_rows(builder: Any, words: Any, at: Any, patch: Any) -> None:
    """words[at : at + 24] = patch[4:28]"""
    store_vector(
        builder, _address(builder, words, at), pick(builder, range(HALO, HALO + CORE), patch)
    )


@instruction(PATCH_TYPE)
def core_of(builder: Any, patch: Any) -> Any:
    """Clear the four rows and columns at each side of a patch."""
    row = (1 << CORE) - 1 << HALO
    return builder.and_(patch, _ROWS([0] * HALO + [row] * CORE + [0] * HALO))


@instruction(PATCH_TYPE)
def with_halo_rows(builder: Any, upper: Any, patch: Any, lower: Any) -> Any:
    """Fill the four rows above and below a patch's core from the cores over and under it."""
    patch = pick(
        builder, [*range(PATCH + CORE, 2 * PATCH - HALO), *range(HALO, PATCH)], patch, upper
    )
    return pick(
        builder, [*range(HALO + CORE), *range(PATCH + HALO, PATCH + 2 * HALO)], patch, lower
    )


@instruction(PATCH_TYPE)
def one_cell(builder: Any, x: Any, y: Any) -> Any:
    return builder.insert_element(_ROWS(None), builder.shl(_I32(1), builder.trunc(x, _I32)), y)


@instruction(types.int64)
def rows_in_use(builder: Any, patch: Any) -> Any:
    """Return a word in which bit y is set if row y has a cell."""
    return builder.zext(
        builder.bitcast(builder.icmp_unsigned("!=", patch, _ROWS(None)), _I32), _I64
    )


@instruction(types.int64)
def columns_in_use(builder: Any, patch: Any) -> Any:
    return _reduced(builder, "or", patch)


@instruction(types.int64)
def population_of(builder: Any, patch: Any) -> Any:
    return _reduced(builder, "add", call(builder, "llvm.ctpop.v32i32", _ROWS, patch))


@instruction(PATCH_TYPE)
def population_by_row(builder: Any, patch: Any) -> Any:
    return call(builder, "llvm.ctpop.v32i32", _ROWS, patch)


@instruction(types.int64)
def sums_by_byte(builder: Any, rows: Any) -> Any:
    """Add up the rows' first bytes, their second bytes and so on, into 16 bits of a word each."""
    octets = builder.bitcast(rows, ir.VectorType(ir.IntType(8), 4 * PATCH))
    while (half := octets.type.count // 2) >= 16:  # so far, no sum of counts can pass a byte
        octets = builder.add(*(pick(builder, range(at, at + half), octets) for at in (0, half)))
    wide = builder.bitcast(
        builder.zext(octets, ir.VectorType(ir.IntType(16), 16)), ir.VectorType(_I64, 4)
    )
    return call(builder, "llvm.vector.reduce.add.v4i64", _I64, wide)


@instruction(types.int64)
def hash_of(builder: Any, patch: Any) -> Any:
    """Hash a patch to 32 bits, of which the highest are the best mixed."""
    factors = [pow(0x9E3779B1, row + 1, 2**32) for row in range(PATCH)]
    return _reduced(builder, "add", builder.mul(patch, _ROWS(factors)))
