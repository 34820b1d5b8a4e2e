"""From a class to the data that a scenario holds of it, and from that back to the class."""

import hashlib
import inspect
import re
import secrets
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from domain.errors import InputError
from domain.ocean.scenario.diets import LISTS, Kinds, spelt_out
from domain.ocean.scenario.documents import explained
from domain.ocean.scenario.looks import LOOKS
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import TRAITS
from domain.ocean.scripting.objects import STOCK_CLASSES, Object, ancestry
from domain.ocean.scripting.subclasses import METHODS, takes_its_arguments, traits_of
from domain.ocean.scripting.traits import Trait
from domain.text import text_of

BUILT_IN = ("age", "alive", "cell", "hunger", "id", "neighbours", "ocean", "since_breeding")

# Like `sys.modules`: every version of every class that this process has declared.
DECLARED: dict[tuple[str, str], type[Object]] = {}  # by the hash and the name


def hash_of(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def checked_traits(cls: type[Object], given: Mapping[str, Any]) -> dict[str, Any]:
    """Check and return all of a class's traits: those `given`, and its defaults for the rest."""
    checked = {}
    for key, trait in traits_of(cls).items():
        parameter = trait.declaration.parameter(key) if isinstance(trait, Trait) else TRAITS[key]
        checked[key] = parameter.check(given.get(key, trait.default), cls.species)
    return checked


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


def declare(cls: type[Object], file: str, hash: str) -> PythonClass:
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
        declaration = PythonClass(
            file=file,
            name=cls.__name__,
            hash=hash,
            based_on=stock.species,
            kinds=tuple(each.species for each in own_line),
            traits={key: it.declaration for key, it in traits.items() if isinstance(it, Trait)},
            defaults=defaults,
        )
    DECLARED[hash, cls.__name__] = cls
    return declaration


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
    return chosen | {"python": declare(cls, *_origin_of(cls))}


def _origin_of(cls: type[Object]) -> tuple[str, str]:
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
