from functools import partial

import pytest

from domain.errors import Cancelled
from domain.game_of_life import Board, Identity, identify, loads, soup_of
from domain.game_of_life.analysis import budget, identification
from domain.game_of_life.analysis.identification import unwrapped
from domain.game_of_life.analysis.objects.outcome import outcome_of
from domain.game_of_life.analysis.objects.runs import Budget
from domain.game_of_life.engines.dense import running_sums
from domain.game_of_life.library import CLASSICS
from tests.domain.game_of_life.boards import as_tree

P5160 = """
4b2o$4b2o7bo$11bo2bo$11bo3bo$11bo3bo$15bo$10bo$14bo$9bo$9bo3bo$9bo3bo$
10bo2bo$11bo7b2o$19b2o5bo$24b3o$23bo$23b2o$2o$bo$bobo$2b2o2$20b2o$19b
2o$20bo6$44bo$44b2o$43b2o2$61b2o$61bobo$63bo$63b2o$40b2o$41bo$38b3o$
38bo!"""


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


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (soup_of("k_tide0"), "into 4 blinkers, 2 blocks and 2 beehives, which together are an osc"),
        (soup_of("k_tide0").with_rule("Life:T200,200"), "into 4 blinkers, 2 blocks and 2 beehives"),
        (classic("glider") | classic("glider").shifted(40, 0), "It is 2 gliders, which together"),
        (classic("pulsar").with_rule("B38/S23"), "It is an oscillator of period 3."),
    ],
)
def test_several_objects_are_not_called_one(board, words):
    assert words in identify(board).describe()


def test_the_speed_of_light_is_c():
    assert Identity("spaceship", 0, 1, (0, -1)).speed == "c orthogonal"


def test_the_symmetry_of_a_drawing_is_told_apart_from_that_of_what_it_becomes():
    found = identify(loads("3o$o!").board)
    assert (found.name, found.symmetry.name) == ("Beehive", "D4_+2")
    assert found.drawing_symmetry.name == "C1"
    assert identify(Board()).symmetry is None


@pytest.mark.parametrize(
    ("shift", "speed"),
    [
        *((shift, "c/4 orthogonal") for shift in [(1, 0), (1, 1), (0, -1), (-1, -1)]),
        *((shift, "c/2 diagonal") for shift in [(2, 1), (1, 2), (1, -1)]),
        *((shift, "(2,1)c/4 oblique") for shift in [(3, 1), (1, 3), (2, -1)]),
    ],
)
def test_a_speed_on_hexagons_is_the_same_when_turned(shift, speed):
    assert Identity("spaceship", 0, 4, shift, is_hexagonal=True).speed == speed


def test_a_ship_on_hexagons_has_one_speed():
    ships = (loads(rle, rule="05/26/3H").board for rle in (".A$AA!", "A$.AA!"))
    assert {identify(ship).speed for ship in ships} == {"c/2 orthogonal"}


def test_a_period_that_is_nearly_the_whole_budget_is_found(monkeypatch):
    monkeypatch.setattr(budget, "MOST_GENERATIONS", 2048)
    assert identify(classic("glider").with_rule("Life:T23,21")).period == 4 * 23 * 21


def test_a_period_past_that_of_any_census_is_found():
    """Beluchenko's p40 on a p129 R-pentomino hassler, from LifeWiki."""
    found = identify(loads(P5160).board)
    assert (found.kind, found.settles_at, found.period) == ("oscillator", 0, 5160)


def test_a_long_reach_keeps_to_the_budget(monkeypatch):
    monkeypatch.setattr(budget, "MOST_WORK", 10**8)
    thrifty = partial(outcome_of, budget=Budget(999, 10**6))
    monkeypatch.setattr(identification, "outcome_of", thrifty)
    stepped, real = [], running_sums.add_up
    monkeypatch.setattr(running_sums, "add_up", lambda *a: [stepped.append(a[0].size), real(*a)])
    found = identify(Board((0, 0), rule="R500,C0,M1,S1..1,B1..1,NM"))
    assert (found.kind, 0 < sum(stepped) < 10**8) == ("unknown", True)


def test_blocks_that_are_worlds_apart_are_still_but_have_no_apgcode():
    found = identify(classic("block") | classic("block").shifted(10**30, 0))
    assert (found.kind, found.apgcode, found.symmetry.name) == ("still-life", None, "D4_+4")


def test_past_the_budget_it_says_so(monkeypatch):
    monkeypatch.setattr(budget, "MOST_GENERATIONS", 256)
    found = identify(classic("acorn").with_rule("B3/S23:T200,200"))
    assert found.kind == "unknown"
    assert "256 generations" in found.describe()


def test_a_costly_figure_gets_fewer_generations(monkeypatch):
    monkeypatch.setattr(budget, "MOST_WORK", 10**8)
    near, far, furthest = (
        identify(classic("r-pentomino").advance(age)).generations_tried
        for age in (10**16, 10**30, 2**1000)
    )
    assert 10 * furthest < far < near / 2
    assert furthest > 0


def test_a_small_figure_far_away_costs_no_more():
    assert identify(as_tree(classic("diehard").shifted(2**1000, 0))).settles_at == 130


def test_a_figure_too_large_to_run_is_called_so():
    found = identify(classic("breeder").advance(2**40))
    assert (found.kind, found.generations_tried) == ("unknown", 0)
    assert "too large to run" in found.describe()


@pytest.mark.parametrize("slug", ["pulsar", "pi-heptomino", "diehard"])
def test_it_can_be_cancelled_at_its_first_and_its_last_report(slug):
    board, told = classic(slug), []
    found = identify(board, told.append)
    assert told == sorted(told)
    assert 0 == told[0] < told[-1] <= 1
    for fraction in told[0], told[-1]:

        def cancel(now, fraction=fraction):
            if now == fraction:
                raise Cancelled

        with pytest.raises(Cancelled):
            identify(board, cancel)
    assert identify(board) == found


def test_listing_many_cells_reports_as_it_goes():
    blocks, told = Board(*((x, y) for x in range(90) for y in range(90) if x % 3 and y % 3)), []
    assert identify(blocks, told.append).apgcode.startswith("xs3600_")
    assert len(told) > 8 * 3600 / budget.CELLS_BETWEEN_REPORTS


def on_torus(cells, dx, dy, width=40, height=31):
    left, top = -(width // 2), -(height // 2)
    wrapped = (((x + dx - left) % width + left, (y + dy - top) % height + top) for x, y in cells)
    return Board(*wrapped, rule=f"B3/S23:T{width},{height}")


@pytest.mark.parametrize("slug", ["block", "snake", "blinker", "pulsar", "glider"])
@pytest.mark.parametrize(("dx", "dy"), [(0, 0), (19, 0), (0, 15), (19, 15), (18, 14), (14, 10)])
def test_the_seams_of_a_torus_do_not_cut_a_figure(slug, dx, dy):
    figure = classic(slug)
    figure = figure.shifted(-figure.bounds.x, -figure.bounds.y)
    board = on_torus(figure, dx, dy)
    assert unwrapped(board) == figure.shifted(dx, dy)
    found, on_the_plane = identify(board), identify(figure.shifted(dx, dy))
    assert found.name == (None if slug == "glider" else on_the_plane.name)
    assert found.symmetry.name == on_the_plane.symmetry.name
    x, y = on_the_plane.symmetry.centre
    assert found.symmetry.centre == ((x + 40) % 80 - 40, (y + 30) % 62 - 30)


def test_a_figure_that_nearly_fills_its_torus_is_not_cut_at_an_inner_gap():
    shuttle = classic("queen-bee-shuttle")
    board = on_torus(shuttle, -13 - shuttle.bounds.x, 0, width=shuttle.bounds.width + 4)
    assert unwrapped(board).bounds.width < shuttle.bounds.width
    assert identify(board).name == "Queen bee shuttle"
    dots = Board((-4, 0), (0, 0), (4, 0), (0, 1), rule="B3/S23:T11,11")
    assert identify(dots).symmetry.mirrors == ("vertical",)


def test_what_needs_the_torus_gets_no_apgcode():
    ring = on_torus([(x, 0) for x in range(40)], 0, 0)
    assert set(unwrapped(ring)) == set(ring)
    stripes = Board(*((x, y) for x in range(-2, 2) for y in (-2, 0)), rule="B3/S23:T4,4")
    assert (identify(stripes).kind, identify(stripes).apgcode) == ("still-life", None)


def test_dead_edges_are_not_joined():
    corners = [(-4, -3), (3, 2)]
    assert unwrapped(Board(*corners, rule="B36/S23:P8,6")) == Board(*corners, rule="B36/S23")
    assert unwrapped(Board(rule="B3/S23:T8,6")) == Board()
