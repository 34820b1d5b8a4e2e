"""A class on one server: what a frame costs, and how fast commands are answered.

The clients are real Socket.IO ones, in this process, so they compete for the same cores.
The first release is the yardstick, and comes from git.
"""

import json
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

import psutil
import websocket

from tests.benchmarks.measure import FIRST_RELEASE, LAST_RELEASE, checkout_of, report
from tests.serving import ROOT, Visitor, server_process
from webapp.jobs.warm_ups import SWITCH

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed server has its bytecode
os.environ[SWITCH] = "0"  # no compiling beside what is timed

LESSON_SECONDS, RUNS = 30, 5
SCREEN = {"x": -20, "y": -20, "width": 160, "height": 120}
SOUP = {"x": -500, "y": -500, "width": 1000, "height": 1000}


class Lesson(NamedTuple):
    slow_answer: float  # ms, at the 95th percentile
    slowest_rate: float
    cpu_a_frame: float  # ms


@contextmanager
def fresh_server(checkout=ROOT, *options):
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(folder, *options, cwd=checkout) as server,
    ):
        yield server


def processes_of(server):
    return [(process := psutil.Process(server.pid)), *process.children(recursive=True)]


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in processes_of(server))


def open_world(server, number, speed=20):
    tab = Visitor(server.url).open(["/life", "/ocean"][number % 2], SCREEN)
    tab.do("speed", speed=speed)
    return tab


@contextmanager
def huge_jump(server):
    with closing(Visitor(server.url).open()) as tab:
        tab.do("rule", rule="B34/S34")
        tab.do("fill", area=SOUP, density=0.4, seed=1)
        tab.send("seek", time=str(2**40))
        yield
        catch_up(tab)
        assert tab.frame["progress"] is not None, "the jump ended too soon to be a load"


def stalled_reader(server):
    """A socket that starts a world flat out, and then reads nothing."""
    visitor = Visitor(server.url)
    world_id = visitor.get("/ocean").url.rpartition("/")[2]
    cookie = "; ".join(map("=".join, visitor.http.cookies.items()))
    address = f"{server.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"
    socket = websocket.create_connection(address, cookie=cookie)
    socket.recv(), socket.send("40"), socket.recv()
    flat_out = {"type": "speed", "speed": None}
    for event in ["join", {"id": world_id}], ["look", SCREEN], ["command", flat_out]:
        socket.send(f"42{json.dumps(event)}")
    return closing(socket)


def catch_up(tab):
    while not tab.frames.empty():
        tab.wait()


def edit(tab, chance):
    """Always a real change."""
    if "population" in tab.frame["status"]:
        tab.send("paint", cells=[[chance.randrange(-20, 0), 50]], alive=True, stroke=tab.sent)
    else:
        lifespan = {"type": "set", "key": "prey.lifespan", "value": 24 + tab.sent % 4}
        tab.send("alter", change=lifespan)


def attend(tab, seed):
    """Click a cell or move a slider about once a second. Gives the waits and the new frames."""
    chance, waits, frames = random.Random(seed), [], set()

    def seen(frame):
        frames.add(frame["time"])
        return True

    catch_up(tab)
    tab.do("play")
    start = time.monotonic()
    while time.monotonic() - start < LESSON_SECONDS:
        time.sleep(chance.uniform(0.5, 1.5))
        sent = time.monotonic()
        edit(tab, chance)
        tab.wait(lambda frame: seen(frame) and frame["handled"] >= tab.sent)
        waits.append(time.monotonic() - sent)
    assert tab.problems.empty(), tab.problem()
    return waits, len(frames) / (time.monotonic() - start)


def teach(server, tabs, disturbed=True):
    with ExitStack() as stack:
        for tab in tabs:
            stack.enter_context(closing(tab))
        for disturbance in (huge_jump, stalled_reader) if disturbed else ():
            stack.enter_context(disturbance(server))
        pool = stack.enter_context(ThreadPoolExecutor(len(tabs)))
        began, cpu = time.monotonic(), cpu_seconds(server)
        waits, rates = zip(*pool.map(attend, tabs, range(len(tabs))), strict=True)
        cores = (cpu_seconds(server) - cpu) / (time.monotonic() - began)
    slow = statistics.quantiles([wait for some in waits for wait in some], n=20)[-1]
    return Lesson(1000 * slow, min(rates), 1000 * cores / sum(rates))


def lesson(pupils, checkout=ROOT, disturbed=True):
    with fresh_server(checkout) as server:
        return teach(server, [open_world(server, n) for n in range(pupils)], disturbed)


def frame_cost():
    with checkout_of(FIRST_RELEASE) as released:
        for disturbed, title in (True, "beside the jump, which counts too"), (False, "alone"):
            then, now = (lesson(40, at, disturbed).cpu_a_frame for at in (released, ROOT))
            print(f"CPU for a frame of 40 visitors, {title}: {now:.2f} ms, and {then:.2f} at first")
            report("  against the first release", now / then, "times", at_most=0.5)


def eighty_visitors():
    with checkout_of(LAST_RELEASE) as released:
        lesson(2, released)  # so that its kernels are compiled
        lessons = [(lesson(80, released), lesson(80)) for _ in range(RUNS)]
    for then, taught in lessons:
        print(f"{LAST_RELEASE}: {then.slow_answer:.0f} ms, {then.slowest_rate:.1f} frames/s")
        report("80 visitors: answer at the 95th percentile", taught.slow_answer, "ms", at_most=100)
        report("  the slowest visitor", taught.slowest_rate, "frames/s", at_least=19)


def watch(url, world_id, owner):
    """In a process of its own, or the owner's clock would time 400 threads' wait for the GIL."""
    with ExitStack() as stack:
        crowd = [Visitor(url).open(f"/watch/{world_id}", SCREEN) for _ in range(200)]
        for tab in crowd:
            catch_up(stack.enter_context(closing(tab)))
        began = time.monotonic()
        owner.send("seated"), owner.recv()
        owner.send(min(tab.frames.qsize() for tab in crowd) / (time.monotonic() - began))


def watchers():
    processes = multiprocessing.get_context("spawn")
    for kind in 0, 1:
        with fresh_server() as server:
            owner, (crowd, its_end) = open_world(server, kind, speed=10), processes.Pipe()
            watching = processes.Process(target=watch, args=(server.url, owner.id, its_end))
            watching.start()
            its_end.close()  # or a crowd that has died would be waited for forever
            crowd.recv()
            taught = teach(server, [owner])
            crowd.send("over")
            title = f"200 watch {['Life', 'an ocean'][kind]}: the owner's answer, 95th percentile"
            report(title, taught.slow_answer, "ms", at_most=100)
            report("  the slowest watcher", crowd.recv(), "frames/s")
            watching.join()


PARTS = {part.__name__: part for part in (frame_cost, eighty_visitors, watchers)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
