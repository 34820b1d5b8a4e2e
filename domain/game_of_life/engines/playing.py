"""When cells that are stepped again and again, as in play, change into patches that sleep."""

import numpy as np

from domain.game_of_life.engines.cells import Cells
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.matrix.matrix import Matrix, tiles_in
from domain.game_of_life.engines.sparse.instructions import PATCH
from domain.game_of_life.engines.sparse.lookahead import Lookahead, Patches
from domain.game_of_life.engines.sparse.patches import STEP
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.rule import Rule

COST_OF_A_CALL, COST_OF_CHANGING_FORM = 100, 1500  # in steps of one tile
MOST_CELLS_OF_A_MATRIX = 2**19
MOST_CELLS_OF_A_TREE = 2**17  # a larger one is likely to be regular, which HashLife does better
CELLS_IN_A_CROWDED_TILE = 64
FIRST_LOOK, STEPS_BETWEEN_LOOKS = 16, 96  # at a crowded matrix; a look costs about five steps
MOST_AWAKE = 0.7
STEPS_BEFORE_ANOTHER_TRY = 1000


def by_patches(cells: Cells, rule: Rule, store: Store, generations: int) -> Patches | None:
    """Step cells that are patches, or that it pays to make so. Return None for any others."""
    if isinstance(cells, Patches):
        return cells.later(generations) if cells.lookahead.rule is rule else None
    if cells.steps_in_a_row <= 0 or rule.topology or len(rule.transition.tables) != 1:
        return None
    if not (box := cells.bounds) or not _would_patches_pay(cells, box, rule):
        return None
    try:
        start = Lookahead.starting(cells.words(box[:2]), box[:2], rule, store)
    except NoRoom:
        cells.steps_in_a_row = -STEPS_BEFORE_ANOTHER_TRY
        return None
    return Patches(start, 0).later(generations)


def count_step(before: Cells, after: Cells) -> None:
    """Note that some cells came from others by a short step of another engine."""
    if after is not before and not isinstance(after, Patches):
        after.steps_in_a_row = 1 + (0 if isinstance(before, Patches) else before.steps_in_a_row)


def _would_patches_pay(cells: Matrix | Tree, box: Rect, rule: Rule) -> bool:
    """Tell whether the steps so far have cost as much as the change will, and much would sleep."""
    steps, tiles = cells.steps_in_a_row, tiles_in(box)
    most_cells = MOST_CELLS_OF_A_TREE if isinstance(cells, Tree) else MOST_CELLS_OF_A_MATRIX
    if cells.population > most_cells or steps * (COST_OF_A_CALL + tiles) < COST_OF_CHANGING_FORM:
        return False
    is_crowded = tiles > COST_OF_A_CALL and cells.population > CELLS_IN_A_CROWDED_TILE * tiles
    if is_crowded and isinstance(cells, Matrix):
        is_time_to_look = steps % STEPS_BETWEEN_LOOKS == FIRST_LOOK
        if not is_time_to_look or _share_awake(cells, rule) > MOST_AWAKE:
            return False
    return Patches.can_hold(box)


def _share_awake(matrix: Matrix, rule: Rule) -> float:
    """Estimate the share of a matrix that would not sleep, by its squares of 32 cells a side."""
    changes = matrix.stepped(rule, 0, STEP).raster(matrix.frame) ^ matrix.strips
    columns = np.bitwise_or.reduce(changes.reshape(-1, PATCH), axis=1)
    return np.count_nonzero(columns.view(np.uint32)) / (2 * len(columns))
