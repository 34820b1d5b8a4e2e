"""Class codes, and the throttle that keeps anyone from finding one by guessing."""

import secrets
import threading
import time
import unicodedata
from collections import OrderedDict
from collections.abc import Callable
from math import ceil

from domain.words import counted
from webapp.limits import Refused
from webapp.storage.classes import SchoolClass

SYMBOLS = "CDFGHJKMNPQRTVWXY34679"  # no vowels, to spell no word, and none that looks like another
LENGTH = 6
MOST_REMEMBERED = 10_000


def new_code() -> str:
    return "".join(secrets.choice(SYMBOLS) for _ in range(LENGTH))


def code_in(typed: str) -> str:
    """Read a code in any letter case or width, with any spaces and dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


class Allowance:
    """So many mistakes at once for each key, and then one more at every interval."""

    def __init__(self, at_once: int, interval: float) -> None:
        self._at_once, self._interval = at_once, interval
        self._whole_again_at: OrderedDict[str, float] = OrderedDict()

    def seconds_to_wait(self, key: str, now: float) -> float:
        owed = self._whole_again_at.get(key, now) - now
        return max(owed - (self._at_once - 1) * self._interval, 0)

    def spend(self, key: str, now: float) -> None:
        self._whole_again_at[key] = max(self._whole_again_at.pop(key, now), now) + self._interval
        if len(self._whole_again_at) > MOST_REMEMBERED:
            self._whole_again_at.popitem(last=False)


class CodeThrottle:
    """Wrong codes count against the browser and against its address. Right ones count for nothing.

    A browser must soon wait for seconds. An address may be a whole room's, so its allowance is
    large and comes back at once, and a code that has been right from there is never held up.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._of_visitors = Allowance(at_once=6, interval=10)
        self._of_addresses = Allowance(at_once=100, interval=0.2)
        self._known: OrderedDict[tuple[str, str], None] = OrderedDict()
        self._lock = threading.Lock()

    def try_code(
        self, code: str, visitor: str, address: str, find: Callable[[str], SchoolClass | None]
    ) -> SchoolClass | None:
        """Look a code up with `find`, unless too many wrong ones have come from there."""
        with self._lock:
            now = self._clock()
            self._check(code, visitor, address, now)
            if found := find(code):
                self._known[address, code] = None
                if len(self._known) > MOST_REMEMBERED:
                    self._known.popitem(last=False)
            else:
                self._of_visitors.spend(visitor, now)
                self._of_addresses.spend(address, now)
            return found

    def _check(self, code: str, visitor: str, address: str, now: float) -> None:
        wait = self._of_visitors.seconds_to_wait(visitor, now)
        if (address, code) not in self._known:
            wait = max(wait, self._of_addresses.seconds_to_wait(address, now))
        if wait:
            raise Refused(f"Too many wrong codes. Try again in {counted(ceil(wait), 'second')}.")
