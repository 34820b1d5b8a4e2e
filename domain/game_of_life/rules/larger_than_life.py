"""Larger than Life: births and survivals by the count in a neighbourhood of any reach.

R5,C0,M1,S34..58,B34..45,NM     MCell's notation; M1 counts the cell itself
5,34,45,34,58                   Kellie Evans's
R5,C2,S33-57,B34-45             the newer one, which takes lists such as S2,5-7
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from math import isqrt

import numpy as np

from domain.game_of_life.geometry import SQUARE_MOTIONS, Cell, Motion
from domain.game_of_life.rules import sentences
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.neighbourhoods import Neighbourhood
from domain.game_of_life.rules.transition import MOST_STATES, Surroundings, Transition
from domain.words import counted

Spans = tuple[tuple[int, int], ...]  # of counts, each with both its ends

FARTHEST_REACH = 500
RECTANGLES_THAT_DOUBLE_THE_WORK = 8
REACH_PAST_THE_CACHE = 128
SHAPES = {"M": "square", "N": "diamond", "C": "circle", "+": "cross"}
SPAN = r"[0-9]+(?:(?:\.\.|-)[0-9]+)?"
SPANS = rf"(?:{SPAN}(?:,{SPAN})*)?"
SPELLING = re.compile(rf"r([0-9]+),c([0-9]+),(?:m([01]),)?s({SPANS}),b({SPANS})(?:,n(.+))?")
EVANS = re.compile(r"([0-9]+),([0-9]+),([0-9]+),([0-9]+),([0-9]+)")


@dataclass(frozen=True)
class LargerThanLife(Transition):
    reach: int
    states: int  # those past 1 fade, as in Generations
    counts_itself: bool
    survivals: Spans
    births: Spans
    shape: str
    neighbourhood: Neighbourhood = field(default=Neighbourhood.MOORE, init=False)

    def __post_init__(self) -> None:
        if not 1 <= self.reach <= FARTHEST_REACH:
            raise RuleError(f"the range R is from 1 to {FARTHEST_REACH}")
        if self.states > MOST_STATES:
            raise RuleError(f"there are at most {MOST_STATES} states")
        if self.shape not in SHAPES:
            raise RuleError(
                f"the neighbourhood N{self.shape} is not supported: use NM, NN, NC or N+"
            )
        most = self.size if self.counts_itself else self.size - 1
        if not all(low <= high <= most for low, high in self.survivals + self.births):
            raise RuleError(f"its counts must run upward, and reach at most {most:,}")

    @staticmethod
    def read(text: str) -> "LargerThanLife | None":
        """Read a spelling in lower case with no spaces. Return None if it is of another family."""
        text = EVANS.sub(r"r\1,c0,m1,s\4..\5,b\2..\3", text) if EVANS.fullmatch(text) else text
        if not (found := SPELLING.fullmatch(text)):
            return None
        reach, states, middle, survivals, births, shape = found.groups()
        spans = _read_spans(survivals), _read_spans(births)
        shape = (shape or "m").upper()
        rule = LargerThanLife(int(reach), max(int(states), 2), middle == "1", *spans, shape)
        if rule.counts_itself and not rule._has_mcells_notation:  # the newer one has no M1
            return replace(rule, counts_itself=False, survivals=rule.spans(was_alive=True))
        return rule

    @property
    def _has_mcells_notation(self) -> bool:
        return len(self.survivals) == len(self.births) == 1 and self.shape != "+"

    @cached_property
    def half_widths(self) -> tuple[int, ...]:
        """How far each row of the neighbourhood reaches to either side, from the top down."""
        reach, rises = self.reach, [abs(y) for y in range(-self.reach, self.reach + 1)]
        if self.shape == "C":  # nearer than the reach and a half
            return tuple(isqrt(reach * (reach + 1) - rise**2) for rise in rises)
        if self.shape == "+":
            return tuple(0 if rise else reach for rise in rises)
        return tuple(reach - rise if self.shape == "N" else reach for rise in rises)

    @property
    def size(self) -> int:
        """The number of cells in the neighbourhood, with the cell itself."""
        return sum(2 * half + 1 for half in self.half_widths)

    @cached_property
    def neighbours(self) -> tuple[Cell, ...]:
        rows = enumerate(self.half_widths, -self.reach)
        return tuple((x, y) for y, half in rows for x in range(-half, half + 1) if x or y)

    @cached_property
    def slowness(self) -> int:
        """The cost of a step, which grows with the reach and the rectangles in the shape."""
        for_its_shape = len([*groupby(self.half_widths)]) // RECTANGLES_THAT_DOUBLE_THE_WORK
        return 1 + for_its_shape + self.reach // REACH_PAST_THE_CACHE

    @property
    def fills_space(self) -> bool:
        return self.lives(0, was_alive=False)

    @property
    def symmetries(self) -> tuple[Motion, ...]:
        return SQUARE_MOTIONS

    @property
    def state_names(self) -> tuple[str, ...]:
        return sentences.names_of_fading(self.states)

    def spans(self, was_alive: bool) -> Spans:
        """Return the numbers of neighbours, without the cell itself, with which it lives next."""
        if not was_alive:
            return self.births
        own = int(self.counts_itself)
        return tuple((max(low - own, 0), high - own) for low, high in self.survivals if high >= own)

    def lives(self, neighbours: int, was_alive: bool) -> bool:
        return any(low <= neighbours <= high for low, high in self.spans(was_alive))

    def gives_birth(self, neighbours: int, phase: int) -> bool:
        return self.lives(neighbours.bit_count(), was_alive=False)

    def __str__(self) -> str:
        if self._has_mcells_notation:
            states = self.states if self.states > 2 else 0
            start = f"R{self.reach},C{states},M{self.counts_itself:d}"
            (least, most), (fewest, highest) = *self.survivals, *self.births
            return f"{start},S{least}..{most},B{fewest}..{highest},N{self.shape}"
        survivals, births = (",".join(_spelt(self.spans(alive), "-")) for alive in (True, False))
        return f"R{self.reach},C{self.states},S{survivals},B{births},N{self.shape}"

    def fate(self, around: Surroundings, phase: int) -> str:
        if (state := around.item(self.reach, self.reach)) > 1:
            return sentences.fate_of_fading(state, self.states)
        is_near = abs(np.arange(-self.reach, self.reach + 1)) <= np.c_[list(self.half_widths)]
        count, was_alive = int((around[is_near] == 1).sum()) - state, state == 1
        ends = [end for span in self.spans(was_alive=True) for end in span]
        verdict = sentences.fate_by_count(count, was_alive, self.lives(count, was_alive), ends)
        return f"{counted(count, 'neighbour')} within {self.reach}: {verdict}"

    def describe(self) -> str:
        births, survivals = (_spelt(self.spans(alive), " to ") for alive in (False, True))
        place = f" of the {self.size - 1:,} in a {SHAPES[self.shape]} of range {self.reach}"
        words = sentences.births_and_survivals(births, survivals, place)
        return f"{words} {sentences.fading(self.states)}" if self.states > 2 else words


def _read_spans(text: str) -> Spans:
    numbers = (re.findall("[0-9]+", span) for span in text.split(",") if span)
    return tuple((int(ends[0]), int(ends[-1])) for ends in numbers)


def _spelt(spans: Spans, to: str) -> list[str]:
    return [f"{low}{to}{high}" if low < high else str(low) for low, high in spans]
