"""A running ocean at one step: its settings, its arrays, and what its verdict rests on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from domain.ocean.analysis.history import Extinction, Group, SpeciesLoss
from domain.ocean.analysis.verdict import WINDOW, Verdict, classify
from domain.ocean.model.arrays import GRAZER, HUNTER, POPULATION, Array
from domain.ocean.model.engine import Engine
from domain.ocean.scenario import maps
from domain.ocean.scenario.scenario import Scenario

GROUPS: dict[Group, int] = {"prey": GRAZER, "predators": HUNTER}


@dataclass(frozen=True)
class Checkpoint:
    """A State that takes no more memory than it must, and never changes."""

    step: int
    changes_made: int
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]
    died_at: dict[int, int]
    arrays: dict[str, Array]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())


class State:
    def __init__(self, scenario: Scenario, seed: int, codes: dict[str, int]) -> None:
        self.step = self.changes_made = 0
        self.extinctions: tuple[Extinction, ...] = ()  # of groups still extinct, earliest first
        self.died_at: dict[int, int] = {}  # likewise of species, by code, which a renaming keeps
        self.recent: Array = np.zeros((0, len(GROUPS)), np.int32)  # [step, group]
        self.engine = Engine(scenario.width, scenario.height, seed)
        self.engine.codes = dict(codes)
        self.adopt(scenario)

    @classmethod
    def start(cls, scenario: Scenario, seed: int) -> Self:
        state = cls(scenario, seed, {})
        engine, species = state.engine, scenario.species
        if scenario.map:
            codes = {species[name].symbol: code for name, code in engine.codes.items()}
            engine.paint_map(maps.read(scenario.map.split(), codes))
        for name in species:
            engine.scatter(name, species[name].count)
        return state

    @classmethod
    def restore(cls, saved: Checkpoint) -> Self:
        state = cls(saved.scenario, 0, saved.codes)
        state.engine.restore(saved.arrays)
        state.step, state.changes_made = saved.step, saved.changes_made
        state.extinctions, state.died_at = saved.extinctions, dict(saved.died_at)
        state.recent = saved.arrays["recent"]
        return state

    def checkpoint(self) -> Checkpoint:
        arrays = self.engine.snapshot() | {"recent": self.recent}
        codes, deaths = dict(self.engine.codes), (self.extinctions, dict(self.died_at))
        return Checkpoint(self.step, self.changes_made, self.scenario, codes, *deaths, arrays)

    def adopt(self, scenario: Scenario) -> None:
        """Go on under these settings. A species that they lack vanishes."""
        self.scenario = scenario
        self.engine.set_geometry(scenario.edges, scenario.neighbours)
        self.engine.set_species({name: each.traits for name, each in scenario.species.items()})
        roles = self.engine.world.traits["role"]
        groups = {role: group for group, role in GROUPS.items()}
        self.group_of = {code: groups[roles[code]] for code in self.engine.creatures.values()}
        self._membership = (roles[:, np.newaxis] == list(GROUPS.values())).astype(np.int32)

    def run(self, steps: int) -> Array:
        """Take from one to `steps` steps, and give their tallies."""
        tallies = self.engine.run(steps)
        self.step += len(tallies)
        sizes = tallies[..., POPULATION] @ self._membership
        self.recent = np.concatenate([self.recent, sizes])[-WINDOW:].copy()
        return tallies

    @property
    def living(self) -> list[int]:
        """The codes of the creatures of which there are any."""
        counts = self.engine.world.tally[:, POPULATION].tolist()
        return [code for code in self.group_of if counts[code]]

    @property
    def living_groups(self) -> set[Group]:
        return {self.group_of[code] for code in self.living}

    def note_deaths(self, were_living: list[int], tallies: Array | None) -> list[SpeciesLoss]:
        """Note who died out in the steps of `tallies`, or else by a change."""
        living = self.living
        if tallies is not None and living == were_living:
            return []
        missing = self.group_of.keys() - living
        lost = {code: self._last_step(code, tallies) for code in were_living if code in missing}
        deaths = sorted((self.died_at | lost).items(), key=lambda death: death[1])
        self.died_at = {code: step for code, step in deaths if code in missing}
        self._note_extinctions({self.group_of[code] for code in lost})
        return sorted(SpeciesLoss(step, self.engine.name_of(code)) for code, step in lost.items())

    def _last_step(self, code: int, tallies: Array | None) -> int:
        empty = 1 if tallies is None else np.count_nonzero(tallies[:, code, POPULATION] == 0)
        return self.step + 1 - int(empty)

    def _note_extinctions(self, bereaved: set[Group]) -> None:
        missing = set(self.group_of.values()) - self.living_groups
        new = [Extinction(self.step, group) for group in GROUPS if group in bereaved & missing]
        self.extinctions = (*(old for old in self.extinctions if old.group in missing), *new)

    def judge_afresh(self) -> None:
        """The steps so far say nothing about the ocean as it now is."""
        self.recent = self.recent[:0]

    @property
    def verdict(self) -> Verdict:
        if self.extinctions:
            return Verdict(self.extinctions[0].outcome)
        return classify(*self.recent.T) if self.living else Verdict("empty")
