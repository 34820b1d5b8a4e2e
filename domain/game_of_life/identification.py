"""What a pattern is: run it until it repeats a shape or dies, or the budget is spent.

The run keeps a few boards as landmarks, ever further apart, and compares each generation with
them. The first landmark inside the cycle comes round again after exactly one period.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import gcd

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.apgcode import encode
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.library import classic_named
from domain.game_of_life.names import NAMES
from domain.game_of_life.symmetry import Symmetry, symmetry_of

MAX_GENERATIONS = 10_000
MAX_WORK = 20_000_000  # live cells, summed over the generations
DEAD_CELLS_PER_WORK = 64  # on a bounded board, empty space is stepped too
MAX_CELLS_IN_SYMMETRY = 100_000
MAX_CELLS_IN_CODE = 100_000  # summed over the phases
MAX_SIDE_IN_CODE = 1_000
LANDMARK_SPACING = 8  # the next landmark is an eighth further on

OnProgress = Callable[[float], object]


class Kind(StrEnum):
    STILL_LIFE = "still-life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    DIES = "dies"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Identity:
    """What a board is from generation `settles_at` on. Only `symmetry` is of the board as given."""

    kind: Kind
    settles_at: int | None = None
    period: int | None = None
    displacement: Cell | None = None
    apgcode: str | None = None
    name: str | None = None
    symmetry: Symmetry | None = None
    generations_tried: int = 0

    @property
    def speed(self) -> str | None:
        """Such as `c/4 diagonal`, where c is one cell a generation."""
        if self.kind != Kind.SPACESHIP or not self.period or not self.displacement:
            return None
        less, more = sorted(map(abs, self.displacement))
        divisor = gcd(less, more, self.period)
        less, more, period = less // divisor, more // divisor, self.period // divisor
        if 0 < less < more:
            return f"({more},{less})c/{period} oblique"
        fraction = f"{more if more > 1 else ''}c{f'/{period}' if period > 1 else ''}"
        return f"{fraction} {'diagonal' if less else 'orthogonal'}"

    def describe(self) -> str:
        if self.period and self.settles_at:
            named = f": {self.name}" if self.name else ""
            return f"Settles into {self._in_words()} after {_generations(self.settles_at)}{named}."
        words = self._in_words()
        return f"{self.name}: {words}." if self.name else f"{words[0].upper()}{words[1:]}."

    def _in_words(self) -> str:
        match self.kind:
            case Kind.STILL_LIFE:
                return "a still life"
            case Kind.OSCILLATOR:
                return f"an oscillator of period {self.period:,}"
            case Kind.SPACESHIP:
                return f"a spaceship of period {self.period:,} and speed {self.speed}"
            case Kind.DIES if self.settles_at:
                return f"dies out after {_generations(self.settles_at)}"
            case Kind.DIES:
                return "nothing is alive"
        return (
            f"unknown, as no repeat was found in {_generations(self.generations_tried)} (the budget"
            f" is {MAX_GENERATIONS:,} generations, or {MAX_WORK:,} cells summed over them)"
        )


def _generations(count: int) -> str:
    return "1 generation" if count == 1 else f"{count:,} generations"


def identify(board: Board, on_progress: OnProgress | None = None) -> Identity:
    """`on_progress(fraction)` is called at every generation, and may raise to stop the work."""
    identity = _follow(board, on_progress or (lambda _: None))
    return replace(
        identity,
        name=identity.name if identity.period else classic_named(board),
        symmetry=symmetry_of(board) if 0 < board.count() <= MAX_CELLS_IN_SYMMETRY else None,
    )


@dataclass(frozen=True)
class Moment:
    generation: int
    board: Board
    figure: Board  # the same cells, but in one piece if they lie across the seam of a torus
    box: Rect

    @staticmethod
    def of(board: Board, generation: int) -> "Moment":
        figure = _unwrapped(board)
        return Moment(generation, board, figure, figure.bounds or Rect(0, 0, 0, 0))

    @property
    def outline(self) -> tuple[int, int, int]:
        return self.board.count(), self.box.width, self.box.height

    def later(self, generations: int = 1) -> "Moment":
        return Moment.of(self.board.advance(generations), self.generation + generations)

    def moved_since(self, earlier: "Moment") -> Cell | None:
        """How far the same shape has moved, if it is the same. Between dead edges none can."""
        dx, dy = self.box.x - earlier.box.x, self.box.y - earlier.box.y
        rule = self.board.rule
        if self.outline != earlier.outline or (rule.edges == "plane" and (dx or dy)):
            return None
        if earlier.figure.shifted(dx, dy) != self.figure:
            return None
        if area := rule.area:  # the short way round
            return (dx - area.x) % area.width + area.x, (dy - area.y) % area.height + area.y
        return dx, dy


def _follow(board: Board, on_progress: OnProgress) -> Identity:
    landmarks: list[Moment] = []
    by_outline: dict[tuple[int, int, int], list[int]] = {}
    tried = next_landmark = 0
    for now, spent in _within_budget(board):
        on_progress(spent)
        tried = now.generation
        if not now.board:
            return Identity(Kind.DIES, settles_at=tried, generations_tried=tried)
        for index in by_outline.get(now.outline, []):
            if moved := now.moved_since(landmarks[index]):
                period = tried - landmarks[index].generation
                first = _first_in_cycle(landmarks[max(index - 1, 0)], period)
                return replace(_periodic(first, period, moved), generations_tried=tried)
        if tried == next_landmark:
            by_outline.setdefault(now.outline, []).append(len(landmarks))
            landmarks.append(now)
            next_landmark += 1 + tried // LANDMARK_SPACING
    return Identity(Kind.UNKNOWN, generations_tried=tried)


def _within_budget(board: Board) -> Iterator[tuple[Moment, float]]:
    """Each generation that the budget pays for, and the part of the budget spent by then."""
    space = board.rule.area.area // DEAD_CELLS_PER_WORK if board.rule.area else 0
    work = 0
    for generation in range(MAX_GENERATIONS + 1):
        work += board.count() + space
        if work > MAX_WORK:
            return
        yield Moment.of(board, generation), max(generation / MAX_GENERATIONS, work / MAX_WORK)
        board = board.next_generation()


def _first_in_cycle(early: Moment, period: int) -> Moment:
    late = early.later(period)
    while late.moved_since(early) is None:
        early, late = early.later(), late.later()
    return early


def _periodic(first: Moment, period: int, moved: Cell) -> Identity:
    if any(moved):
        kind, prefix = Kind.SPACESHIP, f"xq{period}"
    elif period > 1:
        kind, prefix = Kind.OSCILLATOR, f"xp{period}"
    else:
        kind, prefix = Kind.STILL_LIFE, f"xs{first.board.count()}"
    figure = first.figure.with_rule(first.board.rule.unbounded())
    body = _canonical_body(figure, period, moved)
    code = f"{prefix}_{body}" if body else None
    name = NAMES.get(code) if code and str(figure.rule) == LIFE else None
    return Identity(kind, first.generation, period, moved, code, name)


def _canonical_body(figure: Board, period: int, moved: Cell) -> str | None:
    """None for a figure that is too large, or that repeats only thanks to its board's edges."""
    phase, bodies, cells = figure, [], 0
    for _ in range(period):
        box, cells = phase.bounds, cells + phase.count()
        if not box or cells > MAX_CELLS_IN_CODE or max(box.width, box.height) > MAX_SIDE_IN_CODE:
            return None
        bodies.append(encode(phase))
        phase = phase.next_generation()
    repeats = phase == figure.shifted(*moved)
    return min(bodies, key=lambda body: (len(body), body)) if repeats else None


def _unwrapped(board: Board) -> Board:
    """Cut a torus open along its widest empty column and row, onto the open plane."""
    area, box = board.rule.area, board.bounds
    if board.rule.edges != "torus" or not area or not box:
        return board
    flat = board.with_rule(board.rule.unbounded())
    picture = board.picture(area)
    columns = np.unpackbits(np.bitwise_or.reduce(picture), bitorder="little")
    if width := _before_widest_gap(np.flatnonzero(columns), area.width):
        strip = flat.cropped(area._replace(width=width))
        flat = (flat - strip) | strip.shifted(area.width, 0)
    if height := _before_widest_gap(np.flatnonzero(picture.any(axis=1)), area.height):
        strip = flat.cropped(area._replace(width=2 * area.width, height=height))
        flat = (flat - strip) | strip.shifted(0, area.height)
    return flat


def _before_widest_gap(occupied: NDArray[np.intp], size: int) -> int:
    """How many lines to carry round to the far side: none, if the widest gap is at the seam."""
    widest = int(np.diff(occupied, prepend=occupied[-1] - size).argmax())
    return int(occupied[widest]) if widest else 0
