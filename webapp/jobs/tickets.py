"""Tickets, by which a page follows and cancels the job that one of its requests waits for."""

import threading
from dataclasses import dataclass
from time import monotonic

from webapp.jobs.job import Job

SILENT_SECONDS = 7
TICKETS_KEPT = 2000
LONGEST_NAME = 64


@dataclass
class Ticket:
    job: Job | None = None  # while its request waits
    has_ended: bool = False
    is_cancelled: bool = False
    heard_at: float | None = None  # None for a request that has no ticket, and so no polls

    @property
    def is_silent(self) -> bool:
        """Whether its page has stopped polling, or has never begun."""
        return self.heard_at is not None and monotonic() > self.heard_at + SILENT_SECONDS

    def note_sign_of_life(self) -> None:
        self.heard_at = monotonic()

    def polled(self) -> dict[str, object]:
        """Note that its page is still there, and tell how far its job has come."""
        self.note_sign_of_life()
        if job := self.job:
            return job.status()
        return {"running": not self.has_ended, "waiting": False, "done": 0, "total": 0}


class Tickets:
    def __init__(self) -> None:
        self._tickets: dict[tuple[str, str], Ticket] = {}
        self._lock = threading.Lock()

    def get(self, visitor: str, name: str) -> Ticket:
        """Give a ticket, made on first mention, since a Cancel may overtake its request."""
        key = visitor, name[:LONGEST_NAME]
        with self._lock:
            ticket = self._tickets.pop(key, Ticket())
            self._tickets[key] = ticket  # last, as the one that was used last
            if len(self._tickets) > TICKETS_KEPT:
                del self._tickets[next(iter(self._tickets))]
            return ticket
