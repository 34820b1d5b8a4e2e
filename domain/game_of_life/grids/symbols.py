"""Splits rows into cells, and tells which of two symbols is alive."""

import re
from functools import lru_cache
from itertools import pairwise

from domain.game_of_life.errors import PatternError
from domain.game_of_life.grids.grid import ALIVE, BLANK, DEAD, FREE, Grid, Line
from domain.words import quoted

PLAINLY_DEAD = ".·_-□⬜░"
PLAINLY_ALIVE = "Oo*Xx#@■⬛█●"
# Of two symbols, the one that comes first here is the more likely to be the dead one.
KNOWN_SYMBOLS = f"{PLAINLY_DEAD}0FfDdbOo+1TtAaLl*Xx#@■⬛█●"
SHARE_OF_A_BACKGROUND = 2 / 3

TRUTH_VALUE = re.compile(r"\b(?:(true|alive|live|yes|on)|false|dead|no|off)\b", re.IGNORECASE)
SEPARATOR = re.compile(r"[,;\t|]")
FIELD = re.compile(r"[^\s,;|]+")
SEVERAL_FIELDS = re.compile(r"[,;\t|]|\S ++\S")
DECIMAL = re.compile(
    r"(?<![^\s,;|])-?[0-9]{1,15}(?:\.[0-9]*+(?:e[-+]?[0-9]++)?|e[-+]?[0-9]++)(?![^\s,;|])",
    re.IGNORECASE,
)
OTHER_SEPARATOR = re.compile(r"""[0-9]["']?[;\t ]++["']?[0-9]|["'],["']""")
DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
TWO_COMMAS_IN_A_NUMBER = re.compile(r"[0-9],[0-9]++,[0-9]")
UNSEEN = str.maketrans("", "", "\"'\ufe0e\ufe0f")  # quotation marks, and how an emoji is drawn
TO_COMMAS = str.maketrans(";\t|", ",,,", " ")
SPACED_OUT = re.compile(r"\s*+\S(?: \S)*+\s*+")


def split_at_slashes(rows: list[Line]) -> list[Line]:
    """Split a grid on one line, such as `010/001/111`, if its rows are of one length."""
    if len(filled := [row for row in rows if row.text.strip()]) != 1:
        return rows
    pieces = [piece.strip() for piece in filled[0].text.split("/")]
    is_a_grid = len(pieces) > 1 and len(set(map(len, pieces))) == 1
    return [Line(filled[0].number, piece) for piece in pieces] if is_a_grid else rows


def with_plain_fields(row: Line) -> Line:
    """Spell the fields of a row plainly, so that `"1"`, `1.0`, `1,0` and `TRUE` are all 1."""
    text = row.text
    if "," in text and OTHER_SEPARATOR.search(text) and DECIMAL_COMMA.search(text):
        if TWO_COMMAS_IN_A_NUMBER.search(text):
            cause = "has two kinds of separator; put each row on a line of its own"
            raise PatternError(f"{quoted(text)} {cause}", row.number)
        text = DECIMAL_COMMA.sub(".", text)
    if not text.isascii() or '"' in text or "'" in text:
        text = text.translate(UNSEEN)
    if any(mark in text for mark in ".eE") and SEVERAL_FIELDS.search(text):
        text = DECIMAL.sub(lambda found: _whole_if_it_is(found[0]), text)
    if any(letter in text for letter in "eEnNfF"):
        text = TRUTH_VALUE.sub(lambda found: "1" if found[1] else "0", text)
    return Line(row.number, text)


@lru_cache(64)
def _whole_if_it_is(decimal: str) -> str:
    return str(int(float(decimal))) if float(decimal).is_integer() else decimal


def grid_of_rows(rows: list[Line], has_free_cells: bool, warnings: list[str]) -> Grid:
    """Read rows that hold nothing but cells, and what separates those."""
    if not any(row.text.strip() for row in rows):
        raise PatternError("no cells were found, only numbers", rows[0].number if rows else 1)
    rows = _with_zero_for_minus_one(rows, warnings)
    is_separated = _has_separators(rows)
    rows = [_fields_joined(row) if is_separated else _without_separators(row) for row in rows]
    counts = _count_symbols(rows, FREE if has_free_cells else "")
    dead, alive = _dead_and_alive(rows, counts, is_separated, warnings)
    if dead != BLANK:
        rows = _without_empty_fields(rows) if is_separated else _without_spaces(rows)
    elif not is_separated:
        rows = _without_spacing(rows, warnings)
    if is_separated or dead not in (BLANK, "."):
        rows = _without_empty_lines(rows, warnings)
    meanings = str.maketrans(dead + alive, DEAD + ALIVE * len(alive))
    rows = [Line(number, text.translate(meanings)) for number, text in rows]
    is_matrix = (dead, alive) in (("0", "1"), ("0", ""))
    return Grid(rows, symbols=dead + alive, is_matrix=is_matrix, warnings=warnings)


def check_for_damaged_row(line: Line, grid: Grid) -> None:
    """Refuse a line that was passed over as prose, if it is a row with a word in it, like NaN."""
    fields, symbols = FIELD.findall(with_plain_fields(line).text), set(grid.symbols)
    if len(fields) >= grid.width and (grid.is_matrix or SEPARATOR.search(line.text)):
        cells, fewest = fields[: grid.width], 1
    else:
        cells, fewest = [*"".join(fields[:1])], 2
    strays = [each for each in [*cells, *fields[1:]] if each not in symbols]
    if strays and sum(cell in symbols for cell in cells) >= max(grid.width / 2, fewest):
        raise _not_a_cell(strays[0], line)


def two_patterns_in_one(gap: int) -> str:
    return (
        f"there may be more than one pattern: the rows on both sides of line {gap} were read as one"
    )


# ----- From a row to its cells -----


def _has_separators(rows: list[Line]) -> bool:
    """Tell whether commas or the like stand between the cells, and not just round a row."""
    with_any = [row.text for row in rows if SEPARATOR.search(row.text)]
    insides = [text.strip(" ,;\t|") for text in with_any]
    return bool(insides) and (any(map(SEPARATOR.search, insides)) or max(map(len, insides)) < 2)


def _fields_joined(row: Line) -> Line:
    fields = row.text.translate(TO_COMMAS).split(",") if row.text.strip(BLANK) else []
    if fields and max(map(len, fields)) > 1:
        raise _not_a_cell(next(field for field in fields if len(field) > 1), row)
    return Line(row.number, "".join([field or BLANK for field in fields]))


def _without_separators(row: Line) -> Line:
    return Line(row.number, SEPARATOR.sub("", row.text))


def _without_spaces(rows: list[Line]) -> list[Line]:
    return [Line(number, text.replace(BLANK, "")) for number, text in rows]


def _without_spacing(rows: list[Line], warnings: list[str]) -> list[Line]:
    """Take every second column of a picture on blanks, if all those between are empty."""
    first = min(len(text) - len(text.lstrip()) for _, text in rows if text.strip())
    is_one_column = all(len(text.rstrip()) <= first + 1 for _, text in rows)
    if is_one_column or any(text[(first + 1) % 2 :: 2].strip() for _, text in rows):
        return rows
    warnings.append("every second column is empty, and was read as a space between the cells")
    return [Line(number, text[first % 2 :: 2]) for number, text in rows]


def _with_zero_for_minus_one(rows: list[Line], warnings: list[str]) -> list[Line]:
    if not any("-1" in text for _, text in rows):
        return rows
    if {field for _, text in rows for field in FIELD.findall(text)} - {"-1", "1"}:
        return rows
    warnings.append("1 was read as a live cell, and -1 as a dead one")
    return [Line(number, text.replace("-1", "0")) for number, text in rows]


def _without_empty_fields(rows: list[Line]) -> list[Line]:
    """Take off the empty rows and columns that a spreadsheet has round its cells."""
    filled = [Line(number, text.rstrip()) for number, text in rows if text.strip()]
    indent = min(len(text) - len(text.lstrip()) for _, text in filled)
    for number, text in filled:
        if BLANK in text[indent:]:
            raise PatternError("a field is empty, so it is not known whether it is alive", number)
    return [Line(number, text[indent:]) for number, text in filled]


def _without_empty_lines(rows: list[Line], warnings: list[str]) -> list[Line]:
    """Drop empty lines. Warn if one gap is wider than the rest, as it may divide two grids."""
    filled = [row for row in rows if row.text]
    steps = [(other.number - one.number, one.number) for one, other in pairwise(filled)]
    empty = {row.number for row in rows if not row.text}
    gaps = [number + 1 for step, number in steps if step > min(steps)[0] and number + 1 in empty]
    if gaps:
        warnings.append(two_patterns_in_one(gaps[0]))
    return filled


def _not_a_cell(stray: str, line: Line) -> PatternError:
    cause = f"{quoted(stray)} is not a cell: a grid has two symbols, such as 0 and 1, or . and O"
    return PatternError(cause, line.number)


# ----- Which symbol is alive -----


def _count_symbols(rows: list[Line], free: str) -> dict[str, int]:
    """Count each symbol but blanks and free cells. Known ones come first, then common ones."""
    text = "".join(row.text for row in rows)
    symbols = set(text) - {BLANK, free}
    if len(symbols) > len(KNOWN_SYMBOLS):  # counting so many would be slow, and is of no use
        symbols = set(sorted(symbols)[: len(KNOWN_SYMBOLS)])
    counts = {symbol: text.count(symbol) for symbol in sorted(symbols)}
    return dict(sorted(counts.items(), key=lambda each: (each[0] not in KNOWN_SYMBOLS, -each[1])))


def _dead_and_alive(
    rows: list[Line], counts: dict[str, int], is_separated: bool, warnings: list[str]
) -> tuple[str, str]:
    """Return the dead symbol and the live symbols, of which there is seldom more than one."""
    dead = _plainly_dead(rows, [*counts], is_separated)
    alive = "".join(symbol for symbol in counts if symbol != dead)
    if dead and (len(alive) < 2 or set(alive) <= set(PLAINLY_ALIVE)):
        is_unusual = len(set(alive.lower())) > 1 or not set(alive) <= set(f"{PLAINLY_ALIVE}+1")
        may_be_in_negative = dead in "□⬜" and 2 * counts[dead] < sum(counts.values())
        if is_unusual or may_be_in_negative:
            warnings.append(_choice(dead, alive))
        return dead, alive
    if len(counts) > 2:
        stray = [*counts][2]
        raise _not_a_cell(stray, next(row for row in rows if stray in row.text))
    dead, alive = sorted(counts, key=lambda symbol: (KNOWN_SYMBOLS + symbol).index(symbol))
    if (dead, alive) == ("0", "1"):
        return dead, alive
    if counts[alive] > SHARE_OF_A_BACKGROUND * sum(counts.values()):
        dead, alive = alive, dead
    warnings.append(_choice(dead, alive))
    return dead, alive


def _plainly_dead(rows: list[Line], symbols: list[str], is_separated: bool) -> str | None:
    """Return the symbol that stands for an empty cell by common custom, if the grid has one."""
    texts = [row.text for row in rows if row.text.strip()]
    is_a_rectangle = len({len(text) - text.count(BLANK) for text in texts}) == 1
    is_drawn_on_blanks = not is_a_rectangle and any(BLANK in text.rstrip() for text in texts)
    if len(symbols) < 2:
        return _dead_beside_one_symbol(texts, symbols, is_separated, is_a_rectangle)
    if dots := [symbol for symbol in PLAINLY_DEAD if symbol in symbols]:
        return dots[0]
    return BLANK if is_drawn_on_blanks and set(symbols) <= set(PLAINLY_ALIVE) else None


def _dead_beside_one_symbol(
    texts: list[str], symbols: list[str], is_separated: bool, is_a_rectangle: bool
) -> str:
    """Take a lone symbol as alive on blanks, unless it is a dot or a digit that fills the grid."""
    is_spaced_out = not is_separated and all(map(SPACED_OUT.fullmatch, texts))
    has_gaps = not is_spaced_out and any(BLANK in text.rstrip() for text in texts)
    is_a_template = FREE not in symbols and any(FREE in text for text in texts)
    if symbols and symbols[0] in PLAINLY_DEAD and (is_a_rectangle or is_a_template or not has_gaps):
        return symbols[0]
    is_full = is_a_rectangle and (is_spaced_out or not any(BLANK in text for text in texts))
    if (is_full and symbols == ["1"]) or ((is_full or is_a_template) and symbols == ["0"]):
        return "0"
    return "." if is_a_template and is_spaced_out else BLANK


def _choice(dead: str, alive: str) -> str:
    empty = "an empty place" if dead == BLANK else repr(dead)
    return f"{' or '.join(map(repr, alive))} was read as a live cell, and {empty} as a dead one"
