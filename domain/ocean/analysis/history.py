"""What some steps of a run brought, step by step."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from domain.ocean.analysis.charts import RunCharts
from domain.ocean.analysis.columns import OWN_KINDS, PLANKTON, STOCK_CAUSES, Column, Columns
from domain.ocean.analysis.notebook import data_frame
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.model.arrays import Array

Group = Literal["prey", "predators"]

MAX_STEPS_AT_ONCE = 1_000_000
LARGEST_WHOLE = 2**53  # beyond this, every float is whole


@dataclass(frozen=True)
class Extinction:
    step: int
    group: Group

    @property
    def outcome(self) -> Outcome:
        return "prey-extinct" if self.group == "prey" else "predators-extinct"

    @property
    def reason(self) -> str:
        last = "prey" if self.group == "prey" else "predator"
        return f"The last {last} died at step {self.step:,}."


class SpeciesLoss(NamedTuple):
    """The last of a species died, or was erased. Taking a species out of an ocean is no loss."""

    step: int
    species: str


@dataclass(frozen=True)
class History:
    """The numbers of some steps. Each array has an entry for each step."""

    steps: Array
    recorded: dict[Column, Array]  # a mean or a measure is NaN where it has no value
    extinctions: tuple[Extinction, ...] = ()  # the groups that died out in these steps
    losses: tuple[SpeciesLoss, ...] = ()  # the species that died out in these steps
    colours: dict[str, str] = field(default_factory=dict)  # by the headings of columns

    def __len__(self) -> int:
        return len(self.steps)

    @cached_property
    def populations(self) -> dict[str, Array]:
        return {column.species: values for column, values in self._of_kind("population")}

    @cached_property
    def births(self) -> dict[str, Array]:
        return {column.species: values for column, values in self._of_kind("born")}

    @cached_property
    def deaths(self) -> dict[str, dict[str, Array]]:
        """Return the deaths by cause (eaten, hunger, age, or a model's own), then by species."""
        deaths: dict[str, dict[str, Array]] = {cause: {} for cause in STOCK_CAUSES.values()}
        for column, values in self._of_kind(*STOCK_CAUSES, "cause"):
            cause = STOCK_CAUSES.get(column.kind, column.name)
            deaths.setdefault(cause, {})[column.species] = values
        return deaths

    @property
    def plankton(self) -> Array | None:
        """Return the cells that have plankton, or None if the ocean never had any."""
        return self.recorded.get(PLANKTON)

    @cached_property
    def means(self) -> dict[str, dict[str, Array]]:
        """Return the mean of each evolving trait, by species."""
        means: dict[str, dict[str, Array]] = {}
        for column, values in self._of_kind("mean", "gene"):
            means.setdefault(column.species, {})[column.name] = values
        return means

    @cached_property
    def measures(self) -> dict[str, Array]:
        """Return a model's own columns, by their headings."""
        own = self.columns.of_kind(*OWN_KINDS)
        return {column.heading: self.recorded[column] for column in own}

    def _of_kind(self, *kinds: str) -> Iterator[tuple[Column, Array]]:
        return (each for each in self.recorded.items() if each[0].kind in kinds)

    @property
    def columns(self) -> Columns:
        return Columns(self.recorded)

    def array(self, column: Column) -> Array:
        """Return a column's values. One that was not recorded is all 0, or all NaN."""
        return self.recorded[column] if column in self.recorded else blank(column, len(self))

    def values(self, column: Column) -> list[Any]:
        """Return a column's values as plain numbers, with None where one is missing."""
        values: list[Any] = self.array(column).tolist()
        return values if column.is_count else [plain_number(column, it) for it in values]

    def rows(self, columns: Iterable[Column]) -> Iterator[tuple[Any, ...]]:
        """Yield the step and the columns' values, for each step."""
        return zip(self.steps.tolist(), *map(self.values, columns), strict=True)

    def to_frame(self) -> Any:
        """Return a pandas table by step, with the columns of `tidelife ocean run --csv`."""
        columns = self.columns
        table = dict(zip(columns.header, [self.steps, *map(self.array, columns)], strict=True))
        return data_frame(table, index="step")

    def _repr_svg_(self) -> str:
        charts = RunCharts()
        charts.add(self.steps, self.recorded, self.colours)
        return charts.notebook_svg()


def blank(column: Column, length: int) -> Array:
    return np.zeros(length, np.int32) if column.is_count else np.full(length, np.nan)


def plain_number(column: Column, value: float) -> float | None:
    """Return a mean or a measure as it is written: None for NaN, and a whole measure as an int."""
    if math.isnan(value):
        return None
    is_whole = column.kind == "measure" and value.is_integer() and abs(value) < LARGEST_WHOLE
    return int(value) if is_whole else value


def joined(parts: Sequence[History]) -> History:
    """Join the consecutive histories of a run."""
    columns = dict.fromkeys(column for part in parts for column in part.recorded)
    return History(
        np.concatenate([part.steps for part in parts]),
        {column: np.concatenate([part.array(column) for part in parts]) for column in columns},
        tuple(gone for part in parts for gone in part.extinctions),
        tuple(loss for part in parts for loss in part.losses),
        parts[-1].colours,
    )
