"""The manual's Sprinter, 2,400 of them and 400 predators: beside Mesa, and on the page.

Only the sprinters' turns are counted, though the time includes the predators'.
"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from domain.ocean import Ocean, Predator, Simulation, load_species
from tests import programs
from tests.benchmarks.browser import frame_rate
from tests.benchmarks.measure import cpu_seconds, report
from tests.benchmarks.ocean import mesa_rate
from tests.serving import Visitor, server_process
from tests.species_files import SPRINTER, manuals_sprinter, written

ROUNDS, STEPS = 5, 200
CHOOSY = SPRINTER.partition("    def live")[0] + (
    "    def choose_move(self, cells):\n        return super().choose_move(cells)\n"
)


def rate(kind, as_run=False):
    ocean = Ocean(120, 80, seed=1)
    ocean.add(kind, 2400)
    ocean.add(Predator, 400, eats=["sprinter"])
    run = Simulation.from_ocean(ocean) if as_run else ocean
    seconds, history = cpu_seconds(lambda: run.run(STEPS), repeats=1)
    return history.populations["sprinter"].sum() / seconds


def beside_mesa(path):
    sprinter = load_species(path)["sprinter"]
    choosy = load_species(written(path.parent, CHOOSY, "choosy.py"))["sprinter"]
    rounds = [
        (mesa_rate(), rate(sprinter), rate(sprinter, True), rate(choosy)) for _ in range(ROUNDS)
    ]
    mesa, *others = zip(*rounds, strict=True)
    report("Mesa wolf_sheep 50x50", statistics.median(mesa), "turns/CPU s")
    report("Sprinter", statistics.median(others[0]), "turns/CPU s")
    names = "Sprinter", "  in a Simulation, ready to rewind", "  with choose_move in place of live"
    for name, rates, target in zip(names, others, (5, None, None), strict=True):
        ratios = [own / peers for own, peers in zip(rates, mesa, strict=True)]
        report(f"{name} against Mesa, median", statistics.median(ratios), "times", at_least=target)
        report("    and the least", min(ratios), "times")


def on_the_page(path, page):
    with server_process(path.with_name("data"), "--species", path) as server:
        with closing(Visitor(server.url)) as visitor:
            tab = visitor.open("/ocean")
            tab.do("pause")
            tab.do("restart", seed=1, settings={"prey.count": 0, "sprinter.count": 2400})
            began = time.monotonic()
            written(path.parent, manuals_sprinter() + "\n")
            tab.wait(lambda _: tab.setup["codeNews"])
            report("From saving the file to its frame", time.monotonic() - began, "s", at_most=1)
            tab.do("speed", speed=60)
            tab.do("play")
        shown = frame_rate(page, server, f"/watch/{tab.id}")
        report("Sprinters on the page, at a speed of 60", shown, "steps/s", at_least=20)
        page.goto("about:blank")


def main():
    with tempfile.TemporaryDirectory() as folder:
        beside_mesa(path := written(Path(folder), manuals_sprinter()))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=programs.chromium())
            on_the_page(path, browser.new_page(viewport={"width": 1440, "height": 900}))


if __name__ == "__main__":
    main()
