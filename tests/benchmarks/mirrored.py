"""The cost of the mirrored still lifes."""

import resource

from domain.still_lifes import LARGEST_MIRRORED, census
from tests.benchmarks.measure import cpu_seconds, report


def measure(cells, most_seconds=None, most_mb=None):
    seconds, _ = cpu_seconds(lambda: census(cells, mirrored=True), repeats=1)
    report(f"Mirrored still lifes of {cells} cells", seconds, "CPU s", at_most=most_seconds)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("Peak memory", peak, "MB", at_most=most_mb)


def main():
    census(8, mirrored=True)
    measure(32, most_seconds=20, most_mb=1024)
    measure(LARGEST_MIRRORED)


if __name__ == "__main__":
    main()
