"""What Find asks and tells on the page. Cells travel counted from the corner of the region."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from domain.game_of_life import Answer, Board, Pattern, Rect, dumps
from domain.game_of_life.geometry import Cell
from domain.game_of_life.search.finding import problem_of
from domain.game_of_life.search.problem import (
    LARGEST_COUNTED_BOX,
    LONGEST_SIDE,
    Goal,
    Kind,
    Problem,
)
from domain.game_of_life.search.search import Search
from domain.game_of_life.search.template import Template
from domain.progress import OnProgress
from webapp.worlds.life.pictures import as_json, ghost_picture
from webapp.worlds.life.selection import Layers
from webapp.worlds.messages import Area, Message
from webapp.worlds.world import Json

Offset = Annotated[int, Field(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
Cells = Annotated[frozenset[tuple[Offset, Offset]], Field(max_length=LONGEST_SIDE**2)]

LONGEST_SECONDS = 600
MOST_ANSWERS = 100
SECONDS_TO_IMPROVE = 0.6  # then the best so far is shown, and the page may ask for a better one
NEAR = 2  # cells this close can affect each other


class FindRequest(Message):
    kind: Kind
    area: Area | None = None  # the selection
    is_roomy: bool = False  # the figure may reach beyond that, but keeps clear of other cells
    period: int = 1
    move: tuple[int, int] = (0, 0)
    symmetry: str = "C1"
    cells: int | None = None
    goal: Goal | None = None
    dead: Cells = frozenset()
    free: Cells = frozenset()
    unlike: list[Cells] = Field([], max_length=MOST_ANSWERS)
    best: Cells | None = None
    seconds: float = Field(10, gt=0, le=LONGEST_SECONDS)


def answer_card(region: Rect, layers: Layers, asked: FindRequest, on_progress: OnProgress) -> Json:
    """Search, and tell the answer. `layers` has the cells asked about, and the others nearby."""
    drawn, board = layers
    others = board.with_rule(drawn.rule)
    local, others = (each.shifted(-region.x, -region.y) for each in (drawn, others))
    edges = board.rule.area and board.rule.area.shifted(-region.x, -region.y)
    problem = _problem(asked, local, others, Rect(0, 0, *region[2:]), edges)
    search = Search(problem, asked.seconds, on_progress, asked.unlike, asked.best)
    answer = search.run(on_found=lambda _: search.shorten_to(SECONDS_TO_IMPROVE))
    card = {"status": answer.status, "description": answer.describe()}
    if answer.patterns:
        return card | _figure(answer, region, others, edges)
    at_fault = (Rect(region.x + x, region.y + y, 1, 1) for x, y in answer.overcrowded)
    return card | {"atFault": [*map(as_json, at_fault)]}


def _problem(
    asked: FindRequest, drawn: Board, others: Board, region: Rect, edges: Rect | None
) -> Problem:
    options = asked.model_dump(include={"period", "move", "symmetry", "cells"})
    kept = drawn - Board(*asked.free, *asked.dead) if asked.kind != "parent" else drawn
    if asked.kind == "parent" or asked.is_roomy or not asked.area:
        problem = problem_of(asked.kind, kept, None, **options)
        box = (edges and problem.box.overlap(edges)) or problem.box
        marked = asked.dead if asked.kind != "parent" else frozenset()
        near = _cells_near(others.cropped(box.grown(NEAR))) - problem.alive - marked
        crowded = frozenset(cell for cell in near if box.holds(*cell))
        problem = replace(problem, box=box, dead=marked | crowded, crowded=crowded)
    else:
        free = frozenset(region.cells()) - asked.dead - set(kept)
        problem = problem_of(asked.kind, Template(kept, region, free), None, **options)
    is_too_large = asked.is_roomy and problem.box.area > LARGEST_COUNTED_BOX
    return replace(problem, goal=None if is_too_large else asked.goal)


def _cells_near(cells: Board) -> set[Cell]:
    return {near for cell in cells for near in Rect(*cell, 1, 1).grown(NEAR).cells()}


def _figure(answer: Answer, region: Rect, others: Board, edges: Rect | None) -> Json:
    [figure], box = answer.patterns, answer.problem.box
    placed, reach = figure.shifted(region.x, region.y), (figure.bounds or box).grown(NEAR)
    is_crowded = bool(others.cropped(reach)) or bool(edges and not edges.covers(reach.grown(-1)))
    warning = " Other cells or an edge lie close, and may disturb it." if is_crowded else ""
    return {
        "description": answer.describe() + warning,
        "cells": sorted(figure),
        "text": dumps(Pattern(placed)),
        "ghost": ghost_picture(placed),
    }
