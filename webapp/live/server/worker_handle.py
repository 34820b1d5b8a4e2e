"""The server's hold on one worker process."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import wait
from typing import IO, Any, cast

from webapp.live.protocol import CancelTask, Task, TaskProgress
from webapp.problems import InternalError
from webapp.processes.pipe import Pipe
from webapp.processes.spawn import Process
from webapp.worlds.world import OnProgress

POLL_SECONDS = 0.05


class WorkerHandle:
    """Its own thread hands each of the worker's messages to the listener for that run."""

    def __init__(self, process: Process, on_death: Callable[["WorkerHandle"], None]) -> None:
        self.process = process
        self.pipe = Pipe(cast(IO[bytes], process.stdout), cast(IO[bytes], process.stdin))
        self.listeners: dict[int, Callable[[Any], None]] = {}
        self._shares_done: dict[int, float] = {}
        self._on_death = on_death
        threading.Thread(target=self._listen, name="worker", daemon=True).start()

    def carry_out(
        self,
        run: int | None,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        memory_left: int = 0,
        on_progress: OnProgress | None = None,
    ) -> Any:
        """Wait for a task. If `on_progress` raises, the task is cancelled."""
        ticket, answer = self.pipe.expect_reply()
        self._shares_done[ticket] = 0.0
        try:
            self.pipe.send_bulky(Task(run, ticket, function, arguments, memory_left))
            while on_progress and not wait([answer], POLL_SECONDS).done:
                on_progress(self._shares_done[ticket])
            return answer.result()
        finally:
            del self._shares_done[ticket]
            if not answer.done():
                self.pipe.send(CancelTask(ticket))

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _listen(self) -> None:
        try:
            for batch in self.pipe.batches():
                for message in batch:
                    self._receive(message)
                self.pipe.flush()
        except Exception:
            logging.getLogger("tidelife").exception("A worker's message could not be handled")
        self.kill()
        cast(IO[bytes], self.process.stdout).close()
        self._on_death(self)
        self.pipe.close(InternalError("The process that was doing this stopped unexpectedly."))

    def _receive(self, message: Any) -> None:
        if type(message) is TaskProgress:
            if message.ticket in self._shares_done:
                self._shares_done[message.ticket] = message.share
        elif listener := self.listeners.get(message.run):
            listener(message)
