"""Run-length encoding, the format of forums and wikis, with Golly's position and generation.

#N Glider
#CXRLE Pos=-1,-1 Gen=4
x = 3, y = 3, rule = B3/S23
bo$2bo$3o!
"""

import re
import string
from collections.abc import Iterator

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.formats.limits import MAX_SIDE
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.rle_encoder import PREFIXES, spelled
from domain.game_of_life.formats.scanner import (
    ALIVE,
    COMMENT,
    DEAD,
    DIGIT,
    END,
    IGNORED,
    NEXT_ROW,
    Runs,
    Scanner,
    alphabet,
    lettered_states,
)
from domain.game_of_life.formats.writing import (
    NOTHING,
    check_population,
    generation_of,
    joined,
    notes,
    too_large,
)
from domain.game_of_life.geometry import Cell
from domain.game_of_life.pattern import Pattern
from domain.words import quoted

SYNTAX = {string.digits: DIGIT, string.whitespace: IGNORED, "$": NEXT_ROW, "#": COMMENT, "!": END}
TWO_STATES = alphabet(SYNTAX | {"b.B": DEAD, "oOAxyz": ALIVE})
MANY_STATES = alphabet(SYNTAX | {"b.": DEAD, "o": ALIVE} | lettered_states(PREFIXES))

# A template is scanned three times: for its live cells, its free ones, and all that it draws.
LIVE_IN_A_TEMPLATE = alphabet(SYNTAX | {"b.B?": DEAD, "oOAxyz": ALIVE})
FREE_IN_A_TEMPLATE = alphabet(SYNTAX | {"b.BoOAxyz": DEAD, "?": ALIVE})
ALL_OF_A_TEMPLATE = alphabet(SYNTAX | {"b.BoOAxyz?": ALIVE})

# Some programs add h and v, an offset that Golly ignores.
FIELD = re.compile(r"[\s,;]*+(x|y|h|v|rule)[ \t]*+=[ \t]*+", re.IGNORECASE)
SIZE = re.compile(r"(?:-?[0-9]+)?")
# A rule may hold spaces and commas, and in a paste the cells may follow it on the same line.
END_OF_RULE = re.compile(
    r"$ | [,;\s]\ ?[xyhv]\ ?= | \s[0-9bo.A-Xp-y?]*+[$!] | \s[0-9b]*+o[0-9bo]*+(?!\S)",
    re.MULTILINE | re.VERBOSE,
)
PROSE = re.compile(
    r"\n(?![ \t]*+#)"
    r"(?!(?:[\d \tbo.A-X]|[p-y][A-X])*+!)"  # not the last cells, whatever follows their !
    r"(?=.*[ac-n].*[ac-n]|.*[^\x00-\x7f]{2})"  # letters of no state
)
NOTE_IN_A_PASTE = re.compile(r"#.*?(?= #[A-Za-z]|$)")
POSITION = re.compile(r"\bPos *= *([^\s,]*) *,? *(\S*)", re.IGNORECASE)
GENERATION = re.compile(r"\bGen *= *(\S*)", re.IGNORECASE)


def read(reading: Reading, start: int) -> Board:
    position = _read_notes(reading, start)
    size, body = _read_header(reading, start)
    _end_before_prose(reading, body)
    two_states = LIVE_IN_A_TEMPLATE if reading.takes_free_cells else TWO_STATES
    scanner = Scanner(reading, MANY_STATES if reading.states > 2 else two_states, "RLE")
    _end_at(reading, scanner.check(body))
    reading.loose_size = None if position else size
    origin = position or (0, 0)
    if reading.takes_free_cells and "?" in reading.text[body : reading.end]:
        reading.free_cells = Scanner(reading, FREE_IN_A_TEMPLATE, "RLE").board(body, origin)
        reading.frame = Scanner(reading, ALL_OF_A_TEMPLATE, "RLE").board(body, origin).bounds
    return scanner.board(body, origin)


def _read_notes(reading: Reading, header: int) -> Cell | None:
    """Take in the # lines above the header, and return the position if they give one."""
    position = None
    for line in _note_lines(reading, header):
        if line.upper().startswith("#CXRLE"):
            if found := POSITION.search(line):
                position = reading.integer(found[1]), reading.integer(found[2])
            if found := GENERATION.search(line):
                reading.set_generation(found[1])
        elif line.startswith("#r "):
            reading.set_rule(line[2:].strip())
        elif not line.startswith(("#P ", "#R ", "#Life 1.0")):
            reading.add_note(line)
    return position


def _note_lines(reading: Reading, header: int) -> Iterator[str]:
    """Yield the # lines above the header, and any that a paste has run into the header's line."""
    headers_line = reading.text.rfind("\n", 0, header) + 1
    yield from (line for line in reading.lines(0, headers_line) if line.startswith("#"))
    reading.offset = header
    yield from NOTE_IN_A_PASTE.findall(reading.text, headers_line, header)


def _read_header(reading: Reading, at: int) -> tuple[tuple[int, int], int]:
    """Return the size that the header claims, and the offset of the cells."""
    text, size, seen = reading.text, {"x": 0, "y": 0}, set()
    while (field := FIELD.match(text, at)) and (key := field[1].lower()) not in seen:
        reading.offset = field.end()
        seen.add(key)
        if key == "rule":
            at = _read_rule(reading, field.end())
        elif number := SIZE.match(text, field.end()):
            size[key], at = reading.integer(number[0] or "0"), number.end()
    if text.startswith((",", ";"), at):
        at += 1
    return (size["x"], size["y"]), at


def _read_rule(reading: Reading, start: int) -> int:
    ending = END_OF_RULE.search(reading.text, start)
    end = ending.start() if ending else start
    spelling = reading.text[start:end].strip(" \t,;")
    if "$" in spelling or "!" in spelling:
        raise reading.error(f"the rule runs into the cells in {quoted(spelling)}; add a space")
    reading.set_rule(spelling)
    return end


def _end_before_prose(reading: Reading, body: int) -> None:
    """End cells that lack their `!` at the first line of prose after them."""
    last_row = max(reading.text.rfind("$", body, reading.end), body)
    prose = PROSE.search(reading.text, last_row, reading.end)
    if prose and "!" not in reading.text[body : prose.start()]:
        reading.end = prose.start()


def _end_at(reading: Reading, last_symbol: int) -> None:
    if reading.text.startswith("!", last_symbol):
        reading.end = last_symbol + 1
    else:
        reading.warn_of_cut("the RLE does not end with '!'")


def write(pattern: Pattern) -> str:
    board, box = pattern.board, pattern.board.bounds or NOTHING
    check_population(board, "RLE")
    if max(box.width, box.height) > MAX_SIDE:
        raise too_large("RLE", f"{MAX_SIDE:,} cells a side")
    generation = f" Gen={generation_of(pattern)}" if pattern.generation else ""
    # Golly heeds #CXRLE only on the first line.
    placed = generation or box.x or box.y or board.rule.area
    return joined(
        [f"#CXRLE Pos={box.x},{box.y}{generation}"] if placed else [],
        notes(pattern, name="#N ", author="#O ", comment="#C "),
        [f"x = {box.width}, y = {box.height}, rule = {board.rule}"],
        [spelled(_runs_of(board), has_many_states=board.rule.states > 2)],
    )


def _runs_of(board: Board) -> Runs:
    """List x, y, length and state in reading order, from the corner of the board's bounds."""
    x, y = board.coordinates()[1].T
    states = board.states()
    follows = (np.diff(x, prepend=-2) == 1) & (np.diff(y, prepend=-1) == 0)
    starts = np.flatnonzero(~follows | (np.diff(states, prepend=np.uint8(0)) != 0))
    return np.column_stack([x[starts], y[starts], np.diff(starts, append=len(x)), states[starts]])
