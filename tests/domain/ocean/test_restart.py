from dataclasses import replace
from pathlib import Path

import pytest

from domain.errors import InputError
from domain.ocean import LoggedChange, Recording, Scenario, Simulation, parse_change
from domain.ocean.run.restart import restart_scenario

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
    unpainted = {"map": None}
    assert (
        restart_scenario(recording).to_dict() | unpainted == replay.scenario.to_dict() | unpainted
    )


def test_painting_follows_its_species_through_new_names_and_symbols():
    scenario = restart_scenario(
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
    assert restart_scenario(recorded(*changes)).map == "...."


def test_creatures_painted_long_ago_leave_room_for_a_new_species():
    changes = paint("prey", 0, 1, 2, 3), COD, paint(None, 0, 1)
    assert restart_scenario(recorded(*changes)).map == "..ff"


def test_a_run_without_changes_is_its_scenario():
    assert restart_scenario(replace(recorded(), steps=9)) == POND


@pytest.mark.parametrize("wrong", [COD, paint("stone", 9)])
def test_a_change_that_cannot_be_made_is_named(wrong):
    with pytest.raises(InputError, match=r"run\.changes, number 2: "):
        restart_scenario(recorded(COD, wrong))
