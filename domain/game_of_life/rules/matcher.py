"""A rule table that is too intricate for a diagram, as bit masks that match its transitions.

Each transition has one bit. A cell's mask for a state has the bits of the transitions that allow
that state there, so the AND of the masks of all the cells leaves those that match:

    middle is 0    1 1 0 1
    north is 2     0 1 1 1
    ...            0 1 0 1      the first that is left gives the next state
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.geometry import Cell

States = int  # a set of them, with a bit for each
Sets = tuple[States, ...]

TRANSITIONS_IN_A_WORD = 32


@dataclass(frozen=True, eq=False)
class Matcher:
    """The masks of a rule table. A cell that matches no transition stays as it is.

    `masks[n, state]` is for the cell `order[n]`. If the matcher `sorts_neighbours`, their places
    do not matter, and the nth mask is for the nth lowest of their states. That spares a `permute`
    table most of its permutations.
    """

    order: tuple[Cell, ...]
    masks: NDArray[np.uint32]
    outcomes: NDArray[np.int32]
    sorts_neighbours: bool

    @property
    def states(self) -> int:
        return int(self.masks.shape[1])

    @property
    def words(self) -> int:
        return int(self.masks.shape[2])

    @property
    def slowness(self) -> int:
        """About how many times as long a cell takes as in a diagram."""
        return 16 + 2 * self.words

    def next_state(self, around: NDArray[np.uint8]) -> int:
        """Return the next state of the middle of 3x3 cells."""
        middle, *neighbours = (around.item(y + 1, x + 1) for x, y in self.order)
        states = [middle, *(sorted(neighbours) if self.sorts_neighbours else neighbours)]
        left = np.bitwise_and.reduce(self.masks[range(len(states)), states])
        matches = np.flatnonzero(np.unpackbits(left.view(np.uint8), bitorder="little"))
        return int(self.outcomes[matches[0]]) if len(matches) else middle


def matcher_of(
    order: Sequence[Cell], states: int, transitions: list[tuple[Sets, int]], sorts_neighbours: bool
) -> Matcher:
    """Build a matcher. A transition is the states that it allows in each cell, and its result."""
    words = -(-len(transitions) // TRANSITIONS_IN_A_WORD)
    masks = np.zeros((len(order), states, 4 * words), np.uint8)
    for place in range(len(order)):
        numbers: dict[States, int] = {}
        which = [numbers.setdefault(wants[place], len(numbers)) for wants, _ in transitions]
        allows = [[each >> state & 1 for each in numbers] for state in range(states)]
        bits = np.packbits(np.array(allows, bool)[:, which], axis=1, bitorder="little")
        masks[place, :, : bits.shape[1]] = bits
    outcomes = np.array([outcome for _, outcome in transitions], np.int32)
    return Matcher(tuple(order), masks.view(np.uint32), outcomes, sorts_neighbours)


def rising_orders(sets: Sets, lowest: int = 0) -> Iterator[Sets]:
    """Return the orders of some sets in which they can match a row of states that never falls."""
    if not sets:
        yield ()
    elif all(each >> lowest for each in sets):
        for first in dict.fromkeys(sets):
            place, allowed = sets.index(first), first >> lowest
            state = lowest + (allowed & -allowed).bit_length() - 1
            for rest in rising_orders(sets[:place] + sets[place + 1 :], state):
                yield (first, *rest)
