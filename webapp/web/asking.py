"""How a request asks for a job, and how its page follows and cancels that by a ticket.

A page makes up the ticket, sends it as `?job=TICKET`, and polls `/api/jobs/TICKET`. Its asker has
left once the request's connection has closed or, as with a laptop that is shut, the polls stop.
"""

import re
import selectors
import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar, cast

from flask import Blueprint, request

from domain.errors import Cancelled
from domain.progress import Progress
from webapp.jobs.job import Asker, Job, Length
from webapp.jobs.process import JobContext
from webapp.jobs.tickets import Ticket
from webapp.storage import Item
from webapp.web.context import services
from webapp.web.engine_io import Selector
from webapp.web.visitors import owns, visitor
from webapp.worlds.world import Json

Answer = TypeVar("Answer")

blueprint = Blueprint("asking", __name__)

LOST_TOUCH = "That was stopped, because this page lost touch with the server. Try again."
LONG_POLL_SECONDS = 1
SMALL_FILE = 64 * 2**10
# What a few bytes can make much work of: a packed file, a rule, a macrocell or a huge number.
COSTLY_IN_A_FILE = re.compile(
    rb"[\x00-\x08\x1f@]|\[M2\]|[0-9]{5}|n_states|num_states", re.IGNORECASE
)


def ask(
    function: Callable[..., Answer], *arguments: Any, key: Hashable = None, upload_size: int = 0
) -> Answer:
    """Wait for `function(context, *arguments)`, from a job that needs no world."""
    job = Job(lambda job: job.call(function, *arguments), Asker(visitor()), key=key)
    job.upload_size = upload_size
    return cast(Answer, _wait_for(job))


def ask_about(
    item: Item,
    snapshot_of: Callable[[Any], Any],
    function: Callable[..., Answer],
    *arguments: Any,
    length: Length = Length.SHORT,
    upload_size: int = 0,
    is_quick: bool = False,
) -> Answer:
    """Wait for `function(context, snapshot_of(world), *arguments)`, from a job.

    What `is_quick` takes milliseconds, so the world's own worker does it, ahead of any queue.
    """
    runs, asker = services().runs, Asker(visitor(), is_guest=not owns(item))
    if is_quick:
        finish = partial(_at_once, services().memory.left(asker.visitor), function, arguments)
        return cast(Answer, runs.read(item, asker.visitor, snapshot_of, finish))

    def work(job: Job) -> Answer:
        snapshot = runs.read(item, job.asker.visitor, snapshot_of)
        return job.call_on(snapshot, function, *arguments)

    key = _address() if request.method == "GET" else None
    return cast(Answer, _wait_for(Job(work, asker, length, key, item.id, upload_size=upload_size)))


def is_small(file: bytes) -> bool:
    """Whether a file is sure to be read in a few milliseconds."""
    return len(file) <= SMALL_FILE and not COSTLY_IN_A_FILE.search(file)


def fields_asked() -> dict[str, str]:
    """Give the request's query, but for its ticket."""
    return {name: value for name, value in request.args.items() if name != "job"}


def _at_once(
    memory_cap: int, function: Callable[..., Answer], arguments: tuple[Any, ...], snapshot: Any
) -> Answer:
    return function(JobContext(memory_cap, Progress()), snapshot, *arguments)


def _address() -> Hashable:
    """Give the request's address as a key, since equal addresses ask the same question."""
    return request.path, *sorted(fields_asked().items())


def _wait_for(job: Job) -> Any:
    request.get_data()  # so that whatever else the connection brings is its end
    ticket = Ticket()
    if name := request.args.get("job"):
        ticket = services().tickets.get(visitor(), name)
        ticket.note_sign_of_life()  # the page may be gone before its first poll

    def check(joined: Job) -> None:
        ticket.job = joined
        if ticket.is_cancelled or _has_hung_up():
            raise Cancelled("Cancelled.")
        if ticket.is_silent:
            raise Cancelled(LOST_TOUCH)

    try:
        return services().jobs.answer(job, check)
    finally:
        ticket.job, ticket.has_ended = None, True


def _has_hung_up() -> bool:
    connection = request.environ.get("werkzeug.socket") or request.environ.get("gunicorn.socket")
    if connection is None:
        return False
    with Selector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


@blueprint.get("/api/jobs/<name>")
def status(name: str) -> Json:
    """Tell how far a job has come. A hidden page's timers stall, so `?wait` waits for it."""
    if "wait" in request.args:
        time.sleep(LONG_POLL_SECONDS)
    return services().tickets.get(visitor(), name).polled()


@blueprint.post("/api/jobs/<name>/cancel")
def cancel(name: str) -> Json:
    services().tickets.get(visitor(), name).is_cancelled = True
    return {}
