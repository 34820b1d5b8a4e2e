"""The queue of jobs: whose turn it is, and how much memory each running job may hold.

    ask ─▶ waiting ─▶ running ─▶ answered
              ▲          │
              └──────────┘ evicted, for want of memory

One thread starts the jobs whose turn has come, and measures the memory of those that run.
"""

import os
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, wait
from contextlib import suppress
from time import monotonic
from typing import Any

from domain.errors import Cancelled
from domain.progress import Progress
from webapp.jobs.compiler import BackgroundCompiler
from webapp.jobs.job import Asker, Job, Length, PieceExecutor
from webapp.jobs.pool import POLL_SECONDS, Pool
from webapp.limits import MB, Limits, Quota, Refused
from webapp.memory import LEAST_MEMORY, MemoryLedger
from webapp.problems import picklable_error
from webapp.processes.spawn import Spawner

WorkInPieces = Callable[[Executor, Progress], None]

CORES = os.cpu_count() or 1
YOUNG_SECONDS = 1.0  # no more jobs of this age run at once than there are cores
SECONDS_BETWEEN_MEASURES = 0.01
SECONDS_BETWEEN_IDLE_LOOKS = 5
MEMORY_TO_SPARE = 16 * MB
ENDED_JOBS_KEPT = 200


class JobQueue:
    def __init__(
        self, limits: Limits, memory: MemoryLedger, spawner: Spawner, cluster: Executor | None
    ) -> None:
        self.pool = Pool(spawner)
        self.compiler = BackgroundCompiler(self.pool, CORES)
        # Asks a world that nobody looks at to leave: that visitor's, or with None anyone's.
        self.put_a_world_away: Callable[[str | None], bool] = lambda visitor: False
        self._limits, self._memory, self._cluster = limits, memory, cluster
        remedy = "Wait for one to finish, or cancel it."
        self._most_waiting = Quota("jobs waiting", limits.waiting_each, limits.waiting, remedy)
        self._most_in_background = Quota("jobs at once", limits.jobs_each, limits.jobs, remedy)
        self._waiting: list[Job] = []
        self._running: list[Job] = []  # the oldest first
        self._in_background: dict[Hashable, Job] = {}  # by key, with the latest that have ended
        self._lock, self._has_news = threading.RLock(), threading.Event()
        self._thread = threading.Thread(target=self._schedule, name="jobs", daemon=True)
        self._is_closed = False

    # ----- Asking -----

    def answer(self, job: Job, while_waiting: Callable[[Job], object] = lambda job: None) -> Any:
        """Wait for a job, or for an equal one. `while_waiting` raises if the asker has left."""
        while_waiting(job)
        job = self._join(job)
        try:
            while_waiting(job)
            while not wait([job.outcome], POLL_SECONDS).done:
                while_waiting(job)
            return job.outcome.result()
        finally:
            self._leave(job)

    def start(
        self,
        key: str,
        visitor: str,
        work: WorkInPieces,
        bytes_a_piece: int = 0,
        holds_gil: bool = False,
    ) -> Job:
        """Start work that goes on with nobody waiting, unless the job of this key is under way.

        As many pieces run at once as there are cores, or as the memory limits hold.
        """

        def in_pieces(job: Job) -> None:
            threads = job.memory_reserved // bytes_a_piece if bytes_a_piece else CORES
            with PieceExecutor(job, max(min(threads, CORES), 1), holds_gil) as own_processes:
                work(self._cluster or own_processes, job.progress)

        with self._lock:
            if (job := self.get(key)) and not job.outcome.done():
                return job
            self.check_room_in_background(visitor)
            job = Job(in_pieces, Asker(visitor), Length.BACKGROUND, item_id=key)
            job.least_memory = max(bytes_a_piece, LEAST_MEMORY)
            job.wanted_memory = CORES * bytes_a_piece
            self._add(job)
            self._forget_old_jobs()
            self._in_background[key] = job
            return job

    def check_room_in_background(self, visitor: str) -> None:
        jobs = [job for job in [*self._in_background.values()] if not job.outcome.done()]
        self._most_in_background.check(_count_of(visitor, jobs) + 1, len(jobs) + 1)

    def get(self, key: str) -> Job | None:
        """Give the background job of this key, if it is under way or has lately ended."""
        return self._in_background.get(key)

    def cancel_all_about(self, item_id: str) -> None:
        for job in self._all():
            if job.item_id == item_id:
                job.cancel()
        self._has_news.set()

    def evict_a_guest(self) -> bool:
        """Take the memory of a guest's job, for an owner. Tell whether any has some to give."""
        guests = [job for job in [*self._running] if job.asker.is_guest]
        if guests and not any(job.is_evicted for job in guests):
            guests[-1].evict()
        return bool(guests)

    def close(self) -> None:
        with self._lock:
            self._is_closed, jobs = True, self._all()
        for job in jobs:
            job.cancel()
        self._has_news.set()
        self.compiler.close()
        wait([job.outcome for job in jobs])
        self.pool.close()

    def _join(self, job: Job) -> Job:
        """Queue a job, or join an equal one that waits and so has yet to take its snapshot."""
        with self._lock:
            if equal := self._equal_waiting_job(job):
                if equal.asker.is_guest and not job.asker.is_guest:
                    equal.asker = job.asker  # so that it takes an owner's place in the line
                job = equal
            else:
                own = _count_of(job.asker.visitor, self._waiting)
                self._most_waiting.check(own + 1, len(_not_giving_way_to(job, self._waiting)) + 1)
                self._add(job)
            job.waiters += 1
            return job

    def _leave(self, job: Job) -> None:
        with self._lock:
            job.waiters -= 1
            if not job.waiters:
                job.cancel()

    def _add(self, job: Job) -> None:
        if self._is_closed:
            raise Refused("The server has stopped.")
        if job.upload_size:
            self._memory.reserve(job.outcome, job.asker.visitor, job.upload_size)
            job.outcome.add_done_callback(self._memory.release)
        self._waiting.append(job)
        if self._thread.ident is None:
            self._thread.start()
        self._has_news.set()

    def _equal_waiting_job(self, job: Job) -> Job | None:
        equals = (it for it in self._waiting if it.key == job.key and not it.is_cancelled)
        return None if job.key is None else next(equals, None)

    def _all(self) -> list[Job]:
        with self._lock:
            return [*self._waiting, *self._running]

    def _forget_old_jobs(self) -> None:
        ended = [key for key, job in self._in_background.items() if job.outcome.done()]
        for key in ended[:-ENDED_JOBS_KEPT]:
            del self._in_background[key]

    # ----- Turns -----

    def _schedule(self) -> None:
        while self._all() or not self._is_closed:
            self._has_news.clear()
            for job in [*self._running]:
                self._hold_to_its_memory(job)
            with self._lock:
                self._start_those_whose_turn_it_is()
            if not any(map(_is_young, [*self._running])):
                with suppress(OSError):  # the next job will tell why no process can be started
                    self.pool.keep_one_warm()
            is_busy = self._waiting or self._running
            self._has_news.wait(SECONDS_BETWEEN_MEASURES if is_busy else SECONDS_BETWEEN_IDLE_LOOKS)

    def _start_those_whose_turn_it_is(self) -> None:
        for job in sorted(self._waiting, key=self._place_in_line):
            try:
                if job.is_cancelled:
                    raise Cancelled("Cancelled.")
                if self._has_a_turn(job) and self._reserve_to_start(job):
                    self._start(job)
            except (Cancelled, Refused) as error:
                self._waiting.remove(job)
                job.outcome.set_exception(error)

    def _place_in_line(self, job: Job) -> tuple[bool, int, Length]:
        """Rank a job: owners first, then whoever has fewest jobs running, then short jobs."""
        return job.asker.is_guest, _count_of(job.asker.visitor, self._in_foreground()), job.length

    def _has_a_turn(self, job: Job) -> bool:
        """Whether a job may start. Guests and long jobs leave places for owners' short jobs."""
        if job.length is Length.BACKGROUND:
            return True
        running = self._in_foreground()
        rivals = _not_giving_way_to(job, running)
        if job.key is not None and any(other.key == job.key for other in rivals):
            return False  # that one's answer may do for this one too
        most, most_each = self._limits.jobs, self._limits.jobs_each
        if job.length is Length.LONG:
            most, most_each = most * 2 // 3, most_each - 1
        if job.asker.is_guest:
            most //= 2
        return (
            len(running) < max(most, 1)
            and _count_of(job.asker.visitor, running) < max(most_each, 1)
            and sum(map(_is_young, rivals)) < CORES
        )

    def _in_foreground(self) -> list[Job]:
        """Give the running jobs that somebody waits for. These end soon, unlike the others."""
        return [job for job in [*self._running] if job.length is not Length.BACKGROUND]

    def _start(self, job: Job) -> None:
        job.begin(self.pool)
        self._waiting.remove(job)
        self._running.append(job)
        threading.Thread(target=self._run, args=[job], name="job", daemon=True).start()

    def _run(self, job: Job) -> None:
        answer, failure = None, None
        try:
            answer = job.work(job)
        except Exception as error:
            failure = picklable_error(error)  # without its traceback, which holds all its memory
        job.give_back_processes(self.pool)
        with self._lock:
            self._memory.release(job)
            self._running.remove(job)
            snapshot, job.snapshot = job.snapshot, None
            if failure and job.is_evicted:
                job.started_at = None
                self._waiting.insert(0, job)
            elif failure:
                job.outcome.set_exception(failure)
            else:
                if equal := self._equal_waiting_job(job):
                    equal.previous = snapshot, answer
                job.outcome.set_result(answer)
        self._has_news.set()

    # ----- Memory -----

    def _reserve_to_start(self, job: Job) -> bool:
        """Tell whether a job has got its memory. It is refused only if waiting would not help."""
        visitor, rivals = job.asker.visitor, self._rivals_for_memory(job, job.least_memory)
        if job.least_memory > self._memory.most_for_one:
            raise _too_large(self._memory.most_for_one)
        if job.is_evicted and _not_giving_way_to(job, rivals):
            return False  # or the two would take the memory from each other for ever
        try:
            self._reserve(job, job.least_memory, job.wanted_memory)
        except Refused:
            if not job.asker.is_guest and any(other.asker.is_guest for other in rivals):
                self.evict_a_guest()
            is_own_limit = self._memory.is_own_limit(job, visitor, job.least_memory)
            if rivals or self.put_a_world_away(visitor if is_own_limit else None):
                return False
            raise
        job.memory_cap = self._memory.left(visitor, apart_from=job)
        return True

    def _hold_to_its_memory(self, job: Job) -> None:
        """Reserve more as a job grows. Failing that, evict a guest's job, or else the youngest."""
        used = job.memory_used()
        if job.is_evicted or used + MEMORY_TO_SPARE // 2 <= job.memory_reserved:
            return
        most = self._memory.most_for_one * (CORES if job.length is Length.BACKGROUND else 1)
        with self._lock:
            if job not in self._running:
                return
            try:
                if used > most:
                    raise _too_large(most)
                self._reserve(job, used, used + MEMORY_TO_SPARE)
                return
            except Refused:
                rivals = [] if used > most else self._rivals_for_memory(job, used)
            victim = max([job, *rivals], key=lambda it: (it.asker.is_guest, it.started_at))
        victim.evict()

    def _reserve(self, job: Job, least: int, wanted: int) -> None:
        job.memory_reserved = self._memory.reserve(job, job.asker.visitor, least, wanted)

    def _rivals_for_memory(self, job: Job, size: int) -> list[Job]:
        """Give the other jobs whose end would leave this one more room."""
        others = [other for other in self._in_foreground() if other is not job]
        if self._memory.is_own_limit(job, job.asker.visitor, size):
            return [other for other in others if other.asker.visitor == job.asker.visitor]
        return others


def _count_of(visitor: str, jobs: list[Job]) -> int:
    return sum(job.asker.visitor == visitor for job in jobs)


def _not_giving_way_to(job: Job, others: list[Job]) -> list[Job]:
    """Give those of the others that may hold a job up. Guests' jobs never hold up an owner's."""
    return [other for other in others if job.asker.is_guest or not other.asker.is_guest]


def _is_young(job: Job) -> bool:
    return monotonic() < (job.started_at or 0) + YOUNG_SECONDS


def _too_large(most: int) -> Refused:
    return Refused(f"This needs more than the {most // MB:,} MB that one job may have.")
