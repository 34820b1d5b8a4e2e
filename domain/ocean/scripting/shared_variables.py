"""Variables of a class or a file. All oceans share them, so none can save or rewind them."""

import pickle
import sys
from collections.abc import Iterable, Iterator
from enum import EnumMeta
from types import ModuleType

from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.subclasses import own_classes

Contents = dict[str, object]  # what variables hold, by names such as Cod.born


def shared_variables(classes: Iterable[type]) -> Contents:
    """Note what the variables hold, in a form that can be compared with a later one."""
    own = {base for cls in classes for base in own_classes(cls)}
    modules = {sys.modules.get(cls.__module__) for cls in own}
    files = [each for each in modules if each and hasattr(each, "__source__")]  # not whole scripts
    own.update(cls for file in files for cls in _classes_of(file))
    contents = {f"{cls.__name__}.{name}": it for cls in own for name, it in _variables_of(cls)}
    return contents | {name: it for file in files for name, it in _variables_of(file)}


def first_changed(before: Contents, after: Contents) -> str | None:
    names = before.keys() | after.keys()
    return min((name for name in names if before.get(name) != after.get(name)), default=None)


def refusal_of(variable: str) -> SpeciesError:
    name = variable.rpartition(".")[2]
    return SpeciesError(
        f"{variable} was changed by a creature or the ocean, but all oceans share it, so it"
        f" cannot be saved or rewound. Keep it on the ocean, as in"
        f" self.ocean.{name} = getattr(self.ocean, {name!r}, 0) + 1"
    )


def _classes_of(file: ModuleType) -> Iterator[type]:
    for value in [*vars(file).values()]:
        is_own = isinstance(value, type) and value.__module__ == file.__name__
        if is_own and not isinstance(value, EnumMeta):  # an Enum changes itself as it is used
            yield value


def _variables_of(holder: type | ModuleType) -> Iterator[tuple[str, object]]:
    for name, value in [*vars(holder).items()]:
        is_code = callable(value) or hasattr(value, "__get__") or isinstance(value, ModuleType)
        if not is_code and not name.startswith("__"):
            yield name, _contents_of(value)


def _contents_of(value: object) -> object:
    """Pickle a value, as the quickest way to compare all of it. Nothing is ever unpickled."""
    try:
        return pickle.dumps(value)
    except Exception:  # as for a table of lambdas
        return repr(value)
