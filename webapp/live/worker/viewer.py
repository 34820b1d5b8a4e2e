"""The pages that look at a run, as its worker knows them: what each sees, and has been sent."""

import math
import threading
from collections.abc import Hashable, Iterator
from time import perf_counter

from pydantic_core import to_json

from webapp.live.protocol import Frame, Problem
from webapp.live.worker.pace import FRAME_SECONDS
from webapp.problems import user_message
from webapp.processes.pipe import Pipe
from webapp.worlds.messages import View
from webapp.worlds.series import SeriesCursor
from webapp.worlds.world import AnyWorld, Json, Picture

STALLED_AFTER_SECONDS = 3


class Viewer:
    """A page, from when it joins a run until it leaves. A slow one skips pictures."""

    def __init__(self, number: int, handled: int, is_passive: bool = False) -> None:
        self.number, self.cursor, self.is_passive = number, SeriesCursor(), is_passive
        self.view: View | None = None
        self.handled = handled  # commands dealt with, well or badly
        self.frames_allowed = self.frames_sent = 0
        self.shown: tuple[int, View | None, int] | None = None  # version, view and `handled`
        self.setup_shown = -1
        self.last_sent_at = perf_counter()
        self._counting = threading.Lock()

    @property
    def has_room(self) -> bool:
        return self.frames_sent < self.frames_allowed

    @property
    def is_looking(self) -> bool:
        return self.has_room or perf_counter() < self.last_sent_at + STALLED_AFTER_SECONDS

    def note_handled(self) -> None:
        """Count a command, from any thread, so a frame answers it even if it changed nothing."""
        with self._counting:
            self.handled += 1


class Audience:
    """All the viewers of a run. Any thread may add and remove them."""

    def __init__(self, run: int, pipe: Pipe) -> None:
        self._run, self._pipe = run, pipe
        self.by_number: dict[int, Viewer] = {}
        self._version = self._setup_version = 0
        self._setup: Json | None = None
        self._beat = 0.0

    def __iter__(self) -> Iterator[Viewer]:
        return iter([*self.by_number.values()])

    @property
    def have_room(self) -> bool:
        return any(viewer.has_room and not viewer.is_passive for viewer in self)

    @property
    def are_looking(self) -> bool:
        """Whether any page is still reading frames. If none is, there is no reason to compute."""
        return any(viewer.is_looking and not viewer.is_passive for viewer in self)

    def note_change(self) -> None:
        self._version += 1

    def skip_frame(self) -> None:
        for viewer in self:
            viewer.shown = self._version, viewer.view, viewer.handled

    def is_owed_a_frame(self, viewer: Viewer) -> bool:
        is_behind = viewer.shown != (self._version, viewer.view, viewer.handled)
        return is_behind and viewer.has_room and viewer.view is not None

    @property
    def frame_due_at(self) -> float:
        return self._beat if any(map(self.is_owed_a_frame, self)) else math.inf

    def show(self, world: AnyWorld, playback: Json) -> None:
        """Post the frames that are owed. A picture that fails is its own viewers' problem."""
        self._beat = max(self._beat + FRAME_SECONDS, perf_counter())  # a late frame can catch up
        status = playback | {"status": world.status()}
        if (setup := world.setup()) is not self._setup and setup != self._setup:
            self._setup, self._setup_version = setup, self._setup_version + 1
        pictures: dict[View, Picture] = {}
        for view, handled, group in self._owed_the_same_frame():
            numbers = [viewer.number for viewer in group]
            try:
                picture = pictures[view] = pictures.get(view) or world.picture(view)
                data = self._encoded(world, status | {"handled": handled}, picture, group)
                self._pipe.post(Frame(self._run, numbers, data))
            except Exception as error:
                self._pipe.post(Problem(self._run, numbers, user_message(error)))

    def _owed_the_same_frame(self) -> list[tuple[View, int, list[Viewer]]]:
        """Group the viewers who can share a frame. Those who have sent commands come first."""
        groups: dict[Hashable, tuple[View, int, list[Viewer]]] = {}
        for viewer in filter(self.is_owed_a_frame, self):
            view, handled = viewer.view, viewer.handled
            viewer.shown = self._version, view, handled
            if view is not None:
                key = view, handled, viewer.setup_shown, viewer.cursor.sent
                groups.setdefault(key, (view, handled, []))[2].append(viewer)
        return sorted(groups.values(), key=lambda group: not group[1])

    def _encoded(self, world: AnyWorld, header: Json, picture: Picture, to: list[Viewer]) -> bytes:
        header |= {"picture": picture.about, "chart": to[0].cursor.news(world.series)}
        if to[0].setup_shown != self._setup_version:
            header["setup"] = self._setup
        text, now = to_json(header), perf_counter()
        for viewer in to:
            viewer.cursor.sent, viewer.setup_shown = world.series, self._setup_version
            viewer.frames_sent, viewer.last_sent_at = viewer.frames_sent + 1, now
        return len(text).to_bytes(4, "little") + text + picture.pixels

    def tell(self, problem: str, only: Viewer | None = None) -> None:
        self._pipe.send(Problem(self._run, [only.number] if only else [*self.by_number], problem))
