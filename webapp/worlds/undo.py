"""Undo and redo, for any world. An entry keeps a snapshot, which shares most of its parts."""

import secrets
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Generic, Protocol, TypeVar

MOST_ENTRIES = 200


class HasParts(Protocol):
    def parts(self) -> Iterable[tuple[object, int]]:
        """List the parts that take memory, with their bytes. A shared part is counted once."""


Snapshot = TypeVar("Snapshot", bound=HasParts)


@dataclass(frozen=True, eq=False)
class Entry(Generic[Snapshot]):
    """One thing that a user did. `snapshot` is the world on its far side from the present."""

    label: str  # as in "Undo the drawing"
    snapshot: Snapshot
    stroke: Hashable = None
    id: int = field(default_factory=lambda: secrets.randbits(53))


class UndoStack(Generic[Snapshot]):
    def __init__(self) -> None:
        self.past: list[Entry[Snapshot]] = []
        self.future: list[Entry[Snapshot]] = []
        self.nbytes = 0
        self._holders: Counter[int] = Counter()

    @property
    def latest(self) -> Entry[Snapshot] | None:
        return self.past[-1] if self.past else None

    def find(self, entry_id: int) -> Entry[Snapshot] | None:
        return next((entry for entry in reversed(self.past) if entry.id == entry_id), None)

    def is_under_way(self, stroke: Hashable) -> bool:
        """Whether a stroke made one of the last two entries. A world may step during a drag."""
        return stroke is not None and any(entry.stroke == stroke for entry in self.past[-2:])

    def record(self, entry: Entry[Snapshot], most_bytes: int) -> None:
        """Add an entry, and drop the oldest to fit. The latest is kept however large it is."""
        self._forget_future()
        self._push(self.past, entry)
        while len(self.past) > 1 and (len(self.past) > MOST_ENTRIES or self.nbytes > most_bytes):
            self._pop(self.past, 0)

    def extend(self, stroke: Hashable) -> None:
        """Make the entry of a stroke that is under way cover all that has happened since."""
        self._forget_future()
        while self.past[-1].stroke != stroke:
            self._pop(self.past)

    def undo(self, present: Snapshot, restore: Callable[[Snapshot], None]) -> None:
        self._move_entry(self.past, self.future, present, restore)

    def redo(self, present: Snapshot, restore: Callable[[Snapshot], None]) -> None:
        self._move_entry(self.future, self.past, present, restore)

    def _move_entry(
        self,
        source: list[Entry[Snapshot]],
        target: list[Entry[Snapshot]],
        present: Snapshot,
        restore: Callable[[Snapshot], None],
    ) -> None:
        restore(source[-1].snapshot)
        self._push(target, replace(self._pop(source), snapshot=present, stroke=None))

    def _forget_future(self) -> None:
        while self.future:
            self._pop(self.future)

    def _push(self, side: list[Entry[Snapshot]], entry: Entry[Snapshot]) -> None:
        side.append(entry)
        for part, size in entry.snapshot.parts():
            self.nbytes += 0 if self._holders[id(part)] else size
            self._holders[id(part)] += 1

    def _pop(self, side: list[Entry[Snapshot]], place: int = -1) -> Entry[Snapshot]:
        entry = side.pop(place)
        for part, size in entry.snapshot.parts():
            self._holders[id(part)] -= 1
            if not self._holders[id(part)]:
                self.nbytes -= size
                del self._holders[id(part)]
        return entry
