"""Finds the lines of a text that hold cells, among titles, comments and a program's brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from domain.game_of_life.errors import PatternError
from domain.game_of_life.grids.grid import FREE, Line
from domain.game_of_life.grids.symbols import KNOWN_SYMBOLS, TRUTH_VALUE, two_patterns_in_one

MOST_ROWS = 1_000_000
LONGEST_DECLARATION = 200  # such as `int board[5][5] = `
ROWS_OF_A_SURE_GRID = 3
LETTERS_OF_PROSE = 3  # different ones: a row has at most two

# A letter that is never a cell, as O and X are. After a #, it shows that a comment has begun.
LETTER_OF_A_WORD = r"[^\W\d_OoXx]"
COMMENT = re.compile(r"\s*+(?:!|//|% |P1\s*+$)")  # P1 begins a PBM picture
HASH_COMMENT = re.compile(
    rf"""\s*+ \# (?:
        [CDNPRcr] (?:\s|$)                  # as in RLE: #C a note
      | [\#O]*+ \s .* {LETTER_OF_A_WORD}    # such as "## A title", but not the row "# X #"
    )""",
    re.VERBOSE,
)
REMARK = re.compile(rf"!.*|//.*|#\s++{LETTER_OF_A_WORD}.*")
REMARK_IN_A_PROGRAM = re.compile(
    r"""  /\* [^*]*? \w [^*]*+ \*/                                # /* top */
        | (?: (?<=[]})]) | (?<=[]})"'],) ) \s++ (?:\#|--|%) .*    # [0, 1],  # 1
    """,
    re.VERBOSE,
)
NEXT_PATTERN = re.compile(r"\s*+!Name:", re.IGNORECASE)
AXES = re.compile(r"[\W_]*+(?:x[\W_]++y|y[\W_]++x)[\W_]*+", re.IGNORECASE)
RULED_LINE = re.compile(r"\s*+([-=_~])\1*+\s*+")

ASSIGNMENT_OF_A_STRING = re.compile(r"""^[^"'=]*+=\s*+(?=["'])""")
STRING_ON_ITS_OWN = re.compile(r"""^\s*+(["'])([^"']*?)(?:\\n)?\1\s*+[,+;]?\s*+$""")
STRING = re.compile(r""""[^"\n]*+"|'[^'\n]*+'""")
BOXED_CELLS = re.compile(r"(?:\s*+\[[^\[\]]\]){2,}+\s*+")  # such as [ ][X][ ]
INNERMOST = r"[\[{(]([^\[\]{}()]*+)[\]})]"
ROW_IN_BRACKETS = re.compile(INNERMOST)
ROW_AS_IN_MATLAB = re.compile(r"[^][{}();\s][^][{}();\n]*+")
# A list is rows in brackets, one after another. The subscripts of a[5][5] are not one.
LIST = re.compile(
    rf"""(?! (?<=[\w\]]) \[ ) {INNERMOST}      # a row that is no subscript
        (?: [\s,;]*+ [\w.]*+ {INNERMOST} )*+   # more of them, perhaps as List.of(0, 1)
        (?: [\s,;]*+ [\]}})] )*+               # the brackets that close round them all
    """,
    re.VERBOSE,
)


@dataclass(eq=False)
class Block:
    """Lines that follow each other and may be rows of cells."""

    rows: list[Line]
    end: int  # the number of its last line
    is_of_tuples: bool = False
    above: list[Line] = field(default_factory=list)  # what comes before it, but for comments
    neighbours: list[Line] = field(default_factory=list)  # the prose just above and below it
    comments: list[Line] = field(default_factory=list)  # above it and among its rows
    warnings: list[str] = field(default_factory=list)

    @property
    def start(self) -> int:
        """The number of its first line that is not empty."""
        return next((row.number for row in self.rows if row.text.strip()), self.end)

    @property
    def height(self) -> int:
        return sum(1 for row in self.rows if row.text.strip())

    @property
    def has_cells(self) -> bool:
        """Whether it has any symbol that is commonly a cell. A ruled line alone has none."""
        rows = [row.text for row in self.rows if row.text.strip()]
        if len(rows) == 1 and RULED_LINE.fullmatch(rows[0]):
            return False
        return any(symbol in row for row in rows for symbol in KNOWN_SYMBOLS + FREE)

    @property
    def is_sure(self) -> bool:
        """Whether it is too much like a grid to be a piece of prose."""
        return self.height >= ROWS_OF_A_SURE_GRID or (self.height > 1 and self.has_cells)


def find_block(text: str) -> Block | None:
    """Find the first block of three rows or more, or else the one that is most like a grid."""
    if max(map(text.count, "\n[{(")) > MOST_ROWS:
        raise PatternError(f"a grid or a list may have at most {MOST_ROWS:,} rows: use RLE")
    written = [Line(*numbered) for numbered in enumerate(text.split("\n"), 1)]
    comments = [comment for line in written if (comment := _comment_in(line))]
    program = [_without_comment(line) for line in written]
    lists, lines = [*_lists_in(program)], [*map(_unquoted, program)]
    blocks = sorted([*lists, *_plain_blocks(lines, written, lists)], key=lambda each: each.start)
    candidates = (each for each in blocks if each.height > 1 or each.has_cells)
    block = max(candidates, key=_likeness_to_a_grid, default=None)
    if block is None:
        return None
    block.above = [*lines[: block.start - 1], *block.above]
    block.comments = [comment for comment in comments if comment.number <= block.end]
    if block in lists and _has_an_open_bracket(lines):
        block.warnings.append("the text may have been cut off: a bracket is never closed")
    if any(other is not block and other.height > 1 for other in lists):
        block.warnings.append(
            f"the text holds more than one pattern: only the one at line {block.start} was read"
        )
    elif block in lists:
        _check_for_parted_row(block, program)
    return block


def is_prose(text: str) -> bool:
    """Tell whether a line has too many different letters to be a row of cells."""
    if _count_of_letters(text) < LETTERS_OF_PROSE:
        return False
    return _count_of_letters(TRUTH_VALUE.sub("", text)) >= LETTERS_OF_PROSE


def _count_of_letters(text: str) -> int:
    return len({character.lower() for character in set(text) if character.isalpha()})


def _is_comment(text: str) -> bool:
    return bool(COMMENT.match(text) or HASH_COMMENT.match(text))


def _comment_in(line: Line) -> Line | None:
    if _is_comment(line.text):
        return Line(line.number, line.text.strip())
    remark = _remark_in(line.text)
    return Line(line.number, remark[0].strip()) if remark else None


def _remark_in(text: str) -> re.Match[str] | None:
    """Find a comment after the cells of a row. Prose has none, though it may end in `!`."""
    remark = REMARK.search(text) if "!" in text or "//" in text or "# " in text else None
    has_brackets = remark and any(bracket in text for bracket in "[{(")
    return remark if remark and (has_brackets or not is_prose(text[: remark.start()])) else None


def _without_comment(line: Line) -> Line:
    text = "" if _is_comment(line.text) else line.text
    if any(sign in text for sign in ("/*", "#", "--", "%")):
        text = REMARK_IN_A_PROGRAM.sub("", text)
    if remark := _remark_in(text):
        text = text[: remark.start()]
    if BOXED_CELLS.fullmatch(text):
        text = ",".join(ROW_IN_BRACKETS.findall(text))
    return Line(line.number, text)


def _unquoted(line: Line) -> Line:
    """Take off the quotation marks of a row that is a string in a program."""
    if '"' not in line.text and "'" not in line.text:
        return line
    text = ASSIGNMENT_OF_A_STRING.sub("", line.text)
    return Line(line.number, STRING_ON_ITS_OWN.sub(r"\2", text))


def _likeness_to_a_grid(block: Block) -> tuple[int, bool]:
    """Rank a block by its height, up to a few rows, and then by whether its symbols are usual."""
    return min(block.height, ROWS_OF_A_SURE_GRID), block.has_cells


# ----- Rows that are lines -----


def _plain_blocks(lines: list[Line], written: list[Line], lists: list[Block]) -> Iterator[Block]:
    """Return the stretches between lines of prose and lists."""
    in_a_list = {number for each in lists for number in range(each.start, each.end + 1)}

    def divides(line: Line) -> bool:
        if line.number in in_a_list or NEXT_PATTERN.match(written[line.number - 1].text):
            return True
        return is_prose(line.text) or "```" in line.text or bool(AXES.fullmatch(line.text))

    for is_divider, stretch in groupby(lines, divides):
        if not is_divider:
            block = _block_of([*stretch], written)
            beside = (block.start - 1, block.rows[-1].number + 1) if block.rows else ()
            block.neighbours = [lines[number - 1] for number in beside if 0 < number <= len(lines)]
            yield block


def _block_of(stretch: list[Line], written: list[Line]) -> Block:
    """Make a block of lines, without comments or the empty lines above a leading comment."""
    rows: list[Line] = []
    has_cells = False
    for line in stretch:
        if not _is_comment(written[line.number - 1].text):
            rows.append(line)
            has_cells = has_cells or bool(line.text.strip())
        elif not has_cells:
            rows.clear()
    while rows and not rows[-1].text.strip():
        rows.pop()
    block = Block(rows, end=stretch[-1].number)
    gaps = (one.number + 1 for one, other in pairwise(rows) if other.number > one.number + 1)
    if gap := next(gaps, None):
        block.warnings.append(two_patterns_in_one(gap))
    return block


# ----- Rows in a program's brackets -----


def _lists_in(lines: list[Line]) -> Iterator[Block]:
    text = "\n".join(line.text for line in lines)
    if not any(bracket in text for bracket in "[{("):
        return
    number, counted_to = 1, 0
    for found in LIST.finditer(text):
        number += text.count("\n", counted_to, found.start())
        counted_to, rows = found.start(), _rows_of_list(found[0], number)
        before = text[max(counted_to - LONGEST_DECLARATION, 0) : counted_to].rpartition("\n")[2]
        is_a_remark = len(rows) < 2 and bool(before.strip(" [{("))  # as in "Glider (3x3)"
        if rows and not is_a_remark and not any(is_prose(row.text) for row in rows):
            block = Block(rows, number + found[0].count("\n"), found[0].startswith("("))
            block.above = [Line(number, before)]
            yield block


def _rows_of_list(text: str, first_line: int) -> list[Line]:
    """Take each innermost bracket as a row. A lone one holds strings, or rows as in MATLAB."""
    pieces = [(found.start(), found[1]) for found in ROW_IN_BRACKETS.finditer(text)]
    if len(pieces) == 1:
        strings = [(it.start(), it[0][1:-1].removesuffix("\\n")) for it in STRING.finditer(text)]
        parts = [(found.start(), found[0]) for found in ROW_AS_IN_MATLAB.finditer(text)]
        pieces = strings if any(len(string) > 1 for _, string in strings) else parts
    rows, number, counted_to = [], first_line, 0
    for offset, row in pieces:
        number, counted_to = number + text.count("\n", counted_to, offset), offset
        rows.append(Line(number, row.replace("\n", " ")))
    return rows


def _check_for_parted_row(block: Block, program: list[Line]) -> None:
    """Refuse a list if something that is not understood has cut off a row just above or below."""
    symbols = set("".join(row.text for row in block.rows))
    widths = {len("".join(row.text.split())) for row in block.rows}
    for number in block.start - 1, block.end + 1:
        beside = program[number - 1].text if 0 < number <= len(program) else ""
        for row in ROW_IN_BRACKETS.findall(beside):
            if block.height > 1 and set(row) <= symbols and len("".join(row.split())) in widths:
                raise PatternError("something stands between this row and the others", number)


def _has_an_open_bracket(lines: list[Line]) -> bool:
    text = "".join(line.text for line in lines)
    return text.count("[") + text.count("{") > text.count("]") + text.count("}")
