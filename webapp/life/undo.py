"""Undo and redo. Boards are values, so an entry simply keeps the old ones."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from domain.game_of_life.timeline import Moment
from webapp.runs.series import Row

MOST_ENTRIES = 200
MOST_BYTES = 64 * 2**20
RUNNING = "running"


class About(NamedTuple):
    """What a pattern's file said about it."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Snapshot(NamedTuple):
    now: Moment
    edits: list[Moment]
    chart: list[Row]
    about: About


class UndoStack:
    def __init__(self) -> None:
        self.past: list[Snapshot] = []
        self.future: list[Snapshot] = []
        self._stroke: Hashable = None
        self._running = False

    def record(self, before: Callable[[], Snapshot], stroke: Hashable = None) -> None:
        """Make an entry for a change, unless it continues the same stroke or stretch of running."""
        if stroke == RUNNING:
            if not self._running:
                self._push(before())
        elif stroke is None or stroke != self._stroke:
            self._push(before())
            self._stroke = stroke
        elif self._running:
            del self.past[-1:]  # the steps in the middle of a stroke belong to it
        self._running = stroke == RUNNING

    def end_stroke(self) -> None:
        self._stroke, self._running = None, False

    def undo(self, present: Snapshot) -> Snapshot:
        return self._move(present, self.past, self.future)

    def redo(self, present: Snapshot) -> Snapshot:
        return self._move(present, self.future, self.past)

    def thin(self) -> bool:
        """Let go of the farther half of each side, if there is anything."""
        had_any = bool(self.past or self.future)
        for side in self.past, self.future:
            del side[: (len(side) + 1) // 2]
        return had_any

    @property
    def nbytes(self) -> int:
        moments = (m for entry in (*self.past, *self.future) for m in (entry.now, *entry.edits))
        return sum({id(moment.board): moment.board.nbytes for moment in moments}.values())

    def _move(self, present: Snapshot, source: list[Snapshot], to: list[Snapshot]) -> Snapshot:
        self.end_stroke()
        if not source:
            return present
        to.append(present)
        return source.pop()

    def _push(self, snapshot: Snapshot) -> None:
        self.past.append(snapshot)
        self.future.clear()
        del self.past[:-MOST_ENTRIES]
        while len(self.past) > 1 and self.nbytes > MOST_BYTES:
            del self.past[0]
