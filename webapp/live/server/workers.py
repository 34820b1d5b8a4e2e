"""The server's workers: a few that worlds share, and one for each world that runs Python code."""

import logging
from collections.abc import Callable
from typing import Any

from webapp.processes.handle import ChildHandle
from webapp.processes.spawn import Process, Spawner

OnDeath = Callable[["WorkerHandle"], None]


class WorkerHandle(ChildHandle):
    """The server's end of a worker, which hands each message to the listener for its run."""

    def __init__(self, process: Process, on_death: OnDeath) -> None:
        self.listeners: dict[int, Callable[[Any], None]] = {}
        self._on_death = on_death
        super().__init__(process)

    def receive(self, message: Any) -> None:
        if listener := self.listeners.get(message.run):
            listener(message)

    def note_death(self) -> None:
        self._on_death(self)


class Workers:
    """All of a server's workers. The caller holds one lock round every call, `on_death` too."""

    def __init__(self, spawner: Spawner, most_shared: int, on_death: OnDeath) -> None:
        self.shared: list[WorkerHandle] = []
        self.private: list[WorkerHandle] = []
        self._spawner, self._most_shared, self._on_death = spawner, most_shared, on_death

    def least_crowded(self, crowding: Callable[[WorkerHandle], tuple[int, int]]) -> WorkerHandle:
        """Give the least crowded worker, or a new one if all hold other visitors' worlds."""
        best = min(self.shared, key=crowding, default=None)
        if best is None or (crowding(best)[0] and len(self.shared) < self._most_shared):
            return self.start_shared()
        return best

    def start_shared(self) -> WorkerHandle:
        self.shared.append(WorkerHandle(self._spawner.worker(), self._on_death))
        return self.shared[-1]

    def start_private(self) -> WorkerHandle:
        """Start a worker for one world. The next page may need one too, so a spare is started."""
        self.private.append(WorkerHandle(self._spawner.worker(), self._on_death))
        self._spawner.start_worker_early()
        return self.private[-1]

    def release(self, worker: WorkerHandle) -> None:
        """End a private worker, whose world has left. A shared one stays."""
        if worker in self.private:
            self.private.remove(worker)
            worker.kill()

    def remove_dead(self, dead: WorkerHandle) -> None:
        for workers in self.shared, self.private:
            if dead in workers:
                workers.remove(dead)
                logging.getLogger("tidelife").error("Worker %s has died.", dead.process.pid)

    def close(self) -> None:
        for workers in self.shared, self.private:
            while workers:
                workers.pop().kill()
        self._spawner.close()
