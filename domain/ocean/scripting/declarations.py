"""From a class to the data that a scenario holds of it, and from that back to the class."""

import ast
import inspect
import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from domain.errors import InputError
from domain.ocean.model.arrays import MAX_OWN_CAUSES
from domain.ocean.refusals import unknown
from domain.ocean.scenario.columns import NameClash
from domain.ocean.scenario.diets import LISTS, Kinds, spelt_out
from domain.ocean.scenario.documents import explained
from domain.ocean.scenario.looks import LOOKS
from domain.ocean.scenario.names import cause_name, key_of_class
from domain.ocean.scenario.python_class import OceanClass, PythonClass, hash_of
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.class_checks import check_runs_alike
from domain.ocean.scripting.objects import STOCK_CAUSES, STOCK_CLASSES, Object, ancestry
from domain.ocean.scripting.quantities import Field, Measure, MistakeAt, State
from domain.ocean.scripting.subclasses import (
    METHODS,
    genes_of,
    members_of,
    takes_its_arguments,
    traits_of,
)
from domain.ocean.scripting.traits import Trait
from domain.text import text_of

Declared = TypeVar("Declared", PythonClass, OceanClass)

BUILT_IN = ("age", "alive", "cell", "hunger", "id", "neighbours", "ocean", "since_breeding")

# Like `sys.modules`: every version of every class that this process has declared.
DECLARED: dict[tuple[str, str], Any] = {}  # by the hash and the name


def checked_traits(cls: type[Object], given: Mapping[str, Any]) -> dict[str, Any]:
    """Check and return all of a class's traits: those `given`, and its defaults for the rest."""
    checked = {}
    for key, trait in traits_of(cls).items():
        parameter = trait.declaration.parameter(key) if isinstance(trait, Trait) else TRAITS[key]
        checked[key] = parameter.check(given.get(key, trait.default), cls.species)
    return checked


def checked_ocean_traits(cls: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """Check and return all the traits of a subclass of Ocean, with its defaults for the rest."""
    owner, traits = key_of_class(cls.__name__), _ocean_traits(cls)
    if stray := sorted(given.keys() - traits.keys()):
        raise unknown(f"{owner}.{stray[0]}", stray[0], traits)
    return {
        key: trait.declaration.parameter(key).check(given.get(key, trait.default), owner)
        for key, trait in traits.items()
    }


def _ocean_traits(cls: type) -> dict[str, Trait]:
    return {key: it for key, it in traits_of(cls, stock=()).items() if isinstance(it, Trait)}


def signature_complaints(cls: type[Object]) -> Iterator[str]:
    """Yield a complaint for each method whose parameters a turn could not call it with."""
    for name in (name for name in METHODS if not takes_its_arguments(cls, name)):
        code = getattr(getattr(cls, name), "__code__", None)
        where = f" on line {code.co_firstlineno}" if code else ""
        yield f"{name}{where} should be `def {name}({', '.join(METHODS[name].split())})`"


def check_usable(cls: type[Object]) -> None:
    """Refuse a class with a mistake that would otherwise show much later, or not at all."""
    if complaint := next(signature_complaints(cls), None):
        raise InputError(complaint)
    own = {name for base in ancestry(cls)[:-1] for name in vars(base)}
    if hidden := own & {*BUILT_IN, "__slots__"}:
        raise InputError(f"its {min(hidden)} would hide the one that every creature has")


def declare(cls: type[Object], file: str, hash: str, source: str) -> PythonClass:
    *own_line, stock = ancestry(cls)
    usual, traits = STOCK[stock.species].traits, traits_of(cls)
    defaults = {
        key: value
        for key, value in checked_traits(cls, {}).items()
        if (key in vars(cls) if key in LOOKS else value != usual.get(key))
    }
    if re.fullmatch("#[0-9a-fA-F]{6}", str(vars(cls).get("color"))):
        defaults.setdefault("colour", vars(cls)["color"])
    with explained():
        return PythonClass(
            file=file,
            name=cls.__name__,
            hash=hash,
            based_on=stock.species,
            kinds=tuple(each.species for each in own_line),
            traits={key: it.declaration for key, it in traits.items() if isinstance(it, Trait)},
            defaults=defaults,
            genes=tuple(genes_of(cls)),
            states=tuple(state.declaration for state in members_of(cls, State).values()),
            causes=_causes_in(source),
        )


def declare_ocean(cls: type, file: str, hash: str, source: str) -> OceanClass:
    check_runs_alike(cls)
    with explained():
        return OceanClass(
            file=file,
            name=cls.__name__,
            hash=hash,
            traits={key: trait.declaration for key, trait in _ocean_traits(cls).items()},
            defaults=checked_ocean_traits(cls, {}),
            fields=tuple(field.declaration for field in members_of(cls, Field).values()),
            measures=tuple(measure.declaration for measure in members_of(cls, Measure).values()),
            causes=_causes_in(source),
        )


@contextmanager
def clashes_at_their_lines(classes: Iterable[Any]) -> Iterator[None]:
    """Make a clash of names point at the declaration that must be renamed."""
    try:
        yield
    except NameClash as clash:
        cls = next(each for each in classes if each.__name__ == clash.python.name)
        place = inspect.getattr_static(cls, clash.member).place if clash.member else cls._place
        raise MistakeAt(place, str(clash)) from None


def declared(cls: Any, how: Callable[[Any, str, str, str], Declared]) -> Declared:
    """Declare a class that a script has written, and note it for the runs of this process."""
    file, hash = _origin_of(cls)
    declaration = how(cls, file, hash, getattr(sys.modules.get(cls.__module__), "__source__", ""))
    DECLARED[hash, cls.__name__] = cls
    return declaration


@lru_cache(64)
def _causes_in(source: str) -> tuple[str, ...]:
    """List the causes that a file spells out for `die_of`, so that every run has their columns.

    Any other cause gets its column with its first death.
    """
    causes = []
    for call in calls_of("die_of", source):
        with suppress(InputError):  # the call itself will say what is wrong
            causes += [cause_name(it.value) for it in call.args if isinstance(it, ast.Constant)]
    own = dict.fromkeys(cause for cause in causes if cause not in STOCK_CAUSES)
    return tuple(own)[:MAX_OWN_CAUSES]


def calls_of(method: str, source: str) -> list[ast.Call]:
    """Find the calls of a method of any object, in the order of their lines."""
    if method not in source:
        return []
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    found = [it for it in calls if isinstance(it.func, ast.Attribute) and it.func.attr == method]
    return sorted(found, key=lambda call: call.lineno)


def species_table(
    cls: type[Object], traits: Mapping[str, Any], kinds: Kinds, name: str
) -> dict[str, Any]:
    """Turn a species of an Ocean into a scenario's table."""
    table = dict(traits)
    for key in table.keys() & LISTS:
        table[key] = [it for it in spelt_out(table[key], kinds, name) if it in (*kinds, *STOCK)]
    if cls in STOCK_CLASSES.values():
        return table | {"based_on": cls.species}
    chosen = {key: it for key, it in table.items() if key not in LOOKS or it != getattr(cls, key)}
    return chosen | {"python": declared(cls, declare)}


def _origin_of(cls: type) -> tuple[str, str]:
    """Return the name and hash of a class's file. With no file, as in a notebook, make them up."""
    module = sys.modules.get(cls.__module__)
    if module and getattr(module, cls.__name__, None) is cls:
        if hasattr(module, "__source__"):
            return Path(str(module.__file__)).name, hash_of(module.__source__)
        with suppress(OSError, TypeError):
            path = Path(inspect.getfile(cls))
            return path.name, hash_of(text_of(path.read_bytes(), "replace"))
    known = (hash for (hash, _), other in DECLARED.items() if other is cls)
    return "a Python session", next(known, secrets.token_hex(8))
