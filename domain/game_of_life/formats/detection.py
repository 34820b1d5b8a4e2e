"""Tells a format by its content: by its header if it has one, or else by its first row."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import TypeAlias

from domain.game_of_life.board import Board
from domain.game_of_life.formats import (
    apgcode,
    life105,
    life106,
    macrocell,
    matrix,
    mcell,
    plaintext,
    rle,
)
from domain.game_of_life.formats.limits import MAX_HEAD, MEGABYTE
from domain.game_of_life.formats.reading import Reading, quoted
from domain.game_of_life.pattern import PatternError

Reader: TypeAlias = Callable[[Reading, int], Board]  # from the reading, and where to start in it

FLAGS = re.IGNORECASE | re.MULTILINE
RLE_HEADER = re.compile(r"^[ \t]*+(?:x|y|rule)[ \t]*+=", FLAGS)
RLE_HEADER_IN_PROSE = re.compile(r"\bx *+= *+\d++[ ,]*+y *+= *+\d", FLAGS)
WHOLE_RLE_HEADER = re.compile(r"^[ \t]*+x *+= *+\d++[ ,]*+y *+= *+\d++[ ,]*+rule *+=", FLAGS)
RLE_CELLS = re.compile(r"\$|[bo.A-X]!")
BARE_RLE = re.compile(r"\s*+(?=[\db$]*+o)(?=[bo]*+[\d$])[\dbo$\n]++!")
MACROCELL_HEADER = re.compile(r"^[ \t]*+\[M2\]", FLAGS)
MCELL_HEADER = re.compile(r"^[ \t]*+#MCell\b", FLAGS)
LIFE_HEADER = re.compile(r"^[ \t]*+#Life[ \t]*+1\.0([56])", FLAGS)
BLOCK_POSITION = re.compile(r"^[ \t]*+#P[-+\d \t]*+$", FLAGS)
SCRIPT = re.compile(
    r"^[ \t]*+(?:(?:local )?\w++ *+= *+golly *+\(|(?:import|from) ++(?:golly|glife)\b)",
    re.MULTILINE,
)

PICTURE_ROW = re.compile(r"[.o*x#][.o*x# \t]*+$|[.*][^$]*+$|(?-i:O[O.])", re.IGNORECASE)
FIRST_ROWS: list[tuple[re.Pattern[str], Reader]] = [
    (re.compile(r"(?:\S*/)?x[spq]\d++_", re.IGNORECASE), apgcode.read),
    (re.compile(r"(?=.*[bo$A])[\dbo$.A \t]++!|(?=.*\$)[\dbo$.A]{2}", re.IGNORECASE), rle.read),
    (PICTURE_ROW, plaintext.read),
    (re.compile(r"""["'\[{,; \t]*+[-+]?\d[-+\d.eE"'\[\]{},; \t]*+$"""), matrix.read),
    (re.compile(r"[\dbo$]++$"), rle.read),
]
WORD = re.compile(r"[^\W\d_]{2}")
COMMENT_OR_PADDING = re.compile(r"""[#!]|["'`\[{,; \t]++$""")


def detect(reading: Reading) -> tuple[Reader, int]:
    """The reader for a text, and the offset at which it should start."""
    head = reading.text[:MAX_HEAD]
    found = _by_header(head)
    if script := SCRIPT.search(head, 0, found[1] if found else len(head)):
        reading.offset = script.start()
        raise reading.error(
            "this is a Golly script: run it in Golly, and save the pattern it makes"
        )
    return found or _by_first_row(reading, head)


def _by_header(head: str) -> tuple[Reader, int] | None:
    if BARE_RLE.match(head):  # what follows its `!` is comment, even if it looks like a header
        return rle.read, 0
    rle_header = _rle_header(head)
    if found := MCELL_HEADER.search(head, 0, rle_header.start() if rle_header else len(head)):
        return mcell.read, found.start()
    if found := MACROCELL_HEADER.search(head, 0, rle_header.start() if rle_header else len(head)):
        return macrocell.read, _above_notes(head, found.start())
    if rle_header:
        return rle.read, rle_header.start()
    if found := LIFE_HEADER.search(head):
        return life105.read if found[1] == "5" else life106.read, _above_notes(head, found.start())
    return None


def _rle_header(head: str) -> re.Match[str] | None:
    """A line that only begins like a header is prose, if a whole header comes before any cells."""
    first = RLE_HEADER.search(head)
    whole = first and WHOLE_RLE_HEADER.search(head, first.start())
    if first and whole and not RLE_CELLS.search(head, first.start(), whole.start()):
        return whole
    return first


def _above_notes(head: str, header: int) -> int:
    """Comments just above a header belong to the file, and prose does not."""
    above = reversed(head[:header].split("\n")[:-1])
    notes = takewhile(lambda line: line.lstrip()[:1] in "#", above)
    return header - sum(len(line) + 1 for line in notes)


def _by_first_row(reading: Reading, head: str) -> tuple[Reader, int]:
    """Pass over comments and titles, up to a line that looks like cells."""
    for line in reading.lines(0, len(head)):
        if reader := next((reader for row, reader in FIRST_ROWS if row.match(line)), None):
            return _from_first_row(reader, head, reading.offset)
        if COMMENT_OR_PADDING.match(line):
            continue
        if RLE_HEADER_IN_PROSE.search(line) or not WORD.search(line):
            if found := RLE_HEADER_IN_PROSE.search(head, reading.offset):
                return rle.read, found.start()
            raise reading.error(f"{quoted(line)} is not in any known format")
    if pasted := _pasted_header(head, len(head)):
        return rle.read, pasted
    raise _no_pattern(reading, head)


def _from_first_row(reader: Reader, head: str, row: int) -> tuple[Reader, int]:
    if reader is plaintext.read and (block := BLOCK_POSITION.search(head, 0, row)):
        return life105.read, _above_notes(head, block.start())
    pasted = _pasted_header(head, row) if reader is rle.read else None
    return reader, pasted or _start_of_line(head, row)


def _pasted_header(head: str, end: int) -> int | None:
    """The offset of an RLE header, with cells after it, at the end of a line of # notes."""
    start = _start_of_line(head, len(head[:end].rstrip()))
    headers = list(RLE_HEADER_IN_PROSE.finditer(head, start, end))
    return headers[-1].start() if headers else None


def _start_of_line(head: str, offset: int) -> int:
    return head.rfind("\n", 0, offset) + 1


def _no_pattern(reading: Reading, head: str) -> PatternError:
    if len(head) < len(reading.text):
        return PatternError(f"no pattern begins in the first {MAX_HEAD // MEGABYTE} MB")
    if not head.strip():
        return PatternError("there is no pattern: the text is empty")
    return reading.error(
        "no cells were found; expected RLE, plaintext, Life 1.05, Life 1.06, macrocell, MCell,"
        " a matrix of 0 and 1, or an apgcode"
    )
