"""The memory of HashLife: a pool of squares that grows up to a cap, and then reclaims itself."""

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError, TidelifeError
from domain.game_of_life.engines.hashlife.background import in_background
from domain.game_of_life.engines.hashlife.collector import Visit, compact, reach
from domain.game_of_life.engines.hashlife.pool import (
    LEAF_SIZE,
    LEAVES,
    NODES,
    Numbers,
    Pool,
    add_squares,
    copy_table,
    new_arena,
    new_pool,
    new_table,
)

Result = TypeVar("Result")

DEFAULT_MEMORY_CAP = 2**30
SMALLEST_MEMORY_CAP = 2**14
BYTES_PER_NODE = 52  # 32 in the arena, 12 in the table and 8 in a visit
FIRST_CAPACITY = 256
SMALL_CAPACITY = 2**16
LARGE_CAPACITY = 2**20
LARGEST_CAPACITY = 2**30
ARENA_HEADROOM = 128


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
        return self._capacity * BYTES_PER_NODE

    @property
    def memory_cap(self) -> int:
        return self._memory_cap

    @memory_cap.setter
    def memory_cap(self, cap: int) -> None:
        if cap < SMALLEST_MEMORY_CAP:
            raise InputError(f"The memory cap must be at least {SMALLEST_MEMORY_CAP:,} bytes.")
        self._memory_cap = int(cap)
        if self.memory_used > cap:
            with self.lock:
                self._collect()

    def hold(self, numbers: ArrayLike) -> Held:
        held = Held(np.array(numbers, np.int32))
        self._held.add(held)
        return held

    def build(self, make: Callable[[], Result]) -> Result:
        """Call `make`, which may `add` squares. No number changes under it; it may be rerun."""
        with self.lock:
            with suppress(_Full):
                return make()
            while True:
                self._collect()
                with suppress(_Full):
                    return make()
                self._relieve()

    def add(self, squares: NDArray[Any]) -> Numbers:
        """The numbers of nodes (rows of 4 quarters) or of leaves (rows of 32 words)."""
        rows = np.ascontiguousarray(squares).astype(np.int32, copy=False)
        numbers, done = np.empty(len(rows), np.int32), 0
        while (done := done + add_squares(self.pool, rows[done:], numbers[done:])) < len(rows):
            self.reserve(LEAF_SIZE)
        return numbers

    def reserve(self, needed: int) -> None:
        """Within `build`, see that there is room for so many nodes."""
        while self._filled + needed > self._capacity:
            if not self._grow():
                raise _Full

    def make_room(
        self, needed: int, while_waiting: Callable[[], None], prefer_collect: bool
    ) -> None:
        """If room is short, grow, or reclaim enough to go on for a while. What is held stays.

        Short steps have little use for old futures, so they are `prefer_collect`: they grow the store
        only if reclaiming frees too little. Call this without the lock. `while_waiting` is called
        often, and may raise.
        """

        def kept(room_for_futures: int) -> int:
            return self.run_locked(partial(self._collect, room_for_futures), while_waiting) + needed

        capacity, crowded = self._capacity, self._limit * 7 // 8
        if self._filled + needed <= capacity:
            return
        if prefer_collect and capacity > SMALL_CAPACITY and kept(capacity // 4) <= capacity // 2:
            return
        if not self.run_locked(self._grow, while_waiting) and kept(self._limit // 2) > crowded:
            while kept(0) > crowded:
                self._relieve()

    def run_locked(
        self, work: Callable[[], Result], while_waiting: Callable[[], object] | None
    ) -> Result:
        """Do work that cannot stop half-way. If it may be long, it gets a thread of its own.

        The caller can then leave it, by raising in `while_waiting`, and must not hold the lock.
        """

        def locked() -> Result:
            with self.lock:
                return work()

        return in_background(locked, while_waiting if self._capacity >= LARGE_CAPACITY else None)

    @property
    def _capacity(self) -> int:
        return len(self.visit.squares)

    @property
    def _limit(self) -> int:
        return min(self._memory_cap // BYTES_PER_NODE, LARGEST_CAPACITY) & -LEAF_SIZE

    @property
    def _filled(self) -> int:
        return self.pool.ends.item(NODES) - LEAF_SIZE * self.pool.ends.item(LEAVES)

    def _relieve(self) -> None:
        if not (self.on_pressure and self.on_pressure()):
            raise OutOfMemory(self._memory_cap)

    def _collect(self, room_for_futures: int = 0) -> int:
        """Keep what is held, and futures until so many nodes are filled. Say how much is kept."""
        holders = [held.numbers.reshape(-1) for held in self._held]
        roots = np.concatenate([np.empty(0, np.int32), *holders])
        count = reach(self.pool.nodes, self.visit, roots, room_for_futures)
        try:
            compact(self.pool, self.visit, count, roots)
        finally:  # Ctrl-C arrives just as a kernel returns, and must not leave old numbers about
            start = 0
            for numbers in holders:
                numbers[:] = roots[start : (start := start + len(numbers))]
        if self._capacity > self._limit:
            capacity = max(self._limit, self._filled + LEAF_SIZE & -LEAF_SIZE)
            self._resize(capacity, arena=capacity)
        return self._filled

    def _grow(self) -> bool:
        if self._capacity >= self._limit:
            return False
        capacity = min(self._capacity * (4 if self._capacity < LARGE_CAPACITY else 2), self._limit)
        arena = len(self.pool.nodes)
        if arena < capacity:  # a large one is costly to copy, and costs nothing until it is used
            headroom = ARENA_HEADROOM if capacity > SMALL_CAPACITY else 1
            arena = min(capacity * headroom, self._limit)
        self._resize(capacity, arena)
        return True

    def _resize(self, capacity: int, arena: int) -> None:
        nodes, leaves, _, ends = old = self.pool
        if arena != len(nodes):
            nodes, leaves = new_arena(arena)
            nodes[: ends[NODES]] = old.nodes[: ends[NODES]]
            leaves[ends[LEAVES] :] = old.leaves[ends[LEAVES] :]
        table = new_table(capacity)
        copy_table(old.table, table)
        self.pool, self.visit = Pool(nodes, leaves, table, ends), _new_visit(capacity)


def _new_visit(capacity: int) -> Visit:
    return Visit(np.empty(capacity, np.int32), np.empty(capacity, np.int32))


_DEFAULT_STORE = Store()


def default_store() -> Store:
    """The store of every board that was not given one."""
    return _DEFAULT_STORE
