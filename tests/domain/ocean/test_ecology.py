"""Food, senses and heredity: the kernel against its twin, and what ecology says must happen."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import InputError
from domain.ocean import (
    PRESETS,
    AddSpecies,
    Ocean,
    Paint,
    PaintPlankton,
    Predator,
    Prey,
    Scenario,
    SetParameter,
    Simulation,
)
from domain.ocean.analysis.equations import fit_equations
from domain.ocean.run.table import replayed_table
from tests.domain.ocean.classes import numbers, passing_on
from tests.domain.ocean.naive import GENES, UNIT, NaiveOcean
from tests.domain.ocean.test_inheritance import METHODS

CHAIN = PRESETS["food-chain"].scenario
SELECTION = PRESETS["natural-selection"].scenario

OPTIONAL = {
    "gain": st.sampled_from([0, 2.5, 6]),
    "breed_above": st.sampled_from([0, 3, 7.5]),
    "dodge": st.sampled_from([0, 0.3, 1]),
    "sight": st.sampled_from([0, 0.5, 2, 3.5, 8]),
    "attention": st.sampled_from([0, 0.6, 1]),
    "speed": st.sampled_from([1, 1.5, 3]),
    **{f"{gene}_cost": st.sampled_from([0, 0.07]) for gene in GENES},
    "evolves": st.lists(st.sampled_from([*GENES])),
    "mutation": st.sampled_from([0, 0.05, 1]),
}


@st.composite
def ecologies(draw):
    width, height = (draw(st.sampled_from([3, 6, 7, 8, 13, 19])) for _ in "xy")
    species = {"stone": {"count": draw(st.integers(0, 1))}}
    for name, share in ("prey", 4), ("predator", 9), ("super_predator", 30):
        count = draw(st.sampled_from([1, 1 + width * height // share]))
        traits = draw(st.fixed_dictionaries({}, optional=OPTIONAL))
        species[name] = traits | {"count": count, "breed_every": 3}
    species["super_predator"]["eats"] = ["predator", "super_predator"]
    return Scenario(
        width=width,
        height=height,
        edges=draw(st.sampled_from(["walls", "wrap"])),
        neighbours=draw(st.sampled_from([4, 8])),
        plankton={"regrow_after": draw(st.sampled_from([0, 1, 5]))},
        species=species,
    )


@settings(max_examples=200)
@given(ecologies(), st.integers(0, 999))
def test_the_compiled_loop_equals_the_naive_model(scenario, seed):
    fast, naive = Simulation(scenario, seed), NaiveOcean(scenario, seed)
    for steps in 0, 1, 4, 8:
        fast.advance(steps, keep_going=True)
        for _ in range(steps):
            naive.step()
        assert str(fast) == str(naive)
        assert fast.plankton == [*naive.bare.values()].count(0)
    for thing in (each for each in naive.things if each.genes):
        seen = fast.inspect(*thing.at)
        assert (seen.energy or 0) == thing.energy / UNIT
        assert all(value == thing.genes[gene] / UNIT for gene, value in seen.traits)
    for name, own in fast.means.items():
        for gene, mean in own.items():
            values = [each.genes[gene] / UNIT for each in naive.things if each.name == name]
            assert mean == (pytest.approx(np.mean(values), abs=1e-4) if values else None)


@settings(max_examples=60)
@given(ecologies(), st.sets(st.sampled_from(METHODS), min_size=1))
def test_python_classes_that_only_call_super_follow_the_same_rules(scenario, methods):
    def story(prey, predator):
        geometry = {"edges": scenario.edges, "neighbours": scenario.neighbours}
        ocean = Ocean(
            scenario.width, scenario.height, 1, **geometry, regrow_after=scenario.regrow_after
        )
        for kind in prey, predator:
            species = scenario.species[kind.species]
            ocean.add(kind, species.count, **species.settings)
        return numbers(ocean.run(12, keep_going=True)), str(ocean), ocean.plankton, ocean.means

    assert story(passing_on(Prey, *methods), passing_on(Predator, *methods)) == story(
        Prey, Predator
    )


def test_traits_in_a_class_are_the_species_and_those_that_evolve_are_each_fishs_own():
    class Grazer(Prey):
        gain, dodge, evolves, speed = 4, 0.25, ("dodge",), 2

    ocean = Ocean(9, 9, seed=1, regrow_after=5)
    one, other = ocean.place(Grazer, 0, 0), ocean.place(Grazer, 5, 5)
    one.dodge, one.energy = 0.75, 20
    assert (one.dodge, other.dodge, one.energy, ocean.means) == (
        0.75,
        0.25,
        20,
        {"grazer": {"dodge": 0.5}},
    )
    assert ocean.plankton == sum(ocean[x, y].plankton for x in range(9) for y in range(9))
    with pytest.raises(AttributeError, match="belongs to the species"):
        one.speed = 3
    with pytest.raises(InputError, match="dodge: must be from 0 to 1"):
        one.dodge = 2
    assert numbers(Simulation.from_ocean(ocean).run(20)) == numbers(ocean.run(20))


# ----- Ecology. `test_presets` holds the cascade, enrichment, exclusion and selection. -----


def test_a_neutral_trait_drifts_neither_way_and_a_costly_one_is_lost():
    def mean_dodge(seed, **settings):
        keys = {"predator.count": 0, "prey.dodge": 0.5, "prey.mutation": 0.02, "prey.count": 300}
        small = {"width": 40, "height": 30, "prey.dodge_cost": settings.get("cost", 0)}
        (run := Simulation(SELECTION.with_settings(keys | small), seed)).advance(400)
        return run.means["prey"]["dodge"]

    neutral = [mean_dodge(seed) for seed in range(60)]
    assert np.std(neutral) > 0.005
    assert abs(np.mean(neutral) - 0.5) < 3 * np.std(neutral) / np.sqrt(60)
    assert np.mean([mean_dodge(seed, cost=1) for seed in range(10)]) < 0.45


def test_a_neutral_variants_mean_share_stays_where_it_began():
    twins = {"herring.based_on": "prey", "herring.count": 50, "prey.count": 150}
    small = CHAIN.with_settings(twins | {"predator.count": 0, "width": 40, "height": 30})
    runs = [Simulation(small, seed) for seed in range(150)]
    shares = [run.advance(200) and run.populations for run in runs]
    shares = [each["herring"] / (each["herring"] + each["prey"]) for each in shares]
    assert np.std(shares) > 0.05
    assert np.mean(shares) == pytest.approx(0.25, abs=3 * np.std(shares) / np.sqrt(150))


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize(("watcher", "others"), [("S", "f"), ("f", "S")])
@pytest.mark.parametrize("away", [2, 5])
def test_sight_favours_no_direction(neighbours, watcher, others, away):
    """One fish, with four others at the same distance on every side."""
    cells = np.full((15, 15), ".")
    cells[7, 7], cells[[7, 7, 7 - away, 7 + away], [7 - away, 7 + away, 7, 7]] = watcher, others
    own = "predator" if watcher == "S" else "prey"
    species = {name: {"lifespan": 9999, "breed_every": 9999} for name in ("prey", "predator")}
    species[own]["sight"] = 6
    picture = "\n".join(map("".join, cells))
    scenario, moves = Scenario(map=picture, neighbours=neighbours, species=species), Counter()
    for seed in range(500):
        fish = (run := Simulation(scenario, seed)).inspect(7, 7).id
        run.advance()
        if seen := run.find(fish):
            moves[seen.x - 7, seen.y - 7] += 1
    for (dx, dy), count in [*moves.items()]:
        for image in (-dx, dy), (dx, -dy), (dy, dx):
            assert abs(count - moves[image]) <= 4 * np.sqrt(count + moves[image])


def test_a_hunter_closes_in_and_its_food_flees():
    def gap_after_two_steps(seed, **sight):
        species = {
            name: {"sight": sight.get(name, 0), "lifespan": 999, "breed_every": 999}
            for name in ("prey", "predator")
        }
        run = Simulation(
            Scenario(width=31, height=31, species=species).with_settings(
                {"prey.count": 0, "predator.count": 0}
            ),
            seed,
        )
        run.apply(Paint(species="prey", cells=[(12, 15)]))
        run.apply(Paint(species="predator", cells=[(18, 15)]))
        assert run.inspect(18, 15).sees == (("prey", -6, 0),) * ("predator" in sight)
        run.advance(2)
        return np.ptp(np.argwhere(run.map), axis=0).max()

    blind, hunted, fleeing = (
        np.mean([gap_after_two_steps(seed, **sight) for seed in range(30)])
        for sight in ({}, {"predator": 8}, {"prey": 8})
    )
    assert hunted + 1.5 < blind < fleeing - 1.5


def test_with_energy_and_no_food_everyone_starves():
    eager = {"gain": 50, "breed_every": 1, "lifespan": 9999, "speed": 3}
    scenario = Scenario(
        width=30, height=30, species={"prey": eager, "predator": eager | {"eats": []}}
    )
    history = (run := Simulation(scenario, seed=1)).advance(102, keep_going=True)
    assert run.populations == {"prey": 0, "predator": 0}
    assert history.deaths["hunger"]["prey"].sum() > scenario.species["prey"].count
    assert "prey.gain" in dict(scenario.warnings())


# ----- Settings, changes and files -----


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("prey.dodge", 1.5, "prey.dodge: must be from 0 to 1, not 1.5"),
        ("prey.dodge", "0,5", "with a point"),
        ("prey.gain", "nan", "prey.gain: must be from 0 to 1,000"),
        ("prey.speed", 0, "prey.speed: must be from 1 to 3"),
        ("prey.sight", True, "prey.sight: must be a number"),
        ("prey.evolves", "lifespan", "prey.evolves: can list only dodge, sight, speed"),
        ("stone.gain", 1, "a kind of stone has no such trait"),
        ("plankton.regrow_after", -1, "plankton.regrow_after: must be from 0 to 10,000"),
        ("plankton.regrow", 5, "did you mean regrow_after"),
        ("plankton.count", 5, "goes under"),
    ],
)
def test_a_bad_value_is_refused_by_name(key, value, cause):
    with pytest.raises(InputError, match=cause):
        CHAIN.with_setting(key, value)


def test_a_file_has_only_the_traits_that_are_on_and_reads_back_the_same():
    assert "gain" not in PRESETS["oscillation"].scenario.to_toml()
    scenario = CHAIN.with_settings({"cod.based_on": "prey", "cod.gain": 0, "prey.sight": 1.125})
    assert Scenario.from_toml(scenario.to_toml()) == scenario
    assert scenario.with_setting("prey.dodge", 1).species["cod"].dodge == 0
    assert Scenario.from_toml("[Plankton]\n[species.prey]\nEvolves = 'Speed'").regrow_after == 20


def test_a_species_called_plankton_keeps_its_meaning_beside_the_layer():
    scenario = CHAIN.with_settings({"plankton.based_on": "prey", "plankton.count": 7})
    run = Simulation(scenario.with_setting("plankton.regrow_after", 9), seed=1)
    run.apply(SetParameter(key="plankton.lifespan", value=3))
    run.apply(SetParameter(key="plankton.regrow_after", value=8))
    assert (run.populations["plankton"], run.scenario.regrow_after) == (7, 8)
    frame = run.advance(1).to_frame()
    assert frame["plankton"][1] < 20 < 2000 < frame["plankton (layer)"][1]


def eventful():
    run = Simulation(PRESETS["classroom"].scenario, seed=1)
    for change in [
        SetParameter(key="prey.gain", value=6),
        SetParameter(key="plankton.regrow_after", value=4),
        SetParameter(key="prey.evolves", value=["sight", "dodge"]),
        PaintPlankton(cells=[(1, 1), (2, 1)], bare=True),
        SetParameter(key="prey.evolves", value=["dodge"]),
        AddSpecies(name="cod", settings={"based_on": "prey", "count": 5, "evolves": "speed"}),
    ]:
        run.advance(3)
        run.apply(change)
    run.advance(5)
    return run


def test_live_changes_are_replayed_rewound_saved_and_tabled():
    run = eventful()
    header, *rows = map(list, replayed_table(run.recording(), lambda _: None))
    assert header[-4:] == ["plankton", "prey_dodge_mean", "prey_sight_mean", "cod_speed_mean"]
    assert rows[6][-4:] == [0, None, None, None]
    assert rows[-1][-4:] == [
        run.plankton,
        run.means["prey"]["dodge"],
        None,
        run.means["cod"]["speed"],
    ]
    twins = [
        Simulation.from_bytes(run.to_bytes()),
        Simulation.from_toml(run.to_toml()),
        run.rewound(10),
    ]
    run.advance(7)
    for twin in twins:
        twin.advance(run.step - twin.step)
        assert (str(twin), twin.plankton, twin.means) == (str(run), run.plankton, run.means)


@pytest.mark.parametrize("sample", ["format_3.npz", "format_4.npz"])
def test_a_stored_sample_still_continues(sample):
    saved, run = Simulation.from_bytes(Path(__file__).with_name(sample).read_bytes()), eventful()
    assert numbers(saved.advance(30)) == numbers(run.advance(30))
    assert (saved.plankton, saved.means) == (run.plankton, run.means)


def test_a_painted_cell_is_bare_for_just_so_many_steps_and_a_slider_leaves_evolved_fish_alone():
    run = Simulation(Scenario(width=1, height=1, plankton={"regrow_after": 3}), seed=1)
    run.apply(PaintPlankton(cells=[(0, 0)], bare=True))
    assert run.advance(4).plankton.tolist() == [0, 0, 1, 1]
    (run := Simulation(SELECTION, seed=1)).advance(100)
    evolved = run.means
    run.apply(SetParameter(key="prey.dodge", value=0.9))
    assert run.means == evolved
    run.apply(SetParameter(key="prey.evolves", value=[]))
    assert set(run.trait_map("prey", "dodge")[run.map == 1].tolist()) == {np.float32(0.9)}
    with pytest.raises(InputError, match="has no plankton"):
        Simulation(Scenario()).apply(PaintPlankton(cells=[(0, 0)]))


# ----- The equations -----


def test_the_equations_predict_the_default_oceans_period():
    (run := Simulation(PRESETS["oscillation"].scenario, seed=1)).advance(100)
    assert run.equations is None
    run.advance(1900)
    fit = run.equations
    assert (fit.fault, fit.last_step, fit.curve[-1][0]) == (None, 2000, 2000)
    assert [fit.period, fit.measured_period] == pytest.approx([85, 85], abs=6)
    run.apply(Paint(species="predator", cells=[(0, 0)]))
    run.advance(400)
    assert run.equations.first_step == 2101


def test_a_fit_finds_the_rates_of_the_equations_themselves_and_doubts_noise():
    x, y, counts = 3000.0, 900.0, []
    for _ in range(1000 * 50):
        x, y = x + x * (0.06 - 1e-4 * y) / 50, y + y * (2e-5 * x - 0.09) / 50
        counts.append((x, y))
    fit = fit_equations(np.array(counts[::50]).round(), 1000, 90)
    assert (fit.a, fit.b, fit.c, fit.m) == pytest.approx((0.06, 1e-4, 2e-5, 0.09), rel=0.02)
    assert (fit.fault, fit.curve[-1][1]) == (None, pytest.approx(counts[-50][0], rel=0.06))
    assert "far apart" in fit_equations(np.array(counts[::50]), 1000, 40).fault
    noise = np.random.default_rng(1).poisson(500, (1000, 2))
    assert fit_equations(noise, 1000, None).fault
