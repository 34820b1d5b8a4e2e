"""What an ocean started with, which is what Restore defaults goes back to.

Only what differs from a parameter's own default is noted, so a species that is written in Python
follows the defaults of its class as that is edited.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from domain.errors import InputError
from domain.ocean.run.changes import AddSpecies, Change, EditSpecies, RemoveSpecies
from domain.ocean.scenario.names import species_name
from domain.ocean.scenario.parameters import plain
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import read_table
from domain.ocean.scenario.traits import REGROW_AFTER

Defaults = Mapping[str, Any]  # by key, as plain JSON

RESTORED_KINDS = ("number", "choice", "genes")  # but not diets, colours or symbols


def defaults_of(start: Scenario) -> Defaults:
    """Note the settings of a new ocean. Its size and counts are always noted."""
    return {
        each["key"]: each["value"]
        for each in start.parameters()
        if each["kind"] in RESTORED_KINDS and (not each["live"] or each["value"] != each["default"])
    }


def defaults_after(defaults: Defaults, changes: Iterable[Change]) -> Defaults:
    """Follow species as they are renamed and removed. A new one starts as it was added."""
    for change in changes:
        match change:
            case AddSpecies(name=name, settings=settings, python=python):
                usual = python.table if python else {}
                added = read_table(name, settings).items()
                own = {key: plain(it) for key, it in added if plain(it) != plain(usual.get(key))}
                own.pop("count", None)  # it was meant for the ocean's size at the time
                defaults = {**defaults, **{f"{species_name(name)}.{k}": own[k] for k in own}}
            case EditSpecies(name=name, rename=str(new)):
                defaults = _renamed(defaults, species_name(name), species_name(new))
            case RemoveSpecies(name=name):
                defaults = _renamed(defaults, species_name(name), None)
    return defaults


def restored_settings(defaults: Defaults, present: Scenario) -> dict[str, Any]:
    """Give the value to go back to, for each of the present numbers and choices."""
    settings = {}
    for each in present.parameters():
        if each["kind"] in RESTORED_KINDS:
            key = each["key"]
            settings[key] = each["default"]
            if key in defaults:
                with suppress(InputError):  # an edited class may no longer allow it
                    settings[key] = plain(present.parameter(key).check(defaults[key]))
    return settings


def _renamed(defaults: Defaults, old: str, new: str | None) -> Defaults:
    """Move a species' keys to its new name, or drop them if `new` is None.

    The plankton layer's key stays, even if the species is called plankton.
    """
    renamed = {}
    for key, value in defaults.items():
        owner, _, trait = key.rpartition(".")
        if owner != old or key == REGROW_AFTER.key:
            renamed[key] = value
        elif new:
            renamed[f"{new}.{trait}"] = value
    return renamed
