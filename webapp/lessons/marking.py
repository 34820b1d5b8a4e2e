"""Numbers in answers: the right one with its tolerance, and whatever a pupil has typed."""

import math
import re
import unicodedata
from typing import NamedTuple

from domain.charts.numbers import LARGEST, DecimalMark, readings
from domain.errors import InputError

NUMBER = r"[-+]?[.,]?\d(?:\d|[.,]\d|[\s'\u2019]\d{3}(?!\d))*(?:[eE][-+]?\d{1,2})?"
TOLERANCE = re.compile(r"(?:±|\+ ?/? ?-) ?")
RIGHT_NUMBER = re.compile(rf"({NUMBER})[^\d±+]*")  # a unit or a full stop may follow
ALLOWANCE = re.compile(rf"({NUMBER})\s*(%?)\D*")
ONE_NUMBER = re.compile(rf"\D*?({NUMBER})\D*")
# Arabic separators, and the dashes that word processors and phones make of a minus.
PLAIN_SIGNS = str.maketrans("\u066b\u066c\u2212\u2010\u2013\u2014", ".,----")
SPACED_MINUS = re.compile(r"^- (?=\d)")
POWER = re.compile("[\u00b2\u00b3\u00b9\u2070\u2074-\u2079]+")
POWER_OF_A_UNIT = re.compile(rf"(?<=[a-zA-Z]){POWER.pattern}")
BAD_TOLERANCE = "Write a number with a tolerance as in **88 ± 3** or **88 +- 5%**."


class RightNumber(NamedTuple):
    value: float
    tolerance: float = 0
    has_tolerance: bool = False

    def accepts(self, number: float) -> bool:
        miss = abs(number - self.value)
        return miss <= self.tolerance or math.isclose(miss, self.tolerance)

    def describe(self) -> str:
        least, most = self.value - self.tolerance, self.value + self.tolerance
        return f"{least:.12g} to {most:.12g}" if self.tolerance else f"{self.value:.12g}"


def right_number_in(bold: str, mark: DecimalMark) -> RightNumber | None:
    """Read the bold words that begin an answer, such as "88 ± 3.", if they are a number.

    The lesson's decimal `mark` decides what 1,103 means.
    """
    number, *tolerance = TOLERANCE.split(in_plain_digits(bold), maxsplit=1)
    found = RIGHT_NUMBER.fullmatch(number)
    value = _value_of(found[1], mark) if found else None
    if value is None or not tolerance:
        return None if value is None else RightNumber(value)
    found = ALLOWANCE.fullmatch(tolerance[0])
    if not found or (allowed := _value_of(found[1], mark)) is None or allowed < 0:
        raise InputError(BAD_TOLERANCE)
    is_share = found[2] == "%" and "%" not in number
    return RightNumber(value, abs(value) * allowed / 100 if is_share else allowed, True)


def number_in(answer: str, near: RightNumber | None, mark: DecimalMark = ".") -> float | None:
    """Give the one number in an answer such as "about 88 steps", or None.

    One such as 1.103 has two meanings. The one that is `near` the right number is taken, if there
    is such a number, and else the one with this decimal `mark`.
    """
    if not (found := ONE_NUMBER.fullmatch(in_plain_digits(answer))):
        return None
    if near is None:
        return _value_of(found[1], mark)
    return min(_meanings(found[1]).values(), key=lambda it: abs(it - near.value), default=None)


def numbers_as_written(text: str) -> list[str]:
    return re.findall(NUMBER, in_plain_digits(text))


def in_plain_digits(text: str) -> str:
    """Write the digits of any script as 0 to 9, with plain signs and single spaces.

    The ² of m² is no digit, and 10² does not become 102.
    """
    text = POWER.sub(r"^\g<0>", POWER_OF_A_UNIT.sub("", text))
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(PLAIN_SIGNS).split())
    return SPACED_MINUS.sub("-", "".join(str(unicodedata.decimal(each, each)) for each in plain))


def _value_of(number: str, mark: DecimalMark) -> float | None:
    meanings = _meanings(number)
    return meanings.get(mark, next(iter(meanings.values()), None))


def _meanings(number: str) -> dict[DecimalMark, float]:
    return {mark: value for mark, value in readings(number).items() if abs(value) <= LARGEST}
