"""The past of a run: every change that was made, and a few checkpoints to replay from."""

from dataclasses import dataclass

from domain.errors import InputError
from domain.ocean.changes import Change
from domain.ocean.layout import OBJECT
from domain.ocean.state import Checkpoint, State

MAX_LOG_SIZE = 500_000  # a painted cell counts 1 and a change 10
BYTES_PER_LOG_UNIT = 130
MAX_CHECKPOINTS = 16
CHECKPOINT_BYTES = 64_000_000


@dataclass(frozen=True)
class LoggedChange:
    step: int  # it was made after this step and before the next
    change: Change
    description: str


class Timeline:
    def __init__(self, log: list[LoggedChange], furthest: int) -> None:
        self.log, self.furthest = log, furthest
        self.spacing = 250
        self._checkpoints: dict[int, Checkpoint] = {}
        self._log_size = sum(entry.change.size for entry in log)

    @property
    def nbytes(self) -> int:
        return self._checkpoint_bytes + self._log_size * BYTES_PER_LOG_UNIT

    def check_room(self, change: Change, changes_kept: int) -> None:
        discarded = sum(entry.change.size for entry in self.log[changes_kept:])
        if self._log_size - discarded + change.size > MAX_LOG_SIZE:
            raise InputError("this run's log of changes is full: start a new ocean from its map")

    def branch(self, entry: LoggedChange, changes_kept: int) -> None:
        """Log a change. Whatever came after its step is no longer going to happen."""
        self._log_size += entry.change.size - sum(e.change.size for e in self.log[changes_kept:])
        self.log[changes_kept:] = [entry]
        self.furthest = entry.step
        self._checkpoints = {at: kept for at, kept in self._checkpoints.items() if at <= entry.step}

    def arrive(self, state: State) -> None:
        """Note a step just taken, before any change is made at it.

        Checkpoints stay evenly spread and bounded: when there are too many, every other one goes.
        """
        self.furthest = max(self.furthest, state.step)
        affordable = len(state.engine.objects) * OBJECT.itemsize <= CHECKPOINT_BYTES
        if state.step % self.spacing == 0 and affordable:
            self._checkpoints[state.step] = state.checkpoint()
        while len(self._checkpoints) > MAX_CHECKPOINTS or self._checkpoint_bytes > CHECKPOINT_BYTES:
            self.spacing *= 2
            self._checkpoints = {
                at: kept for at, kept in self._checkpoints.items() if at % self.spacing == 0
            }

    def checkpoint_before(self, step: int) -> Checkpoint | None:
        return self._checkpoints.get(max((at for at in self._checkpoints if at <= step), default=0))

    @property
    def _checkpoint_bytes(self) -> int:
        return sum(kept.nbytes for kept in self._checkpoints.values())
