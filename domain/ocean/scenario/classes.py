"""Adding loaded Python classes to a scenario, and replacing older versions of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from domain.errors import InputError
from domain.ocean.model.arrays import MAX_SPECIES
from domain.ocean.scenario.diets import LISTS, spelt_out
from domain.ocean.scenario.looks import LOOKS
from domain.ocean.scenario.names import standard_key
from domain.ocean.scenario.own_ocean import with_ocean_class
from domain.ocean.scenario.parameters import plain
from domain.ocean.scenario.python_class import DeclaredClass, OceanClass, PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Species, Table, read_table
from domain.ocean.scenario.stock import STOCK

Classes = Sequence[DeclaredClass]  # all that are loaded, of species and of oceans
Class = TypeVar("Class", bound=DeclaredClass)


def of_kind(kind: type[Class], classes: Classes) -> list[Class]:
    return [each for each in classes if isinstance(each, kind)]


def named(classes: Classes, key: str) -> DeclaredClass | None:
    """Find the class that a key or a table names. Refuse a name that two files use."""
    found = [each for each in classes if each.key == key]
    if len(found) > 1:
        first, second, *_ = found
        raise InputError(f"{first.file} and {second.file} both define {first.name}: give only one")
    return found[0] if found else None


def document_with(classes: Classes, document: Mapping[str, Any]) -> Table:
    """Attach its class to each table that only names one, such as `[species.cod]` or `[bay]`."""
    table = read_table("scenario", document)
    tables = read_table("species", table.get("species", {}))
    for name, own in tables.items():
        own = read_table(name, own)
        if not own.keys() & {"based_on", "python"} and (python := named(classes, name)):
            headed = table["species"].items()
            table["species"] = {h: it for h, it in headed if standard_key(h) != name}
            if isinstance(python, OceanClass):
                table[name] = own
            else:
                table["species"][name] = {"python": python} | own
    for name in sorted(table.keys() - Scenario.model_fields.keys()):
        if python := named(of_kind(OceanClass, classes), name):
            if "ocean" in table:
                raise InputError(f"{name}: an ocean has one subclass of Ocean at most")
            table["ocean"] = {"python": python} | read_table(name, table.pop(name))
    return table


def with_classes(scenario: Scenario, classes: Classes, count: int | None = None) -> Scenario:
    """Add those of the classes that a scenario lacks, by default in their usual numbers."""
    tables = scenario.to_whole_dict()["species"]
    for python in of_kind(PythonClass, classes):
        name, own = python.key, {"python": python}
        if name not in tables:
            tables[name] = own | {"count": count}
        elif name in STOCK and name not in scenario.classes:
            usual = STOCK[name].traits
            edited = {key: it for key, it in tables[name].items() if it != plain(usual.get(key))}
            tables[name] = edited | own
    return scenario.with_species(tables)


def with_classes_in_the_food_web(
    scenario: Scenario, classes: Classes, count: int | None
) -> Scenario:
    """Add as many of the classes as fit, each eaten and sheltered as its stock ancestor is."""
    added = of_kind(PythonClass, classes)[: MAX_SPECIES - len(scenario.species)]
    full = with_classes(scenario, added, count)
    lists = {
        f"{owner}.{key}": [*listed, *_descendants(listed, added, owner)]
        for owner, species in full.species.items()
        for key, listed in (("eats", species.eats), ("shelters", species.shelters))
        if listed and not (species.python and key in species.python.defaults)
    }
    return full.with_settings(lists)


def _descendants(bases: Collection[str], classes: list[PythonClass], but: str) -> list[str]:
    return [each.key for each in classes if each.based_on in bases and each.key != but]


def ocean_class_for(used: Classes, loaded: Classes) -> OceanClass | None:
    """Find the subclass of Ocean in the files that the `used` classes come from, if any has one."""
    hashes = {new.hash for each in used if (new := newest(each, loaded))}
    files = {each.file for each in used if not newest(each, loaded)}  # it may have been renamed
    found = [it for it in of_kind(OceanClass, loaded) if it.hash in hashes or it.file in files]
    if len(found) > 1:
        first, second = (f"{each.name} of {each.file}" for each in found[:2])
        raise InputError(f"{first} and {second} are both oceans, and a run can have only one")
    return found[0] if found else None


def with_its_ocean(scenario: Scenario, loaded: Classes, also_used: Classes = ()) -> Scenario:
    """Give a scenario the present subclass of Ocean of the files that it uses."""
    python = ocean_class_for([*scenario.all_classes, *also_used], loaded)
    old = scenario.ocean_class
    if python == old or (old and python is None and not is_replaced(old, loaded)):
        return scenario
    return scenario.with_setting("ocean", with_ocean_class(scenario.ocean, python))


def with_whole_model(scenario: Scenario, model: Classes, loaded: Classes) -> Scenario:
    """Bring in a model's Ocean, and with no members any of its species that the scenario lacks."""
    present = {python.name for python in scenario.all_classes}
    absent = [python for python in of_kind(PythonClass, model) if python.name not in present]
    room = MAX_SPECIES - len(scenario.species)
    return with_its_ocean(with_classes(scenario, absent[:room], count=0), loaded, model)


def is_replaced(python: DeclaredClass, loaded: Classes) -> bool:
    """Tell whether a class is an ocean's whose file is loaded, with another such class or none."""
    return isinstance(python, OceanClass) and any(each.file == python.file for each in loaded)


def newest(python: Class, classes: Classes) -> Class | None:
    """Find the loaded class of the same name: in the same file, or in what that was renamed to."""
    alike = (it for it in of_kind(type(python), classes) if it.is_sandboxed == python.is_sandboxed)
    namesakes = [each for each in alike if each.name == python.name]
    same_text = [each for each in namesakes if each.hash == python.hash]
    same_file = [each for each in namesakes if each.file == python.file]
    if found := same_text or same_file:
        return found[0]
    has_been_renamed = all(each.file != python.file for each in classes)
    return namesakes[0] if has_been_renamed and len(namesakes) == 1 else None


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
    return with_its_ocean(scenario.with_species(tables) if newer else scenario, classes)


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


def without_its_class(species: Species) -> Table:
    """Return the table of a stock species that a class had taken over, less what that had set."""
    stock, own = STOCK[species.based_on].traits, species.python.defaults if species.python else {}
    kept = {key: it for key, it in species.settings.items() if key in stock and key not in own}
    return kept | {"count": species.count, "label": species.label}
