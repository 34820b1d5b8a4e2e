"""The ocean's own random numbers: SplitMix64 (Steele, Lea and Flood), alike on any machine."""

import secrets
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from domain.compiled import inlined, kernel
from domain.errors import InputError
from domain.ocean.model.arrays import Array

Item = TypeVar("Item")

GAMMA = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIX = np.uint64(0x94D049BB133111EB)
SPAN = 2**32


@inlined
def below(state: Array, bound: int) -> int:
    """One draw, from 0 to `bound` - 1: the top 32 bits of the next output, scaled."""
    state[0] += GAMMA
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MIX
    bits ^= bits >> np.uint64(31)
    return int(np.int64((bits >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)))


@kernel
def draw(state: Array, bound: int) -> int:
    return below(state, bound)


def new_seed() -> int:
    """A fresh seed, short enough to write on a blackboard."""
    return secrets.randbelow(1_000_000)


class Generator:
    """The draws that an overriding `live()` may make. Each call is one draw."""

    def __init__(self, state: Array) -> None:
        self._state = state

    def randrange(self, stop: int) -> int:
        if not 1 <= stop <= SPAN:
            raise InputError(f"a draw needs 1 to {SPAN:,} things to choose from, not {stop}")
        return draw(self._state, int(stop))

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.randrange(len(items))]

    def random(self) -> float:
        return self.randrange(SPAN) / SPAN
