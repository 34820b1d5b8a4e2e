"""`find`, the function that asks for a figure from Python."""

from dataclasses import replace
from typing import Any

from domain.errors import InputError
from domain.game_of_life.board import Board
from domain.game_of_life.geometry import Cell, Rect
from domain.game_of_life.rules.rule import Rule
from domain.game_of_life.search.answers import Answer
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
    period: int = 1,
    move: Cell = (0, 0),
    symmetry: str = "C1",
    cells: int | None = None,
    goal: Goal | None = None,
    every: bool = False,
    rule: Rule | str | None = None,
    timeout: float | None = 60,
    on_found: OnFound = lambda _: None,
    on_progress: OnProgress | None = None,
) -> Answer:
    """Find a still life, oscillator or spaceship that completes what is `given`, or its parent.

    A board's live cells stay and the rest are free. A template also has dead ones. Text is a
    template if it has a `?`, and otherwise a board.
    A `box` of a width and height starts at a template's top left, and is centred on a board.
    """
    warnings = given.warnings if isinstance(given, Template) else ()
    if isinstance(given, str | bytes):
        template = Template.read(given, rule)
        given = template if template.free else template.board
        warnings = template.warnings
    asked = {
        "period": period,
        "move": move,
        "symmetry": symmetry,
        "cells": cells,
        "goal": goal,
    }
    problem = problem_of(kind, given, box, rule, **asked)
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
    if kind == "parent":
        if isinstance(given, Template) and given.free:
            raise InputError("The child of a parent has no free cells: take out each ?.")
        back = asked.get("period", 1)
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
    return Problem(kind, box, rule, alive=frozenset(board), dead=dead, phase=board.phase, **asked)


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
