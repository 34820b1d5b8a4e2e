"""Whatever a world waits for can come about."""

import threading

from domain.ocean import Simulation
from tests.serving import until
from webapp.limits import MB, Limits, Refused
from webapp.live.worker import long_work
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean.starts import preset
from webapp.worlds.ocean.world import OceanWorld


def test_a_world_that_grows_on_the_loop_gets_the_room_of_an_unwatched_one(serve, monkeypatch):
    server = serve(limits=Limits(memory_mb_each=40), workers=1)
    visitor = server.visitor()
    unwatched, growing = visitor.open(), visitor.open("/ocean")
    unwatched.wait()
    leaving = server.handle(unwatched.id)
    unwatched.close()
    until(lambda: leaving.at_rest)
    advance = OceanWorld.advance

    def grow_on_the_loop(world, *arguments):
        if threading.current_thread().name == "turns":
            world.reserve(30 * MB)
        return advance(world, *arguments)

    monkeypatch.setattr(OceanWorld, "advance", grow_on_the_loop)
    until(leaving.ended.is_set)
    now = int(growing.do("play")["time"])
    growing.wait(lambda frame: int(frame["time"]) > now + 2)
    assert growing.problems.empty()


def test_a_file_is_opened_to_the_end_though_its_page_has_gone(server, monkeypatch):
    monkeypatch.setattr(long_work, "PATIENCE_SECONDS", 0)
    open_at_once = LifeWorld.open

    def open_with_progress(world, label, pattern, on_progress):
        on_progress(0.5)
        open_at_once(world, label, pattern, on_progress)

    monkeypatch.setattr(LifeWorld, "open", open_with_progress)
    visitor = server.visitor()
    world_id = visitor.get("/life").url.rpartition("/")[2]
    assert visitor.post(f"/api/life/{world_id}/open", "x = 2, y = 2\n2o$2o!").ok
    assert visitor.open(f"/life/{world_id}").wait()["status"]["population"] == "4"


def test_an_ocean_at_the_limit_can_be_cleared_and_brought_back(serve):
    server = serve(limits=Limits(memory_mb_each=120))
    tab, memory = server.visitor().open("/ocean"), server.services.memory
    tab.do("pause")
    full = tab.do("restart", settings={"width": 700, "height": 700}, seed=1)["status"]
    owner = server.handle(tab.id).item.owner
    until(lambda: memory.left(owner) > 90 * MB)
    memory.reserve("another world", owner, memory.left(owner))
    assert tab.do("clear")["status"]["undoes"] == "the clearing"
    assert tab.do("undo")["status"]["populations"] == full["populations"]
    assert tab.problems.empty()


def test_an_ocean_is_not_paused_for_the_worst_that_a_whole_batch_could_grow():
    scenario = preset("classroom").with_settings({"width": 700, "height": 700, "predator.count": 0})
    world, refusals = OceanWorld(120 * MB, Simulation(scenario, seed=1)), []

    def reserve(needed):
        if needed > 16 * MB:
            refusals.append(needed)
            raise Refused("No room.")

    world.reserve = reserve
    world.advance(12, lambda _: None)
    assert (world.time, len(refusals)) == (12, 1)
