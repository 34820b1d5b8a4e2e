"""A creature's own attributes in a few words each. None of its code is run for that."""

import reprlib
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

import numpy as np

from domain.ocean.scripting.attributes import SCALARS
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.objects import Object, ancestry

MOST_ATTRIBUTES = 24


def own_attributes(creature: Object) -> tuple[tuple[str, str], ...]:
    """Describe a creature's own attributes in a few words each, running none of its code.

    A plain value of its class, such as `sprints = 0`, counts until the creature sets its own.
    """
    classes = reversed(ancestry(type(creature))[:-1])
    members = (member for cls in classes for member in vars(cls).items())
    shared = {name: it for name, it in members if type(it) in SCALARS and name.islower()}
    shared.pop("color", None)
    found = shared | vars(creature)
    public = [(name, it) for name, it in found.items() if not name.startswith("_")]
    return tuple((name, _Brief().repr(it)[:80]) for name, it in public[:MOST_ATTRIBUTES])


class _Brief(reprlib.Repr):
    def repr1(self, x: Any, level: int) -> str:
        match x:
            case float() | np.floating():
                return f"{x:.4g}"
            case Cell():
                return f"cell {x.x}, {x.y}"
            case Object():
                name = f"{x._kind.traits.get('species')} {x.id}"
                return f"{name} (dead)" if x._cell is None else name
            case Enum():
                return x._name_
            case np.ndarray() | np.generic():
                return super().repr1(x.tolist(), level)
            case set() | frozenset():
                return "{" + ", ".join(sorted(self.repr1(it, level - 1) for it in x)[:6]) + "}"
            case tuple():
                return self.repr_tuple(x, level)
            case dict():
                return self.repr_dict(x, level)
        return super().repr1(vars(x) if is_dataclass(x) else x, level)

    def repr_instance(self, x: Any, level: int) -> str:
        return repr(x) if type(x) in SCALARS else f"a {type(x).__name__}"
