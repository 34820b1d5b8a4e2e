"""From the engine's rows, which go by code, to a History, which goes by name."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from domain.ocean.analysis.history import Extinction, History, SpeciesLoss
from domain.ocean.model.arrays import (
    AGED,
    BORN,
    EATEN,
    GENES,
    POPULATION,
    STARVED,
    TALLIES,
    UNIT,
    WATER,
    Array,
)
from domain.ocean.model.engine import Engine


class RecordedSpecies(NamedTuple):
    """The species, genes and plankton that an engine's rows hold. They may change between steps."""

    codes: dict[str, int]
    evolving: dict[str, list[str]]
    has_plankton: bool

    @classmethod
    def of(cls, engine: Engine) -> Self:
        evolving = {} if engine.world.is_plain else engine.evolving
        return cls(engine.creatures, evolving, bool(engine.world.regrow_after))


class Recorder:
    def __init__(self, step: int, most_steps: int, species: RecordedSpecies) -> None:
        """Prepare for at most `most_steps` rows, starting with the step after `step`."""
        self._first = step + 1
        self._most = most_steps
        self._taken = 0
        self._tallies: dict[str, Array] = {}
        self._means: dict[str, dict[str, Array]] = {}
        self._plankton: Array | None = None
        self._losses: list[SpeciesLoss] = []
        self.extinctions: list[Extinction] = []
        self._make_room_for(species)

    def add(
        self, rows: Array, species: RecordedSpecies, losses: Iterable[SpeciesLoss] = ()
    ) -> None:
        self._make_room_for(species)
        self._losses += losses
        steps = slice(self._taken, self._taken + len(rows))
        self._taken += len(rows)
        for name, code in species.codes.items():
            self._tallies[name][:, steps] = rows[:, code, :TALLIES].T
        for name, genes in species.evolving.items():
            own = rows[:, species.codes[name]]
            for gene in genes:
                mean = own[:, TALLIES + GENES.index(gene)] / UNIT
                self._means[name][gene][steps] = np.where(own[:, POPULATION], mean, np.nan)
        if species.has_plankton and self._plankton is not None:
            self._plankton[steps] = rows[:, WATER, POPULATION]

    def _make_room_for(self, species: RecordedSpecies) -> None:
        for name in (name for name in species.codes if name not in self._tallies):
            self._tallies[name] = np.zeros((TALLIES, self._most), np.int32)
        for name, genes in species.evolving.items():
            own = self._means.setdefault(name, {})
            own |= {gene: np.full(self._most, np.nan) for gene in genes if gene not in own}
        if species.has_plankton and self._plankton is None:
            self._plankton = np.zeros(self._most, np.int32)

    def history(self, colours: dict[str, str]) -> History:
        def column(which: int) -> dict[str, Array]:
            return {name: each[which, :taken] for name, each in self._tallies.items()}

        taken = self._taken
        return History(
            steps=np.arange(self._first, self._first + taken),
            populations=column(POPULATION),
            births=column(BORN),
            deaths={"eaten": column(EATEN), "hunger": column(STARVED), "age": column(AGED)},
            extinctions=tuple(self.extinctions),
            losses=tuple(self._losses),
            colours=colours,
            plankton=None if self._plankton is None else self._plankton[:taken],
            means={
                name: {gene: each[:taken] for gene, each in own.items()}
                for name, own in self._means.items()
            },
        )


def present_of(engine: Engine, step: int) -> History:
    """Return this moment as a history of one row."""
    species = RecordedSpecies.of(engine)
    recorder = Recorder(step - 1, 1, species)
    recorder.add(engine.present(), species)
    return recorder.history({})
