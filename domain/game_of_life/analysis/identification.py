"""What a figure is: run it until it dies or returns, moved or not, to a shape that it has had.

A figure that does neither soon is followed part by part, which tells ash, guns and their like.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from math import lcm

from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.identity import Counted, Identity, Kind
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.analysis.objects.census import census_of
from domain.game_of_life.analysis.objects.figures import name_of, velocities_of
from domain.game_of_life.analysis.objects.growth import Emitter, emitter_of
from domain.game_of_life.analysis.objects.lifespan import generations_until
from domain.game_of_life.analysis.objects.outcome import (
    Growing,
    Outcome,
    Settled,
    Undecided,
    has_objects,
    outcome_of,
)
from domain.game_of_life.analysis.objects.runs import OVERDRAFT, bytes_stepped
from domain.game_of_life.analysis.periods import first_return, long_period_of, shift_of
from domain.game_of_life.analysis.symmetry import Symmetry, hexagonal_symmetry_of, symmetry_of
from domain.game_of_life.analysis.torus import unwrapped
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.engines.engine import cost_of
from domain.game_of_life.engines.hashlife.background import in_background
from domain.game_of_life.engines.hashlife.tree_measure import LARGEST_LEVEL
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Cell
from domain.game_of_life.limits import MAX_RUN_COORDINATE
from domain.game_of_life.repeats import Repeat, RepeatFinder
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress

__all__ = ["Identity", "Kind", "Repeat", "identify", "repeat_of", "unwrapped"]

MOST_GENERATIONS = 2**14
FIRST_GLANCE = 2**-7  # of the budget
MOST_CELLS_RUN = 100_000_000
MOST_CELLS_LISTED = 200_000  # for the symmetry, and over all phases for the apgcode
MOST_LEVELS_WALKED = 2_000_000  # to list cells that lie too far apart for int64
CELLS_BETWEEN_REPORTS = 64
LARGE_TREE_BYTES = 2**17

# Work is reckoned and not timed, so that every machine gives the same answer. A unit is about a
# nanosecond: a generation costs so much for each byte of its form, and each level of a tree.
MOST_WORK = 2 * 10**9
MATRIX_BYTE_WORK = 0.3
CALL_WORK = 3_000
TREE_BYTE_WORK = 7
TREE_LEVEL_WORK = 3_000
DEEP_LEVEL_WORK = 20_000  # past int64, where Python does the measuring
GENERATIONS_AS_COSTLY_AS_A_SHIFT = 6


def identify(board: Board, on_progress: OnProgress | None = None) -> Identity:
    """Find out what a figure is: a still life, an oscillator, a spaceship, a gun and so on.

    On a finite board nothing is a spaceship: a glider on a torus oscillates.
    `on_progress` is often told the share of the budget that is spent, and may raise.
    """
    budget = _Budget(on_progress)
    drawn = _symmetry(board.measure(budget.report), budget)
    outcome = cache(partial(outcome_of, board, budget.report_by_parts))
    found = _fate(board, budget, FIRST_GLANCE)
    if found.kind == "unknown" and found.generations_tried:
        found = _with_full_budget(board, budget, outcome)
    if _may_be_several(found, board):
        found = replace(found, objects=_objects_if_several(outcome(), board.rule))
    symmetry = drawn
    if found.settles_at and found.kind != "dies":
        symmetry = _symmetry(board.advance(found.settles_at, budget.report), budget)
    is_hexagonal = board.rule.transition.is_hexagonal
    return replace(found, symmetry=symmetry, drawing_symmetry=drawn, is_hexagonal=is_hexagonal)


def repeat_of(board: Board, within: int, on_progress: OnProgress | None = None) -> Repeat | None:
    """Find when the board first has its present shape again, and how far it has moved by then."""
    return first_return(board, islice(_Budget(on_progress).life_of(board), 1, within + 1))


def _may_be_several(found: Identity, board: Board) -> bool:
    """Tell whether to try splitting a repeating figure into objects.

    A ship that goes round a torus is slow to split, so one that has a name is left whole.
    """
    repeats = found.kind in ("still-life", "oscillator", "spaceship")
    if not repeats or found.name or not has_objects(board.rule):
        return False
    if board.count() > MOST_CELLS_LISTED:
        return False
    is_whole = board.rule.area and found.settles_at == 0 and found.kind == "oscillator"
    return not (is_whole and _fate(unwrapped(board), _Budget(None), FIRST_GLANCE).name)


def _with_full_budget(board: Board, budget: "_Budget", outcome: Callable[[], Outcome]) -> Identity:
    """Identify a figure with the full budget, first by its parts.

    If the parts keep together, the whole is run further, to find its own period and apgcode.
    """
    budget.begin_again()
    if board.rule.area or not has_objects(board.rule):
        return _fate(board, budget)
    found = outcome()
    if isinstance(found, Undecided) and found.run and not found.is_growing:
        period = long_period_of(found.run.board(), found.run.populations, budget.advanced)
        if period:
            return _periodic(board, period, found.run.generation, budget)
    by_parts = _identity_by_parts(found, board.rule)
    if by_parts.kind in ("ash", "gun", "puffer", "rake") or by_parts.generations_tried:
        return by_parts
    whole = _fate(board, budget)
    return by_parts if whole.kind == "unknown" and by_parts.kind != "unknown" else whole


class _Budget:
    """Counts the work done on one figure, and reports it as progress."""

    def __init__(self, on_progress: OnProgress | None) -> None:
        self._on_progress = on_progress
        self.generations, self.work, self._least_share = 0, 0.0, 0.0

    @property
    def share_spent(self) -> float:
        return min(1.0, max(self.generations / MOST_GENERATIONS, self.work / MOST_WORK))

    def report(self, _share_of_a_part: float = 0.0) -> None:
        if self._on_progress:
            self._on_progress(max(self.share_spent, self._least_share))

    def begin_again(self) -> None:
        self._least_share = self.share_spent
        self.generations, self.work = 0, 0.0

    def report_by_parts(self, share_spent: float) -> None:
        self._least_share = max(self._least_share, share_spent)
        self.report()

    def life_of(self, board: Board) -> Iterator[Board]:
        while True:
            self.report()
            yield board.measure(self.report)
            self.generations += 1
            self.work += _work_of_a_generation(board)
            board = board.advance(1, self.report)

    def advanced(self, board: Board, generations: int) -> Board | None:
        """Run a board on, unless that would be more work than is left."""
        self.work += generations * _work_of_a_generation(board)
        is_affordable = self.work < OVERDRAFT * MOST_WORK
        return board.advance(generations, self.report) if is_affordable else None

    def shifted(self, board: Board, dx: int, dy: int) -> Board:
        if not (dx or dy):
            return board
        self.work += GENERATIONS_AS_COSTLY_AS_A_SHIFT * _work_of_a_generation(board)
        while_waiting = self.report if board.nbytes_in_store > LARGE_TREE_BYTES else None
        return in_background(partial(board.shifted, dx, dy), while_waiting).measure(self.report)

    def watched(self, cells: Iterable[Cell]) -> Iterator[Cell]:
        rest = iter(cells)
        while batch := list(islice(rest, CELLS_BETWEEN_REPORTS)):
            self.report()
            yield from batch


def _work_of_a_generation(board: Board) -> float:
    cost = cost_of(board.rule)
    if board.nbytes or board.rule.transition.reach > 1 or not (box := board.bounds):
        return MATRIX_BYTE_WORK * bytes_stepped(board) * cost + CALL_WORK * (cost - 1)
    levels = max(map(abs, (box.x, box.y, box.right, box.bottom))).bit_length()
    depth = TREE_LEVEL_WORK * levels + DEEP_LEVEL_WORK * max(0, levels - LARGEST_LEVEL)
    return (TREE_BYTE_WORK * board.nbytes_in_store + depth) * cost


def _layouts(board: Board) -> list[Board]:
    """Lay the figure on the endless plane: joined across the seams, and as it lies if different.

    Both are needed, since on a tight torus the widest gap may be inside the figure.
    """
    joined, as_it_lies = unwrapped(board), board.with_rule(board.rule.unbounded())
    return [joined] if joined == as_it_lies else [joined, as_it_lies]


def _symmetry(board: Board, budget: _Budget) -> Symmetry | None:
    if not _can_be_listed(board):
        return None
    transition = board.rule.transition
    classify = hexagonal_symmetry_of if transition.is_hexagonal else symmetry_of
    layouts = (figure.layers() for figure in _layouts(board))
    symmetries = (
        classify(live, budget.watched, transition.symmetries, rest) for live, *rest in layouts
    )
    found = max(symmetries, key=lambda symmetry: symmetry.order)
    if not (area := board.rule.area):
        return found
    left, top, width, height = (2 * cells for cells in area)
    x, y = found.centre
    return replace(found, centre=(left + (x - left) % width, top + (y - top) % height))


def _can_be_listed(board: Board) -> bool:
    if not (box := board.bounds) or board.count() > MOST_CELLS_LISTED:
        return False
    side = max(box.width, box.height)
    return side <= MAX_RUN_COORDINATE or board.count() * side.bit_length() <= MOST_LEVELS_WALKED


def _fate(start: Board, budget: _Budget, share: float = 1) -> Identity:
    """Run a board until it dies or repeats, or a share of the budget is spent."""
    if start.count() > MOST_CELLS_RUN or _work_of_a_generation(start) > MOST_WORK:
        return Identity("unknown", generations_tried=0)
    start = _near_the_origin(start, budget)
    finder = RepeatFinder(start, partial(shift_of, shifted=budget.shifted))
    populations = []
    for generation, board in enumerate(budget.life_of(start)):
        populations.append(board.count())
        if not board and not board.rule.transition.fills_space:
            return Identity("dies", settles_at=generation)
        if generation and (repeat := finder.look(board, generation)):
            return _periodic(start, repeat.period, finder.marked_at, budget)
        is_next_too_costly = _work_of_a_generation(board) > MOST_WORK
        if generation and (budget.share_spent >= share or is_next_too_costly):
            break
    if share == 1:
        budget.begin_again()
        if period := long_period_of(board, populations, budget.advanced):
            return _periodic(start, period, generation, budget)
    return Identity("unknown", generations_tried=generation)


def _near_the_origin(board: Board, budget: _Budget) -> Board:
    """Move a distant figure to the origin, where its tree is shallower and so runs faster."""
    box = board.bounds
    if not box or board.rule.area or max(abs(box.x), abs(box.y)) <= 2 * max(box[2:]):
        return board
    return budget.shifted(board, -box.x, -box.y)


def _periodic(start: Board, period: int, settled_by: int, budget: _Budget) -> Identity:
    def shift_in_a_period(board: Board) -> Cell | None:
        return shift_of(board, board.advance(period, budget.report), budget.shifted)

    def repeats(board: Board, _generation: int) -> bool:
        return shift_in_a_period(board) is not None

    settles_at = generations_until(repeats, start, settled_by, budget.report)
    board = start.advance(settles_at, budget.report)
    shift = shift_in_a_period(board) or (0, 0)
    code = _apgcode(board, period, shift, budget)
    name = NAMES.get(code or "") if str(board.rule.unbounded()) == LIFE else None
    return Identity(_repeating_kind(period, shift), settles_at, period, shift, code, name)


def _repeating_kind(period: int, shift: Cell) -> Kind:
    if any(shift):
        return "spaceship"
    return "oscillator" if period > 1 else "still-life"


def _apgcode(board: Board, period: int, shift: Cell, budget: _Budget) -> str | None:
    """Return the apgcode, or None if the figure is too large, needs edges, or has many states."""
    if period * board.count() > MOST_CELLS_LISTED or not has_objects(board.rule):
        return None
    prefix = apgcode.prefix_of(board.count(), period, shift)
    bodies = (_body(figure, period, bool(board.rule.area), budget) for figure in _layouts(board))
    codes = [f"{prefix}_{body}" for body in bodies if body]
    return max(codes, key=lambda code: code in NAMES, default=None)


def _body(figure: Board, period: int, had_edges: bool, budget: _Budget) -> str | None:
    life = budget.life_of(figure)
    if not (phases := _phases_to_spell(life, period)):
        return None
    if had_edges and (next(life) != figure or figure in phases[1:]):
        return None
    motions = figure.rule.transition.symmetries
    even = (budget.watched(each) for each in phases if not each.phase)
    return apgcode.shortest(apgcode.encode(cells, budget.report, motions) for cells in even)


def _phases_to_spell(life: Iterator[Board], period: int) -> list[Board] | None:
    """List a period's phases; None if one is empty or too wide, or they have too many cells."""
    phases, cells = [], 0
    for phase in islice(life, period):
        box, cells = phase.bounds, cells + phase.count()
        if not box or max(box[2:]) >= apgcode.LARGEST_SIDE or cells > 2 * MOST_CELLS_LISTED:
            return None
        phases.append(phase)
    return phases


def _identity_by_parts(outcome: Outcome, rule: Rule) -> Identity:
    if isinstance(outcome, Settled):
        return _of_settled(outcome, rule)
    if isinstance(outcome, Growing):
        return _of_growing(outcome, rule)
    tried, is_growing, _ = outcome
    return Identity("unknown", generations_tried=tried, is_growing=is_growing)


def _objects_if_several(outcome: Outcome, rule: Rule) -> tuple[Counted, ...]:
    if not isinstance(outcome, Settled) or len(outcome.figures) < 2:
        return ()
    found = census_of(outcome, rule).objects
    return tuple(Counted(each.apgcode, each.name, each.count) for each in found)


def _of_settled(settled: Settled, rule: Rule) -> Identity:
    if not settled.figures:
        return Identity("dies", settled.settles_at)
    period = lcm(*{figure.period for figure in settled.figures})
    shifts = {(int(dx * period), int(dy * period)) for dx, dy in velocities_of(settled.figures)}
    if len(shifts) > 1:
        objects = _objects_if_several(settled, rule)
        return Identity("ash", settled.settles_at, period, objects=objects)
    [shift] = shifts
    return Identity(_repeating_kind(period, shift), settled.settles_at, period, shift)


def _of_growing(growing: Growing, rule: Rule) -> Identity:
    growth, run = growing
    try:
        emitter = emitter_of(run, growth.period)
    except NoRoom:
        emitter = None
    known = Identity("unknown", growth.starts_at, growth.period, None, growth.apgcode)
    if not emitter:
        return replace(known, generations_tried=run.generation, is_growing=True)
    return replace(
        known,
        kind=_growing_kind(emitter),
        period=emitter.period,
        displacement=emitter.displacement,
        name=name_of(growth.apgcode, rule),
        is_growing=True,
        objects=tuple(Counted(code, name_of(code, rule), n) for code, n in emitter.emits.items()),
    )


def _growing_kind(emitter: Emitter) -> Kind:
    if not any(emitter.displacement):
        return "gun"
    return "rake" if all(code.startswith("xq") for code in emitter.emits) else "puffer"
