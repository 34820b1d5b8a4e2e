"""Whole rows of cells at once: the rule as a circuit of adders, and two tricks on words."""

import numpy as np

from domain.compiled import inlined
from domain.game_of_life.engines.circuit import ALWAYS, FIRST_CELL, FIRST_DIGIT, NEVER
from domain.game_of_life.engines.program import CIRCUIT, SURVIVALS, Program
from domain.game_of_life.engines.simd import (
    Tile,
    Word,
    load_wire,
    rows_above,
    rows_below,
    store_wire,
)

ALL_ONES = np.uint64(2**64 - 1)


@inlined
def next_in_life(west: Tile, alive: Tile, east: Tile) -> Tile:
    """The next generation of a tile under B3/S23, given each cell's west and east neighbours."""
    ones, twos, fours, _ = _block_sums(west, alive, east)
    is_three_or_four = (ones ^ fours) & (ones ^ twos ^ -1)
    return is_three_or_four & (ones | alive)


@inlined
def next_in_any_rule(west: Tile, alive: Tile, east: Tile, rule: Program, generation: int) -> Tile:
    """Of two states."""
    if rule.bits == CIRCUIT:
        _load_inputs(west, alive, east, rule.scratch)
        return _run_gates(alive, rule.steps[generation & 1], rule.scratch)
    return _next_by_counts(west, alive, east, rule.bits)


@inlined
def _load_inputs(west: Tile, alive: Tile, east: Tile, wires: Word) -> None:
    store_wire(wires, NEVER, alive & 0)
    store_wire(wires, ALWAYS, alive | -1)
    _load_column(west, FIRST_CELL, wires)
    _load_column(alive, FIRST_CELL + 1, wires)
    _load_column(east, FIRST_CELL + 2, wires)
    ones, twos, fours, eights = _block_sums(west, alive, east)
    store_wire(wires, FIRST_DIGIT, ones)
    store_wire(wires, FIRST_DIGIT + 1, twos)
    store_wire(wires, FIRST_DIGIT + 2, fours)
    store_wire(wires, FIRST_DIGIT + 3, eights)


@inlined
def _load_column(cells: Tile, top: int, wires: Word) -> None:
    store_wire(wires, top, rows_above(cells))
    store_wire(wires, top + 3, cells)
    store_wire(wires, top + 6, rows_below(cells))


@inlined
def _run_gates(signal: Tile, gates: Word, wires: Word) -> Tile:
    for n in range(len(gates)):
        if_set = load_wire(signal, wires, gates[n, 2])
        if_clear = load_wire(signal, wires, gates[n, 3])
        signal = if_clear ^ load_wire(signal, wires, gates[n, 1]) & (if_set ^ if_clear)
        store_wire(wires, gates[n, 0], signal)
    return signal


@inlined
def _next_by_counts(west: Tile, alive: Tile, east: Tile, rule: int) -> Tile:
    ones, twos, fours, eights = _block_sums(west, alive, east)
    result = alive & 0
    for total in range(1, 10):
        born = -(rule >> total & 1) if total < SURVIVALS else 0
        survives = -(rule >> SURVIVALS + total - 1 & 1)
        if born | survives:
            low = (ones ^ (total & 1) - 1) & (twos ^ (total >> 1 & 1) - 1)
            high = (fours ^ (total >> 2 & 1) - 1) & (eights ^ (total >> 3) - 1)
            result = result | (low & high & ((alive & (born ^ survives)) ^ born))
    return result


@inlined
def _block_sums(west: Tile, alive: Tile, east: Tile) -> tuple[Tile, Tile, Tile, Tile]:
    """Sum each 3x3 block, its middle cell included, with one tile for each binary digit.

    The first and last rows come out wrong, since they lack a neighbour.
    """
    row_ones, row_twos = _add(west, alive, east)
    ones, carry = _add(rows_above(row_ones), row_ones, rows_below(row_ones))
    twos, fours = _add(rows_above(row_twos), row_twos, rows_below(row_twos))
    twos, carry = twos ^ carry, twos & carry
    return ones, twos, fours ^ carry, fours & carry


@inlined
def _add(a: Tile, b: Tile, c: Tile) -> tuple[Tile, Tile]:
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


@inlined
def span(start: int, stop: int) -> Word:
    """A word with the bits from `start` up to `stop` set, as far as it has them."""
    start, stop = max(start, 0), min(stop, 64)
    if start >= stop:
        return np.uint64(0)
    return ALL_ONES >> np.uint64(64 - stop + start) << np.uint64(start)


@inlined
def squeezed(word: Word) -> Word:
    """A row at half its width: bit n is set if bit 2n or 2n + 1 was."""
    word = (word | word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word | word >> np.uint64(1)) & np.uint64(0x3333333333333333)
    word = (word | word >> np.uint64(2)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    word = (word | word >> np.uint64(4)) & np.uint64(0x00FF00FF00FF00FF)
    word = (word | word >> np.uint64(8)) & np.uint64(0x0000FFFF0000FFFF)
    return (word | word >> np.uint64(16)) & np.uint64(0x00000000FFFFFFFF)
