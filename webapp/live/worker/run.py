"""A run, in its worker: one world, and the turns in which it is changed, shown and saved.

Only one thread takes a run's turns at a time. The worker's loop takes those that are known to be
quick, for all its runs together. Any other gets a thread, and may take as long as it needs.
"""

import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from time import perf_counter, thread_time
from typing import Any, TypeVar

from domain.errors import Cancelled
from webapp.jobs.warm_ups import is_pending
from webapp.limits import Refused
from webapp.live.protocol import Edited, Ended, Save, Start
from webapp.live.worker.autosave import AFTER_AN_EDIT, WHILE_RUNNING, Autosave
from webapp.live.worker.inbox import Inbox, Urgency
from webapp.live.worker.long_work import LongWork, Loop
from webapp.live.worker.pace import Pace
from webapp.live.worker.reservation import Reservation
from webapp.live.worker.viewer import Audience
from webapp.live.worker.warm_up import warm_up
from webapp.problems import user_message
from webapp.processes.pipe import Pipe
from webapp.storage import Content
from webapp.worlds.playback import Pause
from webapp.worlds.world import AnyWorld, Command

Answer = TypeVar("Answer")

MOST_WAITING_COMMANDS = 1000
QUICK_SECONDS = 0.002  # of the processor
ACCOUNTING_SECONDS = 1.0
THUMBNAIL_SECONDS = 10  # between those of a world that is playing
LONGEST_WAIT_FOR_SAVING_KERNELS = 30  # seconds; compiling them here would hold up the playing


class Run:
    world: AnyWorld

    def __init__(self, start: Start, pipe: Pipe, loop: Loop) -> None:
        self.number, self.kind, self._memory_cap, self._code = start
        self.viewers = Audience(self.number, pipe)
        self.saved: Future[Content] = Future()  # what it is to begin from
        self.turn = threading.Lock()  # held by whoever is taking its turns
        self.is_stopping = self.has_ended = False
        self._due_at = 0.0
        self._pipe, self._loop = pipe, loop
        self._woken = threading.Event()
        self._commands, self._questions = Inbox(), Inbox()
        attend = self._attend_during_long_work
        self._long_work = LongWork(self._commands, self.viewers, self._woken, attend, loop)
        self._autosave = Autosave(self._send_content, self._on_saved, self._long_work.crowding)
        self._memory = Reservation(self.number, pipe)
        self._playing, self._is_held, self._pace = False, False, Pace(None)
        self._was_edited, self._unsaved_shown = False, self._autosave.problem
        self._step_cost = self._frame_cost = math.inf
        self._accounting_due_at = self._thumbnail_due_at = 0.0
        self._thumbnail = b""
        self._saves_wait_until = perf_counter() + LONGEST_WAIT_FOR_SAVING_KERNELS

    # ----- For any thread. These only queue, and wake the run. -----

    def wake(self) -> None:
        self._woken.set()
        if not self.turn.locked():
            self._loop.wake()

    def expect_slow_frame(self) -> None:
        self._frame_cost = math.inf
        self.wake()

    def command(self, command: Command[Any]) -> Future[None]:
        """Apply a command between two steps. If it is cancelled, its outcome says so."""
        if len(self._commands) >= MOST_WAITING_COMMANDS:
            raise Refused("This world has too many commands waiting. Give it a moment.")
        outcome = self._commands.put(lambda: self._apply(command), _urgency_of(command))
        self.wake()
        return outcome

    def read(self, look: Callable[[Any], Answer]) -> Future[Answer]:
        """Have something read from the world. That is possible during a jump too."""
        outcome: Future[Answer] = self._questions.put(lambda: look(self.world))
        self.wake()
        return outcome

    def set_speed(self, speed: float | None) -> Future[None]:
        outcome = self._questions.put(lambda: self._change_speed(speed))
        self.wake()
        return outcome

    def hold(self, is_held: bool) -> None:
        """Hold the run still, which cancels a jump, or let it go."""
        self._commands.put(lambda: self._set_held(is_held), Urgency.STOPS_A_JUMP)
        self.wake()

    def stop(self) -> None:
        self.is_stopping = self._long_work.must_stop = True
        self.wake()

    @property
    def is_loaded(self) -> bool:
        return hasattr(self, "world")

    # ----- Turns -----

    @property
    def due_at(self) -> float:
        return 0.0 if self._woken.is_set() else self._due_at

    def is_quick(self, now: float) -> bool:
        if self._commands or self._questions or self.is_stopping or now >= self._autosave.due_at:
            return False
        return self._frame_cost + (self._step_cost if self._playing else 0) < QUICK_SECONDS

    def take_quick_turn(self) -> None:
        self._long_work.has_thread = False
        self._woken.clear()
        with self._pausing_on_failure():
            self._play()
            if perf_counter() >= self._accounting_due_at:
                self._fit_reservation()
        self._plan_next_turn()

    def take_turns_on_own_thread(self) -> None:
        """Take turns until none is due. Load the world first, and end the run if it must stop."""
        self._long_work.has_thread = True
        try:
            if not self.is_loaded:
                self._load()
            self._take_turn()
            while not self.is_stopping and perf_counter() >= self.due_at:
                self._take_turn()
            if self.is_stopping:
                self._take_turn()
                self._autosave.finish()
                self._end(None)
        except Exception as error:
            self._end(user_message(error))

    def _take_turn(self) -> None:
        self._woken.clear()
        with self._pausing_on_failure():
            self._questions.serve()
            self._commands.serve()
            self._long_work.is_cancelling = False
            self._play()
            self._pipe.flush()
            self._save_if_due()
            self._fit_reservation()
        self._plan_next_turn()

    def _plan_next_turn(self) -> None:
        self._due_at = min(self._step_due_at, self.viewers.frame_due_at, self._autosave.due_at)

    @property
    def _step_due_at(self) -> float:
        if not self._playing or self._is_held or self.is_stopping:
            return math.inf
        if self.viewers.have_room:
            return self._pace.due_at
        return self._pace.due_at_latest if self.viewers.are_looking else math.inf

    def _play(self) -> None:
        if (now := perf_counter()) >= self._step_due_at and (steps := self._pace.take(now)):
            began, is_done = thread_time(), False
            self._step_cost = math.inf  # if it fails, so that the next try gets a thread
            with suppress(Cancelled), self._changing(WHILE_RUNNING, Urgency.STOPS_A_JUMP):
                self._playing = self.world.advance(steps, self._long_work.on_progress)
                is_done = True
            self._pace.record(steps, perf_counter() - now)
            if (cost := thread_time() - began) > QUICK_SECONDS:
                self._pace.rest_until(now + self._long_work.rest_after(cost / 4))
            self._step_cost = cost if is_done else math.inf
        self._publish()

    def _publish(self) -> None:
        if perf_counter() >= self.viewers.frame_due_at:
            began = thread_time()
            playback = {
                "time": str(self.world.time),
                "playing": self._playing and not self._is_held,
                "speed": self._pace.speed,
                "progress": self._long_work.progress,
                "unsaved": self._autosave.problem,
            }
            self.viewers.show(self.world, playback)
            self._frame_cost = thread_time() - began

    @contextmanager
    def _pausing_on_failure(self) -> Iterator[None]:
        """Catch a failure, pause the run and tell every page. The world stays as it last was."""
        try:
            yield
        except Exception as error:
            was_playing, self._playing = self._playing, False
            problem = user_message(error)
            self.viewers.tell(f"Paused. {problem}" if was_playing else problem)
            self.viewers.skip_frame()  # it may be the frame that fails, and would at once again
            if was_playing:
                self._changed(AFTER_AN_EDIT)

    # ----- Changes -----

    def _apply(self, command: Command[Any]) -> None:
        self._pace.start_small()
        began, latest = thread_time(), self.world.undo_stack.latest
        stopped_by = Urgency.STOPS_ANYTHING if command.edits else Urgency.STOPS_A_JUMP
        with self._changing(AFTER_AN_EDIT, stopped_by):
            command.apply(self.world, self._long_work.on_progress)
        if thread_time() - began > 2 * QUICK_SECONDS:  # the world may now be far larger
            self._step_cost = math.inf
        if command.plays is not None:
            self._playing = command.plays
        if command.edits and not self._was_edited and self.world.undo_stack.latest is not latest:
            self._was_edited = True
            self._pipe.send(Edited(self.number))

    def _change_speed(self, speed: float | None) -> None:
        self._pace.speed = speed
        self._changed(AFTER_AN_EDIT)

    def _set_held(self, is_held: bool) -> None:
        self._is_held = is_held
        self.viewers.note_change()

    def _changed(self, save_within: float) -> None:
        self.viewers.note_change()
        self._autosave.request(save_within)

    @contextmanager
    def _changing(self, save_within: float, stopped_by: Urgency) -> Iterator[None]:
        try:
            with self._long_work.until(stopped_by):
                yield
        except Exception as error:
            self.world.note_failure(error)
            raise
        finally:
            self._autosave.request(save_within)

    def _attend_during_long_work(self) -> None:
        self._questions.serve()
        self._publish()
        self._pipe.flush()
        self._save_if_due()

    # ----- Memory and storage -----

    def content(self) -> Content:
        if not self._playing or self.is_stopping or perf_counter() > self._thumbnail_due_at:
            self._thumbnail = self.world.thumbnail_png()
            self._thumbnail_due_at = perf_counter() + THUMBNAIL_SECONDS
        return Content(self._playing, self._pace.speed, self._thumbnail, self.world.to_bytes())

    def _load(self) -> None:
        warm_up(self.kind)
        content = self.saved.result()
        self.saved = Future()  # so that the saved state is not kept in memory
        self._memory.reserve(2 * len(content.state))
        world = self.kind.opened(content.state, self._memory_cap, self._code)
        self._memory.fit(world.memory_used)
        world.reserve = self._memory.reserve
        self.world = world
        self._playing, self._pace.speed = content.playing, content.speed
        if not content.thumbnail:
            self._autosave.request(0)

    def _fit_reservation(self) -> None:
        """Fit the reservation to the memory in use. Only a playing world can be refused."""
        self._accounting_due_at = perf_counter() + ACCOUNTING_SECONDS
        try:
            self._memory.fit(self.world.memory_used)
        except Refused:
            if self._playing:
                raise

    def _save_if_due(self) -> None:
        if (now := perf_counter()) < self._autosave.due_at:
            return
        if now < self._saves_wait_until and is_pending(self.kind.warm_up_saving):
            self._autosave.put_off()
        else:
            self._autosave.begin()

    def _send_content(self) -> Future[None]:
        content = self.content()
        ticket, outcome = self._pipe.expect_reply()
        self._pipe.send_bulky(Save(self.number, ticket, content))
        return outcome

    def _on_saved(self) -> None:
        if self._autosave.problem != self._unsaved_shown:
            self._unsaved_shown = self._autosave.problem
            self.viewers.note_change()
        self.wake()

    def _end(self, failure: str | None) -> None:
        if self.is_loaded:
            self.world.close()
            del self.world
        self.has_ended = True
        for inbox in self._commands, self._questions:
            inbox.close(Refused(failure or "This world has been put away."))
        self._pipe.send(Ended(self.number, failure, self._autosave.problem))


def _urgency_of(command: Command[Any]) -> Urgency:
    if isinstance(command, Pause):
        return Urgency.STOPS_ANYTHING
    return Urgency.STOPS_A_JUMP if command.interrupts else Urgency.WAITS
