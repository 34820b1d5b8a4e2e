"""A job's pieces run in a process of its own, which is killed at its end and so frees all."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from webapp.runs.spawn import Spawner
from webapp.runs.tasks import call
from webapp.runs.worker_handle import WorkerHandle

Result = TypeVar("Result")


class JobProcess(ThreadPoolExecutor):
    """Each of its threads waits for one piece. The process starts with the first."""

    def __init__(self, spawner: Spawner, threads: int) -> None:
        super().__init__(threads)
        self._spawner, self._starting = spawner, threading.Lock()
        self._worker: WorkerHandle | None = None

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        with self._starting:
            self._worker = self._worker or WorkerHandle(self._spawner.for_a_job(), lambda _: None)
        return super().submit(self._worker.carry_out, None, call, (fn, *args), **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """What is unfinished by now is not wanted."""
        if self._worker:
            self._worker.kill()
        super().shutdown(wait, cancel_futures=True)
