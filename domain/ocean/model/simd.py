"""Processor instructions that a kernel cannot write in Python. LLVM makes them portable."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from domain.numba_internals import cgutils

BYTE, WORD = ir.IntType(8), ir.IntType(32)


@intrinsic  # type: ignore[untyped-decorator]
def row_of_8(_typing: Any, grid: Any, first: Any, wanted: Any) -> Any:
    """Return a bit for each of 8 cells from `first` on, set if its code is `wanted`."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(grid)(context, builder, arguments[0]).data
        return _matches(builder, _load(builder, data, arguments[1], 8), arguments[2])

    return types.intp(grid, types.intp, types.int32), generate


@intrinsic  # type: ignore[untyped-decorator]
def ring_of_8(_typing: Any, grid: Any, cell: Any, stride: Any, wanted: Any) -> Any:
    """Return a bit for each of a cell's 8 neighbours, in reading order, set if it is `wanted`.

    Three loads of four cells cover them, and none reaches past the corners of the border:

        0 1 2 3          above, from the left neighbour on
        4 . 6 7          level, likewise
      8 9 A B            below, from one further left
    """

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        array, middle, stride, wanted = arguments
        data = context.make_array(grid)(context, builder, array).data
        rows = builder.sub(middle, stride), middle, builder.add(middle, stride)
        above, level, below = (
            _load(builder, data, builder.sub(row, row.type(back)), 4)
            for row, back in zip(rows, (1, 1, 2), strict=True)
        )
        upper = builder.shuffle_vector(above, level, _lanes(*range(8)))
        lower = builder.shuffle_vector(below, below, _lanes(*range(8)))
        return _matches(
            builder, builder.shuffle_vector(upper, lower, _lanes(0, 1, 2, 4, 6, 9, 10, 11)), wanted
        )

    return types.intp(grid, types.intp, types.intp, types.int32), generate


def _load(builder: Any, data: Any, first: Any, count: int) -> Any:
    vector = ir.VectorType(BYTE, count).as_pointer()
    return builder.load(builder.bitcast(builder.gep(data, [first]), vector), align=1)


def _lanes(*numbers: int) -> Any:
    return ir.Constant(ir.VectorType(WORD, len(numbers)), [*numbers])


def _matches(builder: Any, codes: Any, wanted: Any) -> Any:
    words = _lanes(*[0] * 8)
    everywhere = builder.shuffle_vector(
        builder.insert_element(words, wanted, WORD(0)), words, words
    )
    shifted = builder.lshr(everywhere, builder.zext(codes, words.type))
    bits = builder.bitcast(builder.trunc(shifted, ir.VectorType(ir.IntType(1), 8)), BYTE)
    return builder.zext(bits, ir.IntType(64))


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(_typing: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Hint to the processor that `array[index]` is needed soon. A bad index cannot fault."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        read, keep_close, as_data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(hint, [address, read, keep_close, as_data])

    return types.void(array, types.intp), generate
