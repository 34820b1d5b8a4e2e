"""Where a board ends, and how its edges are joined: the part of a rule after the colon."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.limits import MAX_COORDINATE
from domain.game_of_life.rules.errors import RuleError

Edges = Literal["plane", "torus", "klein-bottle", "cross-surface", "sphere"]
Numbers = Any  # an integer, or an array of them

MAX_SIDE = 2**16
MAX_AREA = 2**28
ENDLESS = 2 * MAX_COORDINATE  # the length of a side that is spelt 0

EDGES: dict[str, Edges] = {
    "P": "plane",
    "T": "torus",
    "K": "klein-bottle",
    "C": "cross-surface",
    "S": "sphere",
}
SIDE = r"([0-9]+)(\*?)([-+][0-9]+)?"
SPELLING = re.compile(rf"([{''.join(EDGES)}]){SIDE}(?:,{SIDE})?")


@dataclass(frozen=True)
class Topology:
    """A board's edges. `twists` and `shifts` are for the top and bottom, then for the sides."""

    edges: Edges
    area: Rect
    twists: tuple[bool, bool] = (False, False)
    shifts: Cell = (0, 0)

    def __post_init__(self) -> None:
        if min(self.area[2:]) < 1:
            raise RuleError("a board is at least one cell wide and high")
        if max(self.size) > MAX_SIDE or (self.is_finite and self.area.area > MAX_AREA):
            raise RuleError(f"the limit is {MAX_SIDE:,} cells a side and {MAX_AREA:,} in area")
        if not self.is_finite and (self.edges not in ("plane", "torus") or any(self.shifts)):
            raise RuleError("only a plane or an unshifted torus can have an endless side, of 0")

    @staticmethod
    def read(text: str) -> "Topology | None":
        """Read a spelling such as T30,20, T0,20, T30+5,20, K30*,20 or S30. None means no edges."""
        if not (found := SPELLING.fullmatch(text.upper())):
            raise RuleError("the topologies are spelt as in :P80,60 :T80,60 :K80*,60 :C80,60 :S60")
        edges, width, height = EDGES[found[1]], int(found[2]), int(found[5] or found[2])
        if not width and not height and edges in ("plane", "torus"):
            return None
        if edges == "sphere" and width != height:
            raise RuleError("a sphere is as wide as it is high")
        twists = _twists(edges, bool(found[3]), bool(found[6]))
        shifts = _shifts(edges, (width, height), twists, (int(found[4] or 0), int(found[7] or 0)))
        return Topology(edges, centred(width or ENDLESS, height or ENDLESS), twists, shifts)

    @cached_property
    def is_finite(self) -> bool:
        return ENDLESS not in self.area[2:]

    @cached_property
    def is_plain_torus(self) -> bool:
        """Whether it is an unshifted torus or tube, where a figure comes in straight opposite."""
        return self.edges == "torus" and not any(self.shifts)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The width and height as they are spelt, with 0 for an endless side."""
        width, height = (0 if side == ENDLESS else side for side in self.area[2:])
        return width, height

    @property
    def corner(self) -> Cell:
        """The top-left cell, or 0 along an endless side."""
        return self.area.x if self.size[0] else 0, self.area.y if self.size[1] else 0

    @property
    def measures(self) -> str:
        return "x".join(str(side or "endless") for side in self.size)

    def joined(self, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        """Return the cell that stands in for one just past an edge. Both count from the top left.

        On a plane, and along an endless side, a cell stays where it is.
        """
        width, height = self.size
        if self.edges == "plane":
            return x, y
        if self.edges == "sphere":
            return _over_a_sphere(x, y, width)
        if height:
            laps, y = divmod(y, height)
            x = _over_an_edge(x, laps, width, self.twists[0], self.shifts[0])
        if width:
            laps, x = divmod(x, width)
            y = _over_an_edge(y, laps, height, self.twists[1], self.shifts[1])
        return x, y % height if height else y

    def __str__(self) -> str:
        letter = next(letter for letter, edges in EDGES.items() if edges == self.edges)
        sides = []
        for side, twist, shift in zip(self.size, self.twists, self.shifts, strict=True):
            star = "*" if twist and self.edges == "klein-bottle" else ""
            sides.append(f"{side}{star}{shift:+}" if shift else f"{side}{star}")
        return letter + (sides[0] if self.edges == "sphere" else ",".join(sides))


def centred(width: int, height: int) -> Rect:
    return Rect(-(width // 2), -(height // 2), width, height)


def _twists(edges: Edges, across: bool, down: bool) -> tuple[bool, bool]:
    if edges == "klein-bottle" and not (across and down):
        return across, not across
    if across or down:
        raise RuleError("a * marks the one twisted pair of edges of a Klein bottle")
    return edges == "cross-surface", edges == "cross-surface"


def _shifts(edges: Edges, size: Cell, twists: tuple[bool, bool], given: Cell) -> Cell:
    """Check and reduce the shifts. On twisted edges any shift is 1, or 0 if their length is odd."""
    if all(given):
        raise RuleError("only one pair of edges can be shifted")
    shifts = []
    for side, twist, shift in zip(size, twists, given, strict=True):
        if shift and not (edges == "torus" or (edges == "klein-bottle" and twist)):
            raise RuleError("only a torus, and a Klein bottle's twisted edges, can be shifted")
        if twist:
            shift = 1 if shift and side % 2 == 0 else 0
        elif side:  # drop whole laps, and keep the sign
            shift %= side if shift > 0 else -side
        shifts.append(shift)
    return shifts[0], shifts[1]


def _over_an_edge(along: Numbers, laps: Numbers, length: int, twist: bool, shift: int) -> Numbers:
    """Return where a cell comes in. A twist shifts as Golly runs it, not as its help draws it."""
    return np.where(laps % 2, length - 1 - along - shift, along) if twist else along + laps * shift


def _over_a_sphere(x: Numbers, y: Numbers, side: int) -> tuple[Numbers, Numbers]:
    """Join the top edge to the left, and the bottom to the right. A corner meets itself."""
    near_x, near_y = np.clip(x, 0, side - 1), np.clip(y, 0, side - 1)
    swaps = (near_x != x) != (near_y != y)
    return np.where(swaps, near_y, near_x), np.where(swaps, near_x, near_y)
