"""Keeping a run responsive in the middle of a command or a step that takes long."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter, thread_time
from typing import Protocol

from domain.errors import Cancelled
from domain.interruption import stop_when
from webapp.live.worker.inbox import Inbox, Urgency
from webapp.live.worker.viewer import Audience

PATIENCE_SECONDS = 0.15  # work that takes longer shows its progress, and gives way to commands
SHARED_PATIENCE_SECONDS = 0.015  # on the worker's loop, where it holds up other runs
PROGRESS_SECONDS = 0.1
CROWDED = 0.15  # the share of its time for which a worker's loop is busy with a small class
MOST_REST, LONGEST_REST = 20, 1.0  # seconds for each one worked; and at a stretch


class Loop(Protocol):
    """The worker's loop, which takes the quick turns of all its runs."""

    busy_share: float  # of the last second or so

    def wake(self) -> None: ...


class LongWork:
    def __init__(
        self,
        commands: Inbox,
        viewers: Audience,
        woken: threading.Event,
        attend: Callable[[], None],
        loop: Loop,
    ) -> None:
        """`attend` does what cannot wait for the work to end, such as sending frames."""
        self._commands, self._viewers, self._woken, self._attend = commands, viewers, woken, attend
        self._loop = loop
        self.progress: float | None = None
        self.has_thread = self.must_stop = False
        self.is_cancelling = False  # so long work that waited behind this gets no patience either
        self._began = self._progress_due_at = self._cpu_at_last_rest = 0.0
        self._stopped_by = Urgency.STOPS_A_JUMP

    @contextmanager
    def until(self, stopped_by: Urgency) -> Iterator[None]:
        self._began, self._stopped_by = perf_counter(), stopped_by
        self._cpu_at_last_rest = thread_time()
        try:
            with stop_when(self._is_told_to_stop):
                yield
        finally:
            self.progress = None
            self._viewers.note_change()

    def on_progress(self, share_done: float) -> None:
        """Show progress and rest. Raise Cancelled to stop, and wait while nobody sees a jump."""
        spent = (now := perf_counter()) - self._began
        if not self.has_thread and spent > SHARED_PATIENCE_SECONDS:
            raise Cancelled("It is not quick after all, and will be done again on a thread.")
        if spent < PATIENCE_SECONDS and not self.is_cancelling:
            return
        if now >= self._progress_due_at:
            self.progress, self._progress_due_at = share_done, now + PROGRESS_SECONDS
            self._viewers.note_change()
        rested_at = now + min(self.rest_after(thread_time() - self._cpu_at_last_rest), LONGEST_REST)
        self._attend_or_cancel()
        while (left := rested_at - perf_counter()) > 0 or not self._is_wanted:
            self._woken.wait(left if left > 0 else None)
            self._attend_or_cancel()
        self._cpu_at_last_rest = thread_time()

    def rest_after(self, cpu_seconds: float) -> float:
        """Give the seconds to rest after heavy work: the busier the worker, the more.

        A low priority would not do: a thread that the system holds back may be holding the GIL.
        """
        return cpu_seconds * MOST_REST * self.crowding()

    def crowding(self) -> float:
        """Tell how crowded the worker is, from 0 when nearly idle to 1 with a class of pupils."""
        return min(self._loop.busy_share / CROWDED, 1) ** 2

    @property
    def _is_wanted(self) -> bool:
        """Whether to go on. An edit does even unseen, since a request may be waiting for it."""
        return self._stopped_by is Urgency.STOPS_ANYTHING or self._viewers.are_looking

    def _is_told_to_stop(self) -> bool:
        return self._commands.urgency >= self._stopped_by or self.must_stop

    def _attend_or_cancel(self) -> None:
        self._woken.clear()
        if self._is_told_to_stop():
            self.is_cancelling = True
            self._woken.set()
            raise Cancelled("Cancelled.")
        self._attend()
