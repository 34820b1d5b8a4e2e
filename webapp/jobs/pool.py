"""The processes that jobs run in. They have a low priority, and any can be killed at any time."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any

import psutil

from domain.errors import Cancelled
from domain.progress import OnProgress
from webapp.jobs.process import Call, CancelCall, Compiling, JobContext, OwnSize, ShareDone
from webapp.jobs.warm_ups import WarmUp, is_pending
from webapp.limits import MB
from webapp.processes.handle import ChildHandle
from webapp.processes.spawn import Process, Spawner

POLL_SECONDS = 0.05
SECONDS_TO_OBEY_A_CANCEL = 0.5
SECONDS_BETWEEN_LOOKS_FOR_CHILDREN = 0.2
IDLE_SECONDS = 30  # after which only one process is kept
MOST_LEFT_OVER = 24 * MB  # a process that keeps more than this of a job's memory is not used again


class JobProcess(ChildHandle):
    """The server's end of one job process."""

    def __init__(self, process: Process) -> None:
        self.idle_since = time.monotonic()
        self.is_compiling = False
        self._open_calls: set[Future[Any]] = set()
        self._shares_done: dict[int, float] = {}
        self._own_size: int | None = None
        self._process_tree: list[psutil.Process] = []  # it and its children, such as Find's solver
        self._tree_seen_at = 0.0
        super().__init__(process)

    def call(
        self,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        memory_cap: int,
        on_progress: OnProgress,
    ) -> Any:
        """Wait for a function's answer. If `on_progress` raises, the call is cancelled."""
        ticket, answer = self.ask(lambda ticket: Call(ticket, function, arguments, memory_cap))
        self._open_calls.add(answer)
        answer.add_done_callback(self._open_calls.discard)
        self._shares_done[ticket] = 0.0
        try:
            while not wait([answer], POLL_SECONDS).done:
                on_progress(self._shares_done[ticket])
            return answer.result()
        finally:
            del self._shares_done[ticket]
            if not answer.done():
                self.pipe.send(CancelCall(ticket))

    def wait_until_idle(self) -> bool:
        """Wait a moment for cancelled calls to end, and tell whether they have."""
        return not wait([*self._open_calls], SECONDS_TO_OBEY_A_CANCEL).not_done

    def memory_used(self) -> int:
        """Measure the memory of the process and its children, less its interpreter and kernels."""
        if (own_size := self._own_size) is None:
            return 0
        if time.monotonic() > self._tree_seen_at + SECONDS_BETWEEN_LOOKS_FOR_CHILDREN:
            self._look_for_children()
        size = 0
        for member in self._process_tree:
            with suppress(psutil.Error):
                size += member.memory_info().rss
        return max(size - own_size, 0)

    def kill(self) -> None:
        if self.is_alive and self._process_tree:
            self._look_for_children()
            for child in self._process_tree[1:]:
                with suppress(psutil.Error):
                    child.kill()
        super().kill()

    def receive(self, message: ShareDone | OwnSize | Compiling) -> None:
        if isinstance(message, OwnSize):
            self._own_size = message.size
        elif isinstance(message, Compiling):
            self.is_compiling = message.is_under_way
        elif message.ticket in self._shares_done:
            self._shares_done[message.ticket] = message.share

    def _look_for_children(self) -> None:
        self._tree_seen_at = time.monotonic()
        with suppress(psutil.Error):
            parent = psutil.Process(self.process.pid)
            self._process_tree = [parent, *parent.children(recursive=True)]


class Pool:
    """The idle job processes, which jobs take and give back. One is always kept ready."""

    def __init__(self, spawner: Spawner) -> None:
        self._spawner = spawner
        self._idle: list[JobProcess] = []  # the one that was used last comes last
        self._warm_ups: list[WarmUp] = []
        self._is_closed = False
        self._lock = threading.RLock()

    def take(self) -> JobProcess:
        with self._lock:
            if self._is_closed:
                raise Cancelled("The server has stopped.")
            self._idle = [process for process in self._idle if process.is_alive]
            return self._idle.pop() if self._idle else JobProcess(self._spawner.job_process())

    def give_back(self, process: JobProcess) -> None:
        """Keep a process for another job, or kill it if it is still at work or has grown."""
        is_reusable = process.wait_until_idle() and process.memory_used() <= MOST_LEFT_OVER
        with self._lock:
            if is_reusable and process.is_alive and not self._is_closed:
                process.idle_since = time.monotonic()
                self._idle.append(process)
                return
        process.kill()

    def warm_up_with(self, warm_up: WarmUp) -> None:
        """Have the waiting process, now and in future, call a function that loads kernels."""
        with self._lock:
            if warm_up not in self._warm_ups:
                self._warm_ups.append(warm_up)
                for process in self._idle[-1:]:
                    _start_warming(process, [warm_up])
                self.keep_one_warm()

    def warms_up_with(self, warm_up: WarmUp) -> bool:
        return warm_up in self._warm_ups

    def keep_one_warm(self) -> None:
        """Start a process if none is waiting, and end any others that have long been idle."""
        with self._lock:
            if not self._idle and not self._is_closed:
                process = JobProcess(self._spawner.job_process())
                self._idle.append(process)
                _start_warming(process, self._warm_ups)
            while (
                len(self._idle) > 1 and time.monotonic() > self._idle[0].idle_since + IDLE_SECONDS
            ):
                self._idle.pop(0).kill()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._idle:
                self._idle.pop().kill()


def _start_warming(process: JobProcess, warm_ups: list[WarmUp]) -> None:
    """Have a process load what is compiled. Compiling the rest would hold up its next job."""
    compiled = [each for each in warm_ups if not is_pending(each)]
    process.ask(lambda ticket: Call(ticket, call_each, (*compiled,), 0))


def call_each(context: JobContext, *functions: WarmUp) -> None:
    for function in functions:
        function()
