"""The part of a scenario that a subclass of Ocean brings: its traits, and its painted fields."""

from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict

from domain.errors import InputError
from domain.ocean.model.arrays import Array
from domain.ocean.refusals import shown, unknown
from domain.ocean.scenario.names import label_of
from domain.ocean.scenario.parameters import Parameter
from domain.ocean.scenario.python_class import OceanClass
from domain.ocean.scenario.species import Table, read_table

UNPAINTED = "."


class OwnOcean(BaseModel):
    """An ocean's class. The values of that class's traits are the extra fields."""

    model_config = ConfigDict(frozen=True, extra="allow")

    python: OceanClass

    @property
    def name(self) -> str:
        return self.python.key

    @property
    def settings(self) -> Table:
        return dict(self.model_extra or {})

    def parameters(self) -> list[Parameter]:
        """Return its parameters, under keys such as bay.effort."""
        label, defaults = label_of(self.name), self.python.table
        return [
            replace(
                it, key=f"{self.name}.{key}", label=f"{label} {it.label}", default=defaults[key]
            )
            for key, it in self.python.parameters.items()
        ]


def read_own_ocean(given: object) -> Table | None:
    """Check the table [ocean], and fill in its defaults."""
    if given is None:
        return None
    table = read_table("ocean", given)
    if "python" not in table:
        raise InputError("ocean: this table needs a subclass of Ocean, from a file of --species")
    python = OceanClass.model_validate(table.pop("python"))
    parameters = python.parameters
    if stray := sorted(table.keys() - parameters.keys()):
        raise unknown(f"{python.key}.{stray[0]}", stray[0], parameters)
    checked = {key: parameters[key].check(value, python.key) for key, value in table.items()}
    return python.table | checked | {"python": python}


def with_ocean_class(old: OwnOcean | None, python: OceanClass | None) -> Table | None:
    """Return the table for another version of the class. Only traits that it changed are reset."""
    if python is None:
        return None
    if old is None:
        return {"python": python}
    kept = {key: value for key, value in old.settings.items() if key in python.traits}
    return kept | python.changes_since(old.python.table, kept) | {"python": python}


# ----- A painted field is rows of numbers, with a dot for each cell that is left as it is -----


def read_field_map(name: str, text: Any, width: int, height: int) -> Array:
    """Return the painted numbers, indexed [y, x], with NaN for the other cells."""
    where = f"field_maps.{shown(name)[1:-1]}"
    rows = (
        [line.split() for line in text.splitlines() if line.strip()]
        if isinstance(text, str)
        else []
    )
    if len(rows) != height or any(len(row) != width for row in rows):
        raise InputError(
            f"{where}: needs {height:,} rows of {width:,} numbers, with spaces between"
        )
    try:
        return np.array([[np.nan if it == UNPAINTED else it for it in row] for row in rows], float)
    except ValueError:
        raise InputError(f"{where}: write each cell as a number such as 0.5, or a dot") from None


def draw_field_map(values: Array) -> str:
    words = {
        it: repr(it).removesuffix(".0") for it in np.unique(values[~np.isnan(values)]).tolist()
    }
    return "\n".join(" ".join(words.get(it, UNPAINTED) for it in row) for row in values.tolist())
