"""What a picture shows, read back from its pixels."""

import io

import numpy as np
from PIL import Image, ImageSequence

CELL = 24  # pixels, of a small figure or a tiny ocean


def frames_of(content):
    image = Image.open(io.BytesIO(content))
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def middles(frame, cell=CELL):
    return frame[cell // 2 :: cell, cell // 2 :: cell]


def live_cells(frame, cell=CELL):
    return {(x, y) for y, x in np.argwhere(middles(frame, cell)[..., 0] < 128).tolist()}


def cornered(phases):
    """Sets of cells, moved together so that they begin at (0, 0)."""
    phases = [set(each) for each in phases]
    left, top = (min(cell[axis] for each in phases for cell in each) for axis in (0, 1))
    return [{(x - left, y - top) for x, y in each} for each in phases]


def colours_in(frame):
    return [[f"#{bytes(pixel).hex()}" for pixel in row] for row in middles(frame)]
