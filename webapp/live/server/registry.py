"""The runs that are in memory, and the workers that they are in.

Idle runs leave, and come back from storage on demand.
"""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from time import monotonic, sleep
from typing import Any

from webapp.jobs.queue import JobQueue
from webapp.jobs.warm_ups import WarmUp, is_pending
from webapp.limits import Limits, Quota, Refused
from webapp.live import protocol
from webapp.live.server.run_handle import Page, RunHandle, Throwaway, ThrowawayRun
from webapp.live.server.workers import WorkerHandle, Workers
from webapp.memory import BYTES_OF_A_PROCESS, LEAST_MEMORY, MemoryLedger
from webapp.processes.spawn import Spawner
from webapp.storage import Content, Item, NotFound, Storage
from webapp.worlds.world import AnyWorld, Command

RESTING = "This world was put away while nobody was looking. Reload to open it again."
CROWDED_OUT = "The server is full, so this view was closed to make room. Reload to try again."
STOPPED = "The server has stopped."
IDLE_CHECK_SECONDS = 1.0
SECONDS_TO_WAIT_FOR_ROOM = 0.02
SECONDS_FOR_LAST_SAVES = 60


class Runs:
    def __init__(
        self,
        kinds: Iterable[type[AnyWorld]],
        storage: Storage,
        limits: Limits,
        memory: MemoryLedger,
        jobs: JobQueue,
        spawner: Spawner,
        most_workers: int,
    ) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self.storage, self.memory_cap = storage, memory.most_for_one
        self.workers = Workers(spawner, most_workers, self._recover_from)
        self.code: dict[str, Any] = {}  # the owner's Python, by the kind of world that it is for
        self._limits, self._memory, self._jobs = limits, memory, jobs
        remedy = "Close one of your other tabs, and reload this one."
        self._count = Quota("open worlds", limits.runs_each, limits.runs, remedy)
        self._runs: dict[str, RunHandle] = {}
        self._lock = threading.RLock()
        self._background = ThreadPoolExecutor(2 * limits.runs, "runs")
        self.closed = threading.Event()
        self._idle_check = threading.Thread(target=self._put_away_idle_runs, daemon=True)
        jobs.put_a_world_away = self._put_away_for_a_job

    def __len__(self) -> int:
        return len(self._runs)

    def prepare_for(self, kind: type[AnyWorld]) -> None:
        """After an install, have a worker compile a kind of world's step while its page loads."""
        if is_pending(kind.warm_up_stepping) and not self.code.get(kind.kind):
            with self._lock:
                self._check_open()
                worker = self.workers.least_crowded(lambda worker: (0, 0))
            worker.pipe.send(protocol.Prepare(kind))

    def join(self, item: Item, page: Page) -> RunHandle:
        return self._open(item, page.visitor, lambda run: run.admit(page))

    def read(
        self,
        item: Item,
        visitor: str,
        look: Callable[[Any], Any],
        finish: Callable[[Any], Any] | None = None,
    ) -> Any:
        """Give `look(world)`, or `finish` of that. Both are called in the world's worker."""
        return self._request(item, visitor, protocol.Read, look, finish)

    def apply(self, item: Item, command: Command[Any]) -> None:
        """Have a world obey a command of its owner's that did not come by socket."""
        if run := self.in_memory(item):
            run.check_not_held()
            run.last_handled = monotonic()
        self._request(item, item.owner, protocol.Apply, command)

    def in_memory(self, item: Item) -> RunHandle | None:
        """Give an item's run if it has one, without loading it or keeping it in memory."""
        with self._lock:
            return self._runs.get(item.id)

    def content(self, item: Item, visitor: str) -> Content:
        """Give what an item holds at this moment, in memory or not."""
        if item.id not in self._runs:
            return self.storage.content(item)
        content: Content = self._request(item, visitor, protocol.ReadContent)
        return content

    def give_code(self, kind: str, code: object) -> None:
        """Give code to all worlds of a kind. From now on, each new one has a worker to itself."""
        with self._lock:
            self.code[kind] = code
            for run in self._all():
                if run.item.kind == kind:
                    run.give_code(code)

    def stop(self, item: Item, reason: str) -> None:
        """Close an item's run, if it has one, and wait for its last save."""
        if run := self._runs.get(item.id):
            run.close(reason)
            run.ended.wait()

    def discard(self, copy: Throwaway) -> None:
        """Close an embedded reader's run, without waiting for it to end."""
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
        """Do work on a thread; or at once, if the server is stopping and can start none."""
        if not self.closed.is_set():
            return self._background.submit(work)
        done: Future[object] = Future()
        done.set_result(work())
        return done

    def reserve(self, run: RunHandle, least: int, wanted: int) -> int:
        """Reserve memory for a run, making room if need be, and tell how much it has got."""
        overhead = _overhead_of(run)
        least, wanted = least + overhead, wanted + overhead
        while True:
            with self._lock:
                if self._runs.get(run.item.id) is not run:
                    raise Refused(RESTING)
                try:
                    return self._memory.reserve(run, run.payer, least, wanted) - overhead
                except Refused:
                    is_own = self._memory.is_own_limit(run, run.payer, least)
                    if run.close_reason or not self._make_room(run, is_own, needs_memory=True):
                        raise
            sleep(SECONDS_TO_WAIT_FOR_ROOM)

    def charge(self, run: RunHandle) -> None:
        self._memory.charge_to(run, run.payer)

    def note_first_frame(self, run: RunHandle) -> None:
        """Have the idle job process load this kind of world's kernels, if they are compiled."""
        self.in_background(lambda: self._jobs.pool.warm_up_with(run.kind.warm_up))

    def compile_now(self, warm_up: WarmUp) -> None:
        self._jobs.compiler.compile_now(warm_up)

    def forget(self, run: RunHandle) -> None:
        with self._lock:
            self._memory.release(run)
            del self._runs[run.item.id]
            self.workers.release(run.worker)

    # ----- Opening -----

    def _request(
        self, item: Item, visitor: str, kind: Callable[..., object], *fields: object
    ) -> Any:
        """Wait for the reply of the item's run, which is loaded if need be and kept meanwhile."""
        run = self._open(item, visitor, lambda run: self._count_request(run, 1))
        try:
            return run.ask(kind, *fields).result()
        finally:
            self._count_request(run, -1)

    def _count_request(self, run: RunHandle, change: int) -> None:
        with self._lock:
            run.requests_under_way += change
            run.last_used = monotonic()

    def _open(self, item: Item, visitor: str, use: Callable[[RunHandle], None]) -> RunHandle:
        """Give the item's run, once `use` has made sure that it will not be put away.

        If it is leaving, this waits: what it saves on its way out is what the next one must load.
        """
        if item.kind not in self.kinds or item.handout:
            raise NotFound
        while True:
            with self._lock:
                run = self._runs.get(item.id) or self._start(item, visitor)
                if run and not run.close_reason:
                    use(run)
                    return run
            sleep(SECONDS_TO_WAIT_FOR_ROOM)

    def _start(self, item: Item, payer: str) -> RunHandle | None:
        """Start a run, or give None while room is being made for it."""
        self._check_open()
        kind, code = self.kinds[item.kind], self.code.get(item.kind)
        if isinstance(item, Throwaway):
            run: RunHandle = ThrowawayRun(item, kind, self, code, payer)
        else:
            run = RunHandle(self.storage.item(item.id), kind, self, code, payer)
            run.is_held = self.storage.classes.is_paused(item.id)
        if not self._reserve_a_place(run):
            return None
        try:
            run.start_in(self.workers.start_private() if code else self._worker_for(item))
        except OSError:
            self._memory.release(run)
            raise
        self._runs[item.id] = run
        if self._idle_check.ident is None:
            self._idle_check.start()
        return run

    def _reserve_a_place(self, run: RunHandle) -> bool:
        least = LEAST_MEMORY + _overhead_of(run)
        own = sum(other.payer == run.payer for other in self._all())
        try:
            self._count.check(own + 1, len(self) + 1)
            self._memory.reserve(run, run.payer, least)
        except Refused:
            is_own = own >= self._count.each or self._memory.is_own_limit(run, run.payer, least)
            if not self._make_room(run, is_own, needs_memory=len(self) < self._count.in_all):
                raise
            return False
        return True

    # ----- Making room -----

    def _make_room(self, needy: RunHandle, is_own_limit: bool, needs_memory: bool) -> bool:
        """Have something leave, and tell whether anything is leaving. Guests give way to owners."""
        others = [run for run in self._all() if run is not needy]
        if is_own_limit:
            return _put_one_away([run for run in others if run.payer == needy.payer])
        if _put_one_away(others):
            return True
        if needy.is_for_guests:
            return False
        if needs_memory and self._jobs.evict_a_guest():
            return True
        if guests := [run for run in others if run.is_for_guests]:
            guests[-1].close(CROWDED_OUT)
        return bool(guests)

    def _put_away_for_a_job(self, visitor: str | None) -> bool:
        with self._lock:
            return _put_one_away([run for run in self._all() if visitor in (None, run.payer)])

    def _put_away_idle_runs(self) -> None:
        while not self.closed.wait(IDLE_CHECK_SECONDS):
            with self._lock:
                for run in self._all():
                    if run.at_rest and monotonic() > run.last_used + self._limits.idle_seconds:
                        run.close(RESTING)

    def _all(self) -> list[RunHandle]:
        return [*self._runs.values()]

    # ----- Workers -----

    def _worker_for(self, new: Item) -> WorkerHandle:
        """Choose the worker with fewest of other people's worlds, and then of this kind."""

        def crowding(worker: WorkerHandle) -> tuple[int, int]:
            items = [run.item for run in self._all() if run.worker is worker]
            strangers = sum(item.owner != new.owner for item in items)
            return strangers, sum(item.kind == new.kind for item in items)

        return self.workers.least_crowded(crowding)

    def _check_open(self) -> None:
        if self.closed.is_set():
            raise Refused(STOPPED)

    def _recover_from(self, dead: WorkerHandle) -> None:
        """Move a dead worker's worlds to a new one, where a second crash can harm no others."""
        with self._lock:
            self.workers.remove_dead(dead)
            successor = cache(self.workers.start_shared)
            for run in (run for run in self._all() if run.worker is dead):
                run.recover(self.workers.start_private if run.code else successor)


def _put_one_away(runs: list[RunHandle]) -> bool:
    """Close the run that has rested longest, unless one is leaving. Tell whether any now is."""
    if any(run.close_reason for run in runs):
        return True
    if resting := [run for run in runs if run.at_rest]:
        min(resting, key=lambda run: run.last_used).close(RESTING)
    return bool(resting)


def _overhead_of(run: RunHandle) -> int:
    return BYTES_OF_A_PROCESS if run.code else 0
