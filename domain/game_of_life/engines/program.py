"""A rule as data for the kernels, so that no rule causes a compilation."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.engines.circuit import ALWAYS, MOST_WIRES, Gate, gates_of
from domain.game_of_life.engines.simd import CACHE_LINE, TILE
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import ALIVE, Neighbourhood
from domain.game_of_life.rules.transition import Transition

SURVIVALS = 9  # where they start in `bits`
LIFE = 1 << 3 | 1 << SURVIVALS + 2 | 1 << SURVIVALS + 3
CIRCUIT, DIAGRAM = -1, -2  # in place of `bits`
DX, DY, WEIGHT, LOOKS_UP = range(4)  # the columns of a diagram's steps
LARGEST_MERGED_LEVEL = 2**18  # entries


class Program(NamedTuple):
    """There are three kinds, from the fastest to the most general.

    - A B/S rule is `bits`: bit n for a birth on n neighbours, and bit 9 + n for a survival.
    - Any other of two states is a CIRCUIT: `steps` has the gates of even and of odd generations.
    - One of more states is a DIAGRAM. Each step adds a cell's state, times a weight, to an index,
      and some then replace the index by what `table` has there. The last gives the next state.
    """

    bits: int
    steps: NDArray[np.int32]
    table: NDArray[np.int32]
    scratch: NDArray[np.uint64]


def program_of(transition: Transition, phase: int = 0) -> Program:
    """For this thread alone, and for generations that are counted from one of that phase."""
    return _programs.of(transition, phase)


class _Programs(threading.local):
    def __init__(self) -> None:
        memory = np.zeros(MOST_WIRES * TILE + CACHE_LINE, np.uint64)
        scratch = memory[-memory.ctypes.data % CACHE_LINE // memory.itemsize :]
        self.of = lru_cache(8)(lambda *key: Program(*_translated(*key), scratch))


_programs = _Programs()
_NO_STEPS, _NO_TABLE = np.zeros((2, 0, 4), np.int32), np.zeros(0, np.int32)


@lru_cache(32)
def _translated(
    transition: Transition, phase: int
) -> tuple[int, NDArray[np.int32], NDArray[np.int32]]:
    if transition.diagram:
        return DIAGRAM, *_lookups(transition.diagram)
    tables = transition.tables
    if len(tables) == 1 and (bits := _bits_of(tables[0])) is not None:
        return bits, _NO_STEPS, _NO_TABLE
    circuits = [gates_of(tables[(phase + turn) % len(tables)]) for turn in range(2)]
    length = max(map(len, circuits))
    return CIRCUIT, np.array([_padded(gates, length) for gates in circuits], np.int32), _NO_TABLE


def _bits_of(table: bytes) -> int | None:
    """None unless only the number of neighbours matters."""
    rule = LifeLike(table)
    bits = sum(1 << n for n in rule.counts(0)) + sum(1 << SURVIVALS + n for n in rule.counts(ALIVE))
    places = (Neighbourhood.MOORE.count(b) + SURVIVALS * bool(b & ALIVE) for b in range(len(table)))
    return bits if table == bytes(bits >> place & 1 for place in places) else None


def _padded(gates: list[Gate], length: int) -> list[Gate]:
    result = gates[-1].output
    return gates + [Gate(result, ALWAYS, result, result)] * (length - len(gates))


def _lookups(diagram: Diagram) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Sums are quick and look-ups slow, so as many levels as will fit are merged into one."""
    merged, depths = [diagram.levels[0]], [1]
    for level in diagram.levels[1:]:
        if merged[-1].size * diagram.states <= LARGEST_MERGED_LEVEL:
            merged[-1], depths[-1] = level[merged[-1]].reshape(len(merged[-1]), -1), depths[-1] + 1
        else:
            merged, depths = [*merged, level], [*depths, 1]
    starts = np.cumsum([level.size for level in merged]).tolist()
    linked = [
        a * b.shape[1] + start for a, b, start in zip(merged, merged[1:], starts, strict=False)
    ]
    powers = [power for depth in depths for power in reversed(range(depth))]
    steps = [(*at, diagram.states**n, n == 0) for at, n in zip(diagram.order, powers, strict=True)]
    return np.array([steps], np.int32), np.concatenate([*linked, merged[-1]], None, dtype=np.int32)
