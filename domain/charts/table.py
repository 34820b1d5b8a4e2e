"""Finds the table in a text file: its separator, its headings, and its rows among other lines."""

import csv
import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from domain.charts.numbers import is_missing, is_number
from domain.errors import InputError
from domain.words import quoted

SPACES = " "
SEPARATORS = ("\t", ";", "|", ",", SPACES)  # of two that fit equally well, the earlier is meant
SAMPLE_LINES, SAMPLE_WIDTH = 300, 2000  # the separator is chosen from so much
MOST_CELLS = 400_000
YEAR = re.compile(r"[12]\d{3}([.,]\d*)?")
NO_TABLE = (
    "there is no table of numbers in it: it needs a column of times and a column for each"
    " species, with at least two rows"
)


class Row(NamedTuple):
    place: str  # such as "line 4"
    cells: list[str]
    text: str = ""  # as the file has it

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells))

    @property
    def words(self) -> int:
        return sum(not is_number(cell) and not is_missing(cell) for cell in self.cells)

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(("#", "%", "//")) and self.cells[0] != "#N/A"


class Table(NamedTuple):
    headings: list[str]  # one for each column, blank where the file has none
    rows: list[Row]
    separator: str
    left_out: list[Row]  # those before or after it that have numbers, such as totals

    def column(self, nth: int) -> list[str]:
        return [row.cell(nth) for row in self.rows]


def table_in(text: str) -> Table:
    separator = _separator_of(text)
    rows = _rows_of(text, separator)
    if _lies_across(rows):
        rows = _turned(rows, separator)
    plain = [row for row in rows if not row.is_comment]
    first, last = _ends_of_body(plain)
    body = plain[first : last + 1]
    above = rows[: rows.index(body[0])]
    heading = _heading_row(above, body, separator)
    _check_widths(body, heading, separator)
    width = max(len(row.cells) for row in body)
    headings = [(heading or Row("", [])).cell(nth) for nth in range(width)]
    others = [row for row in plain[:first] + plain[last + 1 :] if row.numbers >= row.words]
    left_out = [it for it in others if it.numbers and (not heading or it.place != heading.place)]
    return Table(headings, body, separator, left_out)


def _rows_of(text: str, separator: str) -> list[Row]:
    """Return the rows that are not blank."""
    lines = text.split("\n")
    reader = csv.reader(
        (_prepared(line, separator) + "\n" for line in lines),
        delimiter=separator,
        skipinitialspace=True,
    )
    rows = []
    try:
        for cells in reader:
            place = f"line {reader.line_num:,}"
            if any(map(_swallows_rows, cells)):
                raise InputError(f"a quotation mark at or before {place} is never closed")
            rows.append(Row(place, [*map(_tidied, cells)], lines[reader.line_num - 1]))
    except csv.Error:
        raise InputError("a quotation mark is never closed, or a cell is far too long") from None
    rows = [row for row in rows if any(row.cells)]
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MOST_CELLS:
        raise InputError(f"it has more than {MOST_CELLS:,} cells, counting the empty ones")
    return rows


def _prepared(line: str, separator: str) -> str:
    """Make a line fit for the csv module. A quotation mark in a comment must not open a cell."""
    if line.startswith("#"):
        line = line.replace('"', "")
    return line.replace("\t", " ").strip() if separator == SPACES else line


def _tidied(cell: str) -> str:
    """Strip a cell of spaces, and of the marks by which a spreadsheet keeps a number as text."""
    return re.sub(r"""^(?:="(.*)"|'(.*?)'?)$""", r"\1\2", " ".join(cell.split()))


def _swallows_rows(cell: str) -> bool:
    return bool(re.search(r"\n\d[\d.]*[,;\t ]+\d", cell))


def _separator_of(text: str) -> str:
    """Of those that give many rows of numbers, choose the one that leaves fewest other cells."""
    lines = [line[:SAMPLE_WIDTH] for line in text.split("\n") if re.search(r"\d", line)]
    sample = lines[:: len(lines) // SAMPLE_LINES + 1]
    found = {each: _rows_of_numbers(sample, each) for each in SEPARATORS}
    if not (most := max(map(len, found.values()))):
        raise InputError(NO_TABLE)
    likely = {each: rows for each, rows in found.items() if 2 * len(rows) >= most}
    return min(likely, key=lambda it: round(sum(r.words for r in likely[it]) / len(likely[it])))


def _rows_of_numbers(sample: list[str], separator: str) -> list[Row]:
    lines = (_prepared(line, separator) for line in sample)
    cells = (next(csv.reader([it], delimiter=separator, skipinitialspace=True)) for it in lines)
    rows = (Row("", [*map(_tidied, each)]) for each in cells)
    return [row for row in rows if row.numbers >= 2 and not row.is_comment]


def _lies_across(rows: list[Row]) -> bool:
    """Tell whether the times are in a row, with a row for each species under them."""
    body = [row for row in rows if row.numbers >= 2 and not row.is_comment]
    if len(body) < 2:
        return False
    starts = [next(cell for cell in row.cells if not is_missing(cell)) for row in body]
    years = [[cell for cell in row.cells if YEAR.fullmatch(cell)] for row in body]
    has_row_of_years = any(
        len(set(own)) == row.numbers > 2 and _is_evenly_spaced(own)
        for own, row in zip(years[:2], body, strict=False)
    )
    if all(map(is_number, starts)):
        return has_row_of_years and not all(map(YEAR.fullmatch, starts))
    is_named = not any(map(is_number, starts[1:])) and len(set(starts)) == len(starts)
    above = rows[: rows.index(body[0])]
    has_headings = bool(above) and above[-1].words >= body[0].numbers
    return is_named and (has_row_of_years or not has_headings)


def _is_evenly_spaced(years: list[str]) -> bool:
    """Tell whether years come at one stride, or at two if some are missing."""
    return len({b - a for a, b in pairwise(sorted(int(year[:4]) for year in years))}) <= 2


def _turned(rows: list[Row], separator: str) -> list[Row]:
    """Make the columns of a table that lies across into rows."""
    body = [row for row in rows if row.numbers >= 2 and not row.is_comment]
    if separator == SPACES:  # a name may be several words, or be left out above the others
        body = [_with_one_name(row) for row in body]
        _check_widths(body, None, separator)
    columns = zip_longest(*(row.cells for row in body), fillvalue="")
    return [Row(f"column {nth:,}", [*it]) for nth, it in enumerate(columns, 1) if any(it)]


def _with_one_name(row: Row) -> Row:
    start = next(nth for nth, it in enumerate(row.cells) if is_number(it) or is_missing(it))
    return Row(row.place, [" ".join(row.cells[:start]), *row.cells[start:]])


def _ends_of_body(rows: list[Row]) -> tuple[int, int]:
    """Return the places of the first and the last row of numbers."""
    full = [row for row in rows if row.numbers >= 2]
    width = max((len(row.cells) for row in full), default=0)
    counts = [sum(is_number(row.cell(nth)) for row in full) for nth in range(width)]
    words = [
        sum(not is_missing(row.cell(nth)) for row in full) - counts[nth] for nth in range(width)
    ]
    numeric = [nth for nth in range(width) if counts[nth] > words[nth]]
    anchor = next((nth for nth in numeric if 2 * counts[nth] > len(full)), None)
    if anchor is None:
        raise InputError(NO_TABLE)

    def belongs(row: Row) -> bool:
        own = Row(row.place, [row.cell(nth) for nth in numeric])
        is_like_others = own.numbers >= own.words or len(row.cells) == len(full[-1].cells)
        return is_number(row.cell(anchor)) and is_like_others and len(row.cells) > 1

    places = [nth for nth, row in enumerate(rows) if belongs(row)]
    if len(places) < 2:
        raise InputError(NO_TABLE)
    return places[0], places[-1]


def _heading_row(above: list[Row], body: list[Row], separator: str) -> Row | None:
    """Choose the headings from the two lines above the numbers. The other is a title, or units."""
    width = max(_filled_width(row) for row in body)
    nearest = [_uncommented(row) for row in reversed(above[-2:])]
    if separator == SPACES:
        return _spaced_headings(nearest, above, width)
    lacks_first = _is_counted(body) and width > 2  # R gives the rows' numbers no heading
    fitting = [
        Row(row.place, ["", *row.cells]) if len(row.cells) == width - 1 and lacks_first else row
        for row in nearest
        if any(row.cells[1:])
    ]
    named = [row for row in fitting if len(row.cells) >= width or not _was_comment(row, above)]
    return max(named, key=lambda row: Row("", _names_in(row)[:width]).words, default=None)


def _spaced_headings(nearest: list[Row], above: list[Row], width: int) -> Row | None:
    """Find a heading for each column. They may have single spaces, if wider ones part them."""
    for row in nearest:
        for cells in row.cells, re.split(r"\s{2,}|\t", row.text.strip(" \t#%")):
            if len(cells) == width and _names_in(Row("", cells)):
                return Row(row.place, cells)
    if nearest and len(nearest[0].cells) == width - 1 > 1:
        return Row(nearest[0].place, ["", *nearest[0].cells])
    if above and not above[-1].is_comment:
        raise InputError(
            f"{above[-1].place} has {len(above[-1].cells)} words over {width} columns: put a"
            " heading that has spaces in quotation marks, or begin a title with #"
        )
    return None


def _was_comment(row: Row, above: list[Row]) -> bool:
    return any(other.place == row.place and other.is_comment for other in above)


def _names_in(row: Row) -> list[str]:
    """Return a row's different cells, but for units in brackets and for rules of dashes."""
    return [it for it in dict.fromkeys(row.cells) if it.strip("-=:") and it[0] not in "(["]


def _uncommented(row: Row) -> Row:
    if not row.is_comment:
        return row
    first = row.cells[0].lstrip("#%/ ")
    return row._replace(cells=[first, *row.cells[1:]] if first else row.cells[1:])


def _is_counted(body: list[Row]) -> bool:
    """Tell whether the rows begin with 1, 2, 3 and so on."""
    return [row.cells[0] for row in body] == [str(nth + 1) for nth in range(len(body))]


def _filled_width(row: Row) -> int:
    """Count a row's cells up to its last number."""
    return max((nth for nth, it in enumerate(row.cells, 1) if is_number(it)), default=0)


def _check_widths(body: list[Row], heading: Row | None, separator: str) -> None:
    """Refuse rows whose numbers may have slipped into the wrong columns."""
    usual = heading or body[0]
    for row in body:
        is_longer = _filled_width(row) > len(usual.cells)
        is_shorter = len(row.cells) < len(usual.cells)
        if is_longer or (is_shorter and (separator == SPACES or not heading)):
            advice = "write NA for a missing number"
            if separator == ",":
                advice = "put a number that has a comma in quotation marks, and # before a title"
            raise InputError(
                f"{row.place}, {quoted(separator.join(row.cells))}, has {len(row.cells)} cells,"
                f" and {usual.place} has {len(usual.cells)}: {advice}"
            )
