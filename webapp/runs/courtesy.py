"""How many runs share a few cores, and one interpreter, and still keep time.

Thread priorities cannot do this: a thread that is held back may be holding the GIL.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from webapp.runs.cores import ANY_CORE, OTHER_CORES, PYTHONS_CORE, keep_to

NOTICEABLY_LATE = 0.008  # seconds, as are the rest
CROWDED_FOR = 1.0
SHORT_TURN = 0.003
OVERSTAYED = 0.05
LONGEST_REST = 0.1
REST_PER_SECOND_WORKED = 9


class Crowd:
    """All the runs of a server."""

    def __init__(self) -> None:
        self._late: dict[int, float] = {}  # when each thread last woke late
        self._floor = threading.Lock()
        self._floor_taken_at = math.inf

    def note_waking(self, wanted_at: float) -> None:
        if (now := time.monotonic()) > wanted_at + NOTICEABLY_LATE:
            self._late[threading.get_ident()] = now

    def is_anyone_else_late(self) -> bool:
        recently = time.monotonic() - CROWDED_FOR
        for who, late_at in self._late.copy().items():
            if late_at < recently:
                self._late.pop(who, None)
            elif who != threading.get_ident():
                return True
        return False

    @contextmanager
    def floor(self) -> Iterator[None]:
        """Short turns go one at a time; nobody waits for one that turns out to be long.

        Side by side they would pass the GIL to and fro at every kernel and array operation.
        """
        asked_at = time.monotonic()
        is_worth_waiting = asked_at < self._floor_taken_at + OVERSTAYED
        if not (is_worth_waiting and self._floor.acquire(timeout=OVERSTAYED)):
            yield
            return
        self._floor_taken_at = time.monotonic()
        try:
            yield
        finally:
            self._floor_taken_at = math.inf
            self._floor.release()


class Manners:
    """One run's side of that, on its own thread. Long work makes way while others are late."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._usual_turn = self._cpu_at_last_rest = 0.0
        self.rested_at = -math.inf

    @contextmanager
    def turn(self, may_queue: bool = True) -> Iterator[None]:
        """The turn that answers a command does not queue: someone is waiting for it."""
        is_short, asked_at = self._usual_turn < SHORT_TURN, time.monotonic()
        keep_to(PYTHONS_CORE if is_short else self._spare_cores())
        began = self._cpu_at_last_rest = time.thread_time()
        with self._crowd.floor() if is_short and may_queue else nullcontext():
            self._crowd.note_waking(asked_at)
            yield
        self._usual_turn = max(time.thread_time() - began, self._usual_turn / 2)
        if self._usual_turn >= SHORT_TURN:
            self._earn_a_rest()

    def rest_from_long_work(self) -> float:
        """The moment until which to rest."""
        keep_to(self._spare_cores())
        self._earn_a_rest()
        return self.rested_at

    def _spare_cores(self) -> list[int]:
        return OTHER_CORES if self._crowd.is_anyone_else_late() else ANY_CORE

    def _earn_a_rest(self) -> None:
        before, self._cpu_at_last_rest = self._cpu_at_last_rest, time.thread_time()
        if self._crowd.is_anyone_else_late():
            rest = min(REST_PER_SECOND_WORKED * (self._cpu_at_last_rest - before), LONGEST_REST)
            self.rested_at = time.monotonic() + rest
