"""Boards with trails: those of a History rule, which hold marks beside their live cells.

Such a board is one of seven states, so it steps, jumps, turns and is saved like any other. Its
`count` and `bounds` take in the marks. What is here gets at the live cells among them.
"""

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.rules.history import MARKED_DEAD, MARKED_LIVE, History
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.rule import MAX_AREA_IN_BYTES, Rule

# A board's layers: all that is not empty, then the binary digits of the state less 1.
ANY, DEAD, MARKED, START_OR_BOUNDARY = range(4)


def why_no_trails(rule: Rule) -> str | None:
    """Say why a rule has no History rule, or return None if it has one."""
    life = plain_rule(rule).transition
    if not isinstance(life, LifeLike):
        return "Trails need a rule of two states and nearest neighbours that is not a rule file."
    if life.table[0]:
        return "A rule with B0 has no trails, since all of empty space comes alive."
    if life.wolfram is not None:
        return "Wolfram's rules have no trails, since no cell ever dies."
    if rule.is_finite and rule.area and rule.area.area > MAX_AREA_IN_BYTES:
        return f"With trails, a bounded board has at most {MAX_AREA_IN_BYTES:,} cells."
    return None


def history_rule(rule: Rule) -> Rule:
    """Return the rule that runs as this one does, and keeps trails."""
    if reason := why_no_trails(rule):
        raise InputError(reason)
    life = rule.transition
    return Rule.of(History(life), rule.topology) if isinstance(life, LifeLike) else rule


def plain_rule(rule: Rule) -> Rule:
    """Return the two-state rule of a History rule, and any other rule as it is."""
    transition = rule.transition
    return Rule.of(transition.life, rule.topology) if isinstance(transition, History) else rule


def has_trails(board: Board) -> bool:
    return isinstance(board.rule.transition, History)


def has_marks(board: Board) -> bool:
    """Tell whether a board with trails holds anything but plain live cells."""
    return has_trails(board) and len(board.layers()) > 1


def has_drawn_marks(board: Board) -> bool:
    """Tell whether a board has marks that running it again would not bring back."""
    return has_trails(board) and len(board.layers()) > MARKED


def has_boundary(board: Board) -> bool:
    """Tell whether a board has boundary cells, the only marks that change how it runs."""
    has_that_layer = has_trails(board) and len(board.layers()) > START_OR_BOUNDARY
    return has_that_layer and bool(boundary_cells(board))


def boundary_cells(board: Board) -> Board:
    """Return the boundary cells of a board that has some."""
    layers = board.layers()
    return layers[DEAD] & layers[START_OR_BOUNDARY]


def with_trails(board: Board) -> Board:
    """Return a board that keeps trails from now on."""
    return board.with_rule(history_rule(board.rule))


def live_cells(board: Board) -> Board:
    """Return a board without its trails and marks. One that has none comes back as it is."""
    if not has_trails(board):
        return board
    cells, *digits = (layer.with_rule(plain_rule(board.rule)) for layer in board.layers()[:MARKED])
    return cells - digits[0] if digits else cells


def under_rule(board: Board, rule: Rule) -> tuple[Board, Rule]:
    """Put cells under a rule, but not yet within its edges. Return them and the rule to run.

    Trails stay if the rule can have them. No mark becomes another rule's state, nor the reverse.
    """
    if has_trails(board) and not why_no_trails(rule):
        rule = history_rule(rule)
    else:
        board = live_cells(board).with_rule(plain_rule(rule).unbounded())
    return board.with_rule(rule.unbounded()), rule


def population(board: Board) -> int:
    """Count the live cells, whether or not the board has trails."""
    if not has_marks(board):
        return board.count()
    return board.count() - board.layers()[DEAD].count()


def dead_marks(board: Board) -> Board:
    """Return the trails and marks of a board, without its live cells."""
    return board - live_cells(board)


def with_live_cells(board: Board, alive: Board) -> Board:
    """Put other live cells among a board's marks. Those that go leave no trail."""
    if not has_trails(board):
        return alive
    before = live_cells(board)
    born, gone = (cells.with_rule(board.rule) for cells in (alive - before, before - alive))
    changed = (board - gone) | born
    for marked in board.layers()[MARKED:]:
        changed |= (born & marked).painted(MARKED_LIVE) | (gone & marked).painted(MARKED_DEAD)
    return changed


def overlaid(ground: Board, cells: Board) -> Board:
    """Lay cells on a board. No mark covers a live cell, and no plain trail covers anything."""
    if not has_marks(cells):
        return ground | cells
    alive, (_, dead, *drawn) = live_cells(cells), cells.layers()
    for layer in drawn:
        dead -= layer
    hidden = (live_cells(ground) - alive) | (ground & dead)
    return ground | (cells - hidden)
