"""The Ocean's speed, beside Mesa's wolf_sheep. An agent-step is one turn of one creature."""

import statistics
import time

from domain.ocean import DEFAULT_PRESET, PRESETS, Scenario, Simulation, Sweep
from tests.benchmarks.measure import FIRST_RELEASE, against_release, cpu_seconds, report

DEFAULT = PRESETS[DEFAULT_PRESET].scenario
LARGE = Scenario(width=1000, height=1000, species={name: {} for name in DEFAULT.species})
CHAIN = PRESETS["food-chain"].scenario
SEEING = CHAIN.with_settings(
    {"prey.sight": 3, "predator.sight": 3, "prey.attention": 0.5, "prey.evolves": "dodge"}
)
ROUNDS = 5
# Each line of input has it take some steps of the default ocean, and print its rate.
TURN_ABOUT = """
import sys, time
from domain.ocean import PRESETS, Simulation
run = Simulation(PRESETS["oscillation"].scenario, seed=1)
for _ in sys.stdin:
    start, history = time.process_time(), run.advance(250)
    turns = sum(counts.sum() for counts in history.populations.values())
    print(turns / (time.process_time() - start), flush=True)
"""


def beside_mesa():
    scenarios = {
        "the default": (DEFAULT, 500),
        "food-chain": (CHAIN, 1000),
        "with sight 3 and evolution": (SEEING, 250),
    }
    rounds = [
        [mesa_rate(), *(ocean_rate(it, 2000) for it, _ in scenarios.values())]
        for _ in range(ROUNDS)
    ]
    mesa, *ours = zip(*rounds, strict=True)
    report("Mesa wolf_sheep 50x50", statistics.median(mesa), "a CPU second")
    for (name, (_, target)), rates in zip(scenarios.items(), ours, strict=True):
        ratios = [own / peers for own, peers in zip(rates, mesa, strict=True)]
        report(f"Ocean 120x80, {name}", statistics.median(rates) / 1e6, "million/CPU s")
        report("  against Mesa, median", statistics.median(ratios), "times", at_least=target)
        report("  and the least", min(ratios), "times")


def ocean_rate(scenario, steps):
    simulation = Simulation(scenario, seed=1)
    simulation.advance(50)

    def rate():
        seconds, history = cpu_seconds(lambda: simulation.advance(steps), repeats=1)
        return sum(int(counts.sum()) for counts in history.populations.values()) / seconds

    return max(rate() for _ in range(3))


def mesa_rate(steps=100):
    from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
    from mesa.examples.advanced.wolf_sheep.model import WolfSheep
    from mesa.experimental.devs import ABMSimulator

    def rate():
        settings = {"width": 50, "height": 50, "initial_sheep": 600, "initial_wolves": 100}
        model = WolfSheep(**settings, seed=1, simulator=ABMSimulator())
        turns, start = 0, time.process_time()
        for _ in range(steps):
            turns += len(model.agents_by_type[Sheep]) + len(model.agents_by_type[Wolf])
            model.simulator.run_for(1)
        return turns / (time.process_time() - start)

    return max(rate() for _ in range(3))


def frames_a_second(frames=40):
    simulation, start = Simulation(LARGE, seed=1), time.perf_counter()
    for _ in range(frames):
        simulation.advance(1)
        simulation.map.tobytes()
    return frames / (time.perf_counter() - start)


def sweep_seconds():
    axes = {"prey.breed_every": "1:10", "predator.starve_after": "1:10"}
    start = time.perf_counter()
    list(Sweep(DEFAULT, axes, runs=5, steps=1000, seed=1).rows())
    return time.perf_counter() - start


def main():
    unit = "million/CPU s"
    beside_mesa()
    ratio = against_release(FIRST_RELEASE, TURN_ABOUT, turns=100)
    report("The default against the first release", ratio, "times", at_least=0.95)
    report("Ocean 1000x1000, agent-steps", ocean_rate(LARGE, 85) / 1e6, unit, at_least=20)
    report("Ocean 1000x1000, a step and its map", frames_a_second(), "frames/s", at_least=20)
    report("Sweep of 10x10 settings, 5 seeds, 1,000 steps", sweep_seconds(), "s", at_most=60)


if __name__ == "__main__":
    main()
