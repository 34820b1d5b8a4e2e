"""What can be done to a running ocean. Each is also a socket message, and a line in a run's log.

`make` checks everything before it alters anything, and gives a few words for a chart's marker.
"""

from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, TypeAdapter

from domain.errors import InputError
from domain.ocean.model.arrays import WATER, Array
from domain.ocean.run.state import State
from domain.ocean.scenario import edits
from domain.ocean.scenario.classes import with_newer_class
from domain.ocean.scenario.documents import explained
from domain.ocean.scenario.names import label_from, species_name
from domain.ocean.scenario.python_class import PythonClass
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import joining, read_table
from domain.ocean.scenario.traits import REGROW_AFTER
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

    def alters(self, state: State) -> bool:
        return True


class SetParameter(_Change):
    """Set a live parameter: any trait, the plankton's regrowth, edges or neighbours."""

    type: Literal["set"] = "set"
    key: Text
    value: Value

    def alters(self, state: State) -> bool:
        parameter = state.scenario.parameter(self.key)
        name, _, key = parameter.key.rpartition(".")
        if name and parameter is not REGROW_AFTER:
            present = state.scenario.species[name].traits[key]
        else:
            present = getattr(state.scenario, key)
        return not parameter.live or bool(parameter.check(self.value) != present)

    def make(self, state: State) -> str:
        parameter = state.scenario.parameter(self.key)
        if not parameter.live:
            raise edits.needs_a_new_ocean(parameter.key, parameter.label)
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

    def make(self, state: State) -> str:
        name = edits.unused_name(self.name, state.scenario)
        tables = state.scenario.to_whole_dict()["species"]
        table = {"label": label_from(self.name), "python": self.python}
        table |= read_table(name, self.settings)
        tables[name] = joining(name, table, state.scenario.species.values())
        scenario = state.scenario.with_species(edits.feeding_on(name, self.eaten_by, tables))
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

    def alters(self, state: State) -> bool:
        return self._edited(state.scenario) != state.scenario

    def make(self, state: State) -> str:
        name = species_name(self.name)
        scenario = self._edited(state.scenario)
        spoken = (scenario if name in scenario.species else state.scenario).spoken(name)
        if self.rename is not None:
            state.engine.codes[species_name(self.rename)] = state.engine.codes.pop(name)
        state.adopt(scenario)
        return f"Reloaded {self.python.file}" if self.python else f"Edited {spoken}"

    def _edited(self, scenario: Scenario) -> Scenario:
        name = edits.present_name(self.name, scenario)
        tables = scenario.to_whole_dict()["species"]
        settings = read_table(name, self.settings)
        for key, words in ("count", "count"), ("based_on", "kind"):
            if settings.get(key, tables[name][key]) != tables[name][key]:
                raise edits.needs_a_new_ocean(f"{name}.{key}", f"{scenario.label(name)}'s {words}")
        if self.python:
            tables[name] = with_newer_class(scenario, name, self.python)
        tables[name] |= settings
        scenario = scenario.with_species(edits.feeding_on(name, self.eaten_by, tables))
        return scenario if self.rename is None else edits.renamed(scenario, name, self.rename)


class RemoveSpecies(_Change):
    """Remove a species: its members vanish, and so does its name from every diet and shelter."""

    type: Literal["remove_species"] = "remove_species"
    name: Text

    def make(self, state: State) -> str:
        name = edits.present_name(self.name, state.scenario)
        tables = state.scenario.to_whole_dict()["species"]
        spoken = state.scenario.spoken(name)
        del tables[name]
        state.adopt(state.scenario.with_species(edits.with_lists_mended(tables, name, [])))
        return f"Removed {spoken}"


class Stroke(_Change):
    cells: tuple[tuple[StrictInt, StrictInt], ...] = Field(
        min_length=1, max_length=MAX_CELLS_A_STROKE
    )

    @property
    def size(self) -> int:
        return super().size + len(self.cells)

    def _places(self, state: State) -> Array:
        return np.array([state.engine.cell_at(x, y) for x, y in self.cells])

    @property
    def _extent(self) -> str:
        return counted(len(set(self.cells)), "cell")


class Paint(Stroke):
    """Put a species in the cells (x, y), over whatever is there. With no species, erase them."""

    type: Literal["paint"] = "paint"
    species: Text | None = None

    def alters(self, state: State) -> bool:
        engine, name = state.engine, self.species
        code = WATER if name is None else engine.codes[edits.present_name(name, state.scenario)]
        return any(engine.world.grid[engine.cell_at(x, y)] != code for x, y in self.cells)

    def make(self, state: State) -> str:
        cells = self._places(state)
        if self.species is None:
            state.engine.erase(cells)
            return f"Erased {self._extent}"
        name = edits.present_name(self.species, state.scenario)
        state.engine.paint(name, cells)
        return f"Painted {state.scenario.spoken(name)} in {self._extent}"


class PaintPlankton(Stroke):
    """Give the cells (x, y) plankton, or make them as `bare` as grazing does."""

    type: Literal["paint_plankton"] = "paint_plankton"
    bare: StrictBool = False

    def alters(self, state: State) -> bool:
        stage = self._stage(state)
        return bool((state.engine.world.bare_for[self._places(state)] != stage).any())

    def make(self, state: State) -> str:
        stage = self._stage(state)
        state.engine.world.bare_for[self._places(state)] = stage
        return f"{'Cleared' if self.bare else 'Painted'} plankton in {self._extent}"

    def _stage(self, state: State) -> int:
        if not state.scenario.plankton:
            raise InputError("This ocean has no plankton. Set its “regrow after” above 0 first.")
        return state.scenario.regrow_after if self.bare else 0


Change = Annotated[
    SetParameter | AddSpecies | EditSpecies | RemoveSpecies | Paint | PaintPlankton,
    Field(discriminator="type"),
]
CHANGE_TYPES = [kind.model_fields["type"].default for kind in get_args(get_args(Change)[0])]
_CHANGE: TypeAdapter[Change] = TypeAdapter(Change)


def parse_change(message: Any) -> Change:
    with explained():
        return _CHANGE.validate_python(message)
