"""A clip as a GIF, as a PNG, or as the pictures that a page records into a video."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from domain.pictures import PAPER, as_png
from domain.progress import OnProgress
from webapp.clips.chart import Footer
from webapp.clips.clip import Clip, Frame, check_size

NARROWEST_CHART = 560  # pixels
USUAL_FPS, MOST_FPS = 10, 50  # browsers slow down a GIF that is any faster
GIF_END = b";"
STAYS = 1  # a frame shows through the next
UNCHANGED = 255  # no colour has this place in the palette
MOSTLY_THE_SAME = 0.9  # a frame is then smaller as its changes alone


class Pictures:
    """The frames of a clip, all in one palette, so that no colour flickers."""

    def __init__(self, clip: Clip, with_chart: bool) -> None:
        self._clip, tiles = clip, clip.tiles()
        self._width = max(clip.size[0], NARROWEST_CHART * with_chart)
        self._footer = Footer(clip, self._width) if with_chart else None
        ends = (self._footer.image(clip.frames[end]) for end in (0, -1) if self._footer)
        self._palette, self._tiles = _indexed(tiles, ends)

    def all(self, on_progress: OnProgress) -> Iterator[Image.Image]:
        for nth, frame in enumerate(self._clip.frames):
            on_progress(nth / len(self._clip.frames))
            yield self.of(frame)

    def of(self, frame: Frame) -> Image.Image:
        pixels = self._world(frame)
        if self._footer:
            spare, paper = self._width - pixels.shape[1], self._in_palette(_paper()).item()
            pixels = np.pad(pixels, ((0, 0), (spare // 2, -(-spare // 2))), constant_values=paper)
            pixels = np.vstack([pixels, self._in_palette(self._footer.image(frame))])
        image = Image.fromarray(np.ascontiguousarray(pixels))
        image.putpalette(bytes(self._palette.getpalette() or []).ljust(3 * 256, b"\0"))
        return image

    def _world(self, frame: Frame) -> NDArray[np.uint8]:
        tiled = self._tiles[self._clip.cells_of(frame)].swapaxes(1, 2)
        (x, y), (width, height) = frame.corner, self._clip.size
        return tiled.reshape(tiled.shape[0] * tiled.shape[1], -1)[y : y + height, x : x + width]

    def _in_palette(self, image: Image.Image) -> NDArray[np.uint8]:
        return np.asarray(image.quantize(palette=self._palette, dither=Image.Dither.NONE))


def gif(clip: Clip, with_chart: bool, fps: int, on_progress: OnProgress) -> bytes:
    """Frame by frame, as `Image.save` would hold them all, and merge any two that are alike."""

    def parts() -> Iterator[bytes]:
        before, options = None, dict[str, Any](disposal=STAYS)
        for nth, image in enumerate(Pictures(clip, with_chart).all(on_progress)):
            options["duration"] = _milliseconds_of(nth, fps)
            pixels = np.asarray(image)
            if before is None:
                yield from GifImagePlugin.getheader(image, info={"loop": 0})[0]
            elif (is_same := pixels == before).mean() > MOSTLY_THE_SAME:
                image = Image.fromarray(np.where(is_same, np.uint8(UNCHANGED), pixels))
            yield from GifImagePlugin.getdata(image, **options)
            before, options["transparency"] = pixels, UNCHANGED
        yield GIF_END

    return _joined(parts())


def _milliseconds_of(nth: int, fps: int) -> int:
    """A GIF counts in hundredths of a second, so at 40 frames a second 30 and 20 take turns."""
    return 10 * (100 * (nth + 1) // fps - 100 * nth // fps)


def png(clip: Clip, with_chart: bool) -> bytes:
    """Of the last frame."""
    return as_png(Pictures(clip, with_chart).of(clip.frames[-1]))


def video_frames(clip: Clip, with_chart: bool, on_progress: OnProgress) -> bytes:
    """Each is a PNG, after four bytes (little-endian) for its length."""
    files = map(as_png, Pictures(clip, with_chart).all(on_progress))
    return _joined(len(file).to_bytes(4, "little") + file for file in files)


def _joined(parts: Iterable[bytes]) -> bytes:
    content = bytearray()
    for part in parts:
        content += part
        check_size(len(content))
    return bytes(content)


def _indexed(
    tiles: NDArray[np.uint8], others: Iterable[Image.Image]
) -> tuple[Image.Image, NDArray[np.uint8]]:
    """A palette for the tiles and some other pictures, and the tiles as places in it.

    The tiles choose first, so a world's own colours are exact unless it has over 160.
    """
    strip = Image.fromarray(tiles.reshape(1, -1, 3))
    samples = [np.asarray(image).reshape(1, -1, 3) for image in others]
    own = strip.quantize(160 if samples else UNCHANGED)
    colours = own.getpalette() or []
    if samples:
        more = Image.fromarray(np.hstack(samples)).quantize(95, Image.Quantize.MAXCOVERAGE, 1)
        colours = colours[: 3 * 160] + (more.getpalette() or [])[: 3 * 95]
    (palette := Image.new("P", (1, 1))).putpalette(colours)
    return palette, np.asarray(own).reshape(tiles.shape[:3])


def _paper() -> Image.Image:
    return Image.new("RGB", (1, 1), PAPER)
