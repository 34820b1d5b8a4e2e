"""Every parameter, declared once. Checks, sliders, files and `--set` all come from here.

The default of a trait differs from species to species, so it is an attribute of the class.
"""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from domain.errors import InputError

MAX_SIDE = 4096
MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript holds exactly
MAX_TRAIT = 10_000
WATER_SYMBOL = "."
SPELLINGS = {"color": "colour", "neighbors": "neighbours"}


@dataclass(frozen=True)
class Parameter:
    key: str
    label: str
    help: str
    kind: Literal["number", "choice", "names", "symbol", "colour"] = "number"
    live: bool = True  # or else a change needs a new ocean
    default: Any = None
    limits: tuple[int, int] = (0, 0)
    slider: tuple[int, int] | None = None
    choices: tuple[int | str, ...] = ()

    def check(self, value: object, owner: str = "") -> Any:
        """The value in its standard form. Text is read as a person would type it."""
        try:
            return getattr(self, f"_as_{self.kind}")(value)
        except InputError as error:
            raise InputError(f"{owner}{'.' if owner else ''}{self.key}: {error}") from None

    def to_dict(self) -> dict[str, Any]:
        fields = vars(self) | {"slider": self.slider or self.limits}
        unused = {"number": ["choices"], "choice": ["limits", "slider"]}
        dropped = unused.get(self.kind, ["choices", "limits", "slider"])
        return {key: plain(value) for key, value in fields.items() if key not in dropped}

    def _as_number(self, value: object) -> int:
        return _whole_number(value, *self.limits)

    def _as_choice(self, value: object) -> int | str:
        for choice in self.choices:
            if str(choice) == str(value).strip().lower():
                return choice
        raise InputError(f"must be {' or '.join(map(str, self.choices))}, not {shown(value)}")

    def _as_names(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str):
            value = [name for name in re.split(r"[,;+\[\]\"']", value) if name.strip()]
        if not isinstance(value, list | tuple | set | frozenset):
            raise InputError(f"must be a list of species' names, not {shown(value)}")
        names = (getattr(each, "species", each) for each in value)  # a class stands for its name
        return tuple(sorted(set(map(species_name, names))))

    def _as_symbol(self, value: object) -> str:
        if isinstance(value, str) and len(value) == 1 and value != WATER_SYMBOL:
            narrow = unicodedata.east_asian_width(value) not in "WF"
            if narrow and unicodedata.category(value)[0] in "LNPS":
                return value
        raise InputError(f"must be one narrow character other than '.', not {shown(value)}")

    def _as_colour(self, value: object) -> str:
        if isinstance(value, str) and re.fullmatch("#[0-9a-fA-F]{6}", value.strip()):
            return value.strip().lower()
        raise InputError(f"must look like #ff8800, not {shown(value)}")


def by_key(*parameters: Parameter) -> dict[str, Parameter]:
    return {parameter.key: parameter for parameter in parameters}


SETTINGS = by_key(
    Parameter(
        "width",
        "Width",
        "Cells from left to right.",
        live=False,
        default=120,
        limits=(1, MAX_SIDE),
        slider=(10, 1000),
    ),
    Parameter(
        "height",
        "Height",
        "Cells from top to bottom.",
        live=False,
        default=80,
        limits=(1, MAX_SIDE),
        slider=(10, 1000),
    ),
    Parameter(
        "edges",
        "Edges",
        "Walls stop a creature; with wrap it comes back on the other side.",
        kind="choice",
        default="walls",
        choices=("walls", "wrap"),
    ),
    Parameter(
        "neighbours",
        "Neighbours",
        "The cells within reach: 8 with the diagonals, 4 without.",
        kind="choice",
        default=8,
        choices=(8, 4),
    ),
)
SEED = Parameter(
    "seed", "Seed", "The same seed gives the same history.", live=False, limits=(0, MAX_SEED)
)
COUNT = Parameter(
    "count",
    "count",
    "How many are scattered at the start, besides any that are painted.",
    live=False,
    limits=(0, MAX_SIDE**2),
)
TRAITS = by_key(
    Parameter(
        "lifespan",
        "lifespan",
        "The steps that it lives, unless it starves or is eaten.",
        limits=(1, MAX_TRAIT),
        slider=(1, 200),
    ),
    Parameter(
        "breed_every",
        "breed every",
        "The steps from its birth to its first young, and from each young to the next.",
        limits=(1, MAX_TRAIT),
        slider=(1, 60),
    ),
    Parameter(
        "starve_after",
        "starve after",
        "The steps that it survives without food.",
        limits=(1, MAX_TRAIT),
        slider=(1, 40),
    ),
    Parameter(
        "fed_for",
        "fed for",
        "The steps after a meal in which it can still breed. Birth counts as a meal.",
        limits=(0, MAX_TRAIT),
        slider=(0, 20),
    ),
    Parameter("eats", "eats", "The species that it hunts.", kind="names"),
    Parameter("shelters", "shelters", "The species that cannot be eaten beside it.", kind="names"),
    Parameter("symbol", "symbol", "Its character in a map drawn as text.", kind="symbol"),
    Parameter("colour", "colour", "Its colour on the map and the charts.", kind="colour"),
)


def check_geometry(**settings: object) -> dict[str, Any]:
    checked = {key: SETTINGS[key].check(value) for key, value in settings.items()}
    if checked["edges"] == "wrap" and min(checked["width"], checked["height"]) < 3:
        raise InputError("edges: an ocean that wraps needs at least 3 cells a side")
    return checked


def check_number(key: str, value: object, least: int, most: int) -> int:
    """For a number that is no setting, such as a step to go back to."""
    return int(Parameter(key, label="", help="", limits=(least, most)).check(value))


def _whole_number(value: object, least: int, most: int) -> int:
    number = value
    if isinstance(value, str):
        with suppress(ValueError):
            number = int(value)
    if isinstance(number, bool) or not isinstance(number, Real) or number % 1 != 0:
        raise InputError(f"must be a whole number, not {shown(value)}")
    if not least <= (whole := int(number)) <= most:  # type: ignore[call-overload]
        raise InputError(f"must be from {least:,} to {most:,}, not {shown(value)}")
    return int(whole)


def standard_key(text: object) -> str:
    """'Breed every' and 'breed-every' are both breed_every."""
    key = re.sub(r"[\s-]+", "_", str(text).strip().lower())
    return SPELLINGS.get(key, key)


def species_name(text: object) -> str:
    if isinstance(text, str) and re.fullmatch(r"[^\W\d]\w{0,39}", name := standard_key(text)):
        return name
    raise InputError(
        f"{shown(text)} cannot name a species: use up to 40 letters and digits, a letter first"
    )


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def unknown(key: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a `word` that is none of the `known`, with the likeliest of them."""
    known, where = list(known), shown(key)[1:-1]
    if close := difflib.get_close_matches(word[:100], known, n=1):
        return InputError(f"{where}: did you mean {close[0]}?")
    return InputError(f"{where}: {shown(word)} is not one of {', '.join(known) or 'any here'}")


def shown(value: object) -> str:
    """A user's value, short and on one line, with no control characters."""
    short = reprlib.Repr()
    short.maxstring = 90
    return short.repr(value)


def plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
