"""Many still lifes on one board, in a near-square grid of equal frames."""

import math

import numpy as np

from domain.game_of_life import Board
from domain.still_lifes.neighbourhoods import Array

GAP = 3  # with 2, no cell neighbours two figures; the third is for the eye


def lay_out(figures: Array) -> Board:
    """For figures given as rows of (x, y), each from (0, 0) and sorted by y and then x."""
    if not len(figures):
        return Board()
    x, y = figures[..., 0], figures[..., 1]
    starts_run = np.ones(x.shape, np.bool_)
    starts_run[:, 1:] = (y[:, 1:] != y[:, :-1]) | (x[:, 1:] != x[:, :-1] + 1)
    starts = np.flatnonzero(starts_run)
    row, column = np.divmod(starts // x.shape[1], math.isqrt(len(figures) - 1) + 1)
    runs = np.empty((len(starts), 3), np.int64)
    runs[:, 0] = column * (int(x.max()) + 1 + GAP) + x[starts_run]
    runs[:, 1] = row * (int(y.max()) + 1 + GAP) + y[starts_run]
    runs[:, 2] = np.diff(starts, append=x.size)
    return Board.from_runs(runs)
