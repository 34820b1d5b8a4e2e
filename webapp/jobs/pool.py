"""A job's pieces run in processes of its own, which are killed at its end and so free all."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from domain.errors import Cancelled
from webapp.live.server.worker_handle import WorkerHandle
from webapp.live.worker.tasks import call
from webapp.processes.spawn import Spawner

Result = TypeVar("Result")


class JobProcess(ThreadPoolExecutor):
    """Each of its threads waits for one piece. They share a process, unless pieces hold the GIL."""

    def __init__(self, spawner: Spawner, threads: int, holds_gil: bool = False) -> None:
        super().__init__(threads)
        self._spawner, self._holds_gil = spawner, holds_gil
        self._workers: dict[int | None, WorkerHandle] = {}
        self._starting, self._has_ended = threading.Lock(), False

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._carry_out, fn, *args, **kwargs)

    def _carry_out(self, *piece: Any) -> Any:
        key = threading.get_ident() if self._holds_gil else None
        with self._starting:
            if self._has_ended:
                raise Cancelled("Cancelled.")
            if key not in self._workers:
                self._workers[key] = WorkerHandle(self._spawner.for_a_job(), lambda _: None)
        return self._workers[key].carry_out(None, call, piece)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """What is unfinished by now is not wanted."""
        with self._starting:
            self._has_ended = True
        for worker in self._workers.values():
            worker.kill()
        super().shutdown(wait, cancel_futures=True)
