"""A clip as one HTML file, which plays with no server and no network."""

from base64 import b64encode
from hashlib import sha256

from jinja2 import Environment, FileSystemLoader
from PIL import Image

from domain.pictures import as_png
from webapp.bundled import STATIC, TEMPLATES
from webapp.clips.chart import Chart, title_of
from webapp.clips.clip import Clip, check_size, spelt

CHART_WIDTH = 760  # pixels


def web_page(clip: Clip, title: str, fps: int) -> bytes:
    script, style = (_read(path) for path in ("js/player.js", "css/player.css"))
    chart = Chart(clip, CHART_WIDTH)
    templates = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    page = templates.get_template("player.html").render(
        title=title,
        clip=clip,
        title_of=title_of,
        chart=_base64(as_png(chart.image())),
        recording=_recording(clip, chart) | {"fps": fps},
        script=script,
        style=style,
        hash_of=lambda text: _base64(sha256(text.encode()).digest()),
    )
    check_size(len(content := page.encode()))
    return content


def _recording(clip: Clip, chart: Chart) -> dict[str, object]:
    """What player.js reads. Numbers are spelt out, as they may pass 2^53."""
    tiles = clip.tiles()
    strip = Image.fromarray(tiles.reshape(1, -1, 3)).convert("RGBA")
    frames = [
        {
            "time": f"{time:,}",
            "cells": _base64(cells),
            "counts": [_in_full(it.counts.get(time)) for it in clip.lines],
        }
        for time, cells, _ in clip.frames
    ]
    return {
        "columns": clip.grid[0],
        "tile": {"width": tiles.shape[2], "height": tiles.shape[1]},
        "tiles": _base64(strip.tobytes()),
        "frames": frames,
        "plot": {"left": chart.left / CHART_WIDTH, "right": chart.right / CHART_WIDTH},
        "colours": [*([line.colour] for line in clip.lines), *(key.colours for key in clip.keys)],
    }


def _in_full(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else spelt(value)


def _read(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return b64encode(content).decode()
