from contextlib import closing

import pytest
from click.testing import CliRunner

from domain.ocean import Scenario, Simulation
from tests.serving import Visitor, server_process, until
from tests.webapp.ocean.worlds import CAP, eventful, everything, ignore
from webapp.cli.ocean import ocean
from webapp.limits import Limits
from webapp.storage import Storage
from webapp.worlds.ocean.world import OceanWorld


def with_eventful_run(visitor):
    """A paused tab on the recording of `eventful`, played to its end."""
    tab = visitor.open("/ocean")
    tab.do("pause")
    opened = visitor.post(f"/api/ocean/{tab.id}/open", eventful().simulation.to_toml())
    assert opened.json() == {"steps": 60}
    for _ in range(60):
        tab.send("step")
    tab.wait(lambda frame: frame["handled"] >= tab.sent)
    return tab


@pytest.fixture
def visitor(server):
    return server.visitor()


def test_a_downloaded_run_gives_the_same_numbers_on_the_command_line(visitor):
    tab = with_eventful_run(visitor)
    tab.do("alter", change={"type": "paint", "species": "prey", "cells": [[1, 1], [2, 1]]})
    tab.do("step")
    run = visitor.get(f"/api/ocean/{tab.id}/run.toml").text
    replay = CliRunner().invoke(ocean, ["run", "-", "--csv", "-"], input=run)
    chart = visitor.get(f"/api/worlds/{tab.id}/chart.csv").text.splitlines()
    assert replay.stdout.splitlines() == chart
    assert len(chart) == 63


def test_a_scenario_downloads_with_or_without_the_map(visitor):
    tab = with_eventful_run(visitor)
    plain, painted = (
        Scenario.from_toml(visitor.get(f"/api/ocean/{tab.id}/{what}.toml").text)
        for what in ("scenario", "map")
    )
    assert plain.map is None
    assert plain.species["herring"].count == 10
    assert str(Simulation(painted)) == str(eventful().simulation)


def test_a_mistake_in_a_file_gives_the_key_and_loses_nothing(visitor, server):
    tab = with_eventful_run(visitor)
    answer = visitor.post(f"/api/ocean/{tab.id}/open", "[species.prey]\nlifspan = 3")
    assert answer.status_code == 400
    assert answer.json()["message"] == "prey.lifspan: did you mean lifespan?"
    assert server.read(tab.id, everything) == everything(eventful())


def test_on_a_shared_server_others_download_but_change_nothing(serve):
    server = serve(shared=True)
    home, other = f"/api/ocean/{server.visitor().open('/ocean').id}", server.visitor()
    assert other.get(f"{home}/run.toml").ok
    assert other.post(f"{home}/open", "[species.prey]").status_code == 403
    removal = {"change": {"type": "remove_species", "name": "prey"}}
    assert other.post(f"{home}/change", json=removal).status_code == 403


def test_after_a_killed_server_the_run_continues_exactly(data_dir, serve):
    with server_process(data_dir) as process, closing(Visitor(process.url)) as visitor:
        world_id = with_eventful_run(visitor).id
        until(lambda: saved_step(data_dir, world_id) == 60)
        process.kill()
    run, undisturbed = serve().run(world_id), eventful()
    run.read(lambda world: world.advance(50, ignore)).result()
    undisturbed.advance(50, ignore)
    assert run.read(everything).result() == everything(undisturbed)


def saved_step(data_dir, world_id):
    with closing(Storage(data_dir, Limits())) as disk:
        state = disk.content(disk.item(world_id)).state
    return state and OceanWorld.from_bytes(state, CAP).time
