import pytest

from domain.errors import InputError
from tests.serving import VIEW, until

COURSE = "https://moodle.school.example"
FROM_A_FRAME = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}


def reader_of(server, world_id):
    join(tab := server.visitor().connect(), world_id)
    return tab


def join(tab, world_id):
    tab.sent = 0
    tab.socket.emit("join", {"id": world_id, "throwaway": True})
    tab.socket.emit("look", VIEW)


def ancestors(answer):
    return answer.headers["Content-Security-Policy"].partition("frame-ancestors ")[2]


def test_only_the_embedded_view_may_be_framed_and_it_sets_no_cookie(serve):
    server = serve(allow_frame=[f"{COURSE.upper()}/", "http://localhost:81"])
    world, stranger = server.visitor().open().id, server.visitor()
    for path, status in (f"/embed/{world}", 200), ("/embed/0123", 404):
        answer = stranger.get(path, headers=FROM_A_FRAME)
        assert (answer.status_code, ancestors(answer)) == (status, f"{COURSE} http://localhost:81")
    assert not stranger.http.cookies
    for path in "/", f"/life/{world}", f"/watch/{world}", "/lessons/tour/sheet":
        assert stranger.get(path, headers=FROM_A_FRAME).status_code == 403
        assert ancestors(stranger.get(path)) == "'none'"


def test_by_default_nobody_may_frame_it(server):
    address = f"/embed/{server.visitor().open().id}"
    assert server.visitor().get(address, headers=FROM_A_FRAME).status_code == 403
    assert ancestors(server.visitor().get(address)) == "'none'"


@pytest.mark.parametrize(
    "origin", ["*", "school.example", "https://*", f"{COURSE}/course/7", f"{COURSE}; img-src *"]
)
def test_anything_but_an_origin_is_refused(serve, origin):
    with pytest.raises(InputError, match="--allow-frame"):
        serve(allow_frame=[origin])


def test_each_reader_has_a_copy_that_is_never_stored_and_goes_with_its_socket(server):
    owner = server.visitor().open()
    owner.do("seek", time=7)
    ann, bob = readers = [reader_of(server, owner.id) for _ in range(2)]
    assert ann.do("clear")["status"]["population"] == "0"
    assert bob.do("step")["time"] == "8"
    assert owner.do("pause")["time"] == "7"
    bob.socket.emit("leave")  # as a hidden tab does
    join(bob, owner.id)
    assert bob.do("step")["time"] == "9"
    assert len(server.services.runs) == 3
    for reader in readers:
        reader.close()
    until(lambda: len(server.services.runs) == 1)
    assert [item.id for item in server.services.storage.items(None)] == [owner.id]


def test_a_handout_is_embedded_as_it_was_and_starts_paused(server):
    visitor = server.visitor()
    owner = visitor.open("/ocean")
    owner.do("go_to", time=5)
    owner.do("speed", speed=0.1)
    made_at = owner.do("play")["time"]
    handout = visitor.post(f"/api/items/{owner.id}/handout").json()["address"].rpartition("/")[2]
    owner.do("clear")
    frame = reader_of(server, handout).wait()
    assert not frame["playing"]
    assert int(frame["time"]) >= int(made_at) >= 5


def test_readers_count_against_the_limits(serve):
    server = serve(limits=["runs=2"])
    owner = server.visitor().open()
    owner.wait()
    (first := reader_of(server, owner.id)).wait()
    assert "limit of 2 open worlds" in reader_of(server, owner.id).problem()
    first.close()
    until(lambda: len(server.services.runs) == 1)
    assert reader_of(server, owner.id).wait()["status"]["population"] != "0"
