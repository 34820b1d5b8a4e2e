"""A file of species. Only a path from the command line, or a call in Python, ever leads here."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from domain.errors import InputError
from domain.ocean.scenario.python_class import DeclaredClass, hash_of
from domain.ocean.scripting.declarations import (
    DECLARED,
)
from domain.ocean.scripting.model_classes import (
    HasNoSpecies,
    WrongClass,
    declarations_of,
    model_classes,
)
from domain.ocean.scripting.quantities import MistakeAt
from domain.ocean.scripting.species_error import SpeciesError, guarded, located
from domain.text import text_of

MAX_FILE_BYTES = 1_000_000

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

    def defined(self) -> list[type]:
        """List the classes that the file itself defines."""
        module = self.module()
        classes = (each for each in [*vars(module).values()] if isinstance(each, type))
        return [cls for cls in classes if cls.__module__ == module.__name__]

    def classes(self) -> dict[str, Any]:
        """Return its species by their keys, and last any subclass of Ocean."""
        with self._naming_the_file():
            return model_classes(self.defined())

    def declarations(self) -> dict[str, DeclaredClass]:
        self.register()
        with self._naming_the_file():
            declared = declarations_of(self.defined(), self.path.name, self.hash, self.source)
        DECLARED.update({(self.hash, cls.__name__): cls for cls in self.classes().values()})
        return declared

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except HasNoSpecies as error:
            raise NoSpecies(f"{self.path.name} {error}") from None
        except WrongClass as error:
            raise SpeciesError(f"{self.path.name}, {error}") from None
        except MistakeAt as mistake:
            raise located(mistake) from None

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
