"""Tells a format by its content: by its header if it has one, or else by its first cells."""

import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from domain.game_of_life.board import Board
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats import (
    apgcode,
    dblife,
    grid,
    life105,
    life106,
    macrocell,
    mcell,
    rle,
)
from domain.game_of_life.formats.limits import MAX_HEAD, MEGABYTE
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.surroundings import CLOSING_TAG, end_of_pattern
from domain.game_of_life.grids import find_block

Reader: TypeAlias = Callable[[Reading, int], Board]  # from the reading, and where to start in it


class Found(NamedTuple):
    read: Reader
    start: int
    end: int = 0  # `detect` works it out, if the format does not


FLAGS = re.IGNORECASE | re.MULTILINE
RLE_HEADER = re.compile(r"^[ \t]*+(?:[xy][ \t]*+=[ \t]*+(?:[-\d,]|$)|rule[ \t]*+=)", FLAGS)
RLE_SIZE = re.compile(r"\bx *+= *+\d++[ ,]*+y *+= *+\d", FLAGS)
RLE_SIZE_IN_PROSE = re.compile(rf"^(?![ \t]*+[#!]).*?({RLE_SIZE.pattern})", FLAGS)
WHOLE_RLE_HEADER = re.compile(r"^[ \t]*+x *+= *+\d++[ ,]*+y *+= *+\d++[ ,]*+rule *+=", FLAGS)
RLE_CELLS = re.compile(r"\$|[bo.A-X]!")
BARE_RLE = re.compile(r"\s*+(?=[\db$]*+o)(?=[bo]*+[\d$])[\dbo$\n]++!")
TWO_ROWS_OF_A_GRID = re.compile(r"(?:^[ \t]*+[.O*01][.O*01, \t]*+(?:\n|\Z)){2}", re.MULTILINE)
MACROCELL_HEADER = re.compile(r"^[ \t]*+\[M2\]", FLAGS)
MCELL_HEADER = re.compile(r"^[ \t]*+#MCell\b", FLAGS)
LIFE_HEADER = re.compile(r"^[ \t]*+#(?:Life[ \t]*+1\.0[56]|P[-+\d \t]*+\n[ \t]*+[.*o])", FLAGS)
FIRST_CELL = re.compile(r"^[ \t]*+([^#\s])", re.MULTILINE)
SCRIPT = re.compile(
    r"^[ \t]*+(?:(?:local )?\w++ *+= *+golly *+\(|(?:import|from) ++(?:golly|glife)\b)",
    re.MULTILINE,
)
FIRST_ROWS: list[tuple[re.Pattern[str], Reader]] = [
    (re.compile(r"(?:\S*/)?x[spq]\d++_", re.IGNORECASE), apgcode.read),
    (re.compile(r"(?=.*[bo$A])[\dbo$.A? \t]*[\dbo$A?](?:!| ++!$)", re.IGNORECASE), rle.read),
    (re.compile(r"(?=.*\$)(?=.*[boA])[\dbo$.A?]{2}[\dbo$.A-X? \t]*+(?:!|$)", re.I), rle.read),
    (re.compile(r"(?=.*[2-9][bo])[\dbo]++$"), rle.read),
]


def detect(reading: Reading) -> Found:
    """Find the reader for a text, and where its pattern starts and ends."""
    head = reading.text[:MAX_HEAD]
    found = _by_header(head)
    if script := SCRIPT.search(head, 0, found.start if found else len(head)):
        reading.offset = script.start()
        raise reading.error(
            "this is a Golly script: run it in Golly, and save the pattern it makes"
        )
    found = found or _by_cells(reading, head)
    return found._replace(end=found.end or end_of_pattern(reading.text, found.start))


def _by_header(head: str) -> Found | None:
    if BARE_RLE.match(head):  # what follows its `!` is comment, even if it looks like a header
        return Found(rle.read, 0)
    rle_header = _rle_header(head)
    end = len(head) if rle_header is None else rle_header
    if found := MCELL_HEADER.search(head, 0, end):
        return Found(mcell.read, found.start())
    if found := MACROCELL_HEADER.search(head, 0, end):
        return Found(macrocell.read, _above_notes(head, found.start()))
    if rle_header is not None:
        return Found(rle.read, rle_header)
    if found := dblife.START.match(head):
        return Found(dblife.read, found.end())
    if found := LIFE_HEADER.search(head):  # its number is often wrong, so the cells decide
        first = FIRST_CELL.search(head, found.start())
        is_a_list = first is not None and first[1] in "+-0123456789"
        return Found(life106.read if is_a_list else life105.read, _above_notes(head, found.start()))
    return None


def _rle_header(head: str) -> int | None:
    """Find where an RLE header begins: at the start of a line, or else after some prose."""
    if first := RLE_HEADER.search(head):
        whole = WHOLE_RLE_HEADER.search(head, first.start())
        if whole and not RLE_CELLS.search(head, first.start(), whole.start()):
            first = whole  # the line before it only began like a header
        has_runs = RLE_CELLS.search(head, first.end())
        return first.start() if has_runs or not TWO_ROWS_OF_A_GRID.search(head) else None
    in_prose = RLE_SIZE_IN_PROSE.search(head)
    return in_prose.start(1) if in_prose and RLE_CELLS.search(head, in_prose.end()) else None


def _above_notes(head: str, header: int) -> int:
    """Move a header's offset up over the comments just above it, which belong to its file."""
    above = reversed(head[:header].split("\n")[:-1])
    notes = takewhile(lambda line: line.lstrip()[:1] in "#", above)
    return header - sum(len(line) + 1 for line in notes)


def _by_cells(reading: Reading, head: str) -> Found:
    """Take the first line that can only be RLE or the like, unless a grid comes before it."""
    found = _by_first_row(reading, head)
    before = reading.text[: found.start] if found else reading.text
    if not found and len(reading.text) > MAX_HEAD and not FIRST_CELL.search(head):
        raise PatternError(f"no pattern begins in the first {MAX_HEAD // MEGABYTE} MB")
    block = find_block(before.partition(CLOSING_TAG)[0])
    if found and not (block and block.is_sure):
        return found
    if not block:
        raise _no_pattern(reading)
    start, end = (reading.offset_of_line(line) for line in (block.start, block.end + 1))
    return Found(partial(grid.read, block), start, min(end, len(before.partition(CLOSING_TAG)[0])))


def _by_first_row(reading: Reading, head: str) -> Found | None:
    for line in reading.lines(0, len(head)):
        line = line.partition(CLOSING_TAG)[0]
        if reader := next((reader for row, reader in FIRST_ROWS if row.match(line)), None):
            start = _start_of_line(head, reading.offset)
            pasted = _pasted_header(head, start) if reader is rle.read else None
            return Found(reader, pasted or start)
    pasted = _pasted_header(head, len(head))
    return Found(rle.read, pasted) if pasted and RLE_CELLS.search(head, pasted) else None


def _pasted_header(head: str, end: int) -> int | None:
    """Find an RLE header at the end of a line of # notes, which a paste has run together."""
    start = _start_of_line(head, len(head[:end].rstrip()))
    headers = list(RLE_SIZE.finditer(head, start, end))
    return headers[-1].start() if headers else None


def _start_of_line(head: str, offset: int) -> int:
    return head.rfind("\n", 0, offset) + 1


def _no_pattern(reading: Reading) -> PatternError:
    if not reading.text.strip():
        return PatternError("there is no pattern: the text is empty")
    return reading.error(
        "no cells were found; expected RLE, a picture or a matrix of two symbols, a list of x and"
        " y, Life 1.05, macrocell, MCell or an apgcode"
    )
