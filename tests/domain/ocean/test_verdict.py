from collections import Counter

import numpy as np
import pytest

from domain.ocean import PRESETS, Scenario, Simulation
from domain.ocean.analysis.verdict import classify


@pytest.mark.parametrize(("period", "lag"), [(12, 3), (40, 10), (86, 27), (200, 40)])
def test_noisy_sines_oscillate_with_their_period_and_lag(period, lag):
    random, angle = np.random.default_rng(1), 2 * np.pi / period * np.arange(2000)
    for _ in range(10):
        prey = 5000 + 1000 * np.sin(angle) + random.normal(0, 500, 2000)
        predators = 500 + 100 * np.sin(angle - 2 * np.pi * lag / period)
        verdict = classify(prey, predators + random.normal(0, 50, 2000))
        assert verdict.outcome == "oscillating"
        assert verdict.period == pytest.approx(period, rel=0.02)
        assert verdict.lag == pytest.approx(lag, abs=1 + period / 20)


def outcomes_of_noise(memory, steps):
    """AR(1) noise. The predators copy the prey, which is the case most easily mistaken."""
    noise = np.random.default_rng(2).normal(0, 150, (steps, 100))
    for step in range(1, steps):
        noise[step] += memory * noise[step - 1]
    return Counter(classify(9000 + series, 9000 + series).outcome for series in noise.T)


@pytest.mark.parametrize("memory", [0, 0.5, 0.9])
def test_white_and_red_noise_are_steady(memory):
    assert outcomes_of_noise(memory, 2000)["steady"] >= 95


@pytest.mark.parametrize("memory", [0.95, 0.99, 0.999])
@pytest.mark.parametrize("steps", [400, 1000, 5000])
def test_noise_with_a_long_memory_is_not_a_cycle(memory, steps):
    assert outcomes_of_noise(memory, steps)["oscillating"] <= 2


@pytest.mark.parametrize(("steps", "period"), [(0, 20), (250, 20), (1000, 450)])
def test_too_few_steps_or_cycles_are_undecided(steps, period):
    wave = 5000 + 1000 * np.sin(2 * np.pi / period * np.arange(steps))
    assert classify(wave, wave).outcome == "undecided"


def test_a_few_predators_hanging_on_in_a_full_ocean_are_steady():
    traits = {"count": 100, "lifespan": 20, "breed_every": 19, "starve_after": 2, "fed_for": 0}
    settings = {f"predator.{key}": value for key, value in traits.items()}
    run = Simulation(PRESETS["oscillation"].scenario.with_settings(settings), 1)
    run.advance(1000)
    assert run.verdict.outcome == "steady"


def test_a_group_absent_from_the_start_stops_nothing():
    run = Simulation(Scenario(width=10, height=10, species={"prey": {}}), 1)
    assert (len(run.advance(400)), run.verdict.outcome) == (400, "steady")
