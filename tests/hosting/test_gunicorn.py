import os
import signal
from contextlib import ExitStack, closing

import pytest
import websocket

from tests.hosting.manual import CONFIGURED, NAME, PLAIN, app_server, make_certificate
from tests.serving import PATIENCE, Visitor

BEFORE_GUNICORN_KILLS = 20  # seconds; it would at 30


def test_the_released_command_is_still_in_the_manual():
    app = f'webapp.app:create_app("data", shared=True, hosts=["{NAME}"])'
    assert f"gunicorn -w 1 --threads 100 '{app}'" == PLAIN


@pytest.mark.parametrize("line", [CONFIGURED, PLAIN], ids=["configured", "plain"])
@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)],
    ids=["terminated", "ctrl-c"],
)
def test_a_stop_waits_for_no_page_and_saves_the_last_step(line, send, number, tmp_path, serve):
    with app_server(line, tmp_path) as gunicorn, closing(Visitor(gunicorn.url)) as visitor:
        tab = visitor.open()
        tab.do("pause")
        tab.do("step")
        send(gunicorn.pid, number)
        assert gunicorn.wait(BEFORE_GUNICORN_KILLS) == 0
    later = serve().visitor().open(f"/watch/{tab.id}")
    later.wait()
    assert (later.time, later.cells) == (tab.time, tab.cells)


def test_it_answers_with_more_than_a_hundred_pages_open_and_keeps_its_limits(tmp_path):
    line = CONFIGURED.replace("connections=800", "connections=130")
    with app_server(line, tmp_path) as gunicorn, ExitStack() as pages:

        def open_page():
            address = f"ws://127.0.0.1:{gunicorn.port}/socket.io/?EIO=4&transport=websocket"
            page = websocket.create_connection(address, PATIENCE)
            pages.callback(page.shutdown)
            page.recv()
            page.send("40")  # Socket.IO's request to connect; the same in answer accepts it
            return page.recv()

        assert {open_page()[:2] for _ in range(130)} == {"40"}
        assert "limit of 130 open pages" in open_page()
        assert Visitor(gunicorn.url).get("/", headers={"Host": NAME}).ok


def test_gunicorn_itself_can_be_told_the_prefix_and_the_scheme(tmp_path):
    with app_server(CONFIGURED, tmp_path, "--env", "SCRIPT_NAME=/tidelife") as gunicorn:
        https = {"X-Forwarded-Proto": "https"}
        answer = Visitor(gunicorn.url).get("/tidelife/life", headers=https, allow_redirects=False)
    assert answer.headers["Location"].startswith("/tidelife/life/")
    assert [(each.path, each.secure) for each in answer.cookies] == [("/tidelife", True)]


def test_sockets_work_when_gunicorn_itself_speaks_tls(tmp_path):
    make_certificate(tmp_path)
    keys = "--certfile", "certificate.pem", "--keyfile", "key.pem"
    with app_server(PLAIN, tmp_path, *keys) as gunicorn:
        address = f"wss://127.0.0.1:{gunicorn.port}/socket.io/?EIO=4&transport=websocket"
        trust = {"ca_certs": str(tmp_path / "certificate.pem")}
        with closing(websocket.create_connection(address, PATIENCE, sslopt=trust)) as page:
            page.recv(), page.send("40"), page.recv()
            page.send(f'42["command", "{"x" * 100_000}"]')
            assert "Join a world first" in page.recv()
