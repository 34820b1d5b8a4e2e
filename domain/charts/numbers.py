"""The numbers in a table's cells, as people write them: 1,234.5 or 1.234,5 or 1 234,5."""

import calendar
import re
from collections.abc import Iterable
from datetime import date
from typing import Literal

from domain.errors import InputError

DecimalMark = Literal[".", ","]
MARKS: tuple[DecimalMark, ...] = (".", ",")

MISSING = re.compile(
    r"|na|n/a|n\.a\.|nan|nd|n\.d\.|null|none|missing|<na>|#\S+|[-\u2013\u2014.?*]+", re.I
)
SPACED_THOUSANDS = re.compile(r"(?<=\d)[\s'\u2019](?=\d{3}(?!\d))")
ISO_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)([ T]00:00(:00)?)?")
ANY_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T][\d:]+)?")
LARGEST = 1e15


def _pattern(point: str, separator: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}({separator}\d{{3}})+|[1-9]\d?({separator}\d\d)+{separator}\d{{3}}"
    return re.compile(rf"[-+]?(({whole})({point}\d*)?|{point}\d+)(e[-+]?\d+)?", re.I | re.ASCII)


PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


def is_missing(cell: str) -> bool:
    """Tell whether a cell says that there is no number, as a blank or NA does."""
    return bool(MISSING.fullmatch(cell))


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number by either decimal mark, or a date."""
    return bool(readings(cell) or ANY_DATE.fullmatch(cell))


def readings(cell: str) -> dict[DecimalMark, float]:
    """Return a cell's number for each decimal mark by which it is one."""
    digits = SPACED_THOUSANDS.sub("", cell.removesuffix("%").strip().replace("\u2212", "-"))
    return {
        mark: float(digits.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark in MARKS
        if PATTERNS[mark].fullmatch(digits)
    }


def is_ambiguous(cell: str) -> bool:
    """Tell whether a cell, such as 1,234, is two different numbers by the two decimal marks."""
    return len(set(readings(cell).values())) > 1


def decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """Return the mark that most of the cells that can tell show, or None if none can tell."""
    shown = [next(iter(each)) for each in map(readings, cells) if len(each) == 1]
    return max(MARKS, key=shown.count) if shown else None


def number_in(cell: str, mark: DecimalMark) -> float:
    """Read a number, or a date as a year with decimals."""
    if written := ISO_DATE.fullmatch(cell):
        try:
            day = date(*map(int, written.groups()[:3]))
        except ValueError:
            raise InputError("is no date") from None
        return day.year + (day.timetuple().tm_yday - 1) / (365 + calendar.isleap(day.year))
    numbers = readings(cell)
    if not numbers and ANY_DATE.fullmatch(cell):
        raise InputError("is a date that can be read in several ways: write it as 1900-12-31")
    if not numbers:
        raise InputError("is not a number: leave a missing one blank, or write NA")
    if mark not in numbers:
        name = "point" if mark == "." else "comma"
        raise InputError(f"does not have a decimal {name}, as the numbers round it do")
    if abs(numbers[mark]) > LARGEST:
        raise InputError(f"is past the limit of {LARGEST:,.0f}")
    return numbers[mark]
