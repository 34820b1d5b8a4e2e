"""What one visitor, and all of them together, may ask of a server."""

import threading
import time
from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from domain.errors import InputError, TidelifeError
from domain.limits import LARGEST_PATTERN_FILE
from domain.validation import complaint_about

KB, MB = 2**10, 2**20


class Refused(TidelifeError):
    """A limit has been reached."""


class Limits(BaseModel):
    """A server's limits. `x_each` counts for one visitor, and `x` for the whole server."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    runs_each: PositiveInt = Field(12, description="worlds open at once")
    runs: PositiveInt = 100
    connections_each: PositiveInt = Field(32, description="open pages")
    connections: PositiveInt = 500
    jobs_each: PositiveInt = Field(3, description="jobs that run at once")
    jobs: PositiveInt = 12
    waiting_each: PositiveInt = Field(32, description="jobs that wait their turn")
    waiting: PositiveInt = 1000
    world_memory_mb: PositiveInt = Field(1024, description="memory of one world")
    memory_mb_each: PositiveInt = Field(2048, description="memory of open worlds")
    memory_mb: PositiveInt = 8192
    saved_each: PositiveInt = Field(500, description="saved worlds and experiments")
    saved: PositiveInt = 50_000
    stored_mb_each: PositiveInt = Field(1024, description="size of all that is saved")
    stored_mb: PositiveInt = 10_240
    messages_each: PositiveInt = Field(400, description="messages and requests a second")
    messages: PositiveInt = 10_000
    message_kb: PositiveInt = Field(256, description="size of a socket message")
    upload_mb: PositiveInt = Field(
        LARGEST_PATTERN_FILE // MB, description="size of an opened or pasted file"
    )
    idle_seconds: PositiveInt = Field(300, description="until an unwatched world leaves memory")

    @classmethod
    def from_settings(cls, settings: Iterable[str]) -> "Limits":
        """Read settings such as `runs_each=4`."""
        pairs = (setting.partition("=") for setting in settings)
        try:
            return cls.model_validate({name.replace("-", "_"): value for name, _, value in pairs})
        except ValidationError as error:
            fault = error.errors()[0]
            known = f"no such limit; there are {', '.join(cls.model_fields)}"
            cause = known if fault["type"] == "extra_forbidden" else complaint_about(fault)
            raise InputError(f"limit {fault['loc'][0]}: {cause}") from None


class Quota:
    """A limit on some amount, for each visitor and in all, that refuses in words."""

    def __init__(self, what: str, each: int, in_all: int, remedy: str) -> None:
        self.what, self.each, self.in_all, self.remedy = what, each, in_all, remedy

    def check(self, yours: float, everyones: float) -> None:
        if yours > self.each:
            raise Refused(f"You have reached the limit of {self.each:,} {self.what}. {self.remedy}")
        if everyones > self.in_all:
            raise Refused(f"This server has reached its limit of {self.in_all:,} {self.what}.")


class Slots:
    """Things that visitors hold for a while, counted against a quota."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._held: Counter[str] = Counter()
        self._lock = threading.RLock()

    def take(self, visitor: str) -> None:
        with self._lock:
            self._quota.check(self._held[visitor] + 1, self._held.total() + 1)
            self._held[visitor] += 1

    def release(self, visitor: str) -> None:
        with self._lock:
            self._held -= Counter([visitor])


class Rate:
    """Events counted against a quota, afresh each second. A refused one does not count."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._second, self._slots = 0, Slots(quota)

    def count(self, visitor: str) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._slots = second, Slots(self._quota)
        self._slots.take(visitor)
