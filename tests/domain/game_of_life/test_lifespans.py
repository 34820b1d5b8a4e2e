"""A lifespan is counted by cells. The records, and their patterns, are LifeWiki's."""

import numpy as np
import pytest

from domain.game_of_life import SoupSearch, identify, loads, object_census, soup_of
from domain.game_of_life.analysis.objects.populations import periodic_from


@pytest.mark.parametrize(
    ("rle", "lifespan"),
    [
        ("4bob$4b2o$2ob2ob$o!", 7468),  # by Tomas Rokicki
        ("bobo2b$o5b$bo2bob$3b3o!", 3911),  # the switch engine, by Charles Corderman
        ("o10bo$b4o6bo$2b2o7bo$10bob$8bobo!", 23314),  # Blom, by Dean Hickerson
    ],
)
def test_the_famous_lifespans(rle, lifespan):
    board = loads(rle).board
    assert identify(board).settles_at == object_census(board).settles_at == lifespan


@pytest.mark.parametrize("rule", ["Life:T48,48", "Life:P40,40", "B36/S125"])
def test_it_is_the_first_generation_whose_cells_come_again(rule):
    """This holds only for soups that send off no ship, so that the whole board repeats."""
    later_than_the_population = tried = 0
    for seed in range(40):
        board = soup_of(f"cells{seed}").with_rule(rule)
        census = object_census(board)
        if any(code.startswith("xq") for code in census.counts()):
            continue
        life = [board]
        while len(life) < census.settles_at + 200:
            life.append(life[-1].next_generation())
        period = next(lag for lag in range(1, 200) if life[-1 - lag] == life[-1])
        assert census.settles_at == next(n for n, b in enumerate(life) if b == life[n + period])
        populations = np.array([each.count() for each in life])
        later_than_the_population += census.settles_at > periodic_from(populations, period)
        tried += 1
    assert 0 < later_than_the_population < tried


def test_the_records_of_a_search_are_counted_by_cells():
    search = SoupSearch("cells", 25)
    for number in range(25):
        assert search.lifespan(number, 0) == identify(search.soup(number)).settles_at
