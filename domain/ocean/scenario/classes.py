"""Adding loaded Python classes to a scenario, and replacing older versions of them."""

from collections.abc import Collection, Mapping
from typing import Any

from domain.errors import InputError
from domain.ocean.scenario.diets import LISTS, spelt_out
from domain.ocean.scenario.looks import LOOKS
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.parameters import plain
from domain.ocean.scenario.python_class import Classes, PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Table, read_table
from domain.ocean.scenario.stock import STOCK


def document_with(classes: Classes, document: Mapping[str, Any]) -> Table:
    """Attach its class to each table that only names one, such as `[species.sprinter]`."""
    table = read_table("scenario", document)
    tables = read_table("species", table.get("species", {}))
    named = {name: read_table(name, tables[name]) for name in tables.keys() & classes.keys()}
    for name, own in named.items():
        if "based_on" not in own and "python" not in own:
            headed = table["species"].items()
            joined = {"python": classes[name]} | own
            table["species"] = {h: it for h, it in headed if standard_key(h) != name}
            table["species"][name] = joined
    return table


def scenario_with(
    classes: Classes, scenario: Scenario, names: Collection[str], count: int | None = None
) -> Scenario:
    """Add the classes in `names` that a scenario lacks, by default in their usual numbers."""
    tables = scenario.to_whole_dict()["species"]
    for name in classes.keys() & names:
        own = {"python": classes[name]}
        if name not in tables:
            tables[name] = own | {"count": count}
        elif name in STOCK and name not in scenario.classes:
            usual = STOCK[name].traits
            edited = {key: it for key, it in tables[name].items() if it != plain(usual.get(key))}
            tables[name] = edited | own
    return scenario.with_species(tables)


def newest(python: PythonClass, classes: Classes) -> PythonClass | None:
    """Find the loaded class of the same name, even if its file has been renamed."""
    return next((each for each in classes.values() if each.name == python.name), None)


def outdated(scenario: Scenario, classes: Classes) -> dict[str, PythonClass]:
    """Return the newer version of the class, for each species that has one."""
    pairs = ((name, old, newest(old, classes)) for name, old in scenario.classes.items())
    return {name: new for name, old, new in pairs if new and new.hash != old.hash}


def brought_up_to_date(scenario: Scenario, classes: Classes) -> Scenario:
    tables = scenario.to_whole_dict()["species"]
    newer = outdated(scenario, classes)
    for name, python in newer.items():
        if python.based_on == scenario.species[name].based_on:
            tables[name] = with_newer_class(scenario, name, python)
        else:
            tables[name] = {"python": python, "count": tables[name]["count"]}
    return scenario.with_species(tables) if newer else scenario


def with_newer_class(scenario: Scenario, name: str, python: PythonClass) -> Table:
    """Return a species' table with a newer class. Only traits that the file changed are reset."""
    species = scenario.species[name]
    if species.based_on != python.based_on:
        raise InputError(f"{name}.python: a species cannot change its kind")
    kept = {key: it for key, it in species.settings.items() if key in python.parameters}
    before = species.python.table if species.python else STOCK[species.based_on].traits
    changes = python.changes_since(before, kept)
    others = [other for other in scenario.species.values() if other is not species]
    for key in changes.keys() & LOOKS:
        if key not in python.defaults or any(getattr(it, key) == changes[key] for it in others):
            del changes[key]
    kinds = {other: each.kinds for other, each in scenario.species.items()}
    for key in changes.keys() & LISTS:
        changes[key] = [it for it in spelt_out(changes[key], kinds, name) if it in (*kinds, *STOCK)]
    return kept | changes | {"python": python, "count": species.count, "label": species.label}
