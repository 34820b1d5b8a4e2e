"""The memory that open worlds and jobs have been promised. Whoever is to grow asks first."""

import threading
from collections.abc import Hashable

from webapp.limits import MB, Limits, Quota

LEAST_MEMORY = 16 * MB
BYTES_OF_A_PROCESS = 150 * MB  # for whatever needs one to itself


class MemoryLedger:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        remedy = "Close one of your other worlds, or make this one smaller."
        self._quota = Quota("MB of memory", limits.memory_mb_each, limits.memory_mb, remedy)
        self._held: dict[Hashable, tuple[str, int]] = {}  # by holder: its owner, and the bytes
        self._lock = threading.RLock()

    @property
    def most_for_one(self) -> int:
        limits = self._limits
        return min(limits.world_memory_mb, limits.memory_mb_each, limits.memory_mb) * MB

    def left(self, owner: str, apart_from: Hashable = None) -> int:
        """Give the most that a new world or a job of this owner's could have."""
        return min(max(self._room(owner, apart_from), LEAST_MEMORY), self.most_for_one)

    def is_own_limit(self, holder: Hashable, owner: str, size: int) -> bool:
        """Whether the owner's limit stands in the way, and not only the server's."""
        return self._totals(owner, holder)[0] + size > self._quota.each * MB

    def reserve(self, holder: Hashable, owner: str, least: int, wanted: int = 0) -> int:
        """Replace what a holder has by `least`, or as near to `wanted` as fits, or else refuse."""
        with self._lock:
            if least > self._held.get(holder, (owner, 0))[1]:
                own, everyones = self._totals(owner, holder)
                self._quota.check((own + least) / MB, (everyones + least) / MB)
            granted = max(least, min(wanted, self._room(owner, holder)))
            self._held[holder] = owner, granted
            return granted

    def charge_to(self, holder: Hashable, owner: str) -> None:
        """Count what a holder has as another visitor's, whatever that one's limit."""
        with self._lock:
            if holder in self._held:
                self._held[holder] = owner, self._held[holder][1]

    def release(self, holder: Hashable) -> None:
        with self._lock:
            self._held.pop(holder, None)

    def _room(self, owner: str, apart_from: Hashable) -> int:
        own, everyones = self._totals(owner, apart_from)
        return min(self._quota.each * MB - own, self._quota.in_all * MB - everyones)

    def _totals(self, owner: str, apart_from: Hashable) -> tuple[int, int]:
        with self._lock:
            others = [held for holder, held in self._held.items() if holder is not apart_from]
        own = sum(size for whose, size in others if whose == owner)
        return own, sum(size for _, size in others)
