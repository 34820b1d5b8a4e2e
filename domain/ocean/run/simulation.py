"""A Simulation: one run of a scenario. The page, the console and sweeps all drive this."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

from domain.errors import InputError
from domain.ocean.analysis.history import Extinction, History, Recorder, SpeciesLoss
from domain.ocean.analysis.verdict import WINDOW, Verdict
from domain.ocean.model.arrays import OBJECT, Array
from domain.ocean.model.generator import new_seed
from domain.ocean.run import snapshot
from domain.ocean.run.changes import Change, parse_change
from domain.ocean.run.log import Log, LoggedChange
from domain.ocean.run.recording import Recording
from domain.ocean.run.state import Checkpoint, State
from domain.ocean.run.timeline import CHECKPOINT_BYTES, MAX_CHECKPOINTS, Timeline
from domain.ocean.scenario import maps
from domain.ocean.scenario.parameters import SEED, check_number
from domain.ocean.scenario.scenario import Scenario

MAX_STEPS_AT_ONCE = 1_000_000
CELL_STEPS_A_CALL = 3_000_000  # a few hundredths of a second, after which Python may interrupt
CELL_STEPS_WORTH_A_REPLAY = 200 * CELL_STEPS_A_CALL


@dataclass(frozen=True)
class Sighting:
    """One object, as it is now. What it does not count is None."""

    id: int
    species: str
    x: int
    y: int
    age: int | None
    hunger: int | None


@dataclass(frozen=True)
class Snapshot:
    """A simulation at one moment. It is quick to take, however long the log."""

    origin: Scenario
    timeline: Timeline  # which keeps no checkpoint alive
    present: Checkpoint


class Simulation:
    """Use it from one thread at a time."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        if not isinstance(scenario, Scenario):
            given = type(scenario).__name__
            raise InputError(f"a Simulation needs a Scenario, such as a preset's, not this {given}")
        seed = scenario.seed if seed is None else seed
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        self.origin = scenario.model_copy(update={"seed": self.seed})
        self._state = State.start(self.origin, self.seed)
        self._timeline = Timeline(Log(), 0)

    @property
    def step(self) -> int:
        return self._state.step

    @property
    def furthest_step(self) -> int:
        """Beyond `step` only after a rewind, or in a recorded run that has yet to be played."""
        return self._timeline.furthest

    @property
    def scenario(self) -> Scenario:
        """The settings as they are now. Seed, counts and map are still those of the start."""
        return self._state.scenario

    @property
    def populations(self) -> dict[str, int]:
        return self._state.engine.populations

    @property
    def verdict(self) -> Verdict:
        return self._state.verdict

    @property
    def extinctions(self) -> tuple[Extinction, ...]:
        """The groups that have died out and not been brought back, earliest first."""
        return self._state.extinctions

    @property
    def extinct_at(self) -> dict[str, int]:
        """The step at which each species died out, unless it was brought back; earliest first."""
        return {self._state.engine.name_of(code): at for code, at in self._state.died_at.items()}

    @property
    def absent(self) -> list[str]:
        """The creatures of which there are none, though they never died out."""
        extinct = self.extinct_at
        return [name for name, count in self.populations.items() if not (count or name in extinct)]

    @property
    def log(self) -> tuple[LoggedChange, ...]:
        return tuple(self._timeline.log)

    @property
    def paged_log(self) -> Log:
        """The same changes, without the cost of a copy."""
        return self._timeline.log

    @property
    def changes_made(self) -> int:
        """How much of the log is in the past."""
        return self._state.changes_made

    @property
    def map(self) -> Array:
        """A copy of every cell's code as uint8, indexed [y, x]. Water is 0."""
        return self._state.engine.map.copy()

    @property
    def legend(self) -> dict[int, str]:
        """The species behind each code of the map. It keeps its code for as long as it exists."""
        return {code: name for name, code in self._state.engine.codes.items()}

    @property
    def batch(self) -> int:
        """So many steps take a few hundredths of a second."""
        return min(1000, max(1, CELL_STEPS_A_CALL // self._state.engine.map.size))

    def advance(self, steps: int = 1, keep_going: bool = False) -> History:
        """Take steps, stopping when a group dies out. A further call goes on from there."""
        steps = check_number("steps", steps, 0, MAX_STEPS_AT_ONCE)
        end, recorder = self.step + steps, Recorder(self.step, steps, self.populations)
        while self.step < end and (keep_going or not recorder.extinctions):
            codes, living = self._state.engine.creatures, self._state.living_groups
            tallies, losses = self._run(self._state, end)
            recorder.add(tallies, codes)
            recorder.losses += losses
            recorder.extinctions += [gone for gone in self.extinctions if gone.group in living]
        return recorder.history()

    def apply(self, change: Change | dict[str, Any]) -> LoggedChange:
        """Make a change now, and log it. If it is refused, nothing has changed."""
        change, kept = parse_change(change), self._state.changes_made
        self._timeline.check_room(change, kept)
        entry = LoggedChange(self.step, change, _make(change, self._state)[0])
        self._timeline.branch(entry, kept)
        return entry

    def is_altered_by(self, change: Change) -> bool:
        """Whether a change would make any difference. One that would be refused may raise."""
        return change.alters(self._state)

    def rewind(self, step: int, progress: Callable[[int, int], object] | None = None) -> None:
        """Go to any step up to `furthest_step`, with the changes that were made at it.

        `progress(done, total)` is called as steps are replayed. If it raises, nothing has changed.
        """
        step = check_number("step", step, 0, self.furthest_step)
        saved = self._timeline.checkpoint_before(step)
        if (saved.step if saved else 0) <= self.step <= step:
            saved = self._state.checkpoint()
        state = State.restore(saved) if saved else State.start(self.origin, self.seed)
        start = state.step
        self._catch_up(state)
        while state.step < step:
            if progress:
                progress(state.step - start, step - start)
            self._run(state, step)
        self._state = state

    def rewound(self, step: int, progress: Callable[[int, int], object] | None = None) -> Self:
        """Like `rewind`, but gives another simulation, and leaves this one alone."""
        other = copy(self)
        other._timeline = replace(self._timeline)
        other.rewind(step, progress)
        return other

    def _run(self, state: State, end: int) -> tuple[Array, list[SpeciesLoss]]:
        """Take some steps toward `end`, passing no checkpoint and no logged change."""
        timeline, living = self._timeline, state.living
        if state.changes_made < len(timeline.log):
            end = min(end, timeline.log[state.changes_made].step)
        checkpoint = (state.step // timeline.spacing + 1) * timeline.spacing
        tallies = state.run(min(end, checkpoint, state.step + self.batch) - state.step)
        losses = state.note_deaths(living, tallies)
        timeline.arrive(state)
        return tallies, losses + self._catch_up(state)

    def _catch_up(self, state: State) -> list[SpeciesLoss]:
        """Make again the logged changes that are due."""
        timeline, losses = self._timeline, []
        while (nth := state.changes_made) < len(timeline.log):
            if (entry := timeline.log[nth]).step > state.step:
                break
            try:
                description, lost = _make(entry.change, state)
            except InputError as error:  # only in a recording that someone has edited
                raise InputError(f"run.changes, number {nth + 1}: {error}") from None
            if description != entry.description:
                timeline.log = timeline.log.with_entry(nth, replace(entry, description=description))
            losses += lost
        return losses

    def inspect(self, x: int, y: int) -> Sighting | None:
        slot = self._state.engine.slot_at(self._state.engine.cell_at(x, y))
        return None if slot is None else self._sighting(slot)

    def find(self, id: int) -> Sighting | None:
        """The object with this id, unless it has died."""
        slots = np.flatnonzero(self._state.engine.objects["id"] == id)
        return self._sighting(slots[0]) if len(slots) else None

    def _sighting(self, slot: int) -> Sighting:
        engine = self._state.engine
        record = engine.objects[slot]
        species = self.scenario.species[name := engine.name_of(record["species"])]
        age = int(record["age"]) if species.is_creature else None
        hunger = int(record["hunger"]) if species.is_hunter else None
        return Sighting(int(record["id"]), name, *engine.position_of(record["cell"]), age, hunger)

    def painted_scenario(self) -> Scenario:
        """The present settings with the present map painted in, and nothing left to scatter."""
        counts = {f"{name}.count": 0 for name in self.scenario.species}
        return self.scenario.with_settings({"map": str(self), **counts})

    def __str__(self) -> str:
        symbols = {code: self.scenario.species[name].symbol for code, name in self.legend.items()}
        return maps.draw(self._state.engine.map, symbols)

    def to_toml(self) -> str:
        """The run up to this step, as a file that replays exactly."""
        return self.recording().to_toml()

    def recording(self) -> Recording:
        made = [*self._timeline.log.first(self.changes_made)]
        return Recording(self.origin, self.seed, self.step, made)

    @classmethod
    def from_toml(cls, source: str | bytes) -> Self:
        """Open a scenario or a recorded run, at step 0. Advancing makes the recorded changes."""
        return cls.from_recording(Recording.from_toml(source))

    @classmethod
    def from_recording(cls, recording: Recording) -> Self:
        simulation = cls(recording.scenario, recording.seed)
        simulation._timeline = Timeline(Log.of(recording.log), recording.steps or 0)
        simulation._catch_up(simulation._state)
        return simulation

    def snapshot(self) -> Snapshot:
        checkpoints = WeakValueDictionary(self._timeline.checkpoints)
        timeline = replace(self._timeline, checkpoints=checkpoints)
        return Snapshot(self.origin, timeline, self._state.checkpoint())

    @classmethod
    def from_snapshot(cls, snapshot: Snapshot) -> Self:
        timeline = replace(
            snapshot.timeline, checkpoints=dict(snapshot.timeline.checkpoints.items())
        )
        return cls._assembled(snapshot.origin, timeline, State.restore(snapshot.present))

    def to_bytes(self) -> bytes:
        """The whole state, from which `from_bytes` continues exactly."""
        return snapshot.dumps(self.origin, self._timeline, self._state)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        origin, timeline, state, tells_of_species = snapshot.loads(data)
        simulation = cls._assembled(origin, timeline, state)
        if not tells_of_species:
            simulation._find_out_when_species_died()
        return simulation

    @classmethod
    def _assembled(cls, origin: Scenario, timeline: Timeline, state: State) -> Self:
        simulation = cls.__new__(cls)
        simulation.origin, simulation.seed = origin, SEED.check(origin.seed)
        simulation._timeline, simulation._state = timeline, state
        return simulation

    def _find_out_when_species_died(self) -> None:
        """By replay. After too long a run for that, a species that died out counts as absent."""
        is_quick = self.step * self._state.engine.map.size <= CELL_STEPS_WORTH_A_REPLAY
        if is_quick and (self.absent or self.extinctions):
            replay = Simulation(self.origin)
            replay._timeline = replace(self._timeline)
            replay.rewind(self.step)
            self._state.died_at, self._state.extinctions = replay._state.died_at, replay.extinctions

    @property
    def nbytes(self) -> int:
        maps = len(self.origin.map or "") + len(self.scenario.map or "")
        return self._state.engine.nbytes + self._state.recent.nbytes + self._timeline.nbytes + maps

    def most_growth(self, steps: int) -> int:
        """The most that some steps can add to `nbytes`: a longer list, and a checkpoint of it."""
        engine, spacing = self._state.engine, self._timeline.spacing
        listed = min(len(engine.objects) << min(steps, 32), engine.map.size) * OBJECT.itemsize
        checkpoints = (self.step % spacing + steps) // spacing
        return max(5 * listed // 2 - engine.world.objects.nbytes, 0) + checkpoints * listed

    @staticmethod
    def estimate_nbytes(scenario: Scenario) -> int:
        """What `nbytes` can grow to, with every cell taken, but for the log of changes."""
        cells = (scenario.width + 2) * (scenario.height + 2)
        checkpoint = cells * OBJECT.itemsize + WINDOW * 8
        checkpoints = min(MAX_CHECKPOINTS * checkpoint, CHECKPOINT_BYTES)
        return 5 * cells + 5 * checkpoint // 2 + checkpoints + 2 * len(scenario.map or "")


def _make(change: Change, state: State) -> tuple[str, list[SpeciesLoss]]:
    living, groups, rules = state.living, state.living_groups, _rules(state)
    description = change.make(state)
    state.changes_made += 1
    if state.living_groups != groups or _rules(state) != rules:
        state.judge_afresh()
    return description, state.note_deaths(living, None)


def _rules(state: State) -> object:
    world = state.engine.world
    return world.wraps, world.directions, world.traits.tobytes()
