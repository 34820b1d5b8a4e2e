"""The past of a run: every change that was made, and a few checkpoints to replay from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from domain.errors import InputError
from domain.ocean.model.arrays import OBJECT
from domain.ocean.run.changes import Change
from domain.ocean.run.log import MAX_LOG_SIZE, Log, LoggedChange
from domain.ocean.run.state import Checkpoint, State

MAX_CHECKPOINTS = 16
CHECKPOINT_BYTES = 64_000_000


@dataclass
class Timeline:
    """Its fields are replaced and never altered, so a shallow copy is a timeline of its own."""

    log: Log
    furthest: int
    spacing: int = 250
    checkpoints: Mapping[int, Checkpoint] = field(default_factory=dict)

    @property
    def nbytes(self) -> int:
        return self._checkpoint_bytes + self.log.nbytes

    def check_room(self, change: Change, changes_kept: int) -> None:
        if self.log.first(changes_kept).size + change.size > MAX_LOG_SIZE:
            raise InputError("this run's log of changes is full: start a new ocean from its map")

    def branch(self, entry: LoggedChange, changes_kept: int) -> None:
        """Log a change. Whatever came after its step is no longer going to happen."""
        self.log = self.log.first(changes_kept).with_entry(changes_kept, entry)
        self.furthest = entry.step
        self.checkpoints = {at: kept for at, kept in self.checkpoints.items() if at <= entry.step}

    def arrive(self, state: State) -> None:
        """Note a step just taken, before any change is made at it.

        Checkpoints stay evenly spread and bounded: when there are too many, every other one goes.
        """
        self.furthest = max(self.furthest, state.step)
        affordable = len(state.engine.objects) * OBJECT.itemsize <= CHECKPOINT_BYTES
        if state.step % self.spacing or state.step in self.checkpoints or not affordable:
            return
        self.checkpoints = {**self.checkpoints, state.step: state.checkpoint()}
        while len(self.checkpoints) > MAX_CHECKPOINTS or self._checkpoint_bytes > CHECKPOINT_BYTES:
            self.spacing *= 2
            self.checkpoints = {
                at: kept for at, kept in self.checkpoints.items() if at % self.spacing == 0
            }

    def checkpoint_before(self, step: int) -> Checkpoint | None:
        return self.checkpoints.get(max((at for at in self.checkpoints if at <= step), default=0))

    @property
    def _checkpoint_bytes(self) -> int:
        return sum(kept.nbytes for kept in self.checkpoints.values())
