"""Code is part of its world: it is rewound, saved, replayed, swept and replaced."""

from pathlib import Path

import numpy as np
import pytest

from domain.ocean import (
    DEFAULT_PRESET,
    PRESETS,
    CodeError,
    Scenario,
    Simulation,
    Sweep,
    run_code,
    scenario_of_code,
)
from domain.ocean.sandbox.module import module_of
from tests.domain.ocean.sandbox.texts import EVERYTHING, SHIPPED, cod, small_run

COUNTER = cod("super().live()\nself.turns = getattr(self, 'turns', 0) + 1")


def state_of(run):
    return run.step, run.map.tobytes(), run.to_frame().to_csv(), run.present().to_frame().to_csv()


@pytest.mark.parametrize(
    "copy",
    [
        lambda run: Simulation.from_bytes(run.to_bytes()),
        lambda run: Simulation.from_toml(run.to_toml()),
        lambda run: Simulation.from_snapshot(run.snapshot()),
        lambda run: run.rewound(7),
    ],
    ids=["saved", "downloaded", "a snapshot", "rewound"],
)
def test_a_copy_goes_on_as_the_original_does(copy):
    run = Simulation(scenario_of_code(EVERYTHING), 3)
    run.advance(12)
    twin = copy(run)
    for each in run, twin:
        each.advance(25 - each.step, keep_going=True)
    assert state_of(twin) == state_of(run)


def test_new_code_takes_over_the_living_with_their_attributes():
    run = small_run(COUNTER)
    run.advance(2)
    run_code(run, COUNTER.replace("+ 1", "+ 100"))
    run.advance()
    assert run.to_frame()["turns"].max() == 102


def test_each_step_is_replayed_with_the_code_that_took_it():
    run = Simulation(PRESETS[DEFAULT_PRESET].scenario, 1)
    for code in SHIPPED["schooling"], SHIPPED["schooling"].replace("max(", "min("), COUNTER, "":
        run.advance(2)
        run_code(run, code)
    run.advance(2)
    assert run.scenario.code is None
    assert run.scenario.species.keys() == PRESETS[DEFAULT_PRESET].scenario.species.keys()
    opened = Simulation.from_bytes(run.to_bytes())
    opened.rewind(3)
    assert opened.scenario.code == SHIPPED["schooling"]
    opened.advance(7)
    replay = Simulation.from_toml(run.to_toml())
    replay.advance(10)
    assert state_of(opened) == state_of(replay) == state_of(run)


def test_code_that_is_refused_changes_nothing():
    run = small_run(COUNTER)
    with pytest.raises(CodeError):
        run_code(run, "class")
    assert (run.scenario.code, run.changes_made) == (COUNTER, 0)


def test_a_run_goes_on_once_its_code_is_mended():
    run = small_run(cod("super().live()\nx = 1 / (2 - self.ocean.steps)"))
    with pytest.raises(CodeError):
        run.advance(5)
    run_code(run, COUNTER)
    run.advance(3 - run.step)
    assert run.step == 3


def test_a_scenario_typed_by_hand_takes_its_classes_from_its_code():
    typed = f"width = 9\nheight = 9\ncode = '''\n{COUNTER}'''\n[species.cod]\ncount = 5\n"
    run = Simulation(Scenario.from_toml(typed), 1)
    run.advance()
    assert run.to_frame()["turns"].max() == 1


def test_a_sweep_varies_a_trait_of_the_code():
    scenario = scenario_of_code(SHIPPED["schooling"])
    frame = Sweep(scenario, {"sardine.sociability": "0,1"}, runs=1, steps=5).to_frame()
    assert len(frame) == 2
    assert np.ptp(frame["sardine_mean"]) > 0


def test_a_run_that_was_stored_with_its_code_goes_on_as_it_did():
    run = Simulation.from_bytes(Path(__file__).with_name("format_5.npz").read_bytes())
    for start in 12, 0:
        run.rewind(start)
        run.advance(25 - start, keep_going=True)
        assert run.populations == {"prey": 100, "predator": 27, "adult": 195, "fry": 8, "pike": 82}
        assert run.measures["notes"] == 82


def test_a_stock_species_is_itself_again_when_its_class_has_gone():
    run = Simulation(stock := PRESETS[DEFAULT_PRESET].scenario, 1)
    code = "from tidelife import *\nclass Prey(Prey):\n    lifespan, pluck = 9, Trait(1, 0, 2)\n"
    run_code(run, code + "    mood = State(calm='#00aa00', cross='#aa0000')")
    run.advance(2)
    living = run.populations
    assert run.scenario.value_of("prey.lifespan") == 9
    run_code(run, "")
    assert (run.populations, run.scenario.species) == (living, stock.species)
    run.advance(2)


def test_a_text_that_is_in_use_is_not_compiled_again():
    run = small_run(COUNTER)
    module_of.cache_clear()
    assert module_of(COUNTER) is run._running.python.module
