"""A template: a pattern in which `?` marks a free cell, as a picture or as RLE."""

import re
from dataclasses import dataclass

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.formats import loads
from domain.game_of_life.formats.reading import quoted
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.problem import LONGEST_SIDE

LONGEST_TEXT = 2**16
PICTURE_ROW = re.compile(r"[.?oO*xX \t]*")
RLE_ROW = re.compile(r"[0-9bo.AO?$ \t]*(!.*)?")
RUN = re.compile(r"([0-9]*)([^0-9])")


@dataclass(frozen=True)
class Template:
    """Within its frame, a cell that is neither alive nor free stays dead."""

    board: Board
    frame: Rect
    free: frozenset[Cell] = frozenset()

    @staticmethod
    def read(text: str, rule: Rule | str | None = None) -> "Template":
        if len(text) > LONGEST_TEXT:
            raise InputError(f"A template has at most {LONGEST_TEXT:,} characters.")
        lines = text.removeprefix("\ufeff").splitlines()
        notes, rows = _parted(lines)
        if not any("?" in row for row in rows) and not all(map(PICTURE_ROW.fullmatch, rows)):
            board = loads(text, rule=rule).board
            return Template(board, _checked(board.bounds or Rect(0, 0, 1, 1)))
        rows = (
            _expanded(rows)
            if re.search(r"[$!b0-9]", "".join(rows))
            else ["".join(r.split()) for r in rows]
        )
        if not any(rows):
            raise InputError("The template is empty.")
        frame = _checked(Rect(0, 0, max(map(len, rows), default=0), len(rows)))
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        alive = (cell for cell, mark in marks.items() if mark not in ".b?")
        board = Board(*alive, rule=rule or _rule_in(notes))
        return Template(
            board, frame, frozenset(cell for cell, mark in marks.items() if mark == "?")
        )

    @property
    def dead(self) -> frozenset[Cell]:
        return frozenset(self.frame.cells()) - self.free - set(self.board)


def _parted(lines: list[str]) -> tuple[list[str], list[str]]:
    """What stands above the cells, and their rows, up to the `!` of an RLE."""
    is_cells = [
        bool(
            line.strip()
            and line[0] != "!"
            and (PICTURE_ROW.fullmatch(line) or RLE_ROW.fullmatch(line))
        )
        for line in lines
    ]
    first = is_cells.index(True) if any(is_cells) else len(lines)
    rows = [line for line in lines[first:] if not line.startswith(("#", "!"))]
    body, end, _ = "\n".join(rows).partition("!")
    return lines[:first], (body.rstrip() + end).split("\n")


def _expanded(rows: list[str]) -> list[str]:
    runs = RUN.findall("".join("".join(rows).split()).removesuffix("!"))
    if stray := [mark for _, mark in runs if mark not in "bo.AO?$"]:
        raise InputError(f"{quoted(stray[0])} has no meaning in a template.")
    return "".join(mark * min(int(count[:9] or 1), LONGEST_SIDE + 1) for count, mark in runs).split(
        "$"
    )


def _rule_in(notes: list[str]) -> Rule:
    found = re.search(r"(?im)(?:\brule *=|^!rule *[:=])(.*)", "\n".join(notes))
    return Rule.parse(found[1] if found else "")


def _checked(frame: Rect) -> Rect:
    if not 1 <= min(frame[2:]) <= max(frame[2:]) <= LONGEST_SIDE:
        raise InputError(f"A template is from 1 to {LONGEST_SIDE} cells a side.")
    return frame
