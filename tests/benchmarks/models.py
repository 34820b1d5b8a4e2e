"""What a model's own quantities cost: to oceans without any, and in the epidemic."""

import statistics
import tempfile
from contextlib import closing

from playwright.sync_api import sync_playwright

from domain.ocean import Simulation, load_model
from tests import programs
from tests.benchmarks.browser import frame_rate
from tests.benchmarks.measure import LAST_RELEASE, against_release, cpu_seconds, report
from tests.benchmarks.ocean import mesa_rate
from tests.serving import Visitor, server_process
from tests.species_files import EXAMPLES, manuals_sprinter

ROUNDS, TURNS = 5, 21
OUTBREAK_STEPS = 80  # while many are ill
TIMED = """
import sys, time
from tidelife import *
{setting}
def rate():
    run = {run}
    start = time.process_time()
    run.run({steps})
    return 1 / (time.process_time() - start)
rate()
for _ in sys.stdin:
    print(rate(), flush=True)
"""
SPRINTERS = f"""{manuals_sprinter()}
def sprinters():
    ocean = Ocean(120, 80, seed=1)
    ocean.add(Sprinter, 2400)
    ocean.add(Predator, 400, eats=["sprinter"])
    return ocean
"""
UNCHANGED = {
    "The default ocean": ("", "Simulation(PRESETS[DEFAULT_PRESET].scenario, 1)", 2000),
    "The food chain": ("", "Simulation(PRESETS['food-chain'].scenario, 1)", 2000),
    "Natural selection": ("", "Simulation(PRESETS['natural-selection'].scenario, 1)", 2000),
    "Sprinters in an Ocean": (SPRINTERS, "sprinters()", 30),
    "Sprinters in a Simulation": (SPRINTERS, "Simulation.from_ocean(sprinters())", 30),
}


def without_quantities():
    for name, (setting, run, steps) in UNCHANGED.items():
        script = TIMED.format(setting=setting, run=run, steps=steps)
        ratio = against_release(LAST_RELEASE, script, TURNS)
        report(f"{name} against the last release", ratio, "times", at_least=0.95)


def epidemic_rate():
    run = Simulation(load_model(EXAMPLES / "epidemic.py"), seed=1)
    seconds, history = cpu_seconds(lambda: run.run(OUTBREAK_STEPS), repeats=1)
    return history.populations["cod"].sum() / seconds


def epidemic_beside_mesa():
    ratios = [epidemic_rate() / mesa_rate() for _ in range(ROUNDS)]
    report("The epidemic against Mesa, median", statistics.median(ratios), "times", at_least=3)
    report("    and the least", min(ratios), "times")


def epidemic_on_the_page(page):
    with (
        tempfile.TemporaryDirectory() as folder,
        server_process(folder, "--species", EXAMPLES / "epidemic.py") as server,
    ):
        with closing(Visitor(server.url)) as visitor:
            tab = visitor.open("/ocean")
            tab.do("alter", change={"type": "set", "key": "cod.recovery", "value": 0})
            tab.do("alter", change={"type": "set", "key": "cod.deadliness", "value": 0})
            tab.do("speed", speed=60)
            tab.do("play")
        shown = frame_rate(page, server, f"/watch/{tab.id}")
        report("An epidemic that never ends, on the page", shown, "steps/s", at_least=20)
        page.goto("about:blank")


def main():
    without_quantities()
    epidemic_beside_mesa()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=programs.chromium())
        epidemic_on_the_page(browser.new_page(viewport={"width": 1440, "height": 900}))


if __name__ == "__main__":
    main()
