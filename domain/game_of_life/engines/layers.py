"""Cells of many states as a few sets of cells, so that all that a set can do serves them too.

The first set is the live cells: those whose state is not 0. The others are the binary digits of
the state less 1, the lowest first. Empty ones at the end are left out, so two states need only
the first.
"""

from collections.abc import Callable, Iterable
from functools import cache
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError
from domain.game_of_life.engines import cells as sets
from domain.game_of_life.engines.cells import Cells
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.matrix.matrix import Matrix, Operator
from domain.game_of_life.geometry import Cell, Rect

States = NDArray[np.uint8]


class Layers(NamedTuple):
    live: Cells
    digits: tuple[Cells, ...] = ()

    @staticmethod
    def of(cells: Iterable[Cells]) -> "Layers":
        live, *digits = cells
        while digits and digits[-1].is_empty:
            digits.pop()
        return Layers(live, tuple(digits))

    @staticmethod
    def from_states(given: ArrayLike, origin: Cell, states: int) -> "Layers":
        grid = np.asarray(given)
        is_whole = grid.dtype.kind in "iub"
        if not is_whole or not 0 <= grid.min(initial=0) <= grid.max(initial=0) < states:
            raise InputError(f"In this rule a state is a whole number from 0 to {states - 1}.")
        indices = grid * 1  # booleans would index as a mask
        return Layers.of(sets.from_bitmap(member[indices], origin) for member in members(states))

    @property
    def all(self) -> tuple[Cells, ...]:
        return self.live, *self.digits

    def weighted(self) -> list[tuple[int, Cells]]:
        """Pair each layer with what it adds to the state of its cells, the weight first."""
        return [(1, self.live), *((1 << n, cells) for n, cells in enumerate(self.digits))]

    def each(self, change: Callable[..., Cells], *arguments: Any) -> "Layers":
        """Apply the same change to every layer."""
        if not self.digits:
            return Layers(change(self.live, *arguments))
        return Layers.of(change(cells, *arguments) for cells in self.all)

    def state(self, x: int, y: int) -> int:
        return sum(weight * cells.holds(x, y) for weight, cells in self.weighted())

    def states_in(self, window: Rect) -> States:
        grid = np.zeros((window.height, window.width), np.uint8)
        for weight, cells in self.weighted():
            rows = sets.picture(cells, window, 0)
            grid += weight * np.unpackbits(rows, axis=1, count=window.width, bitorder="little")
        return grid

    def listed_states(self) -> States:
        """Return the state of each live cell, in the order of `coordinates`."""
        if not self.digits:
            return np.ones(sets.listable_population(self.live), np.uint8)
        origin, live = sets.coordinates(self.live)
        parts = [live, *(cells.coordinates(origin) for cells in self.digits)]
        weights = np.repeat([weight for weight, _ in self.weighted()], [*map(len, parts)])
        order = np.lexsort(np.concatenate(parts).T)  # stable, so each live cell leads its digits
        return np.add.reduceat(weights[order], np.flatnonzero(order < len(live))).astype(np.uint8)

    def painted(self, state: int) -> "Layers":
        bits = range((state - 1).bit_length())
        digits = (self.live if state - 1 >> n & 1 else Matrix.empty() for n in bits)
        return Layers.of([self.live, *digits])

    def combined(self, other: "Layers", operator: Operator, store: Store) -> "Layers":
        """Combine cell by cell. A cell of both has the other's state under `|`, ours under `&`."""
        live = sets.combined(self.live, other.live, operator, store)
        if not self.digits and not other.digits:
            return Layers(live)
        mine = live if operator is and_ else sets.combined(self.live, other.live, without, store)
        theirs = sets.combined(live, mine, without, store)
        digits = []
        for n in range(max(len(self.digits), len(other.digits))):
            kept = sets.combined(self._digit(n), mine, and_, store)
            added = sets.combined(other._digit(n), theirs, and_, store)
            digits.append(sets.combined(kept, added, or_, store))
        return Layers.of([live, *digits])

    def limited(self, states: int, store: Store) -> "Layers":
        """Replace each state that a rule of so many `states` lacks by its last one."""
        if 2 ** len(self.digits) < states:
            return self
        too_high: Cells = Matrix.empty()
        for n in range(len(self.digits)):  # compare with the last, from the lowest digit up
            operator = and_ if states - 2 >> n & 1 else or_
            too_high = sets.combined(too_high, self.digits[n], operator, store)
        if too_high.is_empty:
            return self
        return self.combined(Layers(too_high).painted(states - 1), or_, store)

    def equals(self, other: "Layers") -> bool:
        is_alike = len(self.digits) == len(other.digits)
        return is_alike and all(map(sets.are_equal, self.all, other.all))

    def _digit(self, n: int) -> Cells:
        return self.digits[n] if n < len(self.digits) else Matrix.empty()


@cache
def members(states: int) -> NDArray[np.bool_]:
    """Return the table [layer, state] of whether a layer holds the cells of that state."""
    every = np.arange(256)
    digits = [(every - 1 >> n & 1) * every for n in range((states - 2).bit_length())]
    return np.array([every, *digits]) > 0


def without(mine: Any, theirs: Any) -> Any:
    return mine & ~theirs
