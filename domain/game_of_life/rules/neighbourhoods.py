"""Which of the eight cells round a cell count, and how a 3x3 block is numbered.

A block's number has a bit for each cell, in the order of Golly's MAP rules:

    256 128  64
     32  16   8
      4   2   1
"""

from collections.abc import Iterable
from enum import Enum

from domain.game_of_life.geometry import HEXAGONAL_MOTIONS, SQUARE_MOTIONS, Cell, Motion

N, NE, E, SE = (0, -1), (1, -1), (1, 0), (1, 1)
S, SW, W, NW = (0, 1), (-1, 1), (-1, 0), (-1, -1)
MIDDLE = (0, 0)

BLOCKS = 512
BIT_OF = {(x, y): 1 << 4 - 3 * y - x for y in (-1, 0, 1) for x in (-1, 0, 1)}
ALIVE = BIT_OF[MIDDLE]


class Neighbourhood(Enum):
    """The letter that ends a rule's spelling, and the neighbours, clockwise from the north."""

    MOORE = ("", (N, NE, E, SE, S, SW, W, NW))
    HEXAGONAL = ("H", (N, E, SE, S, W, NW))
    VON_NEUMANN = ("V", (N, E, S, W))

    def __init__(self, letter: str, cells: tuple[Cell, ...]) -> None:
        self.letter, self.cells, self.size = letter, cells, len(cells)
        self.mask = sum(BIT_OF[cell] for cell in cells)

    @property
    def motions(self) -> tuple[Motion, ...]:
        return HEXAGONAL_MOTIONS if self is Neighbourhood.HEXAGONAL else SQUARE_MOTIONS

    def count(self, block: int) -> int:
        return (block & self.mask).bit_count()


def block_of(cells: Iterable[Cell]) -> int:
    return sum(BIT_OF[cell] for cell in cells)


def moved_block(block: int, motion: Motion) -> int:
    """Turn or flip a block. A hexagonal motion may drop corners, which are no neighbours there."""
    return sum(BIT_OF.get(motion.apply(*cell), 0) for cell, bit in BIT_OF.items() if block & bit)
