"""The runs that are in memory, and the workers that they are in.

Idle runs leave, and come back from storage on demand.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

from webapp.limits import Limits, Quota, Refused
from webapp.live.server.run_handle import Page, RunHandle
from webapp.live.server.throwaway import Throwaway, ThrowawayRun
from webapp.live.server.worker_handle import WorkerHandle
from webapp.live.server.workers import Workers
from webapp.live.worker import tasks
from webapp.memory import BYTES_OF_A_PROCESS, LEAST_MEMORY, MemoryLedger
from webapp.processes.spawn import Spawner
from webapp.storage import Content, Item, NotFound, Storage
from webapp.worlds.world import AnyWorld, OnProgress

Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")
TaskFunction = Callable[Concatenate[tasks.TaskContext, Arguments], Answer]

RESTING = "This world was put away while nobody was looking. Reload to open it again."
STOPPED = "The server has stopped."
IDLE_CHECK_SECONDS = 1.0
SECONDS_FOR_LAST_SAVES = 60


class Runs:
    def __init__(
        self,
        kinds: Iterable[type[AnyWorld]],
        storage: Storage,
        limits: Limits,
        memory: MemoryLedger,
        spawner: Spawner,
        most_workers: int,
    ) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self.storage, self.memory_cap = storage, memory.most_for_one
        self.workers = Workers(spawner, most_workers, self._recover_from)
        self.code: dict[str, Any] = {}  # the owner's Python, by the kind of world that it is for
        self._limits, self._memory = limits, memory
        self._for_code: WorkerHandle | None = None
        remedy = "Close one of your other tabs, and reload this one."
        self._count = Quota("open worlds", limits.runs_each, limits.runs, remedy)
        self._runs: dict[str, RunHandle] = {}
        self._lock = threading.RLock()
        self._background = ThreadPoolExecutor(2 * limits.runs, "runs")
        self.closed = threading.Event()
        self._idle_check = threading.Thread(target=self._put_away_idle_runs, daemon=True)

    def __len__(self) -> int:
        return len(self._runs)

    def join(self, item: Item, page: Page) -> RunHandle:
        return self._open(item, lambda run: run.admit(page))

    def ask(
        self,
        item: Item,
        function: TaskFunction[..., Answer],
        *arguments: Any,
        on_progress: OnProgress | None = None,
    ) -> Answer:
        """Have a task done beside the item's world, which is loaded if need be."""
        run = self._open(item, lambda run: self._count_task(run, 1))
        try:
            left = self._memory.left(item.owner)
            answer: Answer = run.worker.carry_out(
                run.number, function, arguments, left, on_progress
            )
            return answer
        finally:
            self._count_task(run, -1)

    def compute(self, owner: str, function: TaskFunction[..., Answer], *arguments: Any) -> Answer:
        """Have a task done that needs no world."""
        left = self._memory.left(owner)
        answer: Answer = self._worker_for(owner).carry_out(None, function, arguments, left)
        return answer

    def compute_apart(
        self,
        function: TaskFunction[..., Answer],
        *arguments: Any,
        on_progress: OnProgress | None = None,
    ) -> Answer:
        """Have a task done that runs the owner's code, in a worker that holds no world."""
        with self._lock:
            self._check_open()
            if self._for_code is None or self._for_code not in self.workers.apart:
                self._for_code = self.workers.start_apart()
            worker = self._for_code
        answer: Answer = worker.carry_out(None, function, arguments, self.memory_cap, on_progress)
        return answer

    def give_code(self, kind: str, code: object) -> None:
        """To all worlds of a kind. From the first time on, each has a worker to itself."""
        with self._lock:
            self.code[kind] = code
            for run in self._all():
                if run.item.kind == kind:
                    run.give_code(code)

    def content(self, item: Item) -> Content:
        """What an item holds at this moment, in memory or not."""
        return (
            self.ask(item, tasks.content) if item.id in self._runs else self.storage.content(item)
        )

    def stop(self, item: Item, reason: str) -> None:
        if run := self._runs.get(item.id):
            run.close(reason)
            run.ended.wait()

    def discard(self, copy: Throwaway) -> None:
        """Unlike `stop`, this waits for nothing."""
        if run := self._runs.get(copy.id):
            run.close(RESTING)

    def close(self) -> None:
        with self._lock:
            self.closed.set()
            runs = self._all()
        for run in runs:
            run.close(STOPPED)
        deadline = monotonic() + SECONDS_FOR_LAST_SAVES
        for run in runs:  # one that is compiling has nothing to save yet
            while not (run.is_compiling or run.ended.is_set() or monotonic() > deadline):
                run.ended.wait(0.05)
        with self._lock:
            self.workers.close()

    # ----- For the runs -----

    def in_background(self, work: Callable[[], object]) -> Future[Any]:
        """A stopping server may be past starting threads, and has nobody left to hold up."""
        if not self.closed.is_set():
            return self._background.submit(work)
        (done := Future[object]()).set_result(work())
        return done

    def reserve(self, run: RunHandle, least: int, wanted: int) -> int:
        """Worlds that nobody is looking at leave to make room."""
        while True:
            with self._lock:
                if self._runs.get(run.item.id) is not run:
                    raise Refused(RESTING)
                owner, more = run.item.owner, _overhead_of(run)
                try:
                    return self._memory.reserve(run, owner, least + more, wanted + more) - more
                except Refused as refusal:
                    is_own = self._memory.is_own_limit(run, owner, least + more)
                    leaving = self._make_room(run, is_own, refusal)
            leaving.ended.wait(IDLE_CHECK_SECONDS)

    def forget(self, run: RunHandle) -> None:
        with self._lock:
            self._memory.release(run)
            del self._runs[run.item.id]
            self.workers.release(run.worker)

    # ----- Opening and putting away -----

    def _open(self, item: Item, use: Callable[[RunHandle], None]) -> RunHandle:
        """The item's run, which is in use before it can be put away."""
        if item.kind not in self.kinds or item.handout:
            raise NotFound
        while True:
            with self._lock:
                run = self._runs.get(item.id) or self._start_or_make_room(item)
                if not run.close_reason:
                    use(run)
                    return run
            run.ended.wait()  # what it saves on its way out is what the next one must load

    def _start_or_make_room(self, item: Item) -> RunHandle:
        """The new run or, if there is no room for it, one that is leaving to make some."""
        kind, code = self.kinds[item.kind], self.code.get(item.kind)
        run = (
            ThrowawayRun(item, kind, self, code)
            if isinstance(item, Throwaway)
            else RunHandle(self.storage.item(item.id), kind, self, code)
        )
        least = LEAST_MEMORY + _overhead_of(run)
        own = sum(other.item.owner == item.owner for other in self._all())
        try:
            self._count.check(own + 1, len(self) + 1)
            self._memory.reserve(run, item.owner, least)
        except Refused as refusal:
            is_own_memory = self._memory.is_own_limit(run, item.owner, least)
            return self._make_room(run, own >= self._count.each or is_own_memory, refusal)
        try:
            self._check_open()
            worker = self.workers.start_apart() if code else self._worker_for(item.owner, item.kind)
        except (Refused, OSError):
            self._memory.release(run)
            raise
        run.start_in(worker)
        self._runs[item.id] = run
        if self._idle_check.ident is None:
            self._idle_check.start()
        return run

    def _make_room(self, needy: RunHandle, among_own: bool, refusal: Refused) -> RunHandle:
        """Put away the run that has rested longest."""
        others = (run for run in self._all() if run is not needy and run.at_rest)
        resting = [run for run in others if run.item.owner == needy.item.owner or not among_own]
        if needy.close_reason or not resting:
            raise refusal
        (oldest := min(resting, key=lambda run: run.last_used)).close(RESTING)
        return oldest

    def _count_task(self, run: RunHandle, change: int) -> None:
        with self._lock:
            run.tasks_under_way, run.last_used = run.tasks_under_way + change, monotonic()

    def _put_away_idle_runs(self) -> None:
        while not self.closed.wait(IDLE_CHECK_SECONDS):
            with self._lock:
                for run in self._all():
                    if run.at_rest and monotonic() > run.last_used + self._limits.idle_seconds:
                        run.close(RESTING)

    def _all(self) -> list[RunHandle]:
        return [*self._runs.values()]

    # ----- Workers -----

    def _worker_for(self, owner: str, kind: str | None = None) -> WorkerHandle:
        """The one with fewest of other people's worlds; a new one if all have some.

        Kinds differ in cost, so of two that are level it is the one with fewer of this kind.
        """

        def crowding(worker: WorkerHandle) -> tuple[int, int]:
            items = [run.item for run in self._all() if run.worker is worker]
            return sum(it.owner != owner for it in items), sum(it.kind == kind for it in items)

        with self._lock:
            self._check_open()
            return self.workers.least_crowded(crowding)

    def _check_open(self) -> None:
        if self.closed.is_set():
            raise Refused(STOPPED)

    def _recover_from(self, dead: WorkerHandle) -> None:
        """Its worlds move together to a new worker, so that a guilty one endangers nobody else."""
        with self._lock:
            self.workers.bury(dead)
            successor = cache(self.workers.start_shared)
            for run in (run for run in self._all() if run.worker is dead):
                run.recover(self.workers.start_apart if run.code else successor)


def _overhead_of(run: RunHandle) -> int:
    return BYTES_OF_A_PROCESS if run.code else 0
