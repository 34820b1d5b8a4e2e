"""Long work in independent pieces, on any `concurrent.futures` executor."""

import os
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import islice
from typing import TypeVar

from domain.progress import CancelFlag, Progress

Piece = TypeVar("Piece")
Result = TypeVar("Result")

PIECES_IN_FLIGHT = 256
POLL_SECONDS = 0.1


def as_finished(
    work: Callable[[Piece, CancelFlag], Result],
    pieces: Iterable[Piece],
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Yield `work(piece, cancel)` for each piece as it finishes, by default on all local cores.

    Raises Cancelled once the flag is set. Leaving the loop early, by Ctrl-C too, stops the rest.
    """
    progress = progress or Progress()
    waiting = pieces if isinstance(pieces, Sequence) else list(pieces)  # a range stays a range
    progress.done, progress.total = 0, len(waiting)
    progress.started = time.monotonic()
    unsent = iter(waiting)
    running: set[Future[Result]] = set()
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(os.cpu_count()))
        stack.callback(_abandon, running, progress)
        while progress.done < progress.total:
            more = islice(unsent, PIECES_IN_FLIGHT - len(running))
            running.update(pool.submit(_do, work, piece, progress.cancel) for piece in more)
            finished = wait(running, POLL_SECONDS, FIRST_COMPLETED).done
            progress.cancel.check()  # a piece that saw the flag may have stopped half-way
            for future in finished:
                running.remove(future)
                progress.done += 1
                yield future.result()


def _do(work: Callable[[Piece, CancelFlag], Result], piece: Piece, cancel: CancelFlag) -> Result:
    try:
        return work(piece, cancel)
    except Exception as error:
        # Its future keeps the error, whose traceback would keep all that the piece had built.
        traceback.clear_frames(error.__traceback__)
        raise


def _abandon(running: set[Future[Result]], progress: Progress) -> None:
    if running:
        progress.cancel.set()
    for future in running:
        future.cancel()
