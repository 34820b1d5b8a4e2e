"""Processor instructions on cells that take a byte each. 32 of them load as the rows of a Patch."""

from typing import Any

from llvmlite import ir
from numba import types

from domain.game_of_life.engines.simd import instruction, pick
from domain.game_of_life.engines.sparse.instructions import PATCH, PATCH_TYPE

RUN = PATCH
_I1, _I8, _I32, _I64 = (ir.IntType(bits) for bits in (1, 8, 32, 64))
_RUN_OF_BYTES, _RUN = ir.VectorType(_I8, RUN), ir.VectorType(_I32, RUN)
_ROW_OF_BYTES, _ROW_OF_BITS = ir.VectorType(_I8, 64), ir.VectorType(_I1, 64)


def _pointer(builder: Any, array: Any, at: Any, vector: Any) -> Any:
    builder.assume(builder.icmp_signed(">=", at, _I64(0)))
    return builder.bitcast(array(at), vector.as_pointer())


def _load(builder: Any, array: Any, at: Any, vector: Any) -> Any:
    return builder.load(_pointer(builder, array, at, vector), align=1, typ=vector)


def _store(builder: Any, array: Any, at: Any, value: Any) -> None:
    builder.store(value, _pointer(builder, array, at, value.type), align=1)


def _every(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_ROW_OF_BYTES(None), builder.trunc(number, _I8), _I32(0))
    return pick(builder, [0] * 64, first)


@instruction(PATCH_TYPE)
def load_run(builder: Any, cells: Any, at: Any) -> Any:
    """cells[at : at + 32]"""
    return builder.zext(_load(builder, cells, at, _RUN_OF_BYTES), _RUN)


@instruction(types.none)
def store_run(builder: Any, cells: Any, at: Any, run: Any) -> None:
    _store(builder, cells, at, builder.trunc(run, _RUN_OF_BYTES))


@instruction(None)
def looked_up(builder: Any, indices: Any, table: Any) -> Any:
    """table[indices]"""
    found = _RUN(None)
    for lane in map(_I32, range(RUN)):
        index = builder.zext(builder.extract_element(indices, lane), _I64)
        found = builder.insert_element(found, builder.load(table(index), typ=_I32), lane)
    return found


@instruction(types.none)
def add_where(builder: Any, cells: Any, at: Any, word: Any, amount: Any) -> None:
    """Add to each of cells[at : at + 64] whose bit is set in the word."""
    chosen = builder.sext(builder.bitcast(word, _ROW_OF_BITS), _ROW_OF_BYTES)
    more = builder.and_(chosen, _every(builder, amount))
    _store(builder, cells, at, builder.add(_load(builder, cells, at, _ROW_OF_BYTES), more))


@instruction(types.uint64)
def having_bits(builder: Any, cells: Any, at: Any, less: Any, bits: Any) -> Any:
    """Set a bit for each of cells[at : at + 64] where `(cell - less) & bits` is not 0."""
    row = builder.sub(_load(builder, cells, at, _ROW_OF_BYTES), _every(builder, less))
    has_any = builder.icmp_unsigned("!=", builder.and_(row, _every(builder, bits)), row.type(None))
    return builder.bitcast(has_any, _I64)
