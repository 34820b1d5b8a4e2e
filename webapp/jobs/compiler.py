"""Compiling in the background: after an install, job processes fill the cache for all others."""

import gc
import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from domain.errors import Cancelled
from webapp.jobs.pool import JobProcess, Pool, call_each
from webapp.jobs.warm_ups import WarmUp, is_pending, note_compiled
from webapp.problems import InternalError

MOST_PROCESSES = 2
MOST_TRIES = 2  # of one warm-up, which a full disk could otherwise have run for every page
SECONDS_BEFORE_ANOTHER_PROCESS = 10  # until then, the other core is left to the first page
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class BackgroundCompiler:
    """Runs the warm-ups that are pending, in order. With none, it starts no thread or process."""

    def __init__(self, pool: Pool, cores: int) -> None:
        self._pool, self._most_threads = pool, min(cores, MOST_PROCESSES)
        self._waiting: list[WarmUp] = []  # the next one first
        self._taken: set[WarmUp] = set()  # begun, or found to be compiled
        self._under_way: set[WarmUp] = set()
        self._tries: Counter[WarmUp] = Counter()
        self._processes: set[JobProcess] = set()
        self._turns: dict[WarmUp, threading.Lock] = defaultdict(threading.Lock)
        self._threads = 0
        self._closed = threading.Event()
        self._lock = threading.Lock()

    def put_first(self, warm_ups: Sequence[WarmUp]) -> None:
        """Compile these, in order, before any others that are waiting.

        Each is checked afresh, since its process may have been killed or the cache deleted.
        Workers would otherwise go on waiting for it until the server is started again.
        """
        with self._lock:
            may_try_again = {each for each in warm_ups if self._tries[each] < MOST_TRIES}
            self._taken -= may_try_again - self._under_way
            self._line_up(self._still_to_do(warm_ups) + self._waiting)

    def put_last(self, warm_ups: Iterable[WarmUp]) -> None:
        with self._lock:
            self._line_up(self._waiting + self._still_to_do(warm_ups))

    def compile_now(self, warm_up: WarmUp) -> None:
        """Wait while a process of its own compiles a warm-up, if that is still pending."""
        with self._turns[warm_up], suppress(Cancelled, InternalError, OSError):
            if is_pending(warm_up):
                with self._own_process() as process:
                    self._compile(process, warm_up)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            processes = [*self._processes]
        for process in processes:
            process.kill()

    def _still_to_do(self, warm_ups: Iterable[WarmUp]) -> list[WarmUp]:
        new = [each for each in warm_ups if each not in self._taken]
        self._taken.update(each for each in new if not is_pending(each))
        return [each for each in new if each not in self._taken]

    def _line_up(self, warm_ups: list[WarmUp]) -> None:
        self._waiting = [*dict.fromkeys(warm_ups)]
        while self._waiting and self._threads < self._most_threads and not self._closed.is_set():
            delay = self._threads * SECONDS_BEFORE_ANOTHER_PROCESS
            threading.Thread(target=self._work, args=[delay], name="compiler", daemon=True).start()
            self._threads += 1

    def _work(self, delay: float) -> None:
        """Compile all that waits. If the process dies, whoever needs a kernel compiles it."""
        self._closed.wait(delay)
        try:
            with suppress(Cancelled, InternalError, OSError):
                if self._waiting:
                    self._compile_all()
        finally:
            with self._lock:
                self._threads -= 1

    def _compile_all(self) -> None:
        with self._own_process() as process:
            while warm_up := self._take_next():
                try:
                    self._compile(process, warm_up)
                finally:
                    with self._lock:
                        self._under_way.discard(warm_up)

    def _take_next(self) -> WarmUp | None:
        with self._lock:
            if not self._waiting:
                return None
            warm_up = self._waiting.pop(0)
            self._taken.add(warm_up)
            self._under_way.add(warm_up)
            self._tries[warm_up] += 1
            return warm_up

    def _compile(self, process: JobProcess, warm_up: WarmUp) -> None:
        if not is_pending(warm_up):  # another server may have done it meanwhile
            return
        try:
            _call(process, warm_up)
        except Exception:
            if not process.is_alive:
                raise
            logging.getLogger("tidelife").exception("A warm-up failed")
        else:
            note_compiled(warm_up)

    @contextmanager
    def _own_process(self) -> Iterator[JobProcess]:
        """Take a job process, and end it afterwards, since the compiler's memory stays with it."""
        process = self._pool.take()
        try:
            with self._lock:
                if self._closed.is_set():
                    raise Cancelled("The server has stopped.")
                self._processes.add(process)
            _call(process, _collect_garbage_rarely)  # meanwhile the order may still change
            yield process
        finally:
            process.kill()
            with self._lock:
                self._processes.discard(process)


def _call(process: JobProcess, function: WarmUp) -> None:
    process.call(call_each, (function,), 0, lambda share: None)


def _collect_garbage_rarely() -> None:
    """Spare Numba's millions of small objects most searches for garbage."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
