"""Two actions in a row: what Life says stays true, and what was done stays done."""

from pathlib import Path

import pytest

from domain.errors import Cancelled
from domain.game_of_life import Board, OutOfMemory, Pattern, loads
from domain.game_of_life.library import CLASSICS
from tests.webapp.life.worlds import CAP, GLIDER, area, do, glider, notices, paint
from tests.webapp.world_machine import cancelling_after, ignore, whole_table
from webapp.processes.sealed import Sealed
from webapp.worlds.life.commands import Open
from webapp.worlds.life.world import LifeWorld

STORED = Path(__file__).parent.parent / "stored"
BLINKER = Board((30, 0), (31, 0), (32, 0))


@pytest.fixture
def world():
    return glider()


def test_a_jump_leaves_a_gap_that_playing_or_a_replay_fills():
    world = LifeWorld(CAP, CLASSICS["r-pentomino"].pattern())
    do(world, "seek", time=1103)
    assert world.series.rows == [(0, 5), (1103, 116)]
    whole = [*whole_table(world)]
    assert (len(whole), whole[501], whole[-1]) == (1105, (500, 174), (1103, 116))
    do(world, "seek", time=490)
    world.advance(20, ignore)
    assert world.series.rows == [(0, 5), *whole[491:512], (1103, 116)]


def test_each_jump_is_undone_by_itself_but_a_drag_on_the_chart_as_one(world):
    for time, stroke in (100, None), (200, None), (150, 7), (120, 7), (110, 7):
        do(world, "seek", time=time, stroke=stroke)
    assert [do(world, "undo") and world.time for _ in range(3)] == [200, 100, 0]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "back"},
        {"type": "reset"},
        {"type": "seek", "time": 0},
        {"type": "paint", "cells": [(9, 9)], "alive": False, "stroke": 1},
        {"type": "erase_selection"},
        {"type": "rule", "rule": "Life"},
        {"type": "select", "area": area(0, 0, 3, 3)},
    ],
    ids=lambda command: command["type"],
)
def test_a_command_that_changes_nothing_keeps_redo(world, command):
    do(world, "step")
    do(world, "undo")
    do(world, **command)
    assert not world.status()["undoes"]
    assert do(world, "redo") == GLIDER.advance(1)


def test_erasing_an_empty_cell_does_not_move_reset(world):
    world.advance(5, ignore)
    paint(world, (50, 50), stroke=1, alive=False)
    assert do(world, "reset") == GLIDER


def test_reset_after_a_rewind_goes_back_and_keeps_later_edits(world):
    world.advance(10, ignore)
    edited = paint(world, *BLINKER, stroke=1)
    do(world, "seek", time=4)
    assert do(world, "reset") == GLIDER
    assert do(world, "seek", time=10) == edited


@pytest.mark.parametrize("rule", ["B36/S23", "B3/S23:T100,100"])
def test_going_back_on_a_rule_keeps_what_was_drawn_since(world, rule):
    do(world, "rule", rule=rule)
    (notice,) = world.status()["notices"]
    paint(world, *BLINKER, stroke=1)
    assert do(world, "undo", entry=notice["entry"]) == GLIDER | BLINKER


def test_going_back_on_a_rule_that_has_run_takes_back_the_steps_and_says_so(world):
    do(world, "rule", rule="B2/S")
    (notice,) = world.status()["notices"]
    world.advance(5, ignore)
    assert (do(world, "undo", entry=notice["entry"]), world.time) == (GLIDER, 0)
    assert "What came after that was taken back with it." in notices(world)


def test_a_jump_that_does_not_fit_loses_nothing():
    world = LifeWorld(2**20, Pattern(Board(rule="B34/S34")))
    soup = do(world, "fill", area=area(-50, -50, 100, 100), density=0.4, seed=1)
    for time in 50, 10:
        do(world, "seek", time=time)
    with pytest.raises(OutOfMemory):
        do(world, "seek", time=10**6)
    assert LifeWorld.from_bytes(world.to_bytes(), 2**20).board == soup.advance(10)
    assert do(world, "step") == soup.advance(11)
    assert [do(world, "undo") for _ in range(4)][-2:] == [soup, Board(rule="B34/S34")]


def test_a_jump_can_be_cancelled_up_to_its_last_pulse_and_then_has_nothing_left_to_count():
    world, shares = LifeWorld(2**28, CLASSICS["gosper-glider-gun"].pattern()), []
    LifeWorld(2**28, world.pattern).seek(2**300, shares.append)
    with pytest.raises(Cancelled):
        do(world, "seek", cancelling_after(len(shares) - 1), time=2**300)
    assert (world.time, len(world.series), world.status()["undoes"]) == (0, 1, None)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_an_edited_pattern_credits_its_source_and_a_soup_has_none(world):
    paint(world, (9, 9), stroke=1)
    paint(world, (9, 8), stroke=2)
    assert world.state.about == ("Glider (edited)", "", ("Edited from Glider, by Richard Guy.",))
    do(world, "fill", area=area(-20, -20, 40, 40), density=0.3, seed=1)
    assert world.state.about == ("", "", ())
    for _ in range(3):
        do(world, "undo")
    assert (world.pattern.name, world.pattern.author) == ("Glider", "Richard Guy")


def test_whatever_changes_the_rule_or_the_edges_says_so(world):
    Open(pattern=Sealed(loads("0110\n1001\n0110"))).apply(world, ignore)
    box = "a dead-edged box of 4 \N{MULTIPLICATION SIGN} 3"
    assert notices(world) == [f"The board is now {box}. It was an endless plane."]
    (notice,) = world.status()["notices"]
    paint(world, (0, 0), stroke=1)
    painted = world.board
    assert do(world, "undo", entry=notice["entry"]) == GLIDER
    assert notices(world)[0] == f"The board is now an endless plane. It was {box}."
    assert do(world, "undo") == painted


def test_a_reload_keeps_every_edit_before_and_after_the_present(world):
    for stroke in range(4):
        world.advance(5, ignore)
        paint(world, *BLINKER.shifted(0, 9 * stroke), stroke=stroke)
    end = world.board
    do(world, "seek", time=12)
    back = LifeWorld.from_bytes(world.to_bytes(), CAP)
    assert [*whole_table(back)] == world.table()
    assert do(back, "seek", time=17) == do(world, "seek", time=17)
    assert (do(back, "seek", time=0), do(back, "seek", time=20)) == (GLIDER, end)


@pytest.mark.parametrize(("version", "start"), [(1, 10), (2, 0)])
def test_the_sample_of_each_version_opens_whole(version, start):
    world = LifeWorld.from_bytes((STORED / f"life-{version}.npz").read_bytes(), CAP)
    edited = CLASSICS["glider"].pattern().board.advance(10) | BLINKER
    assert (world.time, world.board) == (10**20, edited.advance(10**20 - 10))
    assert [row[1] for row in world.series.rows] == [5] * 10 + [8] * 12
    assert do(world, "reset") == edited
    assert (do(world, "seek", time=0), world.time)[1] == start
