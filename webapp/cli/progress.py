"""A progress bar on standard error, for a job that reports through a `Progress`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table

from domain.progress import OnProgress, Progress

STEPS_OF_A_SHARE = 1000


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    progress = Progress()

    def row() -> RenderableType:
        table = Table.grid(padding=(0, 1))
        bar = ProgressBar(progress.total or None, progress.done, width=30)
        table.add_row(title, bar, *_share_and_time_left(progress))
        return table

    console = Console(stderr=True)
    with Live(None, console=console, get_renderable=row, transient=True, redirect_stdout=False):
        yield progress


@contextmanager
def showing_progress(title: str) -> Iterator[OnProgress]:
    """Show a progress bar for work that reports the share of it that is done."""
    with progress_bar(title) as progress:

        def tell(share: float) -> None:
            progress.done, progress.total = int(share * STEPS_OF_A_SHARE), STEPS_OF_A_SHARE

        yield tell


def _share_and_time_left(progress: Progress) -> Iterable[str]:
    if (left := progress.seconds_left) is not None:
        yield f"{progress.done / progress.total:.0%}"
        yield f"{timedelta(seconds=round(left))} left"
