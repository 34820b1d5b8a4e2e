"""Attributes that an object does not hold itself: its species' traits, and its own clocks."""

from __future__ import annotations

import math
from copy import copy
from numbers import Real
from typing import Any, Self

from domain.errors import InputError
from domain.ocean.model.arrays import GENES, MOST_ENERGY, UNIT
from domain.ocean.model.trait_table import in_units
from domain.ocean.scenario.parameters import MAX_TRAIT, Parameter, check_number
from domain.ocean.scenario.python_class import OwnTrait
from domain.ocean.scenario.traits import OFF, TRAITS

ENERGY = Parameter("energy", "energy", "", limits=(-math.inf, math.inf), whole=False)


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


class OptionalTrait(OfSpecies):
    """A trait that can be off, when its name is free for any use. If it evolves, it is a gene."""

    def __get__(self, member: Any, owner: type) -> Any:
        if member is None:
            return self.default
        if self.key in vars(member):
            return vars(member)[self.key]
        if self._evolves_in(member):
            return int(_body_of(member)["genes"][GENES.index(self.key)]) / UNIT
        return super().__get__(member, owner)

    def __set__(self, member: Any, value: Any) -> None:
        if self._evolves_in(member):
            gene = in_units(TRAITS[self.key].check(value))
            _body_of(member)["genes"][GENES.index(self.key)] = gene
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
            return int(_body_of(creature)["energy"]) / UNIT
        if "energy" not in vars(creature):
            raise AttributeError(f"a {owner.__name__} has no energy unless its species has a gain")
        return vars(creature)["energy"]

    def __set__(self, creature: Any, amount: Any) -> None:
        if _traits_of(creature).get("gain"):
            _body_of(creature)["energy"] = in_units(min(max(ENERGY.check(amount), 0), MOST_ENERGY))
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
        creature._object_cache.clocks[self.name][_slot_of(creature)] = steps


def _traits_of(member: Any) -> Any:
    return member._kind.traits if hasattr(member, "_kind") else {}


def _body_of(creature: Any) -> Any:
    return creature._object_cache.engine.world.bodies[_slot_of(creature)]


def _slot_of(creature: Any) -> int:
    slot: int = creature._object_cache.occupant[creature.cell._index]
    return slot
