"""Attributes that an object does not hold itself: its species' traits, and its own clocks."""

from __future__ import annotations

import inspect
import math
from copy import copy
from numbers import Real
from traceback import walk_stack
from typing import Any, Self

from domain.errors import InputError
from domain.ocean.model.arrays import ENERGY, GENES, MOST_ENERGY, UNIT
from domain.ocean.model.bodies import in_units
from domain.ocean.scenario.parameters import MAX_SEED, MAX_TRAIT, Parameter, check_number
from domain.ocean.scenario.python_class import LONGEST_HELP, OwnTrait
from domain.ocean.scenario.traits import OFF, TRAITS

Place = tuple[str, int, str]  # in a user's code: the file, the line and the function

ANY_ENERGY = Parameter("energy", "energy", "", limits=(-math.inf, math.inf), whole=False)


class OfSpecies:
    """A trait as an attribute: the default on a class, and its ocean's value on an object."""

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
        member._set_shared_trait(self.key, value)


class Trait(OfSpecies):
    """A number of a species or an ocean: a slider, a key for `--set`, and an axis for sweeps.

    It takes decimals if any of these three numbers has them.
    """

    def __init__(self, default: float, least: float, most: float, help: str = "") -> None:
        check_range(type(self).__name__, default, least, most, help)
        number = float if any(isinstance(each, float) for each in (default, least, most)) else int
        super().__init__(number(default))
        self.place = place_of_caller()
        self.declaration = OwnTrait(
            least=number(least), most=number(most), whole=number is int, help=help
        )


def check_range(what: str, default: Any, least: Any, most: Any, help: object) -> None:
    """Check the arguments of a Trait, a Gene or a Field."""
    numbers = (default, least, most)
    if not all(isinstance(each, Real) and not isinstance(each, bool) for each in numbers):
        raise InputError(f"a {what} takes three numbers: its default, its least and its most")
    if not (least <= default <= most and least < most):
        raise InputError(f"a {what}'s default, {default}, must be from {least} up to {most}")
    if max(-least, most) > MAX_SEED:
        raise InputError(f"a {what} stays between -{MAX_SEED:,} and {MAX_SEED:,}")
    if not isinstance(help, str) or len(help) > LONGEST_HELP:
        raise InputError(f"a {what}'s help is a text of at most {LONGEST_HELP} letters")


def place_of_caller() -> Place:
    """Find the line of the user's own code that has led here."""
    frames = walk_stack(inspect.currentframe())
    frame, line = next(it for it in frames if it[0].f_globals.get("__package__") != __package__)
    return frame.f_code.co_filename, line, frame.f_code.co_name


class OptionalTrait(OfSpecies):
    """A trait that can be off, when its name is free for any use. If it evolves, it is a gene."""

    def __get__(self, member: Any, owner: type) -> Any:
        if member is None:
            return self.default
        if self.key in vars(member):
            return vars(member)[self.key]
        if self._evolves_in(member):
            return read_body(member, GENES.index(self.key)) / UNIT
        return super().__get__(member, owner)

    def __set__(self, member: Any, value: Any) -> None:
        if self._evolves_in(member):
            write_body(member, GENES.index(self.key), in_units(TRAITS[self.key].check(value)))
        elif super().__get__(member, type(member)) == OFF[self.key]:
            vars(member)[self.key] = value
        else:
            super().__set__(member, value)

    def _evolves_in(self, member: Any) -> bool:
        return self.key in _traits_of(member).get("evolves", ())


def stock_trait(key: str, default: Any) -> OfSpecies:
    return (OptionalTrait if key in OFF else OfSpecies)(default, key)


class Energy:
    """A creature's energy in the kernel. Without a `gain`, the name is free for any use.

    Spending more than it has leaves it none, and it starves in its next turn.
    """

    def __get__(self, creature: Any, owner: type) -> Any:
        if creature is None:
            return self
        if _traits_of(creature).get("gain"):
            return read_body(creature, ENERGY) / UNIT
        if "energy" not in vars(creature):
            raise AttributeError(f"a {owner.__name__} has no energy unless its species has a gain")
        return vars(creature)["energy"]

    def __set__(self, creature: Any, amount: Any) -> None:
        if _traits_of(creature).get("gain"):
            energy = min(max(ANY_ENERGY.check(amount), 0), MOST_ENERGY)
            write_body(creature, ENERGY, in_units(energy))
        else:
            vars(creature)["energy"] = amount


class Clock:
    """A number of steps that each creature counts for itself."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, creature: Any, owner: type) -> Any:
        if creature is None:
            return self
        return creature._object_cache.clocks[self.name][_slot_of(creature)]

    def __set__(self, creature: Any, steps: int) -> None:
        steps = check_number(self.name, steps, 0, 2 * MAX_TRAIT)
        creature._object_cache.check_may_change()
        creature._object_cache.clocks[self.name][_slot_of(creature)] = steps


def _traits_of(member: Any) -> Any:
    return member._kind.traits if hasattr(member, "_kind") else {}


def read_body(member: Any, column: int) -> int:
    cache = member._object_cache
    value: int = cache.bodies[cache.occupant[(member._cell or member.cell)._index], column]
    return value


def write_body(member: Any, column: int, value: int) -> None:
    member._object_cache.check_may_change()
    member._object_cache.bodies[_slot_of(member), column] = value


def _slot_of(creature: Any) -> int:
    slot: int = creature._object_cache.occupant[creature.cell._index]
    return slot
