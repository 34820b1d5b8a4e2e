"""When a run is saved."""

import math
import time
from collections.abc import Callable

from webapp.services.problems import user_message
from webapp.services.storage import Content, Item, Storage

AFTER_AN_EDIT, WHILE_RUNNING = 1.25, 4.0  # seconds
REST_PER_SECOND_SAVING = 9  # so that saving takes at most a tenth of a huge world's time


class Autosave:
    def __init__(self, storage: Storage, item: Item, content: Callable[[], Content]) -> None:
        self._storage, self._item, self._content = storage, item, content
        self._wanted_at = math.inf
        self._rested_at = 0.0
        self.problem: str | None = None

    @property
    def unsaved(self) -> bool:
        return self._wanted_at < math.inf

    @property
    def due_at(self) -> float:
        return max(self._wanted_at, self._rested_at)

    def request(self, within: float) -> None:
        self._wanted_at = min(self._wanted_at, time.monotonic() + within)

    def save(self) -> None:
        """A failure is kept in `problem`, for the page to show, and tried again."""
        start, self._wanted_at = time.monotonic(), math.inf
        try:
            self._item = self._storage.save(self._item, self._content())
            self.problem = None
        except Exception as error:
            self.problem = user_message(error)
            self.request(WHILE_RUNNING)
        end = time.monotonic()
        self._rested_at = end + REST_PER_SECOND_SAVING * (end - start)
