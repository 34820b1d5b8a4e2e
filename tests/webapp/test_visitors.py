"""Who may do what, and from where."""

import re

import pytest
import socketio

from webapp.limits import Limits


@pytest.fixture
def classroom(serve):
    return serve(shared=True, hosts=["tidelife.school.example"])


def test_no_route_lets_a_stranger_list_change_or_delete_a_world(classroom):
    owner, stranger = classroom.visitor(), classroom.visitor()
    tab = owner.open()
    tab.do("clear")
    assert tab.id in owner.get("/").text
    assert tab.id not in stranger.get("/").text
    routes = [r.rule for r in classroom.app.url_map.iter_rules() if "POST" in r.methods]
    guarded = [route for route in routes if "<item_id>" in route and not route.endswith("/copy")]
    assert len(guarded) >= 6
    for route in guarded:
        answer = stranger.post(route.replace("<item_id>", tab.id), json={"name": "Mine now"})
        assert answer.status_code in (403, 404), route
    assert stranger.get(f"/items/{tab.id}/open").status_code == 403
    assert classroom.services.storage.item(tab.id).name == "Life 1"
    assert tab.do("pause")["status"]["population"] == "0"


def test_a_stranger_cannot_restore_a_deleted_world(classroom):
    owner = classroom.visitor()
    tab = owner.open()
    tab.wait()
    owner.post(f"/api/items/{tab.id}/delete")
    assert "deleted" in tab.problem()
    assert classroom.visitor().post(f"/api/items/{tab.id}/restore").status_code == 403
    assert owner.get(f"/life/{tab.id}").status_code == 404
    assert owner.post(f"/api/items/{tab.id}/restore").ok
    assert owner.open(f"/life/{tab.id}").do("step")


def test_on_a_local_server_worlds_outlive_the_cookie(server):
    tab = server.visitor().open()
    tab.do("clear")
    later = server.visitor()
    link = re.search(rf"/items/{tab.id}/open", later.get("/").text)[0]
    frame = later.open(link).do("paint", cells=[[0, 0]], alive=True, stroke=1)
    assert frame["status"]["population"] == "1"


def test_the_owner_too_only_watches_through_a_watch_link(server):
    owner = server.visitor()
    watcher = owner.open(f"/watch/{owner.open().id}")
    watcher.send("pause")
    assert "only watching" in watcher.problem()


@pytest.mark.parametrize(
    ("host", "locally", "in_class"),
    [
        ("localhost:1", 200, 200),
        ("[::1]:1", 200, 200),
        ("192.0.2.7:1", 403, 200),
        ("Tidelife.School.example", 403, 200),
        ("rebound.example", 403, 403),
        ("localhost.rebound.example", 403, 403),
        ("[", 403, 403),
    ],
)
def test_the_host_header_is_checked(server, classroom, host, locally, in_class):
    for app, status in (server.app, locally), (classroom.app, in_class):
        client = app.test_client(use_cookies=False)
        assert client.get("/", environ_overrides={"HTTP_HOST": host}).status_code == status
        handshake = client.get("/socket.io/?EIO=4", environ_overrides={"HTTP_HOST": host})
        assert (handshake.status_code == 403) == (status == 403)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_origin_can_neither_upload_nor_connect(server, origin):
    visitor = server.visitor()
    assert visitor.paste("o!", headers={"Origin": server.url}).ok
    assert visitor.paste("o!", headers={"Origin": origin}).status_code == 403
    client = socketio.Client(websocket_extra_options={"origin": origin}, handle_sigint=False)
    with pytest.raises(socketio.exceptions.ConnectionError):
        client.connect(server.url, transports=["websocket"])


def test_another_site_may_link_here_but_not_embed(server):
    def status(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return server.visitor().get("/life", headers=headers).status_code

    assert (status("document"), status("image")) == (200, 403)


def test_pages_forbid_inline_script(server):
    policy = server.visitor().get("/life").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_one_visitors_limit_is_not_anothers(serve):
    server = serve(shared=True, limits=Limits(runs_each=1, runs=2))
    greedy = server.visitor()
    greedy.open().wait()
    assert "limit of 1 open worlds" in greedy.open().problem()
    server.visitor().open().wait()
    assert "This server has reached its limit of 2" in server.visitor().open().problem()


def test_only_its_owner_is_shown_a_deleted_world(classroom):
    owner, stranger = classroom.visitor(), classroom.visitor()
    world = owner.get("/life").url.rpartition("/")[2]
    owner.post(f"/api/items/{world}/delete")
    assert world in owner.get("/").text
    assert world not in stranger.get("/").text


def test_a_new_world_takes_a_name_that_is_free(server):
    visitor = server.visitor()
    first, _ = (visitor.get("/life").url.rpartition("/")[2] for _ in range(2))
    visitor.post(f"/api/items/{first}/delete")
    visitor.get("/life")
    assert sorted(item.name for item in server.services.storage.items(None)) == ["Life 1", "Life 2"]


def test_a_blank_name_is_refused_in_plain_words(server):
    visitor = server.visitor()
    world = visitor.get("/life").url.rpartition("/")[2]
    refusal = visitor.post(f"/api/items/{world}/rename", '{"name": "  "}')
    assert refusal.json() == {"message": "A name cannot be blank."}
