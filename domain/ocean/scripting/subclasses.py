"""What a subclass has of its own: traits, and methods that a turn must call."""

import inspect
from collections.abc import Collection
from functools import lru_cache
from typing import Any, TypeVar

from domain.ocean.model.bodies import BodyLayout
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.quantities import Gene, Quantity, State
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
HOOKS = ("on_start", "on_step")  # of an ocean
STOCK_MODULES = ("builtins", *(f"{__package__}.{it}" for it in ("objects", "ocean", "running")))

Member = TypeVar("Member")


def own_classes(cls: type) -> list[type]:
    """List the class and its ancestors, leaving out those that no user wrote."""
    return [base for base in cls.__mro__ if base.__module__ not in STOCK_MODULES]


def is_own(cls: type, name: str) -> bool:
    return next(base for base in cls.__mro__ if name in vars(base)).__module__ not in STOCK_MODULES


def adopt_traits(cls: type, stock: Collection[str] = TRAITS) -> None:
    """Turn each plain default of a trait, such as `lifespan = 30`, into an OfSpecies."""
    inherited = members_of(cls, OfSpecies)
    for name in {*stock, *inherited}:
        given = inspect.getattr_static(cls, name, OfSpecies)
        if name in stock and isinstance(given, Trait):
            setattr(cls, name, stock_trait(name, given.default))
        elif isinstance(given, OfSpecies):
            given.key = standard_key(name)
        elif given is not OfSpecies and not hasattr(given, "__get__"):
            setattr(cls, name, inherited.get(name, stock_trait(name, None)).with_default(given))


def members_of(cls: type, kind: type[Member]) -> dict[str, Member]:
    """Find a class's declarations of one kind, the inherited ones first."""
    members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
    return {name: each for name, each in members if isinstance(each, kind)}


def traits_of(cls: type, stock: Collection[str] = TRAITS) -> dict[str, OfSpecies]:
    """Return a class's traits by key, with the stock ones first."""
    adopt_traits(cls, stock)  # a default may have been assigned since
    found = members_of(cls, OfSpecies)
    names = (name for name in (*stock, *found) if name in found and name != "species")
    return {found[name].key: found[name] for name in names}


def genes_of(cls: type) -> dict[str, Gene]:
    return {key: trait for key, trait in traits_of(cls).items() if isinstance(trait, Gene)}


def layout_of_class(cls: type) -> BodyLayout:
    genes = {key: (it.declaration.least, it.declaration.most) for key, it in genes_of(cls).items()}
    return BodyLayout(genes, {name: it.values for name, it in members_of(cls, State).items()})


def is_model(ocean_class: type) -> bool:
    """Tell whether a subclass of Ocean declares anything that a run must know of."""
    declared = [*members_of(ocean_class, Trait), *members_of(ocean_class, Quantity)]
    has_hooks = any(is_own(ocean_class, name) for name in HOOKS)
    return bool(declared or has_hooks or hasattr(ocean_class, "settings"))


def overrides(cls: type, *methods: str) -> bool:
    own = (name for name in methods if is_own(cls, name))
    return any(takes_its_arguments(cls, name) for name in own)


def takes_its_arguments(cls: type, method: str) -> bool:
    """Tell whether a turn can call a method. A helper such as `def move(self)` is left alone."""
    return not is_own(cls, method) or can_take(getattr(cls, method), METHODS[method])


@lru_cache(1024)
def can_take(function: Any, parameters: str) -> bool:
    try:
        inspect.signature(function).bind(*parameters.split())
    except (TypeError, ValueError):
        return False
    return True
