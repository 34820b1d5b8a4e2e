"""The memory of HashLife: a pool of squares that grows up to a cap, and then reclaims itself.

A full store tries these in turn, and stops at the first that gives it room:

    grow  ->  collect what nothing holds  ->  have its owner drop boards  ->  OutOfMemory
"""

import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError, TidelifeError
from domain.game_of_life.engines.hashlife.background import in_background
from domain.game_of_life.engines.hashlife.collector import Visit, compact, reach
from domain.game_of_life.engines.hashlife.pool import (
    EMPTY,
    FAR_FUTURE,
    LEAF_SIZE,
    LEAVES,
    NODES,
    RULE_BITS,
    Numbers,
    Pool,
    add_squares,
    copy_table,
    new_arena,
    new_pool,
    new_table,
)
from domain.progress import Poll

Result = TypeVar("Result")

DEFAULT_MEMORY_CAP = 2**30
SMALLEST_MEMORY_CAP = 2**14
BYTES_PER_NODE = 52  # 32 in the arena, 12 in the table and 8 in a visit

# Capacities count nodes.
FIRST_CAPACITY = 256
SMALL_CAPACITY = 2**16
LARGE_CAPACITY = 2**20
LARGEST_CAPACITY = 2**30
SMALL_GROWTHS = (4, 2, 1.25)
LARGE_GROWTHS = (2, 1.25)
ARENA_HEADROOM = 128


class OutOfMemory(TidelifeError):
    """A pattern does not fit in its store. Every existing board is still valid.

    `cap` is the store's memory cap, or None if `may_grow` stopped it short of that.
    """

    def __init__(self, cap: int | None) -> None:
        if cap is None:
            reason = "needs more memory, and the server's memory limit has no more room"
        else:
            reason = f"does not fit under the memory cap of {cap / 2**20:.4g} MB"
        super().__init__(f"The pattern {reason}.")


class _Full(Exception):
    """The pool cannot grow, and nothing can be reclaimed until the work in hand is given up."""


class Held:
    """Numbers of squares. While this lives they are kept, and a collection renumbers them."""

    __slots__ = ("__weakref__", "numbers")

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers


class Store:
    """The memory that a family of boards shares, with its own lock and cap.

    Its owner may set two hooks. Either can be called on any thread, and under `lock`.

    - `may_grow` is asked before each growth, with the bytes that `memory_used` would become. After
      a no the store asks for less, and then acts as if it were at its cap, until it is next full.
    - `on_pressure` is called before the store gives up. It should let go of some boards, and say
      whether it did.

    All but these, `as_default`, `memory_cap` and `memory_used` is for the engines, which hold
    `lock` to use it.
    """

    def __init__(self, memory_cap: int = DEFAULT_MEMORY_CAP) -> None:
        self.may_grow: Callable[[int], bool] | None = None
        # A server says no while their kernels are being compiled, so that no step waits for that.
        self.may_use_patches: Callable[[], bool] = lambda: True
        self.on_pressure: Callable[[], bool] | None = None
        self.lock = threading.RLock()
        self.pool, self.visit = new_pool(FIRST_CAPACITY), _new_visit(FIRST_CAPACITY)
        self._held: weakref.WeakSet[Held] = weakref.WeakSet()
        self._rule_numbers: dict[Hashable, int] = {}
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

    @contextmanager
    def as_default(self) -> Iterator[None]:
        """Have this store take the boards that this thread makes or unpickles without one."""
        before = _default_store.set(self)
        try:
            yield
        finally:
            _default_store.reset(before)

    def hold(self, numbers: ArrayLike) -> Held:
        held = Held(np.array(numbers, np.int32))
        self._held.add(held)
        return held

    def number_of(self, rule: Hashable) -> int:
        """Return the number that tags a rule's futures. If numbers run out, forget all futures."""
        if rule not in self._rule_numbers and len(self._rule_numbers) == 1 << RULE_BITS:
            self._rule_numbers.clear()
            self.pool.nodes[: self.pool.ends[NODES], FAR_FUTURE:] = EMPTY
        return self._rule_numbers.setdefault(rule, len(self._rule_numbers))

    def build(self, make: Callable[[], Result]) -> Result:
        """Call `make`, which may `add` squares. No number changes under it; it may be rerun."""
        with self.lock:
            with suppress(_Full):
                return make()
            while True:
                self._collect()
                with suppress(_Full):
                    return make()
                self._drop_boards_or_give_up()

    def add(self, squares: NDArray[Any]) -> Numbers:
        """Return the numbers of nodes (rows of 4 quarters) or of leaves (rows of 32 words)."""
        rows = np.ascontiguousarray(squares).astype(np.int32, copy=False)
        numbers, done = np.empty(len(rows), np.int32), 0
        while (done := done + add_squares(self.pool, rows[done:], numbers[done:])) < len(rows):
            self.reserve(LEAF_SIZE)
        return numbers

    def reserve(self, needed: int) -> None:
        """Within `build`, see that there is room for so many nodes."""
        while not self._has_room(needed):
            has_grown = self._grow_if_allowed()
            if not has_grown:
                raise _Full

    def make_room(self, needed: int, while_waiting: Poll, prefer_collect: bool) -> None:
        """If room is short, grow, or reclaim enough to go on for a while. What is held stays.

        Short steps have little use for old futures, so they `prefer_collect`: they grow the store
        only if collecting frees too little. Call this without the lock. `while_waiting` is called
        often, and may raise.
        """
        if self._has_room(needed):
            return
        capacity = self._capacity
        if prefer_collect and capacity > SMALL_CAPACITY:
            kept = self.run_locked(partial(self._collect, capacity // 4), while_waiting)
            if kept + needed <= capacity // 2:
                return
        has_grown = self.run_locked(self._grow_if_allowed, while_waiting)
        if not has_grown:
            self._reclaim(needed, while_waiting)

    def run_locked(self, work: Callable[[], Result], while_waiting: Poll | None) -> Result:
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
        """The capacity that the cap allows."""
        return _in_whole_leaves(min(self._memory_cap // BYTES_PER_NODE, LARGEST_CAPACITY))

    @property
    def _filled(self) -> int:
        return self.pool.ends.item(NODES) - LEAF_SIZE * self.pool.ends.item(LEAVES)

    def _has_room(self, needed: int) -> bool:
        return self._filled + needed <= self._capacity

    def _allowed_growth(self) -> int | None:
        """Return the best capacity to grow to that both the cap and the owner allow."""
        may_grow = self.may_grow
        for capacity in _next_capacities(self._capacity, self._limit):
            if may_grow is None or may_grow(capacity * BYTES_PER_NODE):
                return capacity
        return None

    def _grow_if_allowed(self) -> bool:
        capacity = self._allowed_growth()
        if capacity is None:
            return False
        self._resize(capacity, _arena_for(self.pool, capacity, self._limit))
        return True

    def _reclaim(self, needed: int, while_waiting: Poll) -> None:
        """Free an eighth of the store: of garbage, then of futures, then of the owner's boards."""
        room = min(self._capacity, self._limit)
        most_kept = room * 7 // 8 - needed
        kept = self.run_locked(partial(self._collect, room // 2), while_waiting)
        if kept > most_kept:
            kept = self.run_locked(self._collect, while_waiting)
        while kept > most_kept:
            self._drop_boards_or_give_up()
            kept = self.run_locked(self._collect, while_waiting)

    def _drop_boards_or_give_up(self) -> None:
        has_dropped = self.on_pressure() if self.on_pressure else False
        if not has_dropped:
            is_at_cap = self._capacity >= self._limit
            raise OutOfMemory(self._memory_cap if is_at_cap else None)

    def _collect(self, room_for_futures: int = 0) -> int:
        """Keep what is held, and futures up to `room_for_futures` nodes. Return the nodes kept."""
        holders = [held.numbers.reshape(-1) for held in self._held]
        roots = np.concatenate([np.empty(0, np.int32), *holders])
        count = reach(self.pool.nodes, self.visit, roots, room_for_futures)
        try:
            compact(self.pool, self.visit, count, roots)
        finally:  # Ctrl-C arrives just as a kernel returns, and must not leave old numbers about
            _share_out(roots, holders)
        if self._capacity > self._limit:
            self._shrink()
        return self._filled

    def _shrink(self) -> None:
        """Come down to a cap that was lowered, or as near to it as what is kept allows."""
        capacity = max(self._limit, _in_whole_leaves(self._filled + LEAF_SIZE))
        self._resize(capacity, arena=capacity)

    def _resize(self, capacity: int, arena: int) -> None:
        self.pool, self.visit = _resized(self.pool, capacity, arena), _new_visit(capacity)


def _share_out(roots: Numbers, holders: list[Numbers]) -> None:
    """Copy each holder's part of the renumbered roots back to it."""
    end = 0
    for numbers in holders:
        start, end = end, end + len(numbers)
        numbers[:] = roots[start:end]


def _new_visit(capacity: int) -> Visit:
    return Visit(np.empty(capacity, np.int32), np.empty(capacity, np.int32))


_SHARED_STORE = Store()
_default_store = ContextVar("default_store", default=_SHARED_STORE)


def default_store() -> Store:
    """Return the store of every board that was not given one."""
    return _default_store.get()


def _in_whole_leaves(nodes: float) -> int:
    return int(nodes) // LEAF_SIZE * LEAF_SIZE


def _next_capacities(capacity: int, limit: int) -> list[int]:
    """List the capacities that a full pool could grow to, the best first. None pass `limit`."""
    growths = SMALL_GROWTHS if capacity < LARGE_CAPACITY else LARGE_GROWTHS
    sizes = {min(_in_whole_leaves(capacity * growth), limit) for growth in growths}
    return sorted((size for size in sizes if size > capacity), reverse=True)


def _arena_for(pool: Pool, capacity: int, limit: int) -> int:
    """Choose the arena's size. It grows early: copying is costly, and unused memory is free."""
    if len(pool.nodes) >= capacity:
        return len(pool.nodes)
    headroom = ARENA_HEADROOM if capacity > SMALL_CAPACITY else 1
    return min(capacity * headroom, limit)


def _resized(pool: Pool, capacity: int, arena: int) -> Pool:
    """Move the squares to a new pool, under the same numbers. Do not use the old one again."""
    nodes, leaves, _, ends = pool
    if arena != len(nodes):
        nodes, leaves = new_arena(arena)
        nodes[: ends[NODES]] = pool.nodes[: ends[NODES]]
        leaves[ends[LEAVES] :] = pool.leaves[ends[LEAVES] :]
    table = new_table(capacity)
    copy_table(pool.table, table)
    return Pool(nodes, leaves, table, ends)
