"""What some steps of a run brought, step by step."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from domain.ocean.analysis.notebook import data_frame, svg_chart
from domain.ocean.analysis.verdict import Outcome
from domain.ocean.model.arrays import AGED, BORN, EATEN, POPULATION, STARVED, TALLIES, Array

Group = Literal["prey", "predators"]

MAX_STEPS_AT_ONCE = 1_000_000
TALLY_HEADINGS = ("{}", "{}.born", "{}.eaten", "{}.starved", "{}.aged")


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
    """Each array has an entry for each of `steps`, and each table one for every creature."""

    steps: Array
    populations: dict[str, Array]
    births: dict[str, Array]
    deaths: dict[str, dict[str, Array]]  # by cause (eaten, hunger, age), then by species
    extinctions: tuple[Extinction, ...]  # those that came about in these steps
    losses: tuple[SpeciesLoss, ...] = ()  # likewise
    colours: dict[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.steps)

    def tallies(self, name: str) -> list[Array]:
        """A creature's columns, as in TALLY_HEADINGS; zeros for one that was not there."""
        if name not in self.populations:
            return [np.zeros(len(self), int)] * len(TALLY_HEADINGS)
        return [table[name] for table in (self.populations, self.births, *self.deaths.values())]

    def to_frame(self) -> Any:
        """A pandas table by step, with the columns of `tidelife ocean run --csv`."""
        columns = {
            heading.format(name): self.tallies(name)[nth]
            for nth, heading in enumerate(TALLY_HEADINGS)
            for name in self.populations
        }
        return data_frame({"step": self.steps} | columns, index="step")

    def _repr_svg_(self) -> str:
        return svg_chart(self.steps, self.populations, self.colours)


class Recorder:
    """Collects the engine's tallies by name, for a species may come or go between two steps."""

    def __init__(self, step: int, most_steps: int, names: Iterable[str]) -> None:
        self._first, self._most, self._taken = step + 1, most_steps, 0
        self._tallies = {name: self._blank() for name in names}
        self.extinctions: list[Extinction] = []
        self._losses: list[SpeciesLoss] = []

    def add(self, tallies: Array, codes: dict[str, int], losses: Iterable[SpeciesLoss]) -> None:
        self._losses += losses
        start, self._taken = self._taken, self._taken + len(tallies)
        for name, code in codes.items():
            if name not in self._tallies:
                self._tallies[name] = self._blank()
            self._tallies[name][:, start : self._taken] = tallies[:, code].T

    def _blank(self) -> Array:
        return np.zeros((TALLIES, self._most), np.int32)

    def history(self, colours: dict[str, str]) -> History:
        def column(which: int) -> dict[str, Array]:
            return {name: each[which, : self._taken] for name, each in self._tallies.items()}

        return History(
            steps=np.arange(self._first, self._first + self._taken),
            populations=column(POPULATION),
            births=column(BORN),
            deaths={"eaten": column(EATEN), "hunger": column(STARVED), "age": column(AGED)},
            extinctions=tuple(self.extinctions),
            losses=tuple(self._losses),
            colours=colours,
        )
