"""Golly's History rules, such as LifeHistory: a rule of two states that remembers and marks cells.

The odd states are alive, and count as neighbours. A boundary cell never changes, and a live cell
that touches one dies.
"""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from domain.game_of_life.geometry import Motion
from domain.game_of_life.rules.diagram import Diagram, diagram_of
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import ALIVE, BIT_OF, MIDDLE, Neighbourhood
from domain.game_of_life.rules.transition import Surroundings, Transition

STATES = 7
EMPTY, LIVE, TRAIL, MARKED_LIVE, MARKED_DEAD, START, BOUNDARY = range(STATES)
NAMES = "empty", "alive", "trail", "marked, alive", "marked, dead", "start, alive", "boundary"

# By state: what a cell becomes if it is alive in the next generation, and if it is not.
IF_ALIVE = LIVE, LIVE, LIVE, MARKED_LIVE, MARKED_LIVE, START, BOUNDARY
IF_DEAD = EMPTY, TRAIL, TRAIL, MARKED_DEAD, MARKED_DEAD, MARKED_DEAD, BOUNDARY

Seen = tuple[int, bool]  # the block of live neighbours, and whether one is a boundary cell


@dataclass(frozen=True)
class History(Transition):
    life: LifeLike
    states: int = field(default=STATES, init=False)
    neighbourhood: Neighbourhood = field(init=False)
    reach: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "neighbourhood", self.life.neighbourhood)

    @cached_property
    def lookup(self) -> Diagram:
        return _diagram(self.life)

    @property
    def symmetries(self) -> tuple[Motion, ...]:
        return self.life.symmetries

    @property
    def state_names(self) -> tuple[str, ...]:
        return NAMES

    def __str__(self) -> str:
        return "LifeHistory" if str(self.life) == "B3/S23" else f"{self.life}History"

    def fate(self, around: Surroundings, phase: int) -> str:
        if (state := around.item(1, 1)) == BOUNDARY:
            return "a boundary cell: never changes"
        if state % 2 and any(around[y + 1, x + 1] == BOUNDARY for x, y in self.neighbours):
            return "touches a boundary cell: dies"
        return self.life.fate(around % 2, phase)

    def describe(self) -> str:
        return f"{self.life.describe()} A cell that dies leaves a trail."


@lru_cache(32)
def _diagram(life: LifeLike) -> Diagram:
    order = (*life.neighbours, MIDDLE)

    def branches(level: int, seen: Seen) -> list[Seen]:
        """Add a neighbour to what is seen. At the middle cell, give the next states instead."""
        (block, touches), cell = seen, order[level]
        if cell == MIDDLE:
            lives = life.table[block], life.table[block | ALIVE] and not touches
            return [((IF_ALIVE if lives[n % 2] else IF_DEAD)[n], False) for n in range(STATES)]
        return [(block | n % 2 * BIT_OF[cell], touches or n == BOUNDARY) for n in range(STATES)]

    return diagram_of(order, (0, False), branches, lambda outcome: outcome[0])
