"""A Simulation: one run of a scenario. The page, the console and sweeps all drive this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from domain.errors import InputError
from domain.ocean import picture, storage
from domain.ocean.changes import Change, parse_change
from domain.ocean.generator import new_seed
from domain.ocean.history import Extinction, History, Recorder
from domain.ocean.layout import OBJECT, Array
from domain.ocean.parameters import SEED, check_number
from domain.ocean.recording import Recording
from domain.ocean.scenario import Scenario
from domain.ocean.state import State
from domain.ocean.timeline import CHECKPOINT_BYTES, MAX_CHECKPOINTS, LoggedChange, Timeline
from domain.ocean.verdict import WINDOW, Verdict

MAX_STEPS_AT_ONCE = 1_000_000
CELL_STEPS_A_CALL = 3_000_000  # a few hundredths of a second, after which Python may interrupt


@dataclass(frozen=True)
class Sighting:
    """One object, as it is now. What it does not count is None."""

    id: int
    species: str
    x: int
    y: int
    age: int | None
    hunger: int | None


class Simulation:
    """Use it from one thread at a time."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        seed = scenario.seed if seed is None else seed
        self.seed: int = new_seed() if seed is None else SEED.check(seed)
        self.origin = scenario.model_copy(update={"seed": self.seed})
        self._state = State.start(self.origin, self.seed)
        self._timeline = Timeline([], 0)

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
    def log(self) -> tuple[LoggedChange, ...]:
        return tuple(self._timeline.log)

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
            recorder.add(self._run(self._state, end), codes)
            recorder.extinctions += [gone for gone in self.extinctions if gone.group in living]
        return recorder.history()

    def apply(self, change: Change | dict[str, Any]) -> LoggedChange:
        """Make a change now, and log it. If it is refused, nothing has changed."""
        change, kept = parse_change(change), self._state.changes_made
        self._timeline.check_room(change, kept)
        entry = LoggedChange(self.step, change, _make(change, self._state))
        self._timeline.branch(entry, kept)
        return entry

    def rewind(self, step: int, progress: Callable[[int, int], object] | None = None) -> None:
        """Go to any step up to `furthest_step`, with the changes that were made at it.

        `progress(done, total)` is called as steps are replayed. If it raises, nothing has changed.
        """
        step = check_number("step", step, 0, self.furthest_step)
        saved = self._timeline.checkpoint_before(step)
        state = State.restore(saved) if saved else State.start(self.origin, self.seed)
        start = state.step
        self._catch_up(state)
        while state.step < step:
            if progress:
                progress(state.step - start, step - start)
            self._run(state, step)
        self._state = state

    def _run(self, state: State, end: int) -> Array:
        """Take some steps toward `end`, passing no checkpoint and no logged change."""
        timeline, living = self._timeline, state.living_groups
        due = [entry.step for entry in timeline.log[state.changes_made : state.changes_made + 1]]
        checkpoint = (state.step // timeline.spacing + 1) * timeline.spacing
        tallies = state.run(min(end, checkpoint, state.step + self.batch, *due) - state.step)
        state.note_extinctions(living)
        timeline.arrive(state)
        self._catch_up(state)
        return tallies

    def _catch_up(self, state: State) -> None:
        """Make again the logged changes that are due."""
        log = self._timeline.log
        while (nth := state.changes_made) < len(log) and log[nth].step <= state.step:
            try:
                log[nth] = LoggedChange(state.step, log[nth].change, _make(log[nth].change, state))
            except InputError as error:  # only in a recording that someone has edited
                raise InputError(f"run.changes, number {nth + 1}: {error}") from None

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
        return picture.draw(self._state.engine.map, symbols)

    def to_toml(self) -> str:
        """The run up to this step, as a file that replays exactly."""
        made = self._timeline.log[: self._state.changes_made]
        return Recording(self.origin, self.seed, self.step, made).to_toml()

    @classmethod
    def from_toml(cls, source: str | bytes) -> Self:
        """Open a scenario or a recorded run, at step 0. Advancing makes the recorded changes."""
        return cls.from_recording(Recording.from_toml(source))

    @classmethod
    def from_recording(cls, recording: Recording) -> Self:
        simulation = cls(recording.scenario, recording.seed)
        simulation._timeline = Timeline(list(recording.log), recording.steps or 0)
        simulation._catch_up(simulation._state)
        return simulation

    def to_bytes(self) -> bytes:
        """The whole state, from which `from_bytes` continues exactly."""
        recording = Recording(self.origin, self.seed, self.furthest_step, self._timeline.log)
        return storage.dumps(recording, self._state)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        simulation = cls.__new__(cls)
        recording, simulation._state = storage.loads(data)
        simulation.origin, simulation.seed = recording.scenario, SEED.check(recording.seed)
        simulation._timeline = Timeline(list(recording.log), recording.steps or 0)
        return simulation

    @property
    def nbytes(self) -> int:
        maps = len(self.origin.map or "") + len(self.scenario.map or "")
        return self._state.engine.nbytes + self._state.recent.nbytes + self._timeline.nbytes + maps

    @staticmethod
    def estimate_nbytes(scenario: Scenario) -> int:
        """What `nbytes` can grow to, with every cell taken, but for the log of changes."""
        cells = (scenario.width + 2) * (scenario.height + 2)
        checkpoint = cells * OBJECT.itemsize + WINDOW * 8
        checkpoints = min(MAX_CHECKPOINTS * checkpoint, CHECKPOINT_BYTES)
        return 5 * cells + 5 * checkpoint // 2 + checkpoints + 2 * len(scenario.map or "")


def _make(change: Change, state: State) -> str:
    living, rules = state.living_groups, _rules(state)
    description = change.make(state)
    state.changes_made += 1
    state.note_extinctions(living)
    if state.living_groups != living or _rules(state) != rules:
        state.judge_afresh()
    return description


def _rules(state: State) -> object:
    world = state.engine.world
    return world.wraps, world.directions, world.traits.tobytes()
