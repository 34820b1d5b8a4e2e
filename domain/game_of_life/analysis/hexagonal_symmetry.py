"""A figure's symmetry class on the hexagonal grid, under the names that Catagolue uses there."""

from collections.abc import Collection, Iterable

from domain.game_of_life.analysis.symmetry import Symmetry, Watched
from domain.game_of_life.geometry import HEXAGONAL_MOTIONS, Cell, Motion

FAMILY = "hexagonal"
TURNS, FLIPS = HEXAGONAL_MOTIONS[:6], HEXAGONAL_MOTIONS[6:]
AXES = [f"hexagonal-{30 * n}" for n in range(6)]  # of the flips, in degrees clockwise from east

WORDS = {
    "C1": "no symmetry",
    "C2_1": "a half turn about a cell",
    "C2_4": "a half turn about the middle of an edge",
    "C3_1": "a third of a turn about a cell",
    "C3_3": "a third of a turn about a corner",
    "C6": "a sixth of a turn",
    "D2_x": "one mirror, along a line of cells",
    "D2_xo": "one mirror, across the lines of cells",
    "D4_x1": "two mirrors that cross on a cell",
    "D4_x4": "two mirrors that cross on an edge",
    "D6_1": "three mirrors along the lines of cells",
    "D6_1o": "three mirrors across the lines of cells, that cross on a cell",
    "D6_3": "three mirrors that cross on a corner",
    "D12": "six mirrors",
}


def hexagonal_symmetry_of(
    cells: Iterable[Cell],
    watched: Watched,
    motions: Collection[Motion],
    digits: Iterable[Iterable[Cell]] = (),
) -> Symmetry:
    """Do what `symmetry_of` does on the hexagonal grid, with the names that Catagolue uses there.

    Every symmetry keeps the centre of mass in place, so cells are measured from it.
    """
    figure = list(watched(cells))
    n, (sum_x, sum_y) = len(figure), map(sum, zip(*figure, strict=True))
    layers = [{(n * x - sum_x, n * y - sum_y) for x, y in watched(c)} for c in (figure, *digits)]

    def keeps(motion: Motion) -> bool:
        is_kept = (motion.apply(x, y) in layer for layer in layers for x, y in watched(layer))
        return motion in motions and all(is_kept)

    flips = [place for place, flip in enumerate(FLIPS) if keeps(flip)]
    name = _name(sum(map(keeps, TURNS)), flips, is_on_a_cell=sum_x % n == sum_y % n == 0)
    centre = 2 * sum_x // n + 1, 2 * sum_y // n + 1
    mirrors = tuple(AXES[place] for place in flips)
    return Symmetry(
        name, FAMILY, WORDS[name], mirrors, centre, (2 * sum_x % n / n, 2 * sum_y % n / n)
    )


def _name(turns: int, flips: list[int], is_on_a_cell: bool) -> str:
    across = "o" if flips and flips[0] % 2 else ""
    if not flips:
        centre = f"_{1 if is_on_a_cell else 4 if turns == 2 else 3}" if turns in (2, 3) else ""
        return f"C{turns}{centre}"
    return {
        1: f"D2_x{across}",
        2: "D4_x1" if is_on_a_cell else "D4_x4",
        3: f"D6_1{across}" if is_on_a_cell else "D6_3",
        6: "D12",
    }[turns]
