"""A matrix of 0 and 1, as a classroom program or a spreadsheet writes it.

It stands for a plane of exactly its size, with dead edges.
"""

import re
from collections.abc import Iterator

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import Reading, quoted
from domain.game_of_life.formats.writing import drawn, joined, too_large
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rules.topology import MAX_SIDE

COMMENTS = ("# ", "#C ", "#D ", "#N ", "#O ")  # but not a spreadsheet's #N/A or #DIV/0!
DECORATION = str.maketrans("\t;", ",,", " \"'[]{}")
BETWEEN_LISTS = re.compile(r"[\]}][ ,;]*+[\[{]")
# A gap with rows close together after it (so not double spacing), or a second list of lists.
SECOND_MATRIX = re.compile(r"\n[ \t]*+\n[ \t]*+[\[{01].*+\n[ \t]*+[\[{01]|\]\][\s,]*+\[\[")
INDENTED_LISTS = re.compile(r"\[\s++\[\s*+\Z")  # what comes before the first number
INSIDE_A_LIST = re.compile(r"[^\s,\[\]][^\[\]]*+")
OTHER_SEPARATOR = re.compile(r"""[0-9]["']?[;\t ]++["']?[0-9]|["'],["']""")
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
NOT_A_ZERO_FRACTION = re.compile(r"[0-9],0*+(?:[1-9]|(?<=0),[0-9])")
ZERO_FRACTION = re.compile(  # 1 may have an exponent of 0, and 0 may have any
    r"(?<=0)(?:\.0*+)?e[-+]?[0-9]++|(?<=[01])(?:\.0*+(?:e[-+]?0++)?|e[-+]?0++)(?![0-9])",
    re.IGNORECASE,
)
NOT_A_BIT = re.compile(r"[^01,]")
FIELD = re.compile(r"""[^\s,;"'\[\]{}]+""")
ROW = re.compile(r"[01]++|,*+[01](?:,[01])*+")


def read(reading: Reading, start: int) -> Board:
    rows = list(_rows(reading, start))
    _check_title(reading, start, len(rows[0]))
    if gap := SECOND_MATRIX.search(reading.text, start, reading.end):
        reading.warn_of_joining(gap.start() + 1)
    if _has_open_bracket(reading.text[: reading.end]):
        reading.warn_of_cut("a bracket is never closed")
    reading.set_rule(f"B3/S23:P{len(rows[0])},{len(rows)}")
    reading.loose_size = len(rows[0]), len(rows)
    return Board.from_bitmap(np.array(rows), (0, 0), store=reading.store)


def _has_open_bracket(text: str) -> bool:
    """Whether the last row belongs to a list that goes on."""
    last_row = text.rstrip().rpartition("\n")[2]
    return last_row.lstrip().startswith(("[", "{")) and (
        text.count("[") + text.count("{") > text.count("]") + text.count("}")
    )


def _check_title(reading: Reading, end: int, width: int) -> None:
    """A first row with a word in it, such as NaN, must not pass for a title."""
    for line in reading.lines(0, end):
        fields = FIELD.findall(ZERO_FRACTION.sub("", line))
        is_comment = line.startswith(COMMENTS)
        words = [field for field in fields if field not in ("0", "1")]
        bits = len(fields) - len(words)
        is_row = len(fields) >= width and bits >= min(len(words), max(width, 2))
        if words and is_row and not is_comment:
            raise reading.error(f"a matrix holds only 0 and 1, not {quoted(words[0])}")


def _rows(reading: Reading, start: int) -> Iterator[np.ndarray]:
    """Each row must have the layout of the first: its digits and separators in the same places."""
    layout, height = "", 0
    is_indented = INDENTED_LISTS.search(reading.text, 0, start)
    for written in (_indented_rows if is_indented else _written_rows)(reading, start):
        if row := _plain(reading, written):
            layout, height = layout or row.replace("1", "0"), height + 1
            if height == 1 or row.replace("1", "0") != layout:
                _check(reading, row, layout)
            if height > MAX_SIDE:
                raise reading.error(f"a matrix may have at most {MAX_SIDE:,} rows")
            yield np.frombuffer(row.replace(",", "").encode(), np.uint8) == ord("1")


def _written_rows(reading: Reading, start: int) -> Iterator[str]:
    """A line is one row, unless brackets group it: `[[0, 1], [1, 0]]`, or MATLAB's `[0 1; 1 0]`."""
    for line in reading.lines(start):
        if line.startswith(COMMENTS):
            reading.add_note(line)
        elif line in ("[", "{"):
            raise reading.error("each row of a matrix must be on one line, with its brackets")
        elif line.startswith(("[", "{")):
            yield from BETWEEN_LISTS.sub(";", line).split(";")
        else:
            yield line


def _indented_rows(reading: Reading, start: int) -> Iterator[str]:
    """Indented JSON gives each number a line, so a row ends only with its list."""
    for numbers in INSIDE_A_LIST.finditer(reading.text, start, reading.end):
        reading.offset = numbers.start()
        yield "".join(numbers[0].split())


def _plain(reading: Reading, row: str) -> str:
    """Only the digits and commas. Where something else parts the fields, a comma is decimal."""
    if "," in row and OTHER_SEPARATOR.search(row):
        row = _with_decimal_points(reading, row)
    if any(mark in row for mark in ".eE"):
        row = ZERO_FRACTION.sub("", row)
    return row.translate(DECORATION).rstrip(",")


def _with_decimal_points(reading: Reading, row: str) -> str:
    if NOT_A_ZERO_FRACTION.search(row):
        raise reading.error(
            f"{quoted(row)} has two kinds of separator, or a fraction;"
            " put each row of 0 and 1 on a line of its own"
        )
    return DECIMAL_COMMA.sub(".", row)


def _check(reading: Reading, row: str, layout: str) -> None:
    if stray := NOT_A_BIT.search(row):
        raise reading.error(
            f"a matrix holds only 0 and 1, not {quoted(stray[0])}"
            " (a list of x and y needs the first line '#Life 1.06')"
        )
    if not ROW.fullmatch(row):
        raise reading.error("each field of a matrix must be one 0 or 1, and none may be empty")
    width, wanted = len(row) - row.count(","), layout.count("0")
    if width > MAX_SIDE:
        raise reading.error(f"a matrix may have at most {MAX_SIDE:,} columns")
    if width != wanted:
        raise reading.error(f"this row has {width} cells, but the first row has {wanted}")
    if len(row) - len(row.lstrip(",")) != layout.index("0"):
        raise reading.error("this row does not begin in the same column as the first row")


def write(pattern: Pattern) -> str:
    box = pattern.board.bounds
    if box and max(box.width, box.height) > MAX_SIDE:
        raise too_large("a matrix", f"{MAX_SIDE:,} cells a side")
    return joined([drawn(pattern.board, dead="0", alive="1", title="a matrix")])
