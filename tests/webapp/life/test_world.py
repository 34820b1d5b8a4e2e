import pytest

from domain.game_of_life import Board, loads
from tests.webapp.life.worlds import CAP, GLIDER, do, glider, notices, paint
from tests.webapp.world_machine import ignore
from webapp.processes.sealed import Sealed
from webapp.storage import StorageError
from webapp.worlds.life.commands import Stamp
from webapp.worlds.life.pictures import LifeView
from webapp.worlds.life.world import LifeWorld


@pytest.fixture
def world():
    return glider()


def test_undo_takes_back_a_stroke_or_a_stretch_of_running_at_a_time(world):
    paint(world, (20, 0), stroke=1)
    drawn = paint(world, (21, 0), (22, 0), stroke=1)
    do(world, "play")
    world.advance(3, ignore)
    world.advance(4, ignore)
    do(world, "step")
    assert do(world, "undo") == drawn.advance(7)
    assert (do(world, "undo"), world.time) == (drawn, 0)
    assert do(world, "undo") == do(world, "undo") == GLIDER
    do(world, "redo")
    assert (do(world, "redo"), len(world.series.rows)) == (drawn.advance(7), 8)


def test_a_stroke_that_is_drawn_while_running_is_undone_as_one(world):
    for x in range(5):
        paint(world, (30 + x, 0), stroke=1)
        world.advance(1, ignore)
    do(world, "undo")
    assert (do(world, "undo"), world.time) == (GLIDER, 0)


def test_clear_starts_at_generation_zero_and_can_be_undone(world):
    world.advance(5, ignore)
    assert (do(world, "clear"), world.time, world.series.rows) == (Board(), 0, [(0, 0)])
    assert (do(world, "undo"), world.pattern.name) == (GLIDER.advance(5), "Glider")


def test_reset_returns_to_the_last_edit(world):
    world.advance(5, ignore)
    edited = paint(world, (9, 9), stroke=1)
    world.advance(5, ignore)
    assert (do(world, "reset"), world.time, world.series.rows[-1]) == (edited, 5, (5, 6))


def test_rewinding_keeps_the_future_until_an_edit(world):
    world.advance(10, ignore)
    edited = paint(world, (30, 0), (31, 0), (32, 0), stroke=1)
    world.advance(10, ignore)
    assert (do(world, "seek", time=4), len(world.series.rows)) == (GLIDER.advance(4), 21)
    assert do(world, "back") == GLIDER.advance(3)
    assert do(world, "seek", time=15) == edited.advance(5)
    do(world, "seek", time=4)
    paint(world, (50, 50), stroke=2)
    assert len(world.series.rows) == 5
    assert do(world, "seek", time=15) == GLIDER.advance(15)


def test_long_steps_are_exact(world):
    do(world, "stride", power=100)
    assert do(world, "step") == GLIDER.shifted(2**98, 2**98)
    assert world.status()["bounds"]["x"] == str(2**98)
    assert (do(world, "back"), world.time) == (GLIDER, 0)


def test_a_smaller_board_centres_the_pattern_and_counts_what_fell_off(world):
    do(world, "seek", time=4000)
    assert do(world, "rule", rule="life:t8,8").count() == 5
    assert do(world, "rule", rule="B3/S23:P1,3").count() == 2
    assert "outside the board: 3" in " ".join(notices(world))


def test_a_stamp_in_another_rule_says_so_and_an_empty_board_takes_that_rule(world):
    stamp = Stamp(pattern=Sealed(loads("x=2,y=1,rule=B2/S\n2o!")), to={"x": 9, "y": 9})
    stamp.apply(world, ignore)
    assert "made for B2/S" in " ".join(notices(world))
    do(world, "clear")
    stamp.apply(world, ignore)
    assert world.board == Board((9, 9), (10, 9), rule="B2/S")
    assert "now runs Seeds (B2/S). It ran Life (B3/S23)." in " ".join(notices(world))


def test_a_notice_stays_long_enough_to_be_read_while_the_board_runs(world, monkeypatch):
    Stamp(pattern=Sealed(loads("x=2,y=1,rule=B2/S\n2o!")), to={"x": 9, "y": 9}).apply(world, ignore)
    world.advance(3, ignore)
    assert "made for B2/S" in " ".join(notices(world))
    monkeypatch.setattr("webapp.worlds.notices.monotonic", lambda: float("inf"))
    world.advance(1, ignore)
    assert notices(world) == []


def test_a_replay_through_an_edit_is_not_taken_for_a_repeat(world):
    world.advance(2, ignore)
    paint(world, (20, 0), stroke=1)
    do(world, "seek", time=0)
    world.advance(3, ignore)
    assert world.status()["ending"] is None


def test_a_jump_past_the_last_cell_tells_of_the_death(world):
    do(world, "clear")
    do(world, "seek", time=10)
    assert world.status()["ending"] is None
    paint(world, (0, 0), stroke=1)
    do(world, "seek", time=1000)
    assert world.status()["ending"] == "Every cell has died by generation 1,000."


def test_a_frame_follows_the_pattern_and_marks_its_next_generation(world):
    do(world, "seek", time=4000)
    view = LifeView(x=0, y=0, width=40, height=40)
    assert world.picture(view).about["window"] is None
    about, pixels = world.picture(view.model_copy(update={"follow": True, "fates": True}))
    assert about["window"] == {"x": "999", "y": "999", "width": "5", "height": "5"}
    assert list(pixels) == [0, 0b100, 0b1000, 0b1110, 0, 0, 0, 0b1010, 0b1100, 0b100]


@pytest.mark.parametrize("rule", ["B36/S23", "B3/S23:T50,40"])
def test_a_saved_world_comes_back_whole(world, rule):
    do(world, "rule", rule=rule)
    do(world, "seek", time=7)
    edited = paint(world, (-9, 9), stroke=1)
    do(world, "stride", power=3)
    do(world, "seek", time=10**30)
    back = LifeWorld.from_bytes(world.to_bytes(), CAP)
    assert (back.pattern, back.setup()) == (world.pattern, world.setup())
    assert back.series.rows == world.series.rows
    assert (do(back, "reset"), back.time) == (edited, 7)


@pytest.mark.parametrize("damage", [lambda s: s[:-40], lambda s: s.replace(b"Glider", b"Slider")])
def test_a_damaged_save_is_refused(world, damage):
    with pytest.raises(StorageError, match="damaged"):
        LifeWorld.from_bytes(damage(world.to_bytes()), CAP)


def test_the_thumbnail_of_a_block_is_four_cells_with_room_round_them():
    picture = LifeWorld(CAP, loads("2o$2o!")).thumbnail()
    assert (picture.size, picture.getbbox()) == ((240, 150), (106, 61, 133, 88))
    assert [picture.getpixel((x, 70))[3] for x in (118, 119, 120)] == [255, 0, 255]
