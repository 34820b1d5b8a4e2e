"""A Life chart with its gaps filled in."""

from collections.abc import Iterator

from domain.game_of_life import Store
from webapp.pages.life.state import LifeState
from webapp.runs.series import Row
from webapp.runs.world import OnProgress


def every_row(state: LifeState, store: Store, on_progress: OnProgress) -> Iterator[Row]:
    """Rows from before the earliest edit that is kept cannot be replayed, and stay as they are."""
    edits = {edit.generation: edit.board for edit in state.edits}
    start, board, _ = state.edits[0]
    yield from state.series.before(start).rows
    for generation in range(start, state.series.end + 1):
        on_progress((generation - start) / (state.series.end + 1 - start))
        is_edited = generation in edits
        board = edits[generation].moved_to(store) if is_edited else board.next_generation()
        yield generation, board.count()
