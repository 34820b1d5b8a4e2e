"""The board: an immutable set of live cells, and the rule that they live by."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import and_, or_, xor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError
from domain.game_of_life.engines import cells as engine
from domain.game_of_life.engines.cells import Cells
from domain.game_of_life.engines.evolution import OnProgress, advanced
from domain.game_of_life.engines.hashlife.quadtree import Quadtree, exported, imported
from domain.game_of_life.engines.hashlife.store import OutOfMemory, Store, default_store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.matrix.matrix import Matrix, Operator
from domain.game_of_life.geometry import Cell, Orientation, Rect
from domain.game_of_life.pictures import notebook_png
from domain.game_of_life.rules.rule import Rule

__all__ = ["Board", "OutOfMemory", "Quadtree", "Store", "default_store"]

LIFE = "B3/S23"
CELLS_IN_REPR = 20


class Board:
    """A collection of live cells (x, y), with y growing downward. It never changes.

    >>> blinker = Board((0, 1), (1, 1), (2, 1))
    >>> sorted(blinker.next_generation())
    [(1, 0), (1, 1), (1, 2)]

    On a bounded board the constructor refuses a cell outside the edges; all else drops it.
    """

    __slots__ = ("__weakref__", "_cells", "_rule", "_store")

    def __init__(
        self, *cells: Iterable[int], rule: Rule | str = LIFE, store: Store | None = None
    ) -> None:
        self._rule, self._store = Rule.parse(rule), store or default_store()
        self._cells = engine.from_pairs(cells, self._rule.area, self._store)

    @staticmethod
    def from_bitmap(
        bitmap: ArrayLike,
        origin: Cell = (0, 0),
        *,
        rule: Rule | str = LIFE,
        store: Store | None = None,
    ) -> "Board":
        """From booleans indexed by [row, column], whose top-left cell is `origin`."""
        return _board(engine.from_bitmap(bitmap, origin), rule, store)

    @staticmethod
    def from_runs(
        runs: ArrayLike,
        origin: Cell = (0, 0),
        *,
        rule: Rule | str = LIFE,
        store: Store | None = None,
    ) -> "Board":
        """From horizontal runs of x, y, length, counted from `origin`. They may overlap."""
        return _board(engine.from_runs(runs, origin, store or default_store()), rule, store)

    @staticmethod
    def from_quadtree(
        tree: Quadtree, *, rule: Rule | str = LIFE, store: Store | None = None
    ) -> "Board":
        return _board(imported(tree, store or default_store()), rule, store)

    # Time

    def next_generation(self) -> "Board":
        return self.advance(1)

    def advance(self, generations: int, on_progress: OnProgress | None = None) -> "Board":
        """The board so much later. Long work calls `on_progress(fraction)`, which may raise."""
        return self._with(advanced(self._cells, self._rule, self._store, generations, on_progress))

    # Facts

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def store(self) -> Store:
        return self._store

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle round the live cells, if there are any."""
        return self._cells.bounds

    @property
    def nbytes(self) -> int:
        """The memory that this board holds outside its store."""
        return self._cells.nbytes

    @property
    def nbytes_in_store(self) -> int:
        """The memory that its distinct squares take in the store. Other boards may share them."""
        return self._cells.nbytes_in_store

    def measure(self, on_progress: OnProgress | None = None) -> "Board":
        """This board, with its count and bounds at hand. Long work reports as `advance` does."""
        if isinstance(self._cells, Tree):
            self._cells.measure(on_progress)
        return self

    def count(self) -> int:
        return self._cells.population

    def picture(self, window: Rect, shrink: int = 0) -> NDArray[np.uint8]:
        """Rows of pixels, eight a byte with the leftmost lowest.

        A pixel is a square of side 2**shrink, set if anything lives there. The window is in pixels.
        """
        return engine.picture(self._cells, window, shrink)

    def coordinates(self) -> tuple[Cell, NDArray[np.int64]]:
        """The top-left of the bounds, and each cell's x, y from there, by row and then column."""
        return engine.coordinates(self._cells)

    def quadtree(self) -> Quadtree:
        """The cells with equal parts told once, under a root that is centred on (0, 0)."""
        return exported(engine.as_any_tree(self._cells))

    # Other boards

    def with_rule(self, rule: Rule | str) -> "Board":
        return _board(self._cells, rule, self._store)

    def moved_to(self, store: Store, on_progress: OnProgress | None = None) -> "Board":
        return _board(engine.moved(self._cells, store, on_progress), self._rule, store)

    def shifted(self, dx: int, dy: int) -> "Board":
        return self._with(engine.shifted(self._cells, dx, dy))

    def oriented(self, orientation: Orientation) -> "Board":
        return self._with(engine.oriented(self._cells, orientation, self._store))

    def cropped(self, rect: Rect) -> "Board":
        return self._with(engine.cropped(self._cells, rect))

    def __or__(self, other: "Board") -> "Board":
        return self._combined(other, or_) if isinstance(other, Board) else NotImplemented

    def __and__(self, other: "Board") -> "Board":
        return self._combined(other, and_) if isinstance(other, Board) else NotImplemented

    def __xor__(self, other: "Board") -> "Board":
        return self._combined(other, xor) if isinstance(other, Board) else NotImplemented

    def __sub__(self, other: "Board") -> "Board":
        return self._combined(other, _without) if isinstance(other, Board) else NotImplemented

    # A collection, and a value

    def __getitem__(self, cell: Iterable[int]) -> bool:
        return self._cells.holds(*engine.as_cell(cell))

    def __contains__(self, cell: Any) -> bool:
        try:
            return self[cell]
        except InputError:
            return False

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return self.count() > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._rule == other._rule and engine.are_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash((self._rule, engine.fingerprint(self._cells)))

    def __reduce__(self) -> tuple[Callable[..., "Board"], tuple[Any, ...]]:
        if isinstance(self._cells, Matrix):
            return _board, (self._cells, self._rule, None)
        return partial(Board.from_quadtree, rule=self._rule), (self.quadtree(),)

    def __repr__(self) -> str:
        if self.count() > CELLS_IN_REPR:
            return f"<Board of {self.count():,} cells, {self._rule}>"
        return f"Board({', '.join([*map(str, self), f'rule={str(self._rule)!r}'])})"

    def _repr_png_(self) -> bytes:
        return notebook_png(self)

    def _with(self, cells: Cells) -> "Board":
        return _board(cells, self._rule, self._store)

    def _combined(self, other: "Board", operator: Operator) -> "Board":
        return self._with(engine.combined(self._cells, other._cells, operator, self._store))


def _board(cells: Cells, rule: Rule | str, store: Store | None) -> Board:
    board = Board.__new__(Board)
    board._rule, board._store = Rule.parse(rule), store or default_store()
    board._cells = engine.cropped(cells, board._rule.area)
    return board


def _without(mine: Any, theirs: Any) -> Any:
    return mine & ~theirs
