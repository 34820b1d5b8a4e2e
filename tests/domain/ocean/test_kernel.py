import hashlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.ocean import MODEL_VERSION, PRESETS, Ocean, Paint, Scenario, Simulation
from tests.domain.ocean.naive import NaiveOcean, SplitMix

CREATURES = ["prey", "predator", "super_predator"]
seeds = st.integers(0, 2**53 - 1)


@st.composite
def scenarios(draw):
    edges = draw(st.sampled_from(["walls", "wrap"]))
    width, height = (draw(st.integers(3 if edges == "wrap" else 1, 12)) for _ in "xy")
    names, short = st.lists(st.sampled_from(CREATURES)), st.integers(1, 9)
    prey = {"lifespan": st.integers(1, 30), "breed_every": short}
    hunter = prey | {"starve_after": short, "fed_for": st.integers(0, 4), "eats": names}
    traits = {"stone": {}, "coral": {"shelters": names}, "prey": prey}
    traits |= {"predator": hunter, "super_predator": hunter}
    count = {"count": st.integers(0, width * height // 5)}
    species = {name: draw(st.fixed_dictionaries(own | count)) for name, own in traits.items()}
    neighbours = draw(st.sampled_from([4, 8]))
    return Scenario(width=width, height=height, edges=edges, neighbours=neighbours, species=species)


@settings(max_examples=120)
@given(scenarios(), seeds)
def test_the_compiled_loop_equals_the_naive_model(scenario, seed):
    fast, naive = Simulation(scenario, seed), NaiveOcean(scenario, seed)
    for steps in (0, 1, 1, 5, 15):
        fast.advance(steps, keep_going=True)
        for _ in range(steps):
            naive.step()
        assert str(fast) == str(naive)
    for thing in naive.things:
        seen = fast.inspect(*thing.at)
        assert (seen.age or 0, seen.hunger or 0) == (thing.age, thing.hunger)


def test_an_ocean_large_enough_to_look_ahead_equals_the_naive_model():
    species = {"prey": {"count": 3000}, "predator": {"count": 1500}}
    scenario = Scenario(width=400, height=400, edges="wrap", species=species)
    fast, naive = Simulation(scenario, 1), NaiveOcean(scenario, 1)
    fast.advance(3)
    for _ in range(3):
        naive.step()
    assert str(fast) == str(naive)


@settings(max_examples=50)
@given(scenarios(), seeds)
def test_births_less_deaths_is_the_change_and_each_object_has_its_own_cell(scenario, seed):
    run = Simulation(scenario, seed)
    start, history = run.populations, run.advance(25, keep_going=True)
    for name, counts in history.populations.items():
        deaths = sum(cause[name] for cause in history.deaths.values())
        assert (np.diff(counts, prepend=start[name]) == history.births[name] - deaths).all()
    for code, name in run.legend.items():
        assert (run.map == code).sum() == run.populations.get(name, scenario.species[name].count)
    sightings = [run.inspect(x, y) for y, x in np.argwhere(run.map).tolist()]
    assert [[seen.y, seen.x] for seen in sightings] == np.argwhere(run.map).tolist()
    assert len({seen.id for seen in sightings}) == len(sightings)


def test_the_generator_is_splitmix64():
    reference, random = SplitMix(0), Ocean(1, 1, seed=0).random
    assert SplitMix(0).next() == 0xE220A8397B1DCDAF
    assert [random.randrange(2**32) for _ in range(9)] == [reference.next() >> 32 for _ in range(9)]


def test_the_pinned_history_of_this_model_version():
    run = Simulation(PRESETS["oscillation"].scenario, seed=1)
    run.advance(1000)
    digest = hashlib.sha256(str(run).encode()).hexdigest()[:16]
    assert (MODEL_VERSION, run.populations, digest) == (
        1,
        {"prey": 4707, "predator": 455},
        "757a453783504784",
    )


def test_two_identical_species_fare_equally():
    """The share's standard error is 1.1%. With one twin first in the list, it would be 98%."""
    twin = {"based_on": "prey", "count": 30, "breed_every": 1}
    twins = {"first": twin, "second": twin}
    scenario, wins = Scenario(width=10, height=10, species=twins), []
    for seed in range(2000):
        run = Simulation(scenario, seed)
        run.advance(40)
        wins.append(np.sign(run.populations["first"] - run.populations["second"]))
    assert abs(np.mean(wins) / 2) < 0.03


def test_painted_creatures_are_mixed_into_the_list():
    """Of two predators beside one prey, the one that acts first eats it."""
    scenario = Scenario(map="Sf.", species={"prey": {"lifespan": 10_000}, "predator": {}})
    painted_ate = 0
    for seed in range(300):
        run = Simulation(scenario, seed)
        run.apply(Paint(species="predator", cells=[(2, 0)]))
        painted = run.inspect(2, 0).id
        run.advance(1)
        painted_ate += run.inspect(1, 0).id == painted
    assert 120 < painted_ate < 180
