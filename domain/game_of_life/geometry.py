"""Cells, rectangles, turns and flips. x grows rightward and y downward."""

from collections.abc import Collection
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]


class Rect(NamedTuple):
    """The cells from (x, y) up to, but without, column `right` and row `bottom`."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right)]

    def covers(self, other: "Rect") -> bool:
        return self.holds(other.x, other.y) and self.holds(other.right - 1, other.bottom - 1)

    def shifted(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: int) -> "Rect":
        x, y, width, height = self
        return Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, right - x, bottom - y) if x < right and y < bottom else None

    def split(self, x: int | None = None, y: int = 0) -> tuple["Rect", "Rect"]:
        """Cut the rectangle in two before column `x` or, if that is None, before row `y`."""
        if x is None:
            return self._replace(height=y - self.y), self._replace(y=y, height=self.bottom - y)
        return self._replace(width=x - self.x), self._replace(x=x, width=self.right - x)

    def hull(self, other: "Rect") -> "Rect":
        """Return the smallest rectangle that covers both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)


def hull_of(cells: Collection[Cell]) -> Rect:
    """Return the smallest rectangle that holds one or more cells."""
    xs, ys = zip(*cells, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


class Orientation(Enum):
    """The eight turns and flips about the cell (0, 0): swap the axes or not, then sign each."""

    IDENTITY = (False, 1, 1)
    TURN_RIGHT = (True, -1, 1)
    HALF_TURN = (False, -1, -1)
    TURN_LEFT = (True, 1, -1)
    FLIP_X = (False, -1, 1)
    FLIP_Y = (False, 1, -1)
    TRANSPOSE = (True, 1, 1)
    ANTI_TRANSPOSE = (True, -1, -1)

    def __init__(self, swaps: bool, x_sign: int, y_sign: int) -> None:
        self.swaps, self.x_sign, self.y_sign = swaps, x_sign, y_sign

    def apply(self, x: int, y: int) -> Cell:
        if self.swaps:
            x, y = y, x
        return self.x_sign * x, self.y_sign * y


def turned(grids: NDArray[Any], orientation: Orientation) -> NDArray[Any]:
    """Turn or flip an array, whose last two axes are its rows and columns."""
    if orientation.swaps:
        grids = np.swapaxes(grids, -2, -1)
    return grids[..., :: orientation.y_sign, :: orientation.x_sign]


class Motion(NamedTuple):
    """A turn or flip of the square or the hexagonal grid, as where (1, 0) and (0, 1) go."""

    east: Cell
    south: Cell

    @staticmethod
    def of(orientation: Orientation) -> "Motion":
        return Motion(orientation.apply(1, 0), orientation.apply(0, 1))

    def apply(self, x: Any, y: Any) -> tuple[Any, Any]:
        """Move x and y, which are integers or arrays of them."""
        return x * self.east[0] + y * self.south[0], x * self.east[1] + y * self.south[1]


# The hexagonal grid is the square one, sheared: the north-east and south-west cells do not touch.
HEXAGON = ((1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1))  # clockwise

SQUARE_MOTIONS = tuple(map(Motion.of, Orientation))
HEXAGONAL_MOTIONS = tuple(
    Motion(HEXAGON[turn], HEXAGON[(turn + 2 * way) % 6]) for way in (1, -1) for turn in range(6)
)
