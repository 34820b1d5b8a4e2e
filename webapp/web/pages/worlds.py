"""The addresses that every world has, and how a world's own routes reach its run."""

import json
from itertools import count
from operator import methodcaller

from flask import Blueprint, Response, redirect, render_template
from flask.typing import ResponseReturnValue

from webapp.clips.clip import MOST_BYTES, MOST_FRAMES
from webapp.jobs.job import Length
from webapp.limits import MB
from webapp.spreadsheets import as_csv
from webapp.storage import Content, Item, NotFound
from webapp.web.asking import ask_about, fields_asked
from webapp.web.context import services
from webapp.web.pages.home import address_of
from webapp.web.responses import csv_download, download
from webapp.web.visitors import managed_items, owned_item, owns, visitor
from webapp.worlds import jobs
from webapp.worlds.messages import ClipRequest
from webapp.worlds.world import AnyWorld

blueprint = Blueprint("worlds", __name__)
blueprint.add_app_template_global(
    lambda: {"frames": MOST_FRAMES, "mb": MOST_BYTES // MB}, "clip_limits"
)

CLIP_TYPES = {"gif": "image/gif", "frames": "application/octet-stream", "html": "text/html"}


@blueprint.get("/<kind>")
def new(kind: str) -> ResponseReturnValue:
    if kind not in services().runs.kinds:
        raise NotFound
    return start(services().runs.kinds[kind], is_first_sight=True)


@blueprint.get("/<kind>/<item_id>")
def page(kind: str, item_id: str) -> str:
    """Show a world's page. Anyone but its owner watches, and at /watch/… so does the owner."""
    item = services().storage.item(item_id)
    if kind not in (item.kind, "watch") or item.kind not in services().runs.kinds or item.handout:
        raise NotFound
    watching = kind == "watch" or not owns(item)
    return render_template(f"{item.kind}.html", item=item, watching=watching)


@blueprint.get("/api/worlds/<item_id>/chart.csv")
def chart(item_id: str) -> Response:
    item = services().storage.item(item_id)
    file = services().runs.read(item, visitor(), methodcaller("table"), as_csv)
    return csv_download(file, item.name)


@blueprint.get("/api/worlds/<item_id>/every-step.csv")
def whole_chart(item_id: str) -> Response:
    item = services().storage.item(item_id)
    file = ask_about(item, jobs.whole_replay, jobs.every_step_csv, length=Length.LONG)
    return csv_download(file, item.name)


@blueprint.get("/api/worlds/<item_id>/clip.<any(gif, frames, html):format>")
def clip(item_id: str, format: str) -> Response:
    item, asked = services().storage.item(item_id), ClipRequest.model_validate(fields_asked())
    replay = methodcaller("replay", asked.first)
    file, about = ask_about(
        item, replay, jobs.clip_file, asked, format, item.name, length=Length.LONG
    )
    response = download(file, item.name, f".{format}", CLIP_TYPES[format])
    response.headers["Tidelife-Clip"] = json.dumps(about)
    return response


def start(
    kind: type[AnyWorld],
    name: str | None = None,
    state: bytes = b"",
    *,
    playing: bool = True,
    draft: bool = False,
    lesson: str | None = None,
    is_first_sight: bool = False,
) -> ResponseReturnValue:
    """Send the visitor to a new world of their own: the default one, or one in this `state`."""
    speed = (kind.first_sight_speed if is_first_sight else None) or kind.default_speed
    content = Content(playing, speed, state=state)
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
