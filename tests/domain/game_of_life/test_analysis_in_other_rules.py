"""Identify, the census, soups and a cell's fate, in each family; and the gallery's claims."""

from collections import Counter

import pytest

from domain.errors import InputError
from domain.game_of_life import (
    Board,
    NotSettled,
    Orientation,
    Rect,
    Rule,
    SoupSearch,
    identify,
    loads,
    object_census,
    search_soups,
    soup_of,
)
from domain.game_of_life.analysis.fate import explain
from domain.game_of_life.geometry import HEXAGON, HEXAGONAL_MOTIONS
from domain.game_of_life.library import first_pattern
from domain.game_of_life.rules.gallery import GALLERY
from tests.domain.game_of_life.boards import GLIDER
from tests.domain.game_of_life.test_families import BUG


def board_of(rule, cells):
    return loads(f"x = 0, y = 0, rule = {rule}\n{cells}!").board


@pytest.mark.parametrize(
    ("rule", "cells", "kind", "period", "speed"),
    [
        ("tlife", "3o$bo", "spaceship", 5, "c/5 orthogonal"),
        ("/2/3", "BA$BA", "spaceship", 1, "c orthogonal"),
        ("/2/3", "A", "dies", None, None),
        ("WireWorld", ".BAC$C3.C$.3C", "oscillator", 8, None),
        ("WireWorld", "3C", "still-life", 1, None),
        ("B0123478/S01234678", "bo$2bo$3o", "spaceship", 4, "c/4 diagonal"),
        ("Life:T0,6", "bo$2bo$3o", "spaceship", 24, "c/4 orthogonal"),
        ("Life:K8*,8", "bo$2bo$3o", "oscillator", 64, None),
        ("R2,C0,M0,S1..3,B0..2,NM:P9,8", "", "oscillator", 2, None),
    ],
)
def test_identify_works_in_every_family(rule, cells, kind, period, speed):
    found = identify(board_of(rule, cells))
    assert (found.kind, found.period, found.speed) == (kind, period, speed)


def test_symmetry_minds_the_states():
    assert identify(board_of("/2/3", "BA$BA")).symmetry.mirrors == ("horizontal",)
    assert identify(board_of("/2/3", "AA$AA")).symmetry.name == "D8_4"


def test_a_rule_without_a_symmetry_tells_the_images_apart():
    rule = "@RULE Down\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n"
    rule += "0,1,0,0,0,1\n1,0,0,0,0,0"
    lying = Board((0, 0), (1, 0), rule=rule)
    codes = {identify(each).apgcode for each in (lying, lying.oriented(Orientation.TRANSPOSE))}
    assert len(codes) == 2
    assert identify(Board((0, 0), rule=rule)).symmetry.name == "D2_+1"


def test_all_twelve_images_of_a_hexagonal_figure_have_one_apgcode():
    cells = [(0, 0), (1, 0), (2, 0), (3, 1), (1, 1), (3, 2)]
    images = [
        Board(*(m.apply(*cell) for cell in cells), rule="B/S0123456H") for m in HEXAGONAL_MOTIONS
    ]
    assert len(set(images)) == 12
    assert len({identify(image).apgcode for image in images}) == 1


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        (HEXAGON, "D12"),
        ([(0, 0), (1, 0), (1, 1)], "D6_3"),
        (HEXAGON[::2], "D6_1"),
        ([(2, 1), (-1, 1), (-1, -2)], "D6_1o"),
        ([(0, 0), (1, 0)], "D4_x4"),
        ([(0, 0), (1, 0), (2, 0)], "D4_x1"),
        ([(0, 0), (1, 0), (3, 0)], "D2_x"),
        ([(0, 0), (1, 0), (2, 0), (3, 0), (2, 1)], "D2_xo"),
        ([m.apply(3, 1) for m in HEXAGONAL_MOTIONS[:6]], "C6"),
        ([(0, 0), (1, 0), (2, 1), (3, 1)], "C2_4"),
        ([(0, 0), (1, 0), (2, 0), (3, 1)], "C1"),
    ],
)
def test_hexagonal_symmetry_classes(cells, name):
    assert identify(Board(*cells, rule="B/S0123456H")).symmetry.name == name


def test_cells_that_are_no_hexagonal_neighbours_are_separate_objects():
    assert object_census(Board((1, 0), (0, 1), rule="B/S0H")).counts() == {"xs1_1": 2}


def test_a_part_is_split_off_by_the_arrangement_of_its_cells():
    assert object_census(board_of("tlife", "2ob2o$2ob2o")).counts() == {"xs4_33": 2}
    rule = Rule.parse("B2a/S3").transition
    assert [rule.gives_birth(neighbours, 0) for neighbours in (0b11, 0b101, 0b11011)] == [1, 0, 0]


@pytest.mark.parametrize("edges", ["T0,20", "T20,0"])
def test_a_ship_may_leave_along_a_tube_but_not_come_back_at_its_ash(edges):
    block, glider = board_of(f"Life:{edges}", "2o$2o"), Board(*GLIDER)
    ahead = (90, 0) if edges == "T0,20" else (0, 90)
    leaving = block | glider.shifted(*ahead)
    assert object_census(leaving).counts() == {"xs4_33": 1, "xq4_153": 1}
    assert object_census(leaving).settles_at == 0
    coming = block | glider.shifted(-ahead[0], -ahead[1])
    assert (
        object_census(coming).counts()
        == object_census(coming.advance(2000)).counts()
        != object_census(leaving).counts()
    )


def test_soups_take_only_their_rules_symmetries_and_may_run_a_rule_file():
    with pytest.raises(InputError, match="does not have the symmetry D8_1"):
        SoupSearch("k", 1, "B2/S34H", "D8_1")
    erosion = "@RULE Erode\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n100000"
    assert search_soups("k", 1, Rule.parse(erosion)).objects


def test_a_census_counts_the_bugs_of_larger_than_life():
    bug = loads(BUG).board
    found = object_census(bug | bug.shifted(300, 300))
    assert found.counts() == {identify(bug).apgcode: 2}


@pytest.mark.parametrize("rule", ["tlife", "B2-a/S12", "B2/S34H", "B01245/S0125"])
def test_the_soup_kernel_agrees_with_the_census_of_each_soup(rule):
    [batch] = SoupSearch("k", 12, rule).batches(0)
    for number, found in enumerate(batch.censuses()):
        assert found == object_census(soup_of(f"k{number}", rule)).counts()


def test_a_census_of_b0_is_the_same_from_an_odd_generation():
    soup = next(s for n in range(50) if (s := soup_of(f"k{n}", "B01245/S0125")).advance(999))
    assert object_census(soup.advance(1)).counts() == object_census(soup).counts() != {}


def test_soups_run_in_larger_than_life():
    rule = "R2,C0,M1,S10..25,B14..25,NM"
    [batch] = SoupSearch("k", 3, rule).batches(0)
    expected = [object_census(soup_of(f"k{n}", rule)).counts() for n in range(3)]
    assert batch.censuses() == expected
    assert sum(map(Counter, expected), Counter())


def test_census_and_soups_say_that_they_need_two_states():
    with pytest.raises(NotSettled, match="only in rules of two states, and /2/3 has 3"):
        object_census(Board(*GLIDER, rule="/2/3"))
    with pytest.raises(InputError, match="only in rules of two states"):
        SoupSearch("k", 1, "WireWorld")


@pytest.mark.parametrize(
    ("rule", "cells", "cell", "words"),
    [
        ("tlife", "3o", (1, 0), "2 neighbours, arranged as 2i: dies"),
        ("tlife", "3o", (1, 1), "3 neighbours: is born"),
        ("B2/S34H", "bo$o", (0, 1), "0 neighbours: dies of loneliness"),
        ("345/2/4", "B", (0, 0), "fading: empty in 2 generations"),
        ("345/2/4", "AB$A", (1, 1), "2 neighbours: is born"),
        (
            "WireWorld",
            "AC",
            (1, 0),
            "wire, beside 1 \N{MULTIPLICATION SIGN} electron head: becomes electron head",
        ),
        ("5,3,3,9,9", "3o", (5, 5), "3 neighbours within 5: is born"),
        ("W30", "o", (1, 1), "100 above it: is born"),
        ("Life:K6*,6", "3o", (1, 2), "3 neighbours: is born"),
        ("Life:T0,6", "3o", (1, 2), "3 neighbours: is born"),
    ],
)
def test_a_cells_fate_is_told_in_its_own_rule(rule, cells, cell, words):
    assert explain(board_of(rule, cells), cell) == words


@pytest.mark.parametrize("slug", GALLERY)
def test_a_first_pattern_runs_in_its_rule_and_is_still_alive_when_pictured(slug):
    board = first_pattern(GALLERY[slug]).board
    assert board.rule.unbounded() == Rule.parse(GALLERY[slug].name)
    assert board != board.advance(GALLERY[slug].pictured_at)
    assert board.advance(GALLERY[slug].pictured_at).count() > 20


def test_the_gallerys_figures_do_what_their_cards_say():
    copier, letter, wires = (
        first_pattern(GALLERY[n]).board for n in ("highlife", "replicator", "wireworld")
    )
    assert copier.advance(12) == copier.shifted(-2, -2) | copier.shifted(2, 2)
    assert letter.advance(8).count() == 8 * letter.count()
    ends = [wires.advance(n).states(Rect(24, 0, 1, 7))[[1, 5], 0].tolist() for n in range(60)]
    assert [1 in column for column in zip(*ends, strict=True)] == [True, False]
