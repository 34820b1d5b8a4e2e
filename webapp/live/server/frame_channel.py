"""The server's way to one page, with the count of frames that it may be sent."""

import threading
from typing import Protocol

MOST_UNACKNOWLEDGED = 2


class Outlet(Protocol):
    def encode(self, event: str, data: object) -> bytes:
        """Encode an event. The bytes suit every outlet, so many pages can share them."""

    def write(self, encoded: bytes) -> None:
        """Send an encoded event, without waiting for it to leave."""


class FrameChannel:
    """A worker makes a frame only on credit, so nothing piles up on a slow page.

    While the worker has some left, new credit waits to go back with the answer to its next frame.
    A page that keeps up thus costs the worker no waking of its own.
    """

    def __init__(self, outlet: Outlet) -> None:
        self.outlet = outlet
        self._unacknowledged = self._credit = 0
        self._lock = threading.Lock()

    def restart(self) -> int:
        """Start counting afresh for a new viewer, and give its first credit."""
        with self._lock:
            self._credit = 0
            return self._more_credit()

    def send_frame(self, encoded: bytes) -> int:
        """Send a frame, and give the credit that goes back to the worker."""
        with self._lock:
            self._unacknowledged, self._credit = self._unacknowledged + 1, self._credit - 1
            credit = self._more_credit()
        self.outlet.write(encoded)
        return credit

    def acknowledge(self) -> int | None:
        """Note an ack. Give the credit to send at once, or None if no frame was unacknowledged."""
        with self._lock:
            if not self._unacknowledged:
                return None
            self._unacknowledged -= 1
            return 0 if self._credit > 0 else self._more_credit()

    def send(self, event: str, data: object) -> None:
        self.outlet.write(self.outlet.encode(event, data))

    def tell(self, problem: str, *, final: bool = False) -> None:
        """Send a problem. After a final one, no frames come until the page joins again."""
        self.send("problem", {"message": problem, "final": final})

    def _more_credit(self) -> int:
        more = max(MOST_UNACKNOWLEDGED - self._unacknowledged - self._credit, 0)
        self._credit += more
        return more
