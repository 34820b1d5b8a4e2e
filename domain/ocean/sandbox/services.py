"""What Python works out for the machine: texts, and the rare cases of numbers.

Each service is CPython's own function on copies of plain values, so the two cannot disagree.
None is given anything that leads to other objects, and each whose result could be huge is checked.
"""

import math
import operator
import re
import statistics
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NoReturn

from domain.ocean.sandbox.errors import CodeError, not_here
from domain.ocean.sandbox.memory import MAX_TEXT, Thing, kind_of
from domain.ocean.sandbox.vocabulary import MATH_SERVICES, STATISTICS_SERVICES
from domain.ocean.scripting.draws import NORMAL

Service = Callable[..., object]

LONGEST_PRINT = 500
LARGEST_COUNT = 1000  # of digits, of a format's width, or for a factorial
TEXT_METHODS = "capitalize count endswith find index isalpha isdigit lower split startswith strip"
TEXT_METHODS += " title upper"
MATH_BY_NUMBER = (math.sqrt, math.sin, math.cos, math.exp, math.log, operator.pow, math.floor)
TOO_LONG = f"A text may have {MAX_TEXT:,} letters at most."

_printer: ContextVar[Callable[[str], object]] = ContextVar("printer", default=lambda _: None)


@contextmanager
def printing_to(printer: Callable[[str], object]) -> Iterator[None]:
    """Hand over what sandboxed code prints in this block, with its line ends."""
    before = _printer.set(printer)
    try:
        yield
    finally:
        _printer.reset(before)


def _print(
    *things: object, sep: str | None = " ", end: str | None = "\n", flush: bool = False
) -> None:
    if not (isinstance(sep, str | None) and isinstance(end, str | None)):
        raise CodeError("sep and end are texts.")
    words = (" " if sep is None else sep[:LONGEST_PRINT]).join(map(_printed, things))
    cut = words[:LONGEST_PRINT] + "…" if len(words) > LONGEST_PRINT else words
    _printer.get()(_printable(cut + ("\n" if end is None else end[:LONGEST_PRINT])))


def _printable(text: str) -> str:
    if text.removesuffix("\n").isprintable():
        return text
    return "".join(it if it.isprintable() or it in "\n\t" else "?" for it in text)


def _printed(thing: object) -> str:
    is_wordless = isinstance(thing, Thing) and thing.text is None
    return f"<{kind_of(thing)}>" if is_wordless else _text(str, thing)


def _described(thing: object) -> str:
    """Spell a value for an error, or name its kind if it cannot be made a text."""
    try:
        return _text(repr, thing)[:LONGEST_PRINT]
    except CodeError:
        return f"({kind_of(thing)})"


def _text(spell: Callable[[object], str], thing: object = "") -> str:
    if _letters_in(thing) > 10 * MAX_TEXT:
        raise CodeError(TOO_LONG)
    return spell(thing)


def _letters_in(thing: object) -> int:
    """Count the letters of the texts in a value. A list may hold one long text many times."""
    if isinstance(thing, str):
        return len(thing)
    if isinstance(thing, range) or not hasattr(thing, "__iter__"):
        return 0
    return sum(map(_letters_in, thing.items() if isinstance(thing, dict) else thing))


def _format(thing: object, spec: str = "") -> str:
    _check_widths(spec)
    return format(thing, spec) if spec else _text(str, thing)


def _check_widths(spec: object) -> None:
    if any(int(digits[:9]) > LARGEST_COUNT for digits in re.findall(r"[1-9]\d*", str(spec))):
        raise CodeError(f"A format's width is {LARGEST_COUNT:,} at most.")
    if not str(spec).isascii() and re.search(r"\d", re.sub("[0-9]", "", str(spec))):
        raise CodeError("Write a format's width with the digits 0 to 9.")


def _field(thing: object, conversion: int, spec: str) -> str:
    spell = {ord("s"): str, ord("r"): repr, ord("a"): ascii}.get(conversion)
    return _format(_text(spell, thing) if spell else thing, spec)


def _join(between: str, texts: list[str]) -> str:
    if _letters_in(texts) + len(between) * (len(texts) - 1) > MAX_TEXT:
        raise CodeError(TOO_LONG)
    return between.join(texts)


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    if text.count(old) * len(new) > 10 * MAX_TEXT:
        raise CodeError(TOO_LONG)
    return text.replace(old, new, count)


def _operator(sign: str, function: Callable[..., object], *operands: Any) -> object:
    """Apply an operator to numbers and texts, unless its result would be huge."""
    kinds = " and ".join(map(kind_of, operands))
    if sign == "%" and isinstance(operands[0], str):
        raise CodeError(not_here("% after a text, for which an f-string will do,"))
    if all(isinstance(each, int | float | str) for each in operands):
        _check_size(sign, *operands)
        try:
            return function(*operands)
        except TypeError:
            pass
    advice = " Turn a number into a text with str(), or use an f-string." if "text" in kinds else ""
    if sign in ("<", "<=") and {*map(kind_of, operands)} <= {"a cell", "a fish"}:
        advice = " Compare a number of theirs, or give min(), max() or sorted() a key."
    sign = "<, >, <= or >=" if sign in ("<", "<=") else sign
    raise CodeError(f"{sign} does not work with {kinds}.{advice}")


def _check_size(sign: str, a: Any, b: Any = None) -> None:
    if sign == "*" and {type(a), type(b)} == {str, int}:
        text, count = (a, b) if isinstance(a, str) else (b, a)
        if len(text) * count > MAX_TEXT:
            raise CodeError(TOO_LONG)
    is_whole = isinstance(a, int) and isinstance(b, int)
    if is_whole and b > 64 and ((sign == "**" and abs(a) > 1) or (sign == "<<" and a)):
        raise OverflowError


def _math(which: int, x: Any, y: Any) -> object:
    if (function := MATH_BY_NUMBER[which]) is operator.pow:
        return _operator("**", function, x, y)
    return function(x)  # type: ignore[call-arg]


def _of_numbers(function: Callable[..., object], *arguments: Any, **keywords: Any) -> object:
    """Call a function of numbers, or of lists of numbers that are few enough to be quick."""
    given = [*arguments, *keywords.values()]
    lists = [each for each in given if hasattr(each, "__len__")]
    if any(len(each) > 100 * LARGEST_COUNT for each in lists):
        raise CodeError("That list is too long for this function.")
    numbers = [each for each in given if not hasattr(each, "__len__")]
    numbers += [number for each in lists for number in each]
    if wrong := [each for each in numbers if not isinstance(each, int | float | None)]:
        raise CodeError(f"{function.__name__}() needs numbers, and not {kind_of(wrong[0])}.")
    if function in (math.prod, math.lcm) and len(numbers) > LARGEST_COUNT:
        raise CodeError("That list is too long for this function.")
    if function in (statistics.stdev, statistics.pstdev) and {math.inf, -math.inf} & {*numbers}:
        raise OverflowError
    counts = {math.factorial: arguments, math.comb: arguments, round: arguments[1:]}.get(
        function, ()
    )
    if any(abs(count or 0) > LARGEST_COUNT for count in counts):
        raise OverflowError
    return function(*arguments, **keywords)


def _fail(*words: Any) -> NoReturn:
    """Stop with the library's words. A value in a list of its own is spelt as its kind."""
    raise CodeError("".join(it if isinstance(it, str) else kind_of(it[0]) for it in words))


def _raise(name: str, *things: object) -> NoReturn:
    raise CodeError(": ".join([name, *map(_printed, things)])[:LONGEST_PRINT])


def _called(function: Service) -> Service:
    """Adapt a function to the library's `_served`, which gives the arguments and the keywords."""
    return lambda arguments, keywords: function(*arguments, **keywords)


OPERATORS: dict[str, Any] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv},
    **{"//": operator.floordiv, "%": operator.mod, "**": operator.pow, "@": operator.matmul},
    **{"&": operator.and_, "|": operator.or_, "^": operator.xor, "~": operator.invert},
    **{"<<": operator.lshift, ">>": operator.rshift, "plus": operator.pos, "minus": operator.neg},
    **{"<": operator.lt, "<=": operator.le, "==": operator.eq, "in": operator.contains},
}
FUNCTIONS: dict[str, Service] = {
    **{name: partial(_of_numbers, getattr(math, name)) for name in (*MATH_SERVICES, "pow")},
    **{name: partial(_of_numbers, getattr(statistics, name)) for name in STATISTICS_SERVICES},
    **{f"str.{name}": getattr(str, name) for name in TEXT_METHODS.split()},
    **{"str.join": _join, "str.replace": _replace, "format": _format, "print": _print},
    **{"str": partial(_text, str), "repr": partial(_text, repr), "int": int, "float": float},
    "round": partial(_of_numbers, round),
}
SERVICES: dict[str, Service] = {
    **{sign: partial(_operator, sign, function) for sign, function in OPERATORS.items()},
    **{name: _called(function) for name, function in FUNCTIONS.items()},
    "f-string": lambda *texts: _join("", [*texts]),
    "field": _field,
    "letters": list,
    "length": len,
    "slice": lambda text, *ends: text[slice(*ends)],
    "indices": lambda length, *ends: slice(*ends).indices(length),
    "math": _math,
    "normal": NORMAL.inv_cdf,
    "describe": _described,
    "fail": _fail,
    "raise": _raise,
}


def in_plain_words(error: Exception) -> str:
    """Say why one of CPython's functions has refused."""
    if isinstance(error, ZeroDivisionError):
        return "This divides by zero. Ask `if` the number is 0 first."
    if isinstance(error, OverflowError):
        return "The result is too large a number."
    if str(error) == "math domain error":
        return "The function has no result for that number, as sqrt() has none for a negative one."
    words = str(error).replace("Thing", "object").removeprefix("_")
    return f"Python says: {words[:200]}."
