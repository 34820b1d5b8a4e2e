"""The exceptions of a table, as few operations on whole tiles.

A 3x3 block is three lines, and a line is one of 8 triples of states. A *slot* holds the cells whose
own line is in some set of triples. The first 8 slots have one triple each, and a *union* makes a
further slot of three others. A *box* is all the blocks whose first, middle and last lines are in
the sets of three slots. Unions and boxes are written alike, with a byte for each of their slots.
"""

from collections import defaultdict
from itertools import permutations

TRIPLES = 8
SLOTS = 96

Box = tuple[int, ...]  # three sets of triples, each with a bit for each triple


def unions_and_boxes(blocks: list[int]) -> tuple[list[int], list[int]]:
    """Encode some blocks in the shortest of several ways."""
    singles = [(1 << (block >> 6), 1 << (block >> 3 & 7), 1 << (block & 7)) for block in blocks]
    plans: list[list[Box]] = [[*singles]]
    for order in permutations(range(3)):
        boxes: list[Box] = [*singles]
        for line in order:
            plans.append(boxes := _merged(boxes, line))
    encodings = (it for it in map(_encoded, plans) if TRIPLES + len(it[0]) <= SLOTS)
    return min(encodings, key=lambda it: len(it[0]) + len(it[1]))


def _merged(boxes: list[Box], line: int) -> list[Box]:
    """Make one box of those that differ in one line only."""
    sets: dict[Box, int] = defaultdict(int)
    for box in boxes:
        sets[box[:line] + box[line + 1 :]] |= box[line]
    return [(*rest[:line], triples, *rest[line:]) for rest, triples in sets.items()]


def _encoded(boxes: list[Box]) -> tuple[list[int], list[int]]:
    slots, unions = {1 << triple: triple for triple in range(TRIPLES)}, []
    for wanted in sorted({triples for box in boxes for triples in box}, key=int.bit_count):
        while wanted not in slots:
            parts = _largest_parts(wanted, [*slots])
            unions.append(_bytes_of([slots[part] for part in parts]))
            slots[parts[0] | parts[1] | parts[2]] = TRIPLES + len(unions) - 1
    return unions, [_bytes_of([slots[triples] for triples in box]) for box in boxes]


def _largest_parts(wanted: int, known: list[int]) -> list[int]:
    """Choose three of the known sets that together cover as much of one as they readily can."""
    subsets, parts, missing = [it for it in known if not it & ~wanted], [], wanted
    for _ in range(3):
        parts.append(max(((it & missing).bit_count(), it) for it in subsets)[1])
        missing &= ~parts[-1]
    return parts


def _bytes_of(slots: list[int]) -> int:
    return int.from_bytes(bytes(slots), "little")
