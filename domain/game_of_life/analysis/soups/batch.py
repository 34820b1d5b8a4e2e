"""One piece of a search. The kernel runs its soups, and the general census takes the hard ones."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import lcm
from queue import Empty, SimpleQueue

import numpy as np

from domain.errors import InputError
from domain.game_of_life.analysis.objects.figures import UNSETTLED, board_of, figures_in
from domain.game_of_life.analysis.objects.growth import finds_in
from domain.game_of_life.analysis.objects.outcome import Growing, Settled, outcome_of
from domain.game_of_life.analysis.objects.runs import Budget
from domain.game_of_life.analysis.soups.arena import MOST_SHAPES, Integers, new_arena
from domain.game_of_life.analysis.soups.kernel import MOST_NUMBERS, run_soups
from domain.game_of_life.analysis.soups.shapes import LONGEST_PERIOD
from domain.game_of_life.analysis.soups.soup import Bitmaps, board_of_soup
from domain.game_of_life.analysis.soups.tally import LONGEST_LIVED_KEPT, SAMPLES_KEPT, SoupTally
from domain.game_of_life.board import Board
from domain.game_of_life.engines.matrix.matrix import cells_of_words
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.sparse.instructions import PATCH
from domain.game_of_life.engines.sparse.patches import STEP, Words
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Cell
from domain.game_of_life.rules.rule import Rule
from domain.progress import CancelFlag

BUDGET_OF_A_SOUP = Budget(generations=2**17, work=3_000_000, cells=50_000)
NUMBERS_IN_A_CALL = 4 * MOST_NUMBERS
NO_SOUPS = np.empty(0, np.int64)
FEWEST_TO_CALL_IT_EXPLOSIVE, EXPLOSIVE_SHARE = 4, 0.25  # of soups that do not settle


class RuleExplodes(InputError):
    """Too many soups grow without end for a search to make sense."""


@dataclass(frozen=True)
class Batch:
    """Soup `first + soups[n]` left `counts[n]` of `apgcodes[kinds[n]]`, in the order of soups."""

    first: int
    ages: Integers
    apgcodes: list[str]
    soups: Integers
    kinds: Integers
    counts: Integers

    def tally(self) -> SoupTally:
        objects, samples = {}, {}
        for kind, code in enumerate(self.apgcodes):
            rows = np.flatnonzero(self.kinds == kind)
            objects[code] = int(self.counts[rows].sum())
            samples[code] = (self.first + self.soups[rows[:SAMPLES_KEPT]]).tolist()
        oldest = np.argsort(-self.ages, kind="stable")[:LONGEST_LIVED_KEPT].tolist()
        longest_lived = [(self.first + n, int(self.ages[n])) for n in oldest if self.ages[n] > 0]
        unsorted = SoupTally(len(self.ages), objects, samples, longest_lived)
        return SoupTally() + unsorted  # adding sorts it, and checks its size

    def censuses(self) -> list[dict[str, int]]:
        """Return each soup's counts: the commonest object first, and ties by descending apgcode."""
        found: list[dict[str, int]] = [{} for _ in self.ages]
        order = np.lexsort([-self.kinds, -self.counts])
        for soup, kind, count in np.stack([self.soups, self.kinds, self.counts]).T[order].tolist():
            found[soup][self.apgcodes[kind]] = count
        return found


class SoupRunner:
    """An arena, and the objects in each shape that it has numbered."""

    def __init__(self) -> None:
        self._arena, self._numbers = new_arena(), np.empty(NUMBERS_IN_A_CALL, np.int64)
        self._rule: Rule | None = None
        self.objects_in: list[list[str]] = []
        self._slow_objects: dict[frozenset[Cell], list[str]] = {}

    def run(
        self, soups: Words, rule: Rule, ages: Integers, cancel: CancelFlag
    ) -> tuple[Integers, Integers]:
        """Run at least one soup. Returns their shapes, and where those of each soup end."""
        if rule != self._rule or len(self.objects_in) > MOST_SHAPES - MOST_NUMBERS:
            self._rule, self.objects_in, self._slow_objects = rule, [], {}
            self._arena.shape_slots[:], self._arena.shape_count[:] = -1, 0
        if not rule.transition.tables:  # the kernel cannot run it, so the general census does
            ages[0] = -1
            return self._numbers[:0], np.zeros(1, np.int64)
        ends = np.zeros(len(ages), np.int64)
        program = program_of(rule.transition)
        done = run_soups(self._arena, soups, program, self._numbers, ends, ages, cancel.raised)
        shapes = self._arena.shapes.reshape(-1, PATCH)[: self._arena.shape_count[0]]
        self.objects_in += [
            self._objects_in(shape, rule) for shape in shapes[len(self.objects_in) :]
        ]
        cancel.check()
        return self._numbers[: ends[done - 1]], ends[:done]

    def _objects_in(self, shape: Words, rule: Rule) -> list[str]:
        """Work out a shape's objects. A slow one is done once for all its phases and turns."""
        cells = cells_of_words(shape, np.zeros(PATCH, np.int64), np.arange(PATCH))
        if known := self._slow_objects.get(_cornered(cells.tolist())):
            return known
        figures = figures_in(cells, rule, LONGEST_PERIOD)
        assert figures, "the kernel numbers only shapes that repeat"
        codes, period = [it.apgcode for it in figures], lcm(*(it.period for it in figures))
        if period > STEP:
            self._slow_objects |= dict.fromkeys(_likenesses(board_of(cells, rule), period), codes)
        return codes


def _likenesses(board: Board, period: int) -> Iterator[frozenset[Cell]]:
    """Yield a figure's cells in each phase, turned and flipped in each way that its rule allows."""
    rule = board.rule.transition
    for _ in range(0, period, rule.phases):
        cells = [*board]
        for motion in rule.symmetries:
            yield _cornered([motion.apply(x, y) for x, y in cells])
        board = board.advance(rule.phases)


def _cornered(cells: list[Cell]) -> frozenset[Cell]:
    left, top = map(min, zip(*cells, strict=True))
    return frozenset((x - left, y - top) for x, y in cells)


_idle_runners: SimpleQueue[SoupRunner] = SimpleQueue()


@contextmanager
def _borrowed_runner() -> Iterator[SoupRunner]:
    """Lend a runner. Runners outlive threads and searches, so no shape is worked out twice."""
    try:
        runner = _idle_runners.get_nowait()
    except Empty:
        runner = SoupRunner()
    yield runner
    _idle_runners.put(runner)


def run_batch(first: int, bitmaps: Bitmaps, rule: Rule, cancel: CancelFlag) -> Batch:
    soups = np.packbits(bitmaps, bitorder="little").view("<u4")
    ages, finds = np.zeros(len(bitmaps), np.int64), _Finds()
    done = unsettled = 0
    with _borrowed_runner() as runner:
        while done < len(bitmaps):
            shapes, ends = runner.run(soups[done * PATCH :], rule, ages[done:], cancel)
            finds.add_shapes(done, shapes, ends, runner.objects_in)
            done += len(ends)
            if ages[done - 1] < 0:
                ages[done - 1], codes = _general_census(
                    board_of_soup(bitmaps[done - 1], rule), cancel
                )
                finds.add(np.array([done - 1]), codes)
                if codes == [UNSETTLED]:
                    unsettled += 1
                _check_explosion(rule, unsettled, done)
    return Batch(first, ages, *finds.columns())


class _Finds:
    def __init__(self) -> None:
        self._soups_with: dict[str, list[Integers]] = {}  # a soup is there once for each object

    def add(self, soups: Integers, codes: list[str]) -> None:
        for code in codes:
            self._soups_with.setdefault(code, []).append(soups)

    def add_shapes(
        self, first: int, shapes: Integers, ends: Integers, objects_in: list[list[str]]
    ) -> None:
        soups = np.repeat(np.arange(first, first + len(ends)), np.diff(ends, prepend=0))
        soups = soups[np.argsort(shapes.astype(np.uint16), kind="stable")]
        counts = np.bincount(shapes)
        stops = counts.cumsum()
        for shape in np.flatnonzero(counts).tolist():
            self.add(soups[stops[shape] - counts[shape] : stops[shape]], objects_in[shape])

    def columns(self) -> tuple[list[str], Integers, Integers, Integers]:
        codes = sorted(self._soups_with)
        keys = [
            np.concatenate(self._soups_with[code]) * len(codes) + n for n, code in enumerate(codes)
        ]
        pairs, counts = np.unique(np.concatenate([NO_SOUPS, *keys]), return_counts=True)
        soups, kinds = np.divmod(pairs, max(len(codes), 1))
        return codes, soups, kinds, counts


def _general_census(soup: Board, cancel: CancelFlag) -> tuple[int, list[str]]:
    """Run the general census. Return the soup's lifespan, or 0 if it has none, and its objects."""
    outcome = outcome_of(soup, lambda _: cancel.check(), BUDGET_OF_A_SOUP)
    if isinstance(outcome, Settled):
        return outcome.settles_at, [figure.apgcode for figure in outcome.figures]
    if isinstance(outcome, Growing):
        with suppress(NoRoom):
            return 0, finds_in(outcome.run, outcome.growth)
    return 0, [UNSETTLED]


def _check_explosion(rule: Rule, unsettled: int, soups: int) -> None:
    if unsettled >= max(FEWEST_TO_CALL_IT_EXPLOSIVE, EXPLOSIVE_SHARE * soups):
        raise RuleExplodes(
            f"Soups explode in {rule}: {unsettled} of {soups} did not settle, so there"
            " is no ash to count."
        )
