"""The past of a run: every change that was made, and a few checkpoints to replay from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.errors import InputError
from domain.ocean.run.changes import Change
from domain.ocean.run.log import MAX_LOG_SIZE, Log, LoggedChange
from domain.ocean.run.state import Checkpoint, RunState

MAX_CHECKPOINTS = 16
CHECKPOINT_BYTES = 64_000_000
CLOSER_FOR_PYTHON = 10  # Python species replay slowly, so their checkpoints are this much closer


@dataclass
class Timeline:
    """A run's log and checkpoints. Fields are replaced, not altered, so a shallow copy is safe."""

    log: Log
    furthest: int
    spacing: int = 250
    checkpoints: Mapping[int, Checkpoint] = field(default_factory=dict)
    start: Checkpoint | None = None  # of a run that began from an Ocean, and not from its seed
    reload: Checkpoint | None = None  # just after the last reload, as older code may get lost
    keeps_checkpoints: bool = True

    @property
    def nbytes(self) -> int:
        pinned = sum(saved.nbytes for saved in self.pinned.values())
        return self._checkpoint_bytes + self.log.nbytes + pinned

    @property
    def pinned(self) -> dict[str, Checkpoint]:
        """Return the checkpoints that no replay could make again, by the names of their fields."""
        both = {"start": self.start, "reload": self.reload}
        return {name: saved for name, saved in both.items() if saved}

    def spacing_for(self, state: RunState) -> int:
        return self.spacing // CLOSER_FOR_PYTHON if state.python else self.spacing

    def check_room(self, change: Change, changes_kept: int) -> None:
        if self.log.first(changes_kept).size + change.size > MAX_LOG_SIZE:
            raise InputError("this run's log of changes is full: start a new ocean from its map")

    def branch(self, entry: LoggedChange, changes_kept: int) -> None:
        """Log a change. Whatever came after its step is no longer going to happen."""
        self.log = self.log.first(changes_kept).with_entry(changes_kept, entry)
        self.furthest = entry.step
        if self.reload and self.reload.changes_made > changes_kept:
            self.reload = None
        self.checkpoints = {at: kept for at, kept in self.checkpoints.items() if at <= entry.step}

    def note_attributes(self, state: RunState) -> None:
        """Collect the state's attributes for a rewind. Raise if one could not be brought back."""
        if self.keeps_checkpoints:
            if state.python:
                state.python.check_shared_variables()
            state.note_attributes()

    def arrive(self, state: RunState) -> None:
        """Note a step just taken, before any change is made at it.

        Checkpoints stay evenly spread and bounded: when there are too many, every other one goes.
        """
        self.furthest = max(self.furthest, state.step)
        engine = state.engine
        arrays = (engine.objects, engine.bodies, *engine.fields.values())
        size = sum(array.nbytes for array in arrays) + state.attributes.nbytes
        affordable = self.keeps_checkpoints and size <= CHECKPOINT_BYTES
        if state.step % self.spacing_for(state) or state.step in self.checkpoints or not affordable:
            return
        self.checkpoints = {**self.checkpoints, state.step: state.checkpoint()}
        while len(self.checkpoints) > MAX_CHECKPOINTS or self._checkpoint_bytes > CHECKPOINT_BYTES:
            self.spacing *= 2
            gap = self.spacing_for(state)
            self.checkpoints = {at: kept for at, kept in self.checkpoints.items() if at % gap == 0}

    def checkpoint_before(self, step: int) -> Checkpoint | None:
        latest = max((at for at in self.checkpoints if at <= step), default=-1)
        if self.reload and latest <= self.reload.step <= step:
            return self.reload
        return self.checkpoints.get(latest, self.start)

    @property
    def _checkpoint_bytes(self) -> int:
        return sum(kept.nbytes for kept in self.checkpoints.values())
