"""What the modules behind `Board`'s own methods need of a board, since they cannot import it."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Protocol, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.geometry import Cell, Orientation, Rect
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress


class BoardLike(Protocol):
    @property
    def rule(self) -> Rule: ...
    @property
    def store(self) -> Store: ...
    @property
    def phase(self) -> int: ...
    @property
    def bounds(self) -> Rect | None: ...
    def from_runs(self, runs: ArrayLike, origin: Cell, *, rule: Rule, store: Store) -> Self: ...
    def count(self) -> int: ...
    def coordinates(self) -> tuple[Cell, NDArray[np.int64]]: ...
    def advance(self, generations: int, on_progress: OnProgress | None = None) -> Self: ...
    def at_generation(self, generation: int) -> Self: ...
    def with_rule(self, rule: Rule) -> Self: ...
    def moved_to(self, store: Store) -> Self: ...
    def shifted(self, dx: int, dy: int) -> Self: ...
    def oriented(self, orientation: Orientation) -> Self: ...
    def cropped(self, rect: Rect) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __and__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def __iter__(self) -> Iterator[Cell]: ...


AnyBoard = TypeVar("AnyBoard", bound=BoardLike)


def board_like(model: AnyBoard, cells: NDArray[np.int64], origin: Cell = (0, 0)) -> AnyBoard:
    """Make a board of an array of x, y, with the rule, the store and the phase of another."""
    runs = np.column_stack([cells, np.ones(len(cells), np.int64)])
    board = model.from_runs(runs, origin, rule=model.rule, store=model.store)
    return board.at_generation(model.phase)


def union_of(boards: Iterable[AnyBoard], empty: AnyBoard) -> AnyBoard:
    """Join many boards in pairs, which is far quicker than adding them one by one."""
    level = [empty, *boards]
    while len(level) > 1:
        pairs = zip(level[::2], level[1::2], strict=False)
        level = [one | other for one, other in pairs] + level[len(level) // 2 * 2 :]
    return level[0]


def lap_of(rule: Rule) -> Cell:
    """Return the way round a plain torus or tube, across and down. It is 0 where there is none."""
    return rule.topology.size if rule.topology and rule.topology.is_plain_torus else (0, 0)


def unrolled(board: AnyBoard, margin: int) -> AnyBoard:
    """Lay a board on the endless plane. A torus goes on repeating for a margin all round."""
    flat, area = board.with_rule(board.rule.unbounded()), board.rule.area
    if not area or not any(lap := lap_of(board.rule)):
        return flat
    shifts = product(*({-side, 0, side} for side in lap))
    copies = (flat.shifted(*shift) for shift in shifts)
    return union_of((copy.cropped(area.grown(margin)) for copy in copies), flat)


def rolled_up(cells: AnyBoard, rule: Rule) -> AnyBoard:
    """Put cells of the endless plane within a rule's edges. On a torus they wrap round."""
    (width, height), area, box = lap_of(rule), rule.area, cells.bounds
    if not area or not box:
        return cells.with_rule(rule)
    across = _laps(box.x - area.x, box.width, width)
    down = _laps(box.y - area.y, box.height, height)
    copies = (cells.shifted(-x * width, -y * height) for x, y in product(across, down))
    return union_of((copy.with_rule(rule) for copy in copies), (cells - cells).with_rule(rule))


def _laps(start: int, length: int, lap: int) -> range:
    return range(start // lap, (start + length - 1) // lap + 1) if lap else range(1)
