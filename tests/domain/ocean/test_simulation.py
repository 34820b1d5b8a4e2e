import random
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from domain.errors import Cancelled, InputError
from domain.ocean import PRESETS, Extinction, Paint, Scenario, Simulation
from domain.ocean.run import timeline
from tests.domain.ocean.mutations import mutated_texts, mutated_values

CLASSROOM = PRESETS["classroom"].scenario
HERRING = {"based_on": "prey", "count": 20, "colour": "#f0e442"}
CHANGES = [
    (0, {"type": "set", "key": "prey.lifespan", "value": 50}),
    (10, {"type": "add_species", "name": "Herring", "settings": HERRING, "eaten_by": ["predator"]}),
    (10, {"type": "paint", "species": "herring", "cells": [[0, 0], [1, 0], [1, 0]]}),
    (20, {"type": "edit_species", "name": "herring", "settings": {"symbol": "x"}, "rename": "cod"}),
    (250, {"type": "paint", "cells": [[3, 3], [4, 4]]}),
    (250, {"type": "set", "key": "edges", "value": "wrap"}),
    (260, {"type": "remove_species", "name": "cod"}),
]


def eventful(until=600, changes=CHANGES):
    run = Simulation(CLASSROOM, 3)
    for step, change in changes:
        if step <= until:
            run.advance(step - run.step, keep_going=True)
            run.apply(change)
    run.advance(until - run.step, keep_going=True)
    return run


def looks(run):
    return run.step, run.map.tobytes(), run.legend, run.scenario, run.verdict, run.populations


def test_a_run_stops_at_each_extinction_and_can_go_on():
    run = Simulation(PRESETS["prey-die"].scenario, 1)
    history = run.advance(1000)
    assert history.extinctions == (Extinction(len(history), "prey"),)
    assert history.populations["prey"][-2] > history.populations["prey"][-1] == 0
    assert run.advance(1000).extinctions[0].reason == f"The last predator died at step {run.step}."
    assert run.verdict.outcome == "prey-extinct"
    whole = Simulation(run.origin, 1).advance(300, keep_going=True)
    assert (len(whole), whole.extinctions) == (300, run.extinctions)


def test_deaths_are_told_by_cause():
    species = {"stone": {}, "prey": {"lifespan": 9999}, "predator": {"lifespan": 9999}}
    species["mayfly"] = {"based_on": "prey", "lifespan": 1}
    history = Simulation(Scenario(map="S#Sf#m", species=species), 1).advance(2, keep_going=True)
    assert history.deaths["eaten"]["prey"].tolist() == [1, 0]
    assert history.deaths["age"]["mayfly"].tolist() == [0, 1]
    alone = Simulation(Scenario(map="S", species=species), 1).advance(99)
    assert alone.deaths["hunger"]["predator"].tolist() == [0, 0, 0, 0, 0, 1]


def test_a_group_that_is_painted_back_is_no_longer_extinct():
    run = Simulation(CLASSROOM, 1)
    run.apply(Paint(species="predator", cells=[(x, y) for x in range(50) for y in range(20)]))
    assert (run.verdict.outcome, run.extinct_at) == ("prey-extinct", {"prey": 0})
    run.apply(Paint(species="prey", cells=[(x, 0) for x in range(5)]))
    assert (run.verdict.outcome, run.populations["prey"]) == ("undecided", 5)


def test_changes_are_logged_and_diets_are_mended():
    assert [entry.description for entry in eventful().log] == [
        *("Prey lifespan: 50", "Added herring", "Painted herring in 2 cells", "Edited herring"),
        *("Erased 2 cells", "Edges: wrap", "Removed cod"),
    ]
    diets = [eventful(step).scenario.species["predator"].eats for step in (10, 20, 260)]
    assert diets == [("herring", "prey"), ("cod", "prey"), ("prey",)]
    assert str(eventful(20)).count("x") == eventful(20).populations["cod"] > 0


def test_only_a_change_to_the_rules_restarts_the_verdict():
    run = Simulation(CLASSROOM, 1)
    run.advance(2000)
    run.apply({"type": "set", "key": "prey.colour", "value": "#123456"})
    run.apply(Paint(cells=[(0, 0)]))
    assert run.verdict.outcome == "oscillating"
    run.apply({"type": "set", "key": "prey.lifespan", "value": 9})
    assert run.verdict.outcome == "undecided"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "set", "key": "prey.count", "value": 5}, "needs a new ocean"),
        ({"type": "set", "key": "prey.lifspan", "value": 5}, "did you mean lifespan"),
        ({"type": "set", "key": "prey.lifespan", "value": 1.5}, "prey.lifespan: must be a whole"),
        ({"type": "set", "key": "prey.symbol", "value": "S"}, "already stands for"),
        ({"type": "paint", "species": "prey", "cells": [[0, 0], [50, 0]]}, "outside"),
        ({"type": "add_species", "name": "prey"}, "already"),
        ({"type": "add_species", "name": "cod", "settings": HERRING | {"count": 600}}, "not fit"),
        ({"type": "edit_species", "name": "prey", "eaten_by": ["stone"]}, "prey.eaten_by"),
        ({"type": "remove_species", "name": "orca"}, "orca"),
        ({"type": "flood"}, "flood"),
    ],
)
def test_a_refused_change_alters_nothing(change, cause):
    run = eventful(5)
    with pytest.raises(InputError, match=cause):
        run.apply(change)
    run.advance(4)
    assert (looks(run), len(run.log)) == (looks(eventful(9)), 1)


@pytest.mark.parametrize("nth", range(len(CHANGES)))
def test_a_mutated_message_is_refused_or_replays_exactly(nth):
    saved = eventful(CHANGES[nth][0], CHANGES[:nth]).to_bytes()
    for message in mutated_values(CHANGES[nth][1]):
        run = Simulation.from_bytes(saved)
        try:
            run.apply(message)
        except InputError:
            assert looks(run) == looks(Simulation.from_bytes(saved))
        else:
            replay = Simulation.from_toml(run.to_toml())
            replay.rewind(run.step)
            assert looks(replay) == looks(run)


def test_a_full_log_refuses_more(monkeypatch):
    monkeypatch.setattr(timeline, "MAX_LOG_SIZE", 15)
    with pytest.raises(InputError, match="log of changes is full"):
        eventful(10)


def test_rewinding_is_exact_and_keeps_the_future():
    run = eventful()
    for step in (0, 10, 255, 15, 250, 600, 499, 5):
        run.rewind(step)
        assert looks(run) == looks(eventful(step))
    history = run.advance(595, keep_going=True)
    assert looks(run) == looks(eventful())
    assert history.populations["herring"].nonzero()[0].tolist() == list(range(5, 15))


def test_a_change_after_a_rewind_discards_the_old_future():
    run, other = eventful(), (15, {"type": "set", "key": "neighbours", "value": 4})
    run.rewind(15)
    run.apply(other[1])
    with pytest.raises(InputError, match="from 0 to 15"):
        run.rewind(16)
    run.advance(300, keep_going=True)
    run.rewind(300)
    assert looks(run) == looks(eventful(300, [*CHANGES[:3], other]))


def test_a_cancelled_rewind_changes_nothing():
    def cancel(done, total):
        raise Cancelled

    run = eventful()
    with pytest.raises(Cancelled):
        run.rewind(100, cancel)
    assert looks(run) == looks(eventful())


def test_memory_stays_within_its_estimate_on_a_long_run():
    run = Simulation(Scenario(width=10, height=10, species={"prey": {}}), 1)
    for _ in range(10):
        run.advance(5000)
        assert 0 < run.nbytes <= Simulation.estimate_nbytes(run.origin)


def test_a_recorded_run_replays_to_the_same_numbers():
    replay = Simulation.from_toml(eventful().to_toml())
    replay.advance(replay.furthest_step, keep_going=True)
    assert (looks(replay), replay.log) == (looks(eventful()), eventful().log)
    with pytest.raises(InputError, match="from a newer Tidelife"):
        Simulation.from_toml(replay.to_toml().replace("model_version = 1", "model_version = 2"))


def replayed(text):
    try:
        run = Simulation.from_toml(text)
        run.advance(min(run.furthest_step, 20), keep_going=True)
    except InputError:
        return None
    return run


def document_of(text):
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def test_a_mutated_recording_replays_as_it_says_or_is_refused():
    original, kinds = eventful(20), Counter()
    for text in mutated_texts(original.to_toml(), 400):
        run, document = replayed(text), document_of(text)
        if document is None:
            kinds["broken"] += 1
            assert run is None
        elif document == document_of(original.to_toml()):
            kinds["harmless"] += 1
            assert looks(run) == looks(original)
        elif run:
            kinds["another run"] += 1
            assert looks(replayed(run.to_toml())) == looks(run)
            assert (run.seed, run.step) == (document["seed"], min(document["run"]["steps"], 20))
        else:
            kinds["meaningless"] += 1
    assert len(kinds) == 4
    assert min(kinds.values()) >= 5


def test_saved_bytes_continue_exactly_even_after_a_rewind():
    run = eventful()
    run.rewind(100)
    copy = Simulation.from_bytes(run.to_bytes())
    copy.advance(900, keep_going=True)
    assert looks(copy) == looks(eventful(1000))
    copy.rewind(15)
    assert looks(copy) == looks(eventful(15))


def test_the_stored_sample_of_format_1_still_continues():
    run = Simulation.from_bytes(Path(__file__).with_name("format_1.npz").read_bytes())
    run.advance(30)
    assert looks(run) == looks(eventful(50))


def test_damaged_bytes_are_refused_unless_the_damage_is_harmless():
    run, chance = eventful(20), random.Random(1)
    data, refused = run.to_bytes(), 0
    for trial in range(300):
        at = chance.choice([chance.randrange(len(data)), chance.randrange(-300, 200)])
        damaged = bytearray(data)
        damaged[at] ^= chance.randrange(1, 256)
        try:
            assert looks(Simulation.from_bytes(damaged if trial % 9 else data[:at])) == looks(run)
        except InputError:
            refused += 1
    assert refused > 200


def test_an_object_is_found_again_by_its_id_until_it_dies():
    run = Simulation(Scenario(map="S.", species={"predator": {"lifespan": 9999}}), 1)
    before = run.inspect(0, 0)
    run.advance(1)
    now = run.find(before.id)
    assert (now.species, now.x, now.age, now.hunger) == ("predator", 1, before.age + 1, 1)
    run.apply(Paint(cells=[(1, 0)]))
    assert (run.find(before.id), run.inspect(1, 0)) == (None, None)


def test_the_painted_scenario_starts_from_the_present_map():
    run = eventful(30)
    assert str(Simulation(Scenario.from_toml(run.painted_scenario().to_toml()))) == str(run)
