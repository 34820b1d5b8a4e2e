"""Random draws for species written in Python, from the ocean's own generator."""

from collections.abc import Iterable, MutableSequence, Sequence
from statistics import NormalDist
from typing import Any, TypeVar

from domain.errors import InputError
from domain.ocean.model.generator import SPAN
from domain.ocean.model.kernel_calls import DRAW
from domain.ocean.scripting.object_cache import ObjectCache

Item = TypeVar("Item")

NORMAL = NormalDist()


class Generator:
    """Random draws like those of Python's `random`, which a seed repeats and a rewind takes back.

    Each call is one draw; `shuffle` and `sample` take one for each item that they place.
    """

    def __init__(self, cache: ObjectCache) -> None:
        self._cache = cache

    def randrange(self, stop: int) -> int:
        if not 1 <= stop <= SPAN:
            raise InputError(f"a draw needs 1 to {SPAN:,} things to choose from, not {stop}")
        return self._cache.perform(DRAW, 0, int(stop))

    def randint(self, a: int, b: int) -> int:
        """Draw a whole number from `a` to `b`, both included."""
        return a + self.randrange(b - a + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        if 1 <= (count := len(items)) <= SPAN:  # spare the commonest draw a call
            return items[self._cache.perform(DRAW, 0, count)]
        return items[self.randrange(count)]

    def random(self) -> float:
        return self._cache.perform(DRAW, 0, SPAN) / SPAN

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * NORMAL.inv_cdf((self.randrange(SPAN) + 0.5) / SPAN)

    def shuffle(self, items: MutableSequence[Any]) -> None:
        self._bring_to_front(items, len(items))

    def sample(self, population: Iterable[Item], k: int) -> list[Item]:
        items = list(population)
        if not 0 <= k <= len(items):
            raise InputError(f"a sample of {k} cannot be taken from {len(items)} things")
        self._bring_to_front(items, k)
        return items[:k]

    def _bring_to_front(self, items: MutableSequence[Any], count: int) -> None:
        for nth in range(count):
            other = nth + self.randrange(len(items) - nth)
            items[nth], items[other] = items[other], items[nth]
