import pytest

from domain.game_of_life import Orientation, identify, loads
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.library import CLASSICS

LATE = 2**15
CATEGORIES = {"still life": "still-life", "oscillator": "oscillator", "spaceship": "spaceship"}


def populations(board, start, step, count):
    later = board.advance(start)
    return [later.advance(step * n).count() for n in range(count)]


@pytest.mark.parametrize("classic", CLASSICS.values(), ids=CLASSICS)
def test_each_classic_does_what_its_entry_claims(classic):
    board = classic.pattern().board
    match classic.claims:
        case {"period": period, "displacement": [dx, dy]}:
            found = identify(board)
            assert (found.kind, found.settles_at) == (CATEGORIES[classic.category], 0)
            assert (found.period, found.displacement) == (period, (dx, dy))
            assert found.name in (classic.name, f"{classic.name} 1")
        case {"dies_at": end}:
            assert board.advance(end - 1)
            assert not board.advance(end)
            assert identify(board).name == classic.name
        case {"lifespan": lifespan, "population": population}:
            assert set(populations(board, lifespan, 2, 20)) == {population}
            found = identify(board.oriented(Orientation.TURN_LEFT))
            assert (found.settles_at, found.name) == (lifespan, classic.name)
            assert set(populations(board, lifespan - 2, 1, 2)) != {population}
        case {"growth_period": period, "growth": growth}:
            first, *later = populations(board, LATE, period, 4)
            assert later == [first + growth, first + 2 * growth, first + 3 * growth]
            assert growth > 0
            found = identify(board)
            assert (found.kind, period % found.period) == (classic.category, 0)
            assert (found.name, found.growth) == (classic.name, "linear")
            emitted = sum(each.number * loads(each.apgcode).board.count() for each in found.objects)
            assert emitted * (period // found.period) == pytest.approx(growth, abs=2)  # a beacon
        case {"quadratic": True}:
            once, twice = populations(board, LATE, LATE, 2)
            assert twice / once == pytest.approx(4, rel=0.1)
            found = identify(board)
            assert (found.name, found.growth) == (classic.name, "quadratic")
            assert "its growth is quadratic" in found.describe()
        case _:
            pytest.fail("a claim that nothing confirms")


def test_the_library_is_broad():
    assert len(CLASSICS) >= 40
    categories = {classic.category for classic in CLASSICS.values()}
    assert categories == {*CATEGORIES, "gun", "puffer", "methuselah", "grower"}


def test_each_name_belongs_to_a_canonical_apgcode():
    codes = [code for n, code in enumerate(NAMES) if len(code) < 32 or n % 8 == 0]  # long is slow
    assert [code for code in codes if identify(loads(code).board).apgcode != code] == []


def test_gospers_gun_is_known_at_any_time_but_not_with_other_cells():
    gun = CLASSICS["gosper-glider-gun"].pattern().board
    assert identify(gun.advance(217).oriented(Orientation.TRANSPOSE)).name == "Gosper glider gun"
    assert identify(gun | loads("2o$2o!").board.shifted(-9, -9)).name == "Period-30 glider gun"
    assert identify(gun.with_rule("B3/S238")).name is None
