"""All the species files that a command was given, at one moment."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from domain.errors import InputError
from domain.ocean.run.recording import Recording
from domain.ocean.scenario.classes import newest
from domain.ocean.scenario.python_class import Classes, PythonClass
from domain.ocean.scripting.species_error import SpeciesError
from domain.ocean.scripting.species_file import SpeciesFile


@dataclass(frozen=True)
class SpeciesCode:
    """It is plain data, so a process can know the species without running them."""

    files: tuple[SpeciesFile, ...] = ()
    classes: Classes = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    problem: SpeciesError | None = None  # why the files as they are now do not load

    @classmethod
    def load(cls, files: Iterable[SpeciesFile]) -> Self:
        """This runs them."""
        distinct = tuple({file.hash: file for file in files}.values())
        classes: dict[str, PythonClass] = {}
        for name, python in (each for file in distinct for each in file.declarations().items()):
            if (other := classes.setdefault(name, python)) is not python:
                raise SpeciesError(f"{other.file} and {python.file} both define {other.name}")
        return cls(distinct, classes, tuple(filter(None, map(_lack_of_seed, distinct))))

    def offer(self) -> None:
        for file in self.files:
            file.offer()

    def fitted(self, recording: Recording) -> tuple[Recording, list[str]]:
        """A scenario or a run with these versions of its classes, and what to say of that."""
        changed = {}
        for old in recording.classes:
            if (new := newest(old, self.classes)) and new.hash != old.hash:
                changed[new.file] = f"{new.file} has changed since, so the numbers may differ."
            elif new is None and recording.has_members_of(old):
                raise InputError(self.lack_of(old))
        return recording.brought_up_to_date(self.classes), [*changed.values()]

    def lack_of(self, python: PythonClass) -> str:
        if any(file.path.name == python.file for file in self.files):
            return f"{python.name} is no longer in {python.file}."
        advice = f"start Tidelife with --species {python.file}"
        return f"{python.name} comes from {python.file}, which is not loaded: {advice}."


def _lack_of_seed(file: SpeciesFile) -> str | None:
    unseeded = {id(random), *(id(getattr(random, name)) for name in random.__all__)}
    if not unseeded.isdisjoint(map(id, vars(file.module()).values())):
        return (
            f"{file.path.name} uses Python's own random, so a seed or a rewind will not give the"
            " same run. Use self.ocean.random."
        )
    return None
