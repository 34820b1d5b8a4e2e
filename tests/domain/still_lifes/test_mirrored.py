"""The search of one half, beside the full census and the SAT search."""

import pytest

from domain.errors import InputError
from domain.still_lifes import cached_census, census
from tests.domain.still_lifes.mirrored_checks import (
    by_the_solver_and_by_the_search,
    check_every_figure,
)


@pytest.mark.parametrize("cells", range(1, 18))
def test_the_list_is_the_full_censuss_figure_for_figure(cells):
    expected = [figure for figure in census(cells).where(kind="strict") if figure.symmetry.mirrors]
    assert list(census(cells, mirrored=True)) == expected


def test_the_851_of_23_cells_are_stable_strict_and_distinct():
    found = census(23, mirrored=True)
    assert len(found) == 851
    check_every_figure(found)


@pytest.mark.parametrize("symmetry", ["D8_1", "D8_4", "D4_+1", "D4_+4", "D4_x1", "D4_x4"])
def test_the_highly_symmetric_classes_are_the_solvers(symmetry):
    solved, searched = by_the_solver_and_by_the_search(census(24, mirrored=True), symmetry, side=10)
    assert solved == searched


def test_it_has_a_cache_of_its_own(tmp_path):
    found = census(8, tmp_path, mirrored=True)
    assert cached_census(8, tmp_path) is None
    assert list(cached_census(8, tmp_path, mirrored=True)) == list(found)


def test_each_kind_of_search_has_its_limit():
    for cells, mirrored in (23, False), (37, True):
        with pytest.raises(InputError, match="from 1 to 22 cells, and the mirrored ones to 36"):
            census(cells, mirrored=mirrored)
