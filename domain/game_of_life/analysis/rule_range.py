"""The least and the greatest isotropic rule, without B0, in which a figure runs the same.

The figure's life settles the fate of each arrangement of neighbours that occurs in it. The least
rule lets all other arrangements die, and the greatest lets them all live.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from domain.game_of_life.board import Board
from domain.game_of_life.board_like import lap_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.rules.hensel import Condition, condition_of, groups_of
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import ALIVE, BIT_OF, BLOCKS, Neighbourhood
from domain.game_of_life.rules.rule import Rule

MOST_CELLS = 400_000  # over all phases
WIDEST = 2**30

Arrangement = tuple[int, Condition]  # 0 or ALIVE for the middle cell, and its neighbours
STEPS, BITS = np.array([*BIT_OF]), np.array([*BIT_OF.values()])


class RuleRange(NamedTuple):
    least: str
    greatest: str


class RuleRangeFinder:
    """Notes the blocks of 3x3 cells that occur in each generation that it is shown."""

    def __init__(self, rule: Rule) -> None:
        self._rule, self._cells_left = rule, MOST_CELLS
        self._blocks = {0}
        transition = rule.transition
        has_plain_edges = rule.edges in (None, "plane") or any(lap_of(rule))
        is_square = isinstance(transition, LifeLike) and not transition.is_hexagonal
        has_b0 = isinstance(transition, LifeLike) and transition.table[0]
        self._can_tell = is_square and has_plain_edges and not has_b0

    def see(self, board: Board) -> None:
        self._cells_left -= board.count()
        if self._cells_left < 0 or (board.bounds and max(board.bounds[2:]) > WIDEST):
            self._can_tell = False
        if self._can_tell:
            self._blocks.update(_blocks_in(board).tolist())

    def found(self) -> RuleRange | None:
        """Return the range, unless the figure is too large or runs in no isotropic rule."""
        if not self._can_tell:
            return None
        table, arrangements = self._rule.transition.tables[0], _arrangements()
        living = {arrangements[block] for block in self._blocks if table[block]}
        dying = {arrangements[block] for block in self._blocks if not table[block]}
        if living & dying:
            return None
        return RuleRange(_spelt(living), _spelt(set(arrangements) - dying))


def _blocks_in(board: Board) -> Integers:
    """Number the block round every cell that is alive or has a live neighbour."""
    corner, cells = board.coordinates()
    middles = (cells[:, None] - STEPS).reshape(-1, 2)
    bits, area = np.tile(BITS, len(cells)), board.rule.area
    for axis, lap in enumerate(lap_of(board.rule)):
        if lap:
            middles[:, axis] %= lap
        elif area:
            first = area[axis] - corner[axis]
            low, high = max(first, -1), min(first + area[axis + 2], WIDEST + 1)
            is_inside = (low <= middles[:, axis]) & (middles[:, axis] < high)
            middles, bits = middles[is_inside], bits[is_inside]
    _, which = np.unique(middles[:, 0] * 2 * WIDEST + middles[:, 1], return_inverse=True)
    return np.flatnonzero(np.bincount(np.bincount(which, bits).astype(np.int64)))


@cache
def _arrangements() -> list[Arrangement]:
    return [(block & ALIVE, condition_of(block, Neighbourhood.MOORE)) for block in range(BLOCKS)]


def _spelt(living: set[Arrangement]) -> str:
    births, survivals = (
        "".join(
            groups_of({each for middle, each in living if middle == state}, Neighbourhood.MOORE)
        )
        for state in (0, ALIVE)
    )
    return f"B{births}/S{survivals}"
