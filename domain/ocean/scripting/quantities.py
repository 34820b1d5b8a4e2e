"""What a model declares besides traits: states, genes, fields and measures.

A state or a gene is a column of the engine's bodies, and a field is one of its arrays, so counting,
drawing and saving them takes no Python for each fish or cell.
"""

import inspect
import math
import re
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import UNIT
from domain.ocean.model.bodies import Limits, in_units
from domain.ocean.refusals import shown
from domain.ocean.scenario.python_class import (
    LONGEST_HELP,
    MAX_VALUES,
    OwnField,
    OwnMeasure,
    OwnState,
)
from domain.ocean.scripting.traits import (
    Place,
    Trait,
    check_range,
    place_of_caller,
    read_body,
    write_body,
)

LARGEST_MEASURE = 1e150  # so that a variance still fits in a float
STATE_EXAMPLE = 'State(well="#2e9e44", ill="#d62728")'


class Gene(Trait):
    """A number that each fish has for itself. Its young inherit it, changed by the `mutation`."""

    def __init__(self, default: float, least: float, most: float, help: str = "") -> None:
        check_range("Gene", default, least, most, help)
        super().__init__(float(default), least, most, help)
        self.declaration.check_as_gene()

    def __get__(self, fish: Any, owner: type) -> Any:
        if fish is None:
            return self.default
        return read_body(fish, fish._kind.columns[self.key]) / UNIT

    def __set__(self, fish: Any, value: Any) -> None:
        gene = checked_number(self.key, value, (self.declaration.least, self.declaration.most))
        write_body(fish, fish._kind.columns[self.key], in_units(gene))


class Quantity:
    """A declaration that knows its name, and the line that it stands on."""

    name = ""
    place: Place

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class State(Quantity):
    """One of a few named values, each with its colour. Every fish is born with the first."""

    def __init__(self, /, *unnamed: object, **colours: str) -> None:
        if unnamed or not colours:
            raise InputError(f"a State gives each value a colour, as in {STATE_EXAMPLE}")
        if len(colours) > MAX_VALUES:
            raise InputError(f"a State has at most {MAX_VALUES} values, not {len(colours)}")
        for value, colour in colours.items():
            if not (isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour)):
                raise InputError(
                    f"the colour of {value} must look like #ff8800, not {shown(colour)}"
                )
        self.place = place_of_caller()
        self.values = tuple(colours)
        self.colours = tuple(colour.lower() for colour in colours.values())

    @property
    def declaration(self) -> OwnState:
        return OwnState(name=self.name, values=self.values, colours=self.colours)

    def __get__(self, fish: Any, owner: type) -> Any:
        if fish is None:
            return self
        return self.values[read_body(fish, fish._kind.columns[self.name])]

    def __set__(self, fish: Any, value: str) -> None:
        if not isinstance(value, str) or value not in self.values:
            choices = " or ".join(map(repr, self.values))
            raise InputError(f"{self.name} must be {choices}, not {shown(value)}")
        write_body(fish, fish._kind.columns[self.name], self.values.index(value))


class Field(Quantity):
    """A number in every cell, read and set as `cell.reserve`. It tints the water.

    On the ocean it is a copy of the whole field, indexed [y, x], and can be set all at once.
    """

    def __init__(self, default: float, least: float, most: float, help: str = "") -> None:
        check_range("Field", default, least, most, help)
        self.place = place_of_caller()
        self.default, self.limits, self.help = float(default), (float(least), float(most)), help

    @property
    def declaration(self) -> OwnField:
        least, most = self.limits
        return OwnField(
            name=self.name, default=self.default, least=least, most=most, help=self.help
        )

    def __get__(self, ocean: Any, owner: type) -> Any:
        if ocean is None:
            return self
        values = self._map_of(ocean).copy()
        values.flags.writeable = False  # or a change to it would be lost without a word
        return values

    def __set__(self, ocean: Any, values: Any) -> None:
        ocean._object_cache.check_may_change()
        given, own = np.asarray(values), self._map_of(ocean)
        if given.dtype.kind not in "biuf" or given.shape not in ((), own.shape):
            wanted = f"one number, or {ocean.height} rows of {ocean.width}"
            raise InputError(f"the whole field {self.name} takes {wanted}, not {shown(values)}")
        for extreme in given.min(), given.max():
            checked_number(self.name, extreme.item(), self.limits)
        own[:] = given

    def _map_of(self, ocean: Any) -> Any:
        return ocean._engine.world.as_map(ocean._engine.fields[self.name])


class Measure(Quantity):
    """A method that gives a number after each step. It may look, but not change or draw."""

    def __init__(self, method: Callable[[Any], object]) -> None:
        if not inspect.isfunction(method) or not takes_only_self(method):
            raise InputError("@measure goes above a method such as `def catch(self):`")
        self.method = method
        self.place = method.__code__.co_filename, place_of_caller()[1], method.__name__

    @property
    def declaration(self) -> OwnMeasure:
        return OwnMeasure(name=self.name, help=(inspect.getdoc(self.method) or "")[:LONGEST_HELP])

    def __get__(self, ocean: Any, owner: type) -> Any:
        return self if ocean is None else self.method(ocean)

    def __set__(self, ocean: Any, value: object) -> None:
        raise InputError(f"{self.name} is a measure, so give this attribute another name")

    def number_from(self, value: Any) -> float | None:
        """Check what the method returned. None and NaN both mean that there is no value."""
        if is_number(value) and not abs(value) > LARGEST_MEASURE:
            return None if math.isnan(value) else float(value)
        if value is None:
            return None
        wrong = f"the measure {self.name} must return a number or None, not {shown(value)}"
        raise MistakeAt(self.place, wrong)


measure = Measure


class MistakeAt(InputError):
    """A mistake in a user's code that is found once its line has been left."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.place_in_species, self.message = place, message

    def __str__(self) -> str:
        return self.message


def is_number(value: object) -> bool:
    return isinstance(value, (float, int, Real, np.bool_))  # the first two are quicker to test


def checked_number(name: str, value: Any, limits: Limits) -> float:
    least, most = limits
    if is_number(value) and least <= value <= most:
        return float(value)
    raise InputError(f"{name} must be a number from {least:g} to {most:g}, not {shown(value)}")


def takes_only_self(method: Callable[..., object]) -> bool:
    try:
        inspect.signature(method).bind("self")
    except TypeError:
        return False
    return True
