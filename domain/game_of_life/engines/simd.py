"""Processor instructions that Numba has no name for. LLVM finds the nearest on any machine.

The chief of them work on a `Tile`: 64 rows of 64 cells as one value, held in vector registers.
Bit x of a row is column x. In a kernel, tiles take +, *, &, |, ^, << and >>, with a tile or a
number on the right, and the operation applies to every row.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from domain.numba_internals import cgutils

Tile = Any
Word = Any  # an integer of fixed width, inside a kernel

TILE = 64
HALF = TILE // 2
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_ROWS = ir.VectorType(_I64, TILE)
_LEAF_ROWS = ir.VectorType(_I32, HALF)


class TileType(types.Type):  # type: ignore[misc]
    """A square of cells, with a row in each lane of a vector."""

    def __init__(self, side: int) -> None:
        super().__init__(f"Tile{side}")
        self.side = side


class _TileModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        side = numba_type.side
        super().__init__(manager, numba_type, ir.VectorType(ir.IntType(side), side))


_tile = TileType(TILE)
register_model(TileType)(_TileModel)


def pick(builder: Any, rows: Iterable[int], first: Any, second: Any = None) -> Any:
    """Make a vector of the given rows, which number those of `first` and then those of `second`."""
    numbers = list(rows)
    order = ir.Constant(ir.VectorType(_I32, len(numbers)), numbers)
    return builder.shuffle_vector(first, first if second is None else second, order)


def _define_operator(operation: Any, name: str) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, TileType) else None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if not isinstance(signature.args[1], TileType):
            side = left.type.count
            word = context.cast(builder, right, signature.args[1], getattr(types, f"int{side}"))
            first = builder.insert_element(left.type(None), word, _I32(0))
            right = pick(builder, [0] * side, first)
        return getattr(builder, name)(left, right)

    type_callable(operation)(lambda context: result_type)
    lower_builtin(operation, TileType, TileType)(emit)
    lower_builtin(operation, TileType, types.Integer)(emit)


_define_operator(operator.add, "add")
_define_operator(operator.mul, "mul")
_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")
_define_operator(operator.lshift, "shl")
_define_operator(operator.rshift, "lshr")


def instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let kernels call a function that writes LLVM code. An array arrives as `at(*indices)`.

    With a `result` of None, it returns the type of its first argument.
    """

    def define(write: Callable[..., Any]) -> Any:
        def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            typed = zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
            value = write(builder, *(_operand(context, builder, *pair) for pair in typed))
            return context.get_dummy_value() if result == types.none else value

        def typer(context: Any, *arguments: Any) -> Any:
            returned = arguments[0] if result is None else result
            return returned(types.StarArgTuple.from_types(arguments)), emit

        typer.__name__ = write.__name__
        return intrinsic(typer)

    return define


def _operand(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    def at(*indices: Any) -> Any:
        array = context.make_array(kind)(context, builder, value)
        checked = context.enable_boundscheck
        return cgutils.get_item_pointer(context, builder, kind, array, indices, True, checked)

    if isinstance(kind, types.Integer):
        return context.cast(builder, value, kind, types.int64)
    return at if isinstance(kind, types.Array) else value


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def load_vector(builder: Any, pointer: Any, vector: Any) -> Any:
    return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=4, typ=vector)


def store_vector(builder: Any, pointer: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=4)


@instruction(_tile)
def load_tile(builder: Any, strips: Any, strip: Any, row: Any) -> Any:
    """strips[strip, row : row + 64]"""
    return load_vector(builder, strips(strip, row), _ROWS)


@instruction(types.none)
def store_inner_rows(builder: Any, strips: Any, strip: Any, row: Any, tile: Any) -> None:
    """strips[strip, row : row + 62] = tile[1:63]"""
    store_vector(builder, strips(strip, row), pick(builder, range(1, TILE - 1), tile))


@instruction(_tile)
def load_leaves(builder: Any, leaves: Any, upper: Any, lower: Any) -> Any:
    """Load a tile whose left half is one 32x32 leaf above another."""
    halves = [load_vector(builder, leaves(leaf, _I64(0)), _LEAF_ROWS) for leaf in (upper, lower)]
    return builder.zext(pick(builder, range(TILE), *halves), _ROWS)


@instruction(types.none)
def store_middle_rows(builder: Any, leaves: Any, leaf: Any, tile: Any) -> None:
    """leaves[leaf] = the left half of tile[16:48]"""
    middle = pick(builder, range(HALF // 2, TILE - HALF // 2), tile)
    store_vector(builder, leaves(leaf, _I64(0)), builder.trunc(middle, _LEAF_ROWS))


@instruction(types.boolean)
def is_blank(builder: Any, tile: Any) -> Any:
    rows = builder.icmp_unsigned("!=", tile, tile.type(None))
    word = ir.IntType(tile.type.count)
    return builder.icmp_unsigned("==", builder.bitcast(rows, word), word(0))


@instruction(None)
def rows_above(builder: Any, tile: Any) -> Any:
    last = tile.type.count - 1
    return pick(builder, [last, *range(last)], tile)


@instruction(None)
def rows_below(builder: Any, tile: Any) -> Any:
    return pick(builder, [*range(1, tile.type.count), 0], tile)


@instruction(None)
def interleaved(builder: Any, tile: Any) -> Any:
    """Swap row 8a + b with row 8b + a.

    Neighbouring rows are then in different registers, so most cost nothing to fetch.
    """
    return pick(builder, map(_interleaved, range(TILE)), tile)


@instruction(None)
def interleaved_rows_above(builder: Any, tile: Any) -> Any:
    return pick(builder, (_interleaved((_interleaved(n) - 1) % TILE) for n in range(TILE)), tile)


@instruction(None)
def interleaved_rows_below(builder: Any, tile: Any) -> Any:
    return pick(builder, (_interleaved((_interleaved(n) + 1) % TILE) for n in range(TILE)), tile)


def _interleaved(row: int) -> int:
    return row % 8 * 8 + row // 8


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def room_for_tiles(context: Any, like: Any, count: Any) -> Any:
    """Give room on the stack for a constant number of tiles like this one, to be indexed."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, arguments[0].type, size=count.literal_value)

    return types.CPointer(like)(like, count), emit


@instruction(types.int64)
def count_ones(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@instruction(types.int64)
def lowest_one(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


@instruction(types.int64)
def bit_length(builder: Any, word: Any) -> Any:
    return builder.sub(_I64(64), builder.ctlz(word, cgutils.false_bit))


@instruction(types.none)
def prefetch(builder: Any, array: Any, *indices: Any) -> None:
    """Start to bring array[indices] into the cache, without waiting for it."""
    address = builder.bitcast(array(*indices), cgutils.voidptr_t)
    call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))
