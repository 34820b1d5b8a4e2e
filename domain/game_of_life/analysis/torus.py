"""Taking a figure off a torus in one piece, wherever the seams happen to cut it."""

import numpy as np
from numpy.typing import ArrayLike

from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Rect


def unwrapped(board: Board) -> Board:
    """The same figure on the endless plane, joined across the seams if the board is a torus.

    The torus is cut open along its widest empty band of columns, and of rows. What lies to the left
    of the cut goes on past the right edge, and what lies above it past the bottom.
    """
    figure, area, box = board.with_rule(board.rule.unbounded()), board.rule.area, board.bounds
    if board.rule.edges != "torus" or not area or not box:
        return figure
    rows = board.picture(box)
    columns = np.unpackbits(np.bitwise_or.reduce(rows), bitorder="little")
    left = Rect(box.x, box.y, _cut(columns, area.width), box.height)
    top = Rect(box.x, box.y, 2 * area.width, _cut(rows.any(axis=1), area.height))
    return _part_moved(_part_moved(figure, left, area.width, 0), top, 0, area.height)


def _cut(lines: ArrayLike, circumference: int) -> int:
    """The first line in use after the widest gap. Of equal gaps, the one at the seam is taken."""
    used = np.flatnonzero(lines)
    return int(used[np.diff(used, prepend=used[-1] - circumference).argmax()])


def _part_moved(figure: Board, place: Rect, dx: int, dy: int) -> Board:
    part = figure.cropped(place)
    return (figure - part) | part.shifted(dx, dy) if part else figure
