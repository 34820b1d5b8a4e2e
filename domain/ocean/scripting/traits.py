"""Attributes that an object does not hold itself: its species' traits, and its own clocks."""

from __future__ import annotations

from copy import copy
from numbers import Real
from typing import Any, Self

from domain.errors import InputError
from domain.ocean.scenario.parameters import MAX_TRAIT, check_number
from domain.ocean.scenario.python_class import OwnTrait


class OfSpecies:
    """On a class it gives the default, and on an object the value in that object's ocean."""

    def __init__(self, default: Any, key: str = "") -> None:
        self.default, self.key = default, key

    def with_default(self, default: Any) -> Self:
        other = copy(self)
        other.default = default
        return other

    def __get__(self, member: Any, owner: type) -> Any:
        try:
            return member._kind.traits[self.key]
        except (AttributeError, KeyError):
            return self.default

    def __set__(self, member: Any, value: object) -> None:
        raise AttributeError(
            f"{self.key} belongs to the species: use ocean.set_traits(),"
            " or give this one's own number another name"
        )


class Trait(OfSpecies):
    """A number of a species: a slider on the page, a key for `--set`, and an axis for sweeps.

    It takes decimals if any of these three numbers has them.
    """

    def __init__(self, default: float, least: float, most: float, help: str = "") -> None:
        numbers = (default, least, most)
        if not all(isinstance(each, Real) and not isinstance(each, bool) for each in numbers):
            raise InputError("a Trait takes three numbers: its default, its least and its most")
        if not (least <= default <= most and least < most):
            raise InputError(f"a Trait's default, {default}, must be from {least} up to {most}")
        number = float if any(isinstance(each, float) for each in numbers) else int
        super().__init__(number(default))
        self.declaration = OwnTrait(
            least=number(least), most=number(most), whole=number is int, help=help
        )


class Clock:
    """A number of steps that each creature counts for itself."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, creature: Any, owner: type) -> Any:
        if creature is None:
            return self
        return creature._views.clocks[self.name][_slot_of(creature)]

    def __set__(self, creature: Any, steps: int) -> None:
        steps = check_number(self.name, steps, 0, 2 * MAX_TRAIT)
        creature._views.clocks[self.name][_slot_of(creature)] = steps


def _slot_of(creature: Any) -> int:
    slot: int = creature._views.occupant[creature.cell._index]
    return slot
