"""All the species files that a command was given, at one moment."""

import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from domain.ocean.scenario.python_class import Classes, PythonClass
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_file import SpeciesFile

UNSEEDED = re.compile(r"^\s*(import|from) .*\brandom\b|\b(np|numpy)\.random\b", re.MULTILINE)


@dataclass(frozen=True)
class SpeciesCode:
    """Loaded species files as plain data, so a process can know species without running them."""

    files: tuple[SpeciesFile, ...] = ()
    classes: Classes = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    problem: SpeciesError | None = None  # why the files as they are now do not load

    @classmethod
    def load(cls, files: Iterable[SpeciesFile]) -> Self:
        """Run the files, and collect their classes and warnings."""
        distinct = tuple({file.hash: file for file in files}.values())
        classes: dict[str, PythonClass] = {}
        for name, python in (each for file in distinct for each in file.declarations().items()):
            if (other := classes.setdefault(name, python)) is not python:
                raise SpeciesError(f"{other.file} and {python.file} both define {other.name}")
        for file in distinct:
            _check_stands_alone(file, distinct)
        return cls(distinct, classes, tuple(it for file in distinct for it in _warnings_of(file)))

    def register(self) -> None:
        for file in self.files:
            file.register()

    def lack_of(self, python: PythonClass) -> str:
        if any(file.path.name == python.file for file in self.files):
            return f"{python.name} is no longer in {python.file}."
        advice = f"start Tidelife with --species {python.file}"
        return f"{python.name} comes from {python.file}, which is not loaded: {advice}."


def _warnings_of(file: SpeciesFile) -> Iterator[str]:
    if UNSEEDED.search(file.source):
        yield (
            f"{file.path.name} draws its own random numbers, so a seed or a rewind will not give"
            " the same run. Use self.ocean.random."
        )
    for name, cls in file.classes().items():
        if vars(cls).get("count"):
            yield f"The count in {cls.__name__} scatters nobody: that is the setting {name}.count."


def _check_stands_alone(file: SpeciesFile, others: Iterable[SpeciesFile]) -> None:
    """Refuse a species file that imports another.

    The import would run that file a second time, and give classes that no creature has.
    """
    members = [*vars(file.module()).values()]
    homes = {getattr(inspect.getmodule(each), "__file__", None) for each in members}
    for other in others:
        if other is not file and str(other.path) in homes:
            raise SpeciesError(
                f"{file.path.name} imports {other.path.name}. Put species that know each other's"
                ' classes in one file, or go by name, as in fish.species == "herring"'
            )
