"""What an earlier Tidelife stored opens whole. The samples are never made again, only added to."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from domain.game_of_life import Board
from tests.serving import ROOT
from webapp.limits import Limits
from webapp.storage import FILE_NAME, Storage


def install(sample, data_dir):
    data_dir.mkdir()
    shutil.copy(ROOT / "tests" / "webapp" / "stored" / sample, data_dir / FILE_NAME)


def rows_of(data_dir, query):
    with closing(sqlite3.connect(data_dir / FILE_NAME)) as database:
        return database.execute(query).fetchall()


@pytest.fixture
def version_1(data_dir, serve):
    install("database-1.sqlite3", data_dir)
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
        assert server.read(tab.id, lambda world: world.board) == glider.advance(5) | blinker
        assert tab.do("reset")["time"] == "1"
    torus = server.read(ids["Torus"], lambda world: world.board)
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


def test_migrating_version_1_changes_no_row_and_makes_no_draft(data_dir):
    install("database-1.sqlite3", data_dir)
    query = "SELECT * FROM contents, secret JOIN items USING (id) WHERE deleted IS NULL ORDER BY id"
    before = rows_of(data_dir, query)
    Storage(data_dir, Limits()).close()
    assert len(before) >= 5
    assert rows_of(data_dir, query) == [(*row, False, None, None) for row in before]


def test_a_draft_and_a_pupils_copy_of_version_2(data_dir, serve, monkeypatch):
    monkeypatch.setattr("webapp.storage.quota.DRAFT_SECONDS", float("inf"))
    install("database-2.sqlite3", data_dir)
    [(draft,)] = rows_of(data_dir, "SELECT id FROM items WHERE draft")
    server = serve()
    items = {(item.name, item.handout): item for item in server.services.storage.items(None)}
    assert set(items) == {("Homework", True), ("Homework", False), ("Beehive", False)}
    copy = items["Homework", False]
    assert copy.from_handout == items["Homework", True].id
    block = Board((0, 0), (1, 0), (0, 1), (1, 1))
    assert server.read(draft, lambda world: world.board) == block
    assert server.read(copy.id, lambda world: world.board.count()) == 7


def test_a_small_and_a_large_experiment_of_version_3(data_dir, serve):
    shutil.unpack_archive(ROOT / "tests" / "webapp" / "stored" / "database-3.zip", data_dir)
    server = serve()
    large, small = items = server.services.storage.items("ann")
    assert (large.name, small.name) == ("Large", "Small")
    assert rows_of(data_dir, "SELECT item FROM state_files") == [(large.id,)]
    for item in items:
        rows = server.visitor().get(f"/api/experiments/{item.id}/runs.csv").text.split()
        assert [row[:6] for row in rows[1:]] == ["20,1,5", "40,1,5"]


def test_a_lessons_world_of_version_4(data_dir, serve):
    install("database-4.sqlite3", data_dir)
    server = serve()
    [item] = server.services.storage.items(None)
    assert "Ask what it is" in server.visitor().get(f"/life/{item.id}").text
    assert server.read(item.id, lambda world: world.board.count()) == 3


def test_a_class_and_a_lesson_of_version_5(data_dir, serve):
    install("database-5.sqlite3", data_dir)
    server = serve()
    ids = {item.kind: item.id for item in server.services.storage.items(None)}
    teacher = server.visitor()
    assert "How many prey?" in teacher.get(f"/lessons/{ids['lesson']}/sheet").text
    teacher.get(f"/items/{ids['class']}/open")
    table = teacher.get(f"/api/classes/{ids['class']}/answers.csv").content.decode("utf-8-sig")
    assert table.splitlines()[1:] == ["Zoë,41,yes,1,Because"]
    [card] = teacher.get(f"/api/classes/{ids['class']}").json()["pupils"]
    work = teacher.get(f"/api/worlds/{card['world']['id']}/schoolwork").json()
    assert (work["place"], len(work["ticks"]), work["isPaused"]) == (2, 1, True)
    assert server.read(card["world"]["id"], lambda world: world.time) == 3
