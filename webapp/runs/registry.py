"""The runs that are in memory. Idle ones leave, and come back from storage on demand."""

import threading
import time
from collections.abc import Callable, Iterable

from webapp.runs.courtesy import Crowd
from webapp.runs.run import Run
from webapp.runs.viewer import Viewer
from webapp.runs.world import AnyWorld
from webapp.services.limits import MB, Limits, Quota, Refused
from webapp.services.storage import Content, Item, NotFound, Storage

LEAST_MEMORY = 16 * MB
RESTING = "This world was put away while nobody was looking. Reload to open it again."


class Runs:
    def __init__(
        self,
        kinds: Iterable[type[AnyWorld]],
        storage: Storage,
        limits: Limits,
        start_task: Callable[[Callable[[], None]], object],
    ) -> None:
        self.kinds = {kind.kind: kind for kind in kinds}
        self._storage, self._limits, self._start_task = storage, limits, start_task
        remedy = "Close one of your other tabs, and reload this one."
        self._count = Quota("open worlds", limits.runs_each, limits.runs, remedy)
        self._memory = Quota("MB of memory", limits.memory_mb_each, limits.memory_mb, remedy)
        self.crowd = Crowd()
        self._runs: dict[str, Run] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self._runs)

    def open(self, item: Item, viewer: Viewer | None = None) -> Run:
        """The item's run, started if need be. A viewer is in it before it can be put away."""
        if item.kind not in self.kinds or item.handout:
            raise NotFound
        while True:
            with self._lock:
                run = self._runs.get(item.id) or self._in_the_way(item.owner) or self._start(item)
                if not run.closing:
                    run.admit(viewer) if viewer else run.wake()
                    return run
            run.ended.wait()  # what it saves on its way out is what the next one must load

    def content(self, item: Item) -> Content:
        """What an item holds at this moment, in memory or not."""
        if item.id not in self._runs:
            return self._storage.content(item)
        run = self.open(item)
        return run.ask(lambda _: run.content())

    def stop(self, item: Item, close_reason: str) -> None:
        if run := self._runs.get(item.id):
            run.close(close_reason)
            run.ended.wait()

    def close(self) -> None:
        runs = self._all()
        for run in runs:
            run.close("The server has stopped.")
        for run in runs:
            if run.loaded:  # one that is still compiling has nothing to save
                run.ended.wait()

    def memory_left(self, owner: str, apart_from: Run | None = None) -> int:
        """The bytes that one world may take, given what the others hold. It keeps what it has."""
        own, everyones = self._memory_used(owner, apart_from)
        limits = self._limits
        left = min(limits.memory_mb_each * MB - own, limits.memory_mb * MB - everyones)
        held = apart_from.memory_used if apart_from else 0
        return min(limits.world_memory_mb * MB, max(left, held, LEAST_MEMORY))

    def release_if_idle(self, run: Run) -> None:
        with self._lock:
            if run.at_rest and time.monotonic() - run.last_used > self._limits.idle_seconds:
                run.close(RESTING)

    def forget(self, run: Run) -> None:
        with self._lock:
            del self._runs[run.item.id]

    def _start(self, item: Item) -> Run:
        latest = self._storage.item(item.id)
        run = self._runs[item.id] = Run(latest, self.kinds[item.kind], self._storage, self)
        self._start_task(run.live)
        return run

    def _in_the_way(self, owner: str) -> Run | None:
        """If there is no room for another run, one that is leaving to make some."""
        runs = self._all()
        own = [run for run in runs if run.item.owner == owner]
        own_memory, memory = (used + LEAST_MEMORY for used in self._memory_used(owner))
        try:
            self._count.check(len(own) + 1, len(runs) + 1)
            self._memory.check(own_memory / MB, memory / MB)
        except Refused:
            is_own_fault = len(own) >= self._count.each or own_memory > self._memory.each * MB
            resting = [run for run in (own if is_own_fault else runs) if run.at_rest]
            if not resting:
                raise
            oldest = min(resting, key=lambda run: run.last_used)
            oldest.close(RESTING)
            return oldest
        return None

    def _memory_used(self, owner: str, apart_from: Run | None = None) -> tuple[int, int]:
        runs = [run for run in self._all() if run is not apart_from]
        own = sum(run.memory_used for run in runs if run.item.owner == owner)
        return own, sum(run.memory_used for run in runs)

    def _all(self) -> list[Run]:
        return list(self._runs.values())
