"""What a figure must do after its first generation, as a template or the page's marks ask."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from domain.game_of_life.geometry import Cell
from domain.words import counted


class CellAt(NamedTuple):
    generation: int
    x: int
    y: int


class Tie(NamedTuple):
    """Two cells that are both alive or both dead or, unless `is_alike`, one of each."""

    one: CellAt
    other: CellAt
    is_alike: bool = True


@dataclass(frozen=True)
class Conditions:
    alive: frozenset[CellAt] = frozenset()
    dead: frozenset[CellAt] = frozenset()
    ties: frozenset[Tie] = frozenset()
    unchanging: frozenset[Cell] = frozenset()  # alive in every generation, or dead in every one
    generations: int = 1  # of the template that they come from

    def __bool__(self) -> bool:
        return bool(self.alive or self.dead or self.ties or self.unchanging)

    def all_ties(self, period: int) -> Iterator[Tie]:
        """Yield the ties, and those that hold each unchanging cell to its first generation."""
        yield from sorted(self.ties)
        for cell in sorted(self.unchanging):
            yield from (Tie(CellAt(0, *cell), CellAt(n + 1, *cell)) for n in range(period))

    def are_met(self, is_alive: Callable[[CellAt], bool], period: int) -> bool:
        ties = self.all_ties(period)
        are_tied = all((is_alive(one) == is_alive(other)) == alike for one, other, alike in ties)
        return are_tied and all(map(is_alive, self.alive)) and not any(map(is_alive, self.dead))

    def clauses_in_words(self) -> list[str]:
        """List what to say of a figure after "that", such as "has 4 cells that never change"."""
        words = []
        if self.generations > 1 or self.ties:
            words.append(f"fits the template's {counted(self.generations, 'generation')}")
        if self.unchanging:
            words.append(f"never changes in {counted(len(self.unchanging), 'marked cell')}")
        return words
