"""The pictures that the commands of both worlds write, and the options for them."""

from collections.abc import Callable
from pathlib import Path

import click

from domain.files import write_file
from webapp.cli.progress import showing_progress
from webapp.clips import files
from webapp.clips.clip import Clip

chart_option = click.option("--chart", is_flag=True, help="Put the chart under a picture.")
every_option = click.option(
    "--every",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="The steps from one frame of a GIF to the next.",
)
fps_option = click.option(
    "--fps",
    type=click.IntRange(1, files.MOST_FPS),
    default=files.USUAL_FPS,
    show_default=True,
    help="A GIF's frames a second.",
)


def picture_path(suffix: str) -> Callable[[str], Path]:
    """Make an option's type, which refuses a name that promises another kind of file."""

    def path(name: str) -> Path:
        if Path(name).suffix.lower() not in (suffix, ""):
            raise ValueError(f"this writes a {suffix[1:].upper()}, so end its name with {suffix}")
        return Path(name)

    return path


def write_gif(clip: Clip, path: Path, with_chart: bool, fps: int) -> None:
    with showing_progress("Making the GIF") as tell:
        write_file(path, files.gif(clip, with_chart, fps, tell))
    click.echo(f"{path.name} shows {clip.describe()}", err=True)


def write_png(clip: Clip, path: Path, with_chart: bool) -> None:
    write_file(path, files.png(clip, with_chart))
