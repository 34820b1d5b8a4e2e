"""A real server on loopback, and a visitor who talks to it as a page does."""

import json
import os
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import requests
import socketio

from webapp.app import create_app
from webapp.http.server import listen
from webapp.jobs.process import JobRunner
from webapp.live.worker.loop import Worker
from webapp.problems import InternalError
from webapp.processes.pipe import Pipe
from webapp.processes.spawn import WORKER, Spawner
from webapp.web.context import services_of

PATIENCE = 60  # seconds; enough for the kernels to compile
ROOT = Path(__file__).parent.parent
VIEW = {"x": -100, "y": -100, "width": 200, "height": 200}


def until(condition):
    """Wait for something that has no event to wait on, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def live_pixels(about, pixels):
    """Those of a Life picture, by their place on the plane."""
    if not about["window"]:
        return set()
    x, y, width, height = map(int, about["window"].values())
    shape = about["planes"] * about["layers"], height, -(-width // 8)  # any tints come after
    planes = np.frombuffer(pixels, np.uint8, np.prod(shape)).reshape(shape)
    alive = np.argwhere(np.unpackbits(planes[0], axis=1, bitorder="little")).tolist()
    return {(x + column, y + row) for row, column in alive}


class ChildThread:
    """A worker or a job process in this one, behind real pipes, so that a test can look inside."""

    pid = os.getpid()

    def __init__(self, program):
        (self.stdout, outgoing), (incoming, self.stdin) = os_pipe(), os_pipe()
        self._pipe = Pipe(incoming, outgoing, may_wait=True)
        self.program = program(self._pipe)
        threading.Thread(target=self._serve, args=[incoming], daemon=True).start()

    def _serve(self, incoming):
        with incoming:
            self.program.serve()

    def kill(self):
        self._pipe.close(InternalError("Killed."))

    def wait(self):
        return 0


def os_pipe():
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")


class ThreadSpawner(Spawner):
    def _spawn(self, program):
        return ChildThread(Worker if program == WORKER else JobRunner)


class Server:
    """The app, in this process, and by default its workers too."""

    def __init__(self, data_dir, port=0, **options):
        self.app = create_app(data_dir, **{"spawner": ThreadSpawner()} | options)
        self.services = services_of(self.app)
        self._http = listen(self.app, "127.0.0.1", port)
        self.port = self._http.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._visitors = []
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()

    def visitor(self):
        self._visitors.append(Visitor(self.url))
        return self._visitors[-1]

    def handle(self, world_id):
        """The server's side of a run, which is started if need be."""
        item = self.services.storage.item(world_id)
        return self.services.runs._open(item, item.owner, lambda run: None)

    def run(self, world_id):
        """The worker's side of it."""
        handle = self.handle(world_id)
        return until(lambda: handle.worker.process.program.runs.get(handle.number))

    def read(self, world_id, look):
        """Give what a function sees in the world, between two of its steps."""
        return self.run(world_id).read(look).result(PATIENCE)

    def close(self):
        for visitor in self._visitors:
            visitor.close()
        self._http.shutdown()
        self.services.close()


@contextmanager
def server_process(data_dir, *arguments, cwd=ROOT):
    """`tidelife serve` in a process of its own, with its address as `url`."""
    command = [sys.executable, "-m", "webapp", "--no-browser", "--data-dir", data_dir]
    with subprocess.Popen(
        [*command, "--port", "0", *arguments], stdout=subprocess.PIPE, text=True, cwd=cwd
    ) as process:
        try:
            process.url = re.search(r"http://\S+(?=/)", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()


class Visitor:
    """One browser: a cookie, and any number of tabs."""

    def __init__(self, url):
        self.url, self.http, self._tabs = url, requests.Session(), []

    def get(self, path, **options):
        return self.http.get(self.url + path, timeout=PATIENCE, **options)

    def post(self, path, data=None, **options):
        return self.http.post(self.url + path, data, timeout=PATIENCE, **options)

    def open(self, path="/life", view=VIEW, **options):
        """Follow a link to a world's page, and join its run."""
        page = self.get(path)
        page.raise_for_status()
        is_watching = "/watch/" in page.url
        tab = self.connect(is_guest=is_watching, **options)
        tab.join(page.url.rpartition("/")[2], view, watch=is_watching)
        return tab

    def paste(self, text, **options):
        """Paste into a new Life world."""
        world = self.get("/life").url.rpartition("/")[2]
        return self.post(f"/api/life/{world}/ghost", text, **options)

    def connect(self, **options):
        self._tabs.append(Tab(self, **options))
        return self._tabs[-1]

    def close(self):
        while self._tabs:
            self._tabs.pop().close()
        self.http.close()


class Tab:
    def __init__(self, visitor, acknowledges=True, is_guest=False):
        self.acknowledges = acknowledges
        self.frames, self.problems = queue.Queue(), queue.Queue()
        self.frame, self.setup, self.rows, self.sent = None, None, [], 0
        self.socket = InOrderClient(reconnection=False, handle_sigint=False)
        self.socket.on("frame", self._receive)
        self.socket.on("problem", self.problems.put)
        cookie = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
        options = {"transports": ["websocket"], "wait_timeout": PATIENCE}
        self.socket.connect(visitor.url, {"Cookie": cookie}, {"guest": is_guest}, **options)

    def join(self, world_id, view=VIEW, watch=False):
        self.id, self.sent = world_id, 0
        self.socket.emit("join", {"id": world_id, "watch": watch})
        self.socket.emit("look", view)

    def send(self, type, **fields):
        self.sent += 1
        self.socket.emit("command", {"type": type, **fields})

    def do(self, type, **fields):
        """Send a command, and return the first frame that shows it. It must not be refused."""
        earlier = self.problems.qsize()
        frame = self.try_to(type, **fields)
        assert self.problems.qsize() == earlier, self.problems.queue[-1]["message"]
        return frame

    def try_to(self, type, **fields):
        self.send(type, **fields)
        return self.wait(lambda frame: frame["handled"] >= self.sent)

    def wait(self, condition=lambda frame: True):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.frame = self.frames.get(timeout=max(deadline - time.monotonic(), 0))
            self.setup = self.frame.get("setup", self.setup)
            chart = self.frame["chart"]
            tail = chart.get("tail", 0)  # the first release, which benchmarks run, has none
            self.rows[chart["keep"] : len(self.rows) - tail] = chart["rows"]
            if condition(self.frame):
                return self.frame

    def problem(self):
        return self.problems.get(timeout=PATIENCE)["message"]

    @property
    def time(self):
        return int(self.frame["time"])

    @property
    def cells(self):
        """The live cells in the last Life frame."""
        return live_pixels(self.frame["picture"], self.frame["pixels"])

    def close(self):
        self.socket.eio.on("message", lambda _: None)  # or half of a frame may be left to misread
        self.socket.disconnect()

    def _receive(self, data):
        end = 4 + int.from_bytes(data[:4], "little")
        self.frames.put(json.loads(data[4:end]) | {"pixels": data[end:]})
        if self.acknowledges and self.socket.connected:
            self.socket.emit("ack")


class InOrderClient(socketio.Client):
    """The stock client starts a thread for each packet, which shuffles them. A browser does not."""

    def __init__(self, **options):
        super().__init__(**options)
        trigger, in_order = self.eio._trigger_event, {"run_async": False}
        self.eio._trigger_event = lambda *event, **how: trigger(*event, **how | in_order)
