"""Waiting for work that cannot stop half-way, in such a way that the caller still can."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from domain.progress import Poll

Result = TypeVar("Result")

POLL_SECONDS = 0.05


def in_background(work: Callable[[], Result], while_waiting: Poll | None) -> Result:
    """Do work on another thread and call `while_waiting` meanwhile, or without one do it here.

    If `while_waiting` raises, the work runs on to its end and its result is dropped.
    """
    if not while_waiting:
        return work()
    thread = ThreadPoolExecutor(1)
    outcome = thread.submit(work)
    thread.shutdown(wait=False)
    while not wait([outcome], POLL_SECONDS).done:
        while_waiting()
    return outcome.result()
