"""The numbers of what repeats, what a gun emits, and where a soup's find is."""

import pickle

import pytest

from domain.game_of_life import KeepsEmitting, Rule, identify, loads, object_census, soup_of
from domain.game_of_life.analysis.soups.locating import location_of
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.rules.hensel import condition_of
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import ALIVE, BLOCKS, Neighbourhood

KEYS = "heat", "rotor", "stator", "volatility", "mod", "min_population", "max_population"


def classic(slug):
    return CLASSICS[slug].pattern().board


@pytest.mark.parametrize(
    ("slug", "numbers", "box"),
    [
        ("block", (0, 0, 4, 0, 1, 4, 4), (2, 2)),
        ("blinker", (4, 4, 1, 0.8, 1, 3, 3), (3, 3)),
        ("pulsar", (42.67, 64, 24, 0.73, 3, 48, 72), (15, 15)),
        ("glider", (4, None, None, None, 2, 5, 5), (3, 3)),
    ],
)
def test_the_numbers_of_the_classics(slug, numbers, box):
    found = identify(classic(slug))
    assert tuple(getattr(found, key) for key in KEYS) == pytest.approx(numbers, abs=0.005)
    assert found.bounding_box == box


def test_the_numbers_hold_across_a_seam_and_once_settled():
    blinker = identify(classic("blinker"))
    on_the_seam = loads("#CXRLE Pos=-4,-4\nx = 8, y = 1, rule = B3/S23:T8,8\n2o5bo!").board
    for other in map(identify, [on_the_seam, loads("3o9$9bo!").board]):
        for key in *KEYS, "bounding_box", "rule_range":
            assert getattr(other, key) == getattr(blinker, key)
    assert identify(classic("acorn")).heat is None


def test_a_cell_that_changes_its_state_is_heat():
    ship = identify(loads("x = 0, y = 0, rule = B2/S/C3\n2A$2B!").board)
    assert (ship.heat, ship.mod, ship.rule_range) == (6, 1, None)


@pytest.mark.parametrize("slug", ["glider", "toad"])
def test_the_rule_range_leaves_free_just_what_makes_no_difference(slug):
    board = classic(slug)
    found = identify(board)
    least, greatest = (Rule.parse(rule).transition.table for rule in found.rule_range)
    kinds = [(block & ALIVE, condition_of(block, Neighbourhood.MOORE)) for block in range(BLOCKS)]
    for kind in sorted(set(kinds) - {kinds[0]})[::3]:
        life = board.rule.transition.table
        flipped = LifeLike(
            bytes(fate ^ (each == kind) for fate, each in zip(life, kinds, strict=True))
        )
        other = board.with_rule(Rule.of(flipped))
        is_same = all({*other.advance(n)} == {*board.advance(n)} for n in range(found.period + 1))
        assert is_same == (least[kinds.index(kind)] != greatest[kinds.index(kind)])
    assert not greatest[0]


def test_a_long_code_is_said_in_words():
    board = classic("pulsar") | classic("block").shifted(30, 0)
    said = identify(board.with_rule("B38/S23")).describe()
    assert said.startswith("It is 1 oscillator of period 3 and 1 \N{MULTIPLICATION SIGN} xs4_33,")


def test_the_census_of_a_gun_tells_what_it_emits():
    with pytest.raises(KeepsEmitting, match="emits 1 glider each time") as refusal:
        object_census(classic("gosper-glider-gun"))
    growth = pickle.loads(pickle.dumps(refusal.value))
    assert (growth.period, growth.emits) == (30, (("xq4_153", "Glider", 1),))


@pytest.mark.parametrize("code", ["xs6_696", "xq4_6frc"])
def test_a_find_is_located_in_its_soup(code):
    generation, figure = location_of(code, soup_of("k_tide395"), lambda _: None)
    assert identify(soup_of("k_tide395").advance(generation).cropped(figure.place)).apgcode == code
    assert location_of("xp15_4r4z4r4", soup_of("k_tide395"), lambda _: None) is None


def test_a_switch_engine_and_its_ash_are_located():
    board = classic("switch-engine").shifted(500, -70)
    generation, engine = location_of("yl144", board, lambda _: None)
    laps = 2880 // engine.period
    later = engine.place.shifted(*(laps * step for step in engine.displacement))
    for time, place in (generation, engine.place), (generation + 2880, later):
        assert identify(board.advance(time).cropped(place)).name == "Block-laying switch engine"
    generation, block = location_of("xs4_33", board, lambda _: None)
    assert board.advance(generation).cropped(block.place).count() == 4
