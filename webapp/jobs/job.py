"""A job: some work that has been asked for, and the processes that it holds while it runs."""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from domain.errors import Cancelled
from domain.progress import Progress
from webapp.jobs.pool import JobProcess, Pool
from webapp.jobs.process import JobContext
from webapp.memory import LEAST_MEMORY
from webapp.problems import user_message
from webapp.processes.spawn import Spawner

Result = TypeVar("Result")


class Asker(NamedTuple):
    """The visitor who is charged for a job. A guest asks about someone else's world."""

    visitor: str
    is_guest: bool = False


class Length(IntEnum):
    SHORT = 0  # seconds at most, as a file or Identify
    LONG = 1  # perhaps minutes, as Find or a clip
    BACKGROUND = 2  # perhaps hours, with nobody waiting: an experiment or a search


@dataclass(eq=False)
class Job:
    """Some long work. `work` runs on a server thread, and uses `call` for the computing.

    A job that has to give up its memory waits again, and its `work` then starts afresh.
    """

    work: Callable[["Job"], Any]
    asker: Asker
    length: Length = Length.SHORT
    key: Hashable = None  # jobs with the same key ask the same question
    item_id: str | None = None  # of the world or the stored job that it is about
    least_memory: int = LEAST_MEMORY
    wanted_memory: int = 0
    upload_size: int = 0  # of a file that the server holds for it, while it waits too

    # The queue keeps the rest.
    outcome: Future[Any] = field(default_factory=Future)
    progress: Progress = field(default_factory=Progress)
    waiters: int = 0
    started_at: float | None = None
    memory_reserved: int = 0
    memory_cap: int = 0
    is_cancelled: bool = False
    is_evicted: bool = False
    snapshot: object = None  # what it worked on
    previous: tuple[object, Any] | None = None  # the snapshot and answer of an equal job before it
    _pool: Pool | None = None
    _processes: dict[Hashable, JobProcess] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Have a job process call `function(context, *arguments)`, and wait for its answer."""
        answer: Result = self._process().call(function, arguments, self.memory_cap, self.progress)
        return answer

    def call_on(self, snapshot: object, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call a function on a snapshot, unless the equal job before this one had the same."""
        self.snapshot = snapshot
        previous, self.previous = self.previous, None
        if previous and previous[0] == snapshot:
            answer: Result = previous[1]
            return answer
        return self.call(function, snapshot, *arguments)

    def call_piece(self, place: Hashable, piece: Callable[..., Result], *arguments: Any) -> Result:
        """Call one of many pieces, in the process that the job keeps for this `place`."""
        process, cancel = self._process(place), self.progress.cancel
        answer: Result = process.call(_piece, (piece, *arguments), 0, lambda _: cancel.check())
        return answer

    def cancel(self) -> None:
        self.is_cancelled = True
        self.progress.cancel.set()

    @property
    def problem(self) -> str | None:
        """Why the job failed. A cancelled job has not failed."""
        error = self.outcome.exception() if self.outcome.done() else None
        return user_message(error) if error and not isinstance(error, Cancelled) else None

    def status(self) -> dict[str, object]:
        is_running = not self.outcome.done()
        return {
            "running": is_running,
            "waiting": is_running and self.started_at is None,
            "compiling": any(each.is_compiling for each in [*self._processes.values()]),
            "done": self.progress.done,
            "total": self.progress.total,
            "secondsLeft": self.progress.seconds_left,
            "problem": None if is_running else self.problem,
        }

    # ----- For the queue -----

    def begin(self, pool: Pool) -> None:
        self._pool, self.started_at, self.is_evicted = pool, monotonic(), False
        self.progress = Progress()
        if self.is_cancelled:
            self.progress.cancel.set()

    def memory_used(self) -> int:
        return sum(process.memory_used() for process in [*self._processes.values()])

    def evict(self) -> None:
        """Kill the job's processes to free their memory. It reserves as much when it restarts."""
        self.least_memory = max(self.memory_used(), self.least_memory)
        self.is_evicted = True
        self.progress.cancel.set()
        for process in self._release():
            process.kill()

    def give_back_processes(self, pool: Pool) -> None:
        for process in self._release():
            pool.give_back(process)

    def _release(self) -> list[JobProcess]:
        """Give up the job's processes. It can take no more until it begins again."""
        with self._lock:
            processes, self._processes, self._pool = self._processes, {}, None
        return [*processes.values()]

    def _process(self, place: Hashable = None) -> JobProcess:
        with self._lock:
            if self._pool is None:
                raise Cancelled("Cancelled.")
            if place not in self._processes:
                self._processes[place] = self._pool.take()
            return self._processes[place]


class PieceExecutor(ThreadPoolExecutor):
    """Runs a job's pieces in its processes. They share one, unless a piece holds the GIL."""

    def __init__(self, job: Job, threads: int, holds_gil: bool) -> None:
        super().__init__(threads)
        self._job, self._holds_gil = job, holds_gil

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._call, fn, *args, **kwargs)

    def _call(self, piece: Callable[..., Result], *arguments: Any) -> Result:
        place = threading.get_ident() if self._holds_gil else None
        return self._job.call_piece(place, piece, *arguments)


@contextmanager
def executor_of_processes(count: int) -> Iterator[Executor]:
    """Run pieces that hold the GIL in so many processes, with no queue, as in a terminal."""
    job, pool = Job(lambda job: None, Asker("the terminal")), Pool(Spawner())
    job.begin(pool)
    with closing(pool), PieceExecutor(job, count, holds_gil=True) as executor:
        try:
            yield executor
        finally:
            job.evict()


def _piece(context: JobContext, piece: Callable[..., Result], *arguments: Any) -> Result:
    return piece(*arguments)
