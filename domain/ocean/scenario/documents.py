"""Reading and writing TOML, and turning pydantic's errors into one line."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import tomli_w
from pydantic import ValidationError

from domain.errors import InputError
from domain.ocean.refusals import shown
from domain.ocean.scenario.parameters import GROUPED_DIGITS
from domain.text import text_of
from domain.validation import complaint_about

MAX_FILE_BYTES = 40_000_000  # twice the largest map
COMMON_MISTAKES = {
    r"[\u2018\u2019\u201c\u201d]": 'use straight quotes (")',
    "^```": "leave out the lines of backticks",
    "\xa0": "it has a non-breaking space; use a plain one",
    r"^\w+\s*:": "write key = value",
    r"^\[.*\w \w|^\w+ \w[^=]*=": "join the words of a name with _",
    r"=\s*\d+([,'\s]|\.\d+[.,])\d": "write a number in digits only",
    r"=\s*\[?\s*([^\W\d]|#)": "put text in quotes",
}


def read_toml(source: str | bytes) -> dict[str, Any]:
    if len(source) > MAX_FILE_BYTES:
        raise InputError(f"a scenario file is at most {MAX_FILE_BYTES // 10**6} MB")
    text = text_of(source)
    try:
        document = tomllib.loads(text, parse_float=_decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}{_advice_on(text, str(error))}") from None
    if not document:
        raise InputError("the file is empty: a scenario needs a table such as [species.prey]")
    return document


def _decimal(text: str) -> float | str:
    """Parse a float, but leave one like 1.000 as text, for the check of its key to refuse."""
    return text if GROUPED_DIGITS.fullmatch(text) else float(text)


def _advice_on(text: str, complaint: str) -> str:
    """Quote the line that the parser complains of, with advice if the mistake is a common one."""
    if not (place := re.search(r"\(at line (\d+), column \d+\)$", complaint)):
        return ""
    line = text.split("\n", int(place[1]))[int(place[1]) - 1].strip()[:200]
    advice = [advice for mistake, advice in COMMON_MISTAKES.items() if re.search(mistake, line)]
    return ": ".join([f" in {shown(line)}", *advice[:1]])


def write_toml(document: dict[str, Any]) -> str:
    for key in document.keys() & {"map", "plankton_map"}:
        document = document | {key: document[key] + "\n"}  # the closing quotes stand below it
    if fields := document.get("field_maps"):
        document = document | {"field_maps": {name: f"{fields[name]}\n" for name in fields}}
    return tomli_w.dumps(document, multiline_strings=True)


@contextmanager
def explained() -> Iterator[None]:
    """Turn a ValidationError into an InputError that gives the first key and cause."""
    try:
        yield
    except ValidationError as invalid:
        first = invalid.errors()[0]
        if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
            raise copy(cause) from None  # the original would be in its own context, unpicklable
        where = shown(".".join(map(str, first["loc"])))[1:-1] or "change"
        complaint = complaint_about(first)[:200].encode("unicode_escape").decode()
        raise InputError(f"{where}: {complaint}") from None
