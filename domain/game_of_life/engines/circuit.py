"""Turning a table of 512 entries into a few gates, which a kernel runs on whole tiles.

A signal is known by its truth: a number with a bit for each of the 512 blocks. The inputs are
the nine cells and the four binary digits of their sum. There is one kind of gate, which takes
one of two signals as a third chooses. A rule that is nearly totalistic needs few, since the sum
settles most blocks, and the rest need be told apart only from others of the same sum.
"""

from collections.abc import Sequence
from typing import NamedTuple

from domain.game_of_life.rules.neighbourhoods import BLOCKS

# The first wires. The cells are in reading order, and the digits begin with the lowest.
NEVER, ALWAYS, FIRST_CELL, FIRST_DIGIT, INPUTS = 0, 1, 2, 11, 15
MOST_WIRES = 160  # asking for the cells alone never takes more than 141 gates

_MIDDLE, _DIGITS = [FIRST_CELL + 4], [*range(INPUTS - 1, FIRST_DIGIT - 1, -1)]
_RINGS = [
    [FIRST_CELL + n for n in ring] for ring in ((1, 7, 3, 5, 0, 8, 2, 6), (0, 1, 2, 5, 8, 7, 6, 3))
]
_ORDERS = [
    first + ring
    for first in (_DIGITS + _MIDDLE, _MIDDLE + _DIGITS, _DIGITS[::-1] + _MIDDLE, _MIDDLE)
    for ring in _RINGS
]


class Gate(NamedTuple):
    output: int
    chooser: int
    if_set: int
    if_clear: int


def gates_of(table: bytes) -> list[Gate]:
    """The last gate's output is the next generation."""
    alive = _truth(table)
    shortest = min((_Circuit(order).gates_for(alive) for order in _ORDERS), key=len)
    return _on_few_wires(shortest)


def _truth(values: Sequence[int]) -> int:
    return sum(1 << block for block, value in enumerate(values) if value)


_EVERY_BLOCK = (1 << BLOCKS) - 1
_INPUT_TRUTHS = [
    0,
    _EVERY_BLOCK,
    *(_truth([block >> 8 - cell & 1 for block in range(BLOCKS)]) for cell in range(9)),
    *(_truth([block.bit_count() >> digit & 1 for block in range(BLOCKS)]) for digit in range(4)),
]


class _Circuit:
    """Shannon's expansion, with the inputs asked in one order. Each gate has a wire of its own."""

    def __init__(self, order: list[int]) -> None:
        self._order, self._truths = order, [*_INPUT_TRUTHS]
        self._gates: list[Gate] = []

    def gates_for(self, alive: int) -> list[Gate]:
        wire = self._wire(alive, _EVERY_BLOCK ^ alive, 0)
        return self._gates or [Gate(INPUTS, ALWAYS, wire, wire)]

    def _wire(self, on: int, off: int, asked: int) -> int:
        """One that is set for the blocks `on` and clear for those `off`. The rest do not matter."""
        for wire, truth in enumerate(self._truths):
            if truth & (on | off) == on:
                return wire
        chooser = self._order[asked]
        mask = self._truths[chooser]
        if_set = self._wire(on & mask, off & mask, asked + 1)
        if self._truths[if_set] & (on | off) == on:
            return if_set
        if_clear = self._wire(on & ~mask, off & ~mask, asked + 1)
        if self._truths[if_clear] & (on | off) == on:
            return if_clear
        self._gates.append(Gate(len(self._truths), chooser, if_set, if_clear))
        self._truths.append(self._truths[if_set] & mask | self._truths[if_clear] & ~mask)
        return len(self._truths) - 1


def _on_few_wires(gates: list[Gate]) -> list[Gate]:
    """A wire is used again once its last reader has run, so that all stay in the nearest cache."""
    last_read = {wire: n for n, gate in enumerate(gates) for wire in gate[1:] if wire >= INPUTS}
    renamed, free = {wire: wire for wire in range(INPUTS)}, [*range(MOST_WIRES - 1, INPUTS - 1, -1)]
    for n, gate in enumerate(gates):
        free += [renamed[wire] for wire in set(gate[1:]) if last_read.get(wire) == n]
        renamed[gate.output] = free.pop()
    return [Gate(*(renamed[wire] for wire in gate)) for gate in gates]
