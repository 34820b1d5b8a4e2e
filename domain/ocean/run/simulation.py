"""A Simulation: one run of a scenario. The page, the console and sweeps all drive this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

from domain.errors import InputError
from domain.ocean.analysis.equations import Fit, fit_equations
from domain.ocean.analysis.history import History
from domain.ocean.analysis.verdict import WINDOW
from domain.ocean.model.arrays import OBJECT, STOCK_COLUMNS, Array
from domain.ocean.model.engine import Engine
from domain.ocean.model.generator import new_seed
from domain.ocean.refusals import unknown
from domain.ocean.run import playing, saving
from domain.ocean.run.changes import Change, parse_change
from domain.ocean.run.inspecting import Sighting, sighting_of, trait_map
from domain.ocean.run.log import Log, LoggedChange
from domain.ocean.run.recording import Recording
from domain.ocean.run.restart import restarted
from domain.ocean.run.state import Checkpoint, RunState
from domain.ocean.run.timeline import CHECKPOINT_BYTES, MAX_CHECKPOINTS, Timeline
from domain.ocean.sandbox.running import SandboxSpecies
from domain.ocean.scenario import maps
from domain.ocean.scenario.own_ocean import draw_field_map
from domain.ocean.scenario.parameters import SEED, check_number
from domain.ocean.scenario.python_class import OwnState
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import NO_ATTRIBUTES, attributes_of
from domain.ocean.scripting.ocean import Ocean
from domain.ocean.scripting.python_species import BYTES_A_CELL, PythonSpecies
from domain.ocean.scripting.running import OceanBase, Steps


@dataclass(frozen=True)
class Snapshot:
    """A simulation at one moment. It is quick to take, however long the log."""

    origin: Scenario
    timeline: Timeline  # it holds its checkpoints by weak references
    present: Checkpoint

    def for_replay(self, since: int) -> "Snapshot":
        """Give a copy that can be pickled, with only the checkpoint that leads to this step."""
        earlier = sorted(each for each in self.timeline.checkpoints.items() if each[0] <= since)
        return replace(self, timeline=replace(self.timeline, checkpoints=dict(earlier[-1:])))


class Simulation(OceanBase):
    """One run of a scenario, which can be changed and rewound. Use it from one thread at a time.

    One that is not `rewindable` is only played forward, and is spoilt if a species' code fails. In
    return that code runs faster, and may keep attributes of any kind.
    """

    def __init__(
        self, scenario: Scenario, seed: int | None = None, *, rewindable: bool = True
    ) -> None:
        if not isinstance(scenario, Scenario):
            given = type(scenario).__name__
            raise InputError(f"a Simulation needs a Scenario, such as a preset's, not this {given}")
        seed = scenario.seed if seed is None else seed
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        self.origin = scenario.model_copy(update={"seed": self.seed})
        self._timeline = Timeline(Log(), 0, keeps_checkpoints=rewindable)
        self._state = playing.first_state(self.origin, self._timeline)

    @property
    def _running(self) -> RunState:  # type: ignore[override]
        return self._state

    @property
    def step(self) -> int:
        return self._state.step

    @property
    def furthest_step(self) -> int:
        """Return the last known step. It is past `step` only after a rewind or in a recording."""
        return self._timeline.furthest

    @property
    def scenario(self) -> Scenario:
        """Return the present settings. Seed, counts and map are still those of the start."""
        return self._state.scenario

    @property
    def chosen_scenario(self) -> Scenario:
        """Return the same, without the traits that the model's own code has set."""
        return self._state.chosen_scenario

    def present(self) -> History:
        """Return this moment as a history of one row, with no births or deaths."""
        return replace(self._state.present(), colours=self._colours | self._colours_of_states)

    @property
    def equations(self) -> Fit | None:
        """Fit Lotka and Volterra's equations since the last change, as painting is not growth."""
        since = self.paged_log[self.changes_made - 1].step if self.changes_made else 0
        counts = self._state.recent[max(len(self._state.recent) - (self.step - since), 0) :]
        return fit_equations(counts, self.step, self.verdict.period)

    @property
    def log(self) -> tuple[LoggedChange, ...]:
        return tuple(self._timeline.log)

    @property
    def paged_log(self) -> Log:
        """Return the changes that `log` does, without the cost of a copy."""
        return self._timeline.log

    @property
    def changes_made(self) -> int:
        """Count the logged changes that are in the past."""
        return self._state.changes_made

    @property
    def map(self) -> Array:
        """Return a copy of every cell's code as uint8, indexed [y, x]. Water is 0."""
        return self._state.engine.map.copy()

    @property
    def plankton_map(self) -> Array | None:
        """Tell whether each cell has plankton, indexed [y, x]; None in an ocean without it."""
        return self._state.engine.plankton

    def trait_map(self, species: str, trait: str) -> Array:
        """Map a gene, such as dodge, of a species' members, indexed [y, x]; elsewhere NaN."""
        return trait_map(self._state, species, trait)

    def field_map(self, field: str) -> Array:
        """Return a copy of a field's number in every cell, indexed [y, x]."""
        engine = self._state.engine
        if field not in engine.fields:
            raise unknown("field", field, engine.fields)
        return engine.world.as_map(engine.fields[field]).copy()

    def map_with_states(
        self, shown: Mapping[str, str], first_code: int
    ) -> tuple[Array, dict[str, int]]:
        """Return the map with further codes for the state that is `shown` of each species."""
        return self._state.engine.map_with_states(shown, first_code)

    @property
    def legend(self) -> dict[int, str]:
        """Name the species behind each code of the map. A species keeps its code for life."""
        return {code: name for name, code in self._state.engine.codes.items()}

    @property
    def colours(self) -> dict[int, str]:
        """Return the colour of each code of the map."""
        return {code: self.scenario.species[name].colour for code, name in self.legend.items()}

    @property
    def engine(self) -> Engine:
        """The arrays of the present step, to be read only: a change there could not be rewound."""
        return self._state.engine

    @property
    def batch(self) -> int:
        """Return a number of steps that takes a few hundredths of a second; 1 if Python runs."""
        return 1 if self._state.takes_single_steps else self._state.engine.batch

    def advance(self, steps: int = 1, keep_going: bool = False) -> History:
        """Take steps, stopping when a group dies out. A further call goes on from there.

        If a species' code fails, the run stays at the step before.
        """
        return self._run(steps, keep_going, self._take_steps)

    run = advance  # the name that an Ocean uses

    def _take_steps(self, most: int) -> Steps:
        with self._rollback_on_error():
            return playing.run(self._state, self._timeline, self.step + most)

    @property
    def _colours(self) -> dict[str, str]:
        return {name: species.colour for name, species in self.scenario.species.items()}

    def _states_of(self, name: str) -> Sequence[OwnState]:
        return self.scenario.species[name].states

    def apply(self, change: Change | dict[str, Any]) -> LoggedChange:
        """Make a change now, and log it. If it is refused, nothing has changed."""
        change = parse_change(change)
        kept = self._state.changes_made
        self._timeline.check_room(change, kept)
        with self._rollback_on_error(brings_python=change.brings_python):
            description, _ = playing.make(change, self._state, self._timeline)
        entry = LoggedChange(self.step, change, description)
        self._timeline.branch(entry, kept)
        if entry.is_reload and self._timeline.keeps_checkpoints:
            self._timeline.reload = self._state.checkpoint()
        return entry

    @contextmanager
    def _rollback_on_error(self, brings_python: bool = False) -> Iterator[None]:
        """Restore the run if the block fails half-way, as a species' code can (kernels cannot)."""
        may_fail = brings_python or self._state.python or self.changes_made < len(self.paged_log)
        if not (may_fail and self._timeline.keeps_checkpoints):
            yield
            return
        before, timeline = self._state.checkpoint(), replace(self._timeline)
        try:
            yield
        except BaseException:
            self._state, self._timeline = RunState.restore(before, self.seed), timeline
            raise

    def check_shared_variables(self) -> None:
        """Raise if a species has changed a variable of its class, as a rewindable run does."""
        if self._state.python:
            self._state.python.check_shared_variables()

    def is_altered_by(self, change: Change) -> bool:
        """Tell whether a change would make any difference. One that would be refused may raise."""
        return change.alters(self._state)

    def rewind(self, step: int, progress: Callable[[int, int], object] | None = None) -> None:
        """Go to any step up to `furthest_step`, with the changes that were made at it.

        `progress(done, total)` is called as steps are replayed. If it raises, nothing has changed.
        """
        first = self._timeline.start.step if self._timeline.start else 0
        step = check_number("step", step, first, self.furthest_step)
        self._state = playing.replayed(self.origin, self._timeline, self._state, step, progress)

    def rewound(self, step: int, progress: Callable[[int, int], object] | None = None) -> Self:
        """Return another simulation, rewound to `step`. This one is left unchanged."""
        other = copy(self)
        other._timeline = replace(self._timeline)
        other.rewind(step, progress)
        return other

    def inspect(self, x: int, y: int) -> Sighting | None:
        slot = self._state.engine.slot_at(self._state.engine.cell_at(x, y))
        return None if slot is None else sighting_of(self._state, slot)

    def find(self, id: int) -> Sighting | None:
        """Describe the object with this id, or return None if it has died."""
        slots = np.flatnonzero(self._state.engine.objects["id"] == id)
        return sighting_of(self._state, int(slots[0])) if len(slots) else None

    def restart_scenario(
        self, settings: Mapping[str, object] = {}, keep_painting: bool = True
    ) -> Scenario:
        """Return the present rules and species in their starting numbers, with what was painted."""
        whole_run = Recording(self.origin, self.seed, self.furthest_step, self.log)
        return restarted(
            whole_run, self.chosen_scenario, self.changes_made, settings, keep_painting
        )

    def painted_scenario(self) -> Scenario:
        """Return the present settings with the present map painted in, and nothing to scatter."""
        fields = {name: draw_field_map(self.field_map(name)) for name in self.scenario.fields}
        pictures = {"map": str(self), "field_maps": fields}
        if (has_some := self.plankton_map) is not None:
            codes = np.where(has_some, maps.HAS_PLANKTON, maps.BARE)
            pictures["plankton_map"] = maps.draw(codes, maps.PLANKTON_SYMBOLS)
        return self.chosen_scenario.emptied().with_settings(pictures)

    def __str__(self) -> str:
        symbols = {code: self.scenario.species[name].symbol for code, name in self.legend.items()}
        return maps.draw(self._state.engine.map, symbols)

    @classmethod
    def from_ocean(cls, ocean: Ocean) -> Self:
        """Copy an Ocean. The copy goes on exactly as it would, and rewinds as far as this step."""
        ocean._get_ready("Simulation.from_ocean")
        ocean._engine.compact()
        attributes = attributes_of(ocean._object_cache)
        start = Checkpoint.of(ocean._running, 0, ocean.to_scenario(), {}, attributes)
        timeline = Timeline(Log(), start.step, start=start)
        return cls._assembled(start.scenario, timeline, RunState.restore(start, ocean.seed))

    def to_ocean(self) -> Ocean:
        """Copy this run into an Ocean, which goes on exactly as this would with no changes."""
        if self.scenario.code:
            raise InputError("an Ocean runs classes on CPython, and cannot take a scenario's code")
        self._state.note_attributes()
        saved = self._state.checkpoint()
        state = RunState.restore(saved, self.seed)
        python = state.python
        if not isinstance(python, PythonSpecies):
            python = PythonSpecies(state, state, self.seed, saved.scenario, NO_ATTRIBUTES)
        python.check_classes()
        python.ocean._settings.run = None
        state.set_baseline(python.ocean._settings.rules)
        return python.ocean

    def to_toml(self) -> str:
        """Write the run up to this step, as a file that replays exactly."""
        return self.recording().to_toml()

    def recording(self) -> Recording:
        if self._timeline.start:
            raise InputError("no seed leads to a run that began as an Ocean: use to_bytes()")
        made = [*self._timeline.log.first(self.changes_made)]
        return Recording(self.origin, self.seed, self.step, made)

    @classmethod
    def from_toml(cls, source: str | bytes) -> Self:
        """Open a scenario or a recorded run, at step 0. Advancing makes the recorded changes."""
        return cls.from_recording(Recording.from_toml(source))

    @classmethod
    def from_recording(cls, recording: Recording, *, rewindable: bool = True) -> Self:
        simulation = cls(recording.scenario, recording.seed, rewindable=rewindable)
        log, steps = Log.of(recording.log), recording.steps or 0
        simulation._timeline = Timeline(log, steps, keeps_checkpoints=rewindable)
        playing.catch_up(simulation._state, simulation._timeline)
        return simulation

    def snapshot(self) -> Snapshot:
        checkpoints = WeakValueDictionary(self._timeline.checkpoints)
        timeline = replace(self._timeline, checkpoints=checkpoints)
        return Snapshot(self.origin, timeline, self._state.checkpoint())

    @classmethod
    def from_snapshot(cls, snapshot: Snapshot) -> Self:
        checkpoints = dict(snapshot.timeline.checkpoints.items())
        timeline = replace(snapshot.timeline, checkpoints=checkpoints)
        state = RunState.restore(snapshot.present, snapshot.origin.seed or 0)
        return cls._assembled(snapshot.origin, timeline, state)

    def to_bytes(self) -> bytes:
        """Save the whole state, from which `from_bytes` continues exactly."""
        return saving.dumps(self.origin, self._timeline, self._state)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls._assembled(*saving.loads(data))

    @classmethod
    def _assembled(cls, origin: Scenario, timeline: Timeline, state: RunState) -> Self:
        simulation = cls.__new__(cls)
        simulation.origin, simulation.seed = origin, SEED.check(origin.seed)
        simulation._timeline, simulation._state = timeline, state
        return simulation

    @property
    def nbytes(self) -> int:
        pictures = self.origin.bytes_of_maps + self.scenario.bytes_of_maps
        return self._state.nbytes + self._timeline.nbytes + pictures

    def most_growth(self, steps: int) -> int:
        """Return the most that some steps can add to `nbytes`: a longer list, and checkpoints."""
        engine = self._state.engine
        spacing = self._timeline.spacing_for(self._state)
        each = _bytes_of_an_object(self.scenario, has_body=not engine.world.is_plain)
        listed = min(len(engine.objects) << min(steps, 32), engine.map.size) * each
        checkpoints = (self.step % spacing + steps) // spacing
        saved = listed + sum(values.nbytes for values in engine.fields.values())
        return max(5 * listed // 2 - len(engine.world.objects) * each, 0) + checkpoints * saved

    @staticmethod
    def estimate_nbytes(scenario: Scenario) -> int:
        """Estimate what `nbytes` can grow to, with every cell taken.

        This leaves out the log of changes, and Python objects after the first generation.
        """
        cells = (scenario.width + 2) * (scenario.height + 2)
        each = _bytes_of_an_object(scenario, scenario.has_ecology)
        checkpoint = cells * (each + 8 * len(scenario.fields)) + WINDOW * 8
        checkpoints = min(MAX_CHECKPOINTS * checkpoint, CHECKPOINT_BYTES)
        objects = sum(scenario.species[name].count for name in scenario.classes) * BYTES_A_CELL
        if scenario.code:
            objects = SandboxSpecies.most_bytes(cells)
        return 5 * cells + 5 * checkpoint // 2 + checkpoints + 2 * len(scenario.map or "") + objects


def _bytes_of_an_object(scenario: Scenario, has_body: bool) -> int:
    """Count an object's record, and with a body that and its cell's plankton."""
    if not has_body:
        return OBJECT.itemsize
    widths = (each.layout.width for each in scenario.species.values())
    return OBJECT.itemsize + 4 * max(widths, default=STOCK_COLUMNS) + 2
