from dataclasses import replace
from pathlib import Path

import pytest

from domain.errors import InputError
from domain.ocean import PRESETS, LoggedChange, Recording, Scenario, Simulation, Sweep, parse_change
from domain.ocean.run.restart import restarted

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.toml"))
POND = Scenario.from_toml("width = 4\nheight = 1\n[species.prey]\ncount = 1\n[species.stone]")
COD = {"type": "add_species", "name": "cod", "settings": {"based_on": "prey", "count": 1}}


def recorded(*changes):
    """The changes are so far apart that a replay would never end."""
    log = [LoggedChange(10**10 * n, parse_change(each), "") for n, each in enumerate(changes, 1)]
    return Recording(POND, 5, 10**12, log)


def paint(species, *columns):
    return {"type": "paint", "species": species, "cells": [[x, 0] for x in columns]}


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_the_rules_are_those_that_a_replay_ends_with(path):
    recording = Recording.from_toml(path.read_bytes())
    replay = Simulation.from_recording(recording)
    replay.rewind(recording.steps)
    unpainted = {"map": None, "plankton_map": None}
    assert restarted(recording).to_dict() | unpainted == replay.scenario.to_dict() | unpainted


def test_painting_follows_its_species_through_new_names_and_symbols():
    scenario = restarted(
        recorded(
            COD,
            paint("cod", 0),
            paint("stone", 3),
            {"type": "edit_species", "name": "cod", "rename": "ling", "settings": {"count": 1}},
            {"type": "set", "key": "Ling.Symbol", "value": "L"},
        )
    )
    assert (scenario.map, scenario.species["ling"].count, scenario.seed) == ("L..#", 1, 5)


def test_a_removed_species_takes_its_painting_with_it():
    changes = COD, paint("cod", 0), {"type": "remove_species", "name": "cod"}, COD
    assert restarted(recorded(*changes)).map is None


def test_creatures_painted_long_ago_leave_room_for_a_new_species():
    changes = paint("prey", 0, 1, 2, 3), COD, paint(None, 0, 1)
    assert restarted(recorded(*changes)).map == "..ff"


def test_a_run_without_changes_is_its_scenario():
    assert restarted(replace(recorded(), steps=9)) == POND


@pytest.mark.parametrize("wrong", [COD, paint("stone", 9)])
def test_a_change_that_cannot_be_made_is_named(wrong):
    with pytest.raises(InputError, match=r"run\.changes, number 2: "):
        restarted(recorded(COD, wrong))


def test_erasing_takes_nothing_from_the_counts_of_a_restart():
    run = Simulation(PRESETS["classroom"].scenario, seed=1)
    at_the_start = run.populations
    run.advance(100)
    everywhere = [[x, y] for x in range(run.scenario.width) for y in range(run.scenario.height)]
    run.apply(parse_change({"type": "paint", "species": None, "cells": everywhere}))
    run.apply(parse_change(paint("predator", 0, 1)))
    again = Simulation(run.restart_scenario(), seed=1)
    assert again.populations == at_the_start | {"predator": at_the_start["predator"] + 2}


def test_a_rewound_run_keeps_its_later_painting_in_the_names_of_the_present():
    run = Simulation(POND, seed=1)
    run.advance(2, keep_going=True)
    run.apply(parse_change({"type": "edit_species", "name": "stone", "rename": "rock"}))
    run.apply(parse_change(paint("rock", 3)))
    run.rewind(1)
    again = run.restart_scenario()
    assert (again.map, [*again.species]) == ("...#", ["stone", "prey"])


def test_painted_plankton_reaches_a_restart_a_map_and_a_sweep():
    run = Simulation(Scenario(width=4, height=1, plankton={"regrow_after": 50}), seed=1)
    run.apply(parse_change({"type": "paint_plankton", "cells": [[0, 0], [1, 0]], "bare": False}))
    run.apply(parse_change({"type": "paint_plankton", "cells": [[2, 0], [3, 0]], "bare": True}))
    for scenario in run.restart_scenario(), run.painted_scenario():
        reread = Scenario.from_toml(scenario.to_toml())
        assert reread.plankton_map == "++--"
        assert Simulation(reread, seed=9).plankton_map.tolist() == [[True, True, False, False]]
    [row] = Sweep(run.restart_scenario(), {"neighbours": 4}, runs=1, steps=1).rows()
    assert row.measures["plankton_final"] == 2
    assert run.restart_scenario(keep_painting=False).plankton_map is None
