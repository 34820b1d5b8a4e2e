import pytest

from domain.ocean import Coral, Predator, Prey, Scenario, Stone, SuperPredator
from domain.ocean.scenario.traits import OFF
from domain.ocean.scripting.declarations import checked_traits

HUNTING = ("lifespan", "breed_every", "starve_after", "fed_for", "eats")
DEFAULTS = {
    Stone: {"symbol": "#", "colour": "#8a9099"},
    Coral: {"symbol": "*", "colour": "#12a58c", "shelters": ("prey",)},
    Prey: {"symbol": "f", "colour": "#e69f00", "lifespan": 25, "breed_every": 4},
    Predator: {"symbol": "S", "colour": "#e0245e"}
    | dict(zip(HUNTING, (40, 12, 5, 2, ("prey",)), strict=True)),
    SuperPredator: {"symbol": "O", "colour": "#8f63ff"}
    | dict(zip(HUNTING, (120, 40, 30, 2, ("predator",)), strict=True)),
}


@pytest.mark.parametrize("kind", DEFAULTS)
def test_a_class_and_a_scenario_have_the_same_defaults(kind):
    species = Scenario.from_dict({"species": {kind.species: {}}}).species[kind.species]
    in_a_scenario = species.model_dump(exclude_none=True, exclude={"based_on", "count"})
    assert (
        checked_traits(kind, {})
        == in_a_scenario
        == DEFAULTS[kind] | (OFF if issubclass(kind, Prey) else {})
    )


def test_a_scenario_does_not_depend_on_the_classes(monkeypatch):
    monkeypatch.setattr(Prey, "lifespan", 3)
    assert Scenario.from_dict({"species": {"prey": {}}}).species["prey"].lifespan == 25
