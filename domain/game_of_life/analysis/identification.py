"""What a figure is: run it until it dies or returns, moved or not, to a shape that it has had.

A figure that does neither soon is followed part by part, which tells ash, guns and their like.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from math import lcm

from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.budget import Budget, share_of_work
from domain.game_of_life.analysis.classics import name_of_drawing, name_of_emitter
from domain.game_of_life.analysis.identity import Counted, Identity, Kind
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.analysis.objects.census import census_of, identity_of_growth
from domain.game_of_life.analysis.objects.figures import velocities_of
from domain.game_of_life.analysis.objects.lifespan import generations_until
from domain.game_of_life.analysis.objects.outcome import (
    Growing,
    Outcome,
    Settled,
    Undecided,
    has_objects,
    outcome_of,
)
from domain.game_of_life.analysis.periods import first_return, long_period_of, shift_of
from domain.game_of_life.analysis.statistics import Statistics, statistics_of
from domain.game_of_life.analysis.symmetry import Symmetry, hexagonal_symmetry_of, symmetry_of
from domain.game_of_life.analysis.torus import unwrapped
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.geometry import Cell
from domain.game_of_life.limits import MAX_RUN_COORDINATE
from domain.game_of_life.repeats import Repeat, RepeatFinder
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress

__all__ = ["Identity", "Kind", "Repeat", "identify", "repeat_of", "unwrapped"]

FIRST_GLANCE = 2**-7  # of the budget
MOST_CELLS_RUN = 100_000_000
MOST_CELLS_LISTED = 200_000  # for the symmetry, and over all phases for the apgcode
MOST_LEVELS_WALKED = 2_000_000  # to list cells that lie too far apart for int64
SHARE_FOR_STATISTICS = 1 / 8  # of the budget
REPEATING = ("still-life", "oscillator", "spaceship")


def identify(board: Board, on_progress: OnProgress | None = None) -> Identity:
    """Find out what a figure is: a still life, an oscillator, a spaceship, a gun and so on.

    On a finite board nothing is a spaceship: a glider on a torus oscillates.
    `on_progress` is often told the share of the budget that is spent, and may raise.
    """
    budget = Budget(on_progress)
    drawn = _symmetry(board.measure(budget.report), budget)
    outcome = cache(partial(outcome_of, board, budget.report_by_parts))
    found = _fate(board, budget, FIRST_GLANCE)
    if found.kind == "unknown" and found.generations_tried:
        found = _with_full_budget(board, budget, outcome)
    if _may_be_several(found, board):
        found = replace(found, objects=_objects_if_several(outcome(), board.rule))
    settled, symmetry = board, drawn
    if found.settles_at and found.kind != "dies":
        settled = board.advance(found.settles_at, budget.report)
        symmetry = _symmetry(settled, budget)
    return replace(
        _with_name_from_the_library(found, board, budget),
        symmetry=symmetry,
        drawing_symmetry=drawn,
        is_hexagonal=board.rule.transition.is_hexagonal,
        statistics=_statistics(found, settled, budget),
    )


def repeat_of(board: Board, within: int, on_progress: OnProgress | None = None) -> Repeat | None:
    """Find when the board first has its present shape again, and how far it has moved by then."""
    return first_return(board, islice(Budget(on_progress).life_of(board), 1, within + 1))


def _with_name_from_the_library(found: Identity, board: Board, budget: Budget) -> Identity:
    if found.kind in ("gun", "puffer") and (name := name_of_emitter(board, found, budget.report)):
        return replace(found, name=name)
    if found.name or (found.kind in REPEATING and not found.settles_at):
        return found
    name = name_of_drawing(unwrapped(board)) if board.count() <= MOST_CELLS_LISTED else None
    return replace(found, name=name, is_named_as_drawn=name is not None)


def _statistics(found: Identity, settled: Board, budget: Budget) -> Statistics | None:
    if found.kind not in REPEATING or not found.period or not settled:
        return None
    if share_of_work(settled, found.period) > SHARE_FOR_STATISTICS:
        return None
    return statistics_of(budget.life_of(settled), found.period, found.kind == "spaceship")


def _may_be_several(found: Identity, board: Board) -> bool:
    """Tell whether to try splitting a repeating figure into objects.

    A ship that goes round a torus is slow to split, so one that has a name is left whole.
    """
    if found.kind not in REPEATING or found.name or not has_objects(board.rule):
        return False
    if board.count() > MOST_CELLS_LISTED:
        return False
    is_whole = board.rule.area and found.settles_at == 0 and found.kind == "oscillator"
    return not (is_whole and _fate(unwrapped(board), Budget(None), FIRST_GLANCE).name)


def _with_full_budget(board: Board, budget: Budget, outcome: Callable[[], Outcome]) -> Identity:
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


def _layouts(board: Board) -> list[Board]:
    """Lay the figure on the endless plane: joined across the seams, and as it lies if different.

    Both are needed, since on a tight torus the widest gap may be inside the figure.
    """
    joined, as_it_lies = unwrapped(board), board.with_rule(board.rule.unbounded())
    return [joined] if joined == as_it_lies else [joined, as_it_lies]


def _symmetry(board: Board, budget: Budget) -> Symmetry | None:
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


def _fate(start: Board, budget: Budget, share: float = 1) -> Identity:
    """Run a board until it dies or repeats, or a share of the budget is spent."""
    if start.count() > MOST_CELLS_RUN or share_of_work(start) > 1:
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
        is_next_too_costly = share_of_work(board) > 1
        if generation and (budget.share_spent >= share or is_next_too_costly):
            break
    if share == 1:
        budget.begin_again()
        if period := long_period_of(board, populations, budget.advanced):
            return _periodic(start, period, generation, budget)
    return Identity("unknown", generations_tried=generation)


def _near_the_origin(board: Board, budget: Budget) -> Board:
    """Move a distant figure to the origin, where its tree is shallower and so runs faster."""
    box = board.bounds
    if not box or board.rule.area or max(abs(box.x), abs(box.y)) <= 2 * max(box[2:]):
        return board
    return budget.shifted(board, -box.x, -box.y)


def _periodic(start: Board, period: int, settled_by: int, budget: Budget) -> Identity:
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


def _apgcode(board: Board, period: int, shift: Cell, budget: Budget) -> str | None:
    """Return the apgcode, or None if the figure is too large, needs edges, or has many states."""
    if period * board.count() > MOST_CELLS_LISTED or not has_objects(board.rule):
        return None
    prefix = apgcode.prefix_of(board.count(), period, shift)
    bodies = (_body(figure, period, bool(board.rule.area), budget) for figure in _layouts(board))
    codes = [f"{prefix}_{body}" for body in bodies if body]
    return max(codes, key=lambda code: code in NAMES, default=None)


def _body(figure: Board, period: int, had_edges: bool, budget: Budget) -> str | None:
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
        return identity_of_growth(outcome, rule)
    tried, is_growing, _, is_quadratic = outcome
    found = Identity("unknown", generations_tried=tried, is_growing=is_growing)
    return replace(found, growth="quadratic") if is_quadratic else found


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
