"""Splitting a board into parts that each repeat alone, though they may be about to collide.

The census cannot do this, since it goes by the board's future. Here a piece is a cluster of the
present cells. One that does not repeat takes in the piece that it first acts upon, as a queen bee
takes in its blocks, until it does.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

import numpy as np

from domain.errors import InputError
from domain.game_of_life.board_like import AnyBoard, board_like, lap_of, unrolled
from domain.game_of_life.clusters import INTERACTING, TOUCHING, clusters_of
from domain.game_of_life.engines.engine import cost_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.geometry import Cell
from domain.game_of_life.repeats import Repeat, RepeatFinder, shift_between
from domain.progress import Poll

LONGEST_PERIOD = 8192
LONGEST_PERIOD_OF_THE_WHOLE = 256  # which is tried before any splitting
WIDEST = 2**60  # of a region, whose cells are counted in int64
CUTS_TRIED = 16
NEARBY = 64  # cells between two pieces of one object, times the rule's reach
SPARKING = 8  # the same, between two objects whose sparks may meet
LONGEST_WAIT = 256  # generations until two pieces of one object act on each other

# Work is reckoned in cells stepped, and not timed, so that every machine gives the same answer.
MOST_WORK, WORK_OF_A_STEP = 50_000_000, 1000


class CannotRewind(InputError):
    """A board has no past that follows from its objects. The message tells why."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} To search for an earlier generation, use Find a parent.")


@dataclass(frozen=True)
class RepeatingPart(Generic[AnyBoard]):
    """Cells that are themselves again after a `period`, moved by `shift`."""

    board: AnyBoard
    period: int
    shift: Cell

    def earlier(self, generations: int, report: Poll) -> AnyBoard:
        """Return the part as it was so many generations ago, had it always been alone."""
        laps = -(-generations // self.period)
        in_phase = self.board.advance(laps * self.period - generations, lambda _: report())
        return in_phase.shifted(-laps * self.shift[0], -laps * self.shift[1])


@dataclass(eq=False)
class _Piece:
    cells: Integers
    repeat: Repeat | None

    @property
    def is_ship(self) -> bool:
        return any(self.velocity)

    @property
    def velocity(self) -> tuple[Fraction, ...]:
        period, shift = self.repeat or (1, (0, 0))
        return tuple(Fraction(cells, period) for cells in shift)


class Splitter(Generic[AnyBoard]):
    """Finds the repeating parts of one board, within a budget."""

    def __init__(self, board: AnyBoard, report: Poll) -> None:
        self._board, self._report, self._work = board, report, 0
        self._origin, self._cells = board.coordinates()
        self._lap = np.array(lap_of(board.rule))
        self._nearby = NEARBY * board.rule.transition.reach
        self._flat = unrolled(board, self._nearby)
        self._known: dict[bytes, Repeat | None] = {}

    def as_a_whole(self, is_last_resort: bool = False) -> RepeatingPart[AnyBoard] | None:
        """Return the board as one part, if it repeats soon within its own edges."""
        affordable = MOST_WORK // (2 if is_last_resort else 16) // self._work_of(self._board)
        longest = LONGEST_PERIOD if is_last_resort else LONGEST_PERIOD_OF_THE_WHOLE
        self._work = 0
        repeat = self._first_return(self._board, min(longest, affordable))
        return RepeatingPart(self._board, *repeat) if repeat else None

    def parts(self) -> list[RepeatingPart[AnyBoard]]:
        """Return the parts on the endless plane, with those that move alike joined in fleets."""
        clusters = self._clusters(self._cells, INTERACTING)
        pieces = [piece for cells in clusters for piece in self._pieces_of(cells)]
        while restless := next((each for each in pieces if not each.repeat), None):
            other, cells = self._partner_of(restless, pieces)
            pieces = [each for each in pieces if each not in (restless, other)]
            pieces.insert(0, self._piece(np.concatenate([restless.cells, cells])))
        fleets = defaultdict(list)
        for piece in self._with_compounds(pieces):
            if piece.repeat:
                fleets[piece.repeat].append(piece.cells)
        return [part for repeat, fleet in fleets.items() for part in self._joined(fleet, repeat)]

    def _with_compounds(self, pieces: list[_Piece]) -> Iterator[_Piece]:
        """Join close pieces of one velocity that repeat together, since their sparks may react."""
        by_velocity = defaultdict(list)
        for piece in pieces:
            by_velocity[piece.velocity].append(piece)
        for alike in by_velocity.values():
            by_first_cell = {tuple(piece.cells[0].tolist()): piece for piece in alike}
            for cells in self._clusters(np.concatenate([each.cells for each in alike]), SPARKING):
                found = (by_first_cell.get(tuple(cell)) for cell in cells.tolist())
                members = [piece for piece in found if piece]
                if len(members) > 1:
                    compound = self._piece(np.concatenate([each.cells for each in members]))
                    members = [compound] if compound.repeat else members
                yield from members

    def _joined(self, fleet: list[Integers], repeat: Repeat) -> list[RepeatingPart[AnyBoard]]:
        """Make one part of a fleet, unless its members would disturb each other."""
        whole = self._board_of(np.concatenate(fleet))
        later = whole.advance(repeat.period, lambda _: self._report())
        boards = [whole] if later == whole.shifted(*repeat.shift) else map(self._board_of, fleet)
        return [RepeatingPart(board, *repeat) for board in boards]

    def _clusters(self, cells: Integers, hop: int) -> list[Integers]:
        found = clusters_of(cells, cells[:0], self._board.rule, hop)
        return [cluster + corner for corner, cluster in found]

    def _pieces_of(self, cluster: Integers) -> list[_Piece]:
        """Take a cluster as one piece, or else as the ships in it and the rest, if that repeats."""
        if (whole := self._piece(cluster)).repeat:
            return [whole]
        islands = [self._piece(cells) for cells in self._clusters(cluster, TOUCHING)]
        ships = [each for each in islands if each.is_ship]
        rest = [each.cells for each in islands if not each.is_ship]
        if ships and rest and (others := self._piece(np.concatenate(rest))).repeat:
            return [*ships, others]
        return islands if all(each.repeat for each in islands) else [whole]

    def _piece(self, cells: Integers) -> _Piece:
        shape = (cells - cells[0]).tobytes()
        if shape not in self._known or self._board.rule.states > 2:
            self._known[shape] = self._first_return(self._board_of(cells), LONGEST_PERIOD)
        return _Piece(cells, self._known[shape])

    def _partner_of(self, piece: _Piece, pieces: list[_Piece]) -> tuple[_Piece, Integers]:
        """Choose the piece that belongs with one that does not repeat, and place it beside that.

        A ship comes last, since it may only be on its way to a collision.
        """
        self._spend(len(pieces) * WORK_OF_A_STEP)
        placed = {each: self._beside(piece, each) for each in pieces if each is not piece}
        near = {each: at for each, at in placed.items() if _gap(at, piece.cells) <= self._nearby}
        standing = {each: at for each, at in near.items() if not each.is_ship}
        restless = {each: at for each, at in near.items() if not each.repeat}
        for others in standing, near:
            if others and (place := self._first_contact(piece, list(others.values()))) is not None:
                return min(others.items(), key=lambda other: _gap(other[1], place))
            if restless:  # such as a spark, which dies without touching anything
                break
        if others := restless or near:
            return min(others.items(), key=lambda other: _gap(other[1], piece.cells))
        x, y = (start + at for start, at in zip(self._origin, piece.cells[0].tolist(), strict=True))
        raise CannotRewind(f"The cells at ({x}, {y}) are not part of an object that repeats.")

    def _beside(self, piece: _Piece, other: _Piece) -> Integers:
        """Return the other's cells, taken round a torus to where they are nearest to the piece."""
        laps = np.rint((piece.cells[0] - other.cells[0]) / np.maximum(self._lap, 1))
        placed: Integers = other.cells + laps.astype(np.int64) * self._lap
        return placed

    def _first_contact(self, piece: _Piece, others: list[Integers]) -> Integers | None:
        """Return a cell at which a piece and the others first act on each other, if they do."""
        alone, rest = self._board_of(piece.cells), self._board_of(np.concatenate(others))
        for _ in range(LONGEST_WAIT):
            together, alone, rest = map(self._next, (alone | rest, alone, rest))
            for x, y in together ^ (alone | rest):
                return np.array([(x - self._origin[0], y - self._origin[1])])
            if not alone.count():
                break
        return None

    def _first_return(self, start: AnyBoard, longest: int) -> Repeat | None:
        """Run cells until they are back, or plainly never will be: in another cycle, or spread."""
        finder, board = RepeatFinder(start, _shift_of), start
        for generation in range(1, longest + 1):
            board = self._next(board)
            if (shift := _shift_of(start, board)) is not None:
                return Repeat(generation, shift)
            has_spread = _side_of(board) > _side_of(start) + 2 * self._nearby
            if finder.look(board, generation) or (has_spread and not board.rule.is_finite):
                break
        return None

    def _board_of(self, cells: Integers) -> AnyBoard:
        mask = board_like(self._flat, cells, self._origin)
        if mask.rule.states == 2 or not mask.bounds:
            return mask
        return self._flat.cropped(mask.bounds) & mask

    def _next(self, board: AnyBoard) -> AnyBoard:
        self._spend(self._work_of(board))
        return board.advance(1, lambda _: self._report())

    def _work_of(self, board: AnyBoard) -> int:
        return (WORK_OF_A_STEP + board.count()) * cost_of(board.rule)

    def _spend(self, work: int) -> None:
        self._report()
        self._work += work
        if self._work > MOST_WORK:
            raise CannotRewind("These cells were not seen to be objects that repeat.")


def regions_of(board: AnyBoard) -> Iterator[AnyBoard]:
    """Cut a vast board along empty bands, into regions that a Splitter can take."""
    if not (box := board.bounds) or _side_of(board) <= WIDEST:
        yield board
        return
    for share in range(CUTS_TRIED // 2, CUTS_TRIED):
        x, y = box.x + box.width * share // CUTS_TRIED, box.y + box.height * share // CUTS_TRIED
        first, second = box.split(x=x) if box.width > box.height else box.split(y=y)
        band = first.grown(NEARBY).overlap(second.grown(NEARBY))
        if not (band and board.cropped(band).count()):
            break
    yield from regions_of(board.cropped(first))
    yield from regions_of(board.cropped(second))


def _shift_of(earlier: AnyBoard, later: AnyBoard) -> Cell | None:
    before, after = ((board.bounds, board.count()) for board in (earlier, later))
    return shift_between(before, after, earlier.rule, lambda *by: earlier.shifted(*by) == later)


def _side_of(board: AnyBoard) -> int:
    return max(board.bounds[2:]) if board.bounds else 0


def _gap(one: Integers, other: Integers) -> int:
    """Measure the distance between the boxes round two sets of cells, along the farther axis."""
    gaps = one.min(axis=0) - other.max(axis=0), other.min(axis=0) - one.max(axis=0)
    return int(np.max(gaps))
