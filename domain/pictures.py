"""What both worlds' pictures share."""

import io

from PIL.Image import Image

NOTEBOOK_SIZE = (720, 480)


def as_png(image: Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
