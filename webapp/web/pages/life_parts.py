"""A visitor's kept parts. Each is a saved item whose state is its RLE or macrocell text."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from webapp.storage import Content, Item
from webapp.web.asking import ask, ask_about, fields_asked
from webapp.web.context import services
from webapp.web.pages.worlds import start, world_to_change
from webapp.web.visitors import managed_items, visitor
from webapp.worlds.life import jobs, part_jobs
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Area, Named
from webapp.worlds.world import Json

PART = "part"

blueprint = Blueprint("parts", __name__)


@blueprint.post("/api/life/<item_id>/keep")
def keep(item_id: str) -> Json:
    item, area = world_to_change(LifeWorld, item_id), Area.model_validate(fields_asked()).rect
    name = Named.model_validate_json(request.get_data()).name
    text, thumbnail = ask_about(item, jobs.Part(area=area).of, part_jobs.kept_part)
    content = Content(playing=False, thumbnail=thumbnail, state=text)
    return _listed(services().storage.create(PART, visitor(), name, content))


@blueprint.get("/api/parts")
def parts() -> Json:
    own = (item for item in managed_items() if item.kind == PART and not item.handout)
    return {"parts": [*map(_listed, own)]}


@blueprint.get("/api/parts/<item_id>")
def text(item_id: str) -> Response:
    item = _part(item_id)
    named = part_jobs.with_name(services().storage.content(item).state, item.name)
    return Response(named, mimetype="text/plain")


@blueprint.get(f"/{PART}/<item_id>")
def open_alone(item_id: str) -> ResponseReturnValue:
    """Open a new world that holds a part. The home page links here."""
    item = _part(item_id)
    state = ask(part_jobs.world_of_part, services().storage.content(item).state, item.name)
    return start(LifeWorld, item.name, state, playing=False, draft=True)


def _part(item_id: str) -> Item:
    return services().storage.item_of_kind(item_id, PART)


def _listed(item: Item) -> Json:
    return {"id": item.id, "name": item.name}
