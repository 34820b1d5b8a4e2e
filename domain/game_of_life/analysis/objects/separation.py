"""Splitting a settled pattern into its objects, with proof that it has settled for good."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import lcm

import numpy as np

from domain.game_of_life.analysis.objects.figures import (
    NEEDS_EDGES,
    Figure,
    board_of,
    cells_of,
    figures_in,
)
from domain.game_of_life.board import Board
from domain.game_of_life.clusters import INTERACTING, clusters_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.geometry import Cell, Rect, hull_of
from domain.game_of_life.rewinding.parts import RepeatingPart
from domain.game_of_life.rules.rule import Rule
from domain.progress import Poll

CLUSTERS_BETWEEN_REPORTS = 256


def separated(
    cells: Integers, envelope: Integers, rule: Rule, span: int, report: Poll
) -> list[Figure] | None:
    """Return the objects, or None if a cluster does not repeat or a ship may yet hit something.

    `envelope` is every cell that lives in the next `span` generations, the longest period sought.
    """
    figures: list[Figure] = []
    for n, (corner, cluster) in enumerate(clusters_of(cells, envelope, rule)):
        if (found := figures_in(cluster, rule, span, report)) is None:
            return None
        figures += [figure.shifted(*corner) for figure in found]
        if n % CLUSTERS_BETWEEN_REPORTS == 0:
            report()
    return None if _may_collide(figures, rule, report) else figures


def fleets_of(cells: Integers, figures: list[Figure], rule: Rule) -> list[RepeatingPart[Board]]:
    """Sort separated cells by their velocity. No ship's place holds a cell of another velocity."""
    cells = cells[np.argsort(cells[:, 1], kind="stable")]
    fleets: dict[tuple[Fraction, Fraction], list[Figure]] = {(Fraction(0), Fraction(0)): []}
    for figure in figures:
        fleets.setdefault(figure.velocity, []).append(figure)
    rows, fleet_of_cell = np.ascontiguousarray(cells[:, 1]), np.zeros(len(cells), np.int64)
    for number, fleet in enumerate(fleets.values()):
        for place in (figure.place for figure in fleet if figure.is_ship):
            band = slice(*np.searchsorted(rows, [place.y, place.bottom]))
            x = cells[band, 0]
            fleet_of_cell[band][(place.x <= x) & (x < place.right)] = number
    parts = []
    for number, ((across, down), fleet) in enumerate(fleets.items()):
        period = lcm(rule.transition.phases, *{figure.period for figure in fleet})
        board = board_of(cells[fleet_of_cell == number], rule)
        parts.append(RepeatingPart(board, period, (int(across * period), int(down * period))))
    return parts


def _may_collide(figures: list[Figure], rule: Rule, report: Poll) -> bool:
    by_velocity: dict[tuple[Fraction, ...], list[Rect]] = defaultdict(list)
    for figure in figures:
        if figure.is_ship:
            stride = max(map(abs, figure.displacement)) + INTERACTING * (rule.transition.reach - 1)
            by_velocity[figure.velocity].append(figure.place.grown(stride))
    by_velocity[Fraction(0), Fraction(0)] = [each.place for each in figures if not each.is_ship]
    fleets = [(np.array(v, float), np.array(boxes)) for v, boxes in by_velocity.items() if boxes]
    fleets.sort(key=lambda fleet: len(fleet[1]))
    for n, (velocity, boxes) in enumerate(fleets[:-1]):
        for box in boxes:
            report()
            if any(_will_pass(box, velocity - v, others) for v, others in fleets[n + 1 :]):
                return True
    return False


def _will_pass(box: Integers, velocity: np.ndarray, others: Integers) -> bool:
    """Tell whether a moving box will ever be near enough to one of the others to affect it."""
    gaps_before = others[:, :2] - box[:2] - box[2:] - INTERACTING + 0.5
    gaps_after = others[:, :2] - box[:2] + others[:, 2:] + INTERACTING - 0.5
    with np.errstate(divide="ignore"):  # abreast for ever, or never
        times = gaps_before / velocity, gaps_after / velocity
    arrives, leaves = np.minimum(*times).max(axis=1), np.maximum(*times).min(axis=1)
    return bool(np.any((arrives <= leaves) & (leaves >= 0) & (arrives < np.inf)))


def separated_within_edges(board: Board, span: int, report: Poll) -> list[Figure] | None:
    """Return the objects of a bounded board, or None unless it repeats in place within `span`."""
    envelope, later, lap = board, board, 0
    while lap == 0 or later != board:
        if lap == span:
            return None
        report()
        later, lap = later.next_generation(), lap + 1
        envelope |= later
    clusters = _clusters_across_seams(cells_of(board), cells_of(envelope), board.rule)
    figures = []
    for corner, cells in clusters:
        figures += _within_edges(corner, cells, board.rule, lap, report)
    return figures


def _clusters_across_seams(
    cells: Integers, envelope: Integers, rule: Rule
) -> Iterator[tuple[Cell, Integers]]:
    """Yield the clusters of a bounded board, joined across the seams if it is a torus.

    A torus is laid out 3 by 3 times, and the middle copy of each cluster is kept. A cluster that
    runs all the way round has no such copy, so it is cut up by where its cells are now.
    """
    if not (area := rule.area) or not _is_a_torus(rule):
        yield from clusters_of(cells, envelope, rule)
        return
    left = cells
    for joined in envelope, cells:
        kept = set()
        for corner, cluster in clusters_of(_tiled(left, area), _tiled(joined, area), rule):
            if area.holds(*corner) and len(cluster) <= len(left):
                homes = ((cluster + corner - area[:2]) % area[2:] + area[:2]).tolist()
                if len(own := set(map(tuple, homes))) == len(cluster):
                    kept |= own
                    yield corner, cluster
        if len(kept) == len(left):
            return
        left = np.array([cell for cell in left.tolist() if tuple(cell) not in kept])
    yield (0, 0), left


def _is_a_torus(rule: Rule) -> bool:
    """Tell whether the board is a finite plain torus, the only kind whose seams are rejoined."""
    return bool(rule.topology and rule.topology.is_plain_torus and rule.is_finite)


def _tiled(cells: Integers, area: Rect) -> Integers:
    copies = product((-area.width, 0, area.width), (-area.height, 0, area.height))
    return np.concatenate([cells + copy for copy in copies])


def _within_edges(
    corner: Cell, cells: Integers, rule: Rule, lap: int, report: Poll
) -> list[Figure]:
    figures = [figure.shifted(*corner) for figure in figures_in(cells, rule, lap, report) or ()]
    if figures and rule.area and not _is_a_torus(rule):
        inside = rule.area if rule.edges == "plane" else rule.area.grown(-rule.transition.reach)
        is_free = all(inside.covers(each.place) and not each.is_ship for each in figures)
        figures = figures if is_free else []
    if figures:
        return figures
    place = hull_of(set(board_of(cells, rule.unbounded()))).shifted(*corner)
    return [Figure(NEEDS_EDGES, place, lap, (0, 0))]
