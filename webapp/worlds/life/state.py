"""All that Undo restores of a Life world, as one immutable value."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.game_of_life import Board, Pattern
from domain.game_of_life.timeline import Edits, Moment, with_edit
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
    now: Moment
    edits: Edits
    series: Series
    about: About
    selection: Selection | None = None
    before_repainting: Board | None = None  # by a rule of fewer states, if that was the last change

    @staticmethod
    def starting(pattern: Pattern, board: Board) -> "LifeState":
        now = Moment(pattern.generation, board, edited=True)
        about = About(pattern.name, pattern.author, pattern.comments)
        return LifeState(now, (now,), Series.of([(now.generation, board.count())]), about)

    def edited(self, board: Board, most_bytes: int) -> "LifeState":
        """Give the state with another board in the place of the present one, and no future."""
        now = Moment(self.now.generation, board, edited=True)
        series = self.series.before(now.generation).with_rows([(now.generation, board.count())])
        edits = with_edit(self.edits, now, most_bytes)
        return LifeState(now, edits, series, self.about.edited(), self._landed())

    def through(self, moments: list[Moment]) -> "LifeState":
        """Give the state at the last of some moments, with each of them on the chart."""
        series = self.series.with_rows([(each.generation, each.board.count()) for each in moments])
        return LifeState(moments[-1], self.edits, series, self.about, self._landed())

    def under_former_rule(self, before: Moment, after: Moment) -> Board | None:
        """Give the present cells under the rule before a change, if that has not affected them."""
        board, rule = self.now.board, before.board.rule
        if not before.generation == after.generation == self.now.generation:
            return None
        free = rule.unbounded()
        if rule == board.rule or before.board.with_rule(free) != after.board.with_rule(free):
            return None
        if board.with_rule(free).with_rule(board.rule).at_generation(after.generation) != board:
            return None  # it has states that the former rule lacks
        do_all_fit = not (rule.area and board.bounds) or rule.area.covers(board.bounds)
        return board.with_rule(rule) if do_all_fit and board.rule == after.board.rule else None

    def parts(self) -> Iterator[tuple[object, int]]:
        yield from ((moment.board, moment.weight) for moment in (self.now, *self.edits))
        yield from self.series.parts()
        for board in (self.selection and self.selection.floating) or ():
            yield board, board.nbytes
        if self.before_repainting:
            yield self.before_repainting, self.before_repainting.nbytes

    def _landed(self) -> Selection | None:
        return self.selection and self.selection.landed()
