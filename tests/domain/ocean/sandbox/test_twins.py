"""The same text gives the same answers in the sandbox as on CPython."""

from collections import Counter

import numpy as np
import pytest

from domain.ocean import Simulation, load_model, scenario_of_code
from tests.domain.ocean.sandbox.programs import compare, in_the_sandbox, on_cpython
from tests.domain.ocean.sandbox.texts import EVERYTHING, SHIPPED, cod
from tests.species_files import forget_species, written


@pytest.fixture(autouse=True)
def _no_species_of_other_tests():
    yield
    forget_species()


def assert_same_runs(folder, text, steps, settings):
    scenarios = load_model(written(folder, text)), scenario_of_code(text)
    theirs, ours = runs = [Simulation(each.with_settings(settings), 5) for each in scenarios]
    expected, history = (run.advance(steps, keep_going=True) for run in runs)
    assert ours.scenario.code == text
    assert ours.step == theirs.step == steps
    assert history.to_frame().equals(expected.to_frame())
    assert np.array_equal(ours.map, theirs.map)
    return theirs, ours


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_species_has_the_same_history(tmp_path, name):
    assert_same_runs(tmp_path, SHIPPED[name], 8, {})


@pytest.mark.parametrize(
    "settings", [{}, {"edges": "walls", "neighbours": 4}, {"pike.speed": 2, "pike.sight": 3}]
)
def test_the_whole_interface_has_the_same_effects(tmp_path, settings):
    theirs, ours = assert_same_runs(tmp_path, EVERYTHING, 40, settings)
    assert np.array_equal(ours.field_map("silt"), theirs.field_map("silt"))
    assert ours.to_frame().equals(theirs.to_frame())


CHAIN = """
class Link:
    def __init__(self):
        self.before = last
last = None
last = Link()
"""


@pytest.mark.parametrize(
    "line",
    [
        "print({}.get(1, default=2))",
        "print([1].pop(index=0))",
        "print(sum([1], start=2), [*enumerate(iterable='a', start=1)])",
        "print(type(1), type(None), f'{type([])}')",
        "print(last.before)",
        "items = [2, 1]; items.sort(key=lambda x: x * len(items)); print(items)",
    ],
)
def test_a_rare_case_prints_the_same_or_fails_in_both(line):
    source = f"{cod('pass')}{CHAIN}def main():\n    {line}\n"
    [(expected, fails)] = on_cpython(source, ["main"])
    [(lines, error)] = in_the_sandbox(source, ["main"])
    assert (lines, bool(error)) == (expected, fails)


def test_generated_programs_print_the_same_or_stop():
    endings = sum(map(compare, range(60)), Counter())
    assert endings["the same answer"] > 0.9 * endings.total()
    assert endings["an error in both"] > 0
