"""A Dask cluster as an executor, whose pieces fail in words when the cluster is lost.

Dask's own executor waits for ever for a worker. Here each piece races a watch on the cluster.
After a loss the next piece connects afresh, so a server outlives a restart of its cluster.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, TypeVar

from distributed import Client, KilledWorker, get_worker
from distributed.comm.core import CommClosedError

from domain.errors import TidelifeError
from domain.fingerprint import FINGERPRINT

Result = TypeVar("Result")

CONNECT_SECONDS = 10
ANSWER_SECONDS = 30
WATCH_SECONDS = 0.5
WORKERLESS_SECONDS = 10  # time for Dask to restart a worker that crashed


class ClusterError(TidelifeError):
    """The cluster cannot do the work."""


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        self._connection = _Connection(address)
        self._loop = asyncio.new_event_loop()
        _quieten(self._loop)
        self._thread = threading.Thread(target=self._loop.run_forever, name="dask", daemon=True)
        self._thread.start()
        try:
            self._start(self._connection.open()).result()
        except BaseException:
            self.shutdown()
            raise

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return self._start(self._connection.run(partial(fn, *args, **kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Disconnect from the cluster, and give up any unfinished pieces."""
        if not self._loop.is_closed():
            self._start(self._connection.close()).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)


class _Connection:
    """The connection to a Dask scheduler. Use it on the cluster's own event loop only."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._silent = f"The Dask scheduler at {address} has stopped answering."
        self._opening = asyncio.Lock()
        self._client: Any = None
        self._checked_workers: set[str] = set()
        self._watch: asyncio.Task[str] | None = None

    async def open(self) -> asyncio.Task[str]:
        """Connect if need be. Give a task that ends, with the cause, when the cluster is lost."""
        async with self._opening:
            if self._watch is None or self._watch.done():
                await self._connect()
                self._watch = asyncio.create_task(self._until_lost())
            return self._watch

    async def close(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await self._disconnect()
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def run(self, piece: Callable[[], Result]) -> Result:
        watch = await self.open()
        result = asyncio.create_task(self._result(piece))
        try:
            await asyncio.wait([result, watch], return_when=asyncio.FIRST_COMPLETED)
            if result.done():
                return result.result()
            raise ClusterError(watch.result())
        finally:
            result.cancel()

    async def _result(self, piece: Callable[[], Result]) -> Result:
        if self._client.status != "running":
            raise ClusterError(self._silent)
        future = self._client.submit(_on_the_same_sources, FINGERPRINT, piece, pure=False)
        try:
            result: Result = await future
        except KilledWorker:
            raise ClusterError("Dask's workers keep dying, perhaps for want of memory.") from None
        except (CancelledError, CommClosedError):
            raise ClusterError(self._silent) from None
        finally:
            future.release()
        return result

    async def _until_lost(self) -> str:
        clock = asyncio.get_running_loop().time
        last_worker_seen = clock()
        with suppress(OSError):
            while self._client.status == "running":
                if workers := await asyncio.wait_for(self._client.nthreads(), ANSWER_SECONDS):
                    last_worker_seen = clock()
                    if stranger := await self._worker_with_other_sources(workers):
                        return _needs_our_sources(stranger)
                elif clock() - last_worker_seen > WORKERLESS_SECONDS:
                    return f"The Dask cluster at {self._address} has lost its last worker."
                await asyncio.sleep(WATCH_SECONDS)
        return self._silent

    async def _connect(self) -> None:
        await self._disconnect()
        self._checked_workers.clear()
        options = {"timeout": CONNECT_SECONDS, "set_as_default": False, "asynchronous": True}
        try:
            self._client = Client(self._address, **options)
            await self._client
            workers = await self._client.nthreads()
            stranger = await self._worker_with_other_sources(workers)
        except (OSError, ValueError) as error:
            raise ClusterError(f"no Dask scheduler answers at {self._address}: {error}") from None
        if not workers:
            raise ClusterError("the Dask cluster has no workers")
        if stranger:
            raise ClusterError(_needs_our_sources(stranger))

    async def _worker_with_other_sources(self, workers: Iterable[str]) -> str | None:
        """Check each new worker. One without Tidelife would leave its pieces waiting for ever."""
        if not (new := sorted(set(workers) - self._checked_workers)):
            return None
        options = {"workers": new, "on_error": "return"}
        answers = await self._client.run(resolve_name, "domain.fingerprint:FINGERPRINT", **options)
        self._checked_workers |= {worker for worker in new if answers.get(worker) == FINGERPRINT}
        has_answered = (worker for worker in answers if not isinstance(answers[worker], OSError))
        return next((each for each in has_answered if each not in self._checked_workers), None)

    async def _disconnect(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            with suppress(OSError):
                await client.close()


def _quieten(loop: asyncio.AbstractEventLoop) -> None:
    """Silence the many tracebacks, in its log and its tasks, in which Dask tells of a loss."""
    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    loop.set_exception_handler(lambda _, context: logging.getLogger("tidelife").debug(context))


def _on_the_same_sources(fingerprint: str, piece: Callable[[], Result]) -> Result:
    """Run a piece on a worker, which may have joined since the workers were last checked."""
    if fingerprint != FINGERPRINT:
        raise ClusterError(_needs_our_sources(get_worker().address))
    return piece()


def _needs_our_sources(worker: str) -> str:
    return f"The Dask worker {worker} needs the very same version of Tidelife as this machine."
