"""What Find asks and tells on the page. Cells travel counted from the corner of the region."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from domain.errors import InputError
from domain.game_of_life import Answer, Board, Pattern, Rect, Rule, RuleError, dumps
from domain.game_of_life.geometry import Cell
from domain.game_of_life.search.finding import problem_of, with_unchanging
from domain.game_of_life.search.generations import rule_named_in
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
from domain.words import as_sentence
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
    period: int | None = None
    move: tuple[int, int] = (0, 0)
    symmetry: str = "C1"
    cells: int | None = None
    goal: Goal | None = None
    dead: Cells = frozenset()
    free: Cells = frozenset()
    unchanging: Cells = frozenset()
    template: str = ""  # in the place of the drawing and the marks for dead and free cells
    unlike: list[Cells] = Field([], max_length=MOST_ANSWERS)
    best: Cells | None = None
    seconds: float = Field(10, gt=0, le=LONGEST_SECONDS)


def answer_card(region: Rect, layers: Layers, asked: FindRequest, on_progress: OnProgress) -> Json:
    """Search, and tell the answer. `layers` has the cells asked about, and the others nearby."""
    drawn, board = layers
    others = board.with_rule(drawn.rule)
    local, others = (each.shifted(-region.x, -region.y) for each in (drawn, others))
    edges = board.rule.area and board.rule.area.shifted(-region.x, -region.y)
    template = _template_of(asked.template, drawn.rule) if asked.template else None
    if template:
        problem = _problem_of_a_template(asked, template, Rect(0, 0, *region[2:]))
    else:
        problem = _problem(asked, local, others, Rect(0, 0, *region[2:]), edges)
    if asked.kind != "parent":
        problem = with_unchanging(problem, asked.unchanging)
    search = Search(problem, asked.seconds, on_progress, asked.unlike, asked.best)
    answer = search.run(on_found=lambda _: search.shorten_to(SECONDS_TO_IMPROVE))
    card: Json = {"status": answer.status, "description": answer.describe()}
    card |= {"warnings": [as_sentence(each) for each in template.warnings] if template else []}
    if answer.patterns:
        return card | _figure(answer, region, others, edges)
    overcrowded = [] if template else answer.overcrowded  # a template is not on the board
    at_fault = (Rect(region.x + x, region.y + y, 1, 1) for x, y in overcrowded)
    return card | {"atFault": [*map(as_json, at_fault)]}


def _template_of(text: str, rule: Rule) -> Template:
    """Read a template in the board's rule, and warn if its text names another."""
    template, named = Template.read(text, rule), rule_named_in(text)
    with suppress(RuleError):
        if named and Rule.parse(named).unbounded() != rule.unbounded():
            warning = f"the template is of {named}, but the board's rule was used"
            return replace(template, warnings=(warning, *template.warnings))
    return template


def _problem_of_a_template(asked: FindRequest, template: Template, region: Rect) -> Problem:
    """Start a template at the region's top left. What the region has beyond it is free."""
    options = asked.model_dump(include={"period", "move", "symmetry", "cells", "goal"})
    if template.is_a_drawing:
        raise InputError("The template has no free cells. Write ? for each, or draw on the board.")
    left, top, width, height = template.frame
    box = max(width, region.width), max(height, region.height)
    free = frozenset((x - left, y - top) for x, y in template.free)
    board, frame = template.board.shifted(-left, -top), Rect(0, 0, width, height)
    at_the_corner = replace(template, board=board, frame=frame, free=free)
    return problem_of(asked.kind, at_the_corner, box, **options)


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
