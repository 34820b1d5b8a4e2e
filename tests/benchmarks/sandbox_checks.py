"""The sandbox's checks that are too slow for the tests. They time nothing.

The fuzzing runs in a process of its own, on kernels that check their bounds.
"""

import os
import subprocess
import sys
from collections import Counter

from tests.domain.ocean.sandbox.fuzzing import run_mutated_text, run_random_instructions
from tests.domain.ocean.sandbox.programs import compare

BATCHES_OF_TEN, TEXTS, OCEANS = 10_000, 3000, 1000


def programs():
    endings = Counter()
    for seed in range(BATCHES_OF_TEN):
        endings += compare(seed)
    print(f"{endings.total():,} generated programs, and none gave another answer than CPython:")
    for ending, count in endings.most_common():
        print(f"{count:>10,}  {ending}")


def fuzzing():
    if os.environ.get("NUMBA_BOUNDSCHECK") != "1":
        command = [sys.executable, "-m", __spec__.name, "fuzzing"]
        subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, check=True)
        return
    print(f"{TEXTS:,} mutated texts:", dict(Counter(map(run_mutated_text, range(TEXTS)))))
    stops = sum(map(run_random_instructions, range(OCEANS)))
    print(f"{stops.sum():,} runs of random instructions, all within bounds")


PARTS = {part.__name__: part for part in (programs, fuzzing)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
