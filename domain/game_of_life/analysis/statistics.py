"""The numbers of a figure that repeats: heat, rotor and stator, mod, size, and range of rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import zip_longest
from operator import or_

import numpy as np

from domain.game_of_life.analysis.periods import ORIGIN
from domain.game_of_life.analysis.rule_range import RuleRange, RuleRangeFinder
from domain.game_of_life.analysis.torus import unwrapped
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Motion

MOST_CELLS_TURNED = 200_000
WIDEST_TURNED = 2**60


@dataclass(frozen=True)
class Statistics:
    """What one period of a figure shows. A ship has no rotor and no stator."""

    heat: float  # the mean number of cells that change in a generation
    mod: int | None  # the fewest generations until it is itself again, shifted, turned or flipped
    min_population: int
    max_population: int
    bounding_box: tuple[int, int]  # round all its phases, or the largest that a ship's needs
    rule_range: RuleRange | None
    rotor: Board | None  # the cells that change
    stator: Board | None  # the cells that are alive and never change


def statistics_of(life: Iterable[Board], period: int, is_ship: bool) -> Statistics:
    """Measure a figure from its generations, of which it takes one more than the period."""
    generations = iter(life)
    first = board = next(generations)
    rules, mods = RuleRangeFinder(first.rule), _ModFinder(first, period)
    changes, rotor, populations, boxes = 0, first - first, [], []
    for generation, later in zip(range(1, period + 1), generations, strict=False):
        changed = _changed_cells(board, later)
        changes += changed.count()
        rotor = rotor if is_ship else rotor | changed
        populations.append(board.count())
        boxes.append(board.bounds or ORIGIN)
        rules.see(board)
        mods.see(generation, later)
        board = later
    if not is_ship:
        boxes = [unwrapped(first | rotor).bounds or ORIGIN]
    return Statistics(
        heat=changes / period,
        mod=mods.mod,
        min_population=min(populations),
        max_population=max(populations),
        bounding_box=(max(box.width for box in boxes), max(box.height for box in boxes)),
        rule_range=rules.found(),
        rotor=None if is_ship else rotor,
        stator=None if is_ship else first - rotor,
    )


def _changed_cells(before: Board, after: Board) -> Board:
    if before.rule.states == 2:
        return before ^ after
    empty = before - before
    pairs = zip_longest(before.layers(), after.layers(), fillvalue=empty)
    return reduce(or_, (one ^ other for one, other in pairs), empty)


class _ModFinder:
    """Watches for the first generation that is a turned or flipped copy of the start."""

    def __init__(self, first: Board, period: int) -> None:
        self._first, self._period = first, period
        self.mod: int | None = period

    def see(self, generation: int, board: Board) -> None:
        if self.mod is None or generation >= self.mod or self._period % generation:
            return
        if board.count() != self._first.count() or board.phase != self._first.phase:
            return
        if not (_can_be_turned(board) and _can_be_turned(self._first)):
            self.mod = None
            return
        motions = board.rule.transition.symmetries
        if _shape_of(self._first, Motion((1, 0), (0, 1))) in (_shape_of(board, m) for m in motions):
            self.mod = generation


def _can_be_turned(board: Board) -> bool:
    box = board.bounds or ORIGIN
    return board.count() <= MOST_CELLS_TURNED and max(box[2:]) <= WIDEST_TURNED


def _shape_of(board: Board, motion: Motion) -> bytes:
    """Spell a figure's cells and states after a turn or flip, wherever it lies."""
    figure = unwrapped(board)
    xs, ys = motion.apply(*figure.coordinates()[1].T)
    cells = np.stack([xs - xs.min(), ys - ys.min(), figure.states()])
    return cells[:, np.lexsort(cells)].tobytes()
