"""A rule as data for the kernels, so that no rule causes a compilation."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.engines.exceptions import unions_and_boxes
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.matcher import Matcher
from domain.game_of_life.rules.neighbourhoods import ALIVE, BLOCKS, Neighbourhood
from domain.game_of_life.rules.transition import Transition
from domain.numba_internals import cpu_features

IS_LIFE, IS_COUNTS, IS_TABLE = range(3)  # the kinds of two states
IS_DIAGRAM, IS_MATCHER, IS_SORTING_MATCHER = range(3, 6)
COUNTS, NEIGHBOURS, FIRST_EXCEPTION, END, FIRST_UNION = range(5)  # in a table's row
DX, DY, WEIGHT, LOOKS_UP = range(4)  # in a diagram's row
FIRST_MASK, WORDS = range(2, 4)  # in a matcher's row, after DX and DY
BY_COLUMNS = 2  # the first of a table's rows that take a block's lines to be its columns

SURVIVALS = 9  # in COUNTS, bit n is for a birth on n neighbours, and bit 9 + n for a survival
LIFE = 1 << 3 | 1 << SURVIVALS + 2 | 1 << SURVIVALS + 3
MOORE = Neighbourhood.MOORE.mask
LARGEST_MERGED_LEVEL = 2**18  # entries
CAN_PERMUTE_BYTES = "+avx512vbmi" in cpu_features()
TABLE_BYTES = BLOCKS // 8


class Program(NamedTuple):
    """A rule as a table, a diagram or a matcher. Life and plain counts have quicker code.

    A table of two states has a row for even generations and one for odd. The row gives the
    nearest rule that only counts neighbours, and then the blocks that are exceptions to that, as
    `exceptions.py` encodes them. Two more rows have the same for blocks that are read by columns.
    If the processor can use them, `entries` has both tables whole, as `block_table.py` reads them.

    A diagram has a row for each cell that it asks about. That cell's state, times a weight, is
    added to an index, and some rows then replace the index by what `entries` has there. The last
    gives the next state.

    A matcher has a row for each cell too, which tells where in `entries` that cell's masks begin.
    Before all those come the next states of its transitions.
    """

    kind: int
    rows: NDArray[np.int32]
    entries: NDArray[np.int32]


@lru_cache(32)
def program_of(transition: Transition, phase: int = 0) -> Program:
    """Encode a rule for the kernels. Their generation 0 is one of the given phase."""
    if isinstance(transition.lookup, Diagram):
        return Program(IS_DIAGRAM, *_lookups(transition.lookup))
    if isinstance(transition.lookup, Matcher):
        return _program_of_matcher(transition.lookup)
    tables = [transition.tables[(phase + turn) % len(transition.tables)] for turn in range(2)]
    turns = [_shortest_rows(table) for table in tables]
    lines = [row for rows in zip(*turns, strict=True) for row in rows]
    rows = np.zeros((len(lines), max(map(len, lines))), np.int32)
    for row, line in zip(rows, lines, strict=True):
        row[: len(line)] = line
    whole = b"".join(map(_as_bits, tables)) if CAN_PERMUTE_BYTES else b""
    return Program(_kind_of(lines), rows, np.frombuffer(whole, np.int32).copy())


def _as_bits(table: bytes) -> bytes:
    """Pack a table into 64 bytes, with one bit for the outcome of each 3x3 block.

    The block's middle and upper rows number the byte, and its lower row the bit. In each row, the
    west cell is the lowest binary digit.
    """
    by_cell = np.frombuffer(table, np.uint8).reshape((2,) * 9)  # in reading order
    return np.packbits(by_cell.transpose(5, 4, 3, 2, 1, 0, 8, 7, 6), bitorder="little").tobytes()


def _kind_of(rows: list[list[int]]) -> int:
    counts = rows[0][COUNTS]
    if any(row != [counts, MOORE, FIRST_UNION, FIRST_UNION] for row in rows):
        return IS_TABLE
    return IS_LIFE if counts == LIFE else IS_COUNTS


@lru_cache(4)
def _shortest_rows(table: bytes) -> list[list[int]]:
    """Encode a table twice: for blocks that are read by rows, and by columns."""
    nearest = (_nearest_counts(table, neighbourhood) for neighbourhood in Neighbourhood)
    counts, mask, exceptions = min(nearest, key=lambda it: len(it[2]))
    rows = []
    for blocks in exceptions, [*map(_transposed, exceptions)]:
        unions, boxes = unions_and_boxes(blocks)
        first = FIRST_UNION + len(unions)
        rows.append([counts, mask, first, first + len(boxes), *unions, *boxes])
    return rows


def _nearest_counts(table: bytes, neighbourhood: Neighbourhood) -> tuple[int, int, list[int]]:
    """Give the counts, neighbours and exceptions. A count lives if most of its blocks do."""
    places = [neighbourhood.count(b) + SURVIVALS * bool(b & ALIVE) for b in range(BLOCKS)]
    votes: dict[int, int] = defaultdict(int)
    for place, lives in zip(places, table, strict=True):
        votes[place] += 1 if lives else -1
    # A tie goes as in Life, whose counts have the quickest code.
    counts = sum(1 << place for place, lead in votes.items() if lead + (LIFE >> place & 1) > 0)
    counts &= ~1  # empty space stays empty, so any birth on no neighbours is an exception
    exceptions = [block for block in range(BLOCKS) if table[block] != counts >> places[block] & 1]
    return counts, neighbourhood.mask, exceptions


def _transposed(block: int) -> int:
    return sum(
        (block >> 3 * row + column & 1) << 3 * column + row
        for row in range(3)
        for column in range(3)
    )


def _lookups(diagram: Diagram) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Encode a diagram. Sums are quick and look-ups slow, so levels are merged while they fit."""
    merged, depths = [diagram.levels[0]], [1]
    for level in diagram.levels[1:]:
        if merged[-1].size * diagram.states <= LARGEST_MERGED_LEVEL:
            merged[-1] = level[merged[-1]].reshape(len(merged[-1]), -1)
            depths[-1] += 1
        else:
            merged.append(level)
            depths.append(1)
    starts = np.cumsum([level.size for level in merged]).tolist()
    linked = [
        a * b.shape[1] + start for a, b, start in zip(merged, merged[1:], starts, strict=False)
    ]
    powers = [power for depth in depths for power in reversed(range(depth))]
    rows = [(*at, diagram.states**n, n == 0) for at, n in zip(diagram.order, powers, strict=True)]
    return np.array(rows, np.int32), np.concatenate([*linked, merged[-1]], None, dtype=np.int32)


def _program_of_matcher(matcher: Matcher) -> Program:
    first, size = len(matcher.outcomes), matcher.masks[0].size
    rows = [(*at, first + n * size, matcher.words) for n, at in enumerate(matcher.order)]
    entries = np.concatenate([matcher.outcomes, matcher.masks.view(np.int32)], None)
    kind = IS_SORTING_MATCHER if matcher.sorts_neighbours else IS_MATCHER
    return Program(kind, np.array(rows, np.int32), entries)
