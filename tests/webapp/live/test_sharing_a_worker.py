"""Many worlds, and many viewers, in one worker."""

import threading

import pytest

from tests.serving import VIEW, until
from webapp.limits import MB, Limits
from webapp.live.worker import viewer
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean.world import OceanWorld

SOUP = {"x": -300, "y": -300, "width": 600, "height": 600}


@pytest.fixture
def server(serve):
    return serve(workers=1)


def test_viewers_with_the_same_window_share_one_encoded_frame(server, monkeypatch):
    owner = server.visitor().open()
    owner.do("pause")
    views = [VIEW] * 5 + [VIEW | {"x": 0}]
    watchers = [server.visitor().open(f"/watch/{owner.id}", view) for view in views]
    for watcher in watchers:
        watcher.wait()
    to_json, encoded = viewer.to_json, []
    monkeypatch.setattr(viewer, "to_json", lambda it: encoded.append(it["time"]) or to_json(it))
    now = owner.do("step")["time"]
    for watcher in watchers:
        watcher.wait(lambda frame: frame["time"] == now)
        assert watcher.rows == owner.rows
    assert encoded == [now] * 3  # the owner's, the five watchers', and the other window's
    assert watchers[4].cells == owner.cells


@pytest.mark.parametrize("slow_part", ["to_bytes", "seek"])
def test_a_slow_save_or_command_holds_up_no_other_world(server, monkeypatch, slow_part):
    slow, other = server.visitor().open("/ocean"), server.visitor().open()
    method, begun, may_end = getattr(OceanWorld, slow_part), threading.Event(), threading.Event()
    monkeypatch.setattr(
        OceanWorld, slow_part, lambda *a: [begun.set(), may_end.wait(), method(*a)][2]
    )
    slow.send("seek", time=0)
    begun.wait()
    now = int(other.do("play")["time"])
    other.wait(lambda frame: int(frame["time"]) > now + 5)
    may_end.set()


def test_a_step_that_turns_out_long_moves_to_a_thread_of_its_own(server, monkeypatch):
    slow, other = server.visitor().open(), server.visitor().open("/ocean")
    slow.wait(lambda frame: int(frame["time"]) > 5)
    monkeypatch.setattr(LifeWorld, "advance", lambda _, __, report: until(lambda: report(0.5)))
    slow.wait(lambda frame: frame["progress"] == 0.5)
    now = int(other.do("play")["time"])
    other.wait(lambda frame: int(frame["time"]) > now + 5)
    assert slow.do("pause")["progress"] is None


def used(server, *tabs):
    return sum(server.read(tab.id, lambda world: world.memory_used) for tab in tabs)


def test_an_ocean_that_would_outgrow_the_limit_pauses_says_why_and_can_go_on_later(serve):
    server = serve(limits=Limits(memory_mb_each=120))
    tab, memory = server.visitor().open("/ocean"), server.services.memory
    tab.do("pause")
    tab.do("restart", settings={"width": 700, "height": 700, "predator.count": 0}, seed=1)
    tab.do("speed", speed=None)
    owner = server.handle(tab.id).item.owner
    until(lambda: memory.left(owner) > 100 * MB)
    memory.reserve("another world", owner, 100 * MB)
    tab.do("play")
    assert tab.problem().startswith("Paused. You have reached the limit of 120 MB of memory.")
    assert not tab.do("speed", speed=None)["playing"]
    assert 8 * MB < used(server, tab) <= 20 * MB
    assert server.visitor().open().do("step")
    memory.release("another world")
    tab.do("play")
    until(lambda: used(server, tab) > 20 * MB)


def test_jumps_share_the_limit_and_an_unwatched_world_gives_its_part_back(serve, monkeypatch):
    server, may_grow, refused = serve(limits=Limits(memory_mb=60)), LifeWorld._may_grow, set()
    monkeypatch.setattr(LifeWorld, "_may_grow", lambda w, size: may_grow(w, size) or refused.add(w))
    tabs = [server.visitor().open() for _ in range(3)]
    for tab in tabs:
        tab.do("pause")
        tab.do("rule", rule="B34/S34")
        tab.do("fill", area=SOUP, density=0.4, seed=1)
    for tab in tabs:
        tab.send("seek", time=10**9)
    until(lambda: len(refused) == len(tabs))
    assert 35 * MB < used(server, *tabs) <= 60 * MB
    assert "limit of 60 MB" in server.visitor().open().problem()
    runs = [server.handle(tab.id) for tab in tabs]
    for tab in tabs:  # all, or a jump that went on could take the room first
        tab.close()
    until(lambda: all(run.at_rest for run in runs))
    assert server.visitor().open().do("step")
