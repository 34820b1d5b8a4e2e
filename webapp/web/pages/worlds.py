"""The addresses that every world has, and how a world's own routes reach its run."""

from contextlib import AbstractContextManager
from itertools import count

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.jobs.queue import Job
from webapp.storage import Content, Item, NotFound
from webapp.web.context import services
from webapp.web.pages.home import address_of
from webapp.web.responses import csv_download
from webapp.web.visitors import managed_items, owned_item, owns, visitor
from webapp.worlds import tables
from webapp.worlds.world import AnyWorld, Json

blueprint = Blueprint("worlds", __name__)


@blueprint.get("/<kind>")
def new(kind: str) -> ResponseReturnValue:
    if kind not in services().runs.kinds:
        raise NotFound
    return start(services().runs.kinds[kind])


@blueprint.get("/<kind>/<item_id>")
def page(kind: str, item_id: str) -> str:
    """The owner's page. Anyone else watches, and at /watch/… so does the owner."""
    item = services().storage.item(item_id)
    if kind not in (item.kind, "watch") or item.kind not in services().runs.kinds or item.handout:
        raise NotFound
    watching = kind == "watch" or not owns(item)
    return render_template(f"{item.kind}.html", item=item, watching=watching)


@blueprint.get("/api/worlds/<item_id>/chart.csv")
def chart(item_id: str) -> Response:
    item = services().storage.item(item_id)
    return csv_download(services().runs.ask(item, tables.charted_rows), item.name)


@blueprint.get("/api/worlds/<item_id>/every-step.csv")
def whole_chart(item_id: str) -> Response:
    item = services().storage.item(item_id)
    with requested_job() as job:
        rows = services().runs.ask(item, tables.every_row, on_progress=job.report)
    return csv_download(rows, item.name)


@blueprint.get("/api/jobs/<ticket>")
def job_status(ticket: str) -> Json:
    return services().jobs.of_ticket(visitor(), ticket).status()


@blueprint.post("/api/jobs/<ticket>/cancel")
def cancel_job(ticket: str) -> Json:
    services().jobs.of_ticket(visitor(), ticket).cancel()
    return {}


def requested_job() -> AbstractContextManager[Job]:
    """For long work in a request, which `?job=TICKET` lets a page follow and cancel."""
    return services().jobs.cancellable(visitor(), request.args.get("job"))


def start(
    kind: type[AnyWorld],
    name: str | None = None,
    state: bytes = b"",
    *,
    playing: bool = True,
    draft: bool = False,
    lesson: str | None = None,
) -> ResponseReturnValue:
    """Send the visitor to a new world of their own: the default one, or one in this `state`."""
    content = Content(playing, kind.default_speed, state=state)
    name = name or _new_name(kind)
    item = services().storage.create(
        kind.kind, visitor(), name, content, draft=draft, lesson=lesson
    )
    return redirect(address_of(item))


def world_to_read(kind: type[AnyWorld], item_id: str) -> Item:
    return _of_kind(kind, services().storage.item(item_id))


def world_to_change(kind: type[AnyWorld], item_id: str) -> Item:
    return _of_kind(kind, owned_item(item_id))


def _of_kind(kind: type[AnyWorld], item: Item) -> Item:
    if item.kind != kind.kind:
        raise NotFound
    return item


def _new_name(kind: type[AnyWorld]) -> str:
    taken = {item.name for item in managed_items()}
    names = (f"{kind.title} {number}" for number in count(1))
    return next(name for name in names if name not in taken)
