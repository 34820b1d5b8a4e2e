"""How many steps are due, and when."""

import math

FRAME_SECONDS = 1 / 64
BATCH_SECONDS = FRAME_SECONDS / 3
MOST_SECONDS_BEHIND = 0.25


class Pace:
    """Keeps to a speed, in batches short enough for commands and frames to get between them."""

    def __init__(self, speed: float | None) -> None:
        self.speed = speed
        self._stepped_until = -math.inf  # the moment at which the last step was due
        self._taken_at = -math.inf
        self._rested_at = -math.inf
        self._batch = 1

    @property
    def due_at(self) -> float:
        if self.speed is None:
            return self._rested_at
        # Steps that catch up are kept apart, so that each can still have a frame of its own.
        apart = self._taken_at + min(FRAME_SECONDS, 0.5 / self.speed)
        return max(self._stepped_until + max(1 / self.speed, BATCH_SECONDS), apart, self._rested_at)

    @property
    def due_at_latest(self) -> float:
        """The latest time for the next step. At a low speed it waits a little for a busy page."""
        if self.speed is None or self.speed * FRAME_SECONDS > 1:
            return self.due_at
        return max(self.due_at, self._stepped_until + 1 / self.speed + MOST_SECONDS_BEHIND * 3 / 4)

    def take(self, now: float) -> int:
        """Give the number of steps to take now. Time spent paused or lagging is not made up."""
        self._taken_at = now
        if self.speed is None:
            return self._batch
        if now - self._stepped_until > 1 / self.speed + MOST_SECONDS_BEHIND:
            self._stepped_until = now
            return 1
        due = int((now - self._stepped_until) * self.speed)
        steps = min(due, 1 if self.speed * FRAME_SECONDS <= 1 else self._batch)
        self._stepped_until += steps / self.speed
        return steps

    def record(self, steps: int, seconds: float) -> None:
        """Fit the next batch to what this one cost."""
        fitting = int(steps * BATCH_SECONDS / max(seconds, 1e-6))
        self._batch = max(1, min(fitting, 2 * steps))

    def rest_until(self, moment: float) -> None:
        self._rested_at = moment

    def start_small(self) -> None:
        """Go back to batches of one step, since after a command a step may cost far more."""
        self._batch = 1
