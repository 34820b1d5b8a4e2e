"""The garbage collector: it copies the blocks that can still be reached, and drops the rest.

This is Cheney's algorithm. Every value in a block has a tag, so the copies are scanned without
knowing what kind of block each is in. A fish is its slot, and slots change when the dead are
dropped, so this also renumbers the fish. One that has died becomes its record.
"""

from typing import NamedTuple

import numpy as np

from domain.compiled import inlined, kernel
from domain.ocean.model.arrays import LENGTH, Array
from domain.ocean.sandbox import layout as at
from domain.ocean.sandbox.layout import INT, Machine
from domain.ocean.sandbox.values import put, tag, value
from domain.ocean.sandbox.world import world_of

GONE = -1  # in place of a new slot. Below this, minus the address of the dead fish's record


class Scratch(NamedTuple):
    tags: Array  # the copies, at the addresses that they are going to have
    values: Array
    end: Array  # one number: where the next copy goes
    new_slots: Array
    known: Array  # the machine's, as it was


@kernel
def collect(m: Machine, to: Scratch, first_root: int, has_renumbered: bool) -> bool:
    """Collect, with the fishes' attributes and all from `first_root` to the heap as roots.

    Return False if the copies do not fit.
    """
    start = to.end[0] = m.state[at.FIXED_END]
    _follow_the_list(m, to, has_renumbered)
    for slot in range(m.state[at.KNOWN]):
        m.known[slot, at.ATTRIBUTES] = _copied(m, to, m.known[slot, at.ATTRIBUTES])
    m.state[at.OCEAN_RECORD] = _copied(m, to, m.state[at.OCEAN_RECORD])
    lasting = _scan(m, to, start)
    m.state[at.CHANGEABLE] = lasting if m.state[at.IS_MEASURING] else start
    for root in range(first_root, at.HEAP):
        _update(m, to, m.tags, m.values, root)
    end = _scan(m, to, lasting)
    _copy_range(m.tags, to.tags, start, end)
    _copy_range(m.values, to.values, start, end)
    for address in range(end, m.state[at.FREE]):
        m.tags[np.uintp(address)] = at.UNSET
    m.state[at.FREE] = end
    return end < len(m.tags)


@inlined
def _copy_range(target: Array, source: Array, start: int, end: int) -> None:
    for place in range(start, end):
        target[np.uintp(place)] = source[np.uintp(place)]


@inlined
def _follow_the_list(m: Machine, to: Scratch, has_renumbered: bool) -> None:
    """Find each known fish's new slot. Those that are left keep their order, and have lower ids."""
    world, known, newest, old = world_of(m), m.state[at.KNOWN], -1, 0
    for slot in range(known):
        to.new_slots[slot] = GONE if has_renumbered else slot
        newest = max(newest, to.known[slot, at.ID])
    if not has_renumbered:
        return
    for slot in range(world.counters[LENGTH]):
        me, attributes, cause = world.objects[slot], 0, 0
        while me.id <= newest and old < known and to.known[np.uintp(old), at.ID] != me.id:
            old += 1
        if me.id <= newest and old < known:
            before = to.known[np.uintp(old)]
            to.new_slots[np.uintp(old)] = slot
            attributes, cause, old = before[at.ATTRIBUTES], before[at.CAUSE], old + 1
        row = m.known[slot]
        row[at.ID], row[at.SPECIES] = me.id, me.species
        row[at.ATTRIBUTES], row[at.CAUSE] = attributes, cause
    m.state[at.KNOWN] = world.counters[LENGTH]


@inlined
def _scan(m: Machine, to: Scratch, address: int) -> int:
    while address < to.end[0]:
        if at.FISH <= to.tags[np.uintp(address)] <= at.LAST_POINTER:
            _update(m, to, to.tags, to.values, address)
        address += 1
    return address


@inlined
def _update(m: Machine, to: Scratch, tags: Array, values: Array, address: int) -> None:
    if at.FIRST_POINTER <= tags[address] <= at.LAST_POINTER:
        values[address] = _copied(m, to, values[address])
    elif tags[address] == at.FISH and 0 <= values[address] < len(to.new_slots):
        old = values[address]
        if to.new_slots[old] == GONE:
            to.new_slots[old] = -_record_of_the_dead(m, to, old)
        if to.new_slots[old] < 0:
            tags[address] = at.DEAD_FISH
        values[address] = abs(to.new_slots[old])


@inlined
def _record_of_the_dead(m: Machine, to: Scratch, slot: int) -> int:
    record = _copied(m, to, to.known[slot, at.ATTRIBUTES])
    if not record:
        record = _take(to, m.state[at.RECORD_SIZE])
        for address in range(record + 1, to.end[0] if record else 0):
            to.tags[address] = at.UNSET
    if m.state[at.FIXED_END] <= record < len(to.tags) - at.RECORD_KIND:
        to.tags[record + at.RECORD_ID] = to.tags[record + at.RECORD_KIND] = INT
        to.values[record + at.RECORD_ID] = to.known[slot, at.ID]
        to.values[record + at.RECORD_KIND] = to.known[slot, at.SPECIES]
    return record


@inlined
def _copied(m: Machine, to: Scratch, block: int) -> int:
    """Return the new address of a block, and copy it if this is the first time."""
    if not m.state[at.FIXED_END] <= block < m.state[at.FREE]:
        return block
    if tag(m, block) == at.MOVED:
        return value(m, block)
    size = min(max(value(m, block), 1), m.state[at.FREE] - block)
    new = _take(to, size)
    for nth in range(1, size if new else 0):
        place = np.uintp(new + nth)
        to.tags[place], to.values[place] = tag(m, block + nth), value(m, block + nth)
    put(m, block, at.MOVED, new)
    return new


@inlined
def _take(to: Scratch, size: int) -> int:
    """Take room for a block. If there is none, fill the scratch space up and return 0."""
    block = int(to.end[0])
    if block + size >= len(to.tags):
        for address in range(block, len(to.tags)):
            to.tags[address] = at.UNSET
        to.end[0] = len(to.tags)
        return 0
    to.end[0] = block + size
    to.tags[np.uintp(block)], to.values[np.uintp(block)] = at.HEADER, size
    return block
