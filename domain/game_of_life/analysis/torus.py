"""Taking a figure off a torus in one piece, wherever the seams happen to cut it."""

import numpy as np
from numpy.typing import ArrayLike

from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.topology import MAX_AREA


def unwrapped(board: Board) -> Board:
    """Return the figure on the endless plane, joined across the seams if the board is a torus.

    The torus is cut open along its widest empty band of columns, and of rows. What lies to the left
    of the cut goes on past the right edge, and what lies above it past the bottom.
    """
    figure = board.with_rule(board.rule.unbounded())
    topology, box = board.rule.topology, board.bounds
    if not (topology and topology.is_plain_torus and box and box.area <= MAX_AREA):
        return figure
    width, height = topology.size
    rows = board.picture(box)
    columns = np.unpackbits(np.bitwise_or.reduce(rows), bitorder="little")
    left = Rect(box.x, box.y, _cut(columns, width), box.height)
    top = Rect(box.x, box.y, box.width + width, _cut(rows.any(axis=1), height))
    return _part_moved(_part_moved(figure, left, width, 0), top, 0, height)


def _cut(lines: ArrayLike, circumference: int) -> int:
    """Find the first line in use after the widest gap. Of equal gaps, the one at the seam wins."""
    if not circumference:  # a tube's endless side
        return 0
    used = np.flatnonzero(lines)
    return int(used[np.diff(used, prepend=used[-1] - circumference).argmax()])


def _part_moved(figure: Board, place: Rect, dx: int, dy: int) -> Board:
    part = figure.cropped(place)
    return (figure - part) | part.shifted(dx, dy) if part else figure
