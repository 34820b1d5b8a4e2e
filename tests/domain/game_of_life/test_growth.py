from pathlib import Path

import pytest

from domain.game_of_life import identify, load, loads
from domain.game_of_life.library import CLASSICS

SPACE_RAKE = """11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$
8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"""


def classic(slug):
    return CLASSICS[slug].pattern().board


@pytest.mark.parametrize(
    ("board", "sentence"),
    [
        (classic("gosper-glider-gun"), "It is a gun of period 30 that emits 1 glider each time."),
        (classic("blinker-puffer"), "period 8 that moves at c/2 orthogonal and leaves 1 blinker"),
        (classic("switch-engine"), "period 288 that moves at c/12 diagonal and leaves 8 blocks"),
        (classic("puffer-2"), "a puffer of period 140 that moves at c/2 orthogonal"),
        (loads(SPACE_RAKE).board, "rake of period 20 that moves at c/2 orthogonal and emits 1 gl"),
        (classic("b-heptomino"), "of which parts fly off: 3 blocks, 2 gliders and 1 ship."),
    ],
)
def test_the_sentence_tells_period_speed_and_output(board, sentence):
    assert sentence in identify(board).describe()


@pytest.mark.parametrize(
    ("slug", "code"),
    [
        ("gosper-glider-gun", "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03"),
        ("switch-engine", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
    ],
)
def test_linear_growth_has_its_usual_apgcode(slug, code):
    assert identify(classic(slug)).apgcode == code


def test_a_gun_and_a_puffer_together_are_not_called_either():
    found = identify(classic("gosper-glider-gun") | classic("blinker-puffer").shifted(-80, -60))
    assert (found.kind, found.period, found.is_growing) == ("unknown", 120, True)
    assert f"still growing after {found.generations_tried:,} generations" in found.describe()


def test_ash_is_told_long_after_its_gliders_have_left():
    found = identify(classic("r-pentomino").advance(10**9))
    assert (found.kind, found.settles_at, found.period, found.apgcode) == ("ash", 0, 4, None)
    assert sum(each.number for each in found.objects) == 25


def test_a_gun_of_large_ships_is_a_gun():
    found = identify(load(Path(__file__).with_name("cordership_gun.rle")).board)
    assert (found.kind, found.period) == ("gun", 690)
    assert [(each.apgcode[:5], each.number) for each in found.objects] == [("xq96_", 1)]
