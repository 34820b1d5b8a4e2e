"""Trails and ages in a world: through time, edits, rules, files and saves."""

import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, dumps, loads
from domain.game_of_life.trails import with_trails
from tests.serving import ROOT
from tests.webapp.life.worlds import CAP, GLIDER, area, do, glider, notices, paint
from tests.webapp.world_machine import ignore, whole_table
from webapp.processes.sealed import Sealed
from webapp.worlds.life import analysis_jobs
from webapp.worlds.life.commands import Open, Placement, Stamp
from webapp.worlds.life.jobs import Part
from webapp.worlds.life.pictures import LifeView, frame_picture
from webapp.worlds.life.world import LifeWorld

TRAILED = with_trails(GLIDER)
MARKED = "x = 5, y = 1, rule = LifeHistory\nABCDE!\n"


def stamp(world, text, x=0, y=0, **fields):
    Stamp(pattern=Sealed(loads(text)), to=Placement(x=x, y=y), **fields).apply(world, ignore)


def states(world):
    return world.full_board.states().tolist()


def with_a_past():
    """Trails from generation 8, a boundary cell at 20, and the present at 30."""
    world = glider()
    do(world, "seek", time=8)
    do(world, "trails", on=True)
    do(world, "seek", time=20)
    do(world, "paint", cells=[(-5, 0)], alive=True, state=6, stroke=1)
    do(world, "seek", time=30)
    return world


def test_trails_begin_at_the_switch_and_are_no_edit():
    world = glider()
    do(world, "seek", time=40)
    do(world, "seek", time=8)
    do(world, "trails", on=True)
    assert (world.pattern.name, world.series.end, notices(world)) == ("Glider", 40, [])
    assert do(world, "seek", time=10**6) == GLIDER.advance(10**6)
    assert world.full_board == with_trails(GLIDER.advance(8)).advance(10**6 - 8)
    assert (world.status()["population"], world.series.rows[-1][1]) == ("5", 5)
    do(world, "trails", on=False)
    assert world.full_board == GLIDER.advance(10**6)
    do(world, "undo")
    assert world.full_board.count() > 10**5


@pytest.mark.parametrize(("command", "time"), [("back", 7), ("reset", 0)])
def test_going_back_past_the_switch_begins_the_trails_there(command, time):
    world = glider()
    do(world, "seek", time=8)
    do(world, "trails", on=True)
    do(world, command)
    do(world, "seek", time=20)
    assert world.full_board == with_trails(GLIDER.advance(time)).advance(20 - time)
    do(world, "reset")
    assert (world.time, world.full_board) == (0, TRAILED)


def test_the_switch_reaches_later_edits():
    world = glider()
    do(world, "seek", time=8)
    paint(world, (20, 20), stroke=1)
    do(world, "seek", time=0)
    do(world, "trails", on=True)
    do(world, "seek", time=9)
    assert world.full_board.state(20, 20) == 2


def test_a_boundary_stops_a_glider_and_taking_it_away_is_an_edit():
    world = LifeWorld(CAP, Pattern.of(TRAILED))
    do(world, "paint", cells=[(x, 9) for x in range(20)], alive=True, state=6, stroke=1)
    for _ in range(40):
        world.advance(1, ignore)
    assert "Every cell has died" in world.status()["ending"]
    assert world.status()["hasBoundary"]
    do(world, "trails", on=False)
    assert (world.full_board, len(notices(world))) == (Board(), 1)
    assert not do(world, "seek", time=39)
    assert set(world.table()) == set(whole_table(world))


def test_a_selection_carries_its_marks_and_the_analyses_see_none():
    world = LifeWorld(CAP, loads(MARKED))
    paint(world, (2, 9), stroke=1)
    do(world, "select", area=area(0, 0, 5, 1))
    do(world, "move_selection", dy=10, orientation="TURN_RIGHT")
    assert states(world) == [1, 1, 3, 4, 5]  # its trail lies over the live cell
    box = world.state.selection.area
    assert dumps(Part(area=box).of(world).open()).endswith("LifeHistory\nA$B$C$D$E!\n")
    live = Board((2, 8), (2, 10), (2, 12))
    assert world.cells_in(box) == analysis_jobs.moment(box, world).open().board == live
    do(world, "erase_selection")
    assert world.full_board == with_trails(Board((2, 9)))


def test_a_paste_with_marks_turns_trails_on_where_the_rule_has_them():
    world = glider()
    stamp(world, "x = 1, y = 1, rule = LifeHistory\nA!", y=7)
    assert not world.setup()["hasTrails"]
    stamp(world, MARKED, y=9)
    stamp(world, "x = 2, y = 1, rule = WireWorld\nBC!", y=11)
    assert states(world)[6:] == [1, 2, 3, 4, 5, 1, 1]
    do(world, "rule", rule="WireWorld")
    stamp(world, MARKED, y=13)
    assert set(states(world)) == {1}
    assert "marks were left out" in notices(world)[-1]


def test_marks_wrap_round_a_torus():
    world = LifeWorld(CAP, Pattern(Board(rule="Life:T6,6")))
    stamp(world, MARKED, x=1)
    assert world.full_board.states(Rect(-3, 0, 6, 1)).tolist() == [[3, 4, 5, 0, 1, 2]]


def test_finds_answer_takes_the_place_of_live_cells_only():
    world = LifeWorld(CAP, loads(MARKED))
    do(world, "claim", ticket=1)
    stamp(world, "o!", y=3, replacing=1)
    assert states(world) == [2, 4, 1]


def test_marks_outlast_changes_of_rule():
    world = LifeWorld(CAP, loads(MARKED))
    do(world, "rule", rule="HighLife:T20,20")
    assert "rule = B36/S23History:T20,20\nABCDE!" in dumps(world.pattern)
    do(world, "rule", rule="Brian's Brain")
    assert states(world) == [1, 1, 1]
    assert "marks are gone" in notices(world)[-1]
    with pytest.raises(InputError, match="two states"):
        do(world, "trails", on=True)
    do(world, "rule", rule="Life")
    assert dumps(world.pattern) == MARKED


def test_a_torus_is_put_round_the_live_cells_and_not_their_long_trail():
    world = LifeWorld(CAP, Pattern.of(TRAILED.advance(400)))
    assert do(world, "rule", rule="Life:T20,20").count() == 5


def test_a_history_rule_may_be_typed_and_the_switch_outlasts_clear_and_open():
    world = LifeWorld(CAP, loads("x=0,y=0,rule=WireWorld\nABC!"))
    do(world, "rule", rule="LifeHistory")
    assert (states(world), world.setup()["rule"]) == ([1, 1, 1], "B3/S23")
    do(world, "clear")
    Open(pattern=Sealed(Pattern(GLIDER))).apply(world, ignore)
    assert world.full_board == TRAILED


@pytest.mark.parametrize("saved", ["now", "by version 4"])
def test_a_save_keeps_the_trails_and_their_past(saved):
    world, sample = with_a_past(), ROOT / "tests" / "webapp" / "stored" / "life-4.npz"
    back = LifeWorld.from_bytes(world.to_bytes() if saved == "now" else sample.read_bytes(), CAP)
    assert (back.full_board, back.setup()) == (world.full_board, world.setup())
    assert back.full_board.state(-5, 0) == 6
    do(back, "seek", time=12)
    assert back.full_board == with_trails(GLIDER.advance(8)).advance(4)
    do(back, "reset")
    assert (back.time, back.full_board) == (0, TRAILED)


@pytest.mark.parametrize("shrink", [0, 1])
def test_ages_are_of_the_last_steps_however_long_the_board_has_been_played(shrink):
    world, view = glider(), LifeView(x=0, y=0, width=24, height=24, shrink=shrink, ages=True)

    def has_true_ages():
        now, *earlier = (GLIDER.advance(world.time - back) for back in range(8))
        return world.picture(view) == frame_picture(now, view, None, earlier)

    world.advance(60, ignore)
    assert has_true_ages()
    for _ in range(5):
        do(world, "back")
        assert has_true_ages()
    world.advance(2, ignore)
    assert has_true_ages()


def test_ages_follow_a_rewind():
    world = LifeWorld(CAP, loads("2o3b3o$2o!"))
    view = LifeView(x=0, y=0, width=8, height=1, ages=True)
    assert "tints" not in world.picture(view).about
    world.advance(3, ignore)
    do(world, "back")
    about, pixels = world.picture(view)
    assert (about["tints"], [*pixels]) == ({"youth": 3}, [0b11100011, *[0b10100] * 3])
