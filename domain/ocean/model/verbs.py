"""The kernel's rules one at a time, for species written in Python.

Handing Numba a tuple of arrays costs many microseconds, several times a whole turn in Python. So
the tuple is written to memory once, as compiled code sees it, and a call passes its address alone.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic

from domain.compiled import brief_kernel, inlined, kernel
from domain.ocean.model import kernel as rules
from domain.ocean.model.arrays import (
    HUNTER,
    LENGTH,
    NOBODY,
    SCENERY,
    Array,
    OceanArrays,
    empty_arrays,
)
from domain.ocean.model.generator import below

TAKE_TURNS, DRAW, LIVE, GROW_OLDER, IS_SHELTERED, FEED, MOVE, MAY_BREED, BREED, DIE = range(10)
WORDS_A_FIELD = 16  # an array takes 5 words, and 2 more for each dimension

Perform = Callable[[int, int, int], int]


class Shared(NamedTuple):
    """What Python and the kernel both see."""

    world: OceanArrays
    watched: Array  # for each cell, whether Python must hear of a change there
    changed: Array  # how many such cells have changed, and then which

    @staticmethod
    def of(world: OceanArrays, watched: Array) -> "Shared":
        return Shared(world, watched, np.zeros(3 + 2 * len(world.objects), np.uint32))


def performer(shared: Shared) -> tuple[Perform, object]:
    """`perform(verb, cell, argument)`, and the memory that must be kept for as long as it is."""
    memory = np.zeros(WORDS_A_FIELD * (len(shared) + len(shared.world)), np.int64)
    _pin(shared, memory)
    return partial(_entry_point(), memory.ctypes.data), (shared, memory)


@cache
def _entry_point() -> Callable[..., int]:
    """The machine code itself, without Numba's look at the types of the arguments."""
    compiled: Callable[..., int] = _perform.compile((types.intp,) * 4)  # type: ignore[attr-defined]
    return compiled


@brief_kernel
def _perform(address: int, verb: int, cell: int, argument: int) -> int:
    """The object in `cell` does something. TAKE_TURNS is given two slots, and DRAW a bound."""
    shared = _load(address)
    world = shared.world
    if verb == TAKE_TURNS:
        return _take_turns(shared, cell, argument)
    if verb == DRAW:
        return below(world.generator, argument)
    slot = world.occupant[cell]
    me = world.objects[slot]
    traits = world.traits[me.species]
    if verb == LIVE:
        return _live(shared, slot)
    if verb == GROW_OLDER:
        return rules.grow_older(me, traits)
    if verb == IS_SHELTERED:
        return rules.is_sheltered(world, cell)
    if verb == MAY_BREED:
        return rules.is_ready_to_breed(me, traits)
    if verb == FEED:
        rules.feed(me)
    elif verb == MOVE:
        rules.move(world, slot, argument)
    elif verb == BREED:
        rules.breed(world, me, argument)
    elif verb == DIE:
        rules.die(world, me, argument)
    return 0


@inlined
def _take_turns(shared: Shared, first: int, end: int) -> int:
    """Go down the list to `end`, or to an object with code of its own. Says which slot that is."""
    world = shared.world
    shared.changed[0] = 0
    for slot in range(first, end):
        me = world.objects[np.uintp(slot)]
        if world.traits[me.species].scripted:
            return slot
        if world.traits[me.species].role != SCENERY:
            here = me.cell
            rules.live(world, slot)
            _note_change(shared, here, me.cell)
    return end


@inlined
def _live(shared: Shared, slot: int) -> int:
    """Most turns are only a move to a watched cell, and give that cell. Any other gives 0."""
    world, me = shared.world, shared.world.objects[np.uintp(slot)]
    here, length = me.cell, world.counters[LENGTH]
    rules.live(world, slot)
    has_eaten = world.traits[me.species].role == HUNTER and me.hunger == 0
    if (
        me.species == NOBODY
        or has_eaten
        or world.counters[LENGTH] > length
        or not shared.watched[me.cell]
    ):
        shared.changed[0] = 0
        _note_change(shared, here, me.cell)
        return 0
    return int(me.cell)


@inlined
def _note_change(shared: Shared, here: int, there: int) -> None:
    """A turn changes no cells but those two. Whoever leaves a watched cell is followed."""
    if shared.watched[here] or shared.watched[there]:
        count = shared.changed[0]
        shared.changed[0], shared.changed[count + 1], shared.changed[count + 2] = (
            count + 2,
            here,
            there,
        )
        shared.watched[here] = shared.watched[there] = 1


@kernel
def _pin(shared: Shared, memory: Array) -> None:
    _store(memory.ctypes.data, shared)


@intrinsic  # type: ignore[untyped-decorator]
def _store(_typing: Any, address: Any, shared: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        place, value = arguments
        builder.store(value, builder.inttoptr(place, value.type.as_pointer()))

    return types.void(address, shared), generate


@intrinsic  # type: ignore[untyped-decorator]
def _load(_typing: Any, address: Any) -> Any:
    shared = numba.typeof(Shared.of(empty_arrays(1, 1, 0), np.zeros(0, np.uint8)))

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(shared).as_pointer()
        return builder.load(builder.inttoptr(arguments[0], pointer))

    return shared(address), generate
