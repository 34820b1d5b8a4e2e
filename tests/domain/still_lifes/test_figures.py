import csv
from collections import Counter

import pytest

from domain.errors import InputError
from domain.game_of_life.analysis.apgcode import encode
from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES
from domain.still_lifes import KINDS, census
from tests.domain.still_lifes import naive


@pytest.fixture(scope="module")
def twelve():
    return census(12)


def codes(figures):
    return [figure.apgcode for figure in figures]


def test_a_figure_lies_as_its_apgcode_has_it():
    (beehive,) = census(6).where(text="xs6_696")
    assert (beehive.kind, beehive.name.lower()) == ("strict", "beehive")
    assert set(beehive.cells) == {(0, 1), (0, 2), (1, 0), (1, 3), (2, 1), (2, 2)}
    assert beehive.symmetry.name == "D4_+2"
    assert (beehive.symmetry.mirrors, beehive.symmetry.centre) == (
        ("horizontal", "vertical"),
        (3, 4),
    )


def test_order_pages_and_positions(twelve):
    order = [(each.kind == "pseudo", len(each.apgcode), each.apgcode) for each in twelve]
    assert order == sorted(order)
    assert twelve[170:200] == list(twelve)[170:]
    assert [twelve.position(code) for code in codes(twelve)] == list(range(176))


@pytest.mark.parametrize("apgcode", ["", "xs4_33", "xs12_", "é", "\ud800"])
def test_a_stranger_has_no_position(twelve, apgcode):
    assert twelve.position(apgcode) is None


@pytest.mark.parametrize("kind", KINDS)
def test_counts_and_filters_agree_with_the_figures(twelve, kind):
    figures = [figure for figure in twelve if figure.kind == kind]
    assert Counter(twelve.counts()[kind]) == Counter(each.symmetry.name for each in figures)
    for name in CLASSES:
        expected = [each for each in figures if each.symmetry.name == name]
        assert list(twelve.where(kind=kind, symmetry=name)) == expected
    for family in FAMILIES:
        expected = [each for each in figures if each.symmetry.family == family]
        assert list(twelve.where(kind=kind, family=family)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [(" BEEHIVE ", ["xs6_696"]), ("_25A", ["xs6_25a4"]), ("block", []), ("\0", []), ("улей", [])],
)
def test_search_by_name_or_apgcode(text, expected):
    assert codes(census(6).where(text=text)) == expected


@pytest.mark.parametrize("name", ["kind", "family", "symmetry"])
def test_an_unknown_filter_is_refused(twelve, name):
    with pytest.raises(InputError, match=r"'round' is not a .*: choose from"):
        twelve.where(**{name: "round"})


def test_csv(twelve):
    header, *rows = csv.reader(twelve.csv().splitlines())
    assert header == ["cells", "kind", "apgcode", "symmetry", "name"]
    assert rows == [["12", f.kind, f.apgcode, f.symmetry.name, f.name or ""] for f in twelve]


def test_the_sheet_is_stable_and_holds_each_figure_once(twelve, monkeypatch):
    monkeypatch.setattr("domain.still_lifes.figures.BATCH", 50)
    sheet = twelve.sheet()
    cells = set(sheet)
    assert naive.is_stable(cells)
    assert sheet.next_generation() == sheet
    crowded = {cell for cell, count in naive.tally(cells).items() if count > 3}
    on_sheet = [f"xs12_{encode(group & cells)}" for group in naive.islands(cells | crowded)]
    assert sorted(on_sheet) == sorted(codes(twelve))


def test_an_empty_selection_still_works(twelve):
    nothing = twelve.where(text="no such figure")
    assert (nothing.cells, nothing[:10], nothing.sheet().count()) == (12, [], 0)
    assert nothing.where(kind="strict", text="x").csv() == "cells,kind,apgcode,symmetry,name\n"
