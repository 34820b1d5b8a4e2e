"""The whole census, classification included, beside the record for counting alone."""

import subprocess
import sys
from functools import partial

from domain.still_lifes import census
from tests.benchmarks.measure import cpu_seconds, report
from tests.domain.still_lifes.test_search import PSEUDO, STRICT

RECORD_SECONDS = {16: 2.5, 18: 15, 20: 110}  # Simon Ekström's counter in C: stated, not run here
PEAK_MEMORY = """
import resource, sys
from domain.still_lifes import census
census(20)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def main():
    census(9)  # compiles the kernels and builds their tables
    for cells, record in RECORD_SECONDS.items():
        seconds, found = cpu_seconds(partial(census, cells))
        totals = [sum(counts.values()) for counts in found.counts().values()]
        assert totals == [STRICT[cells - 1], PSEUDO[cells - 1]]
        report(f"still lifes of {cells} cells", seconds, "CPU s", at_most=record)
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY]))
    report("still lifes of 20 cells, peak memory", peak / 1e6, "MB", at_most=1000)


if __name__ == "__main__":
    main()
