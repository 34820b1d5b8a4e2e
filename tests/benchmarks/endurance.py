"""Whether anything piles up in a server and its workers.

SOAK_SECONDS shortens the ten minutes of flat-out running.
"""

import os
import time
from itertools import pairwise

from tests.benchmarks.classroom import fresh_server, open_world, processes_of
from tests.benchmarks.measure import report
from tests.serving import Visitor

SOAK_SECONDS = int(os.environ.get("SOAK_SECONDS", 600))
CONNECTS = 1000


def footprint(server):
    processes = processes_of(server)
    memory = sum(process.memory_info().rss for process in processes)
    return memory / 2**20, sum(process.num_threads() for process in processes)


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
    for part in churn, soak:
        with fresh_server() as server:
            part(server)


if __name__ == "__main__":
    main()
