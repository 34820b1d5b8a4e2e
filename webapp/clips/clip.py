"""A clip: the frames of a run and the numbers for its chart, whichever world it is of.

A frame is a grid of numbers, each of which stands for a tile: the small picture of one kind of
cell. So a long clip takes little memory, and a web page can play it without knowing any rule.
"""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from domain.errors import InputError
from webapp.limits import MB

LARGEST_PICTURE = (840, 560)  # pixels, without the chart
LARGEST_CELL = 24
MOST_FRAMES = 2000  # after the first
MOST_BYTES = 200 * MB
MOST_TILES = 256


class Frame(NamedTuple):
    time: int
    cells: bytes  # compressed
    corner: tuple[int, int]  # the pixel of its tiles at which the picture begins


@dataclass
class Line:
    label: str
    colour: str
    is_on_right_axis: bool = False
    counts: dict[int, float] = field(default_factory=dict)  # by time
    has_own_panel: bool = False  # under the others, as its scale differs


class ColourKey(NamedTuple):
    label: str
    colours: tuple[str, ...]


@dataclass
class Clip:
    time_name: str
    grid: tuple[int, int]  # columns and rows of tiles
    size: tuple[int, int]  # pixels
    draw_tile: Callable[[Any], Image]
    frames: list[Frame] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    keys: list[ColourKey] = field(default_factory=list)
    loop: str = ""  # how it loops, in words, if it does so without a seam
    is_exact: bool = True  # or else a pixel stands for many cells
    _looks: dict[Hashable, int] = field(default_factory=dict)
    _bytes: int = 0

    def add(
        self,
        time: int,
        kinds: NDArray[Any],
        look_of: Callable[[int], Hashable],
        corner: tuple[int, int] = (0, 0),
    ) -> None:
        """`kinds` has a small number for each cell, and `look_of` says what to draw for one."""
        present = np.bincount(kinds.ravel())
        tiles = np.zeros(len(present), np.uint8)
        for kind in np.flatnonzero(present).tolist():
            tiles[kind] = self._tile_for(look_of(kind))
        self.frames.append(frame := Frame(time, zlib.compress(tiles[kinds].tobytes()), corner))
        self._bytes += len(frame.cells)
        check_size(self._bytes)

    def cells_of(self, frame: Frame) -> NDArray[np.uint8]:
        return np.frombuffer(zlib.decompress(frame.cells), np.uint8).reshape(self.grid[::-1])

    def tiles(self) -> NDArray[np.uint8]:
        """[tile, y, x, channel]"""
        return np.array([np.asarray(self.draw_tile(look)) for look in self._looks])

    def describe(self) -> str:
        first, last = (spelt(self.frames[end].time) for end in (0, -1))
        span = f" {first}" if len(self.frames) == 1 else f"s {first} to {last}"
        return f"{self.time_name.lower()}{span}{self.loop and f': {self.loop}'}"

    def _tile_for(self, look: Hashable) -> int:
        if look not in self._looks and len(self._looks) == MOST_TILES:
            raise InputError(f"A clip shows at most {MOST_TILES} kinds of cell. Make it shorter.")
        return self._looks.setdefault(look, len(self._looks))


def times_between(first: int, last: int, every: int = 1) -> range:
    """The time of each frame."""
    if last < first:
        raise InputError("A clip cannot end before it begins.")
    if (last - first) // every > MOST_FRAMES:
        enough = spelt(-((first - last) // MOST_FRAMES))
        raise InputError(
            f"A clip has at most {MOST_FRAMES:,} frames after its first."
            f" Make it shorter, or take a frame every {enough} steps."
        )
    return range(first, last + 1, every)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"A clip may hold at most {MOST_BYTES // MB} MB. Make it shorter.")


def spelt(number: float) -> str:
    """Write a number in full unless it is too long for a caption, and a fraction to 4 figures."""
    if isinstance(number, float):
        return spelt(round(number)) if abs(number) >= 1000 else f"{number:.4g}"
    digits = str(number)
    return f"{number:,}" if len(digits) <= 15 else f"{digits[0]}.{digits[1:3]}e{len(digits) - 1}"
