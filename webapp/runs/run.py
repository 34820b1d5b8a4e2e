"""A run: one world, and the background task that alone touches it."""

import io
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from domain.errors import Cancelled
from webapp.limits import Refused
from webapp.problems import in_words
from webapp.runs.autosave import AFTER_AN_EDIT, WHILE_RUNNING, Autosave
from webapp.runs.pace import FRAME_SECONDS, Pace
from webapp.runs.viewer import Scene, Viewer
from webapp.runs.world import Command, Json, World
from webapp.storage import Content, Item, Storage

Answer = TypeVar("Answer")

MOST_WAITING_COMMANDS = 1000
PATIENCE_SECONDS = 0.15  # work that takes longer shows its progress, and gives way to commands
LONGEST_NAP = 1.0


class Host(Protocol):
    """What a run needs from the server that it shares with others."""

    def memory_left(self, owner: str, apart_from: "Run") -> int: ...
    def release_if_idle(self, run: "Run") -> None: ...
    def forget(self, run: "Run") -> None: ...


class Request(NamedTuple):
    work: Callable[[], Any]
    outcome: Future[Any]


class Run:
    """Any thread may call the public methods. They only queue, and wake the task."""

    world: World[Any]

    def __init__(self, item: Item, kind: type[World[Any]], storage: Storage, host: Host) -> None:
        self.item, self.kind = item, kind
        self._viewers: set[Viewer] = set()
        self.last_used = time.monotonic()
        self.memory_used = 0
        self.ended = threading.Event()
        self._storage, self._host = storage, host
        self._autosave = Autosave(storage, item, self.content)
        self._commands: deque[Request] = deque()
        self._questions: deque[Request] = deque()
        self._woken = threading.Event()
        self._farewell: str | None = None
        self._playing = False
        self._pace = Pace(None)
        self._version = 0  # counts every change that a frame would show
        self._frame_due_at = self._work_began = 0.0
        self._progress: float | None = None

    # ----- For other threads -----

    @property
    def viewers(self) -> set[Viewer]:
        return self._viewers.copy()

    def attach(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        self.wake()

    def detach(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        self.wake()

    def wake(self) -> None:
        self.last_used = time.monotonic()
        self._woken.set()

    def wake_for(self, viewer: Viewer) -> None:
        if viewer.wants(self._version):
            self.wake()

    def command(self, command: Command[Any]) -> Future[None]:
        """Apply a command between two steps. It cancels any long work that is in its way."""
        if len(self._commands) >= MOST_WAITING_COMMANDS:
            raise Refused("This world has too many commands waiting. Give it a moment.")
        return self._queue(self._commands, lambda: self._apply(command))

    def ask(self, question: Callable[[Any], Answer]) -> Answer:
        """Wait for something to be read from the world. That is possible during a jump too."""
        answer: Answer = self._queue(self._questions, lambda: question(self.world)).result()
        return answer

    def set_speed(self, speed: float | None) -> Future[None]:
        def adjust() -> None:
            self._pace.speed = speed
            self._changed(AFTER_AN_EDIT)

        return self._queue(self._questions, adjust)

    def close(self, farewell: str) -> None:
        """Save and stop, telling any viewers why."""
        self._farewell = farewell
        self._woken.set()

    @property
    def closing(self) -> bool:
        return self._farewell is not None

    @property
    def loaded(self) -> bool:
        return hasattr(self, "world")

    @property
    def at_rest(self) -> bool:
        """Whether the run could leave memory now, with nobody the worse for it."""
        return not (self.viewers or self._commands or self._questions or self._autosave.problem)

    def _queue(self, queue: deque[Request], work: Callable[[], Any]) -> Future[Any]:
        request = Request(work, Future())
        queue.append(request)
        self.wake()
        if self.ended.is_set():
            self._turn_away()
        return request.outcome

    def _turn_away(self) -> None:
        for queue in self._commands, self._questions:
            with suppress(IndexError):
                while True:
                    queue.popleft().outcome.set_exception(Refused(self._farewell))

    # ----- The background task -----

    def live(self) -> None:
        try:
            self._load()
            while not self.closing:
                with self._reported():
                    self._turn()
            if self._autosave.unsaved:
                self._autosave.save()
        except Exception as error:
            self._farewell = in_words(error)
        finally:
            self._end()

    def content(self) -> Content:
        thumbnail = io.BytesIO()
        self.world.thumbnail().save(thumbnail, "PNG", compress_level=1)
        return Content(self._playing, self._pace.speed, thumbnail.getvalue(), self.world.to_bytes())

    def _load(self) -> None:
        content, room = self._storage.content(self.item), self._room()
        _warm_up(self.kind)
        self.world = self.kind.from_bytes(content.state, room) if content.state else self.kind(room)
        self._playing, self._pace.speed = content.playing, content.speed
        self.memory_used = self.world.memory_used
        if not content.thumbnail:
            self._autosave.request(0)

    def _room(self) -> int:
        return self._host.memory_left(self.item.owner, apart_from=self)

    def _end(self) -> None:
        if self.loaded:
            self.world.close()
            del self.world
        self._host.forget(self)
        self.ended.set()
        self._turn_away()
        for viewer in self.viewers:
            viewer.tell(self._farewell or "", final=True)

    def _turn(self) -> None:
        self._nap(self._seconds_to_spare())
        self._serve(self._questions)
        self._serve(self._commands)
        self._publish()
        if self._running and self._pace.seconds_to_wait(time.monotonic()) <= 0:
            self._advance()
            self._publish()
        self._keep_house()

    @property
    def _running(self) -> bool:
        return self._playing and bool(self.viewers)

    def _seconds_to_spare(self) -> float:
        now = time.monotonic()
        step = self._pace.seconds_to_wait(now) if self._running else math.inf
        awaited = any(viewer.wants(self._version) for viewer in self.viewers)
        frame = self._frame_due_at - now if awaited else math.inf
        return min(step, frame, self._autosave.due_at - now, LONGEST_NAP)

    def _nap(self, seconds: float) -> None:
        if seconds > 0 and not self._commands:
            self._woken.wait(seconds)
        self._woken.clear()

    def _serve(self, queue: deque[Request]) -> None:
        for _ in range(len(queue)):
            work, outcome = queue.popleft()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    def _apply(self, command: Command[Any]) -> None:
        self.world.limit_memory(self._room())
        self._pace.start_small()
        self._changed(AFTER_AN_EDIT)
        with self._long_work():
            command.apply(self.world, self._pulse)
        if command.plays is not None:
            self._playing = command.plays

    def _advance(self) -> None:
        if steps := self._pace.take(time.monotonic()):
            with self._long_work():
                self._playing = self.world.advance(steps, self._pulse)
            self._pace.record(steps, time.monotonic() - self._work_began)
            self._changed(WHILE_RUNNING)

    def _changed(self, save_within: float) -> None:
        self._version += 1
        self._autosave.request(save_within)

    @contextmanager
    def _long_work(self) -> Iterator[None]:
        self._work_began = time.monotonic()
        try:
            with suppress(Cancelled):
                yield
        finally:
            self._progress = None
            self._version += 1

    def _pulse(self, share_done: float) -> None:
        """Stay responsive in the middle of long work, and hold it while nobody is looking."""
        if time.monotonic() - self._work_began < PATIENCE_SECONDS:
            return
        self._progress = share_done
        self._version += 1
        while True:
            if self._commands or self.closing:
                raise Cancelled("Cancelled.")
            self._serve(self._questions)
            self._publish()
            self._keep_house()
            if self.viewers:
                return
            self._nap(LONGEST_NAP)

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """A failure pauses the run and reaches every page. The world stays as it last was."""
        try:
            yield
        except Exception as error:
            self._playing = False
            self._version += 1
            problem = in_words(error)
            for viewer in self.viewers:
                viewer.tell(problem)
            self._frame_due_at = time.monotonic() + LONGEST_NAP  # it may be the frame that failed

    def _publish(self) -> None:
        now = time.monotonic()
        waiting = [viewer for viewer in self.viewers if viewer.wants(self._version)]
        if not waiting or now < self._frame_due_at:
            return
        # Keeping to the beat, rather than counting from now, lets a late frame catch up.
        self._frame_due_at = max(self._frame_due_at + FRAME_SECONDS, now)
        scene = Scene(
            self._version,
            self._status(),
            self.world.setup(),
            self.world.series,
            cache(self.world.picture),
        )
        for viewer in waiting:
            viewer.show(scene)

    def _status(self) -> Json:
        return {
            "time": str(self.world.time),
            "playing": self._playing,
            "speed": self._pace.speed,
            "progress": self._progress,
            "unsaved": self._autosave.problem,
            "status": self.world.status(),
        }

    def _keep_house(self) -> None:
        if time.monotonic() >= self._autosave.due_at:
            problem = self._autosave.problem
            self._autosave.save()
            self.memory_used = self.world.memory_used
            self._version += problem != self._autosave.problem
            self.world.limit_memory(self._room())
        if not self.viewers:
            self._host.release_if_idle(self)


@cache
def _warm_up(kind: type[World[Any]]) -> None:
    kind.warm_up()
