"""The checks of the mirrored still lifes that are too slow for the tests: about 20 minutes."""

from domain.still_lifes import LARGEST, LARGEST_MIRRORED, census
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
    for cells in range(18, LARGEST_MIRRORED + 1):
        found = census(cells, mirrored=True)
        if cells <= LARGEST:
            whole = census(cells).where(kind="strict")
            assert list(found) == [figure for figure in whole if figure.symmetry.mirrors]
        else:
            check_every_figure(found)
            for symmetry, side in CLASSES_SOLVED.items():
                solved, searched = by_the_solver_and_by_the_search(found, symmetry, side)
                assert solved == searched
        print(f"{cells} cells: {len(found):,}, all checked", flush=True)


if __name__ == "__main__":
    main()
