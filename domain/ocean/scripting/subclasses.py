"""What a subclass has of its own: traits, and methods that a turn must call."""

import inspect
from functools import cache, partial
from typing import Any

from domain.errors import InputError
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.traits import OFF, TRAITS
from domain.ocean.scripting.traits import OfSpecies, Trait, stock_trait

METHODS = {  # those to override, with their parameters
    **dict.fromkeys(("__init__", "live", "die"), "self"),
    **dict.fromkeys(("choose_food", "eat"), "self food"),
    **dict.fromkeys(("move", "breed"), "self cell"),
    "on_birth": "self parent",
    "choose_move": "self cells",
}
BIRTH = ("__init__", "on_birth")
VERBS = ("choose_food", "eat", "choose_move", "move", "breed", "die")
STOCK_MODULES = ("domain.ocean.scripting.objects", "builtins")


def own_classes(cls: type) -> list[type]:
    """The class, and those of its ancestors that a user wrote."""
    return [base for base in cls.__mro__ if base.__module__ not in STOCK_MODULES]


def _is_own(cls: type, name: str) -> bool:
    return next(base for base in cls.__mro__ if name in vars(base)).__module__ not in STOCK_MODULES


def adopt_traits(cls: type) -> None:
    """Turn each plain default of a trait, such as `lifespan = 30`, into an OfSpecies."""
    inherited = {name: each for base in reversed(cls.__mro__) for name, each in _declared(base)}
    for name in {*TRAITS, *inherited}:
        given = inspect.getattr_static(cls, name, OfSpecies)
        if name in TRAITS and isinstance(given, Trait):
            setattr(cls, name, stock_trait(name, given.default))
        elif isinstance(given, OfSpecies):
            given.key = standard_key(name)
        elif name in OFF and _is_for_its_own_use(cls, name, given):
            continue
        elif given is not OfSpecies and not hasattr(given, "__get__"):
            setattr(cls, name, inherited.get(name, OfSpecies(None, name)).with_default(given))


def _is_for_its_own_use(cls: type, name: str, value: object) -> bool:
    """Classes older than the optional traits may have a `speed` or a `sight` of their own."""
    try:
        TRAITS[name].check(value)
    except InputError:
        return True
    own = (it for base in own_classes(cls) for it in vars(base).values() if inspect.isfunction(it))
    return not hasattr(cls, "breed_every") or (
        overrides(cls, "live") and any(map(partial(_mentions, name), own))
    )


def _mentions(name: str, function: Any) -> bool:
    code = getattr(function, "__code__", function)
    inner = (each for each in code.co_consts if inspect.iscode(each))
    return name in code.co_names or any(_mentions(name, each) for each in inner)


def _declared(cls: type) -> list[tuple[str, OfSpecies]]:
    return [(name, each) for name, each in vars(cls).items() if isinstance(each, OfSpecies)]


def traits_of(cls: type) -> dict[str, OfSpecies]:
    """By key, with the stock ones first."""
    adopt_traits(cls)  # a default may have been assigned since
    found = {name: each for base in reversed(cls.__mro__) for name, each in _declared(base)}
    names = (name for name in (*TRAITS, *found) if name in found and name != "species")
    return {found[name].key: found[name] for name in names}


def overrides(cls: type, *methods: str) -> bool:
    own = (name for name in methods if _is_own(cls, name))
    return any(takes_its_arguments(cls, name) for name in own)


def takes_its_arguments(cls: type, method: str) -> bool:
    """An older class may have a helper of such a name, as in `def move(self)`. That is left be."""
    return not _is_own(cls, method) or _can_take(getattr(cls, method), METHODS[method])


@cache
def _can_take(function: Any, parameters: str) -> bool:
    try:
        inspect.signature(function).bind(*parameters.split())
    except (TypeError, ValueError):
        return False
    return True
