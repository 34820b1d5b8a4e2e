from itertools import product

from domain.ocean import PRESETS, Scenario, Simulation

TRAITS = ("breed_every", "fed_for", "starve_after", "lifespan")


def test_a_hunter_is_warned_of_exactly_when_it_lives_on_without_food():
    for values in product((3, 4, 5), repeat=len(TRAITS)):
        predator = dict(zip(TRAITS, values, strict=True), count=40)
        scenario = Scenario(width=30, height=30, species={"predator": predator})
        (run := Simulation(scenario, seed=1)).advance(100)
        assert bool(scenario.cautions()) == (run.populations["predator"] > 0), predator


def test_a_warning_has_its_key_and_names_the_species():
    species = {"McShark": {"based_on": "predator", "starve_after": 40, "fed_for": 20}}
    [(key, sentence)] = Scenario(species=species).warnings()
    assert key == "mcshark.fed_for"
    assert sentence.startswith("McShark can breed without ever eating")


def test_no_preset_earns_a_warning():
    assert not any(preset.scenario.warnings() for preset in PRESETS.values())
