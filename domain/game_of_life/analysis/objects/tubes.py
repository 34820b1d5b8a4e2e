"""Splitting up a settled tube or strip, where ships leave for good along the endless side."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from domain.game_of_life.analysis.objects.figures import NEEDS_EDGES, Figure, cells_of, figures_in
from domain.game_of_life.analysis.objects.separation import separated_within_edges
from domain.game_of_life.analysis.periods import shift_of
from domain.game_of_life.analysis.torus import unwrapped
from domain.game_of_life.board import Board
from domain.game_of_life.engines.seams import reachable
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.topology import MAX_AREA, MAX_SIDE, Topology
from domain.progress import Poll

WIDE_GAP = 32  # times the rule's reach
LONGEST_LAP = 2048


class Stretch(NamedTuple):
    """Part of a tube that is itself again after a `lap`, in which it keeps within `hull`."""

    board: Board
    lap: int
    shift: Cell
    hull: Rect


def separated_along_a_tube(board: Board, span: int, report: Poll) -> list[Figure] | None:
    """Return the objects, if each stretch between wide gaps repeats and none gains on the next."""
    axis, stretches = _endless_axis(board), stretches_of(board, min(span, LONGEST_LAP), report)
    if stretches is None:
        return None
    if not all(_stay_apart(one, other, axis) for one, other in pairwise(stretches)):
        return None
    return [figure for stretch in stretches for figure in _figures_of(stretch, report)]


def stretches_of(board: Board, span: int, report: Poll) -> list[Stretch] | None:
    """Split a bounded board at its wide gaps. None unless each part repeats within `span`."""
    stretches = []
    for part in _parts(board, _endless_axis(board)):
        if not (stretch := _followed(part, span, report)):
            return None
        stretches.append(stretch)
    return stretches


def _endless_axis(board: Board) -> int:
    """Return 1, for y, if the board has a width, and else 0, for x."""
    return 1 if board.rule.topology and board.rule.topology.size[0] else 0


def _parts(board: Board, axis: int) -> list[Board]:
    if not (box := board.bounds):
        return []
    if board.rule.is_finite:
        return [board]
    places = np.unique(board.coordinates()[1][:, axis])
    is_wide_gap = np.diff(places) > WIDE_GAP * board.rule.transition.reach
    groups = np.split(places, 1 + np.flatnonzero(is_wide_gap))
    spans = [(box[axis] + int(group[0]), int(group[-1] - group[0]) + 1) for group in groups]
    return [
        board.cropped(Rect(box.x, at, box.width, n) if axis else Rect(at, box.y, n, box.height))
        for at, n in spans
    ]


def _followed(part: Board, span: int, report: Poll) -> Stretch | None:
    later, hull = part, part.bounds
    for lap in range(1, span + 1):
        report()
        later = later.next_generation()
        if not hull or not later.bounds:
            return None
        hull = hull.hull(later.bounds)
        if (shift := shift_of(part, later)) is not None:
            return Stretch(part, lap, shift, hull)
    return None


def _stay_apart(one: Stretch, other: Stretch, axis: int) -> bool:
    speed, others = (Fraction(each.shift[axis], each.lap) for each in (one, other))
    gap = other.hull[axis] - one.hull[axis] - one.hull[2 + axis]
    slack = max(one.shift[axis], 0) + max(-other.shift[axis], 0)
    return speed <= others and gap >= slack + 2 * one.board.rule.transition.reach


def _figures_of(stretch: Stretch, report: Poll) -> list[Figure]:
    board, lap, shift, hull = stretch
    if not any(shift):
        return separated_within_edges(_closed(board, hull), lap, report) or []
    ships = figures_in(cells_of(unwrapped(board)), board.rule, lap, report)
    return list(ships or [Figure(NEEDS_EDGES, hull, lap, shift)])


def _closed(board: Board, hull: Rect) -> Board:
    """Close a tube into a roomy torus, on which objects are joined across the seam."""
    room, _ = reachable(hull, WIDE_GAP * board.rule.transition.reach, board.rule.topology)
    if board.rule.edges != "torus" or max(room[2:]) > MAX_SIDE or room.area > MAX_AREA:
        return board
    return board.with_rule(Rule.of(board.rule.transition, Topology("torus", room)))
