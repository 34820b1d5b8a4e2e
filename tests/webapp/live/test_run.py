"""The machinery that all worlds share, through real sockets."""

import pytest

from domain.game_of_life import Board
from tests.serving import VIEW, until
from webapp.limits import Limits
from webapp.live.server.frame_channel import MOST_UNACKNOWLEDGED
from webapp.worlds.life.world import LifeWorld

EVERYWHERE = {"x": -200, "y": -200, "width": 400, "height": 400}


def test_a_page_opens_playing_and_obeys_pause_step_and_play(server):
    tab = server.visitor().open()
    tab.wait(lambda frame: frame["playing"] and int(frame["time"]) > 1)
    paused_at = int(tab.do("pause")["time"])
    assert int(tab.do("step")["time"]) == paused_at + 1
    assert not tab.frame["playing"]
    tab.do("play")
    tab.wait(lambda frame: int(frame["time"]) > paused_at + 2)
    assert [row[0] for row in tab.rows] == list(range(tab.time + 1))


def test_two_visitors_have_separate_worlds(server):
    first, second = server.visitor().open(), server.visitor().open()
    assert first.do("clear")["status"]["population"] == "0"
    assert second.do("step")["status"]["population"] != "0"


def test_a_run_without_a_viewer_stops_computing_and_is_found_again(server):
    visitor = server.visitor()
    tab = visitor.open()
    tab.do("speed", speed=None)
    tab.close()
    run = server.run(tab.id)
    until(lambda: not run.viewers.by_number)
    times = {run.read(lambda world: world.time).result() for _ in range(50)}
    assert len(times) == 1
    again = visitor.open(f"/life/{tab.id}")
    again.wait(lambda frame: int(frame["time"]) > max(times))
    assert again.frame["speed"] is None


def test_a_stalled_page_gets_two_frames_while_the_run_goes_on(server):
    visitor = server.visitor()
    tab = visitor.open()
    stalled = visitor.open(f"/life/{tab.id}", acknowledges=False)
    until(lambda: stalled.frames.qsize() == MOST_UNACKNOWLEDGED)
    start = int(tab.do("speed", speed=200)["time"])
    tab.wait(lambda frame: int(frame["time"]) > start + 50)
    assert stalled.frames.qsize() == MOST_UNACKNOWLEDGED
    stalled.socket.emit("ack")
    stalled.wait(lambda frame: int(frame["time"]) > start + 50)
    assert len(stalled.rows) == stalled.time + 1


def test_an_exception_in_a_run_reaches_the_page_and_the_run_survives(server, monkeypatch):
    tab = server.visitor().open()
    tab.wait()
    with monkeypatch.context() as patch:
        patch.setattr(LifeWorld, "advance", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in tab.problem()
        tab.wait(lambda frame: not frame["playing"])
    before = tab.time
    assert int(tab.do("step")["time"]) == before + 1


def test_a_long_jump_shows_progress_lets_others_run_and_can_be_cancelled(server):
    tab, other = server.visitor().open(), server.visitor().open()
    tab.do("clear")
    tab.do("rule", rule="B34/S34")  # it grows for ever, in chaos
    population = tab.do("fill", area=EVERYWHERE, density=0.4, seed=1)["status"]["population"]
    tab.send("seek", time=str(10**15))
    tab.wait(lambda frame: frame["progress"] is not None)
    assert not other.do("step")["playing"]
    tab.socket.emit("look", VIEW | {"shrink": 1})
    tab.wait(lambda frame: frame["picture"]["shrink"] == 1)
    frame = tab.do("pause")
    assert (frame["time"], frame["progress"]) == ("0", None)
    assert frame["status"]["population"] == population


def test_what_long_work_arrives_at_is_saved(server, monkeypatch):
    tab, storage, seek = server.visitor().open(), server.services.storage, LifeWorld.seek
    tab.do("pause")

    def saved():
        return storage.content(storage.item(tab.id))

    def seek_after_a_save(world, time, on_progress, stroke):
        until(lambda: on_progress(0.5) or not saved().playing)
        seek(world, time, on_progress)

    monkeypatch.setattr(LifeWorld, "seek", seek_after_a_save)
    tab.do("seek", time=777)
    until(lambda: LifeWorld.from_bytes(saved().state, 2**26).time == 777)


def test_a_picture_that_fails_troubles_only_its_own_viewer(server, monkeypatch):
    visitor, picture = server.visitor(), LifeWorld.picture
    monkeypatch.setattr(LifeWorld, "picture", lambda w, view: 1 / view.x and picture(w, view))
    tab = visitor.open()
    assert "ZeroDivisionError" in visitor.open(f"/watch/{tab.id}", VIEW | {"x": 0}).problem()
    assert tab.do("speed", speed=5)["playing"]


def test_a_pattern_that_outgrows_the_memory_cap_leaves_the_last_good_board(serve):
    tab = serve(limits=Limits(world_memory_mb=1)).visitor().open()
    tab.do("clear")
    tab.do("rule", rule="B34/S34")
    tab.do("fill", area=EVERYWHERE, density=0.4, seed=1)
    before = Board(*tab.cells)
    tab.try_to("seek", time=10**6)
    assert "memory cap" in tab.problem()
    assert (tab.time, Board(*tab.cells)) == (0, before)
    assert tab.do("step")["time"] == "1"


@pytest.mark.parametrize("path", ["/life/{}", "/watch/{}"])
def test_a_watcher_sees_the_same_run_and_cannot_change_it(serve, path):
    server = serve(shared=True)
    owner = server.visitor().open()
    owner.do("clear")
    stranger = server.visitor()
    watcher = stranger.open(path.format(owner.id), {"x": 0, "y": 0, "width": 2, "height": 2})
    owner.do("paint", cells=[[1, 1], [5, 5]], alive=True, stroke=1)
    watcher.wait(lambda frame: frame["status"]["population"] == "2")
    assert watcher.cells == {(1, 1)}
    watcher.send("clear")
    assert "only watching" in watcher.problem()
    assert len(server.services.runs) == 1

    copy = stranger.open(stranger.post(f"/api/items/{owner.id}/copy").json()["address"])
    assert copy.do("paint", cells=[[0, 0]], alive=True, stroke=1)["status"]["population"] == "3"
    assert owner.do("pause")["status"]["population"] == "2"


def test_a_handout_starts_everyone_on_the_world_as_it_was(serve):
    server = serve(shared=True)
    teacher = server.visitor()
    tab = teacher.open()
    tab.do("clear")
    tab.do("paint", cells=[[1, 1]], alive=True, stroke=1)
    link = teacher.post(f"/api/items/{tab.id}/handout").json()["address"]
    tab.do("clear")
    for pupil in range(2):
        own = server.visitor().open(link)
        own.do("paint", cells=[[pupil, 9]], alive=True, stroke=1)
        assert own.cells == {(1, 1), (pupil, 9)}


def test_a_run_whose_only_page_has_stalled_waits_for_it(server, monkeypatch):
    monkeypatch.setattr("webapp.live.worker.viewer.STALLED_AFTER_SECONDS", 0)
    tab = server.visitor().open(acknowledges=False)
    tab.send("speed", speed=None)
    run = server.run(tab.id)
    until(lambda: tab.frames.qsize() == MOST_UNACKNOWLEDGED)
    times = {run.read(lambda world: world.time).result() for _ in range(50)}
    assert len(times) == 1
    tab.acknowledges = True
    tab.socket.emit("ack")
    tab.wait(lambda frame: int(frame["time"]) > max(times) + 5)
