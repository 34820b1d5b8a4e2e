"""Keeping a run responsive in the middle of a command or a step that takes long."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from domain.errors import Cancelled
from webapp.runs.inbox import Inbox, Urgency
from webapp.runs.viewer import Audience

PATIENCE_SECONDS = 0.15  # work that takes longer shows its progress, and gives way to commands
SHARED_PATIENCE_SECONDS = 0.015  # on the worker's loop, where it holds up other runs
PROGRESS_SECONDS = 0.1
LONGEST_WAIT = 1.0


class LongWork:
    def __init__(
        self, commands: Inbox, viewers: Audience, woken: threading.Event, attend: Callable[[], None]
    ) -> None:
        """`attend` does what cannot wait for the work to end, such as sending frames."""
        self._commands, self._viewers, self._woken, self._attend = commands, viewers, woken, attend
        self.progress: float | None = None
        self.has_thread = self.must_stop = False
        self.is_cancelling = False  # so long work that waited behind this gets no patience either
        self._began = self._progress_due_at = 0.0
        self._stopped_by = Urgency.STOPS_A_JUMP

    @contextmanager
    def until(self, stopped_by: Urgency) -> Iterator[None]:
        self._began, self._stopped_by = perf_counter(), stopped_by
        try:
            yield
        finally:
            self.progress = None
            self._viewers.note_change()

    def on_progress(self, share_done: float) -> None:
        """It raises Cancelled if the work is to stop, and holds it while nobody is looking."""
        spent = (now := perf_counter()) - self._began
        if not self.has_thread and spent > SHARED_PATIENCE_SECONDS:
            raise Cancelled("It is not quick after all, and will be done again on a thread.")
        if spent < PATIENCE_SECONDS and not self.is_cancelling:
            return
        if now >= self._progress_due_at:
            self.progress, self._progress_due_at = share_done, now + PROGRESS_SECONDS
            self._viewers.note_change()
        self._attend_or_cancel()
        while not self._viewers.are_looking:
            self._woken.wait(LONGEST_WAIT)
            self._attend_or_cancel()

    def _attend_or_cancel(self) -> None:
        self._woken.clear()
        if self._commands.urgency >= self._stopped_by or self.must_stop:
            self.is_cancelling = True
            self._woken.set()
            raise Cancelled("Cancelled.")
        self._attend()
