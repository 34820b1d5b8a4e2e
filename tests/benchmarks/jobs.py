"""Jobs under pressure, here and in the last release: a crowd's questions, frames, and memory."""

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Event

import psutil

from tests.benchmarks.classroom import SCREEN, catch_up, fresh_server, processes_of
from tests.benchmarks.measure import LAST_RELEASE, checkout_of, report
from tests.serving import ROOT, Visitor
from webapp.limits import MB

CROWD, RUNS = 30, 3
GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
LARGE_OCEAN = "width = 1100\nheight = 1100\n[species.prey]\n[species.predator]"
LONG_FIND = {"kind": "oscillator", "period": 8, "seconds": 20}


def square(side):
    return {"x": 0, "y": 0, "width": side, "height": side}


def warmed_up_tab(server):
    """A playing Life world, once every kernel that the questions need is compiled."""
    tab = (owner := Visitor(server.url)).open("/life", SCREEN)
    tab.wait()
    for path in "life/{}/identity", "worlds/{}/clip.gif?first=0&last=5":
        owner.get(f"/api/{path.format(tab.id)}").raise_for_status()
    time.sleep(3)
    return owner, tab


def crowd_asks(server, owner, tab, address_of):
    """Give how many were answered, in how many seconds, and the owner's slowest paste meanwhile."""

    def ask(number):
        with closing(Visitor(server.url)) as watcher:
            return watcher.get(address_of(number)).status_code

    began, pastes = time.monotonic(), []
    with ThreadPoolExecutor(CROWD) as crowd:
        asking = [crowd.submit(ask, number) for number in range(CROWD)]
        while not all(each.done() for each in asking) or not pastes:
            time.sleep(0.05)
            start = time.monotonic()
            steps = "ghost", "stamp?x=500&y=500"
            is_done = all(owner.post(f"/api/life/{tab.id}/{step}", GLIDER).ok for step in steps)
            pastes.append(time.monotonic() - start if is_done else float("inf"))
    answered = Counter(each.result() for each in asking)[200]
    return answered, time.monotonic() - began, max(pastes)


def crowd(checkout, name):
    with fresh_server(checkout) as server:
        owner, tab = warmed_up_tab(server)
        clip = f"/api/worlds/{tab.id}/clip.gif?first=0&last="
        questions = {
            "press Identify": lambda _: f"/api/life/{tab.id}/identity",
            "each ask for another clip": lambda number: f"{clip}{120 + number}",
        }
        for what, address_of in questions.items():
            answered, seconds, paste = crowd_asks(server, owner, tab, address_of)
            title = f"{name}: {CROWD} watchers {what}"
            report(title, answered, f"in {seconds:.1f} s", at_least=CROWD)
            report("  the owner's slowest paste meanwhile", paste, "s", at_most=0.5)
        owner.close()


def frames_a_second(tab, seconds=4):
    catch_up(tab)
    time.sleep(seconds)
    return tab.frames.qsize() / seconds


def frame_rate(checkout, name):
    """The two worlds share a worker. Identify is asked of a soup again and again."""
    with fresh_server(checkout, "--workers", "1") as server:
        owner, tab = warmed_up_tab(server)
        soup = (asker := Visitor(server.url)).open("/life", SCREEN)
        for command in (
            {"type": "pause"},
            {"type": "fill", "area": square(300), "density": 0.4, "seed": 1},
        ):
            soup.do(**command)
        tab.do("speed", speed=60)

        def keep_asking(is_over):
            while not is_over.is_set():
                asker.get(f"/api/life/{soup.id}/identity").raise_for_status()

        shares = []
        for _ in range(RUNS):
            alone, is_over = frames_a_second(tab), Event()
            with ThreadPoolExecutor(1) as browser:
                asking = browser.submit(keep_asking, is_over)
                shares.append(frames_a_second(tab) / alone)
                is_over.set()
            asking.result()
        title = f"{name}: frames beside a heavy Identify, the worst of {RUNS}"
        report(
            title,
            100 * min(shares),
            f"% (median {100 * statistics.median(shares):.0f})",
            at_least=90,
        )
        owner.close(), asker.close()


def memory_besides_the_processes(server, own_size):
    """Each job process is allowed what an idle one takes, and a solver nothing."""
    total = 0
    for process in processes_of(server):
        with suppress(psutil.Error):
            size = process.memory_info().rss
            total += max(size - own_size, 0) if "job" in process.cmdline() else size
    return total


def memory(checkout, name):
    with fresh_server(checkout, "--limit", "memory_mb=256") as server:
        owner, tab = warmed_up_tab(server)
        tab.do("clear")
        ocean = owner.open("/ocean", SCREEN)
        ocean.do("pause")
        owner.get(f"/api/worlds/{ocean.id}/clip.gif?first=0&last=2").raise_for_status()
        owner.post(f"/api/ocean/{ocean.id}/open", LARGE_OCEAN).raise_for_status()
        time.sleep(5)
        idle = [each for each in processes_of(server) if "job" in each.cmdline()]
        own_size = min((each.memory_info().rss for each in idle), default=0)

        def clip(number):
            with closing(Visitor(server.url)) as watcher:
                path = f"/api/worlds/{ocean.id}/clip.gif?first=0&last={8 + number}"
                return watcher.http.get(server.url + path)

        def find(_):
            path = f"/api/life/{tab.id}/find"
            return owner.http.post(server.url + path, json=LONG_FIND | {"area": square(32)})

        mixes = {"12 clips": [clip] * 12, "3 Finds": [find] * 3, "both": [clip] * 12 + [find] * 3}
        for what, mix in mixes.items():
            before = peak = memory_besides_the_processes(server, own_size)
            with ThreadPoolExecutor(len(mix)) as browsers:
                asking = [browsers.submit(ask, number) for number, ask in enumerate(mix)]
                while not all(each.done() for each in asking):
                    peak = max(peak, memory_besides_the_processes(server, own_size))
                    time.sleep(0.01)
            answered = sum(each.result().ok for each in asking)
            title = f"{name}: under memory_mb=256, {what} ({answered} answered) add"
            report(title, (peak - before) / MB, "MB", at_most=300)
        owner.close()


PARTS = {part.__name__: part for part in (crowd, frame_rate, memory)}

if __name__ == "__main__":
    with checkout_of(LAST_RELEASE) as released:
        for part in sys.argv[1:] or PARTS:
            PARTS[part](released, LAST_RELEASE)
            PARTS[part](ROOT, "now")
