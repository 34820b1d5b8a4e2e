import threading

import pytest
import socketio

from domain.errors import InputError
from domain.jobs import as_finished
from tests.serving import ROOT, until
from webapp import limits as module
from webapp.jobs.queue import Jobs
from webapp.limits import Limits, Refused


def test_limits_are_set_by_name():
    assert Limits.from_settings(["runs-each=3", "jobs=9"]) == Limits(runs_each=3, jobs=9)


@pytest.mark.parametrize(("setting", "cause"), [("rnus=3", "no such limit"), ("runs=0", "greater")])
def test_a_bad_limit_is_named(setting, cause):
    with pytest.raises(InputError, match=cause):
        Limits.from_settings([setting])


def test_an_unwatched_world_makes_room_and_returns_on_demand(serve):
    server = serve(limits=Limits(runs_each=1))
    visitor = server.visitor()
    first = visitor.open()
    first.do("clear")
    run = server.handle(first.id)
    first.socket.emit("leave")
    until(lambda: run.at_rest)
    second = visitor.open()
    second.wait()
    assert run.ended.is_set()
    second.close()
    until(lambda: server.handle(second.id).at_rest)
    assert visitor.open(f"/life/{first.id}").wait()["status"]["population"] == "0"


def test_an_idle_run_leaves_memory(serve):
    server = serve(limits=Limits(idle_seconds=1))
    tab = server.visitor().open()
    tab.do("clear")
    tab.close()
    until(lambda: len(server.services.runs) == 0)
    assert server.run(tab.id).ask(lambda world: world.board.count()) == 0


def test_a_world_is_refused_when_the_memory_is_taken(serve):
    visitor = serve(limits=Limits(memory_mb_each=8)).visitor()
    assert "8 MB of memory" in visitor.open().problem()


def test_a_large_message_is_refused_in_words(serve):
    tab = serve(limits=Limits(message_kb=1)).visitor().open()
    tab.send("rule", rule="B" * 2000)
    assert tab.problem() == "A message may hold at most 1 KB."
    assert tab.do("step")


def test_a_flood_of_messages_is_refused_in_words(serve, monkeypatch):
    server = serve(limits=Limits(messages_each=20))
    visitor = server.visitor()
    tab = visitor.open()
    monkeypatch.setattr(module, "time", type("Frozen", (), {"monotonic": lambda: 5.0}))
    for _ in range(30):
        tab.send("pause")
    assert "20 messages a second" in tab.problem()
    assert visitor.get("/").status_code == 429
    assert visitor.get("/life/apgcode/o!.png").status_code == 429
    assert visitor.get("/life/library/glider.png").ok
    assert visitor.get(f"/items/{tab.id}/thumbnail.png").ok
    assert server.visitor().get("/").ok


def test_the_last_view_of_a_flood_is_applied_once_there_is_room(serve):
    tab = serve(limits=Limits(messages_each=20)).visitor().open()
    for shrink in range(60):
        tab.socket.emit("look", {"x": 0, "y": 0, "width": 8, "height": 8, "shrink": shrink})
    assert "20 messages a second" in tab.problem()
    assert tab.wait(lambda frame: frame["picture"]["shrink"] == 59)


def test_connections_are_counted_and_given_back(serve):
    server = serve(limits=Limits(connections_each=1))
    visitor = server.visitor()
    tab = visitor.open()
    tab.wait()
    with pytest.raises(socketio.exceptions.ConnectionError):
        visitor.connect()
    tab.close()
    until(lambda: not server.handle(tab.id).pages)
    assert visitor.open().wait()


def test_jobs_are_limited_joined_and_cancelled():
    jobs, begun = Jobs(Limits(jobs_each=1), None), threading.Event()

    def endless(executor, progress):
        def piece(_, cancel):
            begun.set()
            until(lambda: cancel.raised[0])

        list(as_finished(piece, range(1000), executor, progress))

    job = jobs.start("search", "ann", endless)
    assert jobs.start("search", "bob", endless) is job
    with pytest.raises(Refused, match="1 jobs at once"):
        jobs.start("sweep", "ann", endless)
    begun.wait()
    job.cancel()
    job.ended.wait()
    assert (job.status()["running"], job.problem, job.progress.total) == (False, None, 1000)
    failing = jobs.start("sweep", "ann", lambda *_: 1 / 0)
    failing.ended.wait()
    assert "ZeroDivisionError" in failing.problem


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert [name for name, value in Limits() if f"`{name}` {value} " not in manual] == []
