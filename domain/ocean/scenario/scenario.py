"""A Scenario: all that is needed to start an ocean, but for the seed."""

from collections.abc import Callable, Collection, Mapping
from itertools import chain
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from domain.errors import InputError
from domain.ocean.refusals import SettingError, shown, told_by_key, unknown
from domain.ocean.scenario import maps
from domain.ocean.scenario.cautions import NO_PLANKTON, UNGRAZED, SettingWarning, cautions_for
from domain.ocean.scenario.columns import check_names
from domain.ocean.scenario.diets import lack_of_food
from domain.ocean.scenario.documents import explained, read_toml, write_toml
from domain.ocean.scenario.names import key_of_class, label_from, label_of, standard_key
from domain.ocean.scenario.own_ocean import OwnOcean, read_field_map, read_own_ocean
from domain.ocean.scenario.parameters import SEED, SETTINGS, WATER_SYMBOL, Parameter, check_geometry
from domain.ocean.scenario.python_class import (
    MAX_FIELDS,
    DeclaredClass,
    OceanClass,
    OwnField,
    PythonClass,
    hash_of,
)
from domain.ocean.scenario.species import (
    Species,
    Table,
    joining,
    read_species,
    read_table,
    without_idle_traits,
)
from domain.ocean.scenario.stock import STOCK
from domain.ocean.scenario.traits import OFF, REGROW_AFTER, idleness
from domain.words import as_sentence

USUAL_REGROWTH = 20  # for a [plankton] table that does not say
PAINTED_KEYS = ("map", "plankton_map", "field_maps")
TEXT_LIMITS = {"title": 100, "notes": 5000}


class Plankton(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    regrow_after: int


class Scenario(BaseModel):
    """An immutable, checked value. What is left out takes its default."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # The sandbox sets this, to give a scenario that was written by hand the classes of its code.
    read_code: ClassVar[Callable[[Table], Table]]

    title: str | None = None
    notes: str | None = None
    seed: int | None = None
    width: int = SETTINGS["width"].default
    height: int = SETTINGS["height"].default
    edges: str = SETTINGS["edges"].default
    neighbours: int = SETTINGS["neighbours"].default
    map: str | None = None
    plankton_map: str | None = None
    field_maps: dict[str, str] | None = None  # what is painted of each field
    ocean: OwnOcean | None = None  # if it is of a subclass of Ocean
    code: str | None = None  # Python for the sandbox, which all of its classes then come from
    code_hash: str | None = None  # of the code that those were last read from
    species: dict[str, Species] = {}
    plankton: Plankton | None = None  # the layer under the objects, and not a species of that name

    @classmethod
    def from_dict(cls, table: object) -> Self:
        with explained():
            return cls.model_validate(table)

    @classmethod
    def from_toml(cls, source: str | bytes) -> Self:
        with told_by_key():
            return cls.from_dict(read_toml(source))

    def to_dict(self) -> Table:
        """Return it as plain JSON, without the optional traits that would be off anyway."""
        whole = self.to_whole_dict()
        tables = whole["species"]
        return whole | {"species": {name: without_idle_traits(name, tables) for name in tables}}

    def to_whole_dict(self) -> Table:
        """Return it as plain JSON with every trait, so that no species inherits a later edit."""
        return self.model_dump(mode="json", exclude_none=True)

    @property
    def regrow_after(self) -> int:
        return self.plankton.regrow_after if self.plankton else 0

    @property
    def has_ecology(self) -> bool:
        """Tell whether any optional rule may be on, or any species has genes or states."""
        if any(each.genes or each.states for each in self.species.values()):
            return True
        creatures = (each for each in self.species.values() if each.is_creature)
        return bool(self.plankton) or any(getattr(it, k) != OFF[k] for it in creatures for k in OFF)

    def to_toml(self) -> str:
        return write_toml(self.to_dict())

    def label(self, name: str) -> str:
        """Return a species' name as people read it."""
        return self._spelling(name) or label_of(name)

    def spoken(self, name: str) -> str:
        """Return a species' label as written within a sentence: "big fish", but "McShark"."""
        return self._spelling(name) or label_of(name).lower()

    def _spelling(self, name: str) -> str | None:
        return self.species[name].label if name in self.species else None

    @property
    def classes(self) -> dict[str, PythonClass]:
        """Return the class of each species that is written in Python."""
        return {name: each.python for name, each in self.species.items() if each.python}

    @property
    def ocean_class(self) -> OceanClass | None:
        return self.ocean.python if self.ocean else None

    @property
    def all_classes(self) -> list[DeclaredClass]:
        """List the classes of its species, and then that of the ocean."""
        return [*self.classes.values(), *filter(None, [self.ocean_class])]

    @property
    def file_classes(self) -> list[DeclaredClass]:
        """List those classes that come from species files, and so run on CPython."""
        return [python for python in self.all_classes if not python.is_sandboxed]

    def with_code_of_its_classes(self, code: str) -> Self:
        """Add the code that its classes were read from."""
        return self.with_settings({"code": code, "code_hash": hash_of(code)})

    @property
    def fields(self) -> dict[str, OwnField]:
        return {field.name: field for field in self.ocean.python.fields} if self.ocean else {}

    @property
    def is_painted(self) -> bool:
        return bool(self.map or self.plankton_map or self.field_maps)

    @property
    def bytes_of_maps(self) -> int:
        pictures = (self.map or "", self.plankton_map or "", *(self.field_maps or {}).values())
        return sum(map(len, pictures))

    def warnings(self) -> list[SettingWarning]:
        picture = self.map or ""
        present = [name for name, s in self.species.items() if s.count or s.symbol in picture]
        warnings = self.cautions() + self.lacks_of_food(present)
        if self.plankton_map and not self.plankton:
            warnings.append(SettingWarning("plankton_map", "It needs a [plankton] table."))
        for name in sorted((self.field_maps or {}).keys() - self.fields.keys()):
            warnings.append(SettingWarning("field_maps", f"There is no field {shown(name)} here."))
        return warnings

    def lacks_of_food(self, present: Collection[str]) -> list[SettingWarning]:
        """Warn of each `present` species with nothing to eat, and of plankton with no grazer."""
        kinds = {name: self.species[name].kinds for name in present}
        warnings = [
            SettingWarning(f"{name}.eats", f"{self.label(name)} {words}")
            for name, species in self.species.items()
            if species.eats is not None and (words := lack_of_food(name, species.eats, kinds))
        ]
        grazers = [name for name, it in self.species.items() if it.gain and not it.is_hunter]
        if not self.plankton:
            for name in grazers:
                if name in present:
                    sentence = f"{self.label(name)} {NO_PLANKTON}"
                    warnings.append(SettingWarning(f"{name}.gain", sentence))
        elif not grazers:
            warnings.append(SettingWarning(REGROW_AFTER.key, UNGRAZED))
        return warnings

    def cautions(self) -> list[SettingWarning]:
        return [
            SettingWarning(f"{name}.{caution.trait}", f"{self.label(name)} {caution.words}")
            for name, species in self.species.items()
            for caution in cautions_for(species)
            if caution.holds_for(species)
        ]

    def parameters(self) -> list[Table]:
        """Describe every parameter with its present `value`, as plain JSON."""
        table = self.to_whole_dict()
        described = []
        for each in self._parameters():
            name, key, holder = _locate(table, each.key)
            present = {"species": name, "value": holder[key], "idle": idleness(each, holder)}
            described.append(each.to_dict() | present)
        return described

    def parameter(self, key: str) -> Parameter:
        """Return the parameter of a key such as "width" or "prey.lifespan"."""
        declared = {each.key: each for each in self._parameters()}
        key = _standard_path(key)
        name, _, last = key.rpartition(".")
        if key in declared:
            return declared[key]
        owners = [*self.species, *([self.ocean.name] if self.ocean else [])]
        if name in (*owners, "plankton"):
            own = [each.partition(".")[2] for each in declared if each.startswith(f"{name}.")]
            raise unknown(key, last, own)
        raise unknown(key, name, owners) if name else unknown(key, key, declared)

    def _parameters(self) -> list[Parameter]:
        cells = self.width * self.height
        of_species = (species.parameters(name, cells) for name, species in self.species.items())
        of_ocean = self.ocean.parameters() if self.ocean else []
        return [*SETTINGS.values(), *of_ocean, *chain(*of_species), REGROW_AFTER]

    def value_of(self, key: str) -> Any:
        """Return the present value of a parameter."""
        name, _, last = (key := self.parameter(key).key).rpartition(".")
        if not name or key == REGROW_AFTER.key:
            return getattr(self, last)
        owner = self.species.get(name, self.ocean)
        return (owner.model_dump() if owner else {})[last]

    def with_setting(self, key: str, value: object) -> Self:
        return self.with_settings({key: value})

    def with_settings(self, settings: Mapping[str, object]) -> Self:
        """Change several keys at once, since they may only make sense together.

        None restores a default. Naming an absent stock species brings it in.
        """
        table = self.to_whole_dict()
        paths = {_standard_path(key): value for key, value in settings.items()}
        table["species"] = self._newcomers(settings) | table["species"]
        for path, value in paths.items():
            _, key, holder = _locate(table, path)
            holder[key] = value
        if self.map is None or "map" in paths:
            return self.from_dict(table)
        return self.from_dict(table | {"map": self._map_in_symbols_of(table["species"])})

    def emptied(self) -> Self:
        """Give the same species and rules, with nothing painted and nothing to scatter."""
        counts = {f"{name}.count": 0 for name in self.species}
        return self.with_settings({**dict.fromkeys(PAINTED_KEYS), **counts})

    def _newcomers(self, keys: Collection[str]) -> dict[str, Table]:
        """Make a starting table for each species that these keys could bring in."""
        tables: dict[str, Table] = {}
        for key in keys:
            name, _, trait = _standard_path(key).rpartition(".")
            if name in STOCK:
                tables[name] = joining(name, {}, self.species.values())
            elif name and trait == "based_on":
                tables[name] = {"label": label_from(key.split(".")[-2])}
        return tables

    def with_species(self, species: Mapping[str, Table]) -> Self:
        """Return the same ocean with these species instead. The map loses any that have gone."""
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
        if not isinstance(code := table.get("code", ""), str):
            raise InputError(f"code: must be Python in triple quotes, not {shown(code)}")
        if not code.strip():
            table |= {"code": None, "code_hash": None}
        elif table.get("code_hash") != hash_of(code):
            table = cls.read_code(table)
        return _completed(table, list(cls.model_fields))

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for python in self.all_classes if self.code else ():
            if not python.is_sandboxed:
                raise InputError(
                    f"{python.name} comes from the server's file {python.file}, which cannot share"
                    " an ocean with code of its own."
                )
            if python.hash != self.code_hash:
                raise InputError(f"code: it has no class {python.name}")
        check_names(self.species, self.classes, self.ocean_class)
        return self


def _standard_path(key: str) -> str:
    return ".".join(standard_key(part) for part in key.split(".")).removeprefix("species.")


def _locate(table: Table, path: str) -> tuple[str | None, str, Table]:
    """Return the species that a path names or None, its last key, and the table with that key."""
    name, _, key = path.rpartition(".")
    if name == "plankton" and (path == REGROW_AFTER.key or name not in table["species"]):
        return None, key, table.setdefault("plankton", {"regrow_after": 0})
    if path == "species":
        raise InputError("species: name one and its trait, as in prey.lifespan")
    if not name:
        return None, key, table
    ocean = {key_of_class(table["ocean"]["python"]["name"]): None} if "ocean" in table else {}
    if name in ocean:
        return None, key, table["ocean"]
    if name not in table["species"]:
        raise unknown(path, name, table["species"] | STOCK | ocean)
    return name, key, table["species"][name]


# ----- Checking a scenario as it was written, and filling in its defaults -----


def _completed(given: object, keys: list[str]) -> Table:
    table = read_table("scenario", given)
    _check_keys(table, keys)
    for key in TEXT_LIMITS.keys() & table.keys():
        table[key] = _text(key, table[key])
    if "seed" in table:
        table["seed"] = SEED.check(table["seed"])
    rows, plankton_rows = _take_map(table, "map"), _take_map(table, "plankton_map")
    maps.check_plankton(plankton_rows)
    table |= check_geometry(**{key: table.get(key, p.default) for key, p in SETTINGS.items()})
    table["plankton"] = _read_plankton(table.get("plankton"))
    table["ocean"] = read_own_ocean(table.get("ocean"))
    table["field_maps"] = _read_field_maps(table)
    unpainted = 0 if rows else table["width"] * table["height"]
    table["species"] = read_species(table.get("species", {}), unpainted)
    _check_room(table, rows)
    return table | {
        "map": "\n".join(rows) or None,
        "plankton_map": "\n".join(plankton_rows) or None,
    }


def _check_keys(table: Table, known: list[str]) -> None:
    for key in table:
        if key in STOCK:
            raise InputError(f"{key}: did you mean [species.{key}], or a key like {key}.count?")
        if key == "run":
            raise InputError("run: this is a recorded run, not just a scenario")
        if key not in known:
            raise unknown(key, key, known)


def _read_plankton(given: object) -> Table | None:
    if given is None:
        return None
    table = read_table("plankton", given)
    if stray := sorted(table.keys() - {"regrow_after"}):
        message = str(unknown(f"plankton.{stray[0]}", stray[0], ["regrow_after"]))
        if stray[0] in ("count", "based_on"):
            message += " (a species of that name goes under [species.plankton])"
        raise InputError(message)
    steps = REGROW_AFTER.check(table.get("regrow_after", USUAL_REGROWTH))
    return {"regrow_after": steps} if steps else None


def _read_field_maps(table: Table) -> dict[str, str] | None:
    given = table.get("field_maps", {})
    if not isinstance(given, Mapping) or len(given) > MAX_FIELDS:
        raise InputError(f"field_maps: must be a table of at most {MAX_FIELDS} painted fields")
    for name, text in given.items():
        read_field_map(name, text, table["width"], table["height"])
    return {name: text.strip().replace("\r\n", "\n") for name, text in given.items()} or None


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > TEXT_LIMITS[key]:
        raise InputError(f"{key}: must be text of at most {TEXT_LIMITS[key]:,} characters")
    return value.encode(errors="replace").decode().replace("\r\n", "\n")


def _take_map(table: Table, which: str) -> list[str]:
    """Return the rows of a painted map. Set the table's size from it, or check the stated size."""
    if not isinstance(text := table.get(which, ""), str):
        raise InputError(f"{which}: must be a picture in text, not {shown(text)}")
    if rows := maps.rows_of(text, which):
        for key, drawn in (("width", len(rows[0])), ("height", len(rows))):
            if (stated := SETTINGS[key].check(table.setdefault(key, drawn))) != drawn:
                cause = f"is {stated}, but the painted {which}'s is {drawn}"
                raise SettingError(key, cause, f"The {key} {cause}.")
    return rows


def _check_room(table: Table, rows: list[str]) -> None:
    free, species = table["width"] * table["height"], table["species"].values()
    if rows:
        free = int((maps.read(rows, {each["symbol"]: 1 for each in species}) == 0).sum())
    if (total := sum(each["count"] for each in species)) > free:
        cause = (
            f"{total:,} objects do not fit in the {free:,} free cells"
            f" of a {table['width']}x{table['height']} ocean"
        )
        raise SettingError("count", cause, as_sentence(cause))
