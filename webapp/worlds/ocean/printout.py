"""The last lines that an ocean's code has printed."""

from collections import deque
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple

from domain.ocean import printing_to

MOST_LINES, LONGEST_LINE = 100, 200


class Line(NamedTuple):
    step: int
    text: str


class Printout:
    """Each line knows its step, so that a step which is taken again is not shown twice."""

    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=MOST_LINES)
        self._is_in_a_line = False  # the last print did not end its line

    def listening(self, step: int) -> AbstractContextManager[None]:
        """Keep what is printed in this block, as lines of this step."""
        return printing_to(partial(self.add, step))

    def add(self, step: int, text: str) -> None:
        if self._is_in_a_line and self._lines and self._lines[-1].step == step:
            text = self._lines.pop().text + text
        self._is_in_a_line = not text.endswith("\n")
        for line in text.removesuffix("\n").split("\n"):
            cut = f"{line[:LONGEST_LINE]}…" if len(line) > LONGEST_LINE else line
            self._lines.append(Line(step, cut))

    def forget_after(self, step: int) -> None:
        while self._lines and self._lines[-1].step > step:
            self._lines.pop()

    def lines(self, until: int | None = None) -> list[str]:
        return [line.text for line in self._lines if until is None or line.step <= until]
