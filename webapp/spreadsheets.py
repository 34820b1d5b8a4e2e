"""Tables as CSV files, in which a visitor's text stays text."""

import csv
import io
from collections.abc import Iterable, Mapping
from itertools import chain

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(kept_as_text, row) for row in rows)
    return text.getvalue().encode()


def columns_as_csv(columns: Mapping[str, Iterable[object]]) -> bytes:
    return as_csv(chain([columns], zip(*columns.values(), strict=True)))


def kept_as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
