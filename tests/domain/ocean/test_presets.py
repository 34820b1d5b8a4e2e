import pytest

from domain.ocean import DEFAULT_PRESET, PRESETS, SetParameter, Simulation
from tests.domain.ocean.claims import does_what_it_says


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_does_what_it_says(name):
    assert all(does_what_it_says(name, seed) for seed in range(2))


@pytest.mark.parametrize(("starve_after", "losses"), [(10, {0}), (30, {3, 4})])
def test_the_default_oceans_prey_die_out_only_when_predators_fast_for_long(starve_after, losses):
    runs = [Simulation(PRESETS[DEFAULT_PRESET].scenario, seed) for seed in range(4)]
    for run in runs:
        run.advance(300)
        run.apply(SetParameter(key="predator.starve_after", value=starve_after))
        run.advance(1000)
    assert sum("prey" in run.extinct_at for run in runs) in losses
