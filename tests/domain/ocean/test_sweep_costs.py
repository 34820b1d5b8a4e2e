"""What a sweep costs besides its runs: planning, sending and memory."""

import gc
import pickle
import random
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from domain.errors import Cancelled, InputError
from domain.ocean import Scenario, Simulation, Sweep
from domain.ocean.sweeps.grid_check import _refusal
from domain.progress import Progress

SPECIES = {"stone": {"symbol": "#", "count": 0}, "prey": {"count": 5}, "predator": {"count": 2}}


def painted(side, **more):
    picture = "\n".join(["#" + "." * (side - 1)] * side)
    return Scenario.from_dict({"map": picture, "species": SPECIES, **more})


def some_values(parameter, chance):
    if parameter["kind"] == "choice":
        return chance.sample(parameter["choices"], 2)
    return chance.sample(range(1, chance.choice([8, 30])), chance.randint(1, 6))


def words_of(error):
    return error and (str(error), error.sentence)


def refusal_of(scenario, axes):
    try:
        Sweep(scenario, axes, runs=1)
    except InputError as error:
        return error
    return None


@pytest.mark.parametrize(
    "scenario",
    [
        painted(5),
        Scenario.from_dict({"width": 4, "height": 5, "edges": "wrap", "species": SPECIES}),
    ],
)
def test_a_plan_is_refused_just_as_if_every_setting_were_tried(scenario):
    chance, refused = random.Random(1), set()
    usual = (each for each in scenario.parameters() if "group" not in each)
    variable = [each for each in usual if each["kind"] in ("number", "choice")]
    for pair in product(variable, repeat=2):
        axes = {each["key"]: some_values(each, chance) for each in pair}
        grid = (dict(zip(axes, at, strict=True)) for at in product(*axes.values()))
        expected = next(filter(None, (_refusal(scenario, each) for each in grid)), None)
        assert words_of(refusal_of(scenario, axes)) == words_of(expected)
        refused.add(bool(expected))
    assert refused == {True, False}


@pytest.mark.parametrize(("side", "is_refused", "most"), [(20, False, 4), (9, True, 30)])
def test_planning_tries_only_a_few_settings(monkeypatch, side, is_refused, most):
    tried, real = [], Scenario.with_settings
    monkeypatch.setattr(Scenario, "with_settings", lambda *given: tried.append(1) or real(*given))
    error = refusal_of(painted(side), {"prey.count": "1:50", "predator.count": "1:50"})
    assert bool(error) == is_refused
    assert 0 < len(tried) <= most


def test_the_pieces_of_a_painted_ocean_are_small_and_give_the_same_rows():
    sizes = []

    class Pickling(ThreadPoolExecutor):
        def submit(self, *call):
            sizes.append(len(sent := pickle.dumps(call)))
            return super().submit(*pickle.loads(sent))

    sweep = Sweep(painted(500), {"prey.count": "7"}, runs=1, steps=2, seed=1)
    with Pickling(1) as executor:
        assert list(sweep.rows(executor)) == list(sweep.rows())
    assert max(sizes) < 5000


def test_a_cancelled_sweep_frees_its_oceans_even_while_its_error_is_kept(monkeypatch):
    progress, engines = Progress(), []

    def cancelling(run, steps):
        engines.append(weakref.ref(run._state.engine))
        progress.cancel.set()

    monkeypatch.setattr(Simulation, "advance", cancelling)
    gc.disable()
    try:
        with pytest.raises(Cancelled) as kept:
            list(Sweep(painted(9), {"prey.count": "1:4"}).rows(progress=progress))
        assert kept.tb
        assert {engine() for engine in engines} == {None}
    finally:
        gc.enable()
