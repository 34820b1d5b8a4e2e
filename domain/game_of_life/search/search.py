"""Running a problem's attempts by turns, until one finds a figure or the thorough ones fail."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell
from domain.game_of_life.search.answers import Answer, checked, name_up_to_copies
from domain.game_of_life.search.attempts import Attempt, attempts_at
from domain.game_of_life.search.encoding import Encoding, encoding_of_an_orphan
from domain.game_of_life.search.problem import Problem
from domain.game_of_life.search.solver import Solver
from domain.progress import OnProgress

OnFound = Callable[[Board], object]

MOST_LISTED = 10_000
MOST_CONFLICTS_IN_A_TURN = 100_000
MOST_CONFLICTS_OF_A_GUESS = 25_000


class _TimedOut(Exception):
    pass


class Search:
    """A search for a figure. It skips the figures in `unlike`, and tries to improve on `best`."""

    def __init__(
        self,
        problem: Problem,
        timeout: float | None = None,
        on_progress: OnProgress | None = None,
        unlike: Iterable[frozenset[Cell]] = (),
        best: frozenset[Cell] | None = None,
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise InputError("A timeout is a number of seconds, more than 0.")
        self.problem, self._on_progress = problem, on_progress
        self._started, self._timeout = time.monotonic(), timeout
        self._excluded = list(unlike)
        self._seen = {self._name_of(cells) for cells in self._excluded}
        self._cells = (problem.cells, problem.cells) if problem.cells else None
        self.answer = Answer(problem, "timed-out", is_another=bool(self._excluded))
        if best and problem.goal:
            self._update(patterns=(checked(best, problem)[0],))
            self._ask_for_better(len(best))

    def run(self, lists_all: bool = False, on_found: OnFound = lambda _: None) -> Answer:
        with Solver(self._check_time) as self._solver, suppress(_TimedOut):
            if self.problem.goal or not lists_all:
                self._find_the_best(on_found)
            if lists_all and (self.answer.patterns or not self.problem.goal):
                self._list_all(on_found)
            self._update(status="found" if self.answer.patterns else "impossible")
            if self.answer.status == "impossible" and self._may_be_an_orphan():
                self._update(is_garden_of_eden=self._is_an_orphan())
        return self.answer

    def shorten_to(self, seconds: float) -> None:
        """Lower the timeout to at most so many seconds, counted from the search's start."""
        self._timeout = min(self._timeout or seconds, seconds)

    def _find_the_best(self, on_found: OnFound) -> None:
        """Find better and better figures or, if there is no goal, just one."""
        for figure in self._figures(lists_all=False):
            self._update(patterns=(figure,))
            on_found(figure)
            if not self.problem.goal:
                return
            self._ask_for_better(figure.count())
        self._update(is_proved_best=bool(self.answer.patterns))

    def _list_all(self, on_found: OnFound) -> None:
        for best in self.answer.patterns:
            self._cells = best.count(), best.count()
        room = MOST_LISTED - len(self.answer.patterns)
        for figure in islice(self._figures(lists_all=True), room):
            self._update(patterns=(*self.answer.patterns, figure))
            on_found(figure)
        self._update(is_whole_list=0 < len(self.answer.patterns) < MOST_LISTED)

    def _update(self, **changes: Any) -> None:
        self.answer = replace(self.answer, **changes)

    def _ask_for_better(self, cells: int) -> None:
        if self.problem.goal == "fewest":
            self._cells = 1, cells - 1
        else:
            self._cells = cells + 1, self.problem.box.area

    def _figures(self, lists_all: bool) -> Iterator[Board]:
        """Yield new figures. An attempt that finds one goes again at once; a stuck one waits."""
        attempts = deque(attempts_at(self.problem, lists_all))
        while any(attempt.is_thorough for attempt in attempts):
            attempt = attempts.popleft()
            model = self._solver.solve(self._brought_up_to_date(attempt), attempt.conflicts)
            if isinstance(model, np.ndarray):
                attempts.appendleft(attempt)
                yield from self._if_new(attempt.encoding.cells_of(model))
            elif model is None:
                most = (
                    MOST_CONFLICTS_IN_A_TURN if attempt.is_thorough else MOST_CONFLICTS_OF_A_GUESS
                )
                attempt.conflicts = min(2 * attempt.conflicts, most)
                attempts.append(attempt)

    def _brought_up_to_date(self, attempt: Attempt) -> Encoding:
        if self._cells and self._cells != attempt.cells:
            attempt.encoding.require_cells(*self._cells)
        for cells in self._excluded[attempt.exclusions :]:
            attempt.encoding.exclude(cells)
        attempt.cells, attempt.exclusions = self._cells, len(self._excluded)
        return attempt.encoding

    def _if_new(self, cells: frozenset[Cell]) -> Iterator[Board]:
        life = checked(cells, self.problem)
        self._excluded.append(cells)
        if (name := name_up_to_copies(life, self.problem)) not in self._seen:
            self._seen.add(name)
            yield life[0]

    def _name_of(self, cells: frozenset[Cell]) -> str:
        board = Board(*cells, rule=self.problem.rule).at_generation(self.problem.phase)
        life = [board.advance(n) for n in range(self.problem.period)]
        return name_up_to_copies(life, self.problem)

    def _may_be_an_orphan(self) -> bool:
        is_plain = not (self._excluded or self.problem.free_in_child)
        return self.problem.kind == "parent" and is_plain

    def _is_an_orphan(self) -> bool:
        formula = encoding_of_an_orphan(self.problem)
        while (model := self._solver.solve(formula, MOST_CONFLICTS_IN_A_TURN)) is None:
            pass
        return model is False

    def _check_time(self) -> None:
        share = (time.monotonic() - self._started) / self._timeout if self._timeout else 0.0
        if self._on_progress:
            self._on_progress(min(share, 1.0))
        if share >= 1:
            raise _TimedOut
