"""In how many of 100 seeds each preset does what it says."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from domain.ocean import DEFAULT_PRESET, PRESETS
from tests.benchmarks.measure import report
from tests.domain.ocean.claims import does_what_it_says


def main(seeds=range(100)):
    with ThreadPoolExecutor() as pool:
        for name in PRESETS:
            share = 100 * sum(pool.map(partial(does_what_it_says, name), seeds)) / len(seeds)
            target = 95 if name == DEFAULT_PRESET or PRESETS[name].scenario.plankton else 90
            report(f"Preset {name} does what it says", share, "% of seeds", at_least=target)


if __name__ == "__main__":
    main()
