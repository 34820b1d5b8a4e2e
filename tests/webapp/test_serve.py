import signal
import socket

import requests

from tests.serving import server_process
from webapp.cli import main
from webapp.http.server import network_url, own_url
from webapp.storage import FILE_NAME


def test_it_moves_on_from_a_busy_port_and_stops_cleanly(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        busy = squatter.getsockname()[1]
        with server_process(data_dir, "--port", str(busy)) as server:
            assert server.url.startswith("http://127.0.0.1:")
            assert not server.url.endswith(f":{busy}")
            assert "Tidelife" in requests.get(server.url).text
            server.send_signal(signal.SIGTERM)  # handled as Ctrl-C, which a CI job may ignore
            assert server.wait() == 0


def test_a_damaged_database_gets_one_line(data_dir, capsys):
    data_dir.mkdir()
    (data_dir / FILE_NAME).write_text("rubbish" * 100)
    assert main(["--no-browser"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_others_are_given_an_address_that_they_can_open():
    assert own_url("0.0.0.0", 80) == "http://127.0.0.1:80/"
    assert network_url("192.0.2.7", 80) == "http://192.0.2.7:80/"
    assert "0.0.0.0" not in network_url("0.0.0.0", 80)


def test_help_tells_where_the_servers_options_are(capsys):
    assert main(["-h"]) == main(["serve", "-h"]) == 0
    overview, _, options = capsys.readouterr().out.partition("Usage: tidelife serve")
    assert "--host" in overview
    assert "--allow-host" in options
