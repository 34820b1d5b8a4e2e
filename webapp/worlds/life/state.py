"""All that Undo restores of a Life world, as one immutable value."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.game_of_life import Board, Pattern
from domain.game_of_life.timeline import Edits, Moment, edit_before, with_edit
from domain.game_of_life.trails import (
    has_boundary,
    has_trails,
    live_cells,
    population,
    why_no_trails,
    with_trails,
)
from webapp.worlds.life.selection import Selection
from webapp.worlds.series import Series

EDITED = "(edited)"


class About(NamedTuple):
    """What a pattern's file said about it."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def edited(self) -> "About":
        """Mark the pattern as edited, and move its author's credit into the comments."""
        if self.name.endswith(EDITED) or not any(self):
            return self
        name = self.name or "A pattern"
        source = f"Edited from {name}, by {self.author}." if self.author else f"Edited from {name}."
        return About(f"{name} {EDITED}", "", (source, *self.comments))


class LifeState(NamedTuple):
    """Its boards hold any trails and marks.

    Trails that are switched on between two edits begin with an edit of their own, at the generation
    `trails_since`. It changes no live cell, so Restart passes it by and the future stays.
    """

    now: Moment
    edits: Edits
    series: Series
    about: About
    selection: Selection | None = None
    before_repainting: Board | None = None  # by a rule of fewer states, if that was the last change
    trails_since: int | None = None

    @staticmethod
    def starting(pattern: Pattern, board: Board) -> "LifeState":
        now = Moment(pattern.generation, board, edited=True)
        about = About(pattern.name, pattern.author, pattern.comments)
        return LifeState(now, (now,), Series.of([(now.generation, population(board))]), about)

    def edited(self, board: Board, most_bytes: int) -> "LifeState":
        """Give the state with another board in the place of the present one, and no future."""
        now = Moment(self.now.generation, board, edited=True)
        series = self.series.before(now.generation).with_rows([(now.generation, population(board))])
        edits = with_edit(self.edits, now, most_bytes)
        is_earlier = self.trails_since is not None and self.trails_since < now.generation
        since = self.trails_since if is_earlier else None
        return LifeState(now, edits, series, self.about.edited(), self._landed(), None, since)

    def through(self, moments: list[Moment]) -> "LifeState":
        """Give the state at the last of some moments, with each of them on the chart."""
        series = self.series.with_rows([(m.generation, population(m.board)) for m in moments])
        return self._replace(
            now=moments[-1], series=series, selection=self._landed(), before_repainting=None
        )

    def rewound_to(self, moment: Moment) -> "LifeState":
        """Give the state at any moment. If that is from before the trails, they begin there."""
        state = self.through([moment])
        may_keep_trails = has_trails(self.now.board) and not why_no_trails(moment.board.rule)
        return state.with_trails() if may_keep_trails and not has_trails(moment.board) else state

    @property
    def own_edits(self) -> Edits:
        """The edits without the one that only begins the trails, unless it is the first."""
        return self.edits[0], *(e for e in self.edits[1:] if e.generation != self.trails_since)

    @property
    def last_own_edit(self) -> Moment:
        """The edit that Restart goes back to."""
        return edit_before(self.own_edits, self.now.generation)

    def with_trails(self) -> "LifeState":
        """Give the state with trails from the present on, through all later edits too."""
        time, edits = self.now.generation, self.edits
        if self.trails_since is not None and self.trails_since >= time:
            edits = self.own_edits
        now = Moment(time, with_trails(self.now.board), edited=True)
        earlier = (edit for edit in edits if edit.generation < time)
        later = (_keeping_trails(edit) for edit in edits if edit.generation > time)
        is_at_an_edit = any(edit.generation == time for edit in edits)
        state = self._with_moments(now, (*earlier, now, *later))
        return state._replace(trails_since=None if is_at_an_edit else time)

    def without_trails(self, most_bytes: int) -> "LifeState":
        """Give the state with only the live cells. To take away boundary cells is an edit.

        Other generations keep theirs, since they would have run otherwise without them.
        """
        edits = tuple(map(_without_harmless_marks, self.own_edits))
        at_present = (edit for edit in edits if edit.generation == self.now.generation)
        now = next(at_present, None) or Moment(self.now.generation, live_cells(self.now.board))
        state = self._with_moments(now, edits)._replace(trails_since=None)
        if has_boundary(self.now.board):
            return state.edited(live_cells(self.now.board), most_bytes)
        return state

    def _with_moments(self, now: Moment, edits: Edits) -> "LifeState":
        return self._replace(now=now, edits=edits, selection=self._landed(), before_repainting=None)

    def under_former_rule(self, before: Moment, after: Moment) -> Board | None:
        """Give the present cells under the rule before a change, if that has not affected them."""
        board, rule = self.now.board, before.board.rule
        if not before.generation == after.generation == self.now.generation:
            return None
        if has_trails(before.board) != has_trails(board):
            return None
        free = rule.unbounded()
        if rule == board.rule or before.board.with_rule(free) != after.board.with_rule(free):
            return None
        if board.with_rule(free).with_rule(board.rule).at_generation(after.generation) != board:
            return None  # it has states that the former rule lacks
        do_all_fit = not (rule.area and board.bounds) or rule.area.covers(board.bounds)
        return board.with_rule(rule) if do_all_fit and board.rule == after.board.rule else None

    def parts(self) -> Iterator[tuple[object, int]]:
        yield from ((it.board.memory_holder, it.weight) for it in (self.now, *self.edits))
        yield from self.series.parts()
        for board in (self.selection and self.selection.floating) or ():
            yield board, board.nbytes
        if self.before_repainting:
            yield self.before_repainting, self.before_repainting.nbytes

    def _landed(self) -> Selection | None:
        return self.selection and self.selection.landed()


def _keeping_trails(edit: Moment) -> Moment:
    return edit if why_no_trails(edit.board.rule) else edit._replace(board=with_trails(edit.board))


def _without_harmless_marks(edit: Moment) -> Moment:
    return edit if has_boundary(edit.board) else edit._replace(board=live_cells(edit.board))
