"""The app factory."""

import hashlib
from collections.abc import Iterable
from concurrent.futures import Executor
from datetime import timedelta
from pathlib import Path

from flask import Flask
from flask_socketio import SocketIO

from webapp.bundled import STATIC, TEMPLATES
from webapp.classes.codes import CodeThrottle
from webapp.classes.onlooker import Onlooker
from webapp.http.gunicorn_stop import stop_with_gunicorn
from webapp.http.open_files import pages_that_fit
from webapp.jobs.queue import CORES, JobQueue
from webapp.jobs.stored import StoredJobs
from webapp.jobs.tickets import Tickets
from webapp.limits import KB, MB, Limits, Quota, Rate
from webapp.live.server.registry import Runs
from webapp.memory import MemoryLedger
from webapp.processes.spawn import Spawner
from webapp.storage import Storage
from webapp.web import asking, compiling, responses
from webapp.web.context import Services, services_of
from webapp.web.engine_io import use_our_websocket
from webapp.web.framing import checked_origins
from webapp.web.host_origin_guard import HostOriginGuard
from webapp.web.pages import charts, embed, home, life, ocean, soups, stored_jobs, worlds
from webapp.web.pages.atlas import routes as atlas
from webapp.web.pages.classes import joining, results, teaching
from webapp.web.pages.experiments import routes as experiments
from webapp.web.pages.lessons import answers, editor
from webapp.web.pages.lessons import routes as lessons
from webapp.web.proxy import follow_proxy
from webapp.web.sockets import Sockets
from webapp.web.species_watcher import SpeciesWatcher
from webapp.worlds.life import commands as life_commands
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean import commands as ocean_commands
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import AnyWorld, Commands

WORLDS: dict[type[AnyWorld], Commands] = {
    LifeWorld: life_commands.COMMANDS,
    OceanWorld: ocean_commands.COMMANDS,
}
BLUEPRINTS = [
    responses.blueprint,
    compiling.blueprint,
    home.blueprint,
    worlds.blueprint,
    life.blueprint,
    ocean.blueprint,
    charts.blueprint,
    embed.blueprint,
    lessons.blueprint,
    answers.blueprint,
    editor.blueprint,
    joining.blueprint,
    teaching.blueprint,
    results.blueprint,
    atlas.blueprint,
    soups.blueprint,
    stored_jobs.blueprint,
    asking.blueprint,
    experiments.blueprint,
]


def create_app(
    data_dir: Path | str,
    *,
    shared: bool = False,
    hosts: Iterable[str] = (),
    limits: Limits | Iterable[str] | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    spawner: Spawner | None = None,
    species: Iterable[Path | str] = (),
    allow_frame: Iterable[str] = (),
) -> Flask:
    """Make the WSGI app. A `shared` one serves strangers, by address or by the names in `hosts`.

    Worlds run in child processes, started as they are needed: up to `workers`, or one a core.
    With files of `species`, each ocean has a process of its own. Pages of the origins in
    `allow_frame` may embed a world.
    """
    framing_origins = checked_origins(allow_frame)
    limits = limits if isinstance(limits, Limits) else Limits.from_settings(limits or ())
    limits = limits.model_copy(update={"connections": pages_that_fit(limits.connections)})
    spawner, memory = spawner or Spawner(), MemoryLedger(limits)
    storage = Storage(Path(data_dir), limits)
    app = _flask_app(storage.secret(), limits)
    app.config["FRAMING_ORIGINS"] = framing_origins
    _serve_sockets(app, limits)
    rate = Quota("messages a second", limits.messages_each, limits.messages, "Slow down a little.")
    jobs = JobQueue(limits, memory, spawner, executor)
    runs = Runs(WORLDS, storage, limits, memory, jobs, spawner, workers or CORES)
    app.extensions["tidelife"] = Services(
        data_dir=Path(data_dir),
        shared=shared,
        limits=limits,
        rate=Rate(rate),
        storage=storage,
        commands=WORLDS,
        memory=memory,
        runs=runs,
        jobs=jobs,
        stored_jobs=StoredJobs(storage, jobs),
        tickets=Tickets(),
        onlooker=Onlooker(runs, jobs),
        code_throttle=CodeThrottle(),
    )
    if paths := [Path(path) for path in species]:
        _watch_species(paths, services_of(app))
    follow_proxy(app)
    guard = HostOriginGuard(app.wsgi_app, shared, hosts, may_be_framed=bool(framing_origins))
    app.wsgi_app = guard  # type: ignore[method-assign]
    stop_with_gunicorn(app)
    return app


def _watch_species(paths: list[Path], services: Services) -> None:
    try:
        SpeciesWatcher(paths, services.runs, services.jobs).start()
    except BaseException:
        services.close()
        raise


def _flask_app(secret: str, limits: Limits) -> Flask:
    app = Flask(__name__, static_folder=STATIC, template_folder=TEMPLATES)
    app.config.update(
        SECRET_KEY=secret,
        # Cookies ignore ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"tidelife-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=limits.upload_mb * MB,
        NETWORK_URL=None,
    )
    app.jinja_env.policies["json.dumps_kwargs"] = {"sort_keys": False}
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


def _serve_sockets(app: Flask, limits: Limits) -> None:
    # A message somewhat past the limit gets a refusal in words. Far past it, the socket closes.
    largest = 4 * limits.message_kb * KB
    socketio = SocketIO(
        app,
        async_mode="threading",
        async_handlers=False,  # or one page's commands could overtake each other
        transports=["websocket"],
        cors_allowed_origins=[],  # the HostOriginGuard checks them
        ping_interval=10,  # seconds; a closed socket's heartbeat thread sleeps this out
        max_http_buffer_size=largest,
    )
    use_our_websocket(socketio, largest)
    socketio.on_namespace(Sockets(limits))
