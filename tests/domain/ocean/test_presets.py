import pytest

from domain.ocean import PRESETS
from tests.domain.ocean.claims import does_what_it_says


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_does_what_it_says(name):
    assert all(does_what_it_says(name, seed) for seed in range(2))
