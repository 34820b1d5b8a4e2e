"""How a program or a model's own code sets an ocean's species, its traits and its plankton.

In a script that goes straight to the engine. In a Simulation it goes by way of the scenario, so
that it is shown, saved and rewound like any other setting.
"""

import inspect
import warnings
from collections.abc import Mapping
from operator import indexOf
from traceback import walk_stack
from typing import Protocol

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import POPULATION, WATER
from domain.ocean.model.bodies import STOCK_LAYOUT
from domain.ocean.model.trait_table import LAYOUT
from domain.ocean.refusals import unknown
from domain.ocean.scenario.columns import check_names
from domain.ocean.scenario.diets import LISTS, Kinds, lack_of_food, spelt_out
from domain.ocean.scenario.names import key_of_class, label_of
from domain.ocean.scenario.own_ocean import draw_field_map
from domain.ocean.scenario.python_class import OceanClass, PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.traits import REGROW_AFTER
from domain.ocean.scripting.declarations import (
    checked_ocean_traits,
    checked_traits,
    clashes_at_their_lines,
    declare,
    declare_ocean,
    declared,
    signature_complaints,
    species_table,
)
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.objects import STOCK_CLASSES, Object, ancestry
from domain.ocean.scripting.running import RunningOcean
from domain.ocean.scripting.species_table import Kind, Traits
from domain.ocean.scripting.subclasses import layout_of_class


class RunSettings(Protocol):
    """The scenario of a Simulation, which must hear of all that a model's code sets."""

    def set_by_code(self, settings: Mapping[str, object]) -> None: ...

    def add_by_code(self, name: str, python: PythonClass | None) -> None: ...


class OceanSettings:
    def __init__(self, running: RunningOcean, cache: ObjectCache, run: RunSettings | None) -> None:
        self._running, self._engine, self._cache = running, running.engine, cache
        self.run = run
        self.own = Kind(type(cache.ocean), WATER, {})  # a subclass of Ocean, with its traits

    @property
    def classes(self) -> dict[str, type[Object]]:
        return self._cache.species.classes

    @property
    def traits(self) -> dict[str, Traits]:
        return self._cache.species.traits

    @property
    def rules(self) -> object:
        """Return a value that stays equal until a trait changes."""
        return self.traits, self.own.traits

    # ----- Species -----

    def species_for(self, kind: type[Object]) -> str:
        """Return the name of a class's species, which joins the ocean if it is new here."""
        self._cache.check_may_change()
        if (name := self._name_of(kind)) not in self.classes:
            self.set_traits(kind, {})
        return name

    def set_traits(self, kind: type[Object], given: Traits) -> None:
        self._cache.check_may_change()
        name = self._name_of(kind)
        known = self.traits.get(name) or checked_traits(kind, {})
        if stray := sorted(given.keys() - known.keys()):
            raise unknown(f"{name}.{stray[0]}", stray[0], known)
        if self.run:
            self._set_in_a_run(self.run, name, kind, given)
        elif given or name not in self.classes:
            self._set_in_a_script(name, kind, checked_traits(kind, known | given))

    def _set_in_a_run(self, run: RunSettings, name: str, kind: type[Object], given: Traits) -> None:
        if name not in self.classes:
            is_stock = kind in STOCK_CLASSES.values()
            run.add_by_code(name, None if is_stock else declared(kind, declare))
        changed = {key: value for key, value in given.items() if value != self.traits[name][key]}
        run.set_by_code({f"{name}.{key}": value for key, value in changed.items()})

    def _set_in_a_script(self, name: str, kind: type[Object], traits: Traits) -> None:
        classes, all_traits = self.classes | {name: kind}, self.traits | {name: traits}
        if name not in self.classes:
            self.check_names(classes)
            for complaint in signature_complaints(kind):
                _warn(f"{complaint}, so it is not called")
        self._engine.set_species(_for_the_engine(classes, all_traits))
        self._cache.species.bind(self._engine, classes, all_traits)
        self._note_new_rules()

    def _note_new_rules(self) -> None:
        self._cache.bind_arrays()
        if self._cache.is_acting or self._cache.hook:
            self._running.accept_rules(self.rules)

    def _name_of(self, kind: type[Object]) -> str:
        """Return the name that a class has here, where it may have been renamed, or would get."""
        usual = species_of(kind)
        names = [name for name, cls in self.classes.items() if cls is kind]
        if usual in self.classes and not names:
            raise InputError(f"{usual}: another class of that name is in this ocean")
        return usual if usual in names or not names else names[0]

    def check_names(self, classes: Mapping[str, type[Object]]) -> None:
        """Refuse states, genes and measures whose columns would have the same heading."""
        own = {name: cls for name, cls in classes.items() if layout_of_class(cls) != STOCK_LAYOUT}
        if own or self._running.measured:
            declarations = {name: declared(cls, declare) for name, cls in own.items()}
            with clashes_at_their_lines([*own.values(), self.own.cls]):
                check_names(classes, declarations, self._ocean_class)

    def warn_of_hunger(self, already_warned: set[str]) -> None:
        """Warn once of each hunter that has nothing here to eat."""
        kinds, absent = _kinds(self.classes), self._running.absent
        present = {name: kinds[name] for name in kinds if name not in absent}
        for name in self._engine.populations.keys() - already_warned:
            diet = spelt_out(self.traits[name].get("eats", [name]), kinds, name)
            if words := lack_of_food(name, diet, present):
                already_warned.add(name)
                _warn(f"{label_of(name)} {words}")

    # ----- The ocean's own -----

    def set_own_trait(self, key: str, value: object) -> None:
        self._cache.check_may_change()
        traits = checked_ocean_traits(self.own.cls, {**self.own.traits, key: value})
        if not self.run:
            self.own.traits = traits
            self._note_new_rules()
        elif traits != self.own.traits:
            self.run.set_by_code({f"{key_of_class(self.own.cls.__name__)}.{key}": value})

    def set_regrow_after(self, steps: int) -> None:
        self._cache.check_may_change()
        if (steps := REGROW_AFTER.check(steps)) == self._engine.world.regrow_after:
            return
        if self.run:
            self.run.set_by_code({REGROW_AFTER.key: steps})
        else:
            self._engine.set_plankton(steps)
            self._note_new_rules()

    # ----- As a scenario -----

    def to_scenario(self, seed: int) -> Scenario:
        engine, kinds = self._engine, _kinds(self.classes)
        tables = {
            name: species_table(cls, self.traits[name], kinds, name)
            | {"count": int(engine.world.tally[engine.codes[name], POPULATION])}
            for name, cls in self.classes.items()
        }
        document = engine.geometry | {"seed": seed, "species": tables}
        document["plankton"] = {"regrow_after": engine.world.regrow_after}
        if python := self._ocean_class:
            document["ocean"] = {"python": python, **self.own.traits}
            document["field_maps"] = self._field_maps(python)
        return Scenario.from_dict(document)

    @property
    def _ocean_class(self) -> OceanClass | None:
        return declared(self.own.cls, declare_ocean) if self._running.hooks else None

    def _field_maps(self, python: OceanClass) -> dict[str, str]:
        """Draw the cells of each field that are no longer at its default."""
        pictures = {}
        for field in python.fields:
            values = self._engine.world.as_map(self._engine.fields[field.name])
            if (is_changed := values != field.default).any():
                pictures[field.name] = draw_field_map(np.where(is_changed, values, np.nan))
        return pictures


def _warn(words: str) -> None:
    """Give a warning that points at the user's own code."""
    frames = (frame for frame, _ in walk_stack(inspect.currentframe()))
    is_own = (frame.f_globals.get("__package__") != __package__ for frame in frames)
    warnings.warn(words, stacklevel=1 + indexOf(is_own, True))


def _kinds(classes: Mapping[str, type[Object]]) -> Kinds:
    return {name: [each.species for each in ancestry(cls)] for name, cls in classes.items()}


def _for_the_engine(
    classes: Mapping[str, type[Object]], traits: Mapping[str, Traits]
) -> dict[str, Traits]:
    kinds = _kinds(classes)
    return {
        name: own
        | {key: spelt_out(own[key], kinds, name) for key in own.keys() & LISTS}
        | {"role": classes[name]._role, LAYOUT: layout_of_class(classes[name])}
        for name, own in traits.items()
    }


def species_of(kind: object) -> str:
    if isinstance(kind, type) and issubclass(kind, Object):
        return str(kind.species)
    raise InputError(f"a species is given as its class, such as Prey, not as {type(kind).__name__}")
