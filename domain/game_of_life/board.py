"""The board: an immutable set of live cells, and the rule that they live by."""

from collections.abc import Callable, Iterable, Iterator
from operator import and_, or_, xor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from domain.errors import InputError
from domain.game_of_life.bitmaps import booleans_of
from domain.game_of_life.engines import cells as sets
from domain.game_of_life.engines.cells import Cells
from domain.game_of_life.engines.density import densities
from domain.game_of_life.engines.evolution import advanced
from domain.game_of_life.engines.hashlife.quadtree import Quadtree, exported, imported
from domain.game_of_life.engines.hashlife.store import OutOfMemory, Store, default_store
from domain.game_of_life.engines.layers import Layers, States, without
from domain.game_of_life.engines.matrix.matrix import Operator
from domain.game_of_life.engines.sparse.lookahead import Patches
from domain.game_of_life.geometry import Cell, Orientation, Rect
from domain.game_of_life.matching import Match, matches_of, with_matches_replaced
from domain.game_of_life.pictures import notebook_png
from domain.game_of_life.rewinding.past import rewound
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress
from domain.words import counted

__all__ = ["Board", "OutOfMemory", "Quadtree", "Store", "default_store"]

LIFE = "B3/S23"
CELLS_IN_REPR = 20


class Board:
    """A collection of live cells (x, y), with y growing downward. It never changes.

    >>> blinker = Board((0, 1), (1, 1), (2, 1))
    >>> sorted(blinker.next_generation())
    [(1, 0), (1, 1), (1, 2)]

    In a rule of many states, a live cell is one whose `state` is not 0.
    On a bounded board the constructor refuses a cell outside the edges; all else drops it.
    """

    __slots__ = ("__weakref__", "_layers", "_phase", "_rule", "_store")

    def __init__(
        self, *cells: Iterable[int], rule: Rule | str = LIFE, store: Store | None = None
    ) -> None:
        self._rule, self._store = Rule.parse(rule), store or default_store()
        self._layers = Layers(sets.from_pairs(cells, self._rule.area, self._store))
        self._phase = 0

    @staticmethod
    def from_bitmap(
        bitmap: ArrayLike | Iterable[Iterable[object]],
        origin: Cell = (0, 0),
        *,
        rule: Rule | str = LIFE,
        store: Store | None = None,
    ) -> "Board":
        """Make a board from rows of numbers or of text, whose top-left cell is `origin`."""
        return _board(Layers(sets.from_bitmap(booleans_of(bitmap), origin)), rule, store)

    @staticmethod
    def from_states(
        states: ArrayLike, origin: Cell = (0, 0), *, rule: Rule | str, store: Store | None = None
    ) -> "Board":
        """Make a board from rows of states, whose top-left cell is `origin`."""
        return _board(Layers.from_states(states, origin, Rule.parse(rule).states), rule, store)

    @staticmethod
    def from_runs(
        runs: ArrayLike,
        origin: Cell = (0, 0),
        *,
        rule: Rule | str = LIFE,
        store: Store | None = None,
    ) -> "Board":
        """Make a board from runs of x, y, length, counted from `origin`. They may overlap."""
        return _board(Layers(sets.from_runs(runs, origin, store or default_store())), rule, store)

    @staticmethod
    def from_quadtree(
        tree: Quadtree, *, rule: Rule | str = LIFE, store: Store | None = None
    ) -> "Board":
        return _board(Layers(imported(tree, store or default_store())), rule, store)

    @staticmethod
    def from_layers(layers: list["Board"], rule: Rule | str) -> "Board":
        """Make a board from the list that `layers` returns."""
        live, *digits = layers
        cells = Layers.of([live._live, *((digit & live)._live for digit in digits)])
        return _board(cells, rule, live.store)

    # Time

    def next_generation(self) -> "Board":
        return self.advance(1)

    def advance(self, generations: int, on_progress: OnProgress | None = None) -> "Board":
        """Return a later generation. Long work calls `on_progress(fraction)`, which may raise."""
        later = advanced(
            self._layers, self._rule, self._phase, self._store, generations, on_progress
        )
        if isinstance(later.live, Patches) and later.live.lookahead.rule is self._rule:
            return _as_board(later, self._rule, self._store, 0)  # no edges, and only one phase
        return _board(later, self._rule, self._store, self._phase + generations)

    def rewound(self, generations: int, on_progress: OnProgress | None = None) -> "Board":
        """Return an earlier generation of objects that repeat and would not have met.

        Any other board raises CannotRewind. Long work calls `on_progress`, which may raise.
        """
        return rewound(self, generations, on_progress)

    @property
    def phase(self) -> int:
        """1 at an odd generation of a B0 rule whose background blinks, and else 0."""
        return self._phase

    def at_generation(self, generation: int) -> "Board":
        """Return the same cells, in the phase of that generation."""
        is_same = generation % self._rule.transition.phases == self._phase
        return self if is_same else _board(self._layers, self._rule, self._store, generation)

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
        return self._live.bounds

    @property
    def nbytes(self) -> int:
        """The memory that this board holds outside its store."""
        return sum([cells.nbytes for cells in self._layers.all])

    @property
    def nbytes_in_store(self) -> int:
        """The memory that its distinct squares take in the store. Other boards may share them."""
        return sum([cells.nbytes_in_store for cells in self._layers.all])

    @property
    def memory_holder(self) -> object:
        """What holds its `nbytes`: itself, or what it shares with the generations round it."""
        return self._live.lookahead if isinstance(self._live, Patches) else self

    def compacted(self) -> "Board":
        """Return an equal board that keeps no other generation in memory."""
        return self._with(self._layers.each(sets.compacted))

    def measure(self, on_progress: OnProgress | None = None) -> "Board":
        """Work out the count and bounds now, and return the board. Progress is as in `advance`."""
        for cells in self._layers.all:
            cells.measure(on_progress)
        return self

    def count(self) -> int:
        return self._layers.live.population

    def state(self, x: int, y: int) -> int:
        """Return a cell's state, from 0 for an empty cell up to 255."""
        return self._layers.state(*sets.as_cell((x, y)))

    def states(self, window: Rect | None = None) -> States:
        """Return a window's states by [row, column], or else one for each of `coordinates`."""
        return self._layers.listed_states() if window is None else self._layers.states_in(window)

    def layers(self) -> list["Board"]:
        """Return the live cells, then a board for each binary digit of their state less 1."""
        rule = self._rule.unbounded()
        return [_board(Layers(cells), rule, self._store) for cells in self._layers.all]

    def picture(self, window: Rect, shrink: int = 0) -> NDArray[np.uint8]:
        """Draw a window as rows of pixels, eight to a byte with the leftmost lowest.

        A pixel is a square of side 2**shrink, set if anything lives there. The window is in pixels.
        """
        return sets.picture(self._live, window, shrink)

    def densities(self, window: Rect, shrink: int = 0) -> NDArray[np.uint8]:
        """Tell how crowded each pixel of a picture is: 0 if empty, 1 for one cell, 255 if full."""
        return densities(self._live, window, shrink)

    def coordinates(self) -> tuple[Cell, NDArray[np.int64]]:
        """Return the top left of the bounds, and each cell's x, y from there in reading order."""
        return sets.coordinates(self._live)

    def quadtree(self) -> Quadtree:
        """Return the live cells as a tree centred on (0, 0), with equal parts listed once."""
        return exported(sets.as_any_tree(self._live))

    # Other boards

    def with_rule(self, rule: Rule | str) -> "Board":
        """Put the cells under another rule. A state that it lacks becomes its last state."""
        return _board(self._layers, rule, self._store, self._phase)

    def painted(self, state: int) -> "Board":
        """Return the board with every live cell in one state."""
        return self._with(self._layers.painted(self._rule.checked_state(state)))

    def moved_to(self, store: Store, on_progress: OnProgress | None = None) -> "Board":
        layers = self._layers.each(sets.moved, store, on_progress)
        return _board(layers, self._rule, store, self._phase)

    def shifted(self, dx: int, dy: int) -> "Board":
        return self._with(self._layers.each(sets.shifted, dx, dy))

    def oriented(self, orientation: Orientation) -> "Board":
        return self._with(self._layers.each(sets.oriented, orientation, self._store))

    def cropped(self, rect: Rect) -> "Board":
        return self._with(self._layers.each(sets.cropped, rect))

    def matches(self, part: "Board", orientations: bool = False) -> list[Match]:
        """List the shifts (x, y) at which a part stands, with empty cells all round it.

        With `orientations` it may be turned or flipped first, as each match's `orientation` tells.
        """
        return matches_of(self, part, orientations)

    def replaced(self, part: "Board", other: "Board", orientations: bool = False) -> "Board":
        """Put `other` in the place of each match of a part, turned and shifted as the part is."""
        return with_matches_replaced(self, part, other, orientations)

    def __or__(self, other: "Board") -> "Board":
        """Return the cells of either board. A cell of both takes the other's state."""
        return self._combined(other, or_) if isinstance(other, Board) else NotImplemented

    def __and__(self, other: "Board") -> "Board":
        return self._combined(other, and_) if isinstance(other, Board) else NotImplemented

    def __xor__(self, other: "Board") -> "Board":
        return self._combined(other, xor) if isinstance(other, Board) else NotImplemented

    def __sub__(self, other: "Board") -> "Board":
        return self._combined(other, without) if isinstance(other, Board) else NotImplemented

    # A collection, and a value

    def __getitem__(self, cell: Iterable[int]) -> bool:
        return self._live.holds(*sets.as_cell(cell))

    def __contains__(self, cell: Any) -> bool:
        try:
            return self[cell]
        except InputError:
            return False

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._live)

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return self.count() > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        is_alike = self._rule == other._rule and self._phase == other._phase
        return is_alike and self._layers.equals(other._layers)

    def __hash__(self) -> int:
        return hash((self._rule, sets.fingerprint(self._live)))

    def __reduce__(self) -> tuple[Callable[..., "Board"], tuple[Any, ...]]:
        picklable = [sets.picklable(cells) for cells in self._layers.all]
        return _unpickled, (picklable, self._rule, self._phase)

    def __repr__(self) -> str:
        if self.count() > CELLS_IN_REPR or self._layers.digits or self._phase:
            return f"<Board of {counted(self.count(), 'cell')}, {self._rule}>"
        return f"Board({', '.join([*map(str, self), f'rule={str(self._rule)!r}'])})"

    def _repr_png_(self) -> bytes:
        return notebook_png(self)

    @property
    def _live(self) -> Cells:
        return self._layers.live

    def _with(self, layers: Layers) -> "Board":
        return _board(layers, self._rule, self._store, self._phase)

    def _combined(self, other: "Board", operator: Operator) -> "Board":
        return self._with(self._layers.combined(other._layers, operator, self._store))


def _board(layers: Layers, rule: Rule | str, store: Store | None, generation: int = 0) -> Board:
    rule, store = Rule.parse(rule), store or default_store()
    if rule.topology:
        layers = layers.each(sets.cropped, rule.topology.area)
    layers = layers.limited(rule.states, store) if layers.digits else layers
    return _as_board(layers, rule, store, int(generation % rule.transition.phases))


def _as_board(layers: Layers, rule: Rule, store: Store, phase: int) -> Board:
    """Make a board of cells that fit their rule as they are."""
    board = object.__new__(Board)
    board._layers, board._rule, board._store, board._phase = layers, rule, store, phase
    return board


def _unpickled(picklable: list[Cells | Quadtree], rule: Rule, phase: int) -> Board:
    cells = (imported(p, default_store()) if isinstance(p, Quadtree) else p for p in picklable)
    return _board(Layers.of(cells), rule, None, phase)
