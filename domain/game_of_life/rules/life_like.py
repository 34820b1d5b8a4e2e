"""Rules of two states and the nearest neighbours, all as one table of 512 entries.

That covers B/S rules, Hensel's letters, the hexagonal and von Neumann grids, MAP and Wolfram's.
"""

import base64
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from domain.game_of_life.geometry import Motion
from domain.game_of_life.rules import sentences
from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.hensel import Condition, condition_of, groups_of, letters_of
from domain.game_of_life.rules.neighbourhoods import (
    ALIVE,
    BIT_OF,
    BLOCKS,
    Neighbourhood,
    moved_block,
)
from domain.game_of_life.rules.transition import Surroundings, Transition
from domain.words import counted

MAP_LENGTHS = {86: Neighbourhood.MOORE, 22: Neighbourhood.HEXAGONAL, 6: Neighbourhood.VON_NEUMANN}
WEIGHTS = np.array([*BIT_OF.values()]).reshape(3, 3)
NOT = bytes.maketrans(b"\0\1", b"\1\0")
GRIDS = {
    Neighbourhood.HEXAGONAL: "Cells are hexagons, with six neighbours.",
    Neighbourhood.VON_NEUMANN: "Only the four neighbours that share a side count.",
}


@dataclass(frozen=True)
class LifeLike(Transition):
    table: bytes  # the next state of each numbered block
    neighbourhood: Neighbourhood = Neighbourhood.MOORE
    wolfram: int | None = None
    states: int = field(default=2, init=False)
    reach: int = field(default=1, init=False)

    @staticmethod
    def of(
        births: Collection[Condition], survivals: Collection[Condition], grid: Neighbourhood
    ) -> "LifeLike":
        met = (condition_of(b, grid) in (survivals if b & ALIVE else births) for b in range(BLOCKS))
        return LifeLike(bytes(met), grid)

    @staticmethod
    def of_map(code: str) -> "LifeLike":
        """Read a MAP code: base 64 for a bit per block, leaving out cells that do not count."""
        if (grid := MAP_LENGTHS.get(len(code))) is None:
            raise RuleError(f"MAP takes 86, 22 or 6 characters, not {len(code)}")
        bits = np.unpackbits(np.frombuffer(base64.b64decode(code + "=="), np.uint8))
        entries = dict(zip(_blocks_of(grid), bits.tolist(), strict=True))
        return LifeLike(bytes(entries[b & (grid.mask | ALIVE)] for b in range(BLOCKS)), grid)

    @staticmethod
    def of_wolfram(number: int) -> "LifeLike":
        """Make Wolfram's rule: each row is the next generation of the one above, and none dies."""
        if number % 2 or number > 254:
            raise RuleError("Wolfram's rules run with the even numbers from 0 to 254")
        table = bytes(bool(block & ALIVE or number >> (block >> 6) & 1) for block in range(BLOCKS))
        return LifeLike(table, wolfram=number)

    @cached_property
    def tables(self) -> tuple[bytes, ...]:
        """The tables to step by. Under B0 a live background is held inverted, as in Golly."""
        if not self.table[0]:
            return (self.table,)
        of_complement = self.table[::-1]
        if self.table[-1]:
            return (of_complement.translate(NOT),)
        return self.table.translate(NOT), of_complement

    @cached_property
    def symmetries(self) -> tuple[Motion, ...]:
        table, blocks = self.table, _blocks_of(self.neighbourhood)
        return tuple(
            motion
            for motion in self.neighbourhood.motions
            if all(table[block] == table[moved_block(block, motion)] for block in blocks)
        )

    @cached_property
    def groups(self) -> tuple[list[str], list[str]] | None:
        """Its births and survivals in Hensel's notation, if that can spell it."""
        grid = self.neighbourhood
        births, survivals = self._conditions(0), self._conditions(ALIVE)
        if self.wolfram is not None or self != LifeLike.of(births, survivals, grid):
            return None
        return groups_of(births, grid), groups_of(survivals, grid)

    def counts(self, alive: int) -> frozenset[int]:
        """Return the numbers of neighbours with which an empty (0) or ALIVE cell may live next."""
        return frozenset(count for count, _ in self._conditions(alive))

    def __str__(self) -> str:
        if self.wolfram is not None:
            return f"W{self.wolfram}"
        if self.groups:
            births, survivals = map("".join, self.groups)
            return f"B{births}/S{survivals}{self.neighbourhood.letter}"
        bits = np.packbits([self.table[block] for block in _blocks_of(self.neighbourhood)])
        return "MAP" + base64.b64encode(bits.tobytes()).decode().rstrip("=")

    def fate(self, around: Surroundings, phase: int) -> str:
        """Say what really becomes of a cell, though under B0 the board may show it swapped."""
        table, block = self.table, int(WEIGHTS[around == 1].sum())
        is_swapped = bool(table[0]) and (self.phases == 1 or phase == 1)
        if is_swapped:
            block ^= BLOCKS - 1
        if self.wolfram is not None:
            verdict = sentences.fate_by_count(0, bool(block & ALIVE), bool(table[block]), ())
            return f"{block >> 6:03b} above it: {verdict}"
        count, letter = condition_of(block, self.neighbourhood)
        survivals = self.counts(ALIVE)
        verdict = sentences.fate_by_count(count, bool(block & ALIVE), bool(table[block]), survivals)
        alike = {each for n, each in self._conditions(block & ALIVE) if n == count}
        matters = self.groups and alike and alike != letters_of(count, self.neighbourhood)
        arranged = f", arranged as {count}{letter}" if matters else ""
        swapped = f" ({self._swapping})" if self.table[0] else ""
        really = f"really {'alive' if block & ALIVE else 'empty'}, with " if is_swapped else ""
        return f"{really}{counted(count, 'neighbour')}{arranged}: {verdict}{swapped}"

    def describe(self) -> str:
        if self.wolfram is not None:
            return "A cell is born according to the three cells above it, and never dies."
        parts = [GRIDS.get(self.neighbourhood), self._births_and_survivals()]
        if self.table[0]:
            parts.append(f"Empty space comes alive, so {self._swapping}.")
        return " ".join(filter(None, parts))

    @property
    def _swapping(self) -> str:
        when = " in odd generations" if self.phases > 1 else ""
        return f"live and empty are shown swapped{when}"

    def _births_and_survivals(self) -> str:
        if not self.groups:
            return "Each arrangement of a cell and its neighbours has an outcome of its own."
        births, survivals = self.groups
        words = sentences.births_and_survivals(births, survivals)
        if all(map(str.isdigit, births + survivals)):
            return words
        return f"{words} Letters name arrangements of so many, and a minus means all but those."

    def _conditions(self, alive: int) -> set[Condition]:
        blocks = (block for block in range(BLOCKS) if block & ALIVE == alive and self.table[block])
        return {condition_of(block, self.neighbourhood) for block in blocks}


def _blocks_of(grid: Neighbourhood) -> list[int]:
    return [block for block in range(BLOCKS) if not block & ~(grid.mask | ALIVE)]
