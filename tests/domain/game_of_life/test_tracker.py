from base64 import b64encode

import numpy as np
import pytest

from domain.game_of_life import Rule
from domain.game_of_life.clusters import clusters_of
from domain.game_of_life.engines.program import program_of
from domain.game_of_life.engines.sparse.tracker import NoRoom, Tracker
from tests.domain.game_of_life import naive_families
from tests.domain.game_of_life.naive_census import groups, phases


def scattered(seed, side=40, density=0.3):
    return np.argwhere(np.random.default_rng(seed).random((side, side)) < density) - side // 2


def as_set(cells):
    return set(map(tuple, cells.tolist()))


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S", "B1/S08", "B3678/S34678"])
def test_cells_populations_and_envelope_are_those_of_the_naive_engine(rule):
    rule, cells = Rule.parse(rule), scattered(1)
    far = scattered(2, side=8, density=0.5) + np.array([2**40, -(2**33)])
    cells = np.concatenate([cells, far, scattered(3, side=600, density=0.00005) + 400])
    expected = phases(as_set(cells), rule, 25)
    tracker = Tracker(cells, program_of(rule.transition), 2**26)
    populations = [*tracker.run(4, lambda: None), *tracker.run(20, lambda: None)]
    assert populations == [len(phase) for phase in expected[:-1]]
    assert as_set(tracker.cells()) == expected[-1]
    assert as_set(tracker.envelope()) == set().union(*expected)


@pytest.mark.parametrize("by_exceptions", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_any_table_runs_by_its_exceptions_and_by_this_processors_lookups(seed, by_exceptions):
    table = np.random.default_rng(seed).random(512) < 0.3
    table[0] = False
    rule, cells = Rule.parse(f"MAP{b64encode(np.packbits(table)).decode()}"), scattered(seed)
    program = program_of(rule.transition)
    if by_exceptions:
        program = program._replace(entries=program.entries[:0])
    (tracker := Tracker(cells, program, 2**26)).run(8, lambda: None)
    twin = naive_families.by_table(table.astype(int).tolist())
    expected = naive_families.advance(dict.fromkeys(as_set(cells), 1), twin, 8)
    assert as_set(tracker.cells()) == set(expected)


def test_what_sleeps_is_counted_and_is_woken_by_a_glider():
    beacon = {(60, 60), (61, 60), (60, 61), (63, 63), (62, 63), (63, 62)}
    cells, rule = beacon | {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}, Rule.parse("Life")
    tracker = Tracker(np.array(sorted(cells)), program_of(rule.transition), 2**26)
    assert tracker.run(280, lambda: None).tolist() == list(map(len, phases(cells, rule, 280)))
    assert tracker.work < 70 * 5


def test_it_keeps_to_its_memory():
    tracker = Tracker(scattered(1), program_of(Rule.parse("Seeds").transition), 2**17)
    with pytest.raises(NoRoom):
        tracker.run(1000, lambda: None)


@pytest.mark.parametrize("reach", [1, 2])
@pytest.mark.parametrize("seed", range(5))
def test_clusters_are_those_of_a_flood_fill(seed, reach):
    cells, envelope = scattered(seed, density=0.05), scattered(seed + 9, density=0.05)
    found = {
        frozenset(as_set(each + at))
        for at, each in clusters_of(cells, envelope, Rule.parse("Life"), reach)
    }
    floods = groups(as_set(cells) | as_set(envelope), reach)
    assert found == {frozenset(flood & as_set(cells)) for flood in floods} - {frozenset()}
