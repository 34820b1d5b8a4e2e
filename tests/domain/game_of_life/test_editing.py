import pytest

from domain.errors import InputError
from domain.game_of_life import Board, Orientation, Rect
from domain.game_of_life.editing import Group, Mirror, erased, filled, placed

ELL = Board((0, 0), (0, 1), (0, 2), (1, 2))
AREA = Rect(-30, -11, 100, 80)


@pytest.mark.parametrize(
    ("orientation", "cells"),
    [
        (Orientation.IDENTITY, [(10, 20), (10, 21), (10, 22), (11, 22)]),
        (Orientation.TURN_RIGHT, [(10, 20), (11, 20), (12, 20), (10, 21)]),
        (Orientation.FLIP_X, [(11, 20), (11, 21), (11, 22), (10, 22)]),
        (Orientation.FLIP_Y, [(10, 20), (10, 21), (10, 22), (11, 20)]),
    ],
)
def test_a_piece_lands_with_its_corner_where_it_is_put(orientation, cells):
    assert placed(ELL | Board((9, 9)), Rect(0, 0, 2, 3), orientation, (10, 20)) == Board(*cells)


def test_erasing_leaves_what_is_outside():
    assert erased(ELL, Rect(0, 1, 1, 9)) == Board((0, 0), (1, 2))


def test_a_fill_follows_its_seed_and_density_and_replaces_the_area():
    soup = filled(Board((500, 500)), AREA, 0.25, seed=7)
    assert soup == filled(Board((500, 500), (0, 0), (1, 0)), AREA, 0.25, seed=7)
    assert soup != filled(Board((500, 500)), AREA, 0.25, seed=8)
    assert soup.cropped(AREA).count() == soup.count() - 1 == pytest.approx(2000, rel=0.08)
    assert filled(Board(), AREA, 1, seed=7).count() == AREA.area


@pytest.mark.parametrize("between", [False, True])
@pytest.mark.parametrize("group", Group)
def test_a_mirrored_fill_is_symmetric_and_keeps_its_density(group, between):
    mirror = Mirror(group, (3, -2), (between, between))
    soup = filled(Board(), AREA, 0.25, 7, mirror)
    for orientation in group.value:
        assert Board(*(mirror.image(orientation, *cell) for cell in soup)) == soup
    assert soup.cropped(AREA).count() == pytest.approx(2000, rel=0.15)


def test_a_mirror_runs_through_a_cell_or_along_its_edge():
    assert Mirror(Group.VERTICAL, (5, 5)).image(Orientation.FLIP_X, 7, 1) == (3, 1)
    assert Mirror(Group.VERTICAL, (5, 5), (True, False)).image(Orientation.FLIP_X, 7, 1) == (2, 1)


def test_a_fill_stops_at_the_edges_of_a_bounded_board():
    assert filled(Board(rule="B3/S23:P8,6"), Rect(-(10**9), -9, 10**12, 99), 1, 0).count() == 48


@pytest.mark.parametrize(
    ("rule", "area", "mirror", "cause"),
    [
        ("Life", Rect(0, 0, 10**5, 10**5), None, "at most"),
        ("Life:P8,8", Rect(50, 50, 5, 5), None, "outside"),
        ("Life", AREA, Mirror(Group.HALF_TURN, (10**30, 0)), "too far"),
    ],
)
def test_a_fill_that_cannot_be_done_says_why(rule, area, mirror, cause):
    with pytest.raises(InputError, match=cause):
        filled(Board(rule=rule), area, 0.5, 0, mirror)


def test_a_mirror_may_run_between_columns_and_through_a_row_unless_it_is_diagonal():
    mirror, area = Mirror(Group.HORIZONTAL_AND_VERTICAL, (0, 0), (True, False)), Rect(-4, -3, 8, 7)
    soup = filled(Board(), area, 0.5, 1, mirror)
    assert set(soup) == {(-1 - x, y) for x, y in soup} == {(x, -y) for x, y in soup} != set()
    with pytest.raises(InputError, match="about a cell or a corner"):
        filled(Board(), area, 0.5, 1, mirror._replace(group=Group.DIAGONAL))
