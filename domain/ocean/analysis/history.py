"""What some steps of a run brought, step by step."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from domain.ocean.analysis.charts import populations_svg
from domain.ocean.analysis.notebook import data_frame
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.model.arrays import Array

Group = Literal["prey", "predators"]

MAX_STEPS_AT_ONCE = 1_000_000
TALLY_HEADINGS = ("{}", "{}.born", "{}.eaten", "{}.starved", "{}.aged")
MEAN_HEADING = "{}_{}_mean"
PLANKTON_COLOUR = "#009e73"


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
    """The numbers of some steps. An array has an entry for each step, a dict for each creature."""

    steps: Array
    populations: dict[str, Array]
    births: dict[str, Array]
    deaths: dict[str, dict[str, Array]]  # by cause (eaten, hunger, age), then by species
    extinctions: tuple[Extinction, ...]  # the groups that died out in these steps
    losses: tuple[SpeciesLoss, ...] = ()  # the species that died out in these steps
    colours: dict[str, str] = field(default_factory=dict)
    plankton: Array | None = None  # the cells that have some; None if the ocean never had any
    means: dict[str, dict[str, Array]] = field(default_factory=dict)  # NaN where there is none

    def __len__(self) -> int:
        return len(self.steps)

    def tallies(self, name: str) -> list[Array]:
        """Return a creature's columns, as in TALLY_HEADINGS; zeros for one that was not there."""
        if name not in self.populations:
            return [np.zeros(len(self), int)] * len(TALLY_HEADINGS)
        return [table[name] for table in (self.populations, self.births, *self.deaths.values())]

    def mean_of(self, name: str, trait: str) -> Array:
        """Return a trait's mean at each step; NaN where it did not evolve, or nobody had it."""
        return self.means.get(name, {}).get(trait, np.full(len(self), np.nan))

    def to_frame(self) -> Any:
        """Return a pandas table by step, with the columns of `tidelife ocean run --csv`."""
        columns = Columns.of(self)
        table = dict(zip(columns.header, columns.arrays(self), strict=True))
        return data_frame(table, index="step")

    def _repr_svg_(self) -> str:
        plankton = Columns.of(self).plankton
        lines = self.populations | ({} if self.plankton is None else {plankton: self.plankton})
        return populations_svg(self.steps, lines, self.colours | {plankton: PLANKTON_COLOUR})


def joined(parts: Sequence[History]) -> History:
    """Join the consecutive histories of a run that had no changes."""

    def join(fields: Sequence[Any]) -> Any:
        if isinstance(first := fields[0], dict):
            return {key: join([each[key] for each in fields]) for key in first}
        if isinstance(first, tuple):
            return tuple(chain(*fields))
        return None if first is None else np.concatenate(fields)

    columns = {
        name: join([vars(it)[name] for it in parts]) for name in vars(parts[0]) if name != "colours"
    }
    return History(**columns, colours=parts[-1].colours)


@dataclass(frozen=True)
class Columns:
    """The columns of a table with a row for each step."""

    creatures: tuple[str, ...]
    has_plankton: bool = False
    evolving: tuple[tuple[str, str], ...] = ()  # a species and a trait

    @classmethod
    def of(cls, history: History) -> Self:
        evolving = tuple((name, trait) for name, own in history.means.items() for trait in own)
        return cls(tuple(history.populations), history.plankton is not None, evolving)

    def __or__(self, other: Self) -> Self:
        creatures = tuple(dict.fromkeys(self.creatures + other.creatures))
        evolving = tuple(dict.fromkeys(self.evolving + other.evolving))
        return type(self)(creatures, self.has_plankton or other.has_plankton, evolving)

    @property
    def plankton(self) -> str:
        """Return the plankton's heading, which must differ from that of a species of that name."""
        return "plankton (layer)" if "plankton" in self.creatures else "plankton"

    @property
    def _plankton_heading(self) -> list[str]:
        return [self.plankton] if self.has_plankton else []

    @property
    def counted(self) -> list[str]:
        return [*self.creatures, *self._plankton_heading]

    def counts(self, history: History) -> Array:
        """Return the populations and the plankton, indexed [place in `counted`, step]."""
        counts = [history.tallies(name)[0] for name in self.creatures] + self._plankton_in(history)
        return np.array(counts, np.int32).reshape(len(counts), len(history))

    def _plankton_in(self, history: History) -> list[Array]:
        cells = np.zeros(len(history), int) if history.plankton is None else history.plankton
        return [cells] if self.has_plankton else []

    @property
    def header(self) -> list[str]:
        tallies = [heading.format(name) for heading in TALLY_HEADINGS for name in self.creatures]
        means = [MEAN_HEADING.format(*pair) for pair in self.evolving]
        return ["step", *tallies, *self._plankton_heading, *means]

    def arrays(self, history: History) -> list[Array]:
        by_tally = zip(*map(history.tallies, self.creatures), strict=True)
        means = [history.mean_of(*pair) for pair in self.evolving]
        return [history.steps, *chain(*by_tally), *self._plankton_in(history), *means]

    def rows(self, history: History) -> Iterator[tuple[object, ...]]:
        """Yield a row for each step, with None for a missing mean."""
        return zip(*map(without_nan, self.arrays(history)), strict=True)


def without_nan(column: Array) -> list[object]:
    values: list[Any] = column.tolist()
    return [None if math.isnan(it) else it for it in values] if column.dtype == float else values
