"""The objects in one cluster, found by running it alone. Answers for small ones are remembered."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from domain.game_of_life.analysis import apgcode
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.analysis.objects.islands import Phases, parts_of
from domain.game_of_life.analysis.periods import first_return
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.geometry import Cell, Motion, Rect, hull_of
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.rules.transition import Transition
from domain.progress import Poll

MOST_NEIGHBOURS_SPLIT = 8 * 400_000  # of all the cells in all phases
MOST_CELLS_REMEMBERED = 256
MOST_SHAPES_REMEMBERED = 16_000
OVERSIZED, NEEDS_EDGES, UNSETTLED = "ov_", "zz_EDGES", "zz_UNSETTLED"
GROWTH_NAMES = {
    "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03": "Period-30 glider gun",
    "yl128_1_26_ca608988cdf47a55a0ca90e80c540752": "Puffer 1",
    "yl210_1_660_39a65dc046082fa7e3a9dc23d9fc4b15": "Puffer 2",
    "yl1344_2_1118_c2aaaf958f8f412c06554ab3e40b8749": "Noah's ark",
    "yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "Block-laying switch engine",
    "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326": "Glider-producing switch engine",
}
NAMES_IN_ANY_RULE = {NEEDS_EDGES: "Needs the board's edges", UNSETTLED: "Did not settle"}


class Figure(NamedTuple):
    """One object. `place` holds all its phases, and moves by `displacement` every period."""

    apgcode: str
    place: Rect
    period: int
    displacement: Cell

    @property
    def is_ship(self) -> bool:
        return self.displacement != (0, 0)

    @property
    def velocity(self) -> tuple[Fraction, Fraction]:
        dx, dy = self.displacement
        return Fraction(dx, self.period), Fraction(dy, self.period)

    def shifted(self, dx: int, dy: int) -> "Figure":
        return Figure(self.apgcode, self.place.shifted(dx, dy), self.period, self.displacement)


def velocities_of(figures: list[Figure]) -> set[tuple[Fraction, Fraction]]:
    one_of_each = {(figure.period, figure.displacement): figure for figure in figures}
    return {figure.velocity for figure in one_of_each.values()}


def name_of(code: str, rule: Rule) -> str | None:
    in_life = NAMES.get(code) or GROWTH_NAMES.get(code)
    return NAMES_IN_ANY_RULE.get(code) or (in_life if str(rule.unbounded()) == LIFE else None)


_remembered: dict[tuple[bytes, Transition], tuple[int, tuple[Figure, ...]]] = {}


def figures_in(
    cells: Integers, rule: Rule, longest_period: int, report: Poll = lambda: None
) -> tuple[Figure, ...] | None:
    """Return a cluster's objects, or None if alone it does not repeat within `longest_period`."""
    key = cells.tobytes(), rule.transition
    if known := _remembered.get(key):
        period, figures = known
        return figures if period <= longest_period else None
    if not (cycle := _cycle_of(board_of(cells, rule.unbounded()), longest_period, report)):
        return None
    figures = _figures_of(*cycle, report)
    if len(cells) <= MOST_CELLS_REMEMBERED:
        if len(_remembered) >= MOST_SHAPES_REMEMBERED:
            _remembered.clear()
        _remembered[key] = len(cycle[0]), figures
    return figures


def board_of(cells: Integers, rule: Rule) -> Board:
    return Board.from_runs(np.column_stack([cells, np.ones(len(cells), np.int64)]), rule=rule)


def cells_of(board: Board) -> Integers:
    (x, y), cells = board.coordinates()
    return cells + np.array([x, y], np.int64)


def _cycle_of(start: Board, longest: int, report: Poll) -> tuple[list[Board], Cell] | None:
    """Return a figure's phases and its shift, if it comes back within `longest` generations."""
    phases = [start]

    def later_phases() -> Iterator[Board]:
        while phases[-1] and len(phases) <= longest:
            report()
            phases.append(phases[-1].next_generation())
            yield phases[-1]

    repeat = first_return(start, later_phases())
    return (phases[:-1], repeat.shift) if repeat else None


def _figures_of(boards: list[Board], shift: Cell, report: Poll) -> tuple[Figure, ...]:
    rule = boards[0].rule.transition
    if sum(board.count() for board in boards) * len(rule.neighbours) > MOST_NEIGHBOURS_SPLIT:
        place = reduce(Rect.hull, (board.bounds for board in boards if board.bounds))
        code = OVERSIZED + apgcode.prefix_of(boards[0].count(), len(boards), shift)[1:]
        return (Figure(code, place, len(boards), shift),)
    phases = [set(board) for board in boards]
    parts = parts_of(phases, shift, rule, report)
    return tuple(_figure_of(part, shift, rule, report) for part in parts)


def _figure_of(phases: Phases, shift: Cell, rule: Transition, report: Poll) -> Figure:
    """Describe one part of a cluster. The part's period may be a divisor of the cluster's."""
    period, (dx, dy) = _own_period(phases, shift, rule.phases)
    bodies = (_body_of(phase, rule.symmetries, report) for phase in phases[: period : rule.phases])
    code = f"{apgcode.prefix_of(len(phases[0]), period, (dx, dy))}_{apgcode.shortest(bodies)}"
    return Figure(code, hull_of(set().union(*phases[:period])), period, (dx, dy))


def _body_of(cells: set[Cell], motions: tuple[Motion, ...], report: Poll) -> str:
    if len(cells) > MOST_CELLS_REMEMBERED:
        return apgcode.encode(cells, report, motions)
    left, top = min(cells)
    return _small_body(frozenset((x - left, y - top) for x, y in cells), motions=motions)


_small_body = lru_cache(2048)(apgcode.encode)


def _own_period(phases: Phases, shift: Cell, shortest: int) -> tuple[int, Cell]:
    for period in range(shortest, len(phases), shortest):
        laps, rest = divmod(len(phases), period)
        dx, dy = shift[0] // laps, shift[1] // laps
        if not rest and {(x + dx, y + dy) for x, y in phases[0]} == phases[period]:
            return period, (dx, dy)
    return len(phases), shift
