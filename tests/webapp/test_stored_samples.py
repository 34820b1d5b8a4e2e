"""What an earlier Tidelife stored opens whole. The samples are never made again, only added to."""

import shutil

import pytest

from domain.game_of_life import Board
from tests.serving import ROOT
from webapp.storage import FILE_NAME


@pytest.fixture
def version_1(data_dir, serve):
    data_dir.mkdir()
    shutil.copy(ROOT / "tests" / "webapp" / "stored" / "database-1.sqlite3", data_dir / FILE_NAME)
    server = serve()
    items = server.services.storage.items(None)
    return server, {item.name + " handout" * item.handout: item.id for item in items}


def test_life_worlds_and_a_handout_of_version_1(version_1):
    server, ids = version_1
    glider = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2), rule="B36/S23")
    blinker = Board(*((x - 10**20, 0) for x in range(3)))
    for name in "A glider and a far blinker", "A glider and a far blinker handout":
        tab = server.visitor().open(f"/items/{ids[name]}/open")
        tab.wait()
        assert (tab.frame["speed"], tab.rows) == (5, [[0, 5], [1, 8], [5, 8]])
        assert (tab.setup["stride"], tab.setup["about"]["author"]) == (2, "Richard Guy")
        assert server.run(tab.id).ask(lambda world: world.board) == glider.advance(5) | blinker
        assert tab.do("reset")["time"] == "1"
    torus = server.run(ids["Torus"]).ask(lambda world: world.board)
    assert torus == Board((3, 0), (-4, 0), (-3, 0), rule="B3/S23:T8,6")


def test_an_ocean_and_an_experiment_of_version_1(version_1):
    server, ids = version_1
    tab = server.visitor().open(f"/items/{ids['Pond']}/open")
    for _ in range(20):
        tab.do("step")
    assert (len(tab.rows), tab.frame["status"]["populations"]) == (
        27,
        {"prey": 837, "predator": 76},
    )
    rows = server.visitor().get(f"/api/experiments/{ids['Prey lifespan']}/runs.csv").text.split()
    assert [row[:4] for row in rows[1:]] == ["20,1", "40,1", "20,2", "40,2"]
