"""Code in the sandbox: its speed beside Mesa and CPython, its limits, and a class that runs it.

There are 2,400 of the species and 400 predators. Only the species' own turns are counted, though
the time includes the predators'.
"""

import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from domain.ocean import CodeError, Simulation, load_model, scenario_of_code
from tests.benchmarks.measure import cpu_seconds, report
from tests.benchmarks.ocean import mesa_rate
from tests.domain.ocean.sandbox.test_errors import STOPPED
from tests.domain.ocean.sandbox.texts import SHIPPED, cod
from tests.species_files import manuals_sprinter, written

ROUNDS, STEPS = 5, 60
SPECIES = {"sprinter": (manuals_sprinter(), 60), "sardine": (SHIPPED["schooling"], 20)}


def rate(scenario, name):
    settings = {f"{each}.count": 0 for each in scenario.species}
    settings |= {f"{name}.count": 2400, "predator.count": 400}
    run = Simulation(scenario.with_settings(settings), seed=1)
    seconds, history = cpu_seconds(lambda: run.run(STEPS), repeats=1)
    return history.populations[name].sum() / seconds


def speeds(folder):
    for name, (text, target) in SPECIES.items():
        boxed, free = scenario_of_code(text), load_model(written(folder, text, f"{name}.py"))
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


def main():
    with tempfile.TemporaryDirectory() as folder:
        speeds(Path(folder))
    limits()


if __name__ == "__main__":
    main()
