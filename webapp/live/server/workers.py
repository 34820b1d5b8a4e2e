"""The server's workers: a few that worlds share, and one apart for whatever runs users' code."""

import logging
from collections.abc import Callable

from webapp.live.server.worker_handle import WorkerHandle
from webapp.processes.spawn import Spawner


class Workers:
    """Whoever uses this holds one lock round every call, `on_death`'s too."""

    def __init__(
        self, spawner: Spawner, most_shared: int, on_death: Callable[[WorkerHandle], None]
    ) -> None:
        self.shared: list[WorkerHandle] = []
        self.apart: list[WorkerHandle] = []
        self._spawner, self._most_shared, self._on_death = spawner, most_shared, on_death

    def least_crowded(self, crowding: Callable[[WorkerHandle], tuple[int, int]]) -> WorkerHandle:
        """Or a new one, if there is room for that and the first measure of none is 0."""
        best = min(self.shared, key=crowding, default=None)
        if best is None or (crowding(best)[0] and len(self.shared) < self._most_shared):
            return self.start_shared()
        return best

    def start_shared(self) -> WorkerHandle:
        self.shared.append(WorkerHandle(self._spawner.for_worlds(), self._on_death))
        return self.shared[-1]

    def start_apart(self) -> WorkerHandle:
        """Every new page may need one, so the next is started at once."""
        self.apart.append(WorkerHandle(self._spawner.for_worlds(), self._on_death))
        self._spawner.start_early()
        return self.apart[-1]

    def release(self, worker: WorkerHandle) -> None:
        """One that is apart ends with its work."""
        if worker in self.apart:
            self.apart.remove(worker)
            worker.kill()

    def bury(self, dead: WorkerHandle) -> None:
        for workers in self.shared, self.apart:
            if dead in workers:
                workers.remove(dead)
                logging.getLogger("tidelife").error("Worker %s has died.", dead.process.pid)

    def close(self) -> None:
        while self.shared or self.apart:
            (self.shared or self.apart).pop().kill()
        self._spawner.close()
