"""The addresses that every world has, and how a world's own routes reach its run."""

from itertools import count
from typing import Any

from flask import Blueprint, Response, redirect, render_template
from flask.typing import ResponseReturnValue

from webapp.home import address_of
from webapp.responses import csv_download
from webapp.runs.run import Run
from webapp.runs.world import World
from webapp.services import services
from webapp.storage import Content, Item, NotFound
from webapp.visitors import managed_items, owned_item, owns, visitor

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
    return csv_download(services().runs.open(item).ask(lambda world: [*world.table()]), item.name)


def start(
    kind: type[World[Any]],
    name: str | None = None,
    state: bytes = b"",
    *,
    playing: bool = True,
    draft: bool = False,
) -> ResponseReturnValue:
    """Send the visitor to a new world of their own: the default one, or one in this `state`."""
    content = Content(playing, kind.default_speed, state=state)
    name = name or _new_name(kind)
    item = services().storage.create(kind.kind, visitor(), name, content, draft=draft)
    return redirect(address_of(item))


def run_to_read(kind: type[World[Any]], item_id: str) -> Run:
    return _run(kind, services().storage.item(item_id))


def run_to_change(kind: type[World[Any]], item_id: str) -> Run:
    return _run(kind, owned_item(item_id))


def _run(kind: type[World[Any]], item: Item) -> Run:
    if item.kind != kind.kind:
        raise NotFound
    return services().runs.open(item)


def _new_name(kind: type[World[Any]]) -> str:
    taken = {item.name for item in managed_items()}
    names = (f"{kind.title} {number}" for number in count(1))
    return next(name for name in names if name not in taken)
