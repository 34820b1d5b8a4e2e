"""A file of species. Only a path from the command line, or a call in Python, ever leads here."""

import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from domain.errors import InputError
from domain.ocean.scenario.classes import of_kind
from domain.ocean.scenario.columns import check_names
from domain.ocean.scenario.names import key_of_class, species_name
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass, PythonClass
from domain.ocean.scenario.species import read_species
from domain.ocean.scripting.declarations import (
    DECLARED,
    check_usable,
    clashes_at_their_lines,
    declare,
    declare_ocean,
    hash_of,
)
from domain.ocean.scripting.objects import Object
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.quantities import MistakeAt
from domain.ocean.scripting.species_error import SpeciesError, guarded, located
from domain.ocean.scripting.subclasses import is_model
from domain.text import text_of

MAX_FILE_BYTES = 1_000_000
UNUSED_OCEAN = "is not used, as it has no on_start, on_step, settings, Trait, Field or measure"

_registered: dict[str, "SpeciesFile"] = {}  # the registered files, by hash
_importing = threading.RLock()


@dataclass(frozen=True)
class SpeciesFile:
    """One version of a species file, with its text, so that another process can run the same."""

    path: Path
    source: str

    @classmethod
    def read(cls, path: Path | str) -> Self:
        name = Path(path).name
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"{name}: a species file is at most {MAX_FILE_BYTES // 10**6} MB")
        try:
            return cls(Path(path).absolute(), text_of(data))
        except InputError:
            raise InputError(f"{name} is not UTF-8 text: save it as UTF-8") from None

    @cached_property
    def hash(self) -> str:
        return hash_of(self.source)

    def register(self) -> None:
        """Let this process run it, should a scenario name its hash."""
        _registered[self.hash] = self

    def classes(self) -> dict[str, Any]:
        """Return the file's classes by their keys, leaving out those whose names begin with _.

        A subclass of Ocean comes last.
        """
        module = self.module()
        own = [each for each in [*vars(module).values()] if _is_class_of(module, each)]
        found = {str(cls.species): cls for cls in own if issubclass(cls, Object)}
        oceans = [*dict.fromkeys(cls for cls in own if issubclass(cls, Ocean) and is_model(cls))]
        if len(oceans) > 1:
            words = f"{oceans[0].__name__} and {oceans[1].__name__} are both oceans"
            advice = "a file has one at most. A name that begins with _ is only to inherit from"
            raise located(MistakeAt(oceans[1]._place, f"{words}, and {advice}"))
        if not (found or oceans):
            if unused := self.unused_oceans():
                raise located(MistakeAt(unused[0]._place, f"{unused[0].__name__} {UNUSED_OCEAN}"))
            advice = "write a class such as `class Sprinter(Prey):`"
            raise NoSpecies(f"{self.path.name} has no species: {advice}")
        for cls in oceans:
            if (key := key_of_class(cls.__name__)) in found:
                raise located(MistakeAt(cls._place, f"a species is called {key} too"))
            found[key] = cls
        return found

    def unused_oceans(self) -> list[type[Ocean]]:
        """List the file's subclasses of Ocean that have nothing for a run to use."""
        module = self.module()
        own = (each for each in vars(module).values() if _is_class_of(module, each))
        return [cls for cls in own if issubclass(cls, Ocean) and not is_model(cls)]

    def declarations(self) -> dict[str, DeclaredClass]:
        self.register()
        declared = [*map(self._declared, self.classes().values())]
        species = {each.key: each for each in of_kind(PythonClass, declared)}
        try:
            with clashes_at_their_lines():
                check_names(species, species, next(iter(of_kind(OceanClass, declared)), None))
        except MistakeAt as mistake:
            raise located(mistake) from None
        return {each.key: each for each in declared}

    def _declared(self, cls: Any) -> DeclaredClass:
        try:
            if issubclass(cls, Ocean):
                return declare_ocean(cls, self.path.name, self.hash)
            check_usable(cls)
            name = species_name(cls.species)
            declaration = declare(cls, self.path.name, self.hash)
            read_species({name: {"python": declaration}}, 0)
        except MistakeAt as mistake:
            raise located(mistake) from None
        except InputError as error:
            raise SpeciesError(f"{self.path.name}, class {cls.__name__}: {error}") from None
        return declaration

    def module(self) -> ModuleType:
        """Return the file's module, run once. Like a script, it can import modules beside it."""
        with _importing:
            if (name := f"tidelife_species_{self.hash}") not in sys.modules:
                module = sys.modules[name] = ModuleType(name)
                vars(module).update(__file__=str(self.path), __source__=self.source)
                if str(self.path.parent) not in sys.path:
                    sys.path.append(str(self.path.parent))
                try:
                    guarded(lambda: self._run_in(module))
                except BaseException:
                    del sys.modules[name]
                    raise
            return sys.modules[name]

    def _run_in(self, module: ModuleType) -> None:
        exec(compile(self.source, self.path, "exec", dont_inherit=True), vars(module))


class NoSpecies(SpeciesError):
    """A file has run, and holds neither a species nor an ocean."""


def _is_class_of(module: ModuleType, thing: object) -> bool:
    is_own = isinstance(thing, type) and thing.__module__ == module.__name__
    return is_own and not getattr(thing, "__name__", "").startswith("_")


def load_species(path: Path | str) -> dict[str, Any]:
    """Run a species file, and give its classes. Scenarios and runs that need them then work."""
    file = SpeciesFile.read(path)
    file.declarations()
    return file.classes()


def class_of(python: DeclaredClass) -> Any:
    """Return the class, or None if this process has not been given that very version."""
    if (python.hash, python.name) not in DECLARED and python.hash in _registered:
        _registered[python.hash].declarations()
    return DECLARED.get((python.hash, python.name))


def files_of(classes: Iterable[DeclaredClass]) -> tuple[SpeciesFile, ...]:
    """Give the files that another process needs, to run these classes."""
    hashes = {python.hash for python in classes}
    return tuple(_registered[hash] for hash in sorted(hashes & _registered.keys()))
