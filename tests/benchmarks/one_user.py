"""One user's start, click and flat-out world, against the first release, turn and turn about."""

import statistics
import time
from contextlib import closing

from tests.benchmarks.classroom import SCREEN, catch_up, fresh_server
from tests.benchmarks.measure import FIRST_RELEASE, checkout_of, report
from tests.serving import ROOT, Visitor

ROUNDS, CLICKS, FLAT_OUT_SECONDS = 5, 40, 2


def click(tab, number):
    time.sleep(0.03)
    began = time.perf_counter()
    tab.do("paint", cells=[[number, 50]], alive=True, stroke=number)
    return time.perf_counter() - began


def seconds_a_step(tab):
    tab.do("speed", speed=None)
    began, first = time.perf_counter(), int(tab.do("play")["time"])
    time.sleep(FLAT_OUT_SECONDS)
    catch_up(tab)
    return (time.perf_counter() - began) / (int(tab.do("pause")["time"]) - first)


def sitting(checkout):
    """Times, so less is better."""
    began, times = time.perf_counter(), {}
    with fresh_server(checkout) as server, closing(Visitor(server.url)) as visitor:
        visitor.get("/")
        times["The home page is up"] = time.perf_counter() - began
        life = visitor.open("/life", SCREEN)
        life.do("pause")
        times["Life shows"] = time.perf_counter() - began
        times["A Life step, flat out"] = seconds_a_step(life)
        life.do("clear")
        times["A click is answered"] = statistics.median(click(life, n) for n in range(CLICKS))
        began, ocean = time.perf_counter(), visitor.open("/ocean", SCREEN)
        ocean.do("restart", seed=1)
        times["The Ocean shows after that"] = time.perf_counter() - began
        times["An Ocean step, flat out"] = seconds_a_step(ocean)
    return times


def main():
    with checkout_of(FIRST_RELEASE) as released:
        _, *rounds = ([sitting(released), sitting(ROOT)] for _ in range(1 + ROUNDS))  # 1 compiles
    for what in rounds[0][0]:
        then, now = (statistics.median(pair[side][what] for pair in rounds) for side in (0, 1))
        title = f"{what}: {1000 * now:,.3f} ms, at first {1000 * then:,.3f}"
        report(title, now / then, "times", at_most=1)


if __name__ == "__main__":
    main()
