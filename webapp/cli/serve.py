"""`tidelife serve`: start the app and open it."""

import os
import signal
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

import click

from webapp.cli.options import (
    data_dir_option,
    executor_for,
    rules_option,
    scheduler_option,
    species_option,
)
from webapp.http.server import listen, network_url, network_urls, own_url
from webapp.limits import Limits
from webapp.processes.spawn import ONE_BLAS_THREAD, Spawner, gc_frozen
from webapp.web.host_origin_guard import is_loopback


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves a network.")
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@data_dir_option
@click.option("--allow-host", multiple=True, metavar="NAME", help="Also answer to this name.")
@click.option(
    "--allow-frame", multiple=True, metavar="ORIGIN", help="A site whose pages may embed worlds."
)
@click.option("--limit", multiple=True, metavar="NAME=N", help="Such as world_memory_mb=4096.")
@click.option("--workers", type=click.IntRange(1), help="By default, one for each core.")
@scheduler_option
@species_option
@rules_option
def serve(
    host: str,
    port: int,
    no_browser: bool,
    data_dir: Path,
    allow_host: tuple[str, ...],
    allow_frame: tuple[str, ...],
    limit: tuple[str, ...],
    workers: int | None,
    scheduler: str | None,
    species: tuple[Path, ...],
) -> None:
    """Serve Life and the Ocean, and open them in a browser."""
    shared = bool(allow_host) or not is_loopback(host)
    limits, hosts = Limits.from_settings(limit), [host, *allow_host]
    with closing(Spawner()) as spawner, executor_for(scheduler) as cluster:
        spawner.start_worker_early()  # so that it does its imports while the app does
        os.environ.update(ONE_BLAS_THREAD | dict(os.environ))
        with gc_frozen():
            from webapp.app import create_app
            from webapp.web.compiling import EVERYTHING
            from webapp.web.context import services_of
        app = create_app(
            data_dir,
            shared=shared,
            hosts=hosts,
            limits=limits,
            executor=cluster,
            workers=workers,
            spawner=spawner,
            species=species,
            allow_frame=allow_frame,
        )
        with closing(services_of(app)):
            server = listen(app, host, port)
            bound = server.socket.getsockname()[1]
            _stop_cleanly_on("SIGTERM", "SIGHUP", "SIGBREAK")
            announce(host, port, bound)
            services_of(app).jobs.pool.keep_one_warm()
            services_of(app).jobs.compiler.put_last(EVERYTHING)
            app.config["NETWORK_URL"] = None if is_loopback(host) else network_url(host, bound)
            if not no_browser:  # some browsers do not return until they are closed
                url = own_url(host, bound)
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            server.serve_forever()


def _stop_cleanly_on(*names: str) -> None:
    """As on Ctrl-C. Windows lacks some signals, and `nohup` has one ignored on purpose."""
    for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def announce(host: str, wanted: int, port: int) -> None:
    if wanted not in (0, port):
        click.echo(f"Port {wanted} is busy; using {port}.", err=True)
    click.echo(f"Tidelife is at {own_url(host, port)} (Ctrl-C stops it)")
    if not is_loopback(host):
        likeliest, *others = network_urls(host, port)
        click.echo(f"Others on the network can open {likeliest}")
        if others:
            click.echo(f"If that fails, they can try {' or '.join(others)}")
