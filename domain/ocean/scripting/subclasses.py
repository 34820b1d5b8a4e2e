"""What a subclass has of its own: traits, and methods that a turn must call."""

import inspect
from functools import cache
from typing import Any

from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.traits import OfSpecies, Trait, stock_trait

METHODS = {  # those to override, with their parameters
    **dict.fromkeys(("__init__", "live", "die"), "self"),
    **dict.fromkeys(("choose_food", "eat"), "self food"),
    **dict.fromkeys(("move", "breed"), "self cell"),
    "on_birth": "self parent",
    "choose_move": "self cells",
}
BIRTH = ("__init__", "on_birth")
ACTIONS = ("choose_food", "eat", "choose_move", "move", "breed", "die")
STOCK_MODULES = ("domain.ocean.scripting.objects", "builtins")


def own_classes(cls: type) -> list[type]:
    """List the class and its ancestors, leaving out those that no user wrote."""
    return [base for base in cls.__mro__ if base.__module__ not in STOCK_MODULES]


def _is_own(cls: type, name: str) -> bool:
    return next(base for base in cls.__mro__ if name in vars(base)).__module__ not in STOCK_MODULES


def adopt_traits(cls: type) -> None:
    """Turn each plain default of a trait, such as `lifespan = 30`, into an OfSpecies."""
    inherited = _declared(cls)
    for name in {*TRAITS, *inherited}:
        given = inspect.getattr_static(cls, name, OfSpecies)
        if name in TRAITS and isinstance(given, Trait):
            setattr(cls, name, stock_trait(name, given.default))
        elif isinstance(given, OfSpecies):
            given.key = standard_key(name)
        elif given is not OfSpecies and not hasattr(given, "__get__"):
            setattr(cls, name, inherited.get(name, stock_trait(name, None)).with_default(given))


def _declared(cls: type) -> dict[str, OfSpecies]:
    members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
    return {name: each for name, each in members if isinstance(each, OfSpecies)}


def traits_of(cls: type) -> dict[str, OfSpecies]:
    """Return a class's traits by key, with the stock ones first."""
    adopt_traits(cls)  # a default may have been assigned since
    found = _declared(cls)
    names = (name for name in (*TRAITS, *found) if name in found and name != "species")
    return {found[name].key: found[name] for name in names}


def overrides(cls: type, *methods: str) -> bool:
    own = (name for name in methods if _is_own(cls, name))
    return any(takes_its_arguments(cls, name) for name in own)


def takes_its_arguments(cls: type, method: str) -> bool:
    """Tell whether a turn can call a method. A helper such as `def move(self)` is left alone."""
    return not _is_own(cls, method) or _can_take(getattr(cls, method), METHODS[method])


@cache
def _can_take(function: Any, parameters: str) -> bool:
    try:
        inspect.signature(function).bind(*parameters.split())
    except (TypeError, ValueError):
        return False
    return True
