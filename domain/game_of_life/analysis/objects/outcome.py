"""Following a pattern until it settles into objects, or grows steadily, or the budget is spent."""

from contextlib import suppress
from typing import NamedTuple

from domain.game_of_life.analysis.objects.figures import Figure
from domain.game_of_life.analysis.objects.populations import (
    LinearGrowth,
    grows_quadratically,
    is_growing,
    linear_growth,
    period_of,
    periodic_from,
)
from domain.game_of_life.analysis.objects.runs import STRIDE, Budget, OpenRun, Run, run_of
from domain.game_of_life.board import Board
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress, Poll

USUAL_BUDGET = Budget(generations=2**17, work=20_000_000)
BUDGET_OF_A_LOOK = Budget(generations=1, work=USUAL_BUDGET.work)
LONGEST_PERIOD = 4096
SHORTEST_GROWTH = 2048  # generations watched, since an engine may yet break down
GENERATIONS_TO_CROSS_A_CELL = 12  # so that what a gun fires can reach the far side of its pattern
DELAYS_TRIED = (0, 1, 2, 4, 16)
MOST_CELLS_IN_A_LAST_TRY = 20_000


class Settled(NamedTuple):
    settles_at: int
    figures: list[Figure]
    generation: int  # at which the figures are in their places
    span: int = 0  # a period that is long enough to separate them


class Growing(NamedTuple):
    growth: LinearGrowth
    run: OpenRun


class Undecided(NamedTuple):
    generations_tried: int
    is_growing: bool = False
    run: Run | None = None  # if it came to the end of its budget
    is_quadratic: bool = False


Outcome = Settled | Growing | Undecided


def has_objects(rule: Rule) -> bool:
    """Tell whether a rule's patterns can be split into objects, each alone in empty space."""
    return rule.states == 2 and not rule.transition.fills_space


def outcome_of(
    board: Board, on_progress: OnProgress | None = None, budget: Budget = USUAL_BUDGET
) -> Outcome:
    if not board:
        return Settled(0, [], 0)
    if board.phase:
        return _one_later(outcome_of(board.next_generation(), on_progress, budget))
    try:
        run = run_of(board, budget, on_progress)
    except NoRoom:
        return Undecided(0)
    with suppress(NoRoom):
        while run.share_spent < 1:
            run.go_on_to(run.generation + max(STRIDE, run.generation // 4))
            if found := _settled(run) or _growing(run):
                return found
        if settled := _settled_from_the_start(run):
            return settled
        return _undecided(run)._replace(run=run)
    return _undecided(run)


def _undecided(run: Run) -> Undecided:
    if grows_quadratically(run.populations):
        return Undecided(run.generation, is_growing=True, is_quadratic=True)
    return Undecided(run.generation, run.generation > 0 and is_growing(run.populations))


def _one_later(outcome: Outcome) -> Outcome:
    """Add the generation that was run first, in a rule whose objects are read at even ones."""
    if not isinstance(outcome, Settled):
        return outcome
    was_settled_already = outcome.settles_at == 0 and bool(outcome.figures)
    settles_at = 0 if was_settled_already else outcome.settles_at + 1
    return outcome._replace(settles_at=settles_at, generation=outcome.generation + 1)


def placed_early(board: Board, settled: Settled, report: Poll) -> Settled:
    """Place the objects at the earliest generation tried at which they are clear of each other."""

    def on_progress(_share: float) -> None:
        report()

    span = max(settled.span, settled.generation) if board.rule.area else settled.span
    generation = 0
    for delay in DELAYS_TRIED:
        if (later := settled.settles_at + delay) >= settled.generation:
            break
        board, generation = board.advance(later - generation, on_progress), later
        if board.phase:
            continue
        with suppress(NoRoom):
            if figures := run_of(board, BUDGET_OF_A_LOOK, on_progress).figures(span):
                return Settled(settled.settles_at, figures, generation)
    return settled


def _settled(run: Run) -> Settled | None:
    """Tell whether a run has settled. A repeating population is the hint, separation the proof."""
    recent = run.populations[-max(2 * STRIDE, run.generation // 4) :]
    if not (period := period_of(recent)):
        return None
    calm_from = periodic_from(run.populations, period)
    for span in _spans(period, run.generation - calm_from):
        if calm_from == 0 and (figures := run.figures(span, at_start=True)) is not None:
            return Settled(0, figures, 0)
        if (figures := run.figures(span)) is not None:
            return Settled(run.lifespan(figures, span, calm_from), figures, run.generation, span)
    return None


def _spans(period: int, calm: int) -> list[int]:
    """List the periods to try. An object's may be longer than its population's, like a glider's."""
    spans = max(4, period), max(4 * period, calm // 16)
    return sorted({min(span, LONGEST_PERIOD) for span in spans})


def _growing(run: Run) -> Growing | None:
    if not isinstance(run, OpenRun) or not (box := run.start.bounds):
        return None
    long_enough = max(SHORTEST_GROWTH, GENERATIONS_TO_CROSS_A_CELL * max(box.width, box.height))
    if run.generation < long_enough and run.share_spent < 1:
        return None
    growth = linear_growth(run.populations)
    return Growing(growth, run) if growth else None


def _settled_from_the_start(run: Run) -> Settled | None:
    """Try to split the first generation into objects, as a last resort.

    Oscillators of many periods may take longer to repeat together than any budget allows.
    """
    first, second = (half.mean() for half in run.populations.reshape(2, -1))
    if run.start.count() > MOST_CELLS_IN_A_LAST_TRY or abs(second - first) > first / 50:
        return None
    figures = run.figures(min(run.generation, LONGEST_PERIOD) // 4, at_start=True)
    return None if figures is None else Settled(0, figures, 0)
