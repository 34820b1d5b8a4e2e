"""Stopping Python code that never asks whether it should stop, such as a user's endless loop.

A watchdog thread raises an exception inside the thread that runs it. That cannot reach code which
is asleep, catches everything, or is in one long call of C. A process that holds nothing else can
be ended then, by a timer that needs no GIL.
"""

import ctypes
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from domain.errors import Cancelled, TidelifeError

Result = TypeVar("Result")

TICK_SECONDS = 0.05  # time is counted in ticks, so a computer's sleep does not count
SUSPICIOUS_SECONDS = 0.25
IGNORED_SECONDS = 3
FROZEN_SECONDS = 8

_must_stop: ContextVar[Callable[[], bool]] = ContextVar("must_stop", default=lambda: False)


class Stuck(TidelifeError):
    """The work had stopped getting anywhere. Its traceback shows where it was."""


class _Interruption(BaseException):
    """Raised inside a watched thread. It is no Exception, so `except Exception` lets it pass."""


@contextmanager
def stop_when(condition: Callable[[], bool]) -> Iterator[None]:
    """Stop any `watched` work in this block once `condition()`, asked by the watchdog, is true."""
    before = _must_stop.set(condition)
    try:
        yield
    finally:
        _must_stop.reset(before)


def watched(work: Callable[[], Result], position: Callable[[], object], limit: float) -> Result:
    """Do `work`, and raise Stuck if `position()` stays the same for `limit` seconds.

    Work that `stop_when` stops raises Cancelled, or Stuck if it had been standing still.
    """
    watch = _Watch(position, limit)
    try:
        try:
            WATCHDOG.add(watch)
            return work()
        finally:
            WATCHDOG.remove(watch)
    except _Interruption as interruption:
        WATCHDOG.remove(watch)  # it may have come in the middle of the first removal
        if watch.seconds_still < SUSPICIOUS_SECONDS:
            raise Cancelled("Cancelled.") from None
        when = f"after {limit:g} seconds" if watch.seconds_still >= limit else "on request"
        stuck = Stuck(f"it was stopped here {when}. Is this an endless loop?")
        raise stuck.with_traceback(interruption.__traceback__) from None


class _Watch:
    def __init__(self, position: Callable[[], object], limit: float) -> None:
        self.thread = ctypes.c_ulong(threading.get_ident())
        self._must_stop = _must_stop.get()
        self._position, self._limit = position, limit
        self._last_position = position()
        self.seconds_still = self.seconds_ignored = self._seconds = 0.0

    def tick(self) -> None:
        last, self._last_position = self._last_position, self._position()
        self.seconds_still = self.seconds_still + TICK_SECONDS if last == self._last_position else 0
        self._seconds += TICK_SECONDS
        is_unwanted = self._seconds > SUSPICIOUS_SECONDS + TICK_SECONDS and self._must_stop()
        if is_unwanted or self.seconds_still >= self._limit or self.seconds_ignored:
            self.seconds_ignored += TICK_SECONDS
            ctypes.pythonapi.PyThreadState_SetAsyncExc(self.thread, ctypes.py_object(_Interruption))


class _Watchdog:
    """The thread that checks on all watched work. It starts with the first watch."""

    def __init__(self) -> None:
        self.may_end_the_process = False
        self._watches: set[_Watch] = set()
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._keep_watch, name="watchdog", daemon=True)

    def add(self, watch: _Watch) -> None:
        with self._lock:
            if self._thread.ident is None:
                self._end_process_if_frozen()
                self._thread.start()
            self._watches.add(watch)

    def remove(self, watch: _Watch) -> None:
        with self._lock:
            self._watches.discard(watch)
            if watch.seconds_ignored:  # cancel an interruption that has yet to arrive
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watch.thread, None)

    def _keep_watch(self) -> None:
        while True:
            for _ in range(round(0.5 / TICK_SECONDS)):
                time.sleep(TICK_SECONDS)
                with self._lock:
                    for watch in self._watches:
                        watch.tick()
                    is_ignoring = any(
                        watch.seconds_ignored > IGNORED_SECONDS for watch in self._watches
                    )
            if is_ignoring and self.may_end_the_process:
                faulthandler.dump_traceback()
                os._exit(1)
            self._end_process_if_frozen()

    def _end_process_if_frozen(self) -> None:
        """Restart the timer that ends a frozen process, after printing where every thread was.

        It counts the processor's time where it can, so that a suspended process is not ended.
        """
        if not self.may_end_the_process:
            return
        if sys.platform == "win32":
            faulthandler.dump_traceback_later(FROZEN_SECONDS, exit=True)
        else:
            faulthandler.register(signal.SIGPROF, chain=True)
            signal.setitimer(signal.ITIMER_PROF, FROZEN_SECONDS)


WATCHDOG = _Watchdog()
