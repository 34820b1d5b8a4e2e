"""Compiling in the background, with warm-ups that only note that they were called."""

import gc
import shutil
import threading
from contextlib import closing

import pytest

from domain.ocean import Scenario, Simulation, run_code
from tests.serving import PATIENCE, ThreadSpawner, until
from webapp.jobs import warm_ups
from webapp.jobs.compiler import BackgroundCompiler
from webapp.jobs.pool import Pool
from webapp.jobs.warm_ups import is_pending, note_compiled
from webapp.web import compiling
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean.own_code import FIRST_CODE, warm_up_sandbox
from webapp.worlds.ocean.world import OceanWorld

called, may_end = [], threading.Event()


def slow():
    called.append("slow")
    may_end.wait(PATIENCE)


def first():
    called.append("first")


def second():
    called.append("second")


def broken():
    called.append("broken")
    raise ValueError("on purpose")


class CountingSpawner(ThreadSpawner):
    count = 0

    def job_process(self):
        self.count += 1
        return super().job_process()


@pytest.fixture(autouse=True)
def fresh_install(tmp_path, monkeypatch):
    monkeypatch.delenv(warm_ups.SWITCH)
    monkeypatch.setattr(warm_ups, "folder_of_notes", lambda: tmp_path / "notes")
    monkeypatch.setattr(compiling, "EVERYTHING", ())
    monkeypatch.setattr(compiling, "BY_PAGE", {})
    monkeypatch.setattr(gc, "set_threshold", lambda count: None)  # the job process is this one
    called.clear()
    may_end.clear()
    yield
    may_end.set()  # and its thread must end before it can leave a note in the next test's folder
    until(lambda: all(thread.name != "compiler" for thread in threading.enumerate()))


@pytest.fixture
def spawner():
    return CountingSpawner()


@pytest.fixture
def compiler(spawner):
    with closing(Pool(spawner)) as pool, closing(BackgroundCompiler(pool, cores=1)) as compiler:
        yield compiler


def test_what_is_asked_for_moves_to_the_front_and_nothing_is_done_twice(compiler):
    compiler.put_last([slow, first, second])
    until(lambda: called)
    compiler.put_first([slow, second])
    compiler.put_last([slow, first, second])
    may_end.set()
    until(lambda: not is_pending(first))
    assert called == ["slow", "second", "first"]


@pytest.mark.parametrize("cause", ["compiled", "switched off", "no cache"])
def test_no_process_starts_without_need(compiler, spawner, monkeypatch, cause):
    if cause == "compiled":
        note_compiled(first)
    elif cause == "switched off":
        monkeypatch.setenv(warm_ups.SWITCH, "0")
    else:
        monkeypatch.setattr(warm_ups, "folder_of_notes", lambda: None)
    compiler.put_last([first])
    compiler.compile_now(first)
    assert (is_pending(first), called, spawner.count) == (False, [], 0)


def test_a_warm_up_that_fails_is_logged_and_holds_up_no_other(compiler, caplog):
    compiler.put_last([broken, first])
    until(lambda: not is_pending(first))
    assert is_pending(broken)
    assert "A warm-up failed" in caplog.text


def test_a_page_has_a_deleted_cache_filled_again(compiler, tmp_path):
    note_compiled(first)
    compiler.put_last([first])
    shutil.rmtree(tmp_path / "notes")
    compiler.put_first([first])
    until(lambda: not is_pending(first))


def test_pages_give_a_warm_up_that_did_not_finish_only_one_more_try(compiler):
    compiler.put_last([broken, first])
    until(lambda: not is_pending(first))
    compiler.put_first([broken, second])
    until(lambda: not is_pending(second))
    compiler.put_first([broken, slow])
    until(lambda: "slow" in called)
    assert called == ["broken", "first", "broken", "second", "slow"]


def test_what_someone_waits_for_does_not_wait_its_turn(compiler):
    compiler.put_last([slow, first])
    until(lambda: called)
    compiler.compile_now(first)
    assert called == ["slow", "first"]


def test_a_second_core_takes_the_next_warm_up(spawner, monkeypatch):
    monkeypatch.setattr("webapp.jobs.compiler.SECONDS_BEFORE_ANOTHER_PROCESS", 0)
    with closing(Pool(spawner)) as pool, closing(BackgroundCompiler(pool, cores=8)) as compiler:
        compiler.put_last([slow, first, second])
        until(lambda: not is_pending(second))
        assert (is_pending(slow), spawner.count) == (True, 2)


def test_each_world_has_its_own_note_of_an_inherited_warm_up():
    note_compiled(LifeWorld.warm_up_saving)
    assert not is_pending(LifeWorld.warm_up_saving)
    assert is_pending(OceanWorld.warm_up_saving)


def test_a_world_plays_unsaved_until_the_kernels_for_saving_are_compiled(server):
    storage, tab = server.services.storage, server.visitor().open("/life")
    tab.wait(lambda frame: int(frame["time"]) > 3)
    assert not storage.content(storage.item(tab.id)).state
    note_compiled(LifeWorld.warm_up_saving)
    until(lambda: storage.content(storage.item(tab.id)).state)


def test_a_world_that_is_put_away_is_saved_all_the_same(server):
    storage, tab = server.services.storage, server.visitor().open("/life")
    tab.wait()
    server.services.runs.stop(storage.item(tab.id), "Stopped.")
    assert storage.content(storage.item(tab.id)).state


def test_only_a_saved_ocean_with_code_needs_the_sandbox():
    simulation = Simulation(Scenario(width=8, height=8), seed=0)
    assert OceanWorld.warm_ups_for(OceanWorld(2**28, simulation).to_bytes()) == []
    run_code(simulation, FIRST_CODE)
    assert OceanWorld.warm_ups_for(OceanWorld(2**28, simulation).to_bytes()) == [warm_up_sandbox]


def test_a_world_waits_for_a_job_process_to_compile_what_it_needs_and_says_so(server, monkeypatch):
    monkeypatch.setattr(LifeWorld, "warm_ups_for", lambda state: [slow])
    visitor, told = server.visitor(), threading.Event()
    world_id, tab = visitor.get("/life").url.rpartition("/")[2], visitor.connect()
    tab.socket.on("compiling", lambda news: told.set())
    tab.join(world_id)
    until(lambda: called and told.is_set())
    assert tab.frames.empty()
    may_end.set()
    tab.wait()
