"""Running soups, one after another in the same arena, until each has settled."""

import numpy as np
from numpy.typing import NDArray

from domain.compiled import inlined, kernel, pasted
from domain.game_of_life.analysis.soups.arena import (
    MOST_CLUSTERS,
    MOST_SHAPES,
    MOST_SURVEYS,
    PLANE,
    SIDE,
    Arena,
    Integers,
    clear,
    population,
    step,
    toggle,
    touch_awake,
    wake,
)
from domain.game_of_life.analysis.soups.ash import (
    MOST_ISLANDS,
    UNSETTLED,
    list_clusters,
    mark_envelopes,
    number_clusters,
)
from domain.game_of_life.analysis.soups.ash_objects import (
    STEPS_BETWEEN_LOOKOUTS,
    lift_ships,
    put_back_ships,
)
from domain.game_of_life.engines.program import IS_LIFE, Program
from domain.game_of_life.engines.simd import Word
from domain.game_of_life.engines.sparse.instructions import (
    CORE,
    PATCH,
    load_patch,
    population_of,
)
from domain.game_of_life.engines.sparse.patches import STEP, Words

START = SIDE // 2 - CORE // 2 - 3 * PATCH // 4  # so that a plain soup is in the middle of one core
STEPS_IN_A_SURVEY = 12  # 48 generations, a multiple of the common periods
# These have NumPy's types, or Numba would compile a kernel again for each literal value.
ZERO: Word = np.int64(0)
YES: Word = np.bool_(True)
NO: Word = np.bool_(False)
NOW = ZERO  # the plane at a survey, which comes after an even number of steps
LONGEST_LAG = 15  # surveys, after which the population of a slow oscillator is back
SURVEYS_TO_BE_SURE = 4  # of that lag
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
    end = ZERO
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


@pasted
def _settle(arena: Arena, rule: Program) -> tuple[int, int]:
    """Run a soup until it settles. Return the number of its clusters, and its age or UNSETTLED.

    A population that is the same as at the last survey prompts a proof. Where that fails though the
    population goes on repeating, a survey is watched, to find clusters of long periods.
    """
    ships, work, is_watched = ZERO, ZERO, NO
    for survey in range(MOST_SURVEYS):
        steps = (survey + 1) * STEPS_IN_A_SURVEY
        ships, more_work = _run_to_next_survey(
            arena, steps - STEPS_IN_A_SURVEY, ships, is_watched, rule
        )
        work += more_work
        cells = population(arena, NOW) + _population_of_ships(arena, ships)
        if more_work < 0 or cells > MOST_CELLS:
            break
        arena.populations[survey] = cells
        calm_since, is_lasting = _calm(arena.populations, survey)
        age = (calm_since + 1) * STEPS_IN_A_SURVEY * STEP
        if is_watched or (survey and cells == arena.populations[survey - 1]):
            clusters = list_clusters(arena, NOW, steps, ships, is_watched, rule)
            if clusters != UNSETTLED:
                return clusters, age
        if work >= MOST_CORE_STEPS or steps * STEP >= age + LONGEST_CALM:
            break
        ships, is_watched = lift_ships(arena, NOW, steps, ships, rule), is_lasting
    return ZERO, UNSETTLED


@inlined
def _calm(populations: Integers, survey: int) -> tuple[int, bool]:
    """Find the survey from which on the population repeats, and tell whether it long has."""
    since, is_lasting = survey, False
    for lag in range(1, min(LONGEST_LAG, survey) + 1):
        last = survey
        while last >= lag and populations[last] == populations[last - lag]:
            last -= 1
        is_sure = survey - last >= SURVEYS_TO_BE_SURE
        if is_sure or lag == 1:
            since, is_lasting = min(since, last - lag + 1), is_lasting or is_sure
    return since, is_lasting


@kernel
def _run_to_next_survey(
    arena: Arena, steps: int, ships: int, is_watched: bool, rule: Program
) -> tuple[int, int]:
    """Run on, and return the number of lifted ships and the cores stepped (-1 at the rim)."""
    work, life = 0, Program(IS_LIFE, rule.rows, rule.entries)  # a constant, to LLVM
    if is_watched:
        touch_awake(arena)
        mark_envelopes(arena, NOW, arena.touched, NO, rule)
    for _ in range(STEPS_IN_A_SURVEY // STEPS_BETWEEN_LOOKOUTS):
        for _ in range(STEPS_BETWEEN_LOOKOUTS):
            now = steps % 2 * PLANE
            if is_watched:
                mark_envelopes(arena, now, arena.awake, YES, rule)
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
