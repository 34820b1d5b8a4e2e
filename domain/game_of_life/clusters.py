"""Sorting cells into clusters that are too far apart to affect each other."""

from collections.abc import Iterator

import numpy as np

from domain.compiled import inlined, kernel
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.geometry import Cell
from domain.game_of_life.rules.rule import Rule

# In units of the rule's reach
INTERACTING = 2  # cells this near can have a neighbour in common
TOUCHING = 1


def clusters_of(
    cells: Integers, envelope: Integers, rule: Rule, hop: int = INTERACTING
) -> Iterator[tuple[Cell, Integers]]:
    """Yield each cluster's top-left corner, and its cells from there, by row and then column.

    Two cells are in one cluster if a path over the envelope joins them, in steps of at most `hop`.
    """
    if not len(cells):
        return
    both = np.concatenate([cells, envelope])
    order = np.lexsort(both.T)
    leaders = np.arange(len(both))
    _join(both[order], hop * rule.transition.reach, leaders)
    is_cell = order < len(cells)
    by_cluster = np.argsort(leaders[is_cell], kind="stable")
    listed = both[order[is_cell][by_cluster]]
    starts = np.flatnonzero(np.diff(leaders[is_cell][by_cluster], prepend=-1))
    corners, stops = np.minimum.reduceat(listed, starts), np.append(starts[1:], len(listed))
    listed -= np.repeat(corners, stops - starts, axis=0)
    for (x, y), start, stop in zip(corners.tolist(), starts.tolist(), stops.tolist(), strict=True):
        yield (x, y), listed[start:stop]


@kernel
def _join(cells: Integers, reach: int, leaders: Integers) -> None:
    """Run union-find over cells in reading order, with a cursor that trails in each row above."""
    for rise in range(reach + 1):
        cursor = 0
        for cell in range(len(cells)):
            x, y = cells[cell, 0], cells[cell, 1] - rise
            while (cells[cursor, 1], cells[cursor, 0]) < (y, x - reach):
                cursor += 1
            for other in range(cursor, cell):
                if (cells[other, 1], cells[other, 0]) > (y, x + reach):
                    break
                one, another = _leader(leaders, cell), _leader(leaders, other)
                leaders[max(one, another)] = min(one, another)
    for cell in range(len(cells)):
        leaders[cell] = leaders[leaders[cell]]


@inlined
def _leader(leaders: Integers, cell: int) -> int:
    while leaders[cell] != cell:
        leaders[cell] = leaders[leaders[cell]]
        cell = leaders[cell]
    return cell
