"""A board's past, in bounded memory: some boards are kept, and the rest are computed again."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple

from domain.game_of_life.board import Board

MOST_MOMENTS = 256
MOST_BYTES = 48 * 2**20  # outside the store, which has a cap of its own

_generation = attrgetter("generation")


class Moment(NamedTuple):
    """An `edited` board does not follow from the one before it, so it cannot be recomputed."""

    generation: int
    board: Board
    edited: bool = False


class Timeline:
    """Moments in order. The first counts as edited; before it there is nothing."""

    def __init__(self, moments: Iterable[Moment]) -> None:
        self._moments = list(moments)
        self.nbytes = self._measure()

    def __len__(self) -> int:
        return len(self._moments)

    @property
    def start(self) -> int:
        return self._moments[0].generation

    @property
    def edits(self) -> list[Moment]:
        return [moment for moment in self._moments if moment.edited]

    def at(self, generation: int, on_progress: Callable[[float], None] | None = None) -> Moment:
        """The moment of a generation from `start` on, from the nearest kept one before it."""
        nearest = self._moments[bisect_right(self._moments, generation, key=_generation) - 1]
        if nearest.generation == generation:
            return nearest
        board = nearest.board.advance(generation - nearest.generation, on_progress)
        return self._keep(Moment(generation, board))

    def edit(self, generation: int, board: Board) -> Moment:
        """Put a board in place of a generation, and discard the old future."""
        del self._moments[bisect_left(self._moments, generation, key=_generation) :]
        self.nbytes = self._measure()
        return self._keep(Moment(generation, board, edited=True))

    def thin(self) -> bool:
        """Let go of about half of the past, if there is any to let go of."""
        count = len(self)
        self._thin_to(max(count // 2, 1), self.nbytes)
        return len(self) < count

    def _keep(self, moment: Moment) -> Moment:
        place = bisect_left(self._moments, moment.generation, key=_generation)
        self._moments.insert(place, moment)
        self.nbytes += moment.board.nbytes
        if len(self) > MOST_MOMENTS or self.nbytes > MOST_BYTES:
            self._thin_to(MOST_MOMENTS // 2, MOST_BYTES * 3 // 4, around=moment.generation)
        return moment

    def _thin_to(self, count: int, size: int, around: int | None = None) -> None:
        """Widen the gaps until it fits. Only when edits alone are too much do the oldest go."""
        now = self._moments[-1].generation if around is None else around
        for fineness in (8, 4, 2, 1, 0):
            self._moments = _spaced(self._moments, now, fineness)
            if len(self) <= count and self._measure() <= size:
                break
        while (len(self) > count or self._measure() > size) and self._may_forget_first(now):
            self._moments[:2] = [self._moments[1]._replace(edited=True)]
        self.nbytes = self._measure()

    def _may_forget_first(self, now: int) -> bool:
        return len(self) > 1 and self._moments[1].generation <= now

    def _measure(self) -> int:
        return sum(moment.board.nbytes for moment in self._moments)


def _spaced(moments: list[Moment], now: int, fineness: int) -> list[Moment]:
    """Drop each moment whose loss leaves a gap of at most 1/fineness of its distance from now.

    Going back then costs a fixed share of the distance, and few moments cover any span:

        start                 |           |      |   | || now
    """
    kept = moments[:1]
    for moment, following in zip(moments[1:], [*moments[2:], moments[-1]], strict=False):
        gap = following.generation - kept[-1].generation
        distance = abs(now - moment.generation)
        if moment.edited or distance == 0 or gap * fineness > distance:
            kept.append(moment)
    return kept
