"""Options that several commands share, and what they stand for."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import click
import platformdirs

from domain.errors import TidelifeError

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="TIDELIFE_DATA_DIR",
    show_envvar=True,
    default=lambda: platformdirs.user_data_path("tidelife", appauthor=False),
    help="Where worlds and finished searches are kept.",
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
        from distributed import Client
    except ImportError:
        raise TidelifeError("--scheduler needs Dask: install the extra 'cluster'") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TidelifeError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        _check_workers(client.run(version, "tidelife", on_error="return"))
        yield client.get_executor(pure=False)


def _check_workers(versions: dict[str, object]) -> None:
    """A worker without Tidelife would leave its pieces waiting for ever, and tell nobody."""
    if not versions:
        raise TidelifeError("the Dask cluster has no workers")
    for worker, found in versions.items():
        if found != version("tidelife"):
            raise TidelifeError(f"the Dask worker {worker} needs Tidelife {version('tidelife')}")
