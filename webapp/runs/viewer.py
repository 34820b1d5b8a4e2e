"""One open page: what it looks at, and what it has been sent."""

import json
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.runs.messages import View
from webapp.runs.series import Bookmark, Series
from webapp.runs.world import Json, Picture

MOST_UNACKNOWLEDGED = 2


class Scene(NamedTuple):
    """A run at one moment, from which each viewer's frame is made."""

    version: int
    status: Json
    setup: Json
    series: Series
    picture: Callable[[Any], Picture]


class Viewer:
    def __init__(self, emit: Callable[[str, object], None]) -> None:
        self._emit = emit
        self._sending = threading.RLock()  # a frame is two packets, and nothing may come between
        self._sent = self._acknowledged = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        self.view: View | None = None
        self.handled = 0  # commands dealt with, well or badly: the page's own drawing can then go
        self._shown: object = None
        self._setup: Json | None = None
        self._bookmark = Bookmark()

    def acknowledge(self) -> bool:
        """Note that a frame was drawn. False if none was waiting for that."""
        waiting = self._acknowledged < self._sent
        self._acknowledged += waiting
        return waiting

    def wants(self, version: int) -> bool:
        """A slow page skips pictures: nothing piles up on the way to it."""
        ready = self.view is not None and self._sent - self._acknowledged < MOST_UNACKNOWLEDGED
        return ready and self._shown != (version, self.view)

    def show(self, scene: Scene) -> None:
        """Send a frame: the length of a JSON header, the header, then the pixels."""
        view = self.view
        about, pixels = scene.picture(view)
        chart = self._bookmark.news(scene.series)
        header = scene.status | {"picture": about, "chart": chart, "handled": self.handled}
        if scene.setup != self._setup:
            header["setup"] = self._setup = scene.setup
        text = json.dumps(header, separators=(",", ":")).encode()
        self._shown = scene.version, view
        self._sent += 1
        self._send("frame", len(text).to_bytes(4, "little") + text + pixels)

    def tell(self, problem: str, *, final: bool = False) -> None:
        """A final problem means that no frames will come until the page joins again."""
        self._send("problem", {"message": problem, "final": final})

    def _send(self, event: str, data: object) -> None:
        with self._sending:
            self._emit(event, data)
