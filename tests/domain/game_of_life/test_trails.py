"""History rules against their naive twin, and the files that hold them."""

import random
from dataclasses import replace

import numpy as np
import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Rule, Template, dumps, loads
from domain.game_of_life.analysis.fate import explain
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.trails import (
    has_boundary,
    history_rule,
    live_cells,
    overlaid,
    population,
    with_trails,
)
from tests.domain.game_of_life import naive_families
from tests.domain.game_of_life.boards import GLIDER, R_PENTOMINO

HISTORY = history_rule(Rule.parse("Life"))
EVERY_STATE = "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n"


def states_of(board):
    return {cell: board.state(*cell) for cell in board}


def row(*states):
    return Board.from_states([states], rule=HISTORY)


@pytest.mark.parametrize(
    "spelling", ["Life", "B36/S23:T14,12", "tlife", "B2/S34H", "B13/S012V:P16,16", "Life:K14*,12"]
)
@pytest.mark.parametrize("states", [5, 7])  # the first five step by the rule of two states
def test_marks_run_as_in_the_naive_twin(spelling, states):
    plain, rng = Rule.parse(spelling), random.Random(spelling)
    grid = np.reshape(rng.choices(range(states), [9, 5, 2, 2, 2, 2, 0.5][:states], k=100), (10, 10))
    board = Board.from_states(grid, (-5, -5), rule=history_rule(plain))
    twin = naive_families.with_history(plain.transition.table, plain.transition.neighbours)
    cells = states_of(board)
    for generations in 1, 3, 9:
        board = board.advance(generations)
        cells = naive_families.advance(cells, twin, generations, plain.topology)
        assert states_of(board) == cells
        alive = {cell for cell, state in cells.items() if state % 2}
        assert (live_cells(board), population(board)) == (Board(*alive, rule=plain), len(alive))


def test_a_jump_leaves_every_cell_that_has_been_alive():
    board = ever = Board(*R_PENTOMINO)
    for _ in range(1200):
        ever |= (board := board.next_generation())
    jumped = with_trails(Board(*R_PENTOMINO)).advance(1200)
    assert jumped.nbytes == 0  # so HashLife ran it
    assert (jumped.layers()[0].with_rule("Life"), live_cells(jumped)) == (ever, board)


def test_a_gliders_lane_is_exact_after_a_far_jump():
    lengths = [with_trails(Board(*GLIDER)).advance(4 * n).count() for n in (10, 11, 10**15)]
    assert lengths[2] == lengths[0] + (10**15 - 10) * (lengths[1] - lengths[0])


@pytest.mark.parametrize("spelling", ["B026/S1", "W30", "WireWorld", "Bosco's Rule", "Life:T12000"])
def test_some_rules_have_no_history_and_say_why(spelling):
    with pytest.raises(InputError, match="rails"):
        history_rule(Rule.parse(spelling))


@pytest.mark.parametrize("format", ["rle", "macrocell"])
@pytest.mark.parametrize("rule", ["LifeHistory", "B36/S23History:T20,20", "B2/S34HHistory"])
def test_a_file_keeps_its_marks_and_is_written_back(rule, format):
    pattern = loads(EVERY_STATE.replace("LifeHistory", rule))
    assert (pattern.board.rule.states, pattern.board.count()) == (2, 3)
    assert pattern.trails.states().tolist() == [1, 2, 3, 4, 5, 6]
    text = dumps(pattern, format)
    assert rule in text
    assert loads(text) == pattern
    assert dumps(pattern.trails, format) == text


def test_other_formats_hold_the_live_cells_and_warn():
    pattern = loads(EVERY_STATE)
    assert loads(dumps(pattern, "life106")).board == pattern.board
    assert "only the live cells" in warnings_for(pattern, "life106")[0]
    assert (dumps(pattern), warnings_for(pattern)) == (EVERY_STATE, [])


def test_a_pattern_whose_board_is_replaced_leaves_its_trails_behind():
    pattern = loads("x = 3, y = 2, rule = LifeHistory\n3A$3D!")
    assert dumps(replace(pattern, board=Board((0, 0)))) == dumps(Board((0, 0)))
    later = pattern.advance(1)
    assert (later.generation, later.board) == (1, pattern.board.next_generation())
    assert later.trails.states().tolist() == [1, 2, 1, 2, 4, 3, 4]


def test_a_super_rule_keeps_what_history_can_hold():
    pattern = loads("x = 11, y = 1, rule = LifeSuper\nABCDEGHIJXpA!")
    assert pattern.trails == row(1, 2, 3, 4, 5, 3, 4, 1, 2, 2, 1)
    assert "read as LifeHistory" in pattern.warnings[0]


def test_the_callers_rule_decides_whether_there_are_trails():
    assert loads("3o!", rule="LifeHistory").trails == row(1, 1, 1)
    assert loads("x=3,y=1,rule=/2/3\nABA!", rule="LifeHistory").trails == row(1, 1, 1)
    assert loads(EVERY_STATE, rule="HighLifeHistory").trails.count() == 6
    plain = loads(EVERY_STATE, rule="Life")
    assert (plain.trails, plain.board.count()) == (None, 3)
    assert "marks were dropped" in plain.warnings[0]


def test_a_template_is_the_live_cells():
    template = Template.read(EVERY_STATE)
    assert template.board == Board((0, 0), (2, 0), (4, 0))
    assert "boundary cells" in template.warnings[0]


def test_no_mark_covers_a_live_cell_and_no_trail_covers_a_mark():
    ground, cells = row(1, 3, 1, 4, 6, 0, 2, 4, 1), row(2, 4, 6, 2, 2, 2, 4, 1, 3)
    assert overlaid(ground, cells) == row(1, 3, 1, 4, 6, 2, 4, 1, 3)


def test_a_boundary_cell_is_told_from_a_start_cell():
    assert (has_boundary(row(5, 2)), has_boundary(row(6))) == (False, True)
    fates = [explain(row(6, 1, 3, 5), (x, 0)) for x in range(3)]
    assert fates[:2] == ["a boundary cell: never changes", "touches a boundary cell: dies"]
    assert fates[2] == explain(Board((1, 0), (2, 0), (3, 0)), (2, 0))
