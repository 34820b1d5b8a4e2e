"""A Scenario: all that is needed to start an ocean, but for the seed."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from domain.errors import InputError
from domain.ocean import picture
from domain.ocean.documents import explained, read_toml, write_toml
from domain.ocean.objects import STOCK
from domain.ocean.parameters import (
    SEED,
    SETTINGS,
    WATER_SYMBOL,
    Parameter,
    check_geometry,
    label_of,
    shown,
    standard_key,
    unknown,
)
from domain.ocean.species import Species, Table, read_species, read_table

TEXT_LIMITS = {"title": 100, "notes": 5000}


class Scenario(BaseModel):
    """An immutable, checked value. What is left out takes its default."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str | None = None
    notes: str | None = None
    seed: int | None = None
    width: int = SETTINGS["width"].default
    height: int = SETTINGS["height"].default
    edges: str = SETTINGS["edges"].default
    neighbours: int = SETTINGS["neighbours"].default
    map: str | None = None
    species: dict[str, Species] = {}

    @classmethod
    def from_dict(cls, table: object) -> Self:
        with explained():
            return cls.model_validate(table)

    @classmethod
    def from_toml(cls, source: str | bytes) -> Self:
        return cls.from_dict(read_toml(source))

    def to_dict(self) -> Table:
        return self.model_dump(mode="json", exclude_none=True)

    def to_toml(self) -> str:
        return write_toml(self.to_dict())

    def label(self, name: str) -> str:
        """A species' name as people read it."""
        return label_of(name)

    def parameters(self) -> list[Table]:
        """Every parameter with its present `value`, as plain JSON."""
        table = self.to_dict()
        return [
            each.to_dict() | {"species": name, "value": holder[key]}
            for each in self._parameters()
            for name, key, holder in [_locate(table, each.key)]
        ]

    def parameter(self, key: str) -> Parameter:
        """The declaration behind a key such as "width" or "prey.lifespan"."""
        declared = {each.key: each for each in self._parameters()}
        name, _, last = (key := _standard_path(key)).rpartition(".")
        if key in declared:
            return declared[key]
        if name in self.species:
            own = [each.partition(".")[2] for each in declared if each.startswith(f"{name}.")]
            raise unknown(key, last, own)
        raise unknown(key, name, self.species) if name else unknown(key, key, declared)

    def _parameters(self) -> list[Parameter]:
        cells = self.width * self.height
        of_species = (species.parameters(name, cells) for name, species in self.species.items())
        return [*SETTINGS.values(), *(each for group in of_species for each in group)]

    def with_setting(self, key: str, value: object) -> Self:
        return self.with_settings({key: value})

    def with_settings(self, settings: Mapping[str, object]) -> Self:
        """Change several keys at once, since they may only make sense together.

        None restores a default. Naming an absent stock species brings it in.
        """
        table = self.to_dict()
        paths = {_standard_path(key): value for key, value in settings.items()}
        for path, value in paths.items():
            name = path.rpartition(".")[0]
            if name in STOCK or f"{name}.based_on" in paths:
                table["species"].setdefault(name, {})
            _, key, holder = _locate(table, path)
            holder[key] = value
        if self.map is None or "map" in paths:
            return self.from_dict(table)
        return self.from_dict(table | {"map": self._map_in_symbols_of(table["species"])})

    def with_species(self, species: Mapping[str, Table]) -> Self:
        """The same ocean with these species instead. The map loses any that have gone."""
        redrawn = {"map": self._map_in_symbols_of(species)} if self.map else {}
        return self.from_dict(self.to_dict() | {"species": species} | redrawn)

    def _map_in_symbols_of(self, tables: Mapping[str, Table]) -> str:
        new = read_species(tables, 0)
        symbols = {
            ord(old.symbol): new[name]["symbol"] if name in new else WATER_SYMBOL
            for name, old in self.species.items()
        }
        return (self.map or "").translate(symbols)

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, given: object) -> Table:
        table = read_table("scenario", given)
        _check_keys(table, list(cls.model_fields))
        for key in TEXT_LIMITS.keys() & table.keys():
            table[key] = _text(key, table[key])
        if "seed" in table:
            table["seed"] = SEED.check(table["seed"])
        rows = _take_map(table)
        table |= check_geometry(**{key: table.get(key, p.default) for key, p in SETTINGS.items()})
        unpainted = 0 if rows else table["width"] * table["height"]
        table["species"] = read_species(table.get("species", {}), unpainted)
        _check_room(table, rows)
        return table | {"map": "\n".join(rows) or None}


def _standard_path(key: str) -> str:
    return ".".join(standard_key(part) for part in key.split(".")).removeprefix("species.")


def _locate(table: Table, path: str) -> tuple[str | None, str, Table]:
    """The species that a path names, if any, its last part, and the table that holds that."""
    name, _, key = path.rpartition(".")
    if path == "species":
        raise InputError("species: name one and its trait, as in prey.lifespan")
    if name and name not in table["species"]:
        raise unknown(path, name, table["species"] | STOCK)
    return name or None, key, table["species"][name] if name else table


def _check_keys(table: Table, known: list[str]) -> None:
    for key in table:
        if key in STOCK:
            raise InputError(f"{key}: did you mean [species.{key}], or a key like {key}.count?")
        if key == "run":
            raise InputError("run: this is a recorded run, not just a scenario")
        if key not in known:
            raise unknown(key, key, known)


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > TEXT_LIMITS[key]:
        raise InputError(f"{key}: must be text of at most {TEXT_LIMITS[key]:,} characters")
    return value.encode(errors="replace").decode().replace("\r\n", "\n")


def _take_map(table: Table) -> list[str]:
    """The rows of the painted map, which gives the size unless that is stated."""
    if not isinstance(text := table.get("map", ""), str):
        raise InputError(f"map: must be a picture in text, not {shown(text)}")
    if rows := picture.rows_of(text):
        for key, drawn in (("width", len(rows[0])), ("height", len(rows))):
            if (stated := SETTINGS[key].check(table.setdefault(key, drawn))) != drawn:
                raise InputError(f"{key}: is {stated}, but the painted map's is {drawn}")
    return rows


def _check_room(table: Table, rows: list[str]) -> None:
    free, species = table["width"] * table["height"], table["species"].values()
    if rows:
        free = int((picture.read(rows, {each["symbol"]: 1 for each in species}) == 0).sum())
    if (total := sum(each["count"] for each in species)) > free:
        raise InputError(
            f"count: {total:,} objects do not fit in the {free:,} free cells"
            f" of a {table['width']}x{table['height']} ocean"
        )
