"""A rule of many states as a decision diagram, which asks for the state of one cell after another.

root ──0──▶ node ──0──▶ … ──▶ next state      Equal nodes are shared, so Wireworld's
   └───1──▶ node ──1──▶ …                     262,144 cases take a few dozen.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.geometry import Cell, Motion
from domain.game_of_life.rules.errors import RuleError

Known = TypeVar("Known", bound=Hashable)

MOST_BRANCHES = 2**23


class TooIntricate(RuleError):
    """A diagram would be too large."""


@dataclass(frozen=True, eq=False)
class Diagram:
    """`levels[n][node, state]` is the node of the next level if `order[n]` is in that state.

    The root is node 0 of the first level, and what the last level gives is the next state.
    """

    order: tuple[Cell, ...]
    levels: tuple[NDArray[np.int32], ...]

    @property
    def states(self) -> int:
        return int(self.levels[0].shape[1])

    def next_state(self, around: NDArray[np.uint8]) -> int:
        """Return the next state of the middle of 3x3 cells."""
        node = 0
        for (x, y), level in zip(self.order, self.levels, strict=True):
            node = level.item(node, around.item(y + 1, x + 1))
        return node

    def unchanged_by(self, motions: Sequence[Motion]) -> tuple[Motion, ...]:
        """Return the motions that leave the rule as it is. Its cases must be few enough to list."""
        cases = np.zeros((), np.int32)
        for level in self.levels:
            cases = level[cases]
        return tuple(
            motion
            for motion in motions
            if np.array_equal(cases, cases.transpose(self._places_after(motion)))
        )

    def _places_after(self, motion: Motion) -> list[int]:
        return [self.order.index(motion.apply(*cell)) for cell in self.order]


def diagram_of(
    order: Sequence[Cell],
    start: Known,
    branches: Callable[[int, Known], Sequence[Known]],
    outcome: Callable[[Known], int],
) -> Diagram:
    """Build a diagram by following what is known, from `start` to an `outcome`.

    `branches(level, known)` tells, for each state of that level's cell, what is then known.
    """
    levels: list[dict[tuple[int, ...], int]] = [{} for _ in order]

    @cache
    def node(level: int, known: Known) -> int:
        if level == len(order):
            return outcome(known)
        ways = branches(level, known)
        node_of = {later: node(level + 1, later) for later in dict.fromkeys(ways)}
        children = tuple(map(node_of.__getitem__, ways))
        check_size(sum(map(len, levels)) * len(children))
        return levels[level].setdefault(children, len(levels[level]))

    node(0, start)
    return Diagram(tuple(order), tuple(np.array([*level], np.int32) for level in levels))


def check_size(branches: int) -> None:
    if branches > MOST_BRANCHES:
        raise TooIntricate(f"it is too intricate: the limit is {MOST_BRANCHES:,} branches")
