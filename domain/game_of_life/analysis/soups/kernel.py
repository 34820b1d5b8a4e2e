"""Running soups, one after another in the same arena, until each has settled."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel
from domain.game_of_life.analysis.soups.arena import (
    MOST_CLUSTERS,
    MOST_SHAPES,
    PLANE,
    SIDE,
    Arena,
    Integers,
    clear,
    population,
    step,
    toggle,
    wake,
)
from domain.game_of_life.analysis.soups.ash import (
    MOST_ISLANDS,
    UNSETTLED,
    list_clusters,
    number_clusters,
)
from domain.game_of_life.analysis.soups.ash_objects import (
    STEPS_BETWEEN_LOOKOUTS,
    lift_ships,
    put_back_ships,
)
from domain.game_of_life.engines.program import IS_LIFE, Program
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    PATCH,
    load_patch,
    population_of,
)
from domain.game_of_life.engines.sparse.patches import STEP, Words

START = SIDE // 2 - CORE // 2 - 3 * PATCH // 4  # so that a plain soup is in the middle of one core
LOOKOUTS_BETWEEN_SURVEYS = 4  # 48 generations, a multiple of the common periods
MOST_STEPS = 2**14
MOST_CORE_STEPS = 2**20
MOST_CELLS = 20_000
LONGEST_CALM = 1024  # generations in which the population repeats, and yet the proof fails
MOST_NUMBERS = MOST_ISLANDS * MOST_CLUSTERS  # of one soup


@kernel
def run_soups(
    arena: Arena,
    soups: Words,
    rule: Program,
    numbers: Integers,
    ends: Integers,
    ages: Integers,
    cancelled: NDArray[np.uint8],
) -> int:
    """Run soups, a patch each, and return how many. It stops early if cancelled or out of room.

    Soup n leaves the shapes numbers[ends[n - 1] : ends[n]], after about ages[n] generations. If
    it needs the general census, its age is UNSETTLED and it is the last to be run.
    """
    end = 0
    for soup in range(len(ages)):
        room = min(len(numbers) - end, MOST_SHAPES - arena.shape_count[0])
        if cancelled[0] or room < MOST_NUMBERS:
            return soup
        toggle(arena, 0, START, START, load_patch(soups, soup * PATCH))
        wake(arena, START, START, PATCH, PATCH)
        clusters, ages[soup] = _settle(arena, rule)
        ends[soup] = end = number_clusters(arena, clusters, rule, numbers, end)
        clear(arena)
        if ages[soup] == UNSETTLED:
            return soup + 1
    return len(ages)


@inlined
def _settle(arena: Arena, rule: Program) -> tuple[int, int]:
    """Run a soup until it settles. Return the number of its clusters, and its age or UNSETTLED.

    The age is the last surveyed generation with a new population.
    """
    steps = ships = work = age = 0
    last_population = -1
    while steps < MOST_STEPS and work < MOST_CORE_STEPS and steps * STEP < age + LONGEST_CALM:
        ships, more_work = _run_to_next_survey(arena, steps, ships, rule)
        if more_work < 0:
            break
        steps += STEPS_BETWEEN_LOOKOUTS * LOOKOUTS_BETWEEN_SURVEYS
        now, work = steps % 2 * PLANE, work + more_work
        cells = population(arena, now) + _population_of_ships(arena, ships)
        if cells > MOST_CELLS:
            break
        if cells != last_population:
            last_population, age = cells, steps * STEP
        else:
            clusters = list_clusters(arena, now, steps, ships, rule)
            if clusters != UNSETTLED:
                return clusters, age
        ships = lift_ships(arena, now, steps, ships, rule)
    return 0, UNSETTLED


@kernel
def _run_to_next_survey(arena: Arena, steps: int, ships: int, rule: Program) -> tuple[int, int]:
    """Run on, and return the number of lifted ships and the cores stepped (-1 at the rim)."""
    work, life = 0, Program(IS_LIFE, rule.rows, rule.entries)  # a constant, to LLVM
    for _ in range(LOOKOUTS_BETWEEN_SURVEYS):
        for _ in range(STEPS_BETWEEN_LOOKOUTS):
            now = steps % 2 * PLANE
            cores = step(arena, now, life) if rule.kind == IS_LIFE else step(arena, now, rule)
            if cores < 0:
                return ships, -1
            steps, work = steps + 1, work + cores
        ships = put_back_ships(arena, steps % 2 * PLANE, steps, ships)
    return ships, work


@inlined
def _population_of_ships(arena: Arena, ships: int) -> int:
    total = 0
    for ship in range(ships):
        total += population_of(load_patch(arena.cluster_cells, ship * PATCH))
    return total
