"""Real worker processes, and real kills."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.serving import ROOT, Visitor, server_process, until
from webapp.live.server.run_handle import KEEPS_CRASHING, RESTORED
from webapp.processes.spawn import Spawner

EVERYWHERE = {"x": -200, "y": -200, "width": 400, "height": 400}


@pytest.fixture
def server(serve):
    return serve(spawner=Spawner(), workers=2)


def pid_of(server, tab):
    return server.handle(tab.id).worker.process.pid


def kill_worker_of(server, tab):
    psutil.Process(pid_of(server, tab)).kill()


def wait_until_saved(server, tab):
    storage = server.services.storage
    revision = storage.item(tab.id).revision
    tab.do("pause")
    until(lambda: storage.item(tab.id).revision > revision)
    until(lambda: not storage.content(storage.item(tab.id)).playing)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_start_as_strangers_arrive_and_a_dead_ones_worlds_come_back(server):
    assert server.services.runs.workers.shared == []
    ann, bob, cat = (server.visitor() for _ in range(3))
    tabs = life, ocean, bobs, cats = ann.open(), ann.open("/ocean"), bob.open(), cat.open()
    for tab in tabs:
        tab.wait()
    assert pid_of(server, life) == pid_of(server, ocean) != pid_of(server, bobs)
    assert pid_of(server, bobs) == pid_of(server, cats) != os.getpid()

    life.do("clear")
    life.do("paint", cells=[[1, 1], [2, 2]], alive=True, stroke=1)
    wait_until_saved(server, life)
    others = pid_of(server, bobs)
    kill_worker_of(server, life)
    assert life.problem() == ocean.problem() == RESTORED
    life.do("paint", cells=[[3, 3]], alive=True, stroke=2)
    assert (life.cells, life.rows) == ({(1, 1), (2, 2), (3, 3)}, [[0, 3]])
    step = int(ocean.do("speed", speed=200)["time"])
    ocean.wait(lambda frame: int(frame["time"]) > step + 5)
    assert [row[0] for row in ocean.rows] == [*range(ocean.time + 1)]
    assert bobs.do("step")
    assert (pid_of(server, bobs), bobs.problems.empty()) == (others, True)


def test_a_world_that_keeps_killing_its_worker_is_paused_and_then_left_alone(server):
    visitor = server.visitor()
    tab = visitor.open()
    for plays in True, False:
        tab.wait()
        kill_worker_of(server, tab)
        assert tab.problem() == RESTORED
        assert tab.do("speed", speed=5)["playing"] == plays
        tab.send("speed", speed=5)
    kill_worker_of(server, tab)
    assert tab.problem() == KEEPS_CRASHING
    assert visitor.open(f"/life/{tab.id}").wait()


def test_workers_end_with_a_server_that_is_killed_in_the_middle_of_a_jump(data_dir):
    with server_process(data_dir) as server:
        visitor = Visitor(server.url)
        tab = visitor.open()
        tab.do("rule", rule="B34/S34")
        tab.do("fill", area=EVERYWHERE, density=0.4, seed=1)
        tab.send("seek", time=str(10**15))
        tab.wait(lambda frame: frame["progress"] is not None)
        workers = psutil.Process(server.pid).children()
        server.kill()
        until(lambda: all(map(has_ended, workers)))
        visitor.close()
    assert len(workers) == 2  # and the process that waits for jobs


def test_a_signal_to_every_process_at_once_still_saves(data_dir, serve):
    with server_process(data_dir) as server:
        visitor = Visitor(server.url)
        tab = visitor.open()
        tab.do("clear")
        workers = psutil.Process(server.pid).children()
        for process in *workers, server:
            process.send_signal(signal.SIGTERM)
        assert server.wait() == 0
        assert all(map(has_ended, workers))
        visitor.close()
    assert serve().read(tab.id, lambda world: world.board.count()) == 0


def test_a_program_with_no_main_guard_can_make_an_app(tmp_path):
    script = tmp_path / "host.py"
    script.write_text(
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from webapp.app import create_app\n"
        "print('once')\n"
        f"client = create_app({str(tmp_path)!r}).test_client()\n"
        "print(client.get('/api/life/library/glider.rle').text.splitlines()[0])\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("once\n#N Glider\n", "")


def test_the_very_first_start_compiles_little_before_a_step_and_tells_of_it(
    data_dir, tmp_path, monkeypatch
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache := tmp_path / "nothing compiled"))
    monkeypatch.delenv("TIDELIFE_COMPILE_AHEAD")
    with server_process(data_dir) as process, closing(Visitor(process.url)) as visitor:
        world_id, tab = visitor.get("/ocean").url.rpartition("/")[2], visitor.connect()
        shares = []
        tab.socket.on("compiling", lambda news: shares.append(news["share"]))
        tab.join(world_id)
        tab.wait(lambda frame: int(frame["time"]) > 0)
        children = psutil.Process(process.pid).children()
    assert shares == sorted(shares)
    assert shares[0] < 0.5 < shares[-1] < 1
    assert not [*cache.rglob("kernel.take_turns*.nbc")]  # which has every optional rule
    until(lambda: all(map(has_ended, children)))  # the background has far more to do
