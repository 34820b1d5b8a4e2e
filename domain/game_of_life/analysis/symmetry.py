"""Which turns and mirrors leave a figure as it is: its class, on a square or a hexagonal grid.

In a class's name `+` is a mirror along the grid and `x` a diagonal one. The last digit puts the
centre on a cell (1), on an edge (2) or on a corner (4).
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from domain.game_of_life.geometry import (
    HEXAGONAL_MOTIONS,
    SQUARE_MOTIONS,
    Cell,
    Motion,
    Orientation,
)

Watched = Callable[[Iterable[Cell]], Iterable[Cell]]

FAMILIES = ("mirror along the grid", "diagonal mirror", "both", "rotation only", "none")
GRID, DIAGONAL, BOTH, ROTATION, NONE = FAMILIES

# A mirror is named for the direction of its axis.
MIRRORS = {
    "horizontal": Orientation.FLIP_Y,
    "vertical": Orientation.FLIP_X,
    "diagonal": Orientation.TRANSPOSE,  # from top left to bottom right
    "antidiagonal": Orientation.ANTI_TRANSPOSE,
}
TURNS = {4: Orientation.TURN_RIGHT, 2: Orientation.HALF_TURN}  # by their order

HEXAGONAL = "hexagonal"
HEXAGONAL_TURNS, HEXAGONAL_FLIPS = HEXAGONAL_MOTIONS[:6], HEXAGONAL_MOTIONS[6:]
HEXAGONAL_AXES = [f"hexagonal-{30 * n}" for n in range(6)]  # in degrees clockwise from east

HEXAGONAL_CLASSES = {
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


@dataclass(frozen=True)
class SymmetryClass:
    name: str
    family: str
    words: str

    @property
    def order(self) -> int:
        """How many of the turns and flips leave such a figure as it is."""
        return int(self.name[1:].partition("_")[0])


@dataclass(frozen=True)
class Symmetry(SymmetryClass):
    """A figure's class, and where its axes lie: all of them pass through `centre`."""

    mirrors: tuple[str, ...]
    centre: Cell  # in half cells: cell x spans 2x to 2x + 2
    beyond: tuple[float, float] = (0, 0)  # on the hexagonal grid, any fraction of a half cell more


CLASSES = {
    row[0]: SymmetryClass(*row)
    for row in (
        ("C1", NONE, "no symmetry"),
        ("C2_1", ROTATION, "a half turn about a cell"),
        ("C2_2", ROTATION, "a half turn about the middle of an edge"),
        ("C2_4", ROTATION, "a half turn about a corner"),
        ("C4_1", ROTATION, "a quarter turn about a cell"),
        ("C4_4", ROTATION, "a quarter turn about a corner"),
        ("D2_+1", GRID, "one mirror along the grid, through cells"),
        ("D2_+2", GRID, "one mirror along the grid, between cells"),
        ("D4_+1", GRID, "two mirrors along the grid, both through cells"),
        ("D4_+2", GRID, "two mirrors along the grid, one through cells and one between"),
        ("D4_+4", GRID, "two mirrors along the grid, both between cells"),
        ("D2_x", DIAGONAL, "one diagonal mirror"),
        ("D4_x1", DIAGONAL, "two diagonal mirrors that cross on a cell"),
        ("D4_x4", DIAGONAL, "two diagonal mirrors that cross on a corner"),
        ("D8_1", BOTH, "four mirrors that cross on a cell"),
        ("D8_4", BOTH, "four mirrors that cross on a corner"),
    )
}


def symmetry_of(
    cells: Iterable[Cell],
    watched: Watched = iter,
    motions: Collection[Motion] = SQUARE_MOTIONS,
    digits: Iterable[Iterable[Cell]] = (),
) -> Symmetry:
    """Return the symmetry of the cells as they stand. An empty figure has every symmetry.

    Only a rule's own `motions` count, and they must also keep the `digits` of the cells' states.
    Each long pass over the cells goes through `watched`, which may report on it, or raise.
    """
    figure = list(watched(cells))
    centre_x, centre_y = _centre(figure)
    layers = [
        {(2 * x + 1 - centre_x, 2 * y + 1 - centre_y) for x, y in watched(layer)}
        for layer in (figure, *digits)
    ]

    def keeps(turn: Orientation) -> bool:
        is_kept = (turn.apply(x, y) in layer for layer in layers for x, y in watched(layer))
        return Motion.of(turn) in motions and all(is_kept)

    mirrors = tuple(axis for axis, mirror in MIRRORS.items() if keeps(mirror))
    order = next((order for order, turn in TURNS.items() if keeps(turn)), 1)
    found = CLASSES[class_name(mirrors, order, centre_x % 2 == 0, centre_y % 2 == 0)]
    return Symmetry(found.name, found.family, found.words, mirrors, (centre_x, centre_y))


def class_name(mirrors: tuple[str, ...], order: int, even_width: bool, even_height: bool) -> str:
    """Name the class of a figure that has these mirrors, and that `order` turns leave as it is."""
    centre = (1 + even_width) * (1 + even_height)
    match mirrors:
        case ():
            return f"C{order}_{centre}" if order > 1 else "C1"
        case ("horizontal",):
            return f"D2_+{1 + even_height}"
        case ("vertical",):
            return f"D2_+{1 + even_width}"
        case ("diagonal",) | ("antidiagonal",):
            return "D2_x"
        case ("horizontal", "vertical"):
            return f"D4_+{centre}"
        case ("diagonal", "antidiagonal"):
            return f"D4_x{centre}"
    return f"D8_{centre}"


def _centre(figure: list[Cell]) -> Cell:
    if not figure:
        return 0, 0
    xs, ys = [x for x, _ in figure], [y for _, y in figure]
    return min(xs) + max(xs) + 1, min(ys) + max(ys) + 1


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
    n = len(figure)
    sum_x, sum_y = map(sum, zip(*figure, strict=True))
    layers = [{(n * x - sum_x, n * y - sum_y) for x, y in watched(c)} for c in (figure, *digits)]

    def keeps(motion: Motion) -> bool:
        is_kept = (motion.apply(x, y) in layer for layer in layers for x, y in watched(layer))
        return motion in motions and all(is_kept)

    flips = [place for place, flip in enumerate(HEXAGONAL_FLIPS) if keeps(flip)]
    name = _hexagonal_class_name(
        sum(map(keeps, HEXAGONAL_TURNS)), flips, is_on_a_cell=sum_x % n == sum_y % n == 0
    )
    centre = 2 * sum_x // n + 1, 2 * sum_y // n + 1
    mirrors = tuple(HEXAGONAL_AXES[place] for place in flips)
    beyond = 2 * sum_x % n / n, 2 * sum_y % n / n
    return Symmetry(name, HEXAGONAL, HEXAGONAL_CLASSES[name], mirrors, centre, beyond)


def _hexagonal_class_name(turns: int, flips: list[int], is_on_a_cell: bool) -> str:
    if flips:
        across = "o" if flips[0] % 2 else ""
        names = {
            1: f"D2_x{across}",
            2: "D4_x1" if is_on_a_cell else "D4_x4",
            3: f"D6_1{across}" if is_on_a_cell else "D6_3",
            6: "D12",
        }
    else:
        names = {
            1: "C1",
            2: "C2_1" if is_on_a_cell else "C2_4",
            3: "C3_1" if is_on_a_cell else "C3_3",
            6: "C6",
        }
    return names[turns]
