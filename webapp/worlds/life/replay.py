"""A Life world's past, run again: for a chart with its gaps filled in, and for clips."""

from collections.abc import Iterator

from domain.errors import InputError
from domain.game_of_life import Board, Store
from domain.game_of_life.timeline import edit_before
from webapp.worlds.life.state import LifeState
from webapp.worlds.series import Row
from webapp.worlds.world import OnProgress


def boards_at(
    state: LifeState, store: Store, generations: range, on_progress: OnProgress
) -> Iterator[Board]:
    """In a store of their own, so that any thread may ask."""
    if generations[0] < (start := state.edits[0].generation):
        raise InputError(f"This board's history begins at generation {start:,}.")
    board, reached, share = Board(), -1, 0.0

    def go_on(_: float = 0) -> None:
        on_progress(share)

    for nth, generation in enumerate(generations):
        share, known = nth / len(generations), edit_before(state.edits, generation)
        go_on()
        if known.generation > reached:
            known = state.now if known.generation < state.now.generation <= generation else known
            board, reached = known.board.moved_to(store, go_on), known.generation
        board, reached = board.advance(generation - reached, go_on), generation
        yield board


def every_row(state: LifeState, store: Store, on_progress: OnProgress) -> Iterator[Row]:
    """Rows from before the earliest edit that is kept cannot be replayed, and stay as they are."""
    generations = range(state.edits[0].generation, state.series.end + 1)
    yield from state.series.before(generations[0]).rows
    boards = boards_at(state, store, generations, on_progress)
    yield from zip(generations, map(Board.count, boards), strict=True)
