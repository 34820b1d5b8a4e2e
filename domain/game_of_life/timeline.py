"""A board's past, in bounded memory: its edits, and some of the boards that follow from them."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable
from itertools import accumulate, zip_longest
from math import inf
from operator import attrgetter
from typing import NamedTuple

from domain.game_of_life.board import Board
from domain.progress import OnProgress

MOST_EDITS = 256
MOST_MOMENTS = 256
SHARED_GAP = 32  # generations, which such boards run again in a moment
MOST_RECENT = 16  # of such boards, kept as they are: for ages, and for a few steps back
MOST_BYTES = 48 * 2**20  # outside the store, which has a cap of its own

_generation = attrgetter("generation")


class Moment(NamedTuple):
    """A board at a generation. An `edited` one cannot be recomputed from the one before it."""

    generation: int
    board: Board
    edited: bool = False

    @property
    def weight(self) -> int:
        """The most bytes that would be freed without this moment."""
        return self.board.nbytes + self.board.nbytes_in_store


Edits = tuple[Moment, ...]  # in order. Before the first there is nothing


def with_edit(edits: Edits, edit: Moment, most_bytes: int) -> Edits:
    """Add an edit. Discard those from its generation on, and the oldest if there are too many."""
    earlier = edits[: bisect_left(edits, edit.generation, key=_generation)][1 - MOST_EDITS :]
    sizes = accumulate(moment.weight for moment in reversed(earlier))
    too_many = sum(size > most_bytes for size in sizes)
    return (*earlier[too_many:], edit)


def edit_before(edits: Edits, generation: int) -> Moment:
    """Return the edit that a generation follows from, which may be at that very generation."""
    return edits[bisect_right(edits, generation, key=_generation) - 1]


class Timeline:
    """Finds any generation from the first edit on. All that it keeps can be computed again."""

    def __init__(self, edits: Edits, now: Moment) -> None:
        self._edits, self._now, self._latest = edits, now, now
        self._kept: list[Moment] = []
        self._kept_bytes = 0
        self._recent: deque[Moment] = deque(maxlen=MOST_RECENT)  # those passed over by `_keep`

    def __len__(self) -> int:
        return len(self._kept)

    @property
    def nbytes(self) -> int:
        """The memory of its boards, without what they share with the present one."""
        shared = {id(each.board.memory_holder): each.board.nbytes for each in self._recent}
        shared.pop(id(self._now.board.memory_holder), None)
        return self._kept_bytes + sum(shared.values())

    def follow(self, edits: Edits, now: Moment) -> None:
        """Go on from another present, and forget what other edits make untrue."""
        if edits is not self._edits:
            self._keep_only(_still_true(self._kept, self._edits, edits))
            self._recent = deque(_still_true(self._recent, self._edits, edits), MOST_RECENT)
        self._edits, self._now, self._latest = edits, now, now

    def at(self, generation: int, on_progress: OnProgress | None = None) -> Moment:
        """Return a generation's moment, already measured, so that reading it is never slow."""
        place = bisect_right(self._kept, generation, key=_generation)
        nearest = edit_before(self._edits, generation)
        for known in self._now, self._latest, *self._kept[place - 1 : place]:
            if nearest.generation < known.generation <= generation:
                nearest = known
        if nearest.generation == generation:
            return nearest
        if generation < self._now.generation and (recent := self._recent_at(generation)):
            return recent
        board = nearest.board.advance(generation - nearest.generation, on_progress)
        while_measuring = (lambda _: on_progress(1.0)) if on_progress else None
        self._latest = Moment(generation, board.measure(while_measuring))
        self._keep(self._latest)
        return self._latest

    def before(self, generation: int, most: int) -> list[Board]:
        """Return the boards at hand from just before a generation, the latest first."""
        nearest = [moment for moment in self._recent if moment.generation < generation]
        for moments in self._edits, self._kept:
            end = bisect_left(moments, generation, key=_generation)
            nearest += moments[max(end - most, 0) : end]
        boards = {moment.generation: moment.board for moment in nearest}
        return [boards[each] for each in sorted(boards, reverse=True)[:most]]

    def thin(self) -> bool:
        """Let go of the recent boards and of every other kept one, if there is any."""
        had_any = bool(self._kept or self._recent)
        self._recent.clear()
        self._keep_only(self._kept[1::2])
        return had_any

    def _recent_at(self, generation: int) -> Moment | None:
        return next((each for each in self._recent if each.generation == generation), None)

    def _keep(self, moment: Moment) -> None:
        """Keep a moment. Of boards that share their memory, keep a compact copy now and then."""
        place = bisect_left(self._kept, moment.generation, key=_generation)
        if moment.board.memory_holder is not moment.board:
            if place and moment.generation < self._kept[place - 1].generation + SHARED_GAP:
                self._recent.append(moment)
                return
            moment = moment._replace(board=moment.board.compacted())
        self._kept.insert(place, moment)
        self._kept_bytes += moment.board.nbytes
        if len(self) > MOST_MOMENTS or self._kept_bytes > MOST_BYTES:
            self._widen_gaps(moment.generation)

    def _widen_gaps(self, now: int) -> None:
        for fineness in (8, 4, 2, 1, 0):
            self._keep_only(_spaced(self._kept, now, fineness))
            if len(self) <= MOST_MOMENTS // 2 and self._kept_bytes <= MOST_BYTES * 3 // 4:
                return
        self._keep_only([moment for moment in self._kept if moment.generation == now])

    def _keep_only(self, moments: list[Moment]) -> None:
        self._kept, self._kept_bytes = moments, sum(moment.board.nbytes for moment in moments)


def _still_true(moments: Iterable[Moment], old: Edits, new: Edits) -> list[Moment]:
    """Keep the moments between the first new edit and the first edit that only one side has."""
    start = new[0].generation
    pairs = zip_longest(old[bisect_left(old, start, key=_generation) :], new)
    differing = next((pair for pair in pairs if pair[0] is not pair[1]), ())
    end = min((edit.generation for edit in differing if edit), default=inf)
    return [moment for moment in moments if start < moment.generation < end]


def _spaced(moments: list[Moment], now: int, fineness: int) -> list[Moment]:
    """Drop each moment whose loss leaves a gap of at most 1/fineness of its distance from now.

    Going back then costs a fixed share of the distance, and few moments cover any span:

        start                 |           |      |   | || now
    """
    kept = moments[:1]
    for moment, following in zip_longest(moments[1:], moments[2:], fillvalue=moments[-1]):
        gap = following.generation - kept[-1].generation
        distance = abs(now - moment.generation)
        if distance == 0 or gap * fineness > distance:
            kept.append(moment)
    return kept
