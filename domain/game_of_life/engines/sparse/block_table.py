"""Stepping a patch by looking up each cell's 3x3 block, on processors that permute 64 bytes.

That costs the same in every rule, where testing for a table's exceptions costs more for each one.
The table is 64 bytes. A block's upper and middle rows choose a byte, and its lower row a bit of it.
"""

from typing import Any

from llvmlite import ir

from domain.game_of_life.engines.program import CAN_PERMUTE_BYTES, TABLE_BYTES
from domain.game_of_life.engines.simd import call, instruction, load_vector, pick
from domain.game_of_life.engines.sparse.instructions import PATCH

HALF = PATCH // 2  # rows, which fill a register
_I32 = ir.IntType(32)
_ROWS, _BYTES = ir.VectorType(_I32, HALF), ir.VectorType(ir.IntType(8), TABLE_BYTES)
_BIT_OF_A_ROW = _BYTES([1 << index % 8 for index in range(TABLE_BYTES)])


@instruction(None)
def next_by_table(builder: Any, above: Any, alive: Any, below: Any, words: Any, at: Any) -> Any:
    """Step a patch, given the cells above and below. Its table begins at words[at]."""
    if not CAN_PERMUTE_BYTES:
        return alive  # it is never reached, since no rule is then given a table
    table, halves = load_vector(builder, words(at), _BYTES), []
    for first in 0, HALF:
        rows = [pick(builder, range(first, first + HALF), each) for each in (above, alive, below)]
        halves.append(_next_rows(builder, table, *rows))
    return pick(builder, range(PATCH), *halves)


def _next_rows(builder: Any, table: Any, above: Any, alive: Any, below: Any) -> Any:
    """Look up the first cell of every byte, then the second, and so on."""
    result = _BYTES(None)
    for bit in range(8):
        upper = builder.and_(_bytes_from(builder, above, bit - 1), _BYTES([0b111] * TABLE_BYTES))
        middle = builder.and_(_bytes_from(builder, alive, bit - 4), _BYTES([~0b111] * TABLE_BYTES))
        outcomes = _permuted(builder, table, builder.or_(upper, middle))
        chosen = _permuted(builder, _BIT_OF_A_ROW, _bytes_from(builder, below, bit - 1))
        lives = builder.icmp_unsigned("!=", builder.and_(outcomes, chosen), _BYTES(None))
        with_bit = builder.add(result, _BYTES([1 << bit] * TABLE_BYTES))
        result = builder.select(lives, with_bit, result)
    return builder.bitcast(result, _ROWS)


def _bytes_from(builder: Any, rows: Any, column: int) -> Any:
    """Cut rows into bytes, the first of which begins at this column."""
    shift = builder.lshr if column > 0 else builder.shl
    return builder.bitcast(shift(rows, _ROWS([abs(column)] * HALF)), _BYTES)


def _permuted(builder: Any, table: Any, indices: Any) -> Any:
    """Return table[indices % 64]."""
    return call(builder, "llvm.x86.avx512.permvar.qi.512", _BYTES, table, indices)
