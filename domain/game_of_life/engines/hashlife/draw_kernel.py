"""The kernel that draws a window on a quadtree, visiting only the squares that it shows."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.bitwise import squeezed
from domain.game_of_life.engines.hashlife.pool import LEAF_LEVEL, Leaves, Pool
from domain.game_of_life.engines.matrix.strips import Strips
from domain.game_of_life.engines.simd import Word

PENDING_SQUARES = 256  # three for each level of a picture's side, and to spare


@kernel
def draw(pool: Pool, pending: NDArray[np.int64], count: int, shrink: int, canvas: Strips) -> None:
    """Draw the first `count` pending squares, each a row of number, level, and x, y in pixels.

    The canvas is made of whole tiles, so a leaf lies either inside it or outside.
    """
    width, height = 64 * canvas.shape[0], canvas.shape[1]
    while count:
        count -= 1
        square, level = pending[count, 0], pending[count, 1]
        x, y, side = pending[count, 2], pending[count, 3], 1 << level - shrink
        if x >= width or y >= height or x + side <= 0 or y + side <= 0:
            continue
        if square < 0:
            cells, rows = pool.leaves[square], canvas[x >> 6, y:]
            if shrink == 4:  # where leaves are most numerous, a constant lets LLVM unroll the loops
                _draw_leaf(cells, np.int64(4), rows, x & 63)
            elif shrink == 3:
                _draw_leaf(cells, np.int64(3), rows, x & 63)
            else:
                _draw_leaf(cells, shrink, rows, x & 63)
        elif side == 2:
            for row in range(2):
                west, east = pool.nodes[square, 2 * row], pool.nodes[square, 2 * row + 1]
                canvas[x >> 6, y + row] |= np.uint64((west != 0) + 2 * (east != 0) << (x & 63))
        else:
            for quarter in range(4):
                if pool.nodes[square, quarter]:
                    pending[count, 0], pending[count, 1] = pool.nodes[square, quarter], level - 1
                    pending[count, 2] = x + (quarter & 1) * side // 2
                    pending[count, 3] = y + (quarter >> 1) * side // 2
                    count += 1


@inlined
def _draw_leaf(cells: Leaves, shrink: Word, rows: Strips, column: Word) -> None:
    for row in range(1 << LEAF_LEVEL - shrink):
        pixels = np.uint64(0)
        for inner in range(1 << shrink):
            pixels |= np.uint64(cells[(row << shrink) + inner])
        if pixels:
            for _ in range(shrink):
                pixels = squeezed(pixels)
            rows[row] |= pixels << np.uint64(column)
