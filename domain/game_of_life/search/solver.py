"""CaDiCaL in a process of its own, since nothing but killing it stops it at once."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import numpy as np
import psutil
from numpy.typing import NDArray

from domain.errors import TidelifeError
from domain.game_of_life.search.formula import Formula
from domain.progress import Poll

PROGRAM = Path(__file__).with_name("solver_process.py")
POLL_SECONDS = 0.02
MOST_BYTES = 2**30


class Solver:
    """The solver's process. It keeps each formula and what it has learnt, until none solves it."""

    def __init__(self, while_waiting: Poll) -> None:
        """Start the process. `while_waiting` is called often during a solve, and may raise."""
        self._while_waiting = while_waiting
        self._numbers: dict[Formula, int] = {}
        self._count = 0
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = psutil.Popen(
            [sys.executable, "-P", PROGRAM], stderr=subprocess.DEVNULL, **pipes
        )
        # In a virtual environment on Windows, that process only launches the one that solves.
        self._solving: psutil.Process = self._process
        self._has_told_its_pid = False
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._solving, self._process:
            with suppress(psutil.Error):
                process.kill()
        self._thread.shutdown()
        with suppress(OSError):  # it closes the pipes, of which one may be broken
            self._process.communicate()

    def solve(self, formula: Formula, conflicts: int) -> NDArray[np.bool_] | bool | None:
        """Return each variable's truth, False if there is no solution, or None if undecided."""
        self._while_waiting()
        if formula not in self._numbers:
            self._count += 1
            self._numbers[formula] = self._count
        request = self._numbers[formula], formula.taken().tobytes(), conflicts
        reply = self._awaited(request)
        if reply is False:
            del self._numbers[formula]
        return np.isin(np.arange(formula.variables + 1), reply) if reply else reply

    def _awaited(self, request: object) -> Any:
        exchange = self._thread.submit(self._exchange, request)
        try:
            while not wait([exchange], POLL_SECONDS).done:
                self._while_waiting()
                if self._solving.memory_info().rss > MOST_BYTES:
                    raise TidelifeError(
                        f"The search needs more than {MOST_BYTES >> 30} GB. Try a smaller box."
                    )
            return exchange.result()
        except (OSError, EOFError, psutil.Error):
            raise TidelifeError("The solver stopped unexpectedly.") from None

    def _exchange(self, request: object) -> Any:
        if not self._has_told_its_pid:
            self._solving = psutil.Process(pickle.load(self._process.stdout))
            self._has_told_its_pid = True
        self._process.stdin.write(pickle.dumps(request))
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)
