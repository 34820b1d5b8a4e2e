"""Starts child processes. This imports little, so that a worker can start while the server does.

A child is a fresh interpreter that talks over its standard input and output. Unlike one from
`multiprocessing`, it does not run the main module again of a program that calls `create_app`.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Protocol

# Worlds multiply small matrices only, for which a thread spinning on every core is a waste.
ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}
WORKER, JOB_PROCESS = "worker", "job"  # the two programs of `python -m webapp.child`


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
    def __init__(self) -> None:
        self._spare_workers: list[Process] = []

    def start_worker_early(self) -> None:
        """Start the next worker now, so that it is ready when it is needed."""
        self._spare_workers.append(self._spawn(WORKER))

    def worker(self) -> Process:
        return self._spare_workers.pop() if self._spare_workers else self._spawn(WORKER)

    def job_process(self) -> Process:
        return self._spawn(JOB_PROCESS)

    def close(self) -> None:
        while self._spare_workers:
            spare = self._spare_workers.pop()
            spare.kill()
            spare.wait()

    def _spawn(self, program: str) -> Process:
        import_path = os.pathsep.join(folder or os.curdir for folder in sys.path)
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.child", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**ONE_BLAS_THREAD, **os.environ, "PYTHONPATH": import_path},
        )


@contextmanager
def gc_frozen() -> Iterator[None]:
    """Import modules without searching them for garbage, now or later: they never become any."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
