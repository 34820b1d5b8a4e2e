"""A species as a scenario holds it, and the reading of a scenario's species tables."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict

from domain.errors import InputError
from domain.ocean.model.arrays import MAX_SPECIES
from domain.ocean.model.bodies import STOCK_LAYOUT, BodyLayout, Limits
from domain.ocean.model.trait_table import LAYOUT
from domain.ocean.refusals import SettingError, shown, unknown
from domain.ocean.scenario.diets import LISTS, spelt_out
from domain.ocean.scenario.looks import LOOKS, free_look, tell_apart
from domain.ocean.scenario.names import label_from, label_of, species_name, standard_key, tidied
from domain.ocean.scenario.parameters import COUNT, SETTINGS, Parameter, plain
from domain.ocean.scenario.python_class import OwnState, PythonClass
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import OFF, TRAITS

Table = dict[str, Any]

FEWER_THAN_STOCK = 4  # by default, a Python species starts with a quarter of its base's count
RESERVED_NAMES = ("step", "water")


class Species(BaseModel):
    """A species with all its traits filled in. A trait that its kind lacks is None.

    The traits that a Python class declares for itself are its extra fields.
    """

    model_config = ConfigDict(frozen=True, extra="allow")

    based_on: str  # always a stock species: it decides which rules apply
    count: int
    symbol: str
    colour: str
    lifespan: int | None = None
    breed_every: int | None = None
    starve_after: int | None = None
    fed_for: int | None = None
    eats: tuple[str, ...] | None = None
    shelters: tuple[str, ...] | None = None
    label: str | None = None  # only where its name alone does not give the spelling
    gain: float | None = None
    breed_above: float | None = None
    dodge: float | None = None
    sight: float | None = None
    attention: float | None = None
    speed: float | None = None
    dodge_cost: float | None = None
    sight_cost: float | None = None
    speed_cost: float | None = None
    evolves: tuple[str, ...] | None = None
    mutation: float | None = None
    python: PythonClass | None = None

    @property
    def is_creature(self) -> bool:
        return STOCK[self.based_on].is_creature

    @property
    def is_hunter(self) -> bool:
        return STOCK[self.based_on].is_hunter

    @property
    def kinds(self) -> tuple[str, ...]:
        """Name the species that this one is a kind of."""
        return _kinds(self.based_on, self.python)

    @property
    def traits(self) -> Table:
        """Return the traits and the role, as the engine needs them."""
        role = STOCK[self.based_on].role
        traits = self.model_dump(exclude={"python"}, exclude_none=True)
        return traits | {"role": role, LAYOUT: self.layout}

    @property
    def layout(self) -> BodyLayout:
        return self.python.layout if self.python else STOCK_LAYOUT

    @property
    def genes(self) -> dict[str, Limits]:
        """Return the limits of each trait that evolves, with its own genes first."""
        layout = self.layout
        return {gene: layout.genes[gene] for gene in (*layout.own_genes, *(self.evolves or ()))}

    @property
    def states(self) -> tuple[OwnState, ...]:
        return self.python.states if self.python else ()

    @property
    def settings(self) -> Table:
        """Return only the traits, including those that its Python class declares."""
        return self.model_dump(exclude={"python", "based_on", "count", "label"}, exclude_none=True)

    def parameters(self, name: str, cells: int) -> tuple[Parameter, ...]:
        """Return its parameters for an ocean of `cells` cells, keyed and labelled with `name`."""
        label = self.label or label_of(name)
        if self.python:
            return _parameters(name, label, self.python.table, self.python, cells)
        return _stock_parameters(name, label, self.based_on, cells)


@lru_cache(256)
def _stock_parameters(name: str, label: str, based_on: str, cells: int) -> tuple[Parameter, ...]:
    return _parameters(name, label, STOCK[based_on].traits, None, cells)


def _parameters(
    name: str, label: str, defaults: Table, python: PythonClass | None, cells: int
) -> tuple[Parameter, ...]:
    count = replace(COUNT, default=usual_count(name, python, cells), slider=(0, cells // 2))
    declared = python.parameters if python else TRAITS
    traits = [replace(declared[key], default=defaults[key]) for key in declared if key in defaults]
    return tuple(
        replace(each, key=f"{name}.{each.key}", label=f"{label} {each.label}")
        for each in (count, *traits)
    )


def _kinds(based_on: str, python: PythonClass | None) -> tuple[str, ...]:
    return (based_on, *python.kinds) if python else (based_on,)


def without_idle_traits(name: str, tables: Mapping[str, Table]) -> Table:
    """Return a species' table without the optional traits that would be off if left out."""
    table = tables[name]
    inherited = (
        table["python"]["defaults"] if "python" in table else tables.get(table["based_on"], {})
    )
    off = {key: plain(value) for key, value in OFF.items()}
    idle = {key for key in off if table.get(key) == inherited.get(key, off[key]) == off[key]}
    return {key: value for key, value in table.items() if key not in idle}


def read_table(where: str, table: object) -> Table:
    """Copy a table with its keys in standard form. A key set to None counts as left out."""
    if isinstance(table, BaseModel):
        table = table.model_dump()
    if not isinstance(table, Mapping):
        raise InputError(f"{where}: must be a table of keys and values, not {shown(table)}")
    standard: Table = {}
    for key, value in table.items():
        if (earlier := standard.get(standard_key(key))) is not None:
            if not (isinstance(earlier, Mapping) and isinstance(value, Mapping)):
                raise InputError(f"{where}: {shown(key)} is given twice")
            value = _joined(where, earlier, value)
        if value is not None:
            standard[standard_key(key)] = value
    return standard


def _joined(where: str, first: Mapping[str, Any], second: Mapping[str, Any]) -> Table:
    """Merge two tables that TOML tells apart only by spelling, such as Species and species."""
    if shared := first.keys() & second.keys():
        raise InputError(f"{where}: {shown(min(shared, key=str))} is given twice")
    return {**first, **second}


def read_species(given: Any, unpainted_cells: int) -> dict[str, Table]:
    """Complete and check the tables. Their order in a file makes no difference to a run."""
    tables = read_table("species", given)
    if len(tables) > MAX_SPECIES:
        cause = f"at most {MAX_SPECIES} fit in an ocean, not {len(tables)}"
        raise SettingError("species", cause, f"An ocean holds at most {MAX_SPECIES} species.")
    names = [name for name in STOCK if name in tables] + sorted(tables.keys() - STOCK.keys())
    tables = {_allowed(name): read_table(name, tables[name]) for name in names}
    _settle_labels(tables, given)
    species = {name: _with_ancestors(name, tables, ()) for name in names}
    kinds = {name: _kinds(each["based_on"], each.get("python")) for name, each in species.items()}
    for name, table in species.items():
        count = tables[name].get("count", usual_count(name, table.get("python"), unpainted_cells))
        table["label"] = tables[name]["label"]
        table["count"] = COUNT.check(count, name, table["label"])
        for key in table.keys() & LISTS:
            table[key] = spelt_out(table[key], kinds, name)
            if "python" in table and key not in tables[name]:  # a class may name absent ones
                table[key] = tuple(each for each in table[key] if each in STOCK or each in species)
        _check_names(name, table, species)
    tell_apart(species, tables)
    return species


def usual_count(name: str, python: PythonClass | None, cells: int) -> int:
    if name in STOCK:
        return cells // STOCK[name].cells_for_each
    return cells // STOCK[python.based_on].cells_for_each // FEWER_THAN_STOCK if python else 0


def _allowed(name: str) -> str:
    if species_name(name) in RESERVED_NAMES:
        advice = "is reserved; choose another"
        raise SettingError(name, f"that name {advice}", f"The name {label_of(name)} {advice}.")
    return name


def _settle_labels(tables: dict[str, Table], headings: Collection[object]) -> None:
    """Set each table's `label`. Without one, a new species is spelt as its table is headed."""
    headed = {standard_key(heading): label_from(str(heading)) for heading in headings}
    for name, table in tables.items():
        if "label" in table:
            table["label"] = _checked_label(name, table["label"])
        else:
            table["label"] = None if name in STOCK else headed.get(name)


def _checked_label(name: str, given: object) -> str | None:
    if not isinstance(given, str) or standard_key(label := tidied(given)) != name:
        raise InputError(f"{name}.label: must be a way to spell {name}, not {shown(given)}")
    return None if label == label_of(name) else label


def _with_ancestors(name: str, tables: dict[str, Table], descendants: tuple[str, ...]) -> Table:
    """Return a species' own traits, laid over those of the species that it is based on."""
    if name in descendants:
        raise InputError(f"{name}.based_on: a species cannot descend from itself")
    own = dict(tables.get(name, {}))
    python = PythonClass.model_validate(own.pop("python")) if "python" in own else None
    base = _base_of(name, own.pop("based_on", python and python.based_on), tables)
    if python:
        if base != python.based_on:
            raise InputError(f"{name}.based_on: its class is a kind of {python.based_on}")
        inherited = python.table | {"python": python}
    elif name in STOCK:
        inherited = {"based_on": name, **STOCK[name].traits}
    else:
        inherited = _with_ancestors(base, tables, (*descendants, name))
    own.pop("count", None)
    label = own.pop("label", None)
    for key in own:
        if key in TRAITS and key not in inherited:
            raise InputError(f"{name}.{key}: a kind of {inherited['based_on']} has no such trait")
        if key in (
            *SETTINGS,
            "seed",
            "map",
            "plankton_map",
            "field_maps",
            "code",
            "title",
            "notes",
        ):
            raise InputError(f"{name}.{key}: {key} belongs at the top, above every [species] table")
        if key not in inherited:
            raise unknown(f"{name}.{key}", key, ["count", *inherited, "label"])
    declared = inherited["python"].parameters if "python" in inherited else TRAITS
    return inherited | {key: declared[key].check(it, name, label) for key, it in own.items()}


def _base_of(name: str, based_on: object, tables: dict[str, Table]) -> str:
    base = name if based_on is None else standard_key(based_on)
    if name in STOCK and base != name:
        cause = "a stock species cannot be based on another"
        raise SettingError(f"{name}.based_on", cause, stock_name_advice(name))
    if name not in STOCK and based_on is None:
        raise InputError(f"{unknown(name, name, STOCK)} (a new species needs based_on)")
    if base not in STOCK and base not in tables:
        raise unknown(f"{name}.based_on", base, STOCK | tables)
    return base


def stock_name_advice(name: str) -> str:
    return f"Only a species based on {label_of(name)} can have that name. Choose another."


def _check_names(name: str, table: Table, species: dict[str, Table]) -> None:
    """Check that diets and shelters name only creatures. An absent stock creature is allowed."""
    bases = {stock: stock for stock in STOCK} | {n: t["based_on"] for n, t in species.items()}
    creatures = [other for other, base in bases.items() if STOCK[base].is_creature]
    for key in LISTS:
        for other in table.get(key, ()):
            if other in bases and other not in creatures:
                raise InputError(f"{name}.{key}: {other} is not a creature")
            if other not in creatures:
                raise unknown(f"{name}.{key}", other, creatures)


def joining(name: str, table: Table, others: Collection[Species]) -> Table:
    """Return a new species' table, with other looks for a stock species whose symbol is taken.

    That happens when the stock species was renamed, and is now added again.
    """
    taken = {key: {getattr(other, key) for other in others} for key in LOOKS}
    if name not in STOCK or "symbol" in table or STOCK[name].symbol not in taken["symbol"]:
        return table
    clashes = [key for key in taken if getattr(STOCK[name], key) in taken[key]]
    return {key: free_look(key, name, taken[key]) for key in clashes} | table
