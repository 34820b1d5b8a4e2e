"""What every family of rules can tell of itself."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.geometry import Cell, Motion
from domain.game_of_life.rules.diagram import Diagram
from domain.game_of_life.rules.matcher import Matcher
from domain.game_of_life.rules.neighbourhoods import Neighbourhood, block_of

Surroundings: TypeAlias = NDArray[np.uint8]  # the states within reach of a cell, by row

MOST_STATES = 256


class Transition(ABC):
    """How a cell's next state follows from the cells within its `reach`. `str` spells it.

    The engines read one of two forms, `tables` or `lookup`. Larger than Life has neither.
    """

    states: int
    neighbourhood: Neighbourhood
    reach: int

    @property
    def tables(self) -> tuple[bytes, ...]:
        """The next state of each numbered block, in a rule of two states and a reach of 1.

        Generations use them in turn, and none brings empty space to life.
        """
        return ()

    @property
    def lookup(self) -> Diagram | Matcher | None:
        """The diagram or matcher of a rule with more than two states and a reach of 1."""
        return None

    @cached_property
    def slowness(self) -> int:
        """How many times as long a cell takes to step as in other rules of its engine."""
        return self.lookup.slowness if isinstance(self.lookup, Matcher) else 1

    @cached_property
    def phases(self) -> int:
        """2 if odd generations are stepped otherwise than even ones, and else 1."""
        return len(self.tables) or 1

    @property
    def fills_space(self) -> bool:
        """Whether the cells of an empty board come to life."""
        return False

    @property
    def is_hexagonal(self) -> bool:
        return self.neighbourhood is Neighbourhood.HEXAGONAL

    @property
    def neighbours(self) -> tuple[Cell, ...]:
        return self.neighbourhood.cells

    def gives_birth(self, neighbours: int, phase: int) -> bool:
        """Tell whether a cell is born, given a bit for each live neighbour. For two states only."""
        cells = (cell for place, cell in enumerate(self.neighbours) if neighbours >> place & 1)
        return bool(self.tables[phase][block_of(cells)])

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Motion, ...]:
        """The turns and flips under which every pattern behaves the same."""

    @property
    def state_names(self) -> tuple[str, ...]:
        """The names of the states from 0 on, as far as they have names."""
        return ("empty", "alive")

    @abstractmethod
    def fate(self, around: Surroundings, phase: int) -> str:
        """Say what becomes of the middle cell, and why: "4 neighbours: dies of overcrowding"."""

    @abstractmethod
    def describe(self) -> str:
        """Explain the rule in a sentence or two, for a learner."""
