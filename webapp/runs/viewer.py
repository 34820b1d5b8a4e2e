"""The pages that look at a run: what each sees, and what it has been sent."""

import math
import threading
import time
from collections.abc import Callable, Iterator

from pydantic_core import to_json

from webapp.runs.messages import View
from webapp.runs.pace import FRAME_SECONDS
from webapp.runs.series import SeriesCursor
from webapp.runs.world import AnyWorld, Json, Picture
from webapp.services.problems import user_message

MOST_UNACKNOWLEDGED = 2
STALLED_AFTER_SECONDS = 3


class FrameChannel:
    """The way to one page. A slow page skips pictures, so that nothing piles up on it."""

    def __init__(self, emit: Callable[[str, object], None]) -> None:
        self._emit = emit
        self._sending = threading.RLock()  # a frame is two packets, and nothing may come between
        self._sent = self._acknowledged = 0
        self._last_sent_at = 0.0

    @property
    def is_clear(self) -> bool:
        return self._sent - self._acknowledged < MOST_UNACKNOWLEDGED

    @property
    def is_stalled(self) -> bool:
        return not self.is_clear and time.monotonic() > self._last_sent_at + STALLED_AFTER_SECONDS

    def acknowledge(self) -> bool:
        """Note that a frame was drawn. False if none was waiting for that."""
        waiting = self._acknowledged < self._sent
        self._acknowledged += waiting
        return waiting

    def send_frame(self, header: Json, pixels: bytes) -> None:
        text = to_json(header)
        with self._sending:
            self._sent, self._last_sent_at = self._sent + 1, time.monotonic()
            self._emit("frame", len(text).to_bytes(4, "little") + text + pixels)

    def tell(self, problem: str, *, final: bool = False) -> None:
        """A final problem means that no frames will come until the page joins again."""
        with self._sending:
            self._emit("problem", {"message": problem, "final": final})


class Viewer:
    """A page, from when it joins a run until it leaves."""

    def __init__(self, line: FrameChannel, splices: bool = False) -> None:
        self.line = line
        self.view: View | None = None
        self.handled = 0  # commands dealt with, well or badly: the page's own drawing can then go
        self.shown: tuple[int, View | None, int] | None = None  # version, view and `handled`
        self._counting = threading.Lock()
        self._setup: Json | None = None
        self._cursor = SeriesCursor(splices)

    def note_handled(self) -> None:
        """From any thread. Even a command that changed nothing is then answered by a frame."""
        with self._counting:
            self.handled += 1

    def show(self, world: AnyWorld, status: Json, setup: Json, picture: Picture) -> None:
        chart = self._cursor.news(world.series)
        header = status | {"picture": picture.about, "chart": chart}
        if setup != self._setup:
            header["setup"] = self._setup = setup
        self.line.send_frame(header, picture.pixels)


class Audience:
    """All the viewers of a run. Any thread may add and remove them."""

    def __init__(self) -> None:
        self._viewers: set[Viewer] = set()
        self.add, self.remove = self._viewers.add, self._viewers.discard
        self._version = 0
        self._beat = 0.0

    def __len__(self) -> int:
        return len(self._viewers)

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._viewers.copy())

    @property
    def are_looking(self) -> bool:
        """A page that has stopped reading is no reason to compute."""
        return not all(viewer.line.is_stalled for viewer in self)

    def note_change(self) -> None:
        self._version += 1

    def is_owed_a_frame(self, viewer: Viewer) -> bool:
        is_behind = viewer.shown != (self._version, viewer.view, viewer.handled)
        return viewer.view is not None and viewer.line.is_clear and is_behind

    @property
    def frame_due_at(self) -> float:
        return self._beat if any(map(self.is_owed_a_frame, self)) else math.inf

    def show(self, world: AnyWorld, playback: Json) -> None:
        """Send the frames that are due. A picture that fails is its own viewer's problem."""
        if (now := time.monotonic()) < self.frame_due_at:
            return
        self._beat = max(self._beat + FRAME_SECONDS, now)  # so that a late frame can catch up
        status, setup = playback | {"status": world.status()}, world.setup()
        pictures: dict[View | None, Picture] = {}
        for viewer in filter(self.is_owed_a_frame, self):
            viewer.shown = _, view, handled = self._version, viewer.view, viewer.handled
            try:
                pictures[view] = picture = pictures.get(view) or world.picture(view)
                viewer.show(world, status | {"handled": handled}, setup, picture)
            except Exception as error:
                viewer.line.tell(user_message(error))

    def tell(self, problem: str, *, final: bool = False) -> None:
        for viewer in self:
            viewer.line.tell(problem, final=final)
