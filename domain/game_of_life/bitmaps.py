"""Turns what a program calls a bitmap into booleans: an array, or rows of text."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.errors import InputError
from domain.game_of_life.grids import find_block, read_grid
from domain.text import text_of

CALLER_OF_FROM_BITMAP = 4  # in the stack of a warning


def booleans_of(bitmap: Any) -> NDArray[np.bool_]:
    """Read a bitmap. Numbers are alive unless they are 0, and all else is read as a text grid."""
    if isinstance(bitmap, str | bytes):
        return _read(text_of(bitmap))
    is_an_array = hasattr(bitmap, "__array__") or not isinstance(bitmap, Iterable)
    rows = np.asarray(bitmap) if is_an_array else [*bitmap]
    with suppress(ValueError):  # from rows of different lengths
        array = np.asarray(rows)
        if array.dtype == object and all(isinstance(cell, Real) for cell in array.flat):
            array = array.astype(float)
        if not array.ndim or (array.dtype.kind in "biuf" and not np.isnan(array).any()):
            return array.astype(np.bool_, copy=False)
    if len({len(row) for row in rows if _is_of_numbers(row)}) > 1:
        raise InputError("The rows of the bitmap differ in length.")
    return _read("\n".join(map(_as_line, rows)))


def _is_of_numbers(row: Any) -> bool:
    is_a_list = isinstance(row, list | tuple | np.ndarray) and len(row) > 0
    return is_a_list and all(isinstance(cell, Real) for cell in row)


def _as_line(row: Any) -> str:
    """Write a row as a line of fields. None and NaN (unequal to itself) become empty ones."""
    if isinstance(row, str | bytes):
        return text_of(row).removesuffix("\n")
    cells = row if isinstance(row, Iterable) else [row]
    return ",".join("" if cell is None or cell != cell else str(cell) for cell in cells)


def _read(text: str) -> NDArray[np.bool_]:
    if not (block := find_block(text)):
        raise InputError("The bitmap holds text, but no grid of two symbols.")
    grid = read_grid(block)
    if grid.cells:
        raise InputError("This is a list of x and y, and no bitmap: use Board(*cells) or loads.")
    for warning in grid.warnings:
        warnings.warn(warning, stacklevel=CALLER_OF_FROM_BITMAP)
    return grid.bitmap()
