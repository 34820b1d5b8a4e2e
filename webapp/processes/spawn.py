"""Starting a worker. This imports next to nothing, so that one can start while the server does.

A worker is a fresh interpreter that talks over its standard input and output. Unlike one from
`multiprocessing`, it does not run the main module again of a program that calls `create_app`.
"""

import os
import subprocess
import sys
from typing import IO, Protocol

# Worlds multiply small matrices only, for which a thread spinning on every core is a waste.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}

# What a worker imports as it starts, so that it need not stop for that while it runs worlds.
WORKER_MODULES = ("webapp.worlds.life.tasks", "webapp.worlds.ocean.tasks", "webapp.worlds.tables")


class Process(Protocol):
    @property
    def pid(self) -> int: ...
    @property
    def stdin(self) -> IO[bytes] | None: ...
    @property
    def stdout(self) -> IO[bytes] | None: ...
    def kill(self) -> None: ...
    def wait(self) -> int: ...


class Spawner:
    def __init__(self, *preloaded: str) -> None:
        self._preloaded = preloaded
        self._spares: list[Process] = []

    def start_early(self) -> None:
        """So that the next worker for worlds is ready when it is needed."""
        self._spares.append(self._spawn(self._preloaded))

    def for_worlds(self) -> Process:
        return self._spares.pop() if self._spares else self._spawn(self._preloaded)

    def for_a_job(self) -> Process:
        return self._spawn(("--low-priority",))

    def close(self) -> None:
        while self._spares:
            (spare := self._spares.pop()).kill()
            spare.wait()

    def _spawn(self, arguments: tuple[str, ...]) -> Process:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.processes.child", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**ONE_BLAS_THREAD, **os.environ, "PYTHONPATH": _import_path()},
        )


def _import_path() -> str:
    return os.pathsep.join(folder or os.curdir for folder in sys.path)
