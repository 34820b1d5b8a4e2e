"""An executor that does only as much work as a test lets through, so that no test races a job."""

import threading
from concurrent.futures import ThreadPoolExecutor


class HeldExecutor(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self._turns = threading.Semaphore(0)

    def let_through(self, pieces=1_000_000):
        self._turns.release(pieces)

    def submit(self, function, *arguments):
        return super().submit(self._in_turn, function, *arguments)

    def _in_turn(self, function, *arguments):
        cancel = arguments[-1]
        while not self._turns.acquire(timeout=0.01):
            cancel.check()
        return function(*arguments)
