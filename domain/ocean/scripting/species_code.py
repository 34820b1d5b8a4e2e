"""All the species files that a command was given, at one moment. Each loads or fails by itself."""

import inspect
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from domain.errors import InputError
from domain.ocean.scenario.classes import (
    Classes,
    newest,
    with_classes_in_the_food_web,
    with_its_ocean,
)
from domain.ocean.scenario.names import label_of, standard_key
from domain.ocean.scenario.presets import DEFAULT_PRESET, PRESETS
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass
from domain.ocean.scenario.scenario import TEXT_LIMITS, Scenario
from domain.ocean.scenario.species import read_table
from domain.ocean.scripting.declarations import calls_of
from domain.ocean.scripting.model_classes import UNUSED_OCEAN, unused_oceans
from domain.ocean.scripting.quantities import MistakeAt
from domain.ocean.scripting.species_error import SpeciesError, located
from domain.ocean.scripting.species_file import NoSpecies, SpeciesFile, class_of

MAX_FILES = 100
UNSEEDED = re.compile(r"^\s*(import|from) .*\brandom\b|\b(np|numpy)\.random\b", re.MULTILINE)


@dataclass(frozen=True)
class LoadedFile:
    """A species file as plain data, so that a process can know its species without running it."""

    path: Path
    version: SpeciesFile | None = None  # the last that loaded, which the next fields describe
    classes: tuple[DeclaredClass, ...] = ()
    scenario: Scenario | None = None  # the ocean that shows it off
    has_settings: bool = False  # its subclass of Ocean says how that ocean starts
    is_one_model: bool = False  # its classes need each other: it has an Ocean, or uses `become`
    imports: frozenset[str] = frozenset()  # the paths of the modules that it takes names from
    warnings: tuple[str, ...] = ()
    problem: SpeciesError | None = None  # why the file as it is now does not load

    @classmethod
    def load(cls, file: SpeciesFile) -> Self:
        """Run a file. If that fails, the result holds the problem."""
        try:
            classes = tuple(file.declarations().values())
            ocean = class_of(classes[-1]) if isinstance(classes[-1], OceanClass) else None
            title, doc = label_of(standard_key(file.path.stem)), inspect.getdoc(file.module())
            scenario = scenario_of_model(classes, ocean, title, doc or "")
        except MistakeAt as mistake:
            return cls(file.path, problem=located(mistake))
        except SpeciesError as error:
            return cls(file.path, problem=error)
        members = [*vars(file.module()).values()]
        return cls(
            file.path,
            file,
            classes,
            scenario,
            has_settings=hasattr(ocean, "settings"),
            is_one_model=bool(ocean or calls_of("become", file.source)),
            imports=frozenset(
                str(getattr(inspect.getmodule(it), "__file__", "")) for it in members
            ),
            warnings=tuple(_warnings_of(file)),
        )

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(frozen=True)
class SpeciesCode:
    files: tuple[LoadedFile, ...] = ()

    @classmethod
    def of(cls, loaded: Iterable[LoadedFile], given: Iterable[Path]) -> Self:
        """Collect files. One with no species is left out, unless it was `given` by its own name."""
        named = {path.absolute() for path in given}
        kept = (it for it in loaded if it.path in named or not isinstance(it.problem, NoSpecies))
        files = {it.version.hash if it.version else it.path: it for it in kept}.values()
        return cls(tuple(_refused_if_it_imports(file, files) for file in files))

    @classmethod
    def load(cls, given: Iterable[Path]) -> Self:
        """Run the files, and those in the folders. Raise unless at least one loads."""
        given = [*given]
        readings = ((path, read_file(path)) for path in files_in(given))
        loaded = (
            LoadedFile(path, problem=SpeciesError(it))
            if isinstance(it, str)
            else LoadedFile.load(it)
            for path, it in readings
        )
        code = cls.of(loaded, given)
        code.check_any_loads(given)
        return code

    def check_any_loads(self, given: list[Path]) -> None:
        if given and not self.files:
            raise SpeciesError(f"{given[0].resolve().name} holds no Python file with a species")
        if self.files and len(self.problems) == len(self.files):
            raise self.problems[0]

    @cached_property
    def classes(self) -> Classes:
        return [python for file in self.files for python in file.classes]

    @property
    def problems(self) -> list[SpeciesError]:
        return [file.problem for file in self.files if file.problem]

    @property
    def only_file(self) -> LoadedFile | None:
        """Return the file, if there is just one. That one is in every new ocean."""
        return self.files[0] if len(self.files) == 1 else None

    def files_used_by(self, classes: Classes) -> list[LoadedFile]:
        """List the files that these classes come from, or would if those files loaded."""
        present = [newest(python, self.classes) or python for python in classes]
        names = {python.file for python in present if python not in self.classes}
        return [
            file
            for file in self.files
            if file.name in names or any(python in file.classes for python in present)
        ]

    def register(self) -> None:
        for file in self.files:
            if file.version:
                file.version.register()

    def lack_of(self, python: DeclaredClass) -> str:
        for file in self.files:
            if file.name == python.file:
                gone = f"{python.name} is no longer in {python.file}."
                return gone if file.version or not file.problem else file.problem.sentence
        advice = f"start Tidelife with --species {python.file}"
        return f"{python.name} comes from {python.file}, which is not loaded: {advice}."


def load_model(path: Path | str) -> Scenario:
    """Run a species file, and give the scenario that the page starts it in."""
    file = LoadedFile.load(SpeciesFile.read(path))
    if file.scenario is None:
        raise file.problem or SpeciesError(f"{file.name} does not load")
    return file.scenario


def files_in(paths: Iterable[Path]) -> list[Path]:
    """List the files, and each folder's Python files but for those that begin with _ or a dot."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            python = (it for it in path.iterdir() if it.suffix.lower() == ".py" and it.is_file())
            files += sorted(it for it in python if not it.name.startswith(("_", ".")))
        else:
            files.append(path)
    if len(files) > MAX_FILES:
        raise InputError(f"at most {MAX_FILES} species files can be loaded, not {len(files):,}")
    return [*dict.fromkeys(file.absolute() for file in files)]


def read_file(path: Path) -> SpeciesFile | str:
    """Read a species file, or say why it cannot be read."""
    try:
        return SpeciesFile.read(path)
    except OSError as error:
        return f"{path.name}: {error.strerror}"
    except InputError as error:
        return str(error)


def with_file(scenario: Scenario, classes: Classes, count: int | None) -> Scenario:
    """Add a file's species to a scenario, by default in their usual numbers, and its Ocean."""
    return with_its_ocean(with_classes_in_the_food_web(scenario, classes, count), classes, classes)


def scenario_of_model(classes: Classes, ocean: type | None, title: str, doc: str) -> Scenario:
    """Make the default ocean with a file's classes, under the `settings` of its Ocean.

    A stock species whose count those set to 0 is left out.
    """
    about = {
        "title": title[: TEXT_LIMITS["title"]],
        "notes": _paragraphs(doc)[: TEXT_LIMITS["notes"]] or None,
    }
    usual = PRESETS[DEFAULT_PRESET].scenario.with_settings(about)
    try:
        scenario = with_file(usual, classes, None)
    except InputError:  # there is no room for so many
        scenario = with_file(usual, classes, 0)
    try:
        settings = read_table("settings", getattr(ocean, "settings", {}))
        scenario = scenario.with_settings(settings)
    except InputError as error:
        raise MistakeAt(vars(ocean)["_place"], f"in its settings, {error}") from None
    tables = scenario.to_whole_dict()["species"]
    wanted = {name: it for name, it in tables.items() if it["count"] or "python" in it}
    if scenario.map:
        return scenario.with_species(tables)
    return _with_own_colours(scenario.with_species(wanted), settings)


def _with_own_colours(scenario: Scenario, settings: Collection[str]) -> Scenario:
    """Give each class the colour that it chose, if a species that was left out has freed it."""
    for name, python in scenario.classes.items():
        key, chosen = f"{name}.colour", python.defaults.get("colour")
        is_free = all(each.colour != chosen for each in scenario.species.values())
        if chosen and is_free and key not in settings:
            scenario = scenario.with_setting(key, chosen)
    return scenario


def _paragraphs(docstring: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))


def _warnings_of(file: SpeciesFile) -> Iterator[str]:
    if UNSEEDED.search(file.source):
        yield (
            f"{file.path.name} draws its own random numbers, so a seed or a rewind will not give"
            " the same run. Use self.ocean.random."
        )
    for name, cls in file.classes().items():
        if isinstance(vars(cls).get("count"), int) and cls.count and hasattr(cls, "species"):
            yield f"The count in {cls.__name__} scatters nobody: that is the setting {name}.count."
    for cls in unused_oceans(file.defined()):
        yield f"{cls.__name__} {UNUSED_OCEAN}."


def _refused_if_it_imports(file: LoadedFile, others: Iterable[LoadedFile]) -> LoadedFile:
    """Refuse a species file that imports another.

    The import would run that file a second time, and give classes that no creature has.
    """
    for other in others:
        if other is not file and str(other.path) in file.imports:
            words = (
                f"{file.name} imports {other.name}. Put species that know each other's"
                ' classes in one file, or go by name, as in fish.species == "herring"'
            )
            return LoadedFile(file.path, problem=SpeciesError(words))
    return file
