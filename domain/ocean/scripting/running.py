"""The run loop. An `Ocean` and a `Simulation` are two interfaces to a `RunningOcean`.

An Ocean lets a program place objects and set traits directly. A Simulation takes only changes that
it can log, and so can be rewound. Both step by `take_steps`, and run by `OceanBase._run`.
"""

from collections.abc import Callable, Sequence
from math import isnan
from typing import Any, NamedTuple

from domain.ocean.analysis.columns import Column
from domain.ocean.analysis.extinctions import ExtinctionTracker
from domain.ocean.analysis.history import MAX_STEPS_AT_ONCE, Extinction, History, SpeciesLoss
from domain.ocean.analysis.notebook import data_frame
from domain.ocean.analysis.recorder import Measured, Numbers, Recorder, numbers_of
from domain.ocean.analysis.verdict import Verdict
from domain.ocean.model.arrays import CODES, POPULATION, WATER, Array
from domain.ocean.scenario import maps
from domain.ocean.scenario.parameters import check_number
from domain.ocean.scenario.python_class import OwnState
from domain.ocean.scripting.creature_table import attributes_in_cache, creature_table
from domain.ocean.scripting.object_cache import ObjectCache
from domain.ocean.scripting.ocean_hooks import OceanHooks


class Steps(NamedTuple):
    """What some steps brought."""

    taken: int
    numbers: Numbers
    losses: list[SpeciesLoss]


class RunningOcean(ExtinctionTracker):
    """An ocean's arrays, and its Python objects and species table if it has any."""

    cache: ObjectCache | None = None
    hooks: OceanHooks | None = None  # if it is of a subclass of Ocean
    has_started = False  # `on_start` has been called
    measured: Measured = {}  # noqa: RUF012 (it is replaced, and never altered)

    @property
    def takes_single_steps(self) -> bool:
        return bool(self.hooks or self.engine.scripted or self.engine.has_states)

    def start_hooks(self) -> None:
        """Call `on_start`, if that has yet to be done. Deaths and births in it are not counted."""
        if self.hooks and self.cache and not self.has_started:
            self.has_started = True
            self.hooks.on_start()
            self.engine.end_step()
            self.cache.sync(release_unused=True)

    def measure_before_a_step(self) -> None:
        if self.hooks:
            self.measured = self.hooks.measure(may_be_too_early=True)

    def take_steps(self, most: int) -> tuple[Array, list[SpeciesLoss]]:
        """Take from one to `most` steps. Return the engine's rows, and who died out in them."""
        if self.cache and (self.hooks or self.engine.scripted):
            rows = self._step_in_python(self.cache)
        else:
            try:
                rows = self.engine.run(
                    1 if self.engine.has_states else min(most, self.engine.batch)
                )
            finally:
                if self.cache:
                    self.cache.sync(release_unused=True)
        losses = self.note_steps(rows)
        if self.hooks:
            self.measured = self.hooks.measure()
        return rows, losses

    def _step_in_python(self, cache: ObjectCache) -> Array:
        self.engine.begin_step()
        try:
            if self.engine.scripted:
                cache.take_turns()
            else:
                self.engine.take_turns()
                cache.sync(release_unused=True)
            if self.hooks:
                self.hooks.on_step()
        except BaseException:  # the ocean stays sound, though some have lost their turn
            self.note_steps(self.engine.end_step())
            cache.sync()
            raise
        return self.engine.end_step()

    def attributes_in(self, slots: list[int]) -> list[dict[str, Any]]:
        """Give the attributes that code has set on the objects in some slots."""
        return attributes_in_cache(self.cache, slots) if self.cache else [{}] * len(slots)

    def named(self, rows: Array, losses: list[SpeciesLoss]) -> Steps:
        """Name the numbers of the steps that were just taken, before anything else changes."""
        return Steps(len(rows), numbers_of(self.engine, rows, self.measured), losses)

    def present(self) -> History:
        """Return this moment as a history of one row, with no births or deaths."""
        recorder = Recorder(self.step - 1, 1)
        recorder.add(*self.named(self.engine.present(), []))
        return recorder.history({})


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
        recorder = Recorder(self._running.step, steps)
        if not steps:
            recorder.add(0, self._running.present().recorded)
        while self._running.step < end and (keep_going or not recorder.extinctions):
            living = self._running.living_groups
            recorder.add(*take_steps(end - self._running.step))
            recorder.extinctions += [gone for gone in self.extinctions if gone.group in living]
            if until():
                break
        return recorder.history(self._colours | self._colours_of_states)

    @property
    def _colours(self) -> dict[str, str]:
        """Give each species' colour, by its name."""
        raise NotImplementedError

    def _states_of(self, name: str) -> Sequence[OwnState]:
        raise NotImplementedError

    @property
    def _colours_of_states(self) -> dict[str, str]:
        """Give the colour of each value of each state, by the heading of its column."""
        if not self._running.engine.has_states:
            return {}
        return {
            Column("state", name, state.name, value).heading: colour
            for name in self._running.engine.codes
            for state in self._states_of(name)
            for value, colour in zip(state.values, state.colours, strict=True)
        }

    def _repr_png_(self) -> bytes:
        return maps.notebook_png(*self.coloured_map())

    def coloured_map(self) -> tuple[Array, dict[int, str]]:
        """Return the map in codes, and their colours. Each value of a first state has its own."""
        engine = self._running.engine
        first = {name: it[0] for name in engine.codes if (it := self._states_of(name))}
        codes, starts = engine.map_with_states({name: it.name for name, it in first.items()}, CODES)
        colours = {engine.codes[name]: colour for name, colour in self._colours.items()}
        for name, state in first.items():
            colours.update(enumerate(state.colours, starts[name]))
        return codes, colours

    def to_frame(self) -> Any:
        """Return a pandas table of the living creatures by id, in the order of the next step."""
        return data_frame(self.creature_table(), index="id")

    def creature_table(self) -> dict[str, list[Any]]:
        """Return the columns of that table as plain lists, with None where a creature has none."""
        return creature_table(self._running.engine, self._running.attributes_in)

    @property
    def measures(self) -> dict[str, float | None]:
        """Return the present count of each state, mean of each own gene, and each measure."""
        now = self._running.present()
        columns = now.columns.of_kind("state", "gene", "measure")
        return {column.heading: now.values(column)[0] for column in columns}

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
            for name, own in self._running.present().means.items()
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
