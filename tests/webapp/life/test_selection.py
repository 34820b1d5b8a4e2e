"""A selection floats until it is let go, and Undo restores it."""

import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, loads
from tests.webapp.life.worlds import CAP, area, do, notices
from tests.webapp.world_machine import ignore
from webapp.processes.sealed import Sealed
from webapp.worlds.life.commands import Stamp
from webapp.worlds.life.world import LifeWorld

BLOCK = Board((0, 0), (1, 0), (0, 1), (1, 1))
NEIGHBOUR = BLOCK.shifted(4, 0)


@pytest.fixture
def world():
    world = LifeWorld(CAP, Pattern(BLOCK | NEIGHBOUR))
    do(world, "select", area=area(0, 0, 2, 2))
    return world


def nudge(world, times, dx=1):
    return [do(world, "move_selection", dx=dx) for _ in range(times)][-1]


def test_it_passes_over_its_neighbour(world):
    assert nudge(world, 9) == BLOCK.shifted(9, 0) | NEIGHBOUR


def test_four_turns_break_nothing(world):
    do(world, "select", area=area(-3, 0, 6, 2))
    do(world, "paint", cells=[(0, -2), (-1, 3)], alive=True, stroke=1)
    before = world.board, world.state.selection.area
    for _ in range(4):
        do(world, "move_selection", orientation="TURN_RIGHT")
    assert (world.board, world.state.selection.area) == before


def test_only_the_floating_cells_are_copied_or_deleted(world):
    nudge(world, 3)
    assert world.cells_in(Rect(3, 0, 2, 2)) == BLOCK.shifted(3, 0)
    assert do(world, "erase_selection") == NEIGHBOUR


def test_it_lands_when_it_is_let_go(world):
    nudge(world, 4)
    do(world, "select", area=area(4, 0, 2, 2))
    assert nudge(world, 4) == BLOCK.shifted(8, 0)


def test_undo_restores_it_still_floating_and_clear_ends_it(world):
    nudge(world, 6)
    do(world, "clear")
    assert world.status()["selection"] is None
    for _ in range(3):
        do(world, "undo")
    assert world.status()["selection"]["x"] == "4"
    assert nudge(world, 4, dx=-1) == BLOCK | NEIGHBOUR


def test_it_comes_back_from_beyond_a_dead_edge(world):
    before = do(world, "rule", rule="B3/S23:P14,14")
    assert nudge(world, 9, dx=-1) == NEIGHBOUR.with_rule(before.rule)
    assert "outside the board: 4" in notices(world)[-1]
    assert nudge(world, 9) == before
    assert not any("outside" in text for text in notices(world))


def test_a_paste_and_a_move_wrap_round_a_torus():
    world = LifeWorld(CAP, Pattern(Board(rule="B3/S23:T8,6")))
    Stamp(pattern=Sealed(loads("2o$2o!")), to={"x": 3, "y": -4}).apply(world, ignore)
    assert set(world.board) == {(3, 2), (-4, 2), (3, -3), (-4, -3)}
    do(world, "select", area=area(3, 2, 1, 1))
    assert set(nudge(world, 18)) == {(-3, 2), (-4, 2), (3, -3), (-4, -3)}
    assert notices(world) == []


def test_on_a_torus_it_keeps_the_cells_that_went_over_the_edge():
    world = LifeWorld(CAP, Pattern(BLOCK.with_rule("B3/S23:T10,10")))
    do(world, "select", area=area(0, 0, 2, 2))
    nudge(world, 14)
    world.advance(1, ignore)
    assert (world.state.selection.area, world.status()["selectionWraps"]) == ((4, 0, 2, 2), True)
    assert world.cells_in(Rect(4, 0, 2, 2)) == BLOCK.shifted(4, 0)
    assert do(world, "fill", area=area(4, 0, 2, 2), density=0, seed=1).count() == 0
    do(world, "undo")
    assert set(nudge(world, 1)) == set(BLOCK.shifted(-5, 0))


def test_a_frame_drawn_past_the_edge_of_a_torus_takes_nothing_from_the_far_side():
    world = LifeWorld(CAP, Pattern(BLOCK.shifted(-5, 0).with_rule("B3/S23:T10,10")))
    do(world, "select", area=area(3, 0, 6, 2))
    assert do(world, "erase_selection").count() == 4


def test_a_cut_outlasts_an_edit_elsewhere_but_needs_its_claim(world):
    do(world, "claim", ticket=7, area=area(0, 0, 2, 2))
    do(world, "paint", cells=[(9, 9)], alive=True, stroke=1)
    assert do(world, "cut", ticket=7) == NEIGHBOUR | Board((9, 9))
    with pytest.raises(InputError, match="too long ago"):
        do(world, "cut", ticket=8)
