"""The memory of HashLife: a pool of squares that grows up to a cap, and then reclaims itself."""

import threading
import weakref
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError, TidelifeError
from domain.game_of_life.engines.collector import Visit, compact, reach
from domain.game_of_life.engines.pool import (
    LEAF_SIZE,
    LEAVES,
    NODES,
    Numbers,
    add_squares,
    copy_table,
    new_pool,
)

Result = TypeVar("Result")

DEFAULT_MEMORY_CAP = 2**30
SMALLEST_MEMORY_CAP = 2**14
BYTES_PER_NODE = 52  # 32 in the arena, 12 in the table and 8 in a visit
FIRST_CAPACITY = 256
LARGEST_CAPACITY = 2**30


class OutOfMemory(TidelifeError):
    """A pattern does not fit under the memory cap. Every existing board is still valid."""

    def __init__(self, cap: int) -> None:
        super().__init__(f"The pattern does not fit under the memory cap of {cap / 2**20:.4g} MB.")


class _Full(Exception):
    """The pool cannot grow, and nothing can be reclaimed until the work in hand is given up."""


class Held:
    """Numbers of squares. While this lives they are kept, and a collection renumbers them."""

    __slots__ = ("__weakref__", "numbers")

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers


class Store:
    """The memory that a family of boards shares, with its own lock and cap.

    `on_pressure`, if set, is called before the store gives up. It should let go of some boards,
    and say whether it did. All but `memory_cap`, `memory_used` and that is for the engines, which
    hold `lock` while they use it.
    """

    def __init__(self, memory_cap: int = DEFAULT_MEMORY_CAP) -> None:
        self.on_pressure: Callable[[], bool] | None = None
        self.lock = threading.RLock()
        self.pool, self.visit = new_pool(FIRST_CAPACITY), _new_visit(FIRST_CAPACITY)
        self._held: weakref.WeakSet[Held] = weakref.WeakSet()
        self.memory_cap = memory_cap

    @property
    def memory_used(self) -> int:
        return len(self.pool.nodes) * BYTES_PER_NODE

    @property
    def memory_cap(self) -> int:
        return self._memory_cap

    @memory_cap.setter
    def memory_cap(self, cap: int) -> None:
        if cap < SMALLEST_MEMORY_CAP:
            raise InputError(f"The memory cap must be at least {SMALLEST_MEMORY_CAP:,} bytes.")
        with self.lock:
            self._memory_cap = int(cap)
            if self.memory_used > cap:
                self._collect(with_futures=False)

    def hold(self, numbers: ArrayLike) -> Held:
        held = Held(np.array(numbers, np.int32))
        self._held.add(held)
        return held

    def build(self, make: Callable[[], Result]) -> Result:
        """Call `make`, which may `add` squares. No number changes under it; it may be rerun."""
        with self.lock:
            collections = self._ever_harder_collections()
            while True:
                try:
                    return make()
                except _Full:
                    next(collections)

    def add(self, squares: NDArray[Any]) -> Numbers:
        """The numbers of nodes (rows of 4 quarters) or of leaves (rows of 32 words)."""
        rows = np.ascontiguousarray(squares).astype(np.int32, copy=False)
        numbers, done = np.empty(len(rows), np.int32), 0
        while (done := done + add_squares(self.pool, rows[done:], numbers[done:])) < len(rows):
            self.reserve(LEAF_SIZE)
        return numbers

    def reserve(self, needed: int) -> None:
        """Within `build`, see that there is room for so many nodes."""
        while self._filled + needed > len(self.pool.nodes):
            if not self._grow():
                raise _Full

    def make_room(self, needed: int) -> None:
        """If room is short, grow, or reclaim enough to go on for a while. What is held stays."""
        if self._filled + needed <= len(self.pool.nodes) or self._grow():
            return
        self._collect(with_futures=True)
        if self._filled + needed > self._limit // 2:
            for _ in self._ever_harder_collections():
                if self._filled + needed <= self._limit * 7 // 8:
                    return

    @property
    def _limit(self) -> int:
        return min(self._memory_cap // BYTES_PER_NODE, LARGEST_CAPACITY) & -LEAF_SIZE

    @property
    def _filled(self) -> int:
        return self.pool.ends.item(NODES) - LEAF_SIZE * self.pool.ends.item(LEAVES)

    def _ever_harder_collections(self) -> Iterator[None]:
        while True:
            self._collect(with_futures=False)
            yield
            if not (self.on_pressure and self.on_pressure()):
                raise OutOfMemory(self._memory_cap)

    def _collect(self, with_futures: bool) -> None:
        holders = [held.numbers.reshape(-1) for held in self._held]
        roots = np.concatenate([np.empty(0, np.int32), *holders])
        count = reach(self.pool.nodes, self.visit, roots, with_futures)
        try:
            compact(self.pool, self.visit, count, roots)
        finally:  # Ctrl-C arrives just as a kernel returns, and must not leave old numbers about
            start = 0
            for numbers in holders:
                numbers[:] = roots[start : (start := start + len(numbers))]
        if len(self.pool.nodes) > self._limit:
            self._resize(max(self._limit, self._filled + LEAF_SIZE & -LEAF_SIZE))

    def _grow(self) -> bool:
        capacity = len(self.pool.nodes)
        if capacity >= self._limit:
            return False
        self._resize(min(capacity * (4 if capacity < 2**20 else 2), self._limit))
        return True

    def _resize(self, capacity: int) -> None:
        old, new = self.pool, new_pool(capacity)
        new.ends[:] = next_node, next_leaf = old.ends
        new.nodes[:next_node] = old.nodes[:next_node]
        new.leaves[next_leaf:] = old.leaves[next_leaf:]
        copy_table(old.table, new.table)
        self.pool, self.visit = new, _new_visit(capacity)


def _new_visit(capacity: int) -> Visit:
    return Visit(np.empty(capacity, np.int32), np.empty(capacity, np.int32))


_DEFAULT_STORE = Store()


def default_store() -> Store:
    """The store of every board that was not given one."""
    return _DEFAULT_STORE
