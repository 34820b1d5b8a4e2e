import hashlib
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from domain.errors import Cancelled, InputError
from domain.game_of_life import (
    Rule,
    RuleExplodes,
    SoupSearch,
    dumps,
    object_census,
    search_soups,
    soup_of,
)
from domain.game_of_life.analysis.soups import batch
from domain.game_of_life.analysis.soups import search as search_module
from domain.game_of_life.analysis.soups import tally as tally_module
from domain.game_of_life.analysis.soups.tally import SoupTally
from domain.game_of_life.analysis.symmetry import CLASSES, symmetry_of
from domain.progress import CancelFlag, Progress
from tests.domain.game_of_life.naive_census import census_long_after

# What apgsearch 5.2, by Adam P. Goucher, finds in the soups k_tide0, k_tide1 and k_tide3.
BY_APGSEARCH = {
    0: {"xp2_7": 4, "xs6_696": 2, "xs4_33": 2},
    1: {"xs5_253": 2, "xp2_7": 2, "xs4_33": 1},
    3: {"xs4_33": 5, "xp2_7": 5, "xs6_696": 4, "xs7_2596": 1, "xs5_253": 1, "xq4_153": 1},
}


def censuses(numbers, rule="Life", symmetry="C1"):
    bitmaps = SoupSearch("k_tide", 1, rule, symmetry).bitmaps(numbers)
    return batch.run_batch(0, bitmaps, Rule.parse(rule), CancelFlag()).censuses()


def test_a_soup_is_the_bits_of_its_seeds_hash():
    digest = hashlib.sha256("naïve".encode()).digest()
    bits = ((j, k) for j in range(32) for k in range(8) if digest[j] >> 7 - k & 1)
    assert set(soup_of("naïve")) == {(8 * (j % 2) + k, j // 2) for j, k in bits}


@pytest.mark.parametrize("name", CLASSES)
def test_a_soup_has_the_symmetry_that_was_asked_for(name):
    assert symmetry_of(soup_of("a", symmetry=name.lower())).name == name


def test_the_first_soups_leave_what_apgsearch_finds():
    found = censuses(range(4))
    assert {number: found[number] for number in BY_APGSEARCH} == BY_APGSEARCH


def test_the_kernel_agrees_with_the_naive_census():
    expected = [census_long_after(soup_of(f"k_tide{number}")) for number in range(612, 626)]
    assert censuses(range(612, 626)) == expected


@pytest.mark.parametrize(
    ("rule", "symmetry", "count"),
    [
        ("Life", "C1", 600),
        ("Life", "D8_1", 40),
        ("Life", "C2_4", 60),
        ("B36/S125", "C1", 300),
        ("tlife", "C1", 40),
    ],
)
def test_the_kernel_agrees_with_the_general_census(rule, symmetry, count):
    soups = (soup_of(f"k_tide{number}", rule, symmetry) for number in range(count))
    assert censuses(range(count), rule, symmetry) == [object_census(s).counts() for s in soups]


@pytest.mark.parametrize(
    ("number", "find"),
    [
        (9346, "xp15_4r4z4r4"),
        (101687, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),  # beside a beacon
        (649393, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
    ],
)
def test_a_soup_that_stumps_the_kernel_is_counted_and_upsets_no_other(number, find):
    _, stumping, following = censuses(range(number - 1, number + 2))
    assert (stumping[find], stumping["xs4_33"] > 0) == (1, True)
    assert following == object_census(soup_of(f"k_tide{number + 1}")).counts()


def test_the_kernel_itself_counts_slow_oscillators_and_ships(monkeypatch):
    monkeypatch.delattr(batch, "_general_census")
    found = search_soups("k_tide", 300, "B36/S125").objects
    assert {"xp26_36c", "xp14_23s44", "xq8_2je4"} <= found.keys()


def test_a_full_table_of_shapes_is_begun_afresh(monkeypatch):
    expected = censuses(range(30))
    monkeypatch.setattr(batch, "MOST_SHAPES", batch.MOST_NUMBERS + 3)
    assert censuses(range(10)) + censuses(range(10, 30)) == expected


def test_results_are_the_same_however_the_search_is_split(monkeypatch):
    whole = search_soups("k_tide", 500)
    monkeypatch.setattr(search_module, "SOUPS_IN_A_PIECE", 37)
    with ThreadPoolExecutor(5) as executor:
        assert search_soups("k_tide", 500, executor=executor) == whole
    assert whole.soups == 500
    assert whole.samples["xq4_153"][:3] == ["k_tide2", "k_tide3", "k_tide4"]


@pytest.mark.parametrize("rule", ["Life", "B36/S125"])
def test_the_longest_lived_are_exactly_those(rule):
    ages = {f"r{n}": object_census(soup_of(f"r{n}", rule)).settles_at for n in range(150)}
    oldest = sorted(ages.items(), key=lambda pair: -pair[1])[:10]
    assert search_soups("r", 150, rule).longest_lived == oldest


def test_a_tally_does_not_grow_with_more_of_the_same():
    tallies = (SoupTally(1, {"xs4_33": 2}, {"xs4_33": [n]}, [(n, n % 50)]) for n in range(999))
    total = sum(tallies, SoupTally())
    assert (total.objects, total.samples) == ({"xs4_33": 1998}, {"xs4_33": [0, 1, 2, 3, 4]})
    assert total.longest_lived == [(n, 49) for n in range(49, 800, 50)]


def test_the_largest_search_starts_at_once_and_can_be_cancelled():
    progress = Progress()
    batches = SoupSearch("k_tide", 10**12).batches(10**11, progress=progress)
    assert next(batches).first == 10**11
    progress.cancel.set()
    with pytest.raises(Cancelled):
        list(batches)


@pytest.mark.parametrize("rule", ["Seeds", "Maze"])
def test_a_rule_that_explodes_is_told(rule):
    with pytest.raises(RuleExplodes, match=f"explode in {Rule.parse(rule)}"):
        search_soups("a", 10**9, rule, executor=ThreadPoolExecutor(1))


def test_soups_that_all_die_leave_nothing():
    found = search_soups("a", 20, "B8/S")
    assert (found.soups, found.objects) == (20, {})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("a", 0), "from 1 to"),
        (("a", 1.5), "from 1 to"),
        (("a\nb", 1), "one line"),
        (("a" * 81, 1), "at most 80"),
        (("a", 1, "B3/S23:T9,9"), "endless plane"),
        (("a", 1, "Life", "C3"), "no symmetry"),
    ],
)
def test_a_bad_search_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        SoupSearch(*arguments)


def test_a_search_stops_past_the_most_kinds_and_says_how_many_soups_fit(monkeypatch):
    monkeypatch.setattr(tally_module, "MOST_KINDS", 300)
    with pytest.raises(InputError, match=r"over 300 kinds .* first 250 soups fit"):
        search_soups("r", 500, "B5678/S45678")


def test_a_soup_with_two_diagonals_is_that_of_apgsearch():
    soup = soup_of("k_tide1", symmetry="D4_x1")
    assert (soup.count(), sha256(dumps(soup).encode()).hexdigest()[:12]) == (517, "8268c69c5d8c")
