"""In how many of 100 seeds each preset and each example model does what it says."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

from domain.ocean import DEFAULT_PRESET, PRESETS
from tests.benchmarks.measure import report
from tests.domain.ocean.claims import does_what_it_says
from tests.domain.ocean.example_claims import CLAIMS


def main(seeds=range(100)):
    with ThreadPoolExecutor() as pool:
        for name in PRESETS:
            share = 100 * sum(pool.map(partial(does_what_it_says, name), seeds)) / len(seeds)
            target = 95 if name == DEFAULT_PRESET or PRESETS[name].scenario.plankton else 90
            report(f"Preset {name} does what it says", share, "% of seeds", at_least=target)


def examples(seeds=range(100)):
    with ProcessPoolExecutor() as pool:
        for name, claim in CLAIMS.items():
            share = 100 * sum(pool.map(claim, seeds)) / len(seeds)
            report(f"Example {name} does what it says", share, "% of seeds", at_least=95)


if __name__ == "__main__":
    main()
    examples()
