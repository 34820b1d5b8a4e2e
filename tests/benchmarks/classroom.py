"""A class on one server: how fast commands are answered, and whether anything piles up.

The clients are real Socket.IO ones, in this process, so they compete for the same cores.
SOAK_SECONDS shortens the ten minutes of flat-out running.
"""

import json
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import psutil
import websocket

from tests.benchmarks.measure import report
from tests.serving import Visitor, server_process

PUPILS, LESSON_SECONDS = 40, 30
SOAK_SECONDS = int(os.environ.get("SOAK_SECONDS", 600))
CONNECTS = 1000
SCREEN = {"x": -20, "y": -20, "width": 160, "height": 120}
SOUP = {"x": -500, "y": -500, "width": 1000, "height": 1000}


def open_world(server, number):
    tab = Visitor(server.url).open(["/life", "/ocean"][number % 2], SCREEN)
    tab.do("speed", speed=20)
    return tab


def start_huge_jump(server):
    tab = Visitor(server.url).open()
    tab.do("rule", rule="B34/S34")
    tab.do("fill", area=SOUP, density=0.4, seed=1)
    tab.send("seek", time=str(2**40))
    return tab


def stop_reading(server):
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
    return socket


def edit(tab, chance):
    if "population" in tab.frame["status"]:
        tab.send("paint", cells=[[chance.randrange(-20, 0), 50]], alive=True, stroke=tab.sent)
    else:
        lifespan = {"type": "set", "key": "prey.lifespan", "value": chance.randrange(24, 28)}
        tab.send("alter", change=lifespan)


def attend(tab, seed):
    """Click a cell or move a slider about once a second. Gives the waits and the frame rate."""
    chance, waits, frames = random.Random(seed), [], set()

    def seen(frame):
        frames.add(frame["time"])
        return True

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


def lesson(server):
    tabs = [open_world(server, number) for number in range(PUPILS)]
    with closing(start_huge_jump(server)) as jumper, closing(stop_reading(server)):
        with ThreadPoolExecutor(PUPILS) as pool:
            waits, rates = zip(*pool.map(attend, tabs, range(PUPILS)), strict=True)
        while not jumper.frames.empty():
            jumper.wait()
        assert jumper.frame["progress"] is not None, "the jump ended too soon to be a load"
    slow = statistics.quantiles([wait for some in waits for wait in some], n=20)[-1]
    report(f"{PUPILS} visitors: answer at the 95th percentile", 1000 * slow, "ms", at_most=100)
    report("  the slowest visitor, whose world is set to 20", min(rates), "frames/s", at_least=19.5)
    for tab in tabs:
        tab.close()


def footprint(server):
    process = psutil.Process(server.pid)
    return process.memory_info().rss / 2**20, process.num_threads()


def report_growth(what, before, after):
    report(f"{what}: memory, from {before[0]:.0f} MB", after[0] - before[0], "MB more")
    report(f"{what}: threads, from {before[1]}", after[1] - before[1], "more")


def soak(server):
    tabs, samples = [open_world(server, number) for number in range(4)], []
    for tab in tabs:
        tab.do("speed", speed=None)
    for _ in range(10):
        end = time.monotonic() + SOAK_SECONDS / 10
        while time.monotonic() < end:
            for tab in tabs:
                tab.do("play")
            time.sleep(0.2)
        samples.append(footprint(server))
    print("  MB at each tenth:", *(round(memory) for memory, _ in samples))
    report_growth(f"flat out for {SOAK_SECONDS} s, after the first fifth", samples[1], samples[-1])
    for tab in tabs:
        tab.close()


def churn(server):
    visitor = Visitor(server.url)
    tab = visitor.open()
    tab.do("pause")
    address = f"/life/{tab.id}"

    def come_and_go(times):
        for _ in range(times):
            visitor.open(address).wait()
            visitor.close()
        time.sleep(45)  # Engine.IO sweeps up closed sockets at its leisure
        return footprint(server)

    footprints = [come_and_go(1), *(come_and_go(CONNECTS) for _ in range(2))]
    for number, pair in enumerate(pairwise(footprints), 1):
        report_growth(f"{CONNECTS:,} connects and disconnects, round {number}", *pair)


def main():
    for part in lesson, churn, soak:
        with tempfile.TemporaryDirectory() as folder, server_process(folder) as server:
            part(server)


if __name__ == "__main__":
    main()
