"""A parameter is declared once, here or in `traits`. Checks, sliders, files and `--set` follow."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, cast

from domain.errors import InputError
from domain.ocean.model.arrays import GENES
from domain.ocean.refusals import SettingError, shown
from domain.ocean.scenario.names import label_of, species_name, standard_key
from domain.words import as_sentence

MAX_SIDE = 4096
MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript holds exactly
MAX_TRAIT = 10_000
WATER_SYMBOL = "."
NO_GENES = "none"  # stands for an empty list of genes, where that cannot be written
GROUPED_DIGITS = re.compile(r"[+-]?[1-9]\d{0,2}([.,'\u2019\s]\d{3})+")  # 1.000 is 1, or 1000


@dataclass(frozen=True)
class Parameter:
    key: str
    label: str
    help: str
    kind: Literal["number", "choice", "names", "genes", "symbol", "colour"] = "number"
    live: bool = True  # False if changing it needs a new ocean
    default: Any = None
    limits: tuple[float, float] = (0, 0)
    slider: tuple[float, float] | None = None
    whole: bool = True  # False if the number may have decimals
    choices: tuple[int | str, ...] = ()
    group: str | None = None  # the folded section of a page that holds this optional parameter
    needs: str | None = None  # the parameter has no effect while this trait is off
    unless: str | None = None  # the parameter has no effect while this trait is on

    def check(self, value: object, owner: str = "", label: str | None = None) -> Any:
        """Return the value in its standard form. Text is read as a person would type it.

        A refusal names `owner`, the species that has the parameter, by its `label` if one is given.
        """
        try:
            return getattr(self, f"_as_{self.kind}")(value)
        except InputError as error:
            key = f"{owner}.{self.key}" if owner else self.key
            subject = self._subject(label or label_of(owner))
            raise SettingError(key, str(error), as_sentence(f"{subject} {error}")) from None

    def _subject(self, whose: str) -> str:
        if not whose:
            return self.label or label_of(self.key)
        return f"{whose}'s “{self.label}”" if " " in self.label else f"{whose}'s {self.label}"

    def to_dict(self) -> dict[str, Any]:
        fields = vars(self) | {"slider": self.slider or self.limits}
        unused = ["needs", "unless", *(key for key in ("choices", "group") if not fields[key])]
        if self.kind != "number":
            unused += ["limits", "slider", "whole"]
        return {key: plain(value) for key, value in fields.items() if key not in unused}

    def _as_number(self, value: object) -> float:
        number = _whole_number(value) if self.whole else _decimal_number(value)
        if not self.limits[0] <= number <= self.limits[1]:
            least, most = (f"{limit:,}".removesuffix(".0") for limit in self.limits)
            raise InputError(f"must be from {least} to {most}, not {shown(value)}")
        return number if self.whole else float(number)

    def _as_choice(self, value: object) -> int | str:
        for choice in self.choices:
            if str(choice) == str(value).strip().lower():
                return choice
        raise InputError(f"must be {' or '.join(map(str, self.choices))}, not {shown(value)}")

    def _as_names(self, value: object) -> tuple[str, ...]:
        listed = _listed(value, "species' names")
        names = (getattr(each, "species", each) for each in listed)  # a class stands for its name
        return tuple(sorted(set(map(species_name, names))))

    def _as_genes(self, value: object) -> tuple[str, ...]:
        genes = set(map(standard_key, _listed(value, "traits"))) - {NO_GENES}
        if others := genes - set(GENES):
            raise InputError(f"can list only {', '.join(GENES)}, not {shown(min(others))}")
        return tuple(sorted(genes))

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


def _listed(value: object, what: str) -> Collection[object]:
    if isinstance(value, str):
        return [name for name in re.split(r"[,;+\[\]\"']", value) if name.strip()]
    if not isinstance(value, list | tuple | set | frozenset):
        raise InputError(f"must be a list of {what}, not {shown(value)}")
    return value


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


def check_geometry(**settings: object) -> dict[str, Any]:
    checked = {key: SETTINGS[key].check(value) for key, value in settings.items()}
    if checked["edges"] == "wrap" and min(checked["width"], checked["height"]) < 3:
        cause = "an ocean that wraps needs at least 3 cells a side"
        raise SettingError("edges", cause, as_sentence(cause))
    return checked


def check_number(key: str, value: object, least: int, most: int) -> int:
    """Check a whole number that is not a setting, such as a step to go back to."""
    return int(Parameter(key, label="", help="", limits=(least, most)).check(value))


def _whole_number(value: object) -> int:
    number = value
    if isinstance(value, str):
        _check_not_grouped(value.strip())
        with suppress(ValueError):
            number = int(value)
    if isinstance(number, bool) or not isinstance(number, Real) or number % 1 != 0:
        raise InputError(f"must be a whole number, not {shown(value)}")
    return int(number)  # type: ignore[call-overload, no-any-return]


def _decimal_number(value: object) -> float:
    number = value
    if isinstance(value, str):
        with suppress(ValueError):
            number = float(value)
    if isinstance(number, bool) or not isinstance(number, Real):
        raise InputError(f"must be a number such as 0.5, with a point, not {shown(value)}")
    return cast(float, number)


def _check_not_grouped(text: str) -> None:
    if GROUPED_DIGITS.fullmatch(text):
        digits = shown(re.sub(r"\D", "", text))[1:-1]
        raise InputError(
            f"must be in digits only, not {shown(text)}, which may have a thousands separator:"
            f" if so, write {digits}"
        )


def plain(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
