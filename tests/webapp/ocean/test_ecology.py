import pytest

from domain.ocean import PRESETS, Simulation
from tests.webapp.ocean.test_world import STORED
from tests.webapp.ocean.worlds import CAP, do, everything, ignore, slide
from tests.webapp.world_machine import whole_table
from webapp.worlds.ocean.world import OceanWorld


def evolving():
    scenario = PRESETS["arms-race"].scenario.with_setting("title", "My own")
    world = OceanWorld(CAP, Simulation(scenario, seed=1))
    world.advance(5, ignore)
    do(world, "alter", change={"type": "paint_plankton", "cells": [[0, 0]], "bare": True})
    slide(world, "predator.evolves", [])
    world.advance(5, ignore)
    do(world, "alter", change={"type": "edit_species", "name": "prey", "rename": "Cod"})
    world.advance(5, ignore)
    return world


def test_the_charts_table_is_the_replayed_one_and_survives_a_save():
    world = evolving()
    charted, replayed = ([*map(list, table)] for table in (world.table(), whole_table(world)))
    assert [dict(zip(charted[0], row, strict=True)) for row in charted[1:]] == [
        dict(zip(replayed[0], row, strict=True)) for row in replayed[1:]
    ]
    assert charted[0][-4:] == [
        "plankton",
        "prey_dodge_mean",
        "predator_speed_mean",
        "cod_dodge_mean",
    ]
    assert everything(OceanWorld.from_bytes(world.to_bytes(), CAP)) == everything(world)
    [cod] = (line for line in world.setup()["lines"] if line["name"] == "cod")
    assert [span["until"] for span in cod["spans"] if "mean dodge" in span["columns"]] == [10, None]


def test_a_stored_chart_of_version_2_has_its_plankton_and_means():
    saved = OceanWorld.from_bytes((STORED / "ocean-2-ecology.npz").read_bytes(), CAP)
    (heading, *rows), (same_heading, *exact) = saved.table(), evolving().table()
    assert heading == same_heading
    assert rows == [pytest.approx(row, abs=1e-4) for row in exact]


def test_painted_plankton_is_kept_by_a_restart_and_defaults_are_those_it_began_with():
    world = evolving()
    do(world, "restart", seed=1)
    assert not world.simulation.plankton_map[0, 0]
    assert world.setup()["painted"]
    before = everything(world)
    do(world, "defaults")
    assert world.simulation.scenario.species["predator"].evolves == ("speed",)
    do(world, "undo")
    assert everything(world) == before


def test_a_food_preset_is_its_own_default_and_ending_evolution_can_be_undone():
    world = OceanWorld(CAP, Simulation(PRESETS["arms-race"].scenario, seed=1))
    world.advance(30, ignore)
    start, evolved = world.simulation.scenario, world.simulation.means
    slide(world, "prey.evolves", [])
    [notice] = world.status()["notices"]
    do(world, "undo", entry=notice["entry"])
    assert (notice["text"], world.simulation.means) == (
        "Every prey has the same dodge again.",
        evolved,
    )
    slide(world, "plankton.regrow_after", 0)
    slide(world, "prey.lifespan", 5)
    do(world, "defaults")
    assert world.simulation.scenario == start
