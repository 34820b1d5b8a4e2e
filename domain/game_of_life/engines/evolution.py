"""Advancing cells by any number of generations, on whichever engine is the faster."""

from collections.abc import Callable
from functools import partial
from math import log2
from operator import index

from domain.errors import InputError
from domain.game_of_life.engines.cells import Cells, are_equal, as_matrix, as_tree, is_compact
from domain.game_of_life.engines.hashlife.jump import jumped
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.limits import MAX_JUMP
from domain.game_of_life.engines.matrix.matrix import Matrix, tiles_in
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.rule import Rule

OnProgress = Callable[[float], object]

LONGEST_STRIDE = 64  # generations in one call of the matrix kernel
TILE_STEPS_IN_A_STRIDE = 2**17
SHORT_JUMP = 64
FAR_JUMP = 2**32
FEW_TILE_STEPS = 2**14
CELLS_IN_A_CROWDED_TILE = 64


def advanced(
    cells: Cells, rule: Rule, store: Store, generations: int, on_progress: OnProgress | None
) -> Cells:
    generations = _checked(generations)
    journey = _Journey(generations, on_progress)
    if rule.area:
        return _on_bounded_board(as_matrix(cells), rule, rule.area, journey)
    if isinstance(cells, Tree) and 0 < generations <= SHORT_JUMP:
        cells.measure(on_progress and partial(journey.report, 0))  # for the choice of engine
    while journey.left and _matrix_is_faster(cells, store, journey.left):
        matrix = as_matrix(cells)
        stride = min(journey.left, _stride(matrix.frame))
        cells = matrix.stepped(rule, stride)
        journey.go(stride)
    if journey.left and (isinstance(cells, Tree) or cells.population):
        return _by_hashlife(as_tree(cells, store), rule, journey)
    return cells


class _Journey:
    """The generations that are left, and the telling of progress."""

    def __init__(self, generations: int, on_progress: OnProgress | None) -> None:
        self.total = self.left = generations
        self._on_progress, self._told = on_progress, 0.0

    def go(self, generations: int) -> None:
        self.left -= generations
        if self.left:
            self.report(0, 0)

    def report(self, leg: int, fraction: float) -> None:
        """Tell that a fraction of the next `leg` generations is done."""
        if self._on_progress:
            done = self._share(self.total - self.left + leg * fraction)
            self._told = min(max(self._told, done), 1.0)
            self._on_progress(self._told)

    def _share(self, generations: float) -> float:
        """Only a regular pattern ends a far jump, and each doubling takes it about as long."""
        if self.total > FAR_JUMP:
            return log2(1 + generations) / log2(self.total)
        return generations / self.total


def _checked(generations: int) -> int:
    try:
        if 0 <= index(generations) <= MAX_JUMP:
            return index(generations)
    except TypeError:
        pass
    raise InputError("A board advances by a whole number of generations, from 0 to 2**1000.")


def _matrix_is_faster(cells: Cells, store: Store, generations: int) -> bool:
    """HashLife pays only where the past repeats itself, or where space is mostly empty."""
    if isinstance(cells, Tree):
        box = cells.bounds if generations <= SHORT_JUMP else None
        return box is not None and is_compact(box, cells.population, store)
    if not (box := cells.bounds) or not is_compact(box, cells.population, store, leeway=2):
        return False
    return generations <= SHORT_JUMP or generations <= _worth_stepping(box, cells.population)


def _worth_stepping(box: Rect, population: int) -> int:
    """The longest jump of a matrix that either costs next to nothing, or is likely all chaos."""
    cheap = FEW_TILE_STEPS // tiles_in(box.grown(LONGEST_STRIDE))
    is_crowded = population >= CELLS_IN_A_CROWDED_TILE * tiles_in(box)
    return max(cheap, min(box.width, box.height) if is_crowded else 0)


def _stride(bounds: Rect) -> int:
    return max(1, min(LONGEST_STRIDE, TILE_STEPS_IN_A_STRIDE // tiles_in(bounds)))


def _by_hashlife(tree: Tree, rule: Rule, journey: _Journey) -> Tree:
    """One jump for each binary digit, the short ones first, while the pattern is smallest."""
    while leg := journey.left & -journey.left:
        tree = jumped(tree, rule, leg.bit_length() - 1, partial(journey.report, leg))
        journey.go(leg)
    return tree


def _on_bounded_board(matrix: Matrix, rule: Rule, area: Rect, journey: _Journey) -> Matrix:
    """A finite board must repeat itself, and Brent's method finds out when, to skip whole laps.

    It compares each state with a landmark, which it moves up after twice as long each time.
    """
    stride = _stride(area)
    landmark, lap, patience = matrix, 0, stride
    while journey.left and matrix.population:
        generations = min(journey.left, stride)
        matrix, lap = matrix.stepped(rule, generations), lap + generations
        journey.go(generations)
        if journey.left and are_equal(matrix, landmark):
            journey.go(journey.left - journey.left % lap)
        elif lap >= patience:
            landmark, lap, patience = matrix, 0, 2 * patience
    return matrix
