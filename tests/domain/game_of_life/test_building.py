"""Going back, and finding and replacing parts."""

import pickle
import random
from collections import Counter
from itertools import product

import pytest

from domain.errors import Cancelled, InputError
from domain.game_of_life import Board, CannotRewind, Orientation, Rect, loads, object_census
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.library import CLASSICS
from domain.progress import Progress


def classic(slug):
    return CLASSICS[slug].pattern().board


GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))  # flies down and to the right
BLOCK = Board((0, 0), (1, 0), (0, 1), (1, 1))
ONCOMING = GLIDER.oriented(Orientation.HALF_TURN)


def test_the_collisions_of_two_gliders_are_tabulated():
    table = Counter()
    for turn in Orientation.HALF_TURN, Orientation.FLIP_X:
        for lane, delay in product(range(-7, 8), range(4 if turn is Orientation.HALF_TURN else 16)):
            other = GLIDER.oriented(turn).shifted(2 + lane, 0).rewound(40 + delay)
            pair = GLIDER.rewound(40) | other
            if len(pair.advance(200).matches(GLIDER, orientations=True)) < 2:
                ash = object_census(pair)
                table[tuple((each.name, each.count) for each in ash.objects)] += 1
    alone = {ash[0] for ash in table if len(ash) == 1}
    assert {(name, 1) for name in ("Block", "Boat", "Beehive", "Pond", "Blinker")} <= alone
    assert {("Eater 1", 1), ("Blinker", 4), ("Beehive", 4), ("Block", 2)} <= alone
    assert table[()] > 0


REPEATING = [slug for slug, each in CLASSICS.items() if each.claims.get("period", 0) > 1]


@pytest.mark.parametrize("slug", REPEATING)
def test_an_object_goes_back_from_any_phase_while_a_glider_leaves(slug):
    start = classic(slug) | GLIDER.shifted(150, 120)
    for generations in random.Random(slug).sample(range(1, 60), 2):
        assert start.advance(generations).rewound(generations) == start


@pytest.mark.parametrize("name", ["Mold on pentadecathlon", "LWSS on MWSS"])
def test_objects_whose_sparks_react_go_back_as_one(name):
    [code] = (code for code in NAMES if NAMES[code] == name)
    board = loads(code).board | GLIDER.shifted(400, 300)
    for _ in range(20):
        assert board.advance(7).rewound(7) == board
        board = board.advance(3)


def test_a_salvo_goes_back_until_the_moment_that_it_collides():
    one, other = GLIDER, ONCOMING.shifted(14, 12)
    generations = 0
    while (one | other).advance(generations) == one.advance(generations) | other.advance(
        generations
    ):
        assert (one | other).advance(generations).rewound(generations) == one | other
        generations += 1
    assert generations > 12


def test_a_glider_about_to_hit_a_shuttle_is_no_part_of_it():
    shuttle, glider = classic("queen-bee-shuttle"), GLIDER.shifted(5, -7)
    assert (shuttle | glider).advance(60) != shuttle | glider.advance(60)
    assert (shuttle | glider).rewound(60) == shuttle | glider.shifted(-15, -15)


def test_it_goes_back_any_distance():
    board = GLIDER | ONCOMING.shifted(20, 18) | classic("pulsar").shifted(100, 0)
    past = board.rewound(10**30 + 1)
    assert past.count() == 10 + classic("pulsar").advance(1).count()
    assert past.advance(10**30 + 1) == board
    assert past.rewound(3).advance(3) == past


@pytest.mark.parametrize(
    "text",
    [
        "x = 0, y = 0, rule = B2/S/C3\n2A$2B5$10.AB$10.AB!",
        "x = 0, y = 0, rule = B36/S23\nbo$2bo$3o4$20b3o!",
        "x = 0, y = 0, rule = B3/S23:T20,16\nbo$2bo$3o3$12b2o$12b2o!",
        "x = 0, y = 0, rule = B3/S23:T0,16\nbo$2bo$3o3$32b3o!",
        "x = 0, y = 0, rule = B3/S23:K12*,12\nbo$2bo$3o!",
    ],
)
def test_it_goes_back_in_other_rules_and_over_seams(text):
    start = loads(text).board
    for generations in range(1, 46, 4):
        assert start.advance(generations).rewound(generations) == start


def test_a_long_way_back_round_a_torus_is_quick():
    board = (GLIDER | BLOCK.shifted(50, 0)).with_rule("B3/S23:T200,200")
    assert board.rewound(800 * 10**20 + 4) == board.advance(796)


@pytest.mark.parametrize(
    ("board", "generations", "cause"),
    [
        (classic("r-pentomino") | GLIDER.shifted(99, 0), 1, r"cells at \(1, 0\) are not part"),
        (classic("gosper-glider-gun"), 1, "not part of an object that repeats"),
        (GLIDER | BLOCK.shifted(-20, -20), 10**9, "met each other within the last 128"),
        (GLIDER.with_rule("B3/S23:P20,20"), 100, "or an edge"),
    ],
)
def test_a_refusal_gives_its_cause_and_points_to_find(board, generations, cause):
    with pytest.raises(CannotRewind, match=f"{cause}.*Find a parent") as refusal:
        board.rewound(generations)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_nothing_and_no_time_go_back_and_bad_numbers_do_not():
    assert Board().rewound(5) == Board()
    assert classic("acorn").rewound(0) == classic("acorn")
    for generations in -1, 1.5, "2":
        with pytest.raises(InputError, match="whole number"):
            GLIDER.rewound(generations)
    (progress := Progress()).cancel.set()
    with pytest.raises(Cancelled):
        GLIDER.rewound(1, progress)


def naive_matches(cells, part):
    near = {each for cell in part for each in Rect(*cell, 1, 1).grown(1).cells()}
    shifts = {(x - a, y - b) for x, y in cells for a, b in part}
    return sorted(
        (dx, dy)
        for dx, dy in shifts
        if {(x, y) for x, y in near if (x + dx, y + dy) in cells} == part
    )


@pytest.mark.parametrize("slug", ["block", "blinker", "beehive", "boat"])
def test_matches_are_those_of_a_naive_search(slug):
    board, part = classic("acorn").advance(3000), classic(slug)
    assert board.matches(part) == naive_matches(set(board), set(part))
    assert board.matches(part, orientations=True)


def test_turned_matches_count_what_the_census_does():
    ash = classic("acorn").advance(6000)
    assert len(ash.matches(classic("boat"), orientations=True)) == 8
    assert len(ash.matches(BLOCK, orientations=True)) == 34
    for match in pickle.loads(pickle.dumps(ash.matches(classic("loaf"), orientations=True))):
        assert not classic("loaf").oriented(match.orientation).shifted(*match) - ash


def test_a_replacement_is_turned_and_shifted_as_its_part_was():
    touched = GLIDER.shifted(30, 0) | Board((33, 3))
    salvo = GLIDER | ONCOMING.shifted(10**20, 9)
    later = GLIDER.advance(1)
    assert (salvo | touched).replaced(GLIDER, later, True) == salvo.advance(1) | touched
    assert salvo.replaced(GLIDER, Board()) == ONCOMING.shifted(10**20, 9)


def test_a_part_matches_across_a_seam_and_only_in_its_own_states():
    corners = Board((-5, -5), (4, -5), (-5, 4), (4, 4), rule="B3/S23:T10,10")
    assert corners.matches(BLOCK) == [(4, 4)]
    assert set(corners.replaced(BLOCK, Board((1, 1)))) == {(-5, -5)}
    ships = loads("x = 0, y = 0, rule = B2/S/C3\n2A3.2B$2B3.2A!").board
    assert ships.matches(ships.cropped(Rect(0, 0, 2, 2))) == [(0, 0)]
    for part in Board(), "2o$2o!":
        with pytest.raises(InputError, match="A part"):
            ships.matches(part)
