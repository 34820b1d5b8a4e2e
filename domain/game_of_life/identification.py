"""What a figure is: run it until it dies or returns, moved or not, to a shape that it has had."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import gcd
from typing import Literal

from domain.game_of_life import apgcode
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.engines.evolution import OnProgress
from domain.game_of_life.geometry import Cell
from domain.game_of_life.names import NAMES
from domain.game_of_life.symmetry import Symmetry, symmetry_of

Kind = Literal["still-life", "oscillator", "spaceship", "dies", "unknown"]

MOST_GENERATIONS = 2**14
MOST_CELL_GENERATIONS = 100_000_000  # the populations of all those generations, added up
BYTES_AS_COSTLY_AS_A_CELL = 64  # a matrix takes time even where it is empty
MOST_CELLS_LISTED = 200_000  # for the symmetry, and over all phases for the apgcode


@dataclass(frozen=True)
class Identity:
    """All but `symmetry`, which is of the phase given, tell of what the figure settles into."""

    kind: Kind
    settles_at: int | None = None
    period: int | None = None
    displacement: Cell | None = None
    apgcode: str | None = None
    name: str | None = None
    symmetry: Symmetry | None = None
    generations_tried: int | None = None  # of a figure that stays unknown

    @property
    def speed(self) -> str | None:
        """Such as "c/4 diagonal", where c is one cell a generation."""
        if self.kind != "spaceship" or not self.displacement or not self.period:
            return None
        minor, major = sorted(map(abs, self.displacement))
        if 0 < minor < major:
            return f"({major},{minor})c/{self.period} oblique"
        cells, time = (part // gcd(major, self.period) for part in (major, self.period))
        fraction = f"{cells if cells > 1 else ''}c{f'/{time}' if time > 1 else ''}"
        return f"{fraction} {'diagonal' if minor else 'orthogonal'}"

    def describe(self) -> str:
        if self.kind == "unknown":
            return (
                "Unknown: it was not seen to die or repeat as a whole in"
                f" {_generations(self.generations_tried)}, the budget for a figure of its size."
            )
        if self.kind == "dies":
            return f"It dies after {_generations(self.settles_at)}." if self.settles_at else EMPTY
        if self.settles_at:
            return f"After {_generations(self.settles_at)} it settles into {self._noun()}."
        return f"It is {self._noun()}."

    def _noun(self) -> str:
        if self.kind == "spaceship":
            motion = f"moves by {self.displacement} each time: {self.speed}"
            return f"a spaceship of period {self.period:,} that {motion}"
        return f"an oscillator of period {self.period:,}" if self.period != 1 else "a still life"


EMPTY = "There is nothing alive here."


def identify(board: Board, on_progress: OnProgress | None = None) -> Identity:
    """On a bounded board nothing is a spaceship: a glider on a torus oscillates."""
    listed = 0 < board.measure(on_progress).count() <= MOST_CELLS_LISTED
    return replace(_fate(board, on_progress), symmetry=symmetry_of(board) if listed else None)


def _fate(start: Board, on_progress: OnProgress | None) -> Identity:
    """Brent's method: compare each generation with a landmark, which moves at powers of two."""
    landmark, marked_at, work = start, 0, 0
    for generation, board in enumerate(_life_of(start)):
        if not board:
            return Identity("dies", settles_at=generation)
        if generation > marked_at and _shift_between(landmark, board) is not None:
            return _periodic(start, generation - marked_at)
        work += board.count() + board.nbytes // BYTES_AS_COSTLY_AS_A_CELL
        if generation == MOST_GENERATIONS or work > MOST_CELL_GENERATIONS:
            break
        if on_progress:
            on_progress(max(generation / MOST_GENERATIONS, work / MOST_CELL_GENERATIONS))
        if generation.bit_count() == 1:
            landmark, marked_at = board, generation
    return Identity("unknown", generations_tried=generation)


def _periodic(start: Board, period: int) -> Identity:
    board, later, settles_at = start, start.advance(period), 0
    while (shift := _shift_between(board, later)) is None:
        board, later, settles_at = board.next_generation(), later.next_generation(), settles_at + 1
    kind: Kind = "spaceship" if any(shift) else "oscillator" if period > 1 else "still-life"
    code = _apgcode(board, kind, period)
    name = NAMES.get(code or "") if str(board.rule.unbounded()) == LIFE else None
    return Identity(kind, settles_at, period, shift, code, name)


def _shift_between(earlier: Board, later: Board) -> Cell | None:
    """How far a figure has moved, if it has kept its shape."""
    before, after = earlier.bounds, later.bounds
    if not before or not after or before[2:] != after[2:] or earlier.count() != later.count():
        return None
    shift = (0, 0) if earlier.rule.area else (after.x - before.x, after.y - before.y)
    return shift if earlier.shifted(*shift) == later else None


def _apgcode(board: Board, kind: Kind, period: int) -> str | None:
    """None for a figure that is too large, or that needs the edges of its board."""
    if period * board.count() > MOST_CELLS_LISTED:
        return None
    *phases, again = islice(_life_of(board.with_rule(board.rule.unbounded())), period + 1)
    sides = [side for phase in phases if (bounds := phase.bounds) for side in bounds[2:]]
    if max(sides) >= apgcode.LARGEST_SIDE or (board.rule.area and again != phases[0]):
        return None
    prefix = {"still-life": f"xs{board.count()}", "oscillator": f"xp{period}"}.get(kind)
    body = min(map(apgcode.encode, phases), key=lambda body: (len(body), body))
    return f"{prefix or f'xq{period}'}_{body}"


def _life_of(board: Board) -> Iterator[Board]:
    while True:
        yield board
        board = board.next_generation()


def _generations(count: int | None) -> str:
    return f"{count:,} generation{'' if count == 1 else 's'}"
