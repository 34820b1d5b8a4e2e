"""Which species died and when; and the absent are never called alive, nor dead."""

from pathlib import Path

import pytest

from domain.errors import InputError
from domain.ocean import PRESETS, Ocean, Paint, Scenario, Simulation
from domain.ocean.run.losses import describe_losses

CLASSROOM = PRESETS["classroom"].scenario
MAYFLY = {"based_on": "prey", "lifespan": 15, "breed_every": 99, "count": 200}


def with_mayflies():
    run = Simulation(CLASSROOM, 1)
    run.apply({"type": "add_species", "name": "mayfly", "settings": MAYFLY, "eaten_by": []})
    return run


def test_a_species_is_told_to_the_step_though_its_group_lives():
    run = with_mayflies()
    history = run.advance(100)
    step = history.populations["mayfly"].tolist().index(0) + 1
    assert (run.extinct_at, history.losses) == ({"mayfly": step}, ((step, "mayfly"),))
    assert describe_losses(run) == [f"Mayfly died out at step {step}."]
    assert (run.step, run.extinctions) == (100, ())


def test_a_death_survives_renaming_saving_and_rewinding_and_ends_with_a_return():
    run = with_mayflies()
    run.advance(300)
    run.apply({"type": "edit_species", "name": "mayfly", "rename": "gnat"})
    assert Simulation.from_bytes(run.to_bytes()).extinct_at == run.extinct_at == {"gnat": 30}
    assert (run.rewound(260).extinct_at, run.rewound(15).extinct_at) == ({"mayfly": 30}, {})
    run.apply(Paint(species="gnat", cells=[(0, 0)]))
    assert run.extinct_at == {}


def test_both_groups_are_named_when_both_are_dead():
    run = Simulation(PRESETS["prey-die"].scenario, 1)
    run.advance(1000, keep_going=True)
    prey, predators = (gone.step for gone in run.extinctions)
    assert describe_losses(run) == [
        f"Prey died out at step {prey}.",
        f"Predator died out at step {predators}.",
    ]


def test_a_species_that_is_removed_did_not_die():
    run = Simulation(CLASSROOM, 1)
    run.apply({"type": "remove_species", "name": "predator"})
    assert (run.extinctions, run.extinct_at) == ((), {})
    assert describe_losses(run) == ["There are no predators."]


@pytest.mark.parametrize(
    ("counts", "outcome", "words"),
    [
        ({"prey.count": 0, "predator.count": 0}, "empty", ["There are no creatures."]),
        ({"predator.count": 0}, "steady", ["There are no predators."]),
        ({"super_predator.count": 0}, "undecided", ["Super predator is absent."]),
    ],
)
def test_the_absent_are_told(counts, outcome, words):
    run = Simulation(CLASSROOM.with_settings(counts), 1)
    run.advance(300)
    assert (run.verdict.outcome, describe_losses(run)) == (outcome, words)
    assert (run.extinct_at, len(run.absent)) == ({}, len(counts))


def test_an_ocean_of_no_species_is_empty():
    assert Simulation(Scenario(), 1).verdict.outcome == "empty"


def test_a_simulation_needs_a_scenario():
    with pytest.raises(InputError, match=r"needs a Scenario.*not this Ocean"):
        Simulation(Ocean(5, 5))


def test_the_stored_sample_of_format_2_tells_of_its_dead():
    run = Simulation.from_bytes(Path(__file__).with_name("format_2.npz").read_bytes())
    run.advance(10)
    live = with_mayflies()
    live.advance(50)
    assert (str(run), run.extinct_at, run.log) == (str(live), {"mayfly": 30}, live.log)
