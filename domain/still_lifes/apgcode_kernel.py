"""Apgcodes and symmetry classes in bulk: a compiled twin of `encode` and `symmetry_of`.

A figure is encoded in all eight orientations. The least encoding is its apgcode, and those equal to
the first are its symmetries.
"""

from functools import cache
from typing import Any

import numpy as np

from domain.compiled import inlined, kernel
from domain.game_of_life.analysis.apgcode import DIGITS, STRIP_HEIGHT
from domain.game_of_life.analysis.symmetry import CLASSES, class_name
from domain.still_lifes.neighbourhoods import Array

Corner = tuple[Any, Any]  # x and y, as machine integers

CLASS_NAMES = list(CLASSES)

# An orientation is a sum of these, the swap coming first.
FLIP_X, FLIP_Y, SWAP = 1, 2, 4
MIRRORS = {
    "horizontal": FLIP_Y,
    "vertical": FLIP_X,
    "diagonal": SWAP,
    "antidiagonal": SWAP + FLIP_X + FLIP_Y,
}
# A signature has a bit for each orientation that changes nothing, and then these two.
EVEN_WIDTH, EVEN_HEIGHT = 1 << 8, 1 << 9

ASCII_DIGITS = np.frombuffer(DIGITS.encode(), np.uint8)
SHORT_BLANKS = np.frombuffer(b" 0wx", np.uint8)  # by the number of columns
LONG_BLANK, NEXT_STRIP = b"yz"


def encode_figures(figures: Array) -> tuple[Array, Array, Array]:
    """Return each connected figure's apgcode body, index in CLASS_NAMES, and oriented cells.

    Figures are rows of (x, y). They come back turned as their code has them, in reading order.
    """
    count, cells, _ = figures.shape
    turned = figures - figures.min(axis=1, keepdims=True)
    longest = 4 * cells  # a cell costs at most a digit, a blank of two letters, and a new strip
    bodies, signatures = np.zeros((count, longest), np.uint8), np.empty(count, np.int64)
    encodings, strips = np.zeros((8, longest), np.uint8), np.zeros((cells, 2 * cells), np.uint8)
    _encode_all(turned, turned.max(axis=1), bodies, signatures, encodings, strips)
    turned.view("<u2").sort(axis=1)
    classes = np.array([_class_of(each) for each in signatures.tolist()], np.uint8)
    return bodies.view(f"S{longest}").ravel(), classes, turned


@cache
def _class_of(signature: int) -> int:
    mirrors = tuple(axis for axis, mirror in MIRRORS.items() if signature >> mirror & 1)
    turns = (signature & 0xFF).bit_count() - len(mirrors)
    evens = bool(signature & EVEN_WIDTH), bool(signature & EVEN_HEIGHT)
    return CLASS_NAMES.index(class_name(mirrors, turns, *evens))


@kernel
def _encode_all(
    figures: Array,
    corners: Array,
    bodies: Array,
    signatures: Array,
    encodings: Array,
    strips: Array,
) -> None:
    for index, figure in enumerate(figures):
        last = np.int64(corners[index, 0]), np.int64(corners[index, 1])
        signature = EVEN_WIDTH * (last[0] % 2) + EVEN_HEIGHT * (last[1] % 2)
        best, shortest = 0, encodings.shape[1] + 1
        for orientation, text in enumerate(encodings):
            length = _encode(figure, last, orientation, strips, text)
            signature |= (_compare(text, encodings[0], length + 1) == 0) << orientation
            if (length, _compare(text, encodings[best], length)) < (shortest, 0):
                best, shortest = orientation, length
        signatures[index] = signature
        for letter in range(shortest):
            bodies[index, letter] = encodings[best, letter]
        for cell in figure:
            cell[0], cell[1] = _orient(cell, last, best)


@inlined
def _encode(figure: Array, last: Corner, orientation: int, strips: Array, text: Array) -> int:
    """Write one encoding, ended by a 0, and return its length. `strips` is left blank again."""
    for cell in figure:
        x, y = _orient(cell, last, orientation)
        strips[y // STRIP_HEIGHT, x] |= 1 << y % STRIP_HEIGHT
    last_x, last_y = (last[1], last[0]) if orientation & SWAP else last
    length = 0
    for strip in range(last_y // STRIP_HEIGHT + 1):
        length = _encode_strip(strips[strip], last_x + 1, text, length)
        text[length] = NEXT_STRIP
        length += 1
    text[length - 1] = 0
    return length - 1


@inlined
def _encode_strip(columns: Array, width: int, text: Array, length: int) -> int:
    blanks = 0
    for x in range(width):
        if columns[x]:
            length = _encode_blanks(blanks, text, length)
            text[length] = ASCII_DIGITS[columns[x]]
            length, blanks, columns[x] = length + 1, 0, 0
        else:
            blanks += 1
    return length


@inlined
def _encode_blanks(blanks: int, text: Array, length: int) -> int:
    """Write a gap of up to 39 columns. No still life of the sizes searched has a wider one."""
    if blanks < len(SHORT_BLANKS):
        text[length] = SHORT_BLANKS[blanks]
        return length + (blanks > 0)
    text[length], text[length + 1] = LONG_BLANK, ASCII_DIGITS[blanks - len(SHORT_BLANKS)]
    return length + 2


@inlined
def _orient(cell: Array, last: Corner, orientation: int) -> Corner:
    x, y, last_x, last_y = np.int64(cell[0]), np.int64(cell[1]), last[0], last[1]
    if orientation & SWAP:
        x, y, last_x, last_y = y, x, last_y, last_x
    return last_x - x if orientation & FLIP_X else x, last_y - y if orientation & FLIP_Y else y


@inlined
def _compare(text: Array, other: Array, length: int) -> int:
    for letter in range(length):
        if text[letter] != other[letter]:
            return -1 if text[letter] < other[letter] else 1
    return 0
