"""The changes that were made to a run, as a value that is cheap to extend and to keep."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from domain.errors import InputError
from domain.ocean.run.changes import Change, EditOcean, EditSpecies

MAX_LOG_SIZE = 500_000  # a painted cell counts 1 and a change 10
BYTES_PER_LOG_UNIT = 140
PAGE_LENGTH = 128


@contextmanager
def naming_change(number: int) -> Iterator[None]:
    """Make an error say which change of a recorded run it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"run.changes, number {number}: {error}") from None


@dataclass(frozen=True)
class LoggedChange:
    step: int  # it was made after this step and before the next
    change: Change
    description: str

    @property
    def is_reload(self) -> bool:
        if isinstance(self.change, EditOcean):
            return self.change.is_reload
        return isinstance(self.change, EditSpecies) and self.change.python is not None

    def to_dict(self) -> dict[str, Any]:
        fields = self.change.model_dump(mode="json", exclude_none=True)
        return {"step": self.step, "description": self.description} | fields

    @cached_property
    def json(self) -> str:
        return json.dumps(self.to_dict(), separators=(",", ":"))


@dataclass(frozen=True, eq=False)
class Page:
    entries: tuple[LoggedChange, ...]

    @cached_property
    def size(self) -> int:
        return sum(entry.change.size for entry in self.entries)

    @property
    def nbytes(self) -> int:
        return self.size * BYTES_PER_LOG_UNIT


@dataclass(frozen=True, eq=False)
class Log:
    """An immutable list of changes, in pages that later logs share. All but the last are full."""

    pages: tuple[Page, ...] = ()

    @staticmethod
    def of(entries: Iterable[LoggedChange]) -> "Log":
        listed = tuple(entries)
        starts = range(0, len(listed), PAGE_LENGTH)
        return Log(tuple(Page(listed[start : start + PAGE_LENGTH]) for start in starts))

    def __len__(self) -> int:
        if not self.pages:
            return 0
        return (len(self.pages) - 1) * PAGE_LENGTH + len(self.pages[-1].entries)

    def __getitem__(self, nth: int) -> LoggedChange:
        page, line = divmod(nth, PAGE_LENGTH)
        return self.pages[page].entries[line]

    def __iter__(self) -> Iterator[LoggedChange]:
        return chain.from_iterable(page.entries for page in self.pages)

    @property
    def size(self) -> int:
        return sum(page.size for page in self.pages)

    @property
    def nbytes(self) -> int:
        return self.size * BYTES_PER_LOG_UNIT

    def first(self, count: int) -> "Log":
        if count >= len(self):
            return self
        whole, rest = divmod(count, PAGE_LENGTH)
        return Log(self.pages[:whole] + Log.of(self.pages[whole].entries[:rest]).pages)

    def with_entry(self, nth: int, entry: LoggedChange) -> "Log":
        """Return the log with its nth entry replaced, or appended if `nth` is the log's length."""
        page, line = divmod(nth, PAGE_LENGTH)
        old = self.pages[page].entries if page < len(self.pages) else ()
        new = Page((*old[:line], entry, *old[line + 1 :]))
        return Log((*self.pages[:page], new, *self.pages[page + 1 :]))
