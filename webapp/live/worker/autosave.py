"""When a run is saved. The server does the writing, while the run goes on."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from time import perf_counter

from webapp.problems import user_message
from webapp.storage import REST_PER_SECOND_SAVING

AFTER_AN_EDIT, WHILE_RUNNING = 1.75, 4.0  # seconds
PUT_OFF_BY = 0.5  # seconds
REST_IN_A_CROWD = 10.0  # seconds; a class that saved at each edit would lose frames


class Autosave:
    def __init__(
        self,
        save: Callable[[], Future[None]],
        on_saved: Callable[[], None],
        crowding: Callable[[], float],
    ) -> None:
        self._save, self._on_saved, self._crowding = save, on_saved, crowding
        self._wanted_at, self._rested_at = math.inf, 0.0
        self._is_idle = threading.Event()
        self._is_idle.set()
        self.problem: str | None = None

    @property
    def due_at(self) -> float:
        return max(self._wanted_at, self._rested_at) if self._is_idle.is_set() else math.inf

    def request(self, within: float) -> None:
        self._wanted_at = min(self._wanted_at, perf_counter() + within)

    def put_off(self) -> None:
        self._wanted_at = perf_counter() + PUT_OFF_BY

    def begin(self) -> None:
        """Start a save. A failure is kept in `problem`, for the page to show, and tried again."""
        start, self._wanted_at = perf_counter(), math.inf
        self._is_idle.clear()
        try:
            outcome = self._save()
        except Exception as error:
            outcome = Future()
            outcome.set_exception(error)
        outcome.add_done_callback(partial(self._note_outcome, start))

    def finish(self) -> None:
        """Save whatever is not yet saved, and wait for that."""
        self._is_idle.wait()
        if self._wanted_at < math.inf:
            self.begin()
            self._is_idle.wait()

    def _note_outcome(self, start: float, outcome: Future[None]) -> None:
        error, end = outcome.exception(), perf_counter()
        self.problem = user_message(error) if error else None
        if error:
            self.request(WHILE_RUNNING)
        rests = REST_PER_SECOND_SAVING * (end - start), REST_IN_A_CROWD * self._crowding()
        self._rested_at = end + max(rests)
        self._is_idle.set()
        self._on_saved()
