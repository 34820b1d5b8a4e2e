"""When cells that are stepped again and again, as in play, change into patches that sleep."""

from contextlib import suppress

import numpy as np

from domain.game_of_life.engines.cells import Cells, is_compact
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.matrix.matrix import Matrix, tiles_in
from domain.game_of_life.engines.program import IS_TABLE, program_of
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
MOST_AWAKE = 0.35  # of a crowded matrix; with more, that is the faster in a rule that only counts
STEPS_BEFORE_ANOTHER_TRY = 200  # a try costs about five


def by_lookahead(cells: Cells, rule: Rule, generations: int) -> Patches | None:
    """Step cells that are patches of this rule already. Return None for any others."""
    if isinstance(cells, Patches) and cells.lookahead.rule is rule:
        return cells.later(generations)
    return None


def by_new_patches(cells: Cells, rule: Rule, store: Store, generations: int) -> Patches | None:
    """Change cells into patches and step them, if that pays. Otherwise return None."""
    if isinstance(cells, Patches) or cells.steps_in_a_row < 0 or rule.topology:
        return None
    has_one_table = len(rule.transition.tables) == 1  # two states, and no blinking background
    if not (has_one_table and (box := cells.bounds) and _is_due(cells, box, store)):
        return None
    with suppress(NoRoom):
        if store.may_use_patches() and _would_be_faster(cells, box, rule):
            start = Lookahead.starting(cells.words(box[:2]), box[:2], rule, store)
            return Patches(start, 0).later(generations)
    cells.steps_in_a_row = -STEPS_BEFORE_ANOTHER_TRY
    return None


def count_step(before: Cells, after: Cells) -> None:
    """Note that some cells came from others by a short step of another engine."""
    if after is not before and not isinstance(after, Patches):
        after.steps_in_a_row = 1 + (0 if isinstance(before, Patches) else before.steps_in_a_row)


def _is_due(cells: Matrix | Tree, box: Rect, store: Store) -> bool:
    """Tell whether the steps so far have cost as much as the change of form will."""
    steps = cells.steps_in_a_row
    if isinstance(cells, Tree) and is_compact(box, cells.population, store):
        steps += 1  # it would have to change form anyway, into a matrix
    return steps * (COST_OF_A_CALL + tiles_in(box)) >= COST_OF_CHANGING_FORM


def _would_be_faster(cells: Matrix | Tree, box: Rect, rule: Rule) -> bool:
    most_cells = MOST_CELLS_OF_A_TREE if isinstance(cells, Tree) else MOST_CELLS_OF_A_MATRIX
    if cells.population > most_cells or not Patches.can_hold(box):
        return False
    if isinstance(cells, Tree) or program_of(rule.transition).kind == IS_TABLE:
        return True
    tiles = tiles_in(box)
    is_crowded = tiles > COST_OF_A_CALL and cells.population > CELLS_IN_A_CROWDED_TILE * tiles
    return not is_crowded or _share_awake(cells, rule) <= MOST_AWAKE


def _share_awake(matrix: Matrix, rule: Rule) -> float:
    """Estimate the share of a matrix that would not sleep, by its squares of 32 cells a side."""
    changes = matrix.stepped(rule, 0, STEP).raster(matrix.frame) ^ matrix.strips
    columns = np.bitwise_or.reduce(changes.reshape(-1, PATCH), axis=1)
    return np.count_nonzero(columns.view(np.uint32)) / (2 * len(columns))
