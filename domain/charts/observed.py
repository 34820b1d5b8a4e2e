"""Reads observed numbers, such as hares and lynxes by year, from a table as people save it."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from domain.charts.figure import shortened
from domain.charts.numbers import (
    ANY_DATE,
    DecimalMark,
    decimal_mark,
    is_ambiguous,
    is_missing,
    is_number,
    number_in,
)
from domain.charts.table import NO_TABLE, YEAR, Table, table_in
from domain.errors import InputError
from domain.text import text_of
from domain.words import quoted

LARGEST_FILE = 2**20
MOST_ROWS, MOST_COLUMNS, LONGEST_NAME = 5000, 12, 40
TIME_HEADING = re.compile(
    r"(year|yr|time|t|date|day|week|month|hour|step|tick|generation|année|annee|año|ano|anno"
    r"|jahr|jaar|år|rok|vuosi|год|рік|έτος|年)s?(\W.*|_.*)?",
    re.IGNORECASE,
)
INDEX_HEADING = re.compile(r"|x|id|index|row|rownames|no\.?|#|unnamed: 0|\.\.\.1", re.IGNORECASE)
SPREADSHEET_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Column(NamedTuple):
    name: str
    values: list[float | None]


@dataclass(frozen=True)
class Observed:
    """Times in order, and columns with a value for each. `notes` tell what was left or assumed."""

    time_name: str
    times: list[float]
    columns: list[Column]
    notes: list[str]


def read_observed(content: bytes) -> Observed:
    if len(content) > LARGEST_FILE:
        raise InputError(f"a file of observed numbers may hold at most {LARGEST_FILE >> 20} MB")
    if content.startswith(SPREADSHEET_STARTS):
        raise InputError("this is a spreadsheet's own file: save it as CSV")
    table = table_in(text_of(content))
    if len(table.rows) > MOST_ROWS:
        raise InputError(f"it has {len(table.rows):,} rows, and at most {MOST_ROWS:,} are drawn")
    filled = [nth for nth in range(len(table.headings)) if not _is_empty(table.column(nth))]
    numeric = _without_index(table, [nth for nth in filled if _is_numeric(table.column(nth))])
    time = _time_column(table, filled, numeric)
    drawn = [nth for nth in numeric if nth != time]
    if not drawn:
        raise InputError(NO_TABLE)
    if len(drawn) > MOST_COLUMNS:
        raise InputError(f"it has {len(drawn):,} columns, and at most {MOST_COLUMNS} are drawn")
    notes = _notes_of(table, filled)
    times, order = _times_in_order(table, time, _numbers_in(table, time, notes))
    columns = []
    for count, nth in enumerate(drawn, 1):
        name, values = table.headings[nth] or f"Series {count}", _numbers_in(table, nth, notes)
        columns.append(Column(shortened(name, LONGEST_NAME), [values[at] for at in order]))
    is_in_years = times[0] >= 1000 and times[-1] < 3000
    time_name = table.headings[time] or ("Year" if is_in_years else "Time")
    return Observed(shortened(time_name, LONGEST_NAME), times, columns, notes[:5])


def _is_empty(cells: list[str]) -> bool:
    return all(map(is_missing, cells))


def _is_numeric(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, filled)) >= len(filled)


def _is_years(cells: list[str]) -> bool:
    return all(YEAR.fullmatch(it) or ANY_DATE.fullmatch(it) for it in cells)


def _is_like_times(cells: list[str]) -> bool:
    """Tell whether cells are all different, and in order or evenly spaced."""
    try:
        numbers = [number_in(cell, decimal_mark(cells) or ".") for cell in cells]
    except InputError:
        return False
    gaps = {round(b - a, 9) for a, b in pairwise(sorted(numbers))}
    is_in_order = sorted(numbers) in (numbers, numbers[::-1])
    return 0 not in gaps and (is_in_order or len(gaps) == 1)


def _without_index(table: Table, numeric: list[int]) -> list[int]:
    """Drop a first column that only numbers the rows, as R and pandas write one."""
    if len(numeric) < 3:
        return numeric
    first, *others = numeric
    cells, second = table.column(first), table.column(others[0])
    is_index = INDEX_HEADING.fullmatch(table.headings[first]) and all(map(str.isdecimal, cells))
    is_named = any(TIME_HEADING.fullmatch(table.headings[nth]) for nth in others)
    is_followed = _is_like_times(second) and (_is_years(second) or any(table.headings))
    if is_index and (is_named or (is_followed and not _is_years(cells))):
        return _without_index(table, others)  # a table that was saved twice has two
    return numeric


def _time_column(table: Table, filled: list[int], numeric: list[int]) -> int:
    """Choose by the heading, or else the first column that looks like times."""
    named = [nth for nth in filled if TIME_HEADING.fullmatch(table.headings[nth])]
    named.sort(key=lambda nth: (nth not in numeric, -len(set(table.column(nth)))))
    first = [nth for nth in numeric[:1] if _is_like_times(table.column(nth))]
    years = [nth for nth in numeric if _is_years(table.column(nth))]
    if not (choices := named + first + years):
        raise InputError("no column looks like times: give that one the heading Year or Time")
    return choices[0]


def _numbers_in(table: Table, column: int, notes: list[str]) -> list[float | None]:
    mark, numbers = _decimal_mark_of(table, column, notes), list[float | None]()
    for row, cell in zip(table.rows, table.column(column), strict=True):
        try:
            numbers.append(None if is_missing(cell) else number_in(cell, mark))
        except InputError as error:
            raise InputError(f"in {row.place}, {quoted(cell)} {error}") from None
    return numbers


def _decimal_mark_of(table: Table, column: int, notes: list[str]) -> DecimalMark:
    """Go by the column's own numbers, then by the table's, and then by its separator."""
    cells = table.column(column)
    doubtful = next((row for row in table.rows if is_ambiguous(row.cell(column))), None)
    if (mark := decimal_mark(cells)) or not doubtful:
        return mark or "."
    if mark := decimal_mark(cell for row in table.rows for cell in row.cells):
        return mark
    cell = doubtful.cell(column)
    whole, decimal = re.sub("[.,]", "", cell), cell.replace(",", ".")
    if table.separator == ";" or (table.separator != "," and "," in cell):
        raise InputError(
            f"in {doubtful.place}, {quoted(cell)} may be {whole} or {decimal}: save the numbers"
            " without thousands separators, or with another number of decimals"
        )
    if (table.separator != "," or "," in cell) and not any("was read as" in it for it in notes):
        meant = whole if "," in cell else f"a decimal, and not as {whole}"
        notes.append(f"{quoted(cell)} was read as {meant}.")
    return "."


def _times_in_order(
    table: Table, column: int, numbers: list[float | None]
) -> tuple[list[float], list[int]]:
    """Return the times in order, and the row of each."""
    rows: dict[float, int] = {}
    for nth, (row, time) in enumerate(zip(table.rows, numbers, strict=True)):
        if time is None:
            raise InputError(f"{row.place} has no time")
        if time in rows:
            raise InputError(
                f"{table.rows[rows[time]].place} and {row.place} are both of"
                f" {quoted(row.cell(column))}: give each time one row, and each species a column"
            )
        rows[time] = nth
    return sorted(rows), [rows[time] for time in sorted(rows)]


def _notes_of(table: Table, filled: list[int]) -> list[str]:
    words = [table.headings[nth] for nth in filled if not _is_numeric(table.column(nth))]
    notes = [f"The column {quoted(it)} was left out, as it is not numbers." for it in words if it]
    return notes + [f"{row.place.capitalize()} was left out." for row in table.left_out]
