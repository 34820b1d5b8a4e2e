"""Advancing cells by any number of generations: by patches, steps or HashLife, as is fastest.

A board with edges stays a matrix. Otherwise the matrix takes short steps of a compact pattern, and
keeps a jump that is tiny work, or a crowded pattern's jump that is no longer than its shorter side.
HashLife takes all else. A pattern enters the matrix only when it is well within the limit, so that
one on the line does not go to and fro.

Progress is the share of the generations, up to FAR_JUMP. Past that it is the share of the
doublings, so generation 2**500 is half-way to 2**1000.

A full store keeps what boards and unfinished jumps need, then futures up to half its room. Short
steps grow it only if reclaiming frees too little, so a pattern that is played for hours stays
small.
"""

from functools import partial
from math import log2
from operator import index, or_

from domain.errors import InputError
from domain.game_of_life.engines import cells as sets
from domain.game_of_life.engines.cells import Cells, is_compact
from domain.game_of_life.engines.engine import JumpingEngine, engine_for
from domain.game_of_life.engines.hashlife.jump import jumped
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.layers import Layers, without
from domain.game_of_life.engines.matrix.matrix import WORLD, tiles_in
from domain.game_of_life.engines.playing import (
    CELLS_IN_A_CROWDED_TILE,
    by_lookahead,
    by_new_patches,
    count_step,
)
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.limits import MAX_JUMP
from domain.game_of_life.repeats import RepeatFinder, shift_between
from domain.game_of_life.rules.history import History
from domain.game_of_life.rules.rule import Rule, RuleError
from domain.progress import OnProgress

LONGEST_STRIDE = 64  # cells that a pattern may spread in one call of an engine
TILE_STEPS_IN_A_STRIDE = 2**17
SHORT_JUMP = 64
FAR_JUMP = 2**32
FEW_TILE_STEPS = 2**14
FEW_STEPS_WITH_TRAILS = 8
SHORTEST_SPLIT = 8  # margins; the halves of a shorter pattern would overlap too much


def advanced(
    layers: Layers,
    rule: Rule,
    phase: int,
    store: Store,
    generations: int,
    on_progress: OnProgress | None,
) -> Layers:
    if type(generations) is not int or generations != 1:  # a single step is too quick to check
        generations = _checked(generations)
    is_short = 0 < generations <= SHORT_JUMP
    if is_short and (patches := by_lookahead(layers.live, rule, generations)):
        return Layers(patches)
    advance = _AdvanceState(rule, phase, store, generations, on_progress)
    if not is_short:
        return _by_steps_or_jumps(layers, advance)
    layers.live.measure(partial(advance.report, 0) if on_progress else None)  # for the choices
    if patches := by_new_patches(layers.live, rule, store, generations):
        return Layers(patches)
    later = _by_steps_or_jumps(layers, advance)
    count_step(layers.live, later.live)
    return later


def _by_steps_or_jumps(layers: Layers, advance: "_AdvanceState") -> Layers:
    rule, generations = advance.rule, advance.total
    is_only_marked = isinstance(rule.transition, History) and len(layers.digits) <= 2
    if is_only_marked and 0 < generations <= FEW_STEPS_WITH_TRAILS:
        return _by_live_cells(layers, advance)
    if rule.topology or not isinstance(advance.engine, JumpingEngine):
        return _by_laps(layers, advance)
    while advance.left and (box := _bounds_to_step(layers.live, advance)):
        stride = advance.stride(box)
        layers = advance.stepped(layers, stride)
        advance.go(stride)
    if advance.left and not layers.live.is_empty:
        return _by_hashlife(layers, advance.engine, advance)
    return layers


class _AdvanceState:
    """One call of `advanced`: the generations that are left, the engine, and the progress."""

    def __init__(
        self, rule: Rule, phase: int, store: Store, generations: int, on_progress: OnProgress | None
    ) -> None:
        self.rule, self.phase, self.store, self.engine = rule, phase, store, engine_for(rule)
        self.total = self.left = generations
        self._on_progress, self._told = on_progress, 0.0

    def stride(self, box: Rect) -> int:
        if self.left == 1:
            return 1
        cost = tiles_in(box) * self.engine.cost * self.rule.transition.slowness
        affordable = TILE_STEPS_IN_A_STRIDE // cost
        return max(1, min(self.left, LONGEST_STRIDE // self.rule.transition.reach**2, affordable))

    def stepped(self, layers: Layers, stride: int) -> Layers:
        return self.engine.stepped(layers, self.rule, self.phase, stride, self.store, self.report)

    def go(self, generations: int) -> None:
        self.left -= generations
        self.phase = (self.phase + generations) % self.rule.transition.phases
        if self.left:
            self.report()

    def report(self, leg: int = 0, fraction: float = 0) -> None:
        """Report that a fraction of the next `leg` generations is done."""
        if self._on_progress:
            done = self._share(self.total - self.left + leg * fraction)
            self._told = min(max(self._told, done), 1.0)
            self._on_progress(self._told)

    def _share(self, generations: float) -> float:
        """Return the share done. In a far jump, each doubling takes about as long as the last."""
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


def _bounds_to_step(cells: Cells, advance: _AdvanceState) -> Rect | None:
    """Return the bounds to step, or None where HashLife pays: a long jump, or sparse cells."""
    is_short, cost = advance.left <= SHORT_JUMP, advance.engine.cost
    if not (is_short or cells.is_dense) or not (box := cells.bounds):
        return None
    leeway = 2 if cells.is_dense else 1
    if not is_compact(box, cells.population, advance.store, leeway, cost):
        return None
    return box if is_short or advance.left <= _worth_stepping(box, cells.population, cost) else None


def _worth_stepping(box: Rect, population: int, cost: int) -> int:
    """Return the longest jump that is either nearly free to step, or likely to be all chaos."""
    cheap = FEW_TILE_STEPS // (tiles_in(box.grown(LONGEST_STRIDE)) * cost)
    is_crowded = population >= CELLS_IN_A_CROWDED_TILE * tiles_in(box)
    return max(cheap, min(box.width, box.height) if is_crowded else 0)


def _by_hashlife(layers: Layers, engine: JumpingEngine, advance: _AdvanceState) -> Layers:
    """Make one jump for each binary digit, the short ones first, while the pattern is smallest."""
    tree, transition = engine.tree_of(layers, advance.store), advance.rule.transition
    while leg := advance.left & -advance.left:
        step, report = leg.bit_length() - 1, partial(advance.report, leg)
        tree = jumped(tree, transition, advance.phase, step, report)
        advance.go(leg)
    return engine.layers_of(tree, advance.rule)


def _by_live_cells(layers: Layers, advance: _AdvanceState) -> Layers:
    """Step a History rule by its rule of two states, and add each generation to the trail.

    The first digit of a state tells the dead from the live. The second, of the marked cells, never
    changes. There must be no third, since start and boundary cells need the whole rule.
    """
    assert isinstance(advance.rule.transition, History)
    rule, store = Rule.of(advance.rule.transition.life, advance.rule.topology), advance.store
    ever, digits = layers
    alive = sets.combined(ever, digits[0], without, store) if digits else ever
    while advance.left:
        one_step = _AdvanceState(rule, 0, store, 1, partial(advance.report, 1))
        alive = _by_steps_or_jumps(Layers(alive), one_step).live
        ever = sets.combined(ever, alive, or_, store)
        advance.go(1)
    return Layers.of([ever, sets.combined(ever, alive, without, store), *digits[1:]])


def _by_laps(layers: Layers, advance: _AdvanceState) -> Layers:
    """Step, but once the pattern repeats, as it must on a finite board, skip whole laps."""
    rule, elapsed = advance.rule, 0
    finder = RepeatFinder(layers, partial(_shift_between, rule))
    while advance.left and (box := _bounds_of_activity(layers, rule)):
        stride = advance.stride(box)
        layers = _stepped_in_pieces(layers, stride, advance)
        elapsed += stride
        advance.go(stride)
        is_in_phase = (elapsed - finder.marked_at) % rule.transition.phases == 0
        if advance.left and is_in_phase and (repeat := finder.look(layers, elapsed)):
            laps = advance.left // repeat.period
            dx, dy = repeat.shift
            layers = layers.each(sets.shifted, laps * dx, laps * dy)
            advance.go(laps * repeat.period)
            elapsed += laps * repeat.period
    return layers


def _bounds_of_activity(layers: Layers, rule: Rule) -> Rect | None:
    if not rule.transition.fills_space:
        return rule.area if rule.is_finite and layers.live.bounds else layers.live.bounds
    if not rule.is_finite:
        raise RuleError(f"Empty space comes alive in {rule}, so it needs a bounded board.")
    return rule.area


def _shift_between(rule: Rule, earlier: Layers, later: Layers) -> Cell | None:
    def is_moved_copy(dx: int, dy: int) -> bool:
        return later.equals(earlier.each(sets.shifted, dx, dy) if dx or dy else earlier)

    before, after = ((each.live.bounds, each.live.population) for each in (earlier, later))
    return shift_between(before, after, rule, is_moved_copy)


def _stepped_in_pieces(layers: Layers, stride: int, advance: _AdvanceState) -> Layers:
    """Step a pattern. One that is spread thinly is cut in two, and each half gets a margin."""
    margin = stride * advance.rule.transition.reach
    if not (halves := _halves(layers.live, margin, advance)):
        return advance.stepped(layers, stride)
    advance.report()

    def stepped_half(half: Rect) -> Layers:
        piece = layers.each(sets.cropped, half.grown(margin))
        return _stepped_in_pieces(piece, stride, advance).each(sets.cropped, half)

    first, second = map(stepped_half, halves)
    return first.combined(second, or_, advance.store)


def _halves(cells: Cells, margin: int, advance: _AdvanceState) -> tuple[Rect, Rect] | None:
    """Cut the plane across a thin pattern's middle, never across a seam. None if not worthwhile."""
    topology, box = advance.rule.topology, cells.bounds
    if not box or advance.rule.is_finite:
        return None
    width, height = topology.size if topology else (0, 0)
    across = 0 if width else box.width
    down = 0 if height else box.height
    is_short = max(across, down) <= SHORTEST_SPLIT * max(margin, LONGEST_STRIDE)
    if is_short or is_compact(box, cells.population, advance.store, 2, advance.engine.cost):
        return None
    if across >= down:
        return WORLD.split(x=box.x + across // 2)
    return WORLD.split(y=box.y + down // 2)
