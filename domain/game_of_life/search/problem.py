"""What is asked for, and its limits."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal, get_args

from domain.errors import InputError
from domain.game_of_life.analysis.symmetry import CLASSES
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.conditions import Conditions
from domain.words import counted

Kind = Literal["still-life", "oscillator", "spaceship", "parent"]
Goal = Literal["fewest", "densest"]

KINDS: tuple[Kind, ...] = get_args(Kind)
LONGEST_SIDE = 64
LONGEST_PERIOD = 32
MOST_CELLS_IN_TIME = 8192  # the box's area, times the period
LARGEST_COUNTED_BOX = 1024


@dataclass(frozen=True)
class Problem:
    """A figure to find. Every generation of it lies in the box, and all outside is dead.

    `alive` and `dead` fix cells of its first generation, and the rest are free. A parent becomes
    `child` after `period` generations. Anything else is itself again then, moved by `move`.
    """

    kind: Kind
    box: Rect
    rule: Rule
    period: int = 1
    move: Cell = (0, 0)
    alive: frozenset[Cell] = frozenset()
    dead: frozenset[Cell] = frozenset()
    crowded: frozenset[Cell] = frozenset()  # those that are dead only as other cells lie near
    child: frozenset[Cell] = frozenset()
    symmetry: str = "C1"  # that it has at least
    cells: int | None = None
    goal: Goal | None = None
    phase: int = 0  # of its first generation, under B0
    conditions: Conditions = field(default_factory=Conditions)  # on later generations
    free_in_child: frozenset[Cell] = frozenset()  # cells that may be alive or dead there

    def __post_init__(self) -> None:
        if cause := self._fault_in_time() or self._fault_in_space() or self._fault_in_conditions():
            raise InputError(cause)

    @property
    def is_blank(self) -> bool:
        """Whether an answer would still be one wherever in the box it lay."""
        return not (self.alive or self.dead or self.conditions or self.kind == "parent")

    def _fault_in_time(self) -> str | None:
        phases = self.rule.transition.phases
        if self.kind not in KINDS:
            return (
                f"One can find a {', '.join(KINDS[:-1])} or a {KINDS[-1]}, not {self.kind!r:.40}."
            )
        if not self.rule.transition.tables:
            return (
                f"Find works in rules of two states and the nearest neighbours, not in {self.rule}."
            )
        if not all(isinstance(n, Integral) for n in (self.period, self.cells or 0, *self.move)):
            return "The period, the move and the number of cells are whole numbers."
        if not 1 <= self.period <= LONGEST_PERIOD:
            return f"A period, or a number of generations back, is from 1 to {LONGEST_PERIOD}."
        if self.kind == "still-life" and self.period != 1:
            return "A still life has period 1. For more, ask for an oscillator."
        if self.kind == "oscillator" and self.period == 1:
            return "An oscillator needs a period of 2 or more."
        if self.kind != "parent" and self.period % phases:
            return f"The background of {self.rule} blinks, so every period is even."
        if any(self.move) != (self.kind == "spaceship"):
            return "A spaceship needs a move other than 0,0, and nothing else takes one."
        if max(map(abs, self.move)) > self.period:
            return "Nothing moves faster than one cell a generation."
        return None

    def _fault_in_space(self) -> str | None:
        if not 1 <= min(self.box[2:]) <= max(self.box[2:]) <= LONGEST_SIDE:
            return f"The box is from 1 to {LONGEST_SIDE} cells a side."
        if self.box.area * self.period > MOST_CELLS_IN_TIME:
            return f"The box's area times the period may be at most {MOST_CELLS_IN_TIME:,}."
        if not all(self.box.holds(*cell) for cell in self.alive):
            return f"The live cells do not all fit in a box of {self.box.width}x{self.box.height}."
        if self.alive & self.dead:
            return "A cell cannot stay both alive and dead."
        if self.kind == "parent" and not self.child:
            return "There are no live cells to find a parent of."
        return None

    def _fault_in_conditions(self) -> str | None:
        if self.symmetry not in CLASSES:
            return f"{self.symmetry!r:.40} is no symmetry: use one of {', '.join(CLASSES)}."
        if self.goal not in (None, *get_args(Goal)) or (self.goal and self.cells is not None):
            return "Ask for one of a number of cells, the fewest and the densest."
        if self.cells is not None and self.cells < 1:
            return "A figure has at least one cell."
        if (self.goal or self.cells) and self.box.area > LARGEST_COUNTED_BOX:
            return (
                f"Cells are counted only in a box of up to {LARGEST_COUNTED_BOX:,}, such as 32x32."
            )
        return None

    def describe(self) -> str:
        """Say what is asked for, such as "oscillator of period 3 in B3/S23 within 6x6"."""
        words = f"{self._noun()} in {self.rule}"
        if self.cells:
            words += f" with {counted(self.cells, 'cell')}"
        if self.symmetry != "C1":
            words += f" {'and' if self.cells else 'with'} symmetry {self.symmetry}"
        return f"{words} within {self.box.width}x{self.box.height}{self._fixed_cells()}"

    def _noun(self) -> str:
        return {
            "still-life": "still life",
            "oscillator": f"oscillator of period {self.period}",
            "spaceship": f"spaceship of period {self.period} that moves by {self.move}",
            "parent": "parent" if self.period == 1 else f"ancestor {self.period} generations back",
        }[self.kind]

    def _fixed_cells(self) -> str:
        sets = (self.alive, "live cell"), (self.dead - self.crowded, "dead cell")
        kept = " and ".join(counted(len(cells), noun) for cells, noun in sets if cells)
        clauses = [f"keeps the {kept} given"] if kept and self.conditions.generations == 1 else []
        clauses += self.conditions.clauses_in_words()
        if self.crowded:
            clauses.append("stays clear of other cells")
        return f" that {' and '.join(clauses)}" if clauses else ""
