"""What both worlds' pictures share."""

import io

from PIL.Image import Image

NOTEBOOK_SIZE = (720, 480)
INK, GRID, PAPER = "#51666d", "#d5dee1", "#ffffff"  # of charts


def as_png(image: Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def round_ticks(least: int, most: int) -> list[int]:
    """Round numbers that take in both, for an axis."""
    span = max(most - least, 4)
    unit = 10 ** (len(str(span // 4)) - 1)
    gap = next(unit * times for times in (1, 2, 5, 10) if unit * times * 6 >= span)
    return [*range(least // gap * gap, least + span + gap, gap)]
