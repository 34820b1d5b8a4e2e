"""What a world has to say about the last few things that were done to it."""

import secrets
from collections.abc import Callable, Container
from time import monotonic
from typing import NamedTuple

SECONDS_TO_READ = 12


class Notice(NamedTuple):
    id: int
    text: str
    entry: int | None  # of undo. Once that is undone, the notice is no longer true
    button: str | None  # which undoes that entry


class Notices:
    """A world's current notices. A new one takes the place of the last on its topic."""

    def __init__(self) -> None:
        self._by_topic: dict[str, tuple[Notice, float]] = {}

    def post(self, topic: str, text: str, entry: int | None, button: str | None) -> None:
        self.withdraw(topic)
        notice = Notice(secrets.randbits(53), text, entry, button)
        self._by_topic[topic] = notice, monotonic() + SECONDS_TO_READ

    def withdraw(self, topic: str) -> None:
        self._by_topic.pop(topic, None)

    def withdraw_about(self, entries: Container[int]) -> None:
        self.current(lambda entry: entry not in entries)

    def current(self, is_done: Callable[[int], object]) -> list[Notice]:
        """Withdraw the notices that are old or whose entry has been undone, and give the rest."""
        for topic, (notice, read_by) in [*self._by_topic.items()]:
            if monotonic() > read_by or (notice.entry is not None and not is_done(notice.entry)):
                self.withdraw(topic)
        return [notice for notice, _ in self._by_topic.values()]
