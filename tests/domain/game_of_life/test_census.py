import pytest

from domain.errors import Cancelled
from domain.game_of_life import Board, NotSettled, Rect, loads, object_census, soup_of
from domain.game_of_life.analysis.objects import figures
from domain.game_of_life.library import CLASSICS
from tests.domain.game_of_life.naive_census import census_long_after

BLOCK, BLINKER, GLIDER = "xs4_33", "xp2_7", "xq4_153"


def classic(slug):
    board = CLASSICS[slug].pattern().board
    return board.shifted(-board.bounds.x, -board.bounds.y)


def test_the_r_pentomino():
    found = object_census(classic("r-pentomino"))
    assert found.settles_at == 1103
    assert {each.name: each.count for each in found.objects} == {
        **{"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4},
        **{"Boat": 1, "Loaf": 1, "Ship": 1},
    }
    assert found.describe() == ("After 1,103 generations it has settled, into 25 objects.")


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("xs8_rr", {BLOCK: 2}),
        ("xp2_s01110szw222", {BLINKER: 4}),
        ("xs12_g8o653z11", {"xs12_g8o653z11": 1}),
        ("xs6_39c", {"xs6_39c": 1}),
        ("xs10_32qr", {"xs10_32qr": 1}),  # a block on a table, which needs it
        ("xp15_4r4z4r4", {"xp15_4r4z4r4": 1}),
        ("xq4_27deee6", {"xq4_27deee6": 1}),
        ("xq7_3nw17862z6952", {"xq7_3nw17862z6952": 1}),
        ("x=4,y=1,rule=B2/S0\no2bo!", {"xs1_1": 2}),
        ("x=2,y=2,rule=B2/S\no$bo!", {"xp2_12": 1}),
        ("x=0,y=0\n!", {}),
    ],
)
def test_what_is_one_object_and_what_is_several(text, objects):
    found = object_census(loads(text).board)
    assert (found.settles_at, found.generation, found.counts()) == (0, 0, objects)


def test_a_group_that_cannot_be_split_in_two_is_still_split():
    """The triple pseudo still life, whose five islands are each stable alone."""
    rle = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!"
    board = loads(rle).board
    assert board.next_generation() == board
    found = object_census(board)
    assert sum(found.counts().values()) == 5
    assert found.counts() == census_long_after(board)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B368/S245", "B36/S23"])
def test_soups_come_to_what_the_naive_census_finds(rule):
    for seed in "a", "b", "e":
        soup = soup_of(seed, rule)
        assert object_census(soup).counts() == census_long_after(soup)


def test_places_hold_every_cell_then_and_later():
    start = classic("r-pentomino").shifted(10**30, -7)
    found = object_census(start)
    for laps in 0, 100:
        board = start.advance(found.generation + 4 * laps)
        for each in found.objects:
            for place, (dx, dy) in zip(each.places, each.displacements, strict=True):
                here = board.cropped(place.shifted(dx * laps, dy * laps))
                assert object_census(here).counts() == {each.apgcode: 1}
                board -= here
        assert not board


def test_a_ship_that_will_hit_something_is_waited_for():
    board = classic("glider") | classic("block").shifted(900, 900)
    found = object_census(board)
    assert found.settles_at > 3500
    assert found.counts() == census_long_after(board) != {GLIDER: 1, BLOCK: 1}
    missing = object_census(classic("glider") | classic("block").shifted(900, 880))
    assert (missing.settles_at, missing.counts()) == (0, {GLIDER: 1, BLOCK: 1})


def test_oscillators_that_seldom_repeat_together():
    periodic = [each for each in CLASSICS.values() if each.category == "oscillator"]
    board = Board()
    for n, each in enumerate(periodic):
        board |= classic(each.slug).shifted(100 * n, 0)
    found = object_census(board)
    assert found.settles_at == 0
    assert sorted(each.period for each in found.objects) == sorted(
        each.claims["period"] for each in periodic
    )


def test_the_seams_of_a_torus_cut_nothing_and_its_gliders_are_ships():
    corners = Board((-10, -8), (9, -8), (-10, 7), (9, 7), rule="B3/S23:T20,16")
    assert object_census(corners).counts() == {BLOCK: 1}
    glider = classic("glider").with_rule("B3/S23:T20,20")
    assert object_census(glider | Board((-7, 3), (-6, 3), (-7, 4), (-6, 4))).counts() == {
        GLIDER: 1,
        BLOCK: 1,
    }


@pytest.mark.parametrize(
    "board",
    [
        Board(*((x, y) for x in range(-2, 2) for y in (-2, 0)), rule="B3/S23:T4,4"),
        Board((-1, 0), (0, 0), (-1, -1), (0, -1), rule="B13/S23:P2,2"),
    ],
)
def test_what_needs_the_edges_says_so(board):
    assert {each.name for each in object_census(board).objects} == {"Needs the board's edges"}


def test_an_object_too_large_to_spell_is_still_counted(monkeypatch):
    monkeypatch.setattr(figures, "MOST_NEIGHBOURS_SPLIT", 800)
    monkeypatch.setattr(figures, "_remembered", {})
    [found] = object_census(classic("pulsar")).objects
    assert (found.apgcode, found.places) == ("ov_p3", (Rect(-1, -1, 15, 15),))


@pytest.mark.parametrize(
    ("board", "why"),
    [
        (classic("gosper-glider-gun"), "gains 5 cells every 30 generations"),
        (classic("block") | classic("block").shifted(2**60, 0), "too large for a census"),
    ],
)
def test_what_has_no_census_says_why(board, why):
    with pytest.raises(NotSettled, match=why):
        object_census(board)


def test_it_reports_in_order_and_can_be_cancelled_at_its_last_report():
    told = []
    object_census(classic("acorn"), told.append)
    assert told == sorted(told)
    assert 0 < told[-1] < 1

    def cancel(share):
        if share == told[-1]:
            raise Cancelled

    with pytest.raises(Cancelled):
        object_census(classic("acorn"), cancel)
