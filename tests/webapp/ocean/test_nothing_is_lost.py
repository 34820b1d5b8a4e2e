"""Two actions in a row: what the Ocean says stays true, and what was done stays done."""

from pathlib import Path

import pytest

from domain.errors import Cancelled, InputError
from domain.ocean import LoggedChange, Recording, SetParameter, Simulation
from tests.webapp.ocean.worlds import (
    CAP,
    add_herring,
    classroom,
    do,
    eventful,
    everything,
    ignore,
    paint,
    slide,
)
from tests.webapp.world_machine import cancelling_after, whole_table
from webapp.processes.sealed import Sealed
from webapp.worlds.ocean.commands import Open
from webapp.worlds.ocean.world import OceanWorld

STORED = Path(__file__).parent.parent / "stored"


@pytest.fixture
def world():
    return classroom()


def alter(world, type, **fields):
    do(world, "alter", change={"type": type, **fields})


def lines(world):
    """Each line's label and numbers, as the page puts them together."""

    def value(spans, row):
        held = (s for s in spans if s["after"] < row[0] <= (s["until"] or row[0]))
        return next((row[span["columns"]["population"]] for span in held), None)

    rows = world.series.rows
    return {
        line["label"]: [value(line["spans"], row) for row in rows]
        for line in world.setup()["lines"]
    }


def test_a_line_survives_renaming_and_removal(world):
    unchanged = classroom()
    unchanged.advance(40, ignore)
    world.advance(20, ignore)
    alter(world, "edit_species", name="prey", rename="McCod")
    world.advance(20, ignore)
    alter(world, "remove_species", name="predator")
    world.advance(2, ignore)
    assert lines(world)["McCod"][:41] == lines(unchanged)["Prey"]
    assert lines(world)["Predator"] == [*lines(unchanged)["Predator"], None, None]
    assert (world.setup()["losses"], world.status()["stopped"]) == (["There are no predators."], "")
    do(world, "seek", time=5)
    assert [*lines(world)] == ["Prey", "Predator"]


def test_going_back_into_a_thinned_stretch_measures_what_leads_up_to_it(world):
    do(world, "go_to", time=20_000)
    assert world.series.is_whole(15_001, 20_000)
    assert not world.series.is_whole(3000, 3100)
    do(world, "seek", time=4000)
    assert world.series.is_whole(3001, 4000)
    assert world.series.is_whole(15_001, 20_000)
    heading, *whole = whole_table(world)
    assert len(whole) == 20_001
    assert all(row == heading or row == whole[row[0]] for row in world.table())


def test_a_cancelled_jump_changes_nothing(world):
    before = everything(world)
    with pytest.raises(Cancelled):
        world.go_to(10**9, cancelling_after(3))
    assert (everything(world), world.simulation.furthest_step) == (before, 0)


def test_bring_it_back_keeps_the_slider_that_was_moved_since(world):
    add_herring(world)
    world.advance(5, ignore)
    herring = world.status()["populations"]["herring"]
    alter(world, "remove_species", name="herring")
    (notice,) = world.status()["notices"]
    world.advance(5, ignore)
    slide(world, "prey.lifespan", 60)
    do(world, "undo", entry=notice["entry"])
    assert (notice["text"], world.status()["notices"]) == ("Removed herring.", [])
    assert world.status()["populations"]["herring"] == herring
    assert world.simulation.scenario.species["prey"].lifespan == 60
    do(world, "undo")
    assert (world.time, "herring" in world.status()["populations"]) == (10, False)


def test_two_species_are_brought_back_one_after_the_other(world):
    add_herring(world)
    for name in "herring", "predator":
        world.advance(5, ignore)
        alter(world, "remove_species", name=name)
    for notice in world.status()["notices"]:
        do(world, "undo", entry=notice["entry"])
    assert {*world.status()["populations"]} == {"prey", "predator", "herring"}
    assert world.status()["notices"] == []


def test_bring_it_back_after_a_rewind_keeps_the_slider_too(world):
    world.advance(5, ignore)
    alter(world, "remove_species", name="predator")
    (notice,) = world.status()["notices"]
    slide(world, "prey.lifespan", 60)
    do(world, "seek", time=2)
    do(world, "undo", entry=notice["entry"])
    assert (world.time, "predator" in world.status()["populations"]) == (5, True)
    assert world.simulation.scenario.species["prey"].lifespan == 60


def test_bring_it_back_says_when_the_name_has_been_taken(world):
    add_herring(world)
    alter(world, "remove_species", name="herring")
    (notice,) = world.status()["notices"]
    add_herring(world)
    before = everything(world)
    with pytest.raises(InputError, match="already a species called Herring"):
        do(world, "undo", entry=notice["entry"])
    assert everything(world) == before


def test_go_back_returns_to_the_ocean_that_a_file_replaced():
    world = eventful()
    before = everything(world)
    Open(recording=Sealed(Recording(classroom().simulation.origin))).apply(world, ignore)
    (notice,) = world.status()["notices"]
    slide(world, "prey.lifespan", 60)
    do(world, "undo", entry=notice["entry"])
    assert notice["text"].endswith("without your painting and Herring.")
    assert everything(world) == before


def test_go_back_tells_of_the_later_work_that_goes_with_it_and_offers_that_again():
    world = eventful()
    Open(recording=Sealed(Recording(classroom().simulation.origin))).apply(world, ignore)
    (opened,) = world.status()["notices"]
    alter(world, "remove_species", name="predator")
    later = everything(world)
    do(world, "undo", entry=opened["entry"])
    (notice,) = world.status()["notices"]
    assert notice["text"] == "What came after that was taken back with it."
    do(world, "undo", entry=notice["entry"])
    assert everything(world) == later


def test_reset_goes_back_after_a_rewind_and_can_be_undone_and_redone():
    world = eventful()
    end = everything(world)
    do(world, "reset")
    reset = everything(world)
    do(world, "undo")
    assert everything(world) == end
    do(world, "redo")
    assert everything(world) == reset
    do(world, "seek", time=25)
    do(world, "reset")
    assert (world.time, world.series.end) == (20, 30)


@pytest.mark.parametrize(
    "change",
    [
        {"type": "edit_species", "name": "Prey", "settings": {"lifespan": 44}},
        {"type": "set", "key": "edges", "value": "walls"},
        {"type": "paint", "species": "stone", "cells": [(0, 0)]},
    ],
    ids=lambda change: change["type"],
)
def test_a_change_that_changes_nothing_keeps_the_future(change):
    world = eventful()
    do(world, "seek", time=5)
    entries = [*world.undo_stack.past]
    do(world, "alter", change=change)
    assert (world.series.end, len(world.simulation.log)) == (60, 4)
    assert world.undo_stack.past == entries


def test_a_recorded_run_stops_at_its_end_even_after_a_reload(world):
    world.open(Recording.from_toml(eventful().simulation.to_toml()))
    world = OceanWorld.from_bytes(world.to_bytes(), CAP)
    assert not world.advance(1000, ignore)
    assert (world.time, world.status()["stopped"]) == (60, "The recorded run ends here.")
    assert {"time": 60, "label": "The recorded run ends here."} in world.setup()["marks"]
    assert world.advance(5, ignore)


def test_a_stroke_and_its_undo_read_none_of_a_long_log(world, monkeypatch):
    change = SetParameter(key="prey.lifespan", value=44)
    log = [LoggedChange(1, change, "")] * 20_000
    world.open(Recording(world.simulation.origin, 1, 1, log))
    monkeypatch.setattr("domain.ocean.run.log.Log.__iter__", lambda _: 1 / 0)
    paint(world, "stone", (0, 0), (1, 0), (2, 0))
    do(world, "undo")
    assert len(world.simulation.paged_log) == 20_000


def with_species_coming_and_going():
    world = classroom()
    add_herring(world)
    orca = {"based_on": "predator", "count": 3, "eats": [], "starve_after": 4, "lifespan": 10_000}
    alter(world, "add_species", name="orca", settings=orca)
    world.advance(20, ignore)
    alter(world, "edit_species", name="prey", rename="cod")
    world.advance(10, ignore)
    alter(world, "remove_species", name="herring")
    world.advance(10, ignore)
    return world


@pytest.mark.parametrize("version", [1, 2])
def test_the_sample_of_each_version_has_all_its_lines_and_its_dead(version):
    saved = OceanWorld.from_bytes((STORED / f"ocean-{version}-species.npz").read_bytes(), CAP)
    live = with_species_coming_and_going()
    assert (everything(saved), lines(saved)) == (everything(live), lines(live))
    assert saved.setup()["marks"] == live.setup()["marks"]
    assert saved.setup()["losses"] == ["Orca died out at step 5."]
    assert Simulation.from_toml(saved.simulation.to_toml()).log == live.simulation.log
