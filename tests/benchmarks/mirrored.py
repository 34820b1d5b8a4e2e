"""The mirrored still lifes: their cost, and the checks that are too slow for the tests."""

import resource

from domain.still_lifes import LARGEST, LARGEST_MIRRORED, census
from tests.benchmarks.measure import cpu_seconds, report
from tests.domain.still_lifes.mirrored_checks import (
    by_the_solver_and_by_the_search,
    check_every_figure,
)

CLASSES_SOLVED = {
    "D8_1": 17,
    "D8_4": 16,
    "D4_+1": 11,
    "D4_+2": 10,
    "D4_+4": 10,
    "D4_x1": 11,
    "D4_x4": 10,
}


def main():
    census(8, mirrored=True)
    seconds, _ = cpu_seconds(lambda: census(32, mirrored=True))
    report("Mirrored still lifes of 32 cells", seconds, "CPU s", at_most=20)
    report(
        "Peak memory", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB", at_most=1024
    )
    for cells in range(18, LARGEST_MIRRORED + 1):
        seconds, found = cpu_seconds(lambda cells=cells: census(cells, mirrored=True), repeats=1)
        if cells <= LARGEST:
            whole = census(cells).where(kind="strict")
            assert list(found) == [figure for figure in whole if figure.symmetry.mirrors]
        else:
            check_every_figure(found)
            for symmetry, side in CLASSES_SOLVED.items():
                solved, searched = by_the_solver_and_by_the_search(found, symmetry, side)
                assert solved == searched
        report(f"{cells} cells: {len(found):,}, all checked", seconds, "CPU s")


if __name__ == "__main__":
    main()
