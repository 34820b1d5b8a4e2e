import pytest

from domain.game_of_life import Board, Identity, identification, identify, loads
from domain.game_of_life.library import CLASSICS


def classic(slug):
    return CLASSICS[slug].pattern().board


@pytest.mark.parametrize(
    ("rle", "expected"),
    [
        ("2o$2o!", ("still-life", 0, 1, (0, 0), "xs4_33", "Block")),
        ("3o!", ("oscillator", 0, 2, (0, 0), "xp2_7", "Blinker")),
        ("bo$2bo$3o!", ("spaceship", 0, 4, (1, 1), "xq4_153", "Glider")),
        ("4o!", ("still-life", 2, 1, (0, 0), "xs6_696", "Beehive")),
        ("3o$bo!", ("oscillator", 9, 2, (0, 0), "xp2_s01110szw222", "Traffic light")),
        ("o$bo$2bo!", ("dies", 2, None, None, None, None)),
        ("x=0,y=0\n!", ("dies", 0, None, None, None, None)),
        ("x=2,y=2,rule=B36/S23\n2o$2o!", ("still-life", 0, 1, (0, 0), "xs4_33", None)),
        ("x=3,y=3,rule=Life:T8,6\nbo$2bo$3o!", ("oscillator", 0, 96, (0, 0), None, None)),
        ("x=3,y=3,rule=Life:P9,9\n3o!", ("oscillator", 0, 2, (0, 0), "xp2_7", "Blinker")),
    ],
)
def test_a_figure_is_identified(rle, expected):
    found = identify(loads(rle).board)
    told = found.kind, found.settles_at, found.period, found.displacement, found.apgcode, found.name
    assert told == expected


@pytest.mark.parametrize(
    ("slug", "speed"),
    [
        ("glider", "c/4 diagonal"),
        ("lightweight-spaceship", "c/2 orthogonal"),
        ("weekender", "2c/7 orthogonal"),
        ("sir-robin", "(2,1)c/6 oblique"),
        ("pulsar", None),
    ],
)
def test_speeds_are_spelt_as_usual(slug, speed):
    assert identify(classic(slug)).speed == speed


def test_the_speed_of_light_is_c():
    assert Identity("spaceship", 0, 1, (0, -1)).speed == "c orthogonal"


def test_the_symmetry_is_that_of_the_phase_given():
    assert identify(loads("3o$bo!").board).symmetry.name == "D2_+1"
    assert identify(Board()).symmetry is None


def test_blocks_that_are_worlds_apart_are_still_but_have_no_apgcode():
    found = identify(classic("block") | classic("block").shifted(10**30, 0))
    assert (found.kind, found.apgcode, found.symmetry.name) == ("still-life", None, "D4_+4")


def test_past_the_budget_it_says_so(monkeypatch):
    monkeypatch.setattr(identification, "MOST_GENERATIONS", 256)
    found = identify(classic("gosper-glider-gun"))
    assert found.kind == "unknown"
    assert "256 generations" in found.describe()


def test_a_huge_board_gets_a_smaller_budget():
    assert identify(classic("max").advance(10**4)).generations_tried < 10
