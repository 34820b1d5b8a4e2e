"""A census: still lifes of one size, held as arrays and read as figures."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from domain.errors import InputError
from domain.game_of_life import Board
from domain.game_of_life.analysis.apgcode import decode
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES, Symmetry, symmetry_of
from domain.game_of_life.geometry import Cell
from domain.still_lifes.apgcode_kernel import CLASS_NAMES
from domain.still_lifes.neighbourhoods import Array

KINDS = ("strict", "pseudo")
CSV_HEADER = ("cells", "kind", "apgcode", "symmetry", "name")

GAP = 3  # with 2, no cell neighbours two figures; the third is for the eye
BATCH = 20_000  # figures drawn at a time, which bounds the working memory


@dataclass(frozen=True)
class Figure:
    """One still life. Its cells and mirror axes lie as its apgcode has them, from (0, 0)."""

    apgcode: str
    kind: str

    @property
    def name(self) -> str | None:
        return NAMES.get(self.apgcode)

    @cached_property
    def cells(self) -> list[Cell]:
        return decode(self.apgcode.partition("_")[2])

    @cached_property
    def symmetry(self) -> Symmetry:
        return symmetry_of(self.cells)

    def _repr_png_(self) -> bytes:
        return Board(*self.cells)._repr_png_()


class Columns(NamedTuple):
    """A row for each still life."""

    apgcodes: Array  # as bytes
    kinds: Array  # indices in KINDS
    classes: Array  # indices in CLASS_NAMES
    figures: Array  # the cells, as (x, y), sorted by y and then x

    def take(self, rows: Array) -> "Columns":
        return Columns(*(column[rows] for column in self))


class Census(Sequence[Figure]):
    """Still lifes of `cells` cells: the strict first, then by length and order of apgcode."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self.cells: int = columns.figures.shape[1]

    def __len__(self) -> int:
        return len(self._columns.apgcodes)

    @overload
    def __getitem__(self, index: int) -> Figure: ...
    @overload
    def __getitem__(self, index: slice) -> list[Figure]: ...
    def __getitem__(self, index: int | slice) -> Figure | list[Figure]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        return Figure(self._columns.apgcodes[index].decode(), KINDS[self._columns.kinds[index]])

    def position(self, apgcode: str) -> int | None:
        """Return the index of the figure with this apgcode, if it is here."""
        rows = np.flatnonzero(self._columns.apgcodes == _as_bytes(apgcode))
        return int(rows[0]) if len(rows) else None

    def counts(self) -> dict[str, dict[str, int]]:
        """Count the figures by kind and then by symmetry class, zeros included."""
        return {kind: self._counts_of(number) for number, kind in enumerate(KINDS)}

    def where(
        self,
        *,
        kind: str | None = None,
        family: str | None = None,
        symmetry: str | None = None,
        text: str = "",
    ) -> "Census":
        """Keep the figures that pass every filter. `text` is any part of a name or an apgcode."""
        passes = self._mention(text.strip().casefold())
        if kind is not None:
            passes &= self._columns.kinds == _index_of(kind, KINDS, "kind")
        if family is not None:
            families = np.array([FAMILIES.index(each.family) for each in CLASSES.values()])
            passes &= families[self._columns.classes] == _index_of(family, FAMILIES, "family")
        if symmetry is not None:
            passes &= self._columns.classes == _index_of(symmetry, CLASS_NAMES, "symmetry class")
        return self if passes.all() else Census(self._columns.take(passes))

    def csv(self) -> str:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(CSV_HEADER)
        writer.writerows(self._rows())
        return text.getvalue()

    def sheet(self) -> Board:
        """Lay all figures out on one board in reading order, far enough apart to be stable."""
        return _lay_out(self._columns.figures)

    def _counts_of(self, kind: int) -> dict[str, int]:
        classes = self._columns.classes[self._columns.kinds == kind]
        counts = np.bincount(classes, minlength=len(CLASS_NAMES)).tolist()
        return dict(zip(CLASS_NAMES, counts, strict=True))

    def _mention(self, text: str) -> Array:
        apgcodes = self._columns.apgcodes
        if not text:
            return np.ones(len(self), np.bool_)
        ours = (code for code in NAMES if code.startswith(f"xs{self.cells}_"))
        named = np.array([code for code in ours if text in NAMES[code].casefold()], np.bytes_)
        return (np.strings.find(apgcodes, _as_bytes(text)) >= 0) | np.isin(apgcodes, named)

    def _rows(self) -> Iterator[tuple[object, ...]]:
        apgcodes, kinds, classes = (column.tolist() for column in self._columns[:3])
        for code, kind, number in zip(map(bytes.decode, apgcodes), kinds, classes, strict=True):
            yield self.cells, KINDS[kind], code, CLASS_NAMES[number], NAMES.get(code)


def _as_bytes(text: str) -> bytes:
    return text.encode("unicode_escape")  # NumPy would take a final NUL for padding


def _index_of(choice: str, choices: Sequence[str], what: str) -> int:
    if choice not in choices:
        raise InputError(f"{choice!r} is not a {what}: choose from {', '.join(choices)}")
    return choices.index(choice)


def _lay_out(figures: Array) -> Board:
    """Put figures in a near-square grid. Each is rows of (x, y) from (0, 0), in reading order."""
    frame = np.array([figures[..., axis].max(initial=0) for axis in (0, 1)], np.int64) + 1 + GAP
    row, column = np.divmod(np.arange(len(figures)), math.ceil(math.sqrt(len(figures))))
    corners = np.column_stack([column, row]) * frame
    sheet = Board()
    for start in range(0, len(figures), BATCH):
        batch = slice(start, start + BATCH)
        sheet |= Board.from_runs(_runs((figures[batch] + corners[batch, None]).reshape(-1, 2)))
    return sheet


def _runs(cells: Array) -> Array:
    """Join cells that follow each other along a row into runs of (x, y, length)."""
    steps = np.diff(cells, axis=0, prepend=cells[:1])
    starts = np.flatnonzero((steps[:, 0] != 1) | (steps[:, 1] != 0))
    return np.column_stack([cells[starts], np.diff(starts, append=len(cells))])
