"""Mistakes in a class's declarations, refused at their lines as soon as the class is written."""

import inspect
from collections.abc import Collection, Mapping
from typing import Any

from domain.ocean.model.arrays import GENES, MAX_OWN_GENES
from domain.ocean.scenario.names import LONGEST_NAME
from domain.ocean.scenario.python_class import (
    KEYS_OF_A_SPECIES,
    KEYS_OF_AN_OCEAN,
    MAX_FIELDS,
    MAX_MEASURES,
    MAX_OWN_TRAITS,
    MAX_STATES,
)
from domain.ocean.scripting.cells import Cell
from domain.ocean.scripting.quantities import (
    Field,
    Gene,
    Measure,
    MistakeAt,
    Quantity,
    State,
    takes_only_self,
)
from domain.ocean.scripting.subclasses import HOOKS, is_model, is_own, members_of, own_classes
from domain.ocean.scripting.traits import Trait, place_of_caller

CALLED_BY_SCRIPTS_ONLY = {"__init__": "on_start", "step": "on_step", "run": "on_step"}
CREATURE_COLUMNS = ("x", "y", "energy", "hunger")  # in the table of creatures
WORDS = {Trait: "Trait", Gene: "Gene", State: "State", Field: "Field", Measure: "measure"}


def check_species_class(cls: type, is_creature: bool) -> None:
    _refuse(cls, (Field, Measure), "belongs in a subclass of Ocean, and not in a species")
    if not is_creature:
        _refuse(cls, (Gene,), "needs a species that breeds, such as a kind of Prey")
    genes, states = members_of(cls, Gene), members_of(cls, State)
    for name in genes.keys() & GENES:
        advice = f'every fish has {name} already. To let it evolve, write evolves = ["{name}"]'
        raise MistakeAt(genes[name].place, advice)
    _check_names(genes | states, {*KEYS_OF_A_SPECIES, *_stock_names(cls), *CREATURE_COLUMNS})
    _check_count(cls, genes, MAX_OWN_GENES)
    _check_count(cls, states, MAX_STATES)
    _check_not_hidden(cls)


def check_ocean_class(cls: type) -> None:
    _refuse(cls, (State, Gene), "belongs in a species, and not in a subclass of Ocean")
    traits, fields, measures = (members_of(cls, kind) for kind in (Trait, Field, Measure))
    _check_names({**traits, **fields, **measures}, {*KEYS_OF_AN_OCEAN, *_stock_names(cls)})
    _check_names(fields, dir(Cell))
    _check_count(cls, traits, MAX_OWN_TRAITS)
    _check_count(cls, fields, MAX_FIELDS)
    _check_count(cls, measures, MAX_MEASURES)
    _check_not_hidden(cls)
    for name in HOOKS:
        if not (callable(method := getattr(cls, name)) and takes_only_self(method)):
            raise MistakeAt(_place_of(method), f"{name} should be `def {name}(self)`")


def check_runs_alike(ocean_class: type) -> None:
    """Refuse a subclass of Ocean that a page or a sweep would run otherwise than a script does."""
    for name, hook in CALLED_BY_SCRIPTS_ONLY.items():
        if is_model(ocean_class) and is_own(ocean_class, name):
            words = f"only a script would call {ocean_class.__name__}.{name}: use {hook} instead"
            raise MistakeAt(_place_of(getattr(ocean_class, name)), words)


def _refuse(cls: type, kinds: tuple[Any, ...], why: str) -> None:
    for kind in kinds:
        for name, member in members_of(cls, kind).items():
            raise MistakeAt(member.place, f"the {WORDS[kind]} {name} {why}")


def _stock_names(cls: type) -> set[str]:
    own = own_classes(cls)
    return {name for base in cls.__mro__ if base not in own for name in vars(base)}


def _check_names(members: Mapping[str, Any], taken: Collection[str]) -> None:
    for name, member in members.items():
        what = f"a {WORDS.get(type(member), 'quantity')}"
        if name in taken:
            raise MistakeAt(member.place, f"the name {name} is taken, so it cannot name {what}")
        if max(map(len, [name, *getattr(member, "values", ())])) > LONGEST_NAME:
            raise MistakeAt(member.place, f"a name in {what} has at most {LONGEST_NAME} letters")
        if isinstance(member, Trait) and name != name.lower():
            raise MistakeAt(member.place, f"{what} is named in lower case: write {name.lower()}")
        if isinstance(member, Quantity) and member.name != name:
            raise MistakeAt(member.place, f"{name} and {member.name} each need {what} of their own")


def _check_count(cls: type, members: Mapping[str, Any], most: int) -> None:
    if extra := [*members.values()][most:]:
        plural = f"{WORDS.get(type(extra[0]), 'declaration')}s"
        raise MistakeAt(extra[0].place, f"{cls.__name__} may have at most {most} {plural}")


def _check_not_hidden(cls: type) -> None:
    for name, member in members_of(cls, Quantity).items():
        if inspect.getattr_static(cls, name) is not member:
            what = f"the {WORDS.get(type(member), 'quantity')} that it inherits"
            raise MistakeAt(place_of_caller(), f"{cls.__name__}.{name} would hide {what}")


def _place_of(method: Any) -> tuple[str, int, str]:
    if code := getattr(method, "__code__", None):
        return code.co_filename, code.co_firstlineno, code.co_name
    return place_of_caller()
