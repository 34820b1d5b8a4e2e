"""The kernel's rules one at a time, for species written in Python and for the sandbox.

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

from domain.compiled import brief_kernel, called, kernel, pasted
from domain.ocean.model import ecology
from domain.ocean.model import kernel as rules
from domain.ocean.model.arrays import (
    HUNTER,
    LENGTH,
    NOBODY,
    PLAIN,
    SCENERY,
    SENSES,
    Array,
    OceanArrays,
    Rules,
    empty_arrays,
)
from domain.ocean.model.generator import below
from domain.ocean.model.sight import best_ways

DRAW, GROW_OLDER, IS_SHELTERED, FEED, MOVE, MAY_BREED, BREED, DIE = range(8)
STROKES, DODGES, BEST_WAYS, GRAZE = range(8, 12)
NEXT, LAST, FROM, TO = range(4)
END, CHANGED = 0, -1
WORDS_A_FIELD = 16  # an array takes 5 words, and 2 more for each dimension


class Shared(NamedTuple):
    """The arrays that Python and the kernel both see."""

    world: OceanArrays
    watched: Array  # for each cell, whether Python must hear of a change there
    turn: Array  # the slots whose turns are left, and the two cells that the last one changed


class KernelCalls:
    """The three kernels below, bound to the address of one ocean. Call `pin` before any of them."""

    def __init__(self) -> None:
        fields = len(Shared._fields) + len(OceanArrays._fields)
        self._memory = np.zeros(WORDS_A_FIELD * fields, np.int64)
        self.address = self._memory.ctypes.data
        self.next_turn, self.live, self.perform = (
            partial(_entry_point(each), self.address) for each in (next_turn, live, perform)
        )

    def pin(self, shared: Shared) -> None:
        _pin(shared, self._memory)
        self._shared = shared  # keep it alive, since the kernels hold only addresses


@cache
def _entry_point(function: Any) -> Callable[..., int]:
    """Return a kernel's machine code, which skips Numba's check of the arguments' types."""
    compiled: Callable[..., int] = function.compile((types.intp,) * function.__code__.co_argcount)
    return compiled


@brief_kernel
def next_turn(address: int) -> int:
    """Take turns down the list until Python is needed.

    Return the cell of an object with code of its own, CHANGED after a turn that touched a watched
    cell, or END.
    """
    shared = shared_at(address)
    world, turn = shared.world, shared.turn
    while turn[NEXT] <= turn[LAST]:
        me = world.objects[np.uintp(turn[NEXT])]
        turn[NEXT] += 1
        if world.traits[me.species].scripted:
            return int(me.cell)
        if world.traits[me.species].role != SCENERY:
            live(address, np.intp(me.cell))  # type: ignore[arg-type]
            if shared.watched[turn[FROM]] or shared.watched[turn[TO]]:
                return CHANGED
    return END


@brief_kernel
def live(address: int, cell: int) -> int:
    """Take the turn of the creature in `cell`.

    If it only moved to a watched cell, as in most turns, return that cell. Otherwise return
    CHANGED.
    """
    shared = shared_at(address)
    world, slot = shared.world, shared.world.occupant[np.uintp(cell)]
    me, length = world.objects[slot], world.counters[LENGTH]
    live_in_slot(address, np.intp(slot))  # type: ignore[arg-type]
    shared.turn[FROM], shared.turn[TO] = cell, me.cell  # a turn changes no cells but these two
    has_eaten = world.traits[me.species].role == HUNTER and me.hunger == 0
    is_eventful = me.species == NOBODY or has_eaten or world.counters[LENGTH] > length
    return CHANGED if is_eventful or not shared.watched[me.cell] else int(me.cell)


@called
def live_in_slot(address: int, slot: int) -> None:
    """Take a creature's turn. The plain rules are compiled apart, as in `take_turns`."""
    world = shared_at(address).world
    if world.rules == PLAIN:
        rules.live(world, slot, None)
    else:
        rules.live(world, slot, world.rules)


@brief_kernel
def perform(address: int, action: int, cell: int, argument: int) -> int:
    """Apply one rule to the object in `cell`. DRAW ignores the cell."""
    world = shared_at(address).world
    if action == DRAW:
        return below(world.generator, argument)
    if world.rules == PLAIN:
        return _apply(world, action, cell, argument, None)
    return _apply(world, action, cell, argument, world.rules)


@pasted
def _apply(world: OceanArrays, action: int, cell: int, argument: int, optional: Rules) -> int:
    slot: Any = np.intp(world.occupant[np.uintp(cell)])  # as in the loop, whose code it then shares
    me = world.objects[np.uintp(slot)]
    if action == GROW_OLDER:
        return rules.grow_older(world, slot, optional)
    if action == IS_SHELTERED:
        return rules.is_sheltered(world, cell)
    if action == MAY_BREED:
        return rules.is_ready_to_breed(world, slot, optional)
    if action == STROKES:
        return ecology.strokes(world, slot) if optional == SENSES else 1
    if action == DODGES:
        return ecology.dodges(world, cell) if optional == SENSES else 0
    if action == BEST_WAYS:
        return best_ways(world, slot, argument) if optional == SENSES else argument
    if action == FEED:
        rules.feed(world, slot, optional)
    elif action == GRAZE:
        ecology.graze(world, slot, cell, world.traits[me.species].gain)
    elif action == MOVE:
        rules.move(world, slot, argument)
    elif action == BREED:
        rules.breed(world, slot, argument, optional)
    elif action == DIE:
        rules.die(world, me, argument)
    return 0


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
def shared_at(_typing: Any, address: Any) -> Any:
    shared = numba.typeof(
        Shared(empty_arrays(1, 1, 0), np.zeros(0, np.uint8), np.zeros(0, np.int64))
    )

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(shared).as_pointer()
        return builder.load(builder.inttoptr(arguments[0], pointer))

    return shared(address), generate
