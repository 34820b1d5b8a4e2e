"""What Windows and macOS do otherwise, as far as it can be brought about here."""

import errno
import os
import resource
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
import websocket

from domain.errors import TidelifeError
from domain.game_of_life import find
from domain.game_of_life.search import solver
from tests.hosting.manual import free_port, serving
from tests.serving import PATIENCE, ROOT, Visitor
from webapp.http import server

TIDELIFE = [sys.executable, "-m", "webapp"]
SUSPENDED_SPECIES = """
import sys, time
from domain import interruption
interruption.FROZEN_SECONDS, interruption.WATCHDOG.may_end_the_process = 0.6, True
interruption.watched(lambda: [print("begun", flush=True), sys.stdin.readline()], time.time, 60)
"""


@pytest.mark.parametrize("command", [["run"], ["sweep", "--runs", "1"]])
def test_any_name_gets_through_a_windows_pipe(command):
    scenario = '[species."łosoś"]\nbased_on = "prey"\ncount = 5'.encode()
    done = subprocess.run(
        [*TIDELIFE, "ocean", *command, "-", "--steps", "2"],
        input=scenario,
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        cwd=ROOT,
    )
    assert (done.returncode, "łosoś" in done.stdout.decode().lower()) == (0, True), done.stderr


@pytest.mark.parametrize(("hard", "pages"), [(4096, 300), (256, 192)])
def test_few_open_files_do_not_end_in_a_500(tmp_path, hard, pages):
    command = [*TIDELIFE, "--no-browser", "--port", str(port := free_port())]
    limited = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))}
    command += ["--limit", "connections=300"]
    with serving(command, port, cwd=ROOT, **limited) as app, ExitStack() as opened:

        def open_page():
            address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
            page = websocket.create_connection(address, PATIENCE)
            opened.callback(page.shutdown)
            return [page.recv(), page.send("40"), page.recv()][-1]

        assert {open_page()[:2] for _ in range(pages)} == {"40"}
        assert f"limit of {pages} open pages" in open_page()
        assert Visitor(app.url).get("/").ok


def test_a_port_that_windows_reserves_is_passed_over(monkeypatch):
    create, reserved = socket.create_server, free_port()

    def on_windows(address, **options):
        if address[1] == reserved:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return create(address, **options)

    monkeypatch.setattr(socket, "create_server", on_windows)
    with server._bound_socket("127.0.0.1", reserved) as bound:
        assert bound.getsockname()[1] != reserved


def test_the_solver_is_measured_behind_a_launcher(tmp_path, monkeypatch):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\n')
    launcher.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr(solver, "MOST_BYTES", 8 * 2**20)  # more than a shell, less than Python
    with pytest.raises(TidelifeError, match="needs more than"):
        find("oscillator", box=(12, 12), period=19)


def test_a_suspended_process_is_not_taken_for_a_frozen_one():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    with psutil.Popen([sys.executable, "-c", SUSPENDED_SPECIES], **pipes) as worker:
        worker.stdout.readline()
        worker.send_signal(signal.SIGSTOP)
        with pytest.raises(psutil.TimeoutExpired):
            worker.wait(1)  # the suspension itself
        worker.send_signal(signal.SIGCONT)
        worker.communicate(b"\n", PATIENCE)
    assert worker.returncode == 0
