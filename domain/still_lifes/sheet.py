"""Many still lifes on one board, in a near-square grid of equal frames."""

import math

import numpy as np

from domain.game_of_life import Board
from domain.still_lifes.neighbourhoods import Array

GAP = 3  # with 2, no cell neighbours two figures; the third is for the eye
BATCH = 20_000  # figures drawn at a time, which bounds the working memory


def lay_out(figures: Array) -> Board:
    """Put figures in a near-square grid. Each is rows of (x, y) from (0, 0), in reading order."""
    frame = np.array([figures[..., axis].max(initial=0) for axis in (0, 1)], np.int64) + 1 + GAP
    row, column = np.divmod(np.arange(len(figures)), math.ceil(math.sqrt(len(figures))))
    corners = np.column_stack([column, row]) * frame
    sheet = Board()
    for start in range(0, len(figures), BATCH):
        batch = slice(start, start + BATCH)
        sheet |= Board.from_runs(_runs((figures[batch] + corners[batch, None]).reshape(-1, 2)))
    return sheet


def _runs(cells: Array) -> Array:
    """Join cells that follow each other along a row into runs of (x, y, length)."""
    steps = np.diff(cells, axis=0, prepend=cells[:1])
    starts = np.flatnonzero((steps[:, 0] != 1) | (steps[:, 1] != 0))
    return np.column_stack([cells[starts], np.diff(starts, append=len(cells))])
