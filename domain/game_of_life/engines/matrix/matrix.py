"""Cells as a bit matrix: the engine of bounded boards, and of patterns while they are compact."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.engines.matrix import strips as kernels
from domain.game_of_life.engines.matrix.strips import Box, Strips
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.seams import NO_SEAMS, reachable, seams_round
from domain.game_of_life.engines.simd import TILE
from domain.game_of_life.geometry import Cell, Orientation, Rect, turned
from domain.game_of_life.limits import MAX_COORDINATE, TooFar
from domain.game_of_life.rules.rule import Rule

Operator = Callable[[Any, Any], Any]  # bitwise, and 0 for two zeros
Integers = NDArray[np.int64]

WORLD = Rect(0, 0, 0, 0).grown(MAX_COORDINATE)


class CellWords(NamedTuple):
    """Cells as words of bits. Each is part of a row, with its lowest bit at its own x and y."""

    words: NDArray[Any]
    x: Integers
    y: Integers

    def in_reading_order(self) -> Integers:
        """List the x, y of each cell."""
        order = np.lexsort((self.x, self.y))
        return cells_of_words(self.words[order], self.x[order], self.y[order])


class Matrix:
    """An immutable set of cells inside `frame`, whose sides lie on multiples of 64."""

    __slots__ = ("bounds", "frame", "population", "steps_in_a_row", "strips")
    nbytes_in_store, is_dense = 0, True

    def __init__(self, frame: Rect, strips: Strips) -> None:
        self.frame, self.strips, self.steps_in_a_row = frame, strips, 0
        self.population, left, top, right, bottom = kernels.measure(strips)
        box = Rect(frame.x + left, frame.y + top, right - left, bottom - top)
        self.bounds = box if self.population else None
        if self.population and not WORLD.covers(box):
            raise TooFar

    @staticmethod
    def empty() -> "Matrix":
        frame = Rect(0, 0, TILE, TILE)
        return Matrix(frame, blank(frame))

    @staticmethod
    def from_runs(runs: Integers, bounds: Rect) -> "Matrix":
        """Make a matrix from runs of x, y, length, counted from the corner of their bounds."""
        frame = frame_round(bounds)
        strips = blank(frame)
        kernels.paint(runs + np.array([bounds.x - frame.x, bounds.y - frame.y, 0]), strips)
        return Matrix(frame, strips)

    @staticmethod
    def from_bitmap(bitmap: NDArray[np.bool_], origin: Cell) -> "Matrix":
        height, width = bitmap.shape
        rows = np.zeros((height, -(-width // TILE) * 8), np.uint8)
        rows[:, : -(-width // 8)] = np.packbits(bitmap, axis=1, bitorder="little")
        place = Rect(*origin, width, height)
        frame = frame_round(place)
        return Matrix(frame, window_on(rows.view(np.uint64).T.copy(), place, frame))

    def __reduce__(self) -> tuple[Any, ...]:
        return Matrix, (self.frame, self.strips)

    @property
    def nbytes(self) -> int:
        return self.strips.nbytes

    @property
    def is_empty(self) -> bool:
        return not self.population

    def measure(self, report: object = None) -> None:
        """Do nothing, since a matrix is measured when it is made."""

    def holds(self, x: int, y: int) -> bool:
        if not self.frame.holds(x, y):
            return False
        return bool(self.strips.item((x - self.frame.x) // TILE, y - self.frame.y) >> x % TILE & 1)

    def __iter__(self) -> Iterator[Cell]:
        for top in range(0, self.frame.height, TILE):
            for x, y in _cells_of(self.strips[:, top : top + TILE]).tolist():
                yield self.frame.x + x, self.frame.y + top + y

    def words(self, origin: Cell) -> CellWords:
        places = np.flatnonzero(self.strips.ravel() != 0)
        strip, row = np.divmod(places, self.frame.height)
        x, y = strip * TILE + (self.frame.x - origin[0]), row + (self.frame.y - origin[1])
        return CellWords(self.strips.ravel()[places], x, y)

    def coordinates(self, origin: Cell) -> Integers:
        cells = _cells_of(self.strips)
        cells += self.frame.x - origin[0], self.frame.y - origin[1]
        return cells

    def raster(self, window: Rect, shrink: int = 0) -> Strips:
        """Draw a window into new strips, with 2**shrink cells to the side of a pixel."""
        frame, strips = self.frame, self.strips
        if shrink:
            seen = frame.overlap(Rect(*(side << shrink for side in window)))
            if not seen:
                return blank(window)
            if seen.area < frame.area // 4:
                frame, strips = frame_round(seen), self.raster(frame_round(seen))
            reach = abs(frame.x) + abs(frame.y) + frame.width + frame.height
            for _ in range(min(shrink, reach.bit_length())):  # by then all lies round (0, 0)
                frame, strips = _halved(frame, strips)
        return window_on(strips, frame, window)

    def shifted(self, dx: int, dy: int) -> "Matrix":
        if not self.bounds:
            return self
        frame = frame_round(self.bounds.shifted(dx, dy))
        return Matrix(frame, self.raster(frame.shifted(-dx, -dy)))

    def cropped(self, rect: Rect) -> "Matrix":
        kept = self.bounds and self.bounds.overlap(rect)
        if not kept:
            return Matrix.empty()
        frame = frame_round(kept)
        strips = self.raster(frame)
        kernels.clip(strips, box_in(kept, frame))
        return Matrix(frame, strips)

    def oriented(self, orientation: Orientation) -> "Matrix":
        if not (box := self.bounds):
            return self
        rows = packed_rows(self.raster(box), box.width)
        bitmap = np.unpackbits(rows, axis=1, count=box.width, bitorder="little").view(np.bool_)
        corners = orientation.apply(box.x, box.y), orientation.apply(box.right - 1, box.bottom - 1)
        x, y = map(min, *corners)
        return Matrix.from_bitmap(turned(bitmap, orientation), (x, y))

    def stepped(self, rule: Rule, phase: int, generations: int) -> "Matrix":
        """Run a few generations, in a frame with room for all that the pattern could reach."""
        if not self.bounds:
            return self
        topology = rule.topology
        reach, is_joined = reachable(self.bounds, generations, topology)
        torus = bool(is_joined and topology and topology.is_finite and topology.is_plain_torus)
        seams = seams_round(topology, *reach[2:], 1) if is_joined and not torus else NO_SEAMS
        frame = frame_round(reach.grown(1))
        start = self.strips if frame == self.frame and not is_joined else self.raster(frame)
        program = program_of(rule.transition, phase)
        odd = np.empty_like(start)
        even = np.empty_like(start) if start is self.strips and generations > 1 else start
        kernels.run(start, odd, even, program, generations, box_in(reach, frame), torus, seams)
        return Matrix(frame, odd if generations % 2 else even)


def frame_round(rect: Rect) -> Rect:
    """Return the smallest rectangle of whole tiles that covers `rect`."""
    x, y, width, height = rect
    left, top = x & -TILE, y & -TILE
    return Rect(left, top, x + width - left + TILE - 1 & -TILE, y + height - top + TILE - 1 & -TILE)


def tiles_in(rect: Rect) -> int:
    return frame_round(rect).area // TILE**2


def blank(rect: Rect) -> Strips:
    return np.zeros((-(-rect.width // TILE), rect.height), np.uint64)


def window_on(strips: Strips, place: Rect, window: Rect) -> Strips:
    """Copy a window out of strips that lie at `place`. The last strip may show more."""
    shown = blank(window)
    if place.overlap(window):
        kernels.copy_window(strips, window.x - place.x, window.y - place.y, shown)
    return shown


def packed_rows(strips: Strips, width: int) -> NDArray[np.uint8]:
    """Pack the first `width` columns row by row, eight cells a byte with the leftmost lowest."""
    rows = np.ascontiguousarray(strips.T.copy().view(np.uint8)[:, : -(-width // 8)])
    if width % 8:
        rows[:, -1] &= (1 << width % 8) - 1
    return rows


def cells_of_words(words: NDArray[Any], x: Integers, y: Integers) -> Integers:
    """List the x, y of each set bit. Each word is part of a row, and starts at its own x, y."""
    bits = np.unpackbits(words.view(np.uint8), bitorder="little").view(np.bool_)
    word, column = np.divmod(np.flatnonzero(bits), 8 * words.itemsize)
    return np.stack([x[word] + column, y[word]], axis=1)


def _cells_of(strips: Strips) -> Integers:
    row, strip = np.nonzero(strips.T)
    return cells_of_words(strips[strip, row], strip * TILE, row)


def box_in(rect: Rect, frame: Rect) -> Box:
    left, top = rect.x - frame.x, rect.y - frame.y
    return left, top, left + rect.width, top + rect.height


def _halved(frame: Rect, strips: Strips) -> tuple[Rect, Strips]:
    place = Rect(*(side // 2 for side in frame))
    half_frame = frame_round(place)
    half = blank(half_frame)
    kernels.halve(strips, place.x - half_frame.x, place.y - half_frame.y, half)
    return half_frame, half
