"""Inside a job process: it calls the functions that the server sends, and tells their progress."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import psutil

from domain.interruption import stop_when
from domain.numba_internals import COMPILING_EVENTS, event
from domain.progress import CancelFlag, OnProgress
from webapp.problems import picklable_error
from webapp.processes.pipe import Pipe, Reply

PROGRESS_SECONDS = 0.1


class JobContext(NamedTuple):
    """The first argument of a job's function."""

    memory_cap: int  # the most bytes that it could be given
    on_progress: OnProgress


class Call(NamedTuple):
    """From the server: call a module's function, and reply with what it gives."""

    ticket: int
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    memory_cap: int


class CancelCall(NamedTuple):
    ticket: int


class ShareDone(NamedTuple):
    ticket: int
    share: float


class OwnSize(NamedTuple):
    """The bytes that are the process's own, and no job's; or None while that changes."""

    size: int | None


class Compiling(NamedTuple):
    is_under_way: bool


class JobRunner:
    """The main loop of a job process, which runs each call on a thread of its own."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe
        self._cancel_flags: dict[int, CancelFlag] = {}

    def serve(self) -> None:
        """Serve until the server has gone."""
        for batch in self._pipe.batches():
            for message in batch:
                self._receive(message)
        for cancel in [*self._cancel_flags.values()]:
            cancel.set()

    def _receive(self, message: Call | CancelCall) -> None:
        if isinstance(message, Call):
            self._cancel_flags[message.ticket] = CancelFlag()
            threading.Thread(target=self._answer, args=[message], daemon=True).start()
        elif cancel := self._cancel_flags.get(message.ticket):
            cancel.set()

    def _answer(self, call: Call) -> None:
        cancel, due_at = self._cancel_flags[call.ticket], 0.0

        def on_progress(share: float) -> None:
            nonlocal due_at
            cancel.check()
            if (now := time.monotonic()) >= due_at:
                due_at = now + PROGRESS_SECONDS
                self._pipe.send(ShareDone(call.ticket, share))

        try:
            with stop_when(lambda: bool(cancel.raised[0])):
                answer = call.function(JobContext(call.memory_cap, on_progress), *call.arguments)
            self._pipe.send_bulky(Reply(call.ticket, answer))
        except Exception as error:
            self._pipe.send(Reply(call.ticket, error=picklable_error(error)))
        finally:
            del self._cancel_flags[call.ticket]


class CompilingListener(event.Listener):  # type: ignore[misc]
    """Tells the server while a kernel is compiled or waited for, so that a page can say so."""

    def __init__(self, pipe: Pipe) -> None:
        self._pipe, self._depth = pipe, 0  # Numba's own lock guards it

    def install(self) -> None:
        for kind in COMPILING_EVENTS:
            event.register(kind, self)

    def on_start(self, started: event.Event) -> None:
        self._depth += 1
        if self._depth == 1:
            self._pipe.send(Compiling(True))

    def on_end(self, ended: event.Event) -> None:
        self._depth -= 1
        if not self._depth:
            self._pipe.send(Compiling(False))


class OwnSizeListener(event.Listener):  # type: ignore[misc]
    """Tells the server what the interpreter and its kernels take, for which no job is charged.

    Numba holds its compiler's lock both to compile a kernel and to load one from the cache.
    """

    def __init__(self, pipe: Pipe) -> None:
        self._pipe, self._process = pipe, psutil.Process()
        self._own_size = self._size_before = self._size()
        self._depth, self._lock = 0, threading.Lock()

    def install(self) -> None:
        event.register("numba:compiler_lock", self)
        self._pipe.send(OwnSize(self._own_size))

    def on_start(self, started: event.Event) -> None:
        with self._lock:
            self._depth += 1
            if self._depth == 1:
                self._size_before = self._size()
                self._pipe.send(OwnSize(None))

    def on_end(self, ended: event.Event) -> None:
        with self._lock:
            self._depth -= 1
            if not self._depth:
                self._own_size += self._size() - self._size_before
                self._pipe.send(OwnSize(self._own_size))

    def _size(self) -> int:
        return int(self._process.memory_info().rss)
