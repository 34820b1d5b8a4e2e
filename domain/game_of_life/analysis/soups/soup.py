"""The soup of a seed: the 256 bits of its SHA-256 as a square of 16x16 cells, and its images."""

from collections.abc import Iterable
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.game_of_life.analysis.objects.census import why_no_objects
from domain.game_of_life.analysis.objects.outcome import has_objects
from domain.game_of_life.board import LIFE, Board
from domain.game_of_life.geometry import Motion, Orientation, turned
from domain.game_of_life.rules.rule import Rule

Bitmaps = NDArray[np.uint8]  # indexed by soup, row and column

SQUARE = 16
FLIP_X, FLIP_Y, TRANSPOSE = Orientation.FLIP_X, Orientation.FLIP_Y, Orientation.TRANSPOSE
HALF_TURN, QUARTER_TURN = Orientation.HALF_TURN, Orientation.TURN_RIGHT

# The images to add, one after another: each is a turn or flip, and then a shift right and down.
# The square's top-left corner is the centre, unless the shift moves that onto a cell or an edge.
IMAGES: dict[str, tuple[tuple[Orientation, int, int], ...]] = {
    "C1": (),
    "C2_1": ((HALF_TURN, 1, 1),),
    "C2_2": ((HALF_TURN, 1, 0),),
    "C2_4": ((HALF_TURN, 0, 0),),
    "C4_1": ((QUARTER_TURN, 1, 0), (HALF_TURN, 1, 1)),
    "C4_4": ((QUARTER_TURN, 0, 0), (HALF_TURN, 0, 0)),
    "D2_+1": ((FLIP_Y, 0, 1),),
    "D2_+2": ((FLIP_Y, 0, 0),),
    "D4_+1": ((FLIP_Y, 0, 1), (FLIP_X, 1, 0)),
    "D4_+2": ((FLIP_Y, 0, 1), (FLIP_X, 0, 0)),
    "D4_+4": ((FLIP_Y, 0, 0), (FLIP_X, 0, 0)),
    "D2_x": ((TRANSPOSE, 0, 0),),
    "D4_x1": ((TRANSPOSE, 0, 0), (HALF_TURN, 1, 1)),
    "D4_x4": ((TRANSPOSE, 0, 0), (HALF_TURN, 0, 0)),
    "D8_1": ((TRANSPOSE, 0, 0), (FLIP_Y, 0, 1), (FLIP_X, 1, 0)),
    "D8_4": ((TRANSPOSE, 0, 0), (FLIP_Y, 0, 0), (FLIP_X, 0, 0)),
}
TURNED_HALVES = {"D4_x1": 1, "D4_x4": 0}  # how far down each is shifted; see `bitmaps_of`


def soup_of(seed: str, rule: Rule | str = LIFE, symmetry: str = "C1") -> Board:
    """Return the soup of a seed. The top-left cell of its random square is (0, 0)."""
    check_fit(Rule.parse(rule), checked_symmetry(symmetry))
    [bitmap] = bitmaps_of([checked_text(seed, "seed")], checked_symmetry(symmetry))
    return board_of_soup(bitmap, soup_rule(rule))


def board_of_soup(bitmap: Bitmaps, rule: Rule) -> Board:
    return Board.from_bitmap(bitmap, (-SQUARE, -SQUARE), rule=rule)


def bitmaps_of(seeds: Iterable[str], symmetry: str, fills_quarters: bool = True) -> Bitmaps:
    """Return a 32x32 bitmap for each seed, with the random square in its bottom-right quarter.

    Two diagonal mirrors leave two quarters empty. As in apgsearch, the half of the square that the
    first mirror drops is turned into those, unless `fills_quarters` is false.
    """
    digests = b"".join([sha256(seed.encode()).digest() for seed in seeds])
    squares = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, SQUARE, SQUARE)
    soups = np.zeros((len(squares), 2 * SQUARE, 2 * SQUARE), np.uint8)
    soups[:, SQUARE:, SQUARE:] = squares
    if any(motion is TRANSPOSE for motion, _, _ in IMAGES[symmetry]):
        soups, dropped = np.triu(soups), np.tril(soups)  # or three cells in four would be alive
        if symmetry in TURNED_HALVES and fills_quarters:
            soups |= np.roll(np.rot90(dropped, axes=(1, 2)), TURNED_HALVES[symmetry], axis=1)
    for motion, dx, dy in IMAGES[symmetry]:
        soups |= np.roll(turned(soups, motion), (dy, dx), axis=(1, 2))
    return soups


def soup_rule(rule: Rule | str) -> Rule:
    if (rule := Rule.parse(rule)).area:
        raise InputError(f"soups run on the endless plane: use {rule.unbounded()}")
    if not has_objects(rule):
        raise InputError(why_no_objects(rule))
    return rule


def checked_symmetry(name: str) -> str:
    for known in IMAGES:
        if known.lower() == str(name).lower():
            return known
    raise InputError(f"{str(name)[:40]!r} is no symmetry: use one of {', '.join(IMAGES)}")


def check_fit(rule: Rule, symmetry: str) -> None:
    """Refuse a symmetry that the rule lacks, since a soup would lose it at once."""
    if not all(Motion.of(turn) in rule.transition.symmetries for turn, _, _ in IMAGES[symmetry]):
        raise InputError(f"{rule} does not have the symmetry {symmetry}")


def checked_text(text: str, what: str, longest: int = 200) -> str:
    if not isinstance(text, str) or len(text) > longest or not text.isprintable():
        raise InputError(f"a {what} is one line of text, of at most {longest} characters")
    return text
