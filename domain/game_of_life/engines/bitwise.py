"""Whole rows of cells at once: the rule as a circuit of adders, and two tricks on words."""

import numpy as np

from domain.compiled import inlined
from domain.game_of_life.engines.exceptions import SLOTS, TRIPLES
from domain.game_of_life.engines.gates import either_if, most, odd, sums_to_one
from domain.game_of_life.engines.program import (
    BY_COLUMNS,
    COUNTS,
    END,
    FIRST_EXCEPTION,
    FIRST_UNION,
    LIFE,
    MOORE,
    NEIGHBOURS,
    SURVIVALS,
    Program,
)
from domain.game_of_life.engines.simd import Tile, Word, room_for_tiles, rows_above, rows_below

Sums = tuple[Tile, Tile, Tile, Tile]  # a tile for each binary digit, the lowest first

ALL_ONES = np.uint64(2**64 - 1)


@inlined
def next_in_life(west: Tile, alive: Tile, east: Tile) -> Tile:
    """Step a tile under B3/S23, given each cell's west and east neighbours."""
    ones, twos = _add(west, alive, east)
    single, pair = _add(rows_above(ones), rows_below(ones), west ^ east)
    other_pair, four = _add(rows_above(twos), rows_below(twos), west & east)
    return _by_pairs(alive, single, pair, other_pair, four)


@inlined
def next_in_life_alone(above: Tile, alive: Tile, below: Tile) -> Tile:
    """Step a tile with nothing at its sides under B3/S23, given the cells above and below."""
    ones, twos = _add(above, alive, below)
    single, pair = _add(ones << 1, ones >> 1, above ^ below)
    other_pair, four = _add(twos << 1, twos >> 1, above & below)
    return _by_pairs(alive, single, pair, other_pair, four)


@inlined
def _by_pairs(alive: Tile, single: Tile, pair: Tile, other_pair: Tile, four: Tile) -> Tile:
    """Apply Life: a cell needs exactly one pair of neighbours, and a third one or to be alive."""
    return either_if(single, alive, sums_to_one(pair, other_pair, four))


@inlined
def next_by_counts(west: Tile, alive: Tile, east: Tile, counts: Word) -> Tile:
    return _by_counts(_block_sums(west, alive, east), alive, counts)


@inlined
def next_in_any_rule(west: Tile, alive: Tile, east: Tile, rule: Program, generation: int) -> Tile:
    """Step a tile in any rule of two states: apply the counts, then flip the exceptions."""
    row = rule.rows[generation & 1]
    result = _by_nearest_counts(west, alive, east, row)
    if row[END] > FIRST_UNION:
        slots, found = _slots_of(west, alive, east, row), alive & 0
        for at in range(np.uint64(row[FIRST_EXCEPTION]), np.uint64(row[END])):
            first, middle, last = _three_of(slots, row[at])
            found = found | rows_above(first) & middle & rows_below(last)
        result = result ^ found
    return result


@inlined
def next_in_any_rule_alone(alive: Tile, rule: Program, generation: int) -> Tile:
    """Step a tile with nothing at its sides. Its blocks are read by columns, which shift faster."""
    result = _by_nearest_counts(alive << 1, alive, alive >> 1, rule.rows[generation & 1])
    row = rule.rows[BY_COLUMNS + (generation & 1)]
    if row[END] > FIRST_UNION:
        slots, found = _slots_of(rows_above(alive), alive, rows_below(alive), row), alive & 0
        for at in range(np.uint64(row[FIRST_EXCEPTION]), np.uint64(row[END])):
            first, middle, last = _three_of(slots, row[at])
            found = found | first << 1 & middle & last >> 1
        result = result ^ found
    return result


@inlined
def _by_nearest_counts(west: Tile, alive: Tile, east: Tile, row: Word) -> Tile:
    if row[NEIGHBOURS] != MOORE:
        return _by_counts(_partial_sums(west, alive, east, row[NEIGHBOURS]), alive, row[COUNTS])
    if row[COUNTS] == LIFE:
        return next_in_life(west, alive, east)
    return next_by_counts(west, alive, east, row[COUNTS])


@inlined
def _slots_of(before: Tile, alive: Tile, after: Tile, row: Word) -> Word:
    """Fill the slots of a rule's exceptions, given each cell's two neighbours along a line."""
    slots = room_for_tiles(alive, SLOTS)
    for triple in range(TRIPLES):
        sides = (before ^ (triple >> 2) - 1) & (after ^ (triple & 1) - 1)
        slots[triple] = sides & (alive ^ (triple >> 1 & 1) - 1)
    for at in range(np.uint64(FIRST_UNION), np.uint64(row[FIRST_EXCEPTION])):
        first, middle, last = _three_of(slots, row[at])
        slots[at + np.uint64(TRIPLES - FIRST_UNION)] = first | middle | last
    return slots


@inlined
def _three_of(slots: Word, numbers: Word) -> tuple[Tile, Tile, Tile]:
    return slots[numbers & 255], slots[numbers >> 8 & 255], slots[numbers >> 16]


@inlined
def _by_counts(sums: Sums, alive: Tile, rule: int) -> Tile:
    ones, twos, fours, eights = sums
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
def _block_sums(west: Tile, alive: Tile, east: Tile) -> Sums:
    """Sum each 3x3 block, its middle cell included.

    The first and last rows come out wrong, since they lack a neighbour.
    """
    row = _add(west, alive, east)
    return _add_rows(row, row, row)


@inlined
def _partial_sums(west: Tile, alive: Tile, east: Tile, neighbours: int) -> Sums:
    """Sum each 3x3 block, without the corners that are not neighbours."""
    above = _add(west & -(neighbours >> 8 & 1), alive, east & -(neighbours >> 6 & 1))
    below = _add(west & -(neighbours >> 2 & 1), alive, east & -(neighbours & 1))
    return _add_rows(above, _add(west, alive, east), below)


@inlined
def _add_rows(above: Word, level: Word, below: Word) -> Sums:
    """Add the sums of three rows, each given as its ones and its twos."""
    ones, carry = _add(rows_above(above[0]), level[0], rows_below(below[0]))
    twos, fours = _add(rows_above(above[1]), level[1], rows_below(below[1]))
    twos, carry = twos ^ carry, twos & carry
    return ones, twos, fours ^ carry, fours & carry


@inlined
def _add(a: Tile, b: Tile, c: Tile) -> tuple[Tile, Tile]:
    return odd(a, b, c), most(a, b, c)


@inlined
def span(start: int, stop: int) -> Word:
    """Return a word with the bits from `start` up to `stop` set, clipped to its 64 bits."""
    start, stop = max(start, 0), min(stop, 64)
    if start >= stop:
        return np.uint64(0)
    return ALL_ONES >> np.uint64(64 - stop + start) << np.uint64(start)


@inlined
def squeezed(word: Word) -> Word:
    """Halve a row's width: bit n is set if bit 2n or 2n + 1 was."""
    word = (word | word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word | word >> np.uint64(1)) & np.uint64(0x3333333333333333)
    word = (word | word >> np.uint64(2)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    word = (word | word >> np.uint64(4)) & np.uint64(0x00FF00FF00FF00FF)
    word = (word | word >> np.uint64(8)) & np.uint64(0x0000FFFF0000FFFF)
    return (word | word >> np.uint64(16)) & np.uint64(0x00000000FFFFFFFF)
