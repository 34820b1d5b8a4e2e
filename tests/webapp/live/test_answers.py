"""Every command is answered, and long work of any kind can be cancelled."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.serving import until
from webapp.worlds.life.world import LifeWorld


@pytest.fixture
def tab(server):
    tab = server.visitor().open()
    tab.do("pause")
    return tab


@pytest.mark.parametrize(
    "command", [{"type": "nonsense"}, {"type": "rule", "rule": "B9"}, {"type": "seek", "time": -1}]
)
def test_a_refused_command_gets_a_problem_and_a_frame_on_a_paused_page(tab, command):
    assert tab.try_to(**command)["handled"] == 2
    assert tab.problem()


def test_a_watchers_command_gets_a_frame_too(server, tab):
    watcher = server.visitor().open(f"/watch/{tab.id}")
    watcher.wait()
    assert watcher.try_to("clear")["status"]["population"] != "0"


def test_a_slow_edit_gives_way_to_cancel_but_not_to_the_next_edit(tab, monkeypatch):
    edit, finishing = LifeWorld.edit, []

    def slow_edit(world, label, board, on_progress, **options):
        until(lambda: on_progress(0.5) or finishing)
        edit(world, label, board, on_progress, **options)

    tab.do("clear")
    monkeypatch.setattr(LifeWorld, "edit", slow_edit)
    tab.send("paint", cells=[[0, 0]], alive=True, stroke=1)
    tab.wait(lambda frame: frame["progress"] is not None)
    assert tab.do("pause")["status"]["population"] == "0"
    for x in 1, 2:
        tab.send("paint", cells=[[x, 0]], alive=True, stroke=x)
    for _ in range(3):
        tab.wait(lambda frame: frame["progress"] is not None)
    finishing.append(True)
    tab.do("step")
    assert tab.rows[0] == [0, 2]
    assert tab.problems.empty()


@pytest.mark.parametrize("path", ["/api/life/{}/identity", "/api/worlds/{}/every-step.csv"])
def test_a_long_request_shows_its_progress_and_is_cancelled_by_its_ticket(server, path):
    visitor = server.visitor()
    tab = visitor.open()
    tab.do("seek", time=900_000)
    with ThreadPoolExecutor(1) as browser:
        asking = browser.submit(visitor.get, path.format(tab.id) + "?job=mine")
        until(lambda: visitor.get("/api/jobs/mine").json()["total"])
        assert not server.visitor().get("/api/jobs/mine").json()["total"]
        visitor.post("/api/jobs/mine/cancel")
        assert asking.result().json() == {"message": "Cancelled."}


def test_every_step_comes_as_csv_up_to_a_limit(server):
    visitor = server.visitor()
    tab = visitor.open()
    tab.do("seek", time=300)
    rows = visitor.get(f"/api/worlds/{tab.id}/every-step.csv").text.split()
    assert (len(rows), rows[1], rows[31], rows[-1]) == (302, "0,36", "30,41", "300,86")
    tab.do("seek", time=10**7)
    assert "at most 1,000,000" in visitor.get(f"/api/worlds/{tab.id}/every-step.csv").text
