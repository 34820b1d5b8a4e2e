"""A run: one world, and the background task that alone touches it."""

import io
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import Any, Protocol, TypeVar

from domain.errors import Cancelled
from webapp.runs.autosave import AFTER_AN_EDIT, WHILE_RUNNING, Autosave
from webapp.runs.courtesy import Crowd, Manners
from webapp.runs.inbox import Inbox, Urgency
from webapp.runs.pace import Pace
from webapp.runs.playback import Pause
from webapp.runs.viewer import Audience, Viewer
from webapp.runs.world import AnyWorld, Command
from webapp.services.limits import Refused
from webapp.services.problems import user_message
from webapp.services.storage import Content, Item, Storage

Answer = TypeVar("Answer")

MOST_WAITING_COMMANDS = 1000
PATIENCE_SECONDS = 0.15  # work that takes longer shows its progress, and gives way to commands
PROGRESS_SECONDS = 0.1
LONGEST_NAP = 1.0


class Host(Protocol):
    """What a run needs from the server that it shares with others."""

    crowd: Crowd

    def memory_left(self, owner: str, apart_from: "Run") -> int: ...
    def release_if_idle(self, run: "Run") -> None: ...
    def forget(self, run: "Run") -> None: ...


class Run:
    world: AnyWorld

    def __init__(self, item: Item, kind: type[AnyWorld], storage: Storage, host: Host) -> None:
        self.item, self.kind = item, kind
        self.viewers = Audience()
        self.last_used = time.monotonic()
        self.memory_used = 0
        self.ended = threading.Event()
        self._storage, self._host = storage, host
        self._autosave = Autosave(storage, item, self.content)
        self._commands, self._questions = Inbox(), Inbox()
        self._woken = threading.Event()
        self._close_reason: str | None = None
        self._playing = False
        self._pace = Pace(None)
        self._progress: float | None = None
        self._work_began = self._progress_due_at = self._weighing_due_at = 0.0
        self._stopped_by, self._is_cancelling = Urgency.STOPS_A_JUMP, False
        self._manners = Manners(host.crowd)

    # ----- For other threads. These only queue, and wake the task. -----

    def wake(self) -> None:
        self.last_used = time.monotonic()
        self._woken.set()

    def admit(self, viewer: Viewer) -> None:
        """A run that has ended meanwhile, as a damaged one does at once, says why."""
        self.viewers.add(viewer)
        self.wake()
        if self.ended.is_set():
            viewer.line.tell(self._close_reason or "", final=True)

    def command(self, command: Command[Any]) -> Future[None]:
        """Apply a command between two steps. If it is cancelled, its outcome says so."""
        if len(self._commands) >= MOST_WAITING_COMMANDS:
            raise Refused("This world has too many commands waiting. Give it a moment.")
        outcome = self._commands.put(lambda: self._apply(command), _urgency_of(command))
        self.wake()
        return outcome

    def ask(self, question: Callable[[Any], Answer]) -> Answer:
        """Wait for something to be read from the world. That is possible during a jump too."""
        outcome: Future[Answer] = self._questions.put(lambda: question(self.world))
        self.wake()
        return outcome.result()

    def set_speed(self, speed: float | None) -> Future[None]:
        outcome = self._questions.put(lambda: self._adjust(speed))
        self.wake()
        return outcome

    def close(self, close_reason: str) -> None:
        """Save and stop, telling any viewers why."""
        self._close_reason = close_reason
        self._woken.set()

    @property
    def closing(self) -> bool:
        return self._close_reason is not None

    @property
    def loaded(self) -> bool:
        return hasattr(self, "world")

    @property
    def at_rest(self) -> bool:
        """Whether the run could leave memory now, with nobody the worse for it."""
        return not (self.viewers or self._commands or self._questions or self._autosave.problem)

    # ----- The background task -----

    def live(self) -> None:
        try:
            self._load()
            while not self.closing:
                with self._reported():
                    self._turn()
            self._save_for_the_last_time()
        except Exception as error:
            self._close_reason = user_message(error)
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
        if not content.thumbnail:
            self._autosave.request(0)

    def _save_for_the_last_time(self) -> None:
        if self._autosave.unsaved:
            self._autosave.save()
        if problem := self._autosave.problem:
            loss = f"The latest changes to {self.item.name!r} were not saved. {problem}"
            logging.getLogger("tidelife").error(loss)
            self._close_reason = f"{self._close_reason} {loss}"

    def _end(self) -> None:
        if self.loaded:
            self.world.close()
            del self.world
        self._host.forget(self)
        self.ended.set()
        for inbox in self._commands, self._questions:
            inbox.close(Refused(self._close_reason))
        self.viewers.tell(self._close_reason or "", final=True)

    def _turn(self) -> None:
        self._nap_until(min(self._step_due_at, self.viewers.frame_due_at, self._autosave.due_at))
        self._questions.serve()
        is_awaited = bool(self._commands)
        self._commands.serve()
        self._is_cancelling = False
        with self._manners.turn(may_queue=not is_awaited):
            if time.monotonic() >= self._step_due_at:
                self._advance()
            self._publish()
        self._save_and_account()

    @property
    def _step_due_at(self) -> float:
        is_running = self._playing and self.viewers.are_looking
        return max(self._pace.due_at, self._manners.rested_at) if is_running else math.inf

    def _nap_until(self, moment: float) -> None:
        seconds = moment - time.monotonic()
        if seconds > 0 and not self._woken.wait(min(seconds, LONGEST_NAP)):
            self._host.crowd.note_waking(wanted_at=moment)
        self._woken.clear()

    def _apply(self, command: Command[Any]) -> None:
        self.world.limit_memory(self._room())
        self._pace.start_small()
        stopped_by = Urgency.STOPS_ANYTHING if command.edits else Urgency.STOPS_A_JUMP
        latest = self.world.undo_stack.latest
        with self._long_work(AFTER_AN_EDIT, stopped_by):
            command.apply(self.world, self._on_progress)
        if self.item.draft and command.edits and self.world.undo_stack.latest is not latest:
            self._storage.keep(self.item)
            self.item = replace(self.item, draft=False)
        if command.plays is not None:
            self._playing = command.plays

    def _adjust(self, speed: float | None) -> None:
        self._pace.speed = speed
        self._changed(save_within=AFTER_AN_EDIT)

    def _advance(self) -> None:
        if steps := self._pace.take(time.monotonic()):
            with suppress(Cancelled), self._long_work(WHILE_RUNNING, Urgency.STOPS_A_JUMP):
                self._playing = self.world.advance(steps, self._on_progress)
            self._pace.record(steps, time.monotonic() - self._work_began)

    def _changed(self, save_within: float) -> None:
        self.viewers.note_change()
        self._autosave.request(save_within)

    @contextmanager
    def _long_work(self, save_within: float, stopped_by: Urgency) -> Iterator[None]:
        self._work_began, self._stopped_by = time.monotonic(), stopped_by
        try:
            yield
        finally:
            self._progress = None
            self._changed(save_within)

    def _on_progress(self, share_done: float) -> None:
        """Stay responsive in the middle of long work, and hold it while nobody is looking."""
        if (
            now := time.monotonic()
        ) < self._work_began + PATIENCE_SECONDS and not self._is_cancelling:
            return
        if now >= self._progress_due_at:
            self._progress, self._progress_due_at = share_done, now + PROGRESS_SECONDS
            self.viewers.note_change()
        while self._commands.urgency < self._stopped_by and not self.closing:
            self._questions.serve()
            self._publish()
            self._save_and_account()
            if self.viewers.are_looking:
                self._nap_until(self._manners.rest_from_long_work())
                return
            self._nap_until(math.inf)
        self._is_cancelling = True  # so long work that waits behind this gets no patience either
        raise Cancelled("Cancelled.")

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """A failure pauses the run and reaches every page. The world stays as it last was."""
        try:
            yield
        except Exception as error:
            self._playing = False
            self.viewers.note_change()
            self.viewers.tell(user_message(error))
            self._nap_until(math.inf)  # it may be the frame that fails, and would at once again

    def _publish(self) -> None:
        playback = {
            "time": str(self.world.time),
            "playing": self._playing,
            "speed": self._pace.speed,
            "progress": self._progress,
            "unsaved": self._autosave.problem,
        }
        self.viewers.show(self.world, playback)

    def _save_and_account(self) -> None:
        if (now := time.monotonic()) >= self._autosave.due_at:
            problem = self._autosave.problem
            self._autosave.save()
            if self._autosave.problem != problem:
                self.viewers.note_change()
        if now >= self._weighing_due_at:
            self.memory_used, self._weighing_due_at = self.world.memory_used, now + LONGEST_NAP
            self.world.limit_memory(self._room())
        if not self.viewers:
            self._host.release_if_idle(self)

    def _room(self) -> int:
        return self._host.memory_left(self.item.owner, apart_from=self)


def _urgency_of(command: Command[Any]) -> Urgency:
    if isinstance(command, Pause):
        return Urgency.STOPS_ANYTHING
    return Urgency.STOPS_A_JUMP if command.interrupts else Urgency.WAITS


@cache
def _warm_up(kind: type[AnyWorld]) -> None:
    kind.warm_up()
