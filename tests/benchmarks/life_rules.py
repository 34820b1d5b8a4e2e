"""The other families of rules beside `bgolly`, measured as in `life_engines`."""

import os
import tempfile

from domain.game_of_life import load
from tests.benchmarks.life_engines import (
    GOLLY,
    compare_single_steps,
    golly,
    jump,
    soup,
    times_faster,
)
from tests.benchmarks.measure import report

NON_TOTALISTIC = [
    "tlife",
    "B2-a/S12",
    "B35y/S1e2-ci3-a5i",
    "B3-cnqy/S23-a4itz",
    "B2ei3aeij4cjt5ky6ei/S1c2ace3jkn4aeijktw5ekry6in7e",  # far from any rule that only counts
]
JUMPS = [
    ("WireWorld/primes.mc", 16),
    ("WireWorld/primes.mc", 20),
    ("Loops/Langtons-Loops.rle", 13),
    ("Loops/Langtons-Loops.rle", 20),
    ("Loops/Langtons-Loops.rle", 40),
]


def main():
    os.environ["TIDELIFE_RULES"] = str(GOLLY / "Rules")
    with tempfile.TemporaryDirectory() as folder:
        for rule in NON_TOTALISTIC:
            compare_single_steps(rule[:20], soup(900).with_rule(rule), folder, 3)
        brain = soup(1024).with_rule("Brian's Brain:T1024")
        compare_single_steps("Brian's Brain, a torus", brain, folder, 10, "Generations")
    for name, exponent in JUMPS:
        path = GOLLY / "Patterns" / name
        ours = jump(load(path).board, exponent)
        ratio = times_faster(ours, golly(path, "RuleLoader", 2**exponent, 2**exponent))
        report(f"{path.stem}, a jump of 2**{exponent}", ours[0], "s")
        report(f"{path.stem} against bgolly RuleLoader", ratio, "times", 1)


if __name__ == "__main__":
    main()
