"""Work that goes on in the background, watched or not: searches and sweeps."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from domain.errors import Cancelled
from domain.jobs import Progress
from webapp.limits import Limits, Quota, Slots
from webapp.problems import in_words

Work = Callable[[Executor, Progress], None]
CORES = os.cpu_count() or 1
NICENESS = 15
ENDED_JOBS_KEPT = 200


@dataclass
class Job:
    owner: str
    progress: Progress = field(default_factory=Progress)
    ended: threading.Event = field(default_factory=threading.Event)
    problem: str | None = None

    def cancel(self) -> None:
        self.progress.cancel.set()

    def status(self) -> dict[str, object]:
        return {
            "running": not self.ended.is_set(),
            "done": self.progress.done,
            "total": self.progress.total,
            "secondsLeft": self.progress.seconds_left,
            "problem": self.problem,
        }


class Jobs:
    """Each job has a key, and asking for a key that is under way joins that job."""

    def __init__(self, limits: Limits, cluster: Executor | None) -> None:
        remedy = "Wait for one to finish, or cancel it."
        self._slots = Slots(Quota("jobs at once", limits.jobs_each, limits.jobs, remedy))
        self._cluster = cluster
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> Job | None:
        return self._jobs.get(key)

    def start(self, key: str, owner: str, work: Work, most_threads: int = CORES) -> Job:
        with self._lock:
            if (job := self._jobs.get(key)) and not job.ended.is_set():
                return job
            self._slots.take(owner)
            self._forget_old_jobs()
            job = self._jobs[key] = Job(owner)
        threads = min(most_threads, CORES)
        threading.Thread(target=self._carry_out, args=(job, work, threads), daemon=True).start()
        return job

    @contextmanager
    def slot(self, owner: str) -> Iterator[None]:
        """Count heavy work that a request does itself, such as reading a file, as a job."""
        self._slots.take(owner)
        try:
            yield
        finally:
            self._slots.release(owner)

    def close(self) -> None:
        jobs = list(self._jobs.values())
        for job in jobs:
            job.cancel()
        for job in jobs:
            job.ended.wait()

    def _carry_out(self, job: Job, work: Work, threads: int) -> None:
        local = ThreadPoolExecutor(threads, initializer=_give_way)
        try:
            with local, suppress(Cancelled):
                work(self._cluster or local, job.progress)
        except Exception as error:
            job.problem = in_words(error)
        finally:
            self._slots.release(job.owner)
            job.ended.set()

    def _forget_old_jobs(self) -> None:
        ended = [key for key, job in self._jobs.items() if job.ended.is_set()]
        for key in ended[:-ENDED_JOBS_KEPT]:
            del self._jobs[key]


def _give_way() -> None:
    """Let live worlds go first. Only Linux gives a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(NICENESS)
