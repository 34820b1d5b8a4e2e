"""When cells that are stepped again and again, as in play, change into patches that sleep."""

from domain.game_of_life.engines.cells import Cells
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.matrix.matrix import Matrix, tiles_in
from domain.game_of_life.engines.sparse.lookahead import FIRST_LENGTH, Lookahead, Patches
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.rule import Rule

COST_OF_A_CALL, COST_OF_CHANGING_FORM = 100, 1500  # in steps of one tile
MOST_CELLS_OF_A_MATRIX = 2**19
MOST_CELLS_OF_A_TREE = 2**17  # a larger one is likely to be regular, which HashLife does better
STEPS_BEFORE_ANOTHER_TRY = 1000


def by_patches(cells: Cells, rule: Rule, store: Store, generations: int) -> Patches | None:
    """Step cells that are patches, or that it pays to make so. Return None for any others."""
    if isinstance(cells, Patches):
        return cells.later(generations) if cells.lookahead.rule is rule else None
    if cells.steps_in_a_row <= 0 or rule.topology or len(rule.transition.tables) != 1:
        return None
    if not (box := cells.bounds) or not _would_patches_pay(cells, box):
        return None
    try:
        start = Lookahead.starting(cells.words(box[:2]), FIRST_LENGTH, box[:2], rule, store)
    except NoRoom:
        cells.steps_in_a_row = -STEPS_BEFORE_ANOTHER_TRY
        return None
    return Patches(start, 0).later(generations)


def count_step(before: Cells, after: Cells) -> None:
    """Note that some cells came from others by a short step of another engine."""
    if after is not before and not isinstance(after, Patches):
        after.steps_in_a_row = 1 + (0 if isinstance(before, Patches) else before.steps_in_a_row)


def _would_patches_pay(cells: Matrix | Tree, box: Rect) -> bool:
    """Tell whether the steps so far have cost about as much as the change of form will."""
    cost_so_far = cells.steps_in_a_row * (COST_OF_A_CALL + tiles_in(box))
    most_cells = MOST_CELLS_OF_A_TREE if isinstance(cells, Tree) else MOST_CELLS_OF_A_MATRIX
    is_small_enough = cells.population <= most_cells and Patches.can_hold(box)
    return is_small_enough and cost_so_far >= COST_OF_CHANGING_FORM
