"""Options that several commands share, and what they stand for."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path

import click
import platformdirs

from domain.errors import TidelifeError
from domain.limits import RULES_VARIABLE

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="TIDELIFE_DATA_DIR",
    show_envvar=True,
    default=lambda: platformdirs.user_data_path("tidelife", appauthor=False),
    help="Where worlds and finished searches are kept.",
)
species_option = click.option(
    "--species",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="A Python file of Ocean species, or a folder of them. It may be given several times.",
)
rules_option = click.option(
    "--rules",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    envvar=RULES_VARIABLE,
    show_envvar=True,
    expose_value=False,
    callback=lambda _context, _option, folder: (
        folder and os.environ.update({RULES_VARIABLE: folder})
    ),
    help="A folder of .rule files.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Use this Dask cluster in place of the local cores."
)


@contextmanager
def executor_for(scheduler: str | None) -> Iterator[Executor | None]:
    """The executor of a Dask cluster, or None for the local cores."""
    if scheduler is None:
        yield None
        return
    try:
        from webapp.cli.cluster import Cluster
    except ImportError:
        raise TidelifeError("--scheduler needs Dask: install the extra 'cluster'") from None
    with Cluster(scheduler) as cluster:
        yield cluster
