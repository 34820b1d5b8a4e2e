"""What can be done to a running ocean. Each is also a socket message, and a line in a run's log.

`make` checks everything before it alters anything, and gives a few words for a chart's marker.
"""

from collections.abc import Collection
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, TypeAdapter

from domain.errors import InputError
from domain.ocean.model.arrays import WATER, Array
from domain.ocean.refusals import SettingError, unknown
from domain.ocean.run.state import RunState
from domain.ocean.sandbox.checker import MAX_LETTERS
from domain.ocean.sandbox.module import module_of
from domain.ocean.scenario.classes import of_kind, with_newer_class, without_its_class
from domain.ocean.scenario.diets import LISTS
from domain.ocean.scenario.documents import explained
from domain.ocean.scenario.names import label_from, species_name
from domain.ocean.scenario.own_ocean import with_ocean_class
from domain.ocean.scenario.python_class import OceanClass, PythonClass, hash_of
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import (
    Table,
    joining,
    read_species,
    read_table,
    stock_name_advice,
)
from domain.ocean.scenario.stock import STOCK
from domain.words import counted

MAX_CELLS_A_STROKE = 50_000

Text = Annotated[str, Field(max_length=100)]
Names = Annotated[tuple[Text, ...], Field(max_length=32)]
Value = StrictInt | StrictFloat | Text | Names
Settings = Annotated[dict[Text, Value], Field(max_length=64)]


class _Change(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @property
    def size(self) -> int:
        """Return the change's share of the log's limit, counted in painted cells."""
        return 10

    @property
    def brings_python(self) -> bool:
        """Tell whether it may run code in an ocean that had none."""
        return bool(getattr(self, "python", None) or getattr(self, "code", None))

    def alters(self, state: RunState) -> bool:
        return True


class SetParameter(_Change):
    """Set a live parameter: any trait, the plankton's regrowth, edges or neighbours."""

    type: Literal["set"] = "set"
    key: Text
    value: Value

    def alters(self, state: RunState) -> bool:
        parameter = state.scenario.parameter(self.key)
        present = state.scenario.value_of(self.key)
        return not parameter.live or bool(parameter.check(self.value) != present)

    def make(self, state: RunState) -> str:
        parameter = state.scenario.parameter(self.key)
        if not parameter.live:
            raise _needs_a_new_ocean(parameter.key, parameter.label)
        value = parameter.check(self.value)
        state.adopt(state.scenario.with_setting(parameter.key, value))
        if isinstance(value, float):
            value = f"{value:g}"
        elif parameter.kind in ("names", "genes"):
            value = ", ".join(map(state.scenario.spoken, value)) or "nothing"
        return f"{parameter.label}: {value}"


class AddSpecies(_Change):
    """Add a species, and scatter its `count`. `settings` is its table, as in a scenario."""

    type: Literal["add_species"] = "add_species"
    name: Text
    settings: Settings = {}
    eaten_by: Names | None = None
    python: PythonClass | None = None

    def make(self, state: RunState) -> str:
        name = _unused_name(self.name, state.scenario)
        if self.python and self.python.is_sandboxed and not state.scenario.code:
            raise InputError(
                f"{self.python.name} was a class of code that this ocean no longer has"
            )
        tables = state.scenario.to_whole_dict()["species"]
        table = {"label": label_from(self.name), "python": self.python}
        table |= read_table(name, self.settings)
        tables[name] = joining(name, table, state.scenario.species.values())
        scenario = state.scenario.with_species(_feeding_on(name, self.eaten_by, tables))
        count = scenario.species[name].count
        state.engine.check_room(name, count)
        state.adopt(scenario)
        state.engine.scatter(name, count)
        return f"Added {scenario.spoken(name)}"


class EditSpecies(_Change):
    """Set several traits at once. `eaten_by`, if given, is the whole list of its hunters.

    `python` is a newer version of its class, which its members take on as they are.
    """

    type: Literal["edit_species"] = "edit_species"
    name: Text
    settings: Settings = {}
    eaten_by: Names | None = None
    rename: Text | None = None
    python: PythonClass | None = None

    def alters(self, state: RunState) -> bool:
        return self._edited(state.scenario) != state.scenario

    def make(self, state: RunState) -> str:
        name = species_name(self.name)
        scenario = self._edited(state.scenario)
        spoken = (scenario if name in scenario.species else state.scenario).spoken(name)
        if self.rename is None:
            state.adopt(scenario)
        else:
            state.adopt_renamed(scenario, name, species_name(self.rename))
        return f"Reloaded {self.python.file}" if self.python else f"Edited {spoken}"

    def _edited(self, scenario: Scenario) -> Scenario:
        name = present_name(self.name, scenario)
        tables = scenario.to_whole_dict()["species"]
        settings = read_table(name, self.settings)
        for key, words in ("count", "count"), ("based_on", "kind"):
            if settings.get(key, tables[name][key]) != tables[name][key]:
                raise _needs_a_new_ocean(f"{name}.{key}", f"{scenario.label(name)}'s {words}")
        if self.python:
            tables[name] = with_newer_class(scenario, name, self.python)
        tables[name] |= settings
        scenario = scenario.with_species(_feeding_on(name, self.eaten_by, tables))
        return scenario if self.rename is None else _renamed(scenario, name, self.rename)


class RemoveSpecies(_Change):
    """Remove a species: its members vanish, and so does its name from every diet and shelter."""

    type: Literal["remove_species"] = "remove_species"
    name: Text

    def make(self, state: RunState) -> str:
        name = present_name(self.name, state.scenario)
        tables = state.scenario.to_whole_dict()["species"]
        spoken = state.scenario.spoken(name)
        del tables[name]
        state.adopt(state.scenario.with_species(_with_lists_mended(tables, name, [])))
        return f"Removed {spoken}"


class EditOcean(_Change):
    """Give the ocean a subclass of Ocean, a newer version of it, or none."""

    type: Literal["edit_ocean"] = "edit_ocean"
    python: OceanClass | None = None
    is_reload: StrictBool = True  # or else it comes with a species that the user has added

    def alters(self, state: RunState) -> bool:
        return self.python != state.scenario.ocean_class

    def make(self, state: RunState) -> str:
        old, new = state.scenario.ocean, self.python
        state.adopt(state.scenario.with_setting("ocean", with_ocean_class(old, new)))
        state.has_started &= bool(old and new)
        changed = new or (old and old.python)
        if not changed:
            return "No change"
        return f"Reloaded {changed.file}" if self.is_reload else f"Added {changed.name}"


class SetCode(_Change):
    """Give the ocean other code for the sandbox, or none. Its fish take on their newer classes.

    It adds and removes no species: `changes_for_code` lists all that Run code does.
    """

    type: Literal["set_code"] = "set_code"
    code: str = Field(max_length=MAX_LETTERS)

    def alters(self, state: RunState) -> bool:
        return self.code != (state.scenario.code or "")

    def make(self, state: RunState) -> str:
        scenario = state.scenario
        declared = module_of(self.code).declarations if self.code.strip() else {}
        document = scenario.to_whole_dict()
        document |= {"code": self.code, "code_hash": hash_of(self.code)}
        for name, old in scenario.classes.items():
            if isinstance(new := declared.get(old.key), PythonClass) and old.is_sandboxed:
                document["species"][name] = with_newer_class(scenario, name, new)
            elif old.is_sandboxed and name == old.key == old.based_on:
                document["species"][name] = without_its_class(scenario.species[name])
            elif old.is_sandboxed:
                raise InputError(f"code: it has no class {old.name}")
        if scenario.ocean and scenario.ocean.python.is_sandboxed:
            newer = of_kind(OceanClass, [*declared.values()])
            document["ocean"] = with_ocean_class(scenario.ocean, next(iter(newer), None))
        state.adopt(Scenario.from_dict(document))
        state.has_started &= state.scenario.ocean is not None
        return "Ran new code" if declared else "Removed the code"


class Stroke(_Change):
    cells: tuple[tuple[StrictInt, StrictInt], ...] = Field(
        min_length=1, max_length=MAX_CELLS_A_STROKE
    )

    @property
    def size(self) -> int:
        return super().size + len(self.cells)

    def _places(self, state: RunState) -> Array:
        return np.array([state.engine.cell_at(x, y) for x, y in self.cells])

    @property
    def _extent(self) -> str:
        return counted(len(set(self.cells)), "cell")


class Paint(Stroke):
    """Put a species in the cells (x, y), over whatever is there. With no species, erase them."""

    type: Literal["paint"] = "paint"
    species: Text | None = None

    def alters(self, state: RunState) -> bool:
        engine, name = state.engine, self.species
        code = WATER if name is None else engine.codes[present_name(name, state.scenario)]
        return any(engine.world.grid[engine.cell_at(x, y)] != code for x, y in self.cells)

    def make(self, state: RunState) -> str:
        cells = self._places(state)
        if self.species is None:
            state.engine.erase(cells)
            return f"Erased {self._extent}"
        name = present_name(self.species, state.scenario)
        state.engine.paint(name, cells)
        return f"Painted {state.scenario.spoken(name)} in {self._extent}"


class PaintPlankton(Stroke):
    """Give the cells (x, y) plankton, or make them as `bare` as grazing does."""

    type: Literal["paint_plankton"] = "paint_plankton"
    bare: StrictBool = False

    def alters(self, state: RunState) -> bool:
        stage = self._stage(state)
        return bool((state.engine.world.bare_for[self._places(state)] != stage).any())

    def make(self, state: RunState) -> str:
        stage = self._stage(state)
        state.engine.world.bare_for[self._places(state)] = stage
        return f"{'Cleared' if self.bare else 'Painted'} plankton in {self._extent}"

    def _stage(self, state: RunState) -> int:
        if not state.scenario.plankton:
            raise InputError("This ocean has no plankton. Set its “regrow after” above 0 first.")
        return state.scenario.regrow_after if self.bare else 0


class PaintField(Stroke):
    """Set a field of the ocean's class to one value, in the cells (x, y)."""

    type: Literal["paint_field"] = "paint_field"
    field: Text
    value: StrictInt | StrictFloat

    def alters(self, state: RunState) -> bool:
        value = self._value(state)
        return bool((state.engine.fields[self.field][self._places(state)] != value).any())

    def make(self, state: RunState) -> str:
        value = self._value(state)
        state.engine.fields[self.field][self._places(state)] = value
        return f"Painted {self.field} {value:g} in {self._extent}"

    def _value(self, state: RunState) -> float:
        if self.field not in (fields := state.scenario.fields):
            raise unknown("field", self.field, fields)
        return float(fields[self.field].parameter.check(self.value))


Change = Annotated[
    SetParameter
    | AddSpecies
    | EditSpecies
    | RemoveSpecies
    | EditOcean
    | SetCode
    | Paint
    | PaintPlankton
    | PaintField,
    Field(discriminator="type"),
]
CHANGE_TYPES = [kind.model_fields["type"].default for kind in get_args(get_args(Change)[0])]
_CHANGE: TypeAdapter[Change] = TypeAdapter(Change)


def parse_change(message: Any) -> Change:
    with explained():
        return _CHANGE.validate_python(message)


# ----- Editing a scenario's species -----


def _needs_a_new_ocean(key: str, label: str) -> SettingError:
    return SettingError(key, "changing it needs a new ocean", f"{label} changes only at a restart.")


def present_name(text: str, scenario: Scenario) -> str:
    if (name := species_name(text)) not in scenario.species:
        raise unknown(name, name, scenario.species)
    return name


def _unused_name(text: str, scenario: Scenario) -> str:
    if (name := species_name(text)) in scenario.species:
        sentence = f"There is already a species called {scenario.label(name)}."
        raise SettingError(name, "there is already a species of that name", sentence)
    return name


def _feeding_on(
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


def _renamed(scenario: Scenario, old: str, typed: str) -> Scenario:
    new = old if species_name(typed) == old else _unused_name(typed, scenario)
    if new in STOCK and new != scenario.species[old].based_on:
        raise SettingError(new, "that is the name of a stock species", stock_name_advice(new))
    tables = scenario.to_whole_dict()["species"]
    tables[new] = tables.pop(old) | {"label": label_from(typed)}
    mended = _with_lists_mended(tables, old, [new])
    return Scenario.from_dict(scenario.to_whole_dict() | {"species": mended})


def _with_lists_mended(tables: dict[str, Table], old: str, new: list[str]) -> dict[str, Table]:
    for table in tables.values():
        for key in LISTS:
            if old in table.get(key, ()):
                table[key] = [*(name for name in table[key] if name != old), *new]
    return tables
