"""The ocean's own random numbers: SplitMix64 (Steele, Lea and Flood), alike on any machine."""

import secrets

import numpy as np

from domain.compiled import inlined
from domain.ocean.model.arrays import Array

GAMMA = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIX = np.uint64(0x94D049BB133111EB)
SPAN = 2**32


@inlined
def below(state: Array, bound: int) -> int:
    """Draw a number from 0 to `bound` - 1, by scaling the top 32 bits of the next output."""
    state[0] += GAMMA
    bits = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MIX
    bits ^= bits >> np.uint64(31)
    return int(np.int64((bits >> np.uint64(32)) * np.uint64(bound) >> np.uint64(32)))


def new_seed() -> int:
    """Return a fresh seed, short enough to write on a blackboard."""
    return secrets.randbelow(1_000_000)
