"""What makes a pattern grow steadily: the emitter, how it moves, and what it emits.

The emitter is all that does not repeat by itself. A whole number of the population's periods
later it is the same again, moved or not, and the objects round it have grown in number.
"""

from collections import Counter
from math import gcd, lcm
from typing import Literal, NamedTuple

import numpy as np

from domain.game_of_life.analysis.objects.figures import Figure, board_of, figures_in
from domain.game_of_life.analysis.objects.populations import LinearGrowth, linear_growth
from domain.game_of_life.analysis.objects.runs import OpenRun
from domain.game_of_life.clusters import TOUCHING, clusters_of
from domain.game_of_life.engines.sparse.kernel import Integers
from domain.game_of_life.engines.sparse.patches import STEP
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Cell, Rect, hull_of

MOST_LAPS = 8  # of the population's period, to one of the emitter's
LONGEST_PERIOD_OF_DEBRIS = 30


class Emitter(NamedTuple):
    period: int
    displacement: Cell
    emits: dict[str, int]  # in each period, by apgcode
    place: Rect  # round its cells at `generation`, counted from the run's origin
    generation: int

    @property
    def kind(self) -> Literal["gun", "puffer", "rake"]:
        if not any(self.displacement):
            return "gun"
        return "rake" if all(code.startswith("xq") for code in self.emits) else "puffer"


class _Objects(NamedTuple):
    """What to count as objects. Cells go together if they meet a little before or after."""

    longest_period: int
    generations_before: int
    generations_after: int


SMALL_OBJECTS = _Objects(LONGEST_PERIOD_OF_DEBRIS, 0, STEP)
LARGE_SHIPS = _Objects(192, 96, 96)  # such as a Cordership, whose pieces and sparks lie far apart


class _Snapshot(NamedTuple):
    emitter: set[Cell]
    figures: list[Figure]

    @property
    def objects(self) -> Counter[str]:
        return Counter(figure.apgcode for figure in self.figures)


def emitter_of(run: OpenRun, growth_period: int) -> Emitter | None:
    """Find the emitter. Return None if several drift apart, or one drags a line behind it."""
    start = run.cells()
    period = lcm(growth_period, run.rule.transition.phases)
    try:
        among_small_objects = _emitter_among(SMALL_OBJECTS, run, start, period)
        return among_small_objects or _emitter_among(LARGE_SHIPS, run, start, period)
    except NoRoom:
        return None


def _emitter_among(
    objects: _Objects, run: OpenRun, start: Integers, growth_period: int
) -> Emitter | None:
    before, cells = _snapshot(run, start, objects), start
    sizes = [len(before.emitter)]
    for laps in range(1, MOST_LAPS + 1):
        cells = run.cells_later(cells, growth_period)
        after = _snapshot(run, cells, objects)
        shift = _shift_between(before.emitter, after.emitter)
        emits = after.objects - before.objects
        if shift is not None and emits and not before.objects - after.objects:
            seen = hull_of(before.emitter), run.generation + objects.generations_before
            emitter = Emitter(laps * growth_period, shift, dict(emits.most_common()), *seen)
            seen_at = run.cells_later(start, objects.generations_before)
            return _with_shortest_period(emitter, run, seen_at, before.emitter)
        sizes.append(len(after.emitter))
        if laps > 1 and sizes[-1] - sizes[-2] == sizes[-2] - sizes[-3] > 0:
            break  # what was taken for the emitter grows steadily itself
    return None


def finds_in(run: OpenRun, growth: LinearGrowth) -> list[str]:
    """Return a growing soup's apgcodes: its growth, and the objects there once that is steady.

    A beacon or pulsar in the ash would change the growth's code, so it is measured without them.
    """
    cells = run.cells_later(run.first_cells, _even(growth.starts_at, run))
    clusters = clusters_of(cells, run.envelope_of(cells, STEP), run.rule)
    kept = [cluster + corner for corner, cluster in clusters if not _pulsates(run, cluster)]
    alone = linear_growth(run.tracker_of(np.concatenate(kept)).run(run.generation, run.report))
    return [(alone or growth).apgcode, *_snapshot(run, cells).objects.elements()]


def parts_as_growth_begins(run: OpenRun, growth: LinearGrowth) -> tuple[int, list[Figure], Rect]:
    """Return the generation that `finds_in` looks at, its objects, and a box round all else."""
    generation = _even(growth.starts_at, run)
    emitter, figures = _snapshot(run, run.cells_later(run.first_cells, generation))
    return generation, figures, hull_of(emitter or {(0, 0)})


def _even(generation: int, run: OpenRun) -> int:
    """Round a generation up to an even one, if the rule treats odd generations differently."""
    return generation + generation % run.rule.transition.phases


def _pulsates(run: OpenRun, cells: Integers) -> bool:
    figures = figures_in(cells, run.rule, LONGEST_PERIOD_OF_DEBRIS, run.report)
    if not figures or all(figure.period == 1 or figure.is_ship for figure in figures):
        return False
    return len(set(run.tracker_of(cells).run(LONGEST_PERIOD_OF_DEBRIS, run.report))) > 1


def _snapshot(run: OpenRun, cells: Integers, objects: _Objects = SMALL_OBJECTS) -> _Snapshot:
    """Separate the emitter from the objects round it, `generations_before` after these cells.

    Debris may reach right up to the emitter, so that cluster is taken island by island.
    """
    longest, before, after = objects
    snapshot = _Snapshot(set(), [])
    envelope = run.envelope_of(cells, before + after)
    for corner, cluster in clusters_of(run.cells_later(cells, before), envelope, run.rule):
        run.report()
        if _add_figures(run, cluster, corner, longest, snapshot):
            continue
        envelope = run.envelope_of(cluster, after)
        for place, island in clusters_of(cluster, envelope, run.rule, TOUCHING):
            at = corner[0] + place[0], corner[1] + place[1]
            if not _add_figures(run, island, at, longest, snapshot):
                snapshot.emitter.update(map(tuple, (island + at).tolist()))
    return snapshot


def _add_figures(
    run: OpenRun, cells: Integers, corner: Cell, longest_period: int, snapshot: _Snapshot
) -> bool:
    """Add a cluster's objects to a snapshot, and tell whether it repeats and so has any."""
    figures = figures_in(cells, run.rule, longest_period, run.report)
    snapshot.figures.extend(figure.shifted(*corner) for figure in figures or ())
    return figures is not None


def _shift_between(before: set[Cell], after: set[Cell]) -> Cell | None:
    if not before or len(before) != len(after):
        return None
    (x, y), (later_x, later_y) = min(before), min(after)
    shift = later_x - x, later_y - y
    return shift if _moved(before, shift) == after else None


def _with_shortest_period(
    emitter: Emitter, run: OpenRun, start: Integers, own: set[Cell]
) -> Emitter:
    """Reduce an emitter to its own period. Oscillating debris can make it seem a multiple."""
    dx, dy = emitter.displacement
    common = gcd(emitter.period // run.rule.transition.phases, dx, dy, *emitter.emits.values())
    for laps in (laps for laps in range(common, 1, -1) if common % laps == 0):
        period = emitter.period // laps
        shift = dx // laps, dy // laps
        later = board_of(run.cells_later(start, period), run.rule)
        if all(cell in later for cell in _moved(own, shift)):
            emits = {code: n // laps for code, n in emitter.emits.items()}
            return emitter._replace(period=period, displacement=shift, emits=emits)
    return emitter


def _moved(cells: set[Cell], shift: Cell) -> set[Cell]:
    return {(x + shift[0], y + shift[1]) for x, y in cells}
