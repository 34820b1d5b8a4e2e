"""A problem as clauses for a SAT solver. It is a pure function of the problem and the rule's table.

Each cell of each generation has a literal, which is true if it lives. Cells that must be alike, by
symmetry or a period apart, share one.
"""

from collections.abc import Collection
from math import gcd

import numpy as np
from numpy.typing import NDArray

from domain.game_of_life.editing import Mirror
from domain.game_of_life.geometry import Cell, Motion, Orientation, Rect, turned
from domain.game_of_life.search.conditions import CellAt
from domain.game_of_life.search.formula import FALSE, TRUE, Formula, Literals
from domain.game_of_life.search.problem import Problem

CELLS_COMPARED = 40  # to tell a figure from its images; more would seldom matter


class Encoding(Formula):
    """The clauses of one problem in one box.

    `generations[n][row, column]` covers `frame`. The last generation is what the first must become.
    """

    def __init__(
        self, problem: Problem, box: Rect, mirror: Mirror | None = None, flips: bool = False
    ) -> None:
        """Encode a problem in its box or a part of it. The first generation has the `mirror`.

        If it `flips`, the second half of the period is instead the first half's image.
        """
        super().__init__()
        self.problem, self.box = problem, box
        self.frame = box.grown(2 + max(map(abs, problem.move)))
        self._tally = np.empty(0, np.int32)
        phases = self._flipping_phases(mirror) if mirror and flips else self._phases(mirror)
        self.generations = [*phases, self._last(phases[0])]
        tables = problem.rule.transition.tables
        for time in range(problem.period // 2 if flips else problem.period):
            before, after = self.generations[time : time + 2]
            self.add_step(before, after[1:-1, 1:-1], tables[(problem.phase + time) % len(tables)])
        self._fix_given_cells(phases[0])
        self._add_conditions()

    def cells_of(self, model: NDArray[np.bool_]) -> frozenset[Cell]:
        """Read the first generation out of a solution, in which `model[variable]` is its truth."""
        first = self.generations[0]
        alive = np.argwhere((first > 0) & model[abs(first)]).tolist()
        return frozenset((self.frame.x + x, self.frame.y + y) for y, x in alive)

    def require_a_figure(self) -> None:
        """Require that the figure is not empty, and has no shorter period than was asked for."""
        first, period = self.generations[0], self.problem.period
        dx, dy = self.problem.move
        self.add_rows(first.reshape(1, -1))
        if self.problem.kind == "parent":
            return
        for laps in _primes_in(gcd(period // self.problem.rule.transition.phases, dx, dy)):
            moved = np.roll(first, (dy // laps, dx // laps), (0, 1))
            self.require_difference(moved, self.generations[period // laps])

    def require_cells(self, least: int, most: int) -> None:
        """Bound the first generation's population. A later call may only narrow the range."""
        if not len(self._tally):
            self._tally = self.tally(self._inside(self.generations[0]), most + 1)
        at_least = dict(enumerate(self._tally.tolist()))
        self.add([[at_least.get(least, FALSE)], [-at_least.get(most + 1, FALSE)]])

    def exclude(self, cells: Collection[Cell]) -> None:
        if all(self.box.holds(*cell) for cell in cells):
            signs = known_cells(cells, self.box)
            self.add_rows((-signs * self._inside(self.generations[0])).reshape(1, -1))

    def require_the_corner(self) -> None:
        """Allow only the shifted copy of a figure that touches the top and the left."""
        boxes = np.array([self._inside(each) for each in self.generations[:-1]])
        self.add([boxes[:, 0].ravel().tolist(), boxes[:, :, 0].ravel().tolist()])

    def require_the_least_image(self, in_any_phase: bool) -> None:
        """Allow only the least of a figure's turned and flipped copies, and maybe of its phases."""
        boxes = [self._inside(each) for each in self.generations[:-1]]
        first = boxes[0]
        rows, columns = np.indices(first.shape)
        distances = np.hypot(rows - rows.mean(), columns - columns.mean())
        order = np.argsort(distances, axis=None, kind="stable")[:CELLS_COMPARED]
        turns = [turn for turn in Orientation if is_kept(turn, self.problem)]
        for box in boxes[:: self.problem.rule.transition.phases] if in_any_phase else [first]:
            for turn in turns:
                image = turned(box, turn)
                if image.shape == first.shape:
                    self.require_order(first.ravel()[order], image.ravel()[order])

    def _phases(self, mirror: Mirror | None) -> list[Literals]:
        lasts = mirror and all(is_kept(turn, self.problem) for turn in mirror.group.value)
        later = (self._free_cells(mirror if lasts else None) for _ in range(1, self.problem.period))
        return [self._free_cells(mirror), *later]

    def _flipping_phases(self, mirror: Mirror) -> list[Literals]:
        [turn] = mirror.group.value
        free = [self._free_cells(None) for _ in range(self.problem.period // 2)]
        images = [self._image(each, mirror, turn) for each in free]
        return [*(self._image(each, mirror, turn) for each in images), *images]

    def _free_cells(self, mirror: Mirror | None) -> Literals:
        grid = known_cells((), self.frame)
        self._inside(grid).flat[:] = self.new(self.box.area)
        images = [self._image(grid, mirror, turn) for turn in mirror.group.value] if mirror else []
        least: Literals = np.min([grid, *images], axis=0)
        return least

    def _image(self, grid: Literals, mirror: Mirror, turn: Orientation) -> Literals:
        """Turn or flip a grid about a mirror. A cell whose image is outside the box is dead."""
        left, top, width, height = self.box
        image = known_cells((), self.frame)
        mirror = mirror._replace(centre=(mirror.centre[0] - left, mirror.centre[1] - top))
        x, y = mirror.image(turn, *np.indices((height, width))[::-1])
        fits = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        self._inside(image)[:] = np.where(fits, self._inside(grid)[y * fits, x * fits], FALSE)
        return image

    def _last(self, first: Literals) -> Literals:
        if self.problem.kind == "parent":
            child = known_cells(self.problem.child, self.frame)
            is_free = known_cells(self.problem.free_in_child, self.frame.grown(-1)) == TRUE
            child[1:-1, 1:-1][is_free] = self.new(int(is_free.sum()))
            return child
        return np.roll(first, self.problem.move[::-1], (0, 1))

    def _fix_given_cells(self, first: Literals) -> None:
        problem = self.problem
        for cells, sign in (problem.alive, 1), (problem.dead, -1):
            literals = first[known_cells(cells, self.frame) == TRUE]
            self.add([sign * each] for each in literals.tolist())
        if not all(self.box.grown(1).holds(*cell) for cell in problem.alive | problem.child):
            self.add([[]])

    def _add_conditions(self) -> None:
        conditions = self.problem.conditions
        self.add([self._literal(at)] for at in sorted(conditions.alive))
        self.add([-self._literal(at)] for at in sorted(conditions.dead))
        for first, second, is_alike in conditions.all_ties(self.problem.period):
            one, other = self._literal(first), self._literal(second) * (1 if is_alike else -1)
            self.add([[one, -other], [-one, other]])

    def _literal(self, at: CellAt) -> int:
        """Return a cell's literal in any generation. Past the period, the figure repeats."""
        period, (dx, dy) = self.problem.period, self.problem.move
        laps = max(0, at.generation - 1) // period
        x, y = at.x - laps * dx, at.y - laps * dy
        if not self.frame.holds(x, y):
            return FALSE
        generation = self.generations[at.generation - laps * period]
        return int(generation[y - self.frame.y, x - self.frame.x])

    def _inside(self, grid: Literals) -> Literals:
        margin = self.box.x - self.frame.x
        return grid[margin:-margin, margin:-margin]


def encoding_of_an_orphan(problem: Problem) -> Formula:
    """Ask for any parent of the child within the box. With no solution, it is a Garden of Eden."""
    formula, around = Formula(), problem.box.grown(1)
    before = formula.new(around.area).reshape(around.height, around.width)
    tables = problem.rule.transition.tables
    table = tables[(problem.phase + problem.period - 1) % len(tables)]
    formula.add_step(before, known_cells(problem.child, problem.box), table)
    return formula


def known_cells(alive: Collection[Cell], frame: Rect) -> Literals:
    grid = np.full((frame.height, frame.width), FALSE, np.int32)
    for x, y in alive:
        if frame.holds(x, y):
            grid[y - frame.y, x - frame.x] = TRUE
    return grid


def is_kept(turn: Orientation, problem: Problem) -> bool:
    """Tell whether a turn leaves both the rule and the move the same."""
    is_the_rules = Motion.of(turn) in problem.rule.transition.symmetries
    return is_the_rules and turn.apply(*problem.move) == problem.move


def _primes_in(number: int) -> list[int]:
    divisors = [n for n in range(2, number + 1) if number % n == 0]
    return [n for n in divisors if all(n % smaller for smaller in range(2, n))]
