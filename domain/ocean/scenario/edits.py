"""The steps by which a scenario's species are added, edited, renamed and removed."""

from collections.abc import Collection

from domain.ocean.refusals import SettingError, unknown
from domain.ocean.scenario.diets import LISTS
from domain.ocean.scenario.names import label_from, species_name
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Table, read_species, stock_name_advice
from domain.ocean.scenario.stock import STOCK


def needs_a_new_ocean(key: str, label: str) -> SettingError:
    return SettingError(key, "changing it needs a new ocean", f"{label} changes only at a restart.")


def present_name(text: str, scenario: Scenario) -> str:
    if (name := species_name(text)) not in scenario.species:
        raise unknown(name, name, scenario.species)
    return name


def unused_name(text: str, scenario: Scenario) -> str:
    if (name := species_name(text)) in scenario.species:
        sentence = f"There is already a species called {scenario.label(name)}."
        raise SettingError(name, "there is already a species of that name", sentence)
    return name


def feeding_on(
    food: str, eaters: Collection[str] | None, tables: dict[str, Table]
) -> dict[str, Table]:
    """Put `food` in the diets of `eaters`, and take it out of every other hunter's."""
    if eaters is None:
        return tables
    complete = read_species(tables, 0)
    diets = {name: set(table["eats"]) for name, table in complete.items() if "eats" in table}
    chosen = {species_name(eater) for eater in eaters}
    if not_hunters := chosen - diets.keys():
        raise unknown(f"{food}.eaten_by", min(not_hunters), diets)
    for name, diet in diets.items():
        if name in chosen:
            tables[name]["eats"] = diet | {food}
        elif name != food:
            tables[name]["eats"] = diet - {food}
    return tables


def renamed(scenario: Scenario, old: str, typed: str) -> Scenario:
    new = old if species_name(typed) == old else unused_name(typed, scenario)
    if new in STOCK and new != scenario.species[old].based_on:
        raise SettingError(new, "that is the name of a stock species", stock_name_advice(new))
    tables = scenario.to_whole_dict()["species"]
    tables[new] = tables.pop(old) | {"label": label_from(typed)}
    mended = with_lists_mended(tables, old, [new])
    return Scenario.from_dict(scenario.to_whole_dict() | {"species": mended})


def with_lists_mended(tables: dict[str, Table], old: str, new: list[str]) -> dict[str, Table]:
    for table in tables.values():
        for key in LISTS:
            if old in table.get(key, ()):
                table[key] = [*(name for name in table[key] if name != old), *new]
    return tables
