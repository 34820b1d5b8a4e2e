"""A template: a pattern in which `?` marks a free cell, as a grid or as RLE."""

from dataclasses import dataclass

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.formats import read_cells, start_reading
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.problem import LONGEST_SIDE

LONGEST_TEXT = 2**16


@dataclass(frozen=True)
class Template:
    """A pattern with free cells. Within its frame, a cell that is neither alive nor free is dead.

    `warnings` tells what was doubtful in its text, as those of a pattern do.
    """

    board: Board
    frame: Rect
    free: frozenset[Cell] = frozenset()
    warnings: tuple[str, ...] = ()

    @staticmethod
    def read(text: str | bytes, rule: Rule | str | None = None) -> "Template":
        """Read a template, or any pattern file as a template with no free cells."""
        reading = start_reading(text, rule)
        if len(reading.text) > LONGEST_TEXT:
            raise InputError(f"A template has at most {LONGEST_TEXT:,} characters.")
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
