"""Generations: a Life-like rule in which a cell that dies fades through further states."""

from dataclasses import dataclass, field
from functools import cached_property

from domain.game_of_life.geometry import Motion
from domain.game_of_life.rules import sentences
from domain.game_of_life.rules.diagram import Diagram, diagram_of
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import ALIVE, BIT_OF, MIDDLE, Neighbourhood
from domain.game_of_life.rules.transition import MOST_STATES, Surroundings, Transition


@dataclass(frozen=True)
class Generations(Transition):
    """A rule in which only state 1 is alive, and nothing is born where a cell is fading."""

    life: LifeLike
    states: int
    neighbourhood: Neighbourhood = field(init=False)
    reach: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        if not 2 < self.states <= MOST_STATES:
            raise RuleError(f"a Generations rule has from 2 to {MOST_STATES} states")
        if self.life.table[0]:
            raise RuleError("a Generations rule cannot have B0")
        object.__setattr__(self, "neighbourhood", self.life.neighbourhood)

    @cached_property
    def lookup(self) -> Diagram:
        order = (*self.neighbours, MIDDLE)

        def branches(level: int, block: int) -> list[int]:
            """Add a neighbour to the block or, at the middle cell, return the next states."""
            if order[level] == MIDDLE:
                born, survives = self.life.table[block], self.life.table[block | ALIVE]
                return [born, 1 if survives else 2, *range(3, self.states), 0]
            return [block, block | BIT_OF[order[level]], *[block] * (self.states - 2)]

        return diagram_of(order, 0, branches, int)

    @property
    def symmetries(self) -> tuple[Motion, ...]:
        return self.life.symmetries

    @property
    def state_names(self) -> tuple[str, ...]:
        return sentences.names_of_fading(self.states)

    def __str__(self) -> str:
        if not self.life.groups:
            return f"{self.life}/{self.states}"
        births, survivals = map("".join, self.life.groups)
        return f"{survivals}/{births}/{self.states}{self.neighbourhood.letter}"

    def fate(self, around: Surroundings, phase: int) -> str:
        if (state := around.item(1, 1)) > 1:
            return sentences.fate_of_fading(state, self.states)
        return self.life.fate(around, phase)

    def describe(self) -> str:
        return f"{self.life.describe()} {sentences.fading(self.states)}"
