"""The formats that draw a grid: plaintext (`.cells`), and a matrix of 0 and 1.

    !Name: Glider        010
    .O                   001
    ..O                  111
    OOO

One reader, `grids`, takes both, and the many forms in which people type them.
"""

import re
from collections.abc import Iterable

from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import LIFE, Reading
from domain.game_of_life.formats.scanner import Runs
from domain.game_of_life.formats.writing import drawn, joined, notes, picture_window, too_large
from domain.game_of_life.geometry import Rect
from domain.game_of_life.grids import FREE, MOST_ROWS, Block, read_grid
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.topology import MAX_SIDE

RULE_LABEL = "!Rule:"
RULE = re.compile(r"!rule *[:=](.*)", re.IGNORECASE)


def read(block: Block, reading: Reading, start: int) -> Board:
    grid = read_grid(block, reading.takes_free_cells)
    reading.warnings += grid.warnings
    for comment in block.comments:
        read_note(reading, comment.text, comment.number)
    board = _board_of(grid.runs(), reading)
    reading.free_cells = _board_of(grid.runs(FREE), reading)
    if grid.rows:
        reading.frame = Rect(0, 0, *(grid.board_size or (grid.width, len(grid.rows))))
    if grid.board_size:
        reading.offset = start
        _give_edges(reading, *grid.board_size)
        return board
    if grid.has_blank_background and board.bounds and not reading.free_cells:
        board = board.shifted(-board.bounds.x, 0)  # how far it is indented means nothing
    if grid.rows and (box := board.bounds):
        # A picture that names a bounded rule is a picture of the whole board.
        reading.loose_size = (0, 0) if reading.rule.is_finite else (box.right, box.bottom)
    return board


def read_note(reading: Reading, note: str, line: int) -> None:
    """Take in a comment, which may give the name, the author or the rule."""
    if rule := RULE.match(note):
        reading.offset = reading.offset_of_line(line)
        reading.set_rule(rule[1].strip())
    elif note.startswith("!"):
        reading.add_labelled(note[1:].strip())
    elif note.startswith("#"):
        reading.add_note(note)


def _board_of(batches: Iterable[Runs], reading: Reading) -> Board:
    board = reading.empty_board()
    for runs in batches:
        board |= Board.from_runs(runs, store=reading.store)
    return board


def _give_edges(reading: Reading, width: int, height: int) -> None:
    reading.loose_size = width, height
    if not reading.rule.topology:
        reading.rule_files.adopted(reading.rule)
        reading.set_rule(f"{reading.rule}:P{width},{height}")


def write_plaintext(pattern: Pattern) -> str:
    if picture_window(pattern.board).height > MOST_ROWS // 2:
        raise too_large("plaintext", f"{MOST_ROWS // 2:,} rows")
    rule = pattern.board.rule
    return joined(
        list(notes(pattern, name="!Name: ", author="!Author: ", comment="! ")) or ["!"],
        [] if rule == LIFE else [f"{RULE_LABEL} {rule}"],
        [drawn(pattern.board, dead=".", alive="O", title="plaintext")],
    )


def write_matrix(pattern: Pattern) -> str:
    box = pattern.board.bounds
    if box and max(box.width, box.height) > MAX_SIDE:
        raise too_large("a matrix", f"{MAX_SIDE:,} cells a side")
    return joined([drawn(pattern.board, dead="0", alive="1", title="a matrix")])
