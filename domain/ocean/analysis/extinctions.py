"""How an ocean is faring: its step, who has died out and when, and its verdict."""

import numpy as np

from domain.ocean.analysis.history import Extinction, Group, SpeciesLoss
from domain.ocean.analysis.verdict import WINDOW, Verdict, classify
from domain.ocean.model.arrays import GRAZER, HUNTER, POPULATION, Array
from domain.ocean.model.engine import Engine

GROUPS: dict[Group, int] = {"prey": GRAZER, "predators": HUNTER}


class ExtinctionTracker:
    """An engine's step count and extinctions. Tell it after each step or change of the engine."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.step = 0
        self.extinctions: tuple[Extinction, ...] = ()  # of groups still extinct, earliest first
        self.died_at: dict[int, int] = {}  # when each extinct species died out, by its code
        self.recent: Array = np.zeros((0, len(GROUPS)), np.int32)  # [step, group]
        self.set_baseline()

    def set_baseline(self, other_rules: object = None) -> None:
        """Make the present rules and species the baseline that later notes compare with."""
        self.accept_rules(other_rules)
        self._living = self._count_living()

    def accept_rules(self, other_rules: object) -> None:
        """Take the present rules without forgetting the verdict, as when a model sets its own."""
        roles = self.engine.world.traits["role"]
        groups = {role: group for group, role in GROUPS.items()}
        self._group_of = {code: groups[roles[code]] for code in self.engine.creatures.values()}
        self._membership = (roles[:, np.newaxis] == list(GROUPS.values())).astype(np.int32)
        self._rules = self.engine.rules, other_rules

    def note_change(self, other_rules: object = None) -> list[SpeciesLoss]:
        """Note a change, and return the species that it wiped out.

        After new rules, or a group's loss or return, the verdict forgets the steps so far.
        """
        were_living = self._living
        before = self._rules, self.living_groups
        self.set_baseline(other_rules)
        if (self._rules, self.living_groups) != before:
            self.recent = self.recent[:0]
        return self._note_deaths(were_living, None)

    def note_steps(self, tallies: Array) -> list[SpeciesLoss]:
        self.step += len(tallies)
        sizes = tallies[..., POPULATION] @ self._membership
        self.recent = np.concatenate([self.recent, sizes])[-WINDOW:].copy()
        were_living, self._living = self._living, self._count_living()
        return [] if self._living == were_living else self._note_deaths(were_living, tallies)

    @property
    def living_groups(self) -> set[Group]:
        return {self._group_of[code] for code in self._living}

    @property
    def verdict(self) -> Verdict:
        if self.extinctions:
            return Verdict(self.extinctions[0].outcome)
        return classify(*self.recent.T) if self._living else Verdict("empty")

    @property
    def extinct_at(self) -> dict[str, int]:
        return {self.engine.name_of(code): step for code, step in self.died_at.items()}

    @property
    def absent(self) -> list[str]:
        extinct, populations = self.extinct_at, self.engine.populations
        return [name for name, count in populations.items() if not (count or name in extinct)]

    def _count_living(self) -> list[int]:
        """List the codes of the creatures that have any members."""
        counts = self.engine.world.tally[:, POPULATION].tolist()
        return [code for code in self._group_of if counts[code]]

    def _note_deaths(self, were_living: list[int], tallies: Array | None) -> list[SpeciesLoss]:
        """Note and return who died out in the steps of `tallies`, or if None by a change."""
        missing = self._group_of.keys() - self._living
        lost = {code: self._last_step(code, tallies) for code in were_living if code in missing}
        deaths = sorted((self.died_at | lost).items(), key=lambda death: death[1])
        self.died_at = {code: step for code, step in deaths if code in missing}
        self._note_extinctions({self._group_of[code] for code in lost})
        return sorted(SpeciesLoss(step, self.engine.name_of(code)) for code, step in lost.items())

    def _last_step(self, code: int, tallies: Array | None) -> int:
        empty = 1 if tallies is None else np.count_nonzero(tallies[:, code, POPULATION] == 0)
        return self.step + 1 - int(empty)

    def _note_extinctions(self, groups_with_losses: set[Group]) -> None:
        missing = set(self._group_of.values()) - self.living_groups
        new = [
            Extinction(self.step, group)
            for group in GROUPS
            if group in groups_with_losses & missing
        ]
        self.extinctions = (*(old for old in self.extinctions if old.group in missing), *new)
