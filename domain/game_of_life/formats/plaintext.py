"""Plaintext (`.cells`): a picture of the cells, in which an empty line is a row too.

!Name: Glider
.O
..O
OOO
"""

import re

from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import LIFE, Reading
from domain.game_of_life.formats.scanner import (
    ALIVE,
    COMMENT,
    DEAD,
    IGNORED,
    NEXT_ROW,
    Scanner,
    alphabet,
)
from domain.game_of_life.formats.writing import drawn, joined, notes
from domain.game_of_life.pattern import Pattern

PICTURE = {".": DEAD, "Oo*Xx#": ALIVE, "\n": NEXT_ROW, " \t": IGNORED, "!": COMMENT}
DOTTED = alphabet(PICTURE)
SPACED = alphabet(PICTURE | {" ": DEAD})  # a picture without dots leaves its dead cells blank
RULE_LABEL = "!Rule:"
RULE = re.compile(r"!rule *[:=](.*)", re.IGNORECASE)
REMARK = re.compile(r"!.*")
NOTES_BETWEEN_ROWS = re.compile(r"\n!.*+(?:\s*+!.*+)*+\s*+(\S)?")


def read(reading: Reading, start: int) -> Board:
    _read_notes(reading, start)
    above = reading.text[:start].rstrip()
    top = reading.text.index("\n", len(above)) + 1 if above else 0
    dotted = "." in REMARK.sub("", reading.text[start : reading.end])
    scanner = Scanner(reading, DOTTED if dotted else SPACED, "a plaintext picture")
    scanner.check(top)
    if (gap := NOTES_BETWEEN_ROWS.search(reading.text, start, reading.end)) and gap[1]:
        reading.warn_of_joining(gap.start() + 1)
    board = scanner.board(top)
    if box := board.bounds:
        board = board if dotted else board.shifted(-box.x, 0)
        reading.loose_size = _size(reading, board)
    return board


def _read_notes(reading: Reading, start: int) -> None:
    """Those above the picture, and then those among and below its rows."""
    for line in reading.lines(0, start):
        _read_note(reading, line)
    for remark in REMARK.finditer(reading.text, start, reading.end):
        reading.offset = remark.start()
        _read_note(reading, remark[0])


def _read_note(reading: Reading, line: str) -> None:
    if rule := RULE.match(line):
        reading.set_rule(rule[1].strip())
    elif line.startswith("!"):
        reading.add_labelled(line[1:].strip())
    elif line.startswith("#"):
        reading.add_note(line)


def _size(reading: Reading, board: Board) -> tuple[int, int]:
    """A picture that names a bounded rule is a picture of the whole board."""
    box = board.bounds
    if reading.rule.is_finite or box is None:
        return 0, 0
    return box.x + box.width, box.y + box.height


def write(pattern: Pattern) -> str:
    rule = pattern.board.rule
    return joined(
        list(notes(pattern, name="!Name: ", author="!Author: ", comment="! ")) or ["!"],
        [] if rule == LIFE else [f"{RULE_LABEL} {rule}"],
        [drawn(pattern.board, dead=".", alive="O", title="plaintext")],
    )
