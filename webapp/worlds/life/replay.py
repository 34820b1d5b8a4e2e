"""A Life world's past, run again by a job: for a chart with its gaps filled in, and for clips."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from domain.errors import InputError
from domain.game_of_life import Board, Store
from domain.game_of_life.shading import NEWBORN
from domain.game_of_life.timeline import edit_before
from domain.game_of_life.trails import population
from domain.progress import OnProgress
from webapp.clips import life
from webapp.clips.clip import Clip
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.worlds.life.state import LifeState
from webapp.worlds.messages import ClipRequest
from webapp.worlds.world import Table

Value = TypeVar("Value")

HEADINGS = ("generation", "population")
SHARE_FOR_A_STORE = 0.6  # of a job's memory; while a store grows it needs its old arrays too


def store_for(context: JobContext) -> Store:
    return Store(int(context.memory_cap * SHARE_FOR_A_STORE))


def opened_in(store: Store, sealed: Sealed[Value]) -> Value:
    """Open a value whose boards, if they come from another process, are to live in this store."""
    with store.as_default():
        return sealed.open()


class LifeReplay(NamedTuple):
    state: Sealed[LifeState]

    def table(self, context: JobContext) -> Table:
        """Give every row. Those before the earliest edit that is kept stay as they are."""
        state = opened_in(store_for(context), self.state)
        generations = range(state.edits[0].generation, state.series.end + 1)
        boards = _boards_at(state, generations, context.on_progress)
        yield HEADINGS
        yield from state.series.before(generations[0]).rows
        yield from zip(generations, map(population, boards), strict=True)

    def clip(self, context: JobContext, asked: ClipRequest) -> Clip:
        """Film a stretch, as a loop if that is asked for and it repeats with no edit in it."""
        state, on_progress = opened_in(store_for(context), self.state), context.on_progress
        boards = partial(_boards_at, state)
        is_edited = any(asked.first < edit.generation <= asked.last for edit in state.edits)
        may_loop = asked.loop and asked.every == 1 and not is_edited and asked.first <= asked.last
        if may_loop and not asked.view:
            first = next(boards(range(asked.first, asked.first + 1), on_progress))
            if repeat := life.period_of(first, asked.last - asked.first, on_progress):
                return life.looped_clip(first, asked.first, repeat, 1, on_progress, asked.ages)
        steps_before = max(0, asked.first - state.edits[0].generation) // asked.every
        lead_in = min(steps_before, NEWBORN) if asked.ages else None
        clip = life.plain_clip(boards, asked.times, asked.window, on_progress, lead_in)
        return life.cut_to_a_loop(clip) if may_loop and asked.view else clip


def _boards_at(state: LifeState, generations: range, on_progress: OnProgress) -> Iterator[Board]:
    if generations[0] < (start := state.edits[0].generation):
        raise InputError(f"This board's history begins at generation {start:,}.")
    board, reached, share = Board(), -1, 0.0

    def report_progress(_: float = 0) -> None:
        on_progress(share)

    for nth, generation in enumerate(generations):
        share = nth / len(generations)
        report_progress()
        known = edit_before(state.edits, generation)
        if known.generation < state.now.generation <= generation:
            known = state.now
        if known.generation > reached:
            board, reached = known.board, known.generation
        board, reached = board.advance(generation - reached, report_progress), generation
        yield board
