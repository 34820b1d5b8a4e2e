"""A template: a pattern in which `?` marks a free cell, for one generation or for several."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.formats import read_cells, start_reading
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.conditions import CellAt, Conditions, Tie
from domain.game_of_life.search.generations import (
    ALIVE,
    DEAD,
    FREE,
    UNCHANGING,
    Generations,
    read_generations,
    rule_named_in,
)
from domain.game_of_life.search.problem import LONGEST_SIDE

LONGEST_TEXT = 2**16
NO_CONDITIONS = Conditions()


@dataclass(frozen=True)
class Template:
    """A pattern with free cells. Within its frame, a cell that is neither alive nor free is dead.

    That is its first generation, and `conditions` has what it asks of the later ones.
    `warnings` tells what was doubtful in its text, as those of a pattern do.
    """

    board: Board
    frame: Rect
    free: frozenset[Cell] = frozenset()
    warnings: tuple[str, ...] = ()
    conditions: Conditions = NO_CONDITIONS
    may_repeat_the_first: bool = False  # its last generation may only close the period

    @staticmethod
    def read(text: str | bytes, rule: Rule | str | None = None) -> "Template":
        """Read a template, or any pattern file as a template with no free cells."""
        reading = start_reading(text, rule)
        if len(reading.text) > LONGEST_TEXT:
            raise InputError(f"A template has at most {LONGEST_TEXT:,} characters.")
        if generations := read_generations(reading.text, reading.warnings):
            return _template_of(generations, reading)
        reading.takes_free_cells = True
        cells = read_cells(reading)
        rule = (reading.chosen_rule or reading.rule).unbounded()  # Find does not use edges
        board = cells.with_rule(rule).at_generation(reading.generation)
        frame = reading.frame or board.bounds or Rect(0, 0, 1, 1)
        if max(frame.width, frame.height) > LONGEST_SIDE and not reading.free_cells:
            frame = board.bounds or Rect(0, 0, 1, 1)  # a small drawing on a large board
        if max(frame.width, frame.height) > LONGEST_SIDE:
            raise InputError(f"A template is from 1 to {LONGEST_SIDE} cells a side.")
        free = frozenset(reading.free_cells or ())
        return Template(board, frame, free, reading.finished(cells).warnings)

    @property
    def dead(self) -> frozenset[Cell]:
        return frozenset(self.frame.cells()) - self.free - set(self.board)

    @property
    def is_a_drawing(self) -> bool:
        """Whether it is a plain pattern, whose empty cells are not meant to stay dead."""
        return not (self.free or self.conditions or self.conditions.generations > 1)

    def period(self, move: Cell = (0, 0)) -> int:
        """Count its generations, without a last one that is the first again after the move."""
        last, conditions = self.conditions.generations - 1, self.conditions
        contradictions = (self.board, conditions.dead), (self.dead, conditions.alive)
        if last < 2 or not self.may_repeat_the_first:
            return last + 1
        for cells, opposite in contradictions:
            if any((last, x + move[0], y + move[1]) in opposite for x, y in cells):
                return last + 1
        return last


def _template_of(generations: Generations, reading: Reading) -> Template:
    if not reading.chosen_rule and (rule := rule_named_in(reading.text)):
        reading.offset = reading.text.index(rule)
        reading.set_rule(rule)
    grids, cells = generations.grids, defaultdict(list)
    for generation, rows in enumerate(grids):
        for y, row in enumerate(rows):
            for x, word in enumerate(row):
                cells[word].append(CellAt(generation, x, y))
    frame = Rect(0, 0, len(grids[0][0]), len(grids[0]))
    alive, dead = ({(x, y) for t, x, y in cells[word] if not t} for word in (ALIVE, DEAD))
    return Template(
        Board(*alive, rule=(reading.chosen_rule or reading.rule).unbounded()),
        frame,
        frozenset(frame.cells()) - alive - dead,
        tuple(reading.warnings),
        _conditions_of(cells, len(grids)),
        generations.is_of_lls or grids[-1] == grids[0] != grids[len(grids) // 2],
    )


def _conditions_of(cells: dict[str, list[CellAt]], generations: int) -> Conditions:
    """Turn the cells of each word into conditions. All the cells of one name are tied together."""
    alive, dead = (frozenset(at for at in cells[word] if at.generation) for word in (ALIVE, DEAD))
    by_name: dict[str, list[tuple[CellAt, bool]]] = defaultdict(list)
    for word in cells.keys() - {ALIVE, DEAD, FREE, UNCHANGING}:
        by_name[word.lstrip("-")] += [(at, word.startswith("-")) for at in cells[word]]
    ties = frozenset(
        Tie(one, other, is_negated == is_other_negated)
        for named in by_name.values()
        for (one, is_negated), (other, is_other_negated) in pairwise(sorted(named))
    )
    unchanging = frozenset((x, y) for _, x, y in cells.get(UNCHANGING, ()))
    return Conditions(alive, dead, ties, unchanging, generations)
