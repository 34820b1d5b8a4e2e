"""The apgcode, a figure's name whatever its place and orientation: the `696` of `xs6_696`.

The figure is cut into strips of 5 rows, joined by `z`. Each column of a strip is one digit, 0 to v,
with the top cell as its low bit. `w` is two blank columns, `x` three, and `y0` to `yz` 4 to 39.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from domain.errors import InputError
from domain.game_of_life.geometry import Cell, Orientation

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP_HEIGHT = 5
BLANKS = ("", "0", "w", "x", *(f"y{digit}" for digit in DIGITS))  # by the number of columns
BLANK_WIDTHS = {text: width for width, text in enumerate(BLANKS)}
TOKEN = re.compile("y[0-9a-z]|[0-9a-xz]")
LARGEST_SIDE = 100_000  # a code grows with the blank space, however few the cells


def encode(cells: Iterable[Cell]) -> str:
    """The shortest, then the ASCII-smallest, spelling over the 8 orientations; `0` for no cells."""
    figure = set(cells)
    if not figure:
        return "0"
    spellings = (_spell([turn.apply(x, y) for x, y in figure]) for turn in Orientation)
    return min(spellings, key=lambda body: (len(body), body))


def decode(body: str) -> list[Cell]:
    """The cells that a code without its prefix spells, with (0, 0) as the top-left corner."""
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


def _spell(cells: list[Cell]) -> str:
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    if max(ys) - top >= LARGEST_SIDE or max(xs) - left >= LARGEST_SIDE:
        raise InputError(f"a figure over {LARGEST_SIDE:,} cells across has no apgcode here")
    strips: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in cells:
        strip, row = divmod(y - top, STRIP_HEIGHT)
        strips[strip][x - left] |= 1 << row
    return "z".join(_spell_strip(strips[strip]) for strip in range(max(strips) + 1))


def _spell_strip(columns: dict[int, int]) -> str:
    parts, next_x = [], 0
    for x, column in sorted(columns.items()):
        parts += [_blank(x - next_x), DIGITS[column]]
        next_x = x + 1
    return "".join(parts)


def _blank(width: int) -> str:
    longest_runs, rest = divmod(width, len(BLANKS) - 1)
    return BLANKS[-1] * longest_runs + BLANKS[rest]
