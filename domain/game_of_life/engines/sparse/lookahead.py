"""Cells that are being stepped again and again, in the engine whose patches sleep.

A `Lookahead` is some generations that a tracker has run in one go, with their populations and its
log. `Patches` are one of those generations. Neither ever changes, and all the generations of a
lookahead share its log, in which a core that sleeps has a single entry:

    generation     0 1 2 3   4 5 6 7   8 ...
    a block        entry ─────────────────────▶
    a glider       entry ─▶  entry ─▶  entry ─▶

So a step costs next to nothing, and cells are worked out only when something looks at them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.matrix.matrix import WORLD, CellWords, blank
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.sparse import drawing
from domain.game_of_life.engines.sparse.instructions import PATCH
from domain.game_of_life.engines.sparse.kernel import NEVER, Integers, Log
from domain.game_of_life.engines.sparse.patches import Words
from domain.game_of_life.engines.sparse.tracker import NoRoom, Tracker, words_of
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule

FIRST_LENGTH, LONGEST_LENGTH = 16, 256  # generations; each lookahead is up to twice the last
MOST_BYTES = 2**26  # of a tracker, or a quarter of the memory cap
WIDEST = 2**56  # so that no place overflows in a kernel
MOST_SHRINK = 30  # of a raster, for the same reason
SPARE_CORES, MOST_LITTER = 2**10, 8


class ListedCores(NamedTuple):
    patches: Words  # [core, row]
    places: Integers
    bounds: Rect | None


class Lookahead:
    """Some generations in a row. Whoever first wants the next ones is given its tracker."""

    def __init__(
        self,
        populations: list[int],
        log: Log,
        origin: Cell,
        rule: Rule,
        store: Store,
        tracker: Tracker | None = None,
    ) -> None:
        self.populations, self.log = populations, log
        self.origin, self.rule, self.store = origin, rule, store
        self.nbytes = log.patches.nbytes + log.entries.nbytes + (tracker.nbytes if tracker else 0)
        self._trackers = [tracker] if tracker else []
        self._latest_list: tuple[int, ListedCores] | None = None

    @staticmethod
    def starting(words: CellWords, origin: Cell, rule: Rule, store: Store) -> "Lookahead":
        most_bytes, program = min(MOST_BYTES, store.memory_cap // 4), program_of(rule.transition)
        tracker = Tracker(words, program, most_bytes, keeps_envelope=False)
        return Lookahead._run_by(tracker, FIRST_LENGTH, origin, rule, store)

    @staticmethod
    def _run_by(
        tracker: Tracker, length: int, origin: Cell, rule: Rule, store: Store
    ) -> "Lookahead":
        """Run a tracker. It is not kept once it is full of the empty cores that ships leave."""
        populations, log = tracker.run_with_log(length)
        is_littered = tracker.cores_made > SPARE_CORES + MOST_LITTER * tracker.cores_in_use
        kept = None if is_littered else tracker
        return Lookahead(populations.tolist(), log, origin, rule, store, kept)

    def cores_at(self, generation: int) -> ListedCores:
        """List a generation's cores. The latest list is kept, since a frame needs it twice."""
        if (latest := self._latest_list) is None or latest[0] != generation:
            self._latest_list = latest = generation, self._listed(generation)
        return latest[1]

    def _listed(self, generation: int) -> ListedCores:
        room = min(len(self.log.entries), self.populations[generation])
        program = program_of(self.rule.transition)
        patches, places = np.empty((room, PATCH), np.uint32), np.empty((room, 2), np.int64)
        count, *box = drawing.list_cores(self.log, generation, program, patches.ravel(), places)
        left, top, right, bottom = box
        bounds = Rect(left, top, right - left, bottom - top).shifted(*self.origin)
        return ListedCores(patches[:count], places[:count], bounds if count else None)

    def following(self) -> tuple["Lookahead", int]:
        """Return a lookahead that goes on, and which of its generations is the first new one."""
        length, self._latest_list = min(2 * len(self.populations), LONGEST_LENGTH), None
        try:
            tracker = self._trackers.pop()  # one thread at most gets it
        except IndexError:
            last = Patches(self, len(self.populations) - 1).words(self.origin)
            return Lookahead.starting(last, self.origin, self.rule, self.store), 1
        return Lookahead._run_by(tracker, length, self.origin, self.rule, self.store), 0


class Patches:
    """An immutable set of cells: one generation of a lookahead."""

    __slots__ = ("_bounds", "generation", "lookahead", "population")
    _bounds: Rect | None
    nbytes_in_store, is_dense = 0, True

    def __init__(self, lookahead: Lookahead, generation: int) -> None:
        self.lookahead, self.generation = lookahead, generation
        self.population = lookahead.populations[generation]

    @staticmethod
    def can_hold(bounds: Rect) -> bool:
        return max(bounds.width, bounds.height) < WIDEST and WORLD.covers(bounds.grown(2**64))

    def later(self, generations: int) -> "Patches | None":
        """Return a later generation, or None if the pattern has grown too large for patches."""
        lookahead, generation = self.lookahead, self.generation + generations
        while generation >= len(lookahead.populations):
            generation -= len(lookahead.populations)
            try:
                lookahead, first = lookahead.following()
            except NoRoom:
                return None
            generation += first
        return Patches(lookahead, generation)

    @property
    def nbytes(self) -> int:
        """The memory of its lookahead, which its neighbours in time share."""
        return self.lookahead.nbytes

    @property
    def is_empty(self) -> bool:
        return not self.population

    @property
    def bounds(self) -> Rect | None:
        if not hasattr(self, "_bounds"):
            self._bounds = self.cores().bounds
        return self._bounds

    def measure(self, report: object = None) -> None:
        """Do nothing, since its measures are never slow."""

    def cores(self) -> ListedCores:
        return self.lookahead.cores_at(self.generation)

    def holds(self, x: int, y: int) -> bool:
        return bool(self.raster(Rect(x, y, 1, 1)).item(0, 0) & 1)

    def __iter__(self) -> Iterator[Cell]:
        left, top = self.lookahead.origin
        return ((left + x, top + y) for x, y in self.coordinates((left, top)).tolist())

    def words(self, origin: Cell) -> CellWords:
        words, x, y = words_of(*self.cores()[:2])
        dx, dy = (own - other for own, other in zip(self.lookahead.origin, origin, strict=True))
        return CellWords(words, x + dx, y + dy)

    def coordinates(self, origin: Cell) -> Integers:
        return self.words(origin).in_reading_order()

    def raster(self, window: Rect, shrink: int = 0) -> Strips:
        """Draw a window into new strips, with 2**shrink cells to the side of a pixel."""
        patches, places, _ = self.cores()
        strips = blank(window)
        if corner := self._corner_of(window, shrink):
            if shrink:
                drawing.draw_shrunk_cores(patches, places, *corner, shrink, strips)
            else:
                drawing.draw_cores(patches, places, *corner, strips)
        return strips

    def counts(self, window: Rect, shrink: int) -> tuple[Integers, drawing.Counts]:
        """List a window's pixels that have cells, as row * width + column, and their counts."""
        patches, places, _ = self.cores()
        counts = np.zeros((window.height, window.width), np.int32)
        pixels, found = np.empty(self.population + 1, np.int64), 0
        if corner := self._corner_of(window, shrink):
            found = drawing.count_cells(patches.ravel(), places, *corner, shrink, counts, pixels)
        return pixels[:found], counts.ravel()[pixels[:found]]

    def _corner_of(self, window: Rect, shrink: int) -> Cell | None:
        """Count a window's first cell from the origin, or return None if it misses the cells."""
        seen, (x, y) = Rect(*(side << shrink for side in window)), self.lookahead.origin
        return (seen.x - x, seen.y - y) if self.bounds and self.bounds.overlap(seen) else None

    def compacted(self) -> "Patches":
        """Return the same cells in a lookahead of their own, which holds no other generation."""
        patches, places, _ = self.cores()
        entries = np.column_stack([places, np.full(len(places), NEVER)])
        log = Log(patches.ravel().copy(), entries, np.array([len(places)]))
        own = self.lookahead
        return Patches(Lookahead([self.population], log, own.origin, own.rule, own.store), 0)
