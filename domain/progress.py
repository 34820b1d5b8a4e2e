"""How long work tells how far it has come, and is told to stop.

Work that can take long takes an `on_progress`, and calls it about ten times a second with the
share that is done. To stop the work, that call raises. Any function will do; a `Progress` is one
that another thread can read and cancel:

    progress = Progress()
    board.advance(10**9, progress)    # meanwhile: progress.done, or progress.cancel.set()

Work in many pieces counts them in `done` and `total` instead, and its kernels poll `cancel`.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from domain.errors import Cancelled

OnProgress = Callable[[float], object]
Poll = Callable[[], object]  # the same, bound to its share, for an inner loop that does not know it

PARTS_OF_A_WHOLE = 1000


class CancelFlag:
    """A request to stop. A kernel polls `raised[0]`; another machine's copy is never raised."""

    def __init__(self) -> None:
        self.raised = np.zeros(1, np.uint8)

    def set(self) -> None:
        self.raised[0] = 1

    def check(self) -> None:
        if self.raised[0]:
            raise Cancelled("Cancelled.")


@dataclass
class Progress:
    """How far some work has come. The work writes it, and any thread may read or cancel it."""

    done: int = 0
    total: int = 0
    cancel: CancelFlag = field(default_factory=CancelFlag)
    started: float = field(default_factory=time.monotonic)

    def __call__(self, share_done: float) -> None:
        self.done, self.total = round(share_done * PARTS_OF_A_WHOLE), PARTS_OF_A_WHOLE
        self.cancel.check()

    @property
    def share_done(self) -> float:
        return self.done / self.total if self.total else 0.0

    @property
    def seconds_left(self) -> float | None:
        elapsed = time.monotonic() - self.started
        return elapsed * (self.total - self.done) / self.done if self.done else None
