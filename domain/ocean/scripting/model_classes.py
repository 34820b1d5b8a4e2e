"""From the classes that one text defines to its species and its ocean, checked and as data."""

from collections.abc import Sequence
from typing import Any

from domain.errors import InputError
from domain.ocean.scenario.classes import of_kind
from domain.ocean.scenario.columns import check_names
from domain.ocean.scenario.names import key_of_class, species_name
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass, PythonClass
from domain.ocean.scenario.species import read_species
from domain.ocean.scripting.declarations import (
    check_usable,
    clashes_at_their_lines,
    declare,
    declare_ocean,
)
from domain.ocean.scripting.objects import Object
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.quantities import MistakeAt
from domain.ocean.scripting.subclasses import is_model

UNUSED_OCEAN = "is not used, as it has no on_start, on_step, settings, Trait, Field or measure"


class HasNoSpecies(InputError):
    """A text holds neither a species nor an ocean."""


class WrongClass(InputError):
    """A class as a whole cannot be used."""

    def __init__(self, name: str, message: str, sentence: str) -> None:
        super().__init__(f"class {name}: {message}")
        self.name, self.cause = name, sentence


def model_classes(defined: Sequence[type]) -> dict[str, Any]:
    """Return the species by their keys, and last any Ocean. Leave out names with _ first."""
    own = [cls for cls in dict.fromkeys(defined) if not cls.__name__.startswith("_")]
    found: dict[str, Any] = {str(cls.species): cls for cls in own if issubclass(cls, Object)}
    oceans = [cls for cls in own if issubclass(cls, Ocean) and is_model(cls)]
    if len(oceans) > 1:
        words = f"{oceans[0].__name__} and {oceans[1].__name__} are both oceans"
        advice = "a file has one at most. A name that begins with _ is only to inherit from"
        raise MistakeAt(oceans[1]._place, f"{words}, and {advice}")
    if not (found or oceans):
        if unused := unused_oceans(own):
            raise MistakeAt(unused[0]._place, f"{unused[0].__name__} {UNUSED_OCEAN}")
        raise HasNoSpecies("has no species: write a class such as `class Sprinter(Prey):`")
    for cls in oceans:
        if (key := key_of_class(cls.__name__)) in found:
            raise MistakeAt(cls._place, f"a species is called {key} too")
        found[key] = cls
    return found


def unused_oceans(defined: Sequence[type]) -> list[type[Ocean]]:
    """List the subclasses of Ocean that have nothing for a run to use."""
    oceans = (cls for cls in defined if issubclass(cls, Ocean) and not cls.__name__.startswith("_"))
    return [cls for cls in oceans if not is_model(cls)]


def declarations_of(
    defined: Sequence[type], file: str, hash: str, source: str
) -> dict[str, DeclaredClass]:
    classes = model_classes(defined).values()
    declared = [_declared(cls, file, hash, source) for cls in classes]
    species = {each.key: each for each in of_kind(PythonClass, declared)}
    with clashes_at_their_lines(classes):
        check_names(species, species, next(iter(of_kind(OceanClass, declared)), None))
    return {each.key: each for each in declared}


def _declared(cls: Any, file: str, hash: str, source: str) -> DeclaredClass:
    try:
        if issubclass(cls, Ocean):
            return declare_ocean(cls, file, hash, source)
        check_usable(cls)
        name = species_name(cls.species)
        declaration = declare(cls, file, hash, source)
        read_species({name: {"python": declaration}}, 0)
    except MistakeAt:
        raise
    except InputError as error:
        raise WrongClass(cls.__name__, str(error), error.sentence) from None
    return declaration
