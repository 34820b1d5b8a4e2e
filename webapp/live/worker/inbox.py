"""Work that other threads leave for a run to do in its next turn."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple


class Urgency(IntEnum):
    WAITS = 0
    STOPS_A_JUMP = 1
    STOPS_ANYTHING = 2


class Request(NamedTuple):
    work: Callable[[], Any]
    outcome: Future[Any]
    urgency: Urgency


class Inbox:
    def __init__(self) -> None:
        self._requests: deque[Request] = deque()
        self._refusal: Exception | None = None

    def __len__(self) -> int:
        return len(self._requests)

    @property
    def urgency(self) -> Urgency:
        return max((request.urgency for request in self._requests.copy()), default=Urgency.WAITS)

    def put(self, work: Callable[[], Any], urgency: Urgency = Urgency.WAITS) -> Future[Any]:
        request = Request(work, Future(), urgency)
        self._requests.append(request)
        if self._refusal:
            self.close(self._refusal)
        return request.outcome

    def serve(self) -> None:
        """Do what is waiting now. A failure goes back to whoever asked."""
        for _ in range(len(self)):
            work, outcome, _ = self._requests.popleft()
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

    def close(self, refusal: Exception) -> None:
        """Turn away what is waiting, and all that comes later."""
        self._refusal = refusal
        with suppress(IndexError):
            while True:
                self._requests.popleft().outcome.set_exception(refusal)
