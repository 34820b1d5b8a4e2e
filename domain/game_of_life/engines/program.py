"""A rule as data for the kernels, so that no rule causes a compilation."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.matcher import Matcher
from domain.game_of_life.rules.neighbourhoods import ALIVE, BLOCKS, Neighbourhood
from domain.game_of_life.rules.transition import Transition

IS_LIFE, IS_COUNTS, IS_TABLE = range(3)  # the kinds of two states
IS_DIAGRAM, IS_MATCHER, IS_SORTING_MATCHER = range(3, 6)
COUNTS, NEIGHBOURS, FIRST_EXCEPTION, END, FIRST_UNION = range(5)  # in a table's row
DX, DY, WEIGHT, LOOKS_UP = range(4)  # in a diagram's row
FIRST_MASK, WORDS = range(2, 4)  # in a matcher's row, after DX and DY

SURVIVALS = 9  # in COUNTS, bit n is for a birth on n neighbours, and bit 9 + n for a survival
LIFE = 1 << 3 | 1 << SURVIVALS + 2 | 1 << SURVIVALS + 3
MOORE = Neighbourhood.MOORE.mask
TRIPLES = 8  # the states that a row of a 3x3 block can have
LEVEL, ABOVE, BELOW, UNIONS = range(0, 4 * TRIPLES, TRIPLES)  # where each kind of slot begins
SLOTS = UNIONS + 2 * 11 + TRIPLES**2  # 11 unions in each half of the triples, and 1 an exception
LARGEST_MERGED_LEVEL = 2**18  # entries


class Program(NamedTuple):
    """A rule as a table, a diagram or a matcher. Life and plain counts have quicker code.

    A table of two states has a row for even generations and one for odd. The row gives the
    nearest rule that only counts neighbours, and then the blocks that are exceptions to that. They
    are found by way of slots, each of which holds some cells. The first slots have those with a
    certain triple in their own row, in the row above, or in the row below. A union makes a further
    slot of two others, and an exception is the cells that three slots share. Each is a byte a slot.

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
    turns = [_shortest_row(table) for table in transition.tables]
    rows = np.zeros((2, max(map(len, turns))), np.int32)
    for generation in range(2):
        row = turns[(phase + generation) % len(turns)]
        rows[generation, : len(row)] = row
    return Program(_kind_of(turns), rows, np.zeros(0, np.int32))


def _kind_of(turns: list[list[int]]) -> int:
    counts = turns[0][COUNTS]
    if turns != [[counts, MOORE, FIRST_UNION, FIRST_UNION]]:
        return IS_TABLE
    return IS_LIFE if counts == LIFE else IS_COUNTS


def _shortest_row(table: bytes) -> list[int]:
    return min((_row(table, neighbourhood) for neighbourhood in Neighbourhood), key=len)


def _row(table: bytes, neighbourhood: Neighbourhood) -> list[int]:
    """Encode a table. A count lives if most of its blocks do, and on a tie as in Life."""
    places = [neighbourhood.count(b) + SURVIVALS * bool(b & ALIVE) for b in range(BLOCKS)]
    votes: dict[int, int] = defaultdict(int)
    for place, lives in zip(places, table, strict=True):
        votes[place] += 1 if lives else -1
    counts = sum(1 << place for place, lead in votes.items() if lead + (LIFE >> place & 1) > 0)
    counts &= ~1  # empty space stays empty, so any birth on no neighbours is an exception
    exceptions = [block for block in range(BLOCKS) if table[block] != counts >> places[block] & 1]
    unions, grouped = _grouped(exceptions)
    first = FIRST_UNION + len(unions)
    return [counts, neighbourhood.mask, first, first + len(grouped), *unions, *grouped]


def _grouped(blocks: list[int]) -> tuple[list[int], list[int]]:
    """Encode blocks as unions and exceptions. Those that differ only in their last row are one."""
    lower_rows: dict[tuple[int, int], int] = defaultdict(int)  # with a bit for each triple
    for block in blocks:
        lower_rows[block >> 6, block >> 3 & 7] |= 1 << (block & 7)
    slots, unions = {1 << triple: BELOW + triple for triple in range(TRIPLES)}, list[int]()

    def slot_of(triples: int) -> int:
        if triples not in slots:
            part = triples & 0xF if triples & 0xF and triples >> 4 else triples & -triples
            unions.append(slot_of(part) | slot_of(triples - part) << 8)
            slots[triples] = UNIONS + len(unions) - 1
        return slots[triples]

    return unions, [
        ABOVE + above | LEVEL + level << 8 | slot_of(triples) << 16
        for (above, level), triples in lower_rows.items()
    ]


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
