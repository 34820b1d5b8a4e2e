"""Work that goes on in the background, watched or not: searches and sweeps."""

import os
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from domain.errors import Cancelled
from domain.jobs import Progress
from webapp.limits import Limits, Quota, Slots
from webapp.memory import MemoryLedger
from webapp.problems import user_message

Work = Callable[[Executor, Progress], None]
CORES = os.cpu_count() or 1
ENDED_JOBS_KEPT = 200
TICKETS_KEPT = 2000
LONGEST_TICKET = 64


@dataclass(eq=False)
class Job:
    owner: str
    progress: Progress = field(default_factory=Progress)
    ended: threading.Event = field(default_factory=threading.Event)
    problem: str | None = None

    def cancel(self) -> None:
        self.progress.cancel.set()

    def report(self, share_done: float) -> None:
        self.progress.done, self.progress.total = round(share_done * 1000), 1000
        self.progress.cancel.check()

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

    def __init__(
        self,
        limits: Limits,
        cluster: Executor | None,
        memory: MemoryLedger | None = None,
        new_executor: Callable[[int, bool], Executor] = lambda size, _: ThreadPoolExecutor(size),
    ) -> None:
        remedy = "Wait for one to finish, or cancel it."
        self._slots = Slots(Quota("jobs at once", limits.jobs_each, limits.jobs, remedy))
        self._cluster, self._new_executor = cluster, new_executor
        self._memory = memory or MemoryLedger(limits)
        self._jobs: dict[str, Job] = {}
        self._tickets: dict[tuple[str, str], Job] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> Job | None:
        return self._jobs.get(key)

    def start(
        self, key: str, owner: str, work: Work, bytes_a_piece: int = 0, holds_gil: bool = False
    ) -> Job:
        """As many pieces run at once as there are cores, or as the memory limits hold."""
        with self._lock:
            if (job := self._jobs.get(key)) and not job.ended.is_set():
                return job
            job = Job(owner)
            with ExitStack() as held:
                held.enter_context(self.slot(owner))
                room = self._memory.reserve(job, owner, bytes_a_piece, CORES * bytes_a_piece)
                held.callback(self._memory.release, job)
                threads = room // bytes_a_piece if bytes_a_piece else CORES
                arguments = job, work, self._new_executor(threads, holds_gil), held.pop_all()
            self._forget_old_jobs()
            self._jobs[key] = job
        threading.Thread(target=self._carry_out, args=arguments, daemon=True).start()
        return job

    @contextmanager
    def slot(self, owner: str) -> Iterator[None]:
        """Count heavy work that a request does itself, such as reading a file, as a job."""
        self._slots.take(owner)
        try:
            yield
        finally:
            self._slots.release(owner)

    @contextmanager
    def cancellable(self, owner: str, ticket: str | None) -> Iterator[Job]:
        """A slot for work that its page can follow and cancel, by a ticket of its own choosing."""
        job = self.of_ticket(owner, ticket or secrets.token_hex())
        try:
            with self.slot(owner):
                yield job
        finally:
            job.ended.set()

    def of_ticket(self, owner: str, ticket: str) -> Job:
        """Made on first mention, since a Cancel may overtake the request that it is meant for."""
        with self._lock:
            job = self._tickets.setdefault((owner, ticket[:LONGEST_TICKET]), Job(owner))
            if len(self._tickets) > TICKETS_KEPT:
                del self._tickets[next(iter(self._tickets))]
            return job

    def close(self) -> None:
        jobs = list(self._jobs.values())
        for job in [*jobs, *self._tickets.values()]:
            job.cancel()
        for job in jobs:
            job.ended.wait()

    def _carry_out(self, job: Job, work: Work, local: Executor, held: ExitStack) -> None:
        try:
            with held, local, suppress(Cancelled):
                work(self._cluster or local, job.progress)
        except Exception as error:
            job.problem = user_message(error)
        finally:
            job.ended.set()

    def _forget_old_jobs(self) -> None:
        ended = [key for key, job in self._jobs.items() if job.ended.is_set()]
        for key in ended[:-ENDED_JOBS_KEPT]:
            del self._jobs[key]
