"""Notices when a species changes a variable of its class or its file.

All oceans in a process share those, so they can be neither rewound nor saved with one.
"""

import sys
from collections.abc import Iterable, Iterator
from types import ModuleType

import numpy as np

from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.subclasses import own_classes

Contents = dict[str, object]  # by the variables' names, such as Cod.born


def shared_variables(classes: Iterable[type]) -> Contents:
    """Note what the variables hold, in a form that can be compared with a later one."""
    own = {base for cls in classes for base in own_classes(cls)}
    contents = {f"{cls.__name__}.{name}": it for cls in own for name, it in _variables_of(cls)}
    for module in {sys.modules.get(cls.__module__) for cls in own}:
        if module and hasattr(module, "__source__"):  # a species file, and not a whole script
            contents |= _variables_of(module)
    return contents


def first_changed(before: Contents, after: Contents) -> str | None:
    names = before.keys() | after.keys()
    return min((name for name in names if before.get(name) != after.get(name)), default=None)


def refusal_of(variable: str) -> SpeciesError:
    return SpeciesError(
        f"{variable} was changed by a creature, but all oceans share it, so it cannot be saved or"
        f" rewound. Keep it on the ocean, as self.ocean.{variable.rpartition('.')[2]}"
    )


def _variables_of(holder: type | ModuleType) -> Iterator[tuple[str, object]]:
    for name, value in [*vars(holder).items()]:
        is_code = callable(value) or hasattr(value, "__get__") or isinstance(value, ModuleType)
        if not is_code and not name.startswith("__"):
            yield name, _contents_of(value)


def _contents_of(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.tobytes()
    is_a_plain_object = type(value).__repr__ is object.__repr__ and hasattr(value, "__dict__")
    return repr(vars(value) if is_a_plain_object else value)
