"""Code in the sandbox: its speed beside Mesa and CPython, its limits, and a class that runs it.

There are 2,400 of the species and 400 predators. Only the species' own turns are counted, though
the time includes the predators'.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from domain.ocean import CodeError, Simulation, load_model, scenario_of_code
from tests.benchmarks.classroom import SCREEN, fresh_server, teach
from tests.benchmarks.measure import cpu_seconds, report
from tests.benchmarks.ocean import mesa_rate
from tests.domain.ocean.sandbox.test_errors import STOPPED
from tests.domain.ocean.sandbox.texts import SHIPPED, cod
from tests.serving import Visitor
from tests.species_files import manuals_sprinter, written

ROUNDS, STEPS = 5, 60
SPECIES = {"sprinter": (manuals_sprinter(), 60), "sardine": (SHIPPED["schooling"], 20)}
GREEDY = cod("for _ in range(50_000):\n    pass")  # 600 of them all but use up a step's fuel


def rate(scenario, name):
    settings = {f"{each}.count": 0 for each in scenario.species}
    settings |= {f"{name}.count": 2400, "predator.count": 400}
    run = Simulation(scenario.with_settings(settings), seed=1)
    seconds, history = cpu_seconds(lambda: run.run(STEPS), repeats=1)
    return history.populations[name].sum() / seconds


def speeds():
    for name, (text, target) in SPECIES.items():
        with tempfile.TemporaryDirectory() as folder:
            boxed, free = scenario_of_code(text), load_model(written(Path(folder), text))
        rate(boxed, name)  # it loads the kernels
        rounds = [(mesa_rate(), rate(boxed, name), rate(free, name)) for _ in range(ROUNDS)]
        report(f"The {name}", statistics.median(ours for _, ours, _ in rounds), "turns/CPU s")
        for peer, nth, least in ("Mesa", 0, target), ("--species", 2, 8):
            ratios = [each[1] / each[nth] for each in rounds]
            report(f"  against {peer}, median", statistics.median(ratios), "times", at_least=least)
            report("    and the least", min(ratios), "times")


def seconds_until_it_stops(body):
    run, began = Simulation(scenario_of_code(cod(body)), seed=1), time.monotonic()
    with suppress(CodeError):
        run.advance()
    return time.monotonic() - began


def limits():
    slowest = max(seconds_until_it_stops(body) for body, _, _ in STOPPED)
    report(f"The slowest of {len(STOPPED)} mistakes is stopped in", slowest, "s", at_most=1)


def with_code(server, code):
    """Open an ocean and run some code in it. Give its tab, and the seconds until that shows."""
    tab = (visitor := Visitor(server.url)).open("/ocean", SCREEN)
    tab.do("pause")
    tab.do("speed", speed=20)
    began = time.monotonic()
    visitor.post(f"/api/ocean/{tab.id}/code", code).raise_for_status()
    tab.wait(lambda _: tab.setup["code"] == code)
    return tab, time.monotonic() - began


def class_of_thirty():
    """Each runs a text of their own, whose sprinters soon number over 4,000."""
    text = manuals_sprinter()
    for is_disturbed in False, True:
        with fresh_server() as server, ExitStack() as stack:
            with_code(server, text)[0].close()  # it waits for the kernels
            opened = [with_code(server, f"{text}# {nth}\n") for nth in range(30)]
            tabs, seconds = zip(*opened, strict=True)
            if is_disturbed:
                stack.enter_context(closing(greedy := with_code(server, GREEDY)[0]))
                greedy.send("play")
            else:
                report("From Run code to its frame, slowest of 30", max(seconds), "s", at_most=0.5)
            taught = teach(server, tabs, disturbed=False)
        title = (
            "  beside one that takes all that it may" if is_disturbed else "30 run their own code"
        )
        report(f"{title}: 95th percentile", taught.slow_answer, "ms", at_most=100)
        report("    the slowest visitor", taught.slowest_rate, "frames/s")


PARTS = {part.__name__: part for part in (speeds, limits, class_of_thirty)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
