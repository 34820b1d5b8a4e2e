"""The run loop. An `Ocean` and a `Simulation` are two interfaces to a `RunningOcean`.

An Ocean lets a program place objects and set traits directly. A Simulation takes only changes that
it can log, and so can be rewound. Both step by `take_steps`, and run by `OceanBase._run`.
"""

from collections.abc import Callable
from math import isnan

from domain.ocean.analysis.extinctions import ExtinctionTracker
from domain.ocean.analysis.history import MAX_STEPS_AT_ONCE, Extinction, History, SpeciesLoss
from domain.ocean.analysis.recorder import RecordedSpecies, Recorder, present_of
from domain.ocean.analysis.verdict import Verdict
from domain.ocean.model.arrays import POPULATION, WATER, Array
from domain.ocean.scenario import maps
from domain.ocean.scenario.parameters import check_number
from domain.ocean.scripting.object_cache import ObjectCache

Steps = tuple[Array, list[SpeciesLoss]]  # a row of tallies for each, and who died out in them


class RunningOcean(ExtinctionTracker):
    """An ocean's arrays, and its Python objects and species table if it has any."""

    cache: ObjectCache | None = None

    def take_steps(self, most: int) -> Steps:
        """Take from one to `most` steps: one only, if any species moves in Python."""
        if self.cache and self.engine.scripted:
            tallies = self._step_in_python(self.cache)
        else:
            try:
                tallies = self.engine.run(min(most, self.engine.batch))
            finally:
                if self.cache:
                    self.cache.sync(release_unused=True)
        return tallies, self.note_steps(tallies)

    def _step_in_python(self, cache: ObjectCache) -> Array:
        self.engine.begin_step()
        try:
            cache.take_turns()
        except BaseException:  # the ocean stays sound, though some have lost their turn
            self.note_steps(self.engine.end_step())
            cache.sync()
            raise
        return self.engine.end_step()


class OceanBase:
    """The methods that an Ocean and a Simulation share."""

    __slots__ = ()

    _running: RunningOcean

    def _run(
        self,
        steps: int,
        keep_going: bool,
        take_steps: Callable[[int], Steps],
        until: Callable[[], object] = lambda: False,
    ) -> History:
        """Record steps, until there are enough, a group dies out, or `until()` is true."""
        steps = check_number("steps", steps, 0, MAX_STEPS_AT_ONCE)
        end = self._running.step + steps
        recorder = Recorder(self._running.step, steps, RecordedSpecies.of(self._running.engine))
        while self._running.step < end and (keep_going or not recorder.extinctions):
            species, living = RecordedSpecies.of(self._running.engine), self._running.living_groups
            tallies, losses = take_steps(end - self._running.step)
            recorder.add(tallies, species, losses)
            recorder.extinctions += [gone for gone in self.extinctions if gone.group in living]
            if until():
                break
        return recorder.history(self._colours)

    @property
    def _colours(self) -> dict[str, str]:
        """Give each species' colour, by its name."""
        raise NotImplementedError

    def _repr_png_(self) -> bytes:
        engine = self._running.engine
        colours = {engine.codes[name]: colour for name, colour in self._colours.items()}
        return maps.notebook_png(engine.map, colours)

    @property
    def populations(self) -> dict[str, int]:
        return self._running.engine.populations

    @property
    def plankton(self) -> int:
        """Count the cells that have plankton."""
        return int(self._running.engine.present()[0, WATER, POPULATION])

    @property
    def means(self) -> dict[str, dict[str, float | None]]:
        """Return the mean of each evolving trait, by species; None for one with no members."""
        return {
            name: {gene: None if isnan(mean) else float(mean) for gene, [mean] in own.items()}
            for name, own in present_of(self._running.engine, 0).means.items()
        }

    @property
    def verdict(self) -> Verdict:
        return self._running.verdict

    @property
    def extinctions(self) -> tuple[Extinction, ...]:
        """Return the groups that have died out and not been brought back, earliest first."""
        return self._running.extinctions

    @property
    def extinct_at(self) -> dict[str, int]:
        """Return the step at which each species that is still extinct died out, earliest first."""
        return self._running.extinct_at

    @property
    def absent(self) -> list[str]:
        """List the species of creatures that have no members, though they never died out."""
        return self._running.absent
