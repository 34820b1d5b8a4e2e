import pytest
import socketio

from domain.errors import InputError
from tests.serving import ROOT, VIEW, until
from webapp import limits as module
from webapp.limits import Limits


def test_limits_are_set_by_name():
    assert Limits.from_settings(["runs-each=3", "jobs=9"]) == Limits(runs_each=3, jobs=9)


@pytest.mark.parametrize(("setting", "cause"), [("rnus=3", "no such limit"), ("runs=0", "more")])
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
    assert server.read(tab.id, lambda world: world.board.count()) == 0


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


def test_watchers_spend_their_own_share_of_worlds(serve):
    server = serve(limits=Limits(runs_each=1))
    owner = server.visitor()
    watched = owner.get("/life").url.rpartition("/")[2]
    server.visitor().open(f"/watch/{watched}").wait()
    assert owner.open("/ocean").wait()


def test_an_embeds_reader_gives_way_to_an_owner_on_a_full_server(serve):
    server = serve(limits=Limits(runs=1))
    owner, reader = server.visitor(), server.visitor().connect()
    reader.socket.emit("join", {"id": owner.get("/life").url.rpartition("/")[2], "throwaway": True})
    reader.socket.emit("look", VIEW)
    reader.wait()
    assert owner.open("/ocean").wait()
    assert "closed to make room" in reader.problem()


def test_watchers_leave_some_connections_for_owners(serve):
    server = serve(limits=Limits(connections=10))
    for _ in range(9):
        server.visitor().connect(is_guest=True)
    with pytest.raises(socketio.exceptions.ConnectionError):
        server.visitor().connect(is_guest=True)
    assert server.visitor().open().wait()


def test_a_small_paste_and_download_need_no_turn(serve):
    server = serve(limits=Limits(jobs=1))
    tab = (visitor := server.visitor()).open()
    server.services.jobs.close()
    assert visitor.post(f"/api/life/{tab.id}/ghost", "3o!").ok
    assert visitor.get(f"/api/life/{tab.id}/pattern.rle").ok
    assert not visitor.post(f"/api/life/{tab.id}/ghost", "100000o!").ok


def test_the_manual_states_every_limit():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert [name for name, value in Limits() if f"`{name}` {value} " not in manual] == []
