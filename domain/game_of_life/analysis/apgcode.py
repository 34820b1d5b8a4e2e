"""The apgcode, a figure's name whatever its place and orientation: the `696` of `xs6_696`.

The figure is cut into strips of 5 rows, joined by `z`. Each column of a strip is one digit, 0 to v,
with the top cell as its low bit. `w` is two blank columns, `x` three, and `y0` to `yz` 4 to 39.
"""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.game_of_life.geometry import SQUARE_MOTIONS, Cell, Motion
from domain.progress import Poll

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP_HEIGHT = 5
BLANKS = ("", "0", "w", "x", *(f"y{digit}" for digit in DIGITS))  # by the number of columns
BLANK_WIDTHS = {text: width for width, text in enumerate(BLANKS)}
TOKEN = re.compile("y[0-9a-z]|[0-9a-xz]")
LARGEST_SIDE = 100_000  # a code grows with the blank space, however few the cells
LONGEST_STRIP = 2 * LARGEST_SIDE  # after a hexagonal turn


def encode(
    cells: Iterable[Cell],
    on_turn: Poll = lambda: None,
    motions: Iterable[Motion] = SQUARE_MOTIONS,
) -> str:
    """Spell a figure without its prefix, or return `0` if it has no cells.

    The shortest spelling under all `motions` wins. `on_turn` is called before each, and may raise.
    """
    figure = set(cells)
    if not figure:
        return "0"
    xs, ys = _from_zero([x for x, _ in figure]), _from_zero([y for _, y in figure])
    spellings = []
    for motion in motions:
        on_turn()
        spellings.append(_spell(*motion.apply(xs, ys)))
    return shortest(spellings)


def shortest(bodies: Iterable[str]) -> str:
    """Choose among the spellings of one figure: the shortest, and then the first in ASCII order."""
    return min(bodies, key=lambda body: (len(body), body))


def prefix_of(population: int, period: int, shift: Cell) -> str:
    if any(shift):
        return f"xq{period}"
    return f"xp{period}" if period > 1 else f"xs{population}"


def decode(body: str) -> list[Cell]:
    """Return the cells of a code without its prefix, with (0, 0) as the top-left corner."""
    if not body or TOKEN.sub("", body):
        raise InputError(f"{body[:40]!r} is not an apgcode: expected digits and letters, as in 696")
    cells: list[Cell] = []
    x = top = 0
    for token in TOKEN.findall(body):
        if token == "z":
            x, top = 0, top + STRIP_HEIGHT
        elif token in BLANK_WIDTHS:
            x += BLANK_WIDTHS[token]
        else:
            column = DIGITS.index(token)
            cells += [(x, top + row) for row in range(STRIP_HEIGHT) if column >> row & 1]
            x += 1
    return cells


def _from_zero(places: list[int]) -> NDArray[np.int64]:
    first = min(places)
    if max(places) - first >= LARGEST_SIDE:
        raise InputError(f"a figure over {LARGEST_SIDE:,} cells across has no apgcode here")
    return np.array([place - first for place in places], np.int64)


def _spell(xs: NDArray[np.int64], ys: NDArray[np.int64]) -> str:
    strips, rows = np.divmod(ys - ys.min(), STRIP_HEIGHT)
    places, which = np.unique(strips * LONGEST_STRIP + xs - xs.min(), return_inverse=True)
    columns = np.bincount(which, weights=1 << rows).astype(int)
    parts, last_strip, next_x = [], 0, 0
    for place, column in zip(places.tolist(), columns.tolist(), strict=True):
        strip, x = divmod(place, LONGEST_STRIP)
        if strip > last_strip:
            parts.append("z" * (strip - last_strip))
            last_strip, next_x = strip, 0
        parts.append(_blank(x - next_x) + DIGITS[column])
        next_x = x + 1
    return "".join(parts)


def _blank(width: int) -> str:
    longest_runs, rest = divmod(width, len(BLANKS) - 1)
    return BLANKS[-1] * longest_runs + BLANKS[rest]
