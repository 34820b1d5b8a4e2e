"""The census of a pattern: the objects that it settles into, each with its count and places."""

from collections import defaultdict
from dataclasses import dataclass, replace

from domain.errors import TidelifeError
from domain.game_of_life.analysis.identity import Counted, Identity
from domain.game_of_life.analysis.objects.figures import Figure, name_of
from domain.game_of_life.analysis.objects.growth import emitter_of
from domain.game_of_life.analysis.objects.outcome import (
    Growing,
    Settled,
    Undecided,
    has_objects,
    outcome_of,
    placed_early,
)
from domain.game_of_life.analysis.objects.runs import MOST_CELLS
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.progress import OnProgress
from domain.words import counted


class NotSettled(TidelifeError):
    """A pattern has no census. The message tells why, and how far it was run."""


class KeepsEmitting(NotSettled):
    """A gun, a puffer or a rake never settles. It `emits` the same objects in each `period`."""

    def __init__(self, message: str, period: int | None, emits: tuple[Counted, ...]) -> None:
        super().__init__(message)
        self.period, self.emits = period, emits


@dataclass(frozen=True)
class ObjectCount:
    """All objects of one kind. Each has a box round all its phases, and a shift per period."""

    apgcode: str
    name: str | None
    period: int
    places: tuple[Rect, ...]
    displacements: tuple[Cell, ...]

    @property
    def count(self) -> int:
        return len(self.places)


@dataclass(frozen=True)
class ObjectCensus:
    settles_at: int  # the first generation from which every cell belongs to an object
    generation: int  # at which the objects are in their places
    objects: tuple[ObjectCount, ...]  # the commonest first

    def counts(self) -> dict[str, int]:
        return {each.apgcode: each.count for each in self.objects}

    def describe(self) -> str:
        total = sum(each.count for each in self.objects)
        objects = counted(total, "object")
        if not self.settles_at and self.generation:
            return f"It has settled, and its {objects} will soon be clear of each other."
        if not self.settles_at:
            return f"It has settled, into {objects}." if total else "There is nothing alive here."
        after = f"After {counted(self.settles_at, 'generation')}"
        if not total:
            return f"{after} nothing is left."
        return f"{after} it has settled, into {objects}."


def object_census(board: Board, on_progress: OnProgress | None = None) -> ObjectCensus:
    """Run a board until it settles, and split it up. Raises NotSettled if it does not.

    `on_progress` is often told the share of the budget that is spent, and may raise.
    """
    if not has_objects(board.rule):
        raise NotSettled(why_no_objects(board.rule))
    spent = 0.0

    def report(share: float = 0.0) -> None:
        nonlocal spent
        spent = max(spent, share)
        if on_progress:
            on_progress(spent)

    outcome = outcome_of(board.measure(lambda _: report()), report)
    if not isinstance(outcome, Settled):
        if (
            isinstance(outcome, Growing)
            and (found := identity_of_growth(outcome, board.rule)).objects
        ):
            message = f"{_why_not(outcome)} {found.describe()}"
            raise KeepsEmitting(message, found.period, found.objects)
        raise NotSettled(_why_not(outcome))
    return census_of(placed_early(board, outcome, report), board.rule)


def identity_of_growth(growing: Growing, rule: Rule) -> Identity:
    """Tell a pattern that grows steadily as a gun, a puffer or a rake, if it is one."""
    growth, run = growing
    code = growth.apgcode
    known = Identity(
        "unknown", growth.starts_at, growth.period, None, code, is_growing=True, growth="linear"
    )
    if not (emitter := emitter_of(run, growth.period)):
        return replace(known, generations_tried=run.generation)
    return replace(
        known,
        kind=emitter.kind,
        period=emitter.period,
        displacement=emitter.displacement,
        name=name_of(code, rule),
        objects=tuple(Counted(each, name_of(each, rule), n) for each, n in emitter.emits.items()),
    )


def why_no_objects(rule: Rule) -> str:
    if rule.states > 2:
        return f"Objects are counted only in rules of two states, and {rule} has {rule.states}."
    return f"Empty space comes alive in {rule}, so there are no separate objects to count."


def _why_not(outcome: Growing | Undecided) -> str:
    if isinstance(outcome, Growing):
        cells, period = outcome.growth.cells, outcome.growth.period
        return f"It does not settle: it gains {cells:,} cells every {period:,} generations."
    if not (tried := outcome.generations_tried):
        return (
            f"It is too large for a census, which takes up to {MOST_CELLS:,} cells, 2^48 across,"
            " as far as memory allows."
        )
    state = "is still growing" if outcome.is_growing else "has not been seen to settle"
    return f"It {state} after {tried:,} generations, the budget for its size."


def census_of(settled: Settled, rule: Rule) -> ObjectCensus:
    by_code: dict[str, list[Figure]] = defaultdict(list)
    for figure in settled.figures:
        by_code[figure.apgcode].append(figure)
    objects = [_counted(code, figures, rule) for code, figures in by_code.items()]
    objects.sort(key=lambda each: (-each.count, each.apgcode))
    return ObjectCensus(settled.settles_at, settled.generation, tuple(objects))


def _counted(code: str, figures: list[Figure], rule: Rule) -> ObjectCount:
    _, places, periods, displacements = zip(*figures, strict=True)
    return ObjectCount(code, name_of(code, rule), max(periods), places, displacements)
