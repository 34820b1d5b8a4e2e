"""A run's share of the server's memory, as its worker keeps it up."""

from webapp.limits import MB
from webapp.live.protocol import Reserve
from webapp.memory import LEAST_MEMORY
from webapp.processes.pipe import Pipe


class Reservation:
    """A run's reserved memory. It has some to spare, so a slowly growing world seldom asks."""

    def __init__(self, run: int, pipe: Pipe) -> None:
        self._run, self._pipe = run, pipe
        self._granted = LEAST_MEMORY

    def reserve(self, needed: int) -> None:
        """Reserve so many bytes in all, or raise Refused if the limits leave no room."""
        if needed > self._granted:
            self._ask(needed)

    def fit(self, used: int) -> None:
        """Reserve what is in use, and give back what is far more than that."""
        if used > self._granted or _with_spare(_with_spare(used)) < self._granted:
            self._ask(max(used, LEAST_MEMORY))

    def _ask(self, least: int) -> None:
        ticket, granted = self._pipe.expect_reply()
        self._pipe.send(Reserve(self._run, ticket, least, _with_spare(least)))
        self._granted = granted.result()


def _with_spare(size: int) -> int:
    return max(size + size // 16 + MB, LEAST_MEMORY)
