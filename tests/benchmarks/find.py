"""Find beside the plain encoding on the same solver, in CPU time with the solver's process.

The plain one has a variable for every cell of every generation and Life's 190 clauses for each,
counts with python-sat's totalizer, and is asked once for the whole box.
"""

import os
import time
from itertools import combinations, product
from statistics import geometric_mean

from pysat.card import ITotalizer
from pysat.formula import IDPool
from pysat.solvers import Cadical195

from domain.game_of_life import Board, find
from tests.benchmarks.measure import report

AROUND = {0, 1, 2, 3, 5, 6, 7, 8}


def clauses_for(live, dead, middle, later):
    """If so many neighbours are alive and so many dead, and the middle is so, this comes next."""
    for ons in combinations(AROUND, live):
        for offs in combinations(AROUND - set(ons), dead):
            around = [(n in offs) - (n in ons) for n in range(9)]
            yield [*around[:4], -middle, *around[5:], later]


CASES = (4, 0, 0, -1), (0, 7, 0, -1), (0, 6, -1, -1), (3, 5, 0, 1), (2, 6, 1, 1)
CLAUSES = [clause for case in CASES for clause in clauses_for(*case)]
LONGEST_SECONDS = 30  # of the plain one, which is then counted as if it had finished
SEARCHES = [
    ("oscillator", (6, 6), 3, (0, 0), None),
    ("oscillator", (6, 6), 4, (0, 0), None),
    ("oscillator", (7, 7), 4, (0, 0), None),
    ("oscillator", (5, 5), 5, (0, 0), None),
    ("oscillator", (5, 5), 6, (0, 0), None),
    ("oscillator", (8, 8), 5, (0, 0), None),
    ("spaceship", (8, 8), 3, (1, 0), None),
    ("still-life", (9, 9), 1, (0, 0), "densest"),
]


def plainly(kind, box, period, move, goal):
    """Whether there is one or, for the densest, its cells."""
    names, solver, cells = IDPool(), Cadical195(), list(product(range(box[0]), range(box[1])))
    solver.add_clause([-(dead := names.id("dead"))])

    def alive(x, y, when):
        x, y, when = (x - move[0], y - move[1], 0) if when == period else (x, y, when)
        return names.id((x, y, when)) if 0 <= x < box[0] and 0 <= y < box[1] else dead

    for when, x, y in product(range(period), range(-3, box[0] + 3), range(-3, box[1] + 3)):
        block = [alive(x + dx, y + dy, when) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        literals = [*block, alive(x, y, when + 1)]
        solver.append_formula(
            [[s * n for s, n in zip(signs, literals, strict=True) if s] for signs in CLAUSES]
        )
    solver.add_clause(first := [alive(*cell, 0) for cell in cells])
    for shorter in (n for n in range(1, period) if period % n == 0 and kind == "oscillator"):
        differs = [names.id((cell, "differs", shorter)) for cell in cells]
        solver.add_clause(differs)
        for cell, differ in zip(cells, differs, strict=True):
            pair = alive(*cell, 0), alive(*cell, shorter)
            solver.append_formula([[-differ, *pair], [-differ, -pair[0], -pair[1]]])
    return densest(solver, first, names.top) if goal else solved(solver)


def solved(solver):
    """None if it takes too long."""
    deadline, outcome = time.process_time() + LONGEST_SECONDS, None
    while outcome is None and time.process_time() < deadline:
        solver.conf_budget(100_000)
        outcome = solver.solve_limited()
    return outcome


def densest(solver, literals, top):
    empty, best = ITotalizer([-each for each in literals], len(literals), top), 0
    solver.append_formula(empty.cnf.clauses)
    while outcome := solved(solver):
        best = len(set(solver.get_model()) & set(literals))
        solver.add_clause([-empty.rhs[len(literals) - best - 1]])
    return None if outcome is None else best


def by_find(kind, box, period, move, goal):
    answer = find(kind, box=box, period=period, move=move, goal=goal, timeout=None)
    return answer.patterns[0].count() if goal else answer.status == "found"


def timed(search, arguments):
    start = sum(os.times()[:4])
    result = search(*arguments)
    return sum(os.times()[:4]) - start, result


def main():
    find("still-life", Board((0, 0)))
    ratios = []
    for search in SEARCHES:
        (plain, expected), (ours, result) = timed(plainly, search), timed(by_find, search)
        assert expected in (result, None)
        ratios.append(plain / ours)
        title = "{} in {}x{}, period {}".format(search[4] or search[0], *search[1], search[2])
        report(
            f"{title}: {result}", ours, f"s; plainly {'over ' * (expected is None)}{plain:.1f} s"
        )
    report("Find against the plain encoding, geometric mean", geometric_mean(ratios), "times", 3)


if __name__ == "__main__":
    main()
