"""Functions of three tiles, cell by cell, each of which AVX-512 has a single instruction for.

LLVM seldom finds that instruction by itself. Other processors run the formulas as they stand.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from domain.compiled import inlined
from domain.game_of_life.engines.simd import Tile, call, instruction, pick
from domain.numba_internals import cpu_features

WORDS = 16  # in a register
_I32 = ir.IntType(32)


def _gate(formula: Callable[..., Any]) -> Any:
    if "+avx512f" not in cpu_features():
        return inlined(formula)
    truth_table = _I32(formula(0b11110000, 0b11001100, 0b10101010) & 0xFF)

    def ternary_logic(builder: Any, *tiles: Any) -> Any:
        count = tiles[0].type.count ** 2 // 32
        words, parts = [builder.bitcast(tile, ir.VectorType(_I32, count)) for tile in tiles], []
        for first in range(0, count, WORDS):
            a, b, c = (pick(builder, range(first, first + WORDS), each) for each in words)
            parts.append(
                call(builder, "llvm.x86.avx512.pternlog.d.512", a.type, a, b, c, truth_table)
            )
        while len(parts) > 1:
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [pick(builder, range(2 * a.type.count), a, b) for a, b in pairs]
        return builder.bitcast(parts[0], tiles[0].type)

    return instruction(None)(ternary_logic)


@_gate
def odd(a: Tile, b: Tile, c: Tile) -> Tile:
    return a ^ b ^ c


@_gate
def most(a: Tile, b: Tile, c: Tile) -> Tile:
    return (a & b) | (c & (a ^ b))


@_gate
def sums_to_one(a: Tile, b: Tile, double: Tile) -> Tile:
    return (a ^ b) & (double ^ -1)


@_gate
def either_if(a: Tile, b: Tile, condition: Tile) -> Tile:
    return (a | b) & condition
