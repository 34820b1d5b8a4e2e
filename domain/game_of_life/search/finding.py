"""`find`, the function that asks for a figure from Python."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.answers import Answer
from domain.game_of_life.search.conditions import Conditions
from domain.game_of_life.search.problem import LONGEST_SIDE, Goal, Kind, Problem
from domain.game_of_life.search.search import OnFound, Search
from domain.game_of_life.search.template import Template
from domain.progress import OnProgress

MARGIN_OF_A_PARENT = 2  # and one more for each further generation back
MARGIN_OF_A_DRAWING = 4


def find(
    kind: Kind,
    given: Board | Template | str | bytes | None = None,
    *,
    box: Rect | tuple[int, int] | None = None,
    period: int | None = None,
    move: Cell = (0, 0),
    symmetry: str = "C1",
    cells: int | None = None,
    goal: Goal | None = None,
    unchanging: Iterable[Cell] = (),
    every: bool = False,
    rule: Rule | str | None = None,
    timeout: float | None = 60,
    on_found: OnFound = lambda _: None,
    on_progress: OnProgress | None = None,
) -> Answer:
    """Find a still life, oscillator or spaceship that completes what is `given`, or its parent.

    A board's live cells stay and the rest are free. A template also has dead ones. Text is a
    template if it has a `?` or several generations, and otherwise a board.
    The period is 1, or as long as such a template. The `unchanging` cells never change.
    A `box` of a width and height starts at a template's top left, and is centred on a board.
    """
    warnings = given.warnings if isinstance(given, Template) else ()
    if isinstance(given, str | bytes):
        template = Template.read(given, rule)
        given = template.board if template.is_a_drawing else template
        warnings = template.warnings
    asked = {
        "period": period,
        "move": move,
        "symmetry": symmetry,
        "cells": cells,
        "goal": goal,
    }
    problem = with_unchanging(problem_of(kind, given, box, rule, **asked), Board(*unchanging))
    return replace(Search(problem, timeout, on_progress).run(every, on_found), warnings=warnings)


def problem_of(
    kind: Kind,
    given: Board | Template | None,
    box: Rect | tuple[int, int] | None,
    rule: Rule | str | None = None,
    **asked: Any,
) -> Problem:
    if given is None:
        given = Board()
    board = given.board if isinstance(given, Template) else given
    rule = Rule.parse(rule or board.rule).unbounded()
    if board.bounds and max(board.bounds[2:]) > LONGEST_SIDE:
        raise InputError(f"Find takes a pattern of at most {LONGEST_SIDE} cells a side.")
    conditions = given.conditions if isinstance(given, Template) else Conditions()
    if asked.get("period") is None:
        asked["period"] = _period_of(kind, given, asked.get("move", (0, 0)))
    if kind == "parent" and conditions.generations == 1:
        if isinstance(given, Template) and given.free:
            raise InputError("The child of a parent has no free cells: take out each ?.")
        back = asked["period"]
        box = _centred(box, board, MARGIN_OF_A_PARENT + back - 1)
        phase = (board.phase - back) % rule.transition.phases
        return Problem(kind, box, rule, child=frozenset(board), phase=phase, **asked)
    dead = frozenset[Cell]()
    if isinstance(given, Template):
        dead = given.dead
        box = box or given.frame
        if len(box) == 2:
            box = Rect(given.frame.x, given.frame.y, *box)
    box = _centred(box, board, MARGIN_OF_A_DRAWING)
    dead = frozenset(cell for cell in dead if box.holds(*cell))
    if kind == "parent" and isinstance(given, Template):
        asked |= _child_of(given, asked["period"])
    if kind == "still-life" and _changes(board, dead, conditions):
        raise InputError(
            "The template changes from one generation to the next: ask for an oscillator."
        )
    asked |= {"alive": frozenset(board), "dead": dead, "conditions": conditions}
    return Problem(kind, box, rule, phase=board.phase, **asked)


def with_unchanging(problem: Problem, cells: Iterable[Cell]) -> Problem:
    """Ask besides that some cells are alive in every generation, or else dead in every one."""
    unchanging = problem.conditions.unchanging | frozenset(cells)
    return replace(problem, conditions=replace(problem.conditions, unchanging=unchanging))


def _period_of(kind: Kind, given: Board | Template, move: Cell) -> int:
    if isinstance(given, Board) or kind == "still-life":
        return 1
    return max(1, given.conditions.generations - 1) if kind == "parent" else given.period(move)


def _child_of(template: Template, back: int) -> dict[str, frozenset[Cell]]:
    """Take a template's last generation as the child of a parent."""
    conditions = template.conditions
    if back != conditions.generations - 1:
        raise InputError(
            f"The child is the last of the template's {conditions.generations} generations, so the"
            f" parent is {conditions.generations - 1} back. Leave the period out."
        )
    alive, dead = (
        frozenset((x, y) for generation, x, y in cells if generation == back)
        for cells in (conditions.alive, conditions.dead)
    )
    return {"child": alive, "free_in_child": frozenset(template.frame.cells()) - alive - dead}


def _changes(first: Board, dead: frozenset[Cell], conditions: Conditions) -> bool:
    ever_alive = {*first, *((x, y) for _, x, y in conditions.alive)}
    return not ever_alive.isdisjoint({*dead, *((x, y) for _, x, y in conditions.dead)})


def _centred(box: Rect | tuple[int, int] | None, board: Board, margin: int) -> Rect:
    if box and len(box) == 4:
        return Rect(*box)
    if not (bounds := board.bounds):
        if not box:
            raise InputError("Give a box to search, or some cells to start from.")
        return Rect(0, 0, box[0], box[1])
    if not box:
        return bounds.grown(min(margin, (LONGEST_SIDE - max(bounds[2:])) // 2))
    width, height = box[:2]
    left = bounds.x - (width - bounds.width) // 2
    top = bounds.y - (height - bounds.height) // 2
    return Rect(left, top, width, height)
