"""A file of species. Only a path from the command line, or a call in Python, ever leads here."""

import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Self

from domain.errors import InputError
from domain.ocean.scenario.names import species_name
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.species import read_species
from domain.ocean.scripting.declarations import DECLARED, check_usable, declare, hash_of
from domain.ocean.scripting.objects import Object
from domain.ocean.scripting.species_error import SpeciesError, guarded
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

    def classes(self) -> dict[str, type[Object]]:
        """Return the file's classes by species, leaving out those whose names begin with _."""
        module = self.module()
        defined = (it for it in [*vars(module).values()] if _is_species_of(module, it))
        if not (found := {str(cls.species): cls for cls in defined}):
            advice = "write a class such as `class Sprinter(Prey):`"
            raise SpeciesError(f"{self.path.name} has no species: {advice}")
        return found

    def declarations(self) -> dict[str, PythonClass]:
        self.register()
        return dict(map(self._declared, self.classes().values()))

    def _declared(self, cls: type[Object]) -> tuple[str, PythonClass]:
        try:
            check_usable(cls)
            name = species_name(cls.species)
            declaration = declare(cls, self.path.name, self.hash)
            read_species({name: {"python": declaration}}, 0)
        except InputError as error:
            raise SpeciesError(f"{self.path.name}, class {cls.__name__}: {error}") from None
        return name, declaration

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


def _is_species_of(module: ModuleType, thing: object) -> bool:
    if not (isinstance(thing, type) and issubclass(thing, Object)):
        return False
    return thing.__module__ == module.__name__ and not thing.__name__.startswith("_")


def load_species(path: Path | str) -> dict[str, type[Object]]:
    """Run a species file, and give its classes. Scenarios and runs that need them then work."""
    file = SpeciesFile.read(path)
    file.declarations()
    return file.classes()


def class_of(python: PythonClass) -> type[Object] | None:
    """Return the class, or None if this process has not been given that very version."""
    if (python.hash, python.name) not in DECLARED and python.hash in _registered:
        _registered[python.hash].declarations()
    return DECLARED.get((python.hash, python.name))


def files_of(classes: Iterable[PythonClass]) -> tuple[SpeciesFile, ...]:
    """Give the files that another process needs, to run these classes."""
    hashes = {python.hash for python in classes}
    return tuple(_registered[hash] for hash in sorted(hashes & _registered.keys()))
