"""The home page, and what can be done to any saved item: open, rename, copy, hand out, delete."""

from collections.abc import Callable

from flask import Blueprint, Response, redirect, render_template, request, session
from flask.typing import ResponseReturnValue

from domain.errors import InputError
from webapp.lessons.lesson import LESSON
from webapp.storage import LONGEST_NAME, Item, NotFound, StorageError
from webapp.storage.classes import CLASS
from webapp.web.context import services
from webapp.web.pages.lessons.lookup import check_not_held_back, lesson_named
from webapp.web.proxy import prefixed
from webapp.web.visitors import managed_item, managed_items, manages, owns, visitor
from webapp.worlds.messages import Named
from webapp.worlds.world import Json

blueprint = Blueprint("home", __name__)

COPY_MARK = " (copy)"


@blueprint.get("/")
def home() -> str:
    return render_template("home.html", items=managed_items(), deleted=managed_items(deleted=True))


@blueprint.app_template_global()
def address_of(item: Item) -> str:
    return prefixed(f"/{'handout' if item.handout else item.kind}/{item.id}")


@blueprint.app_template_global()
def latest(kind: str) -> str:
    """Give the address for a tab: the visitor's latest world of that kind, or else a new one."""
    try:
        own = services().storage.items(visitor())
    except StorageError:  # the page that tells of this has tabs too
        own = []
    found = (item for item in own if item.kind == kind and not item.handout)
    return next(map(address_of, found), prefixed(f"/{kind}"))


blueprint.add_app_template_global(manages)
blueprint.add_app_template_global(lambda: services().shared, "is_shared")


@blueprint.get("/items/<item_id>/open")
def take_over(item_id: str) -> ResponseReturnValue:
    """Open an item. On a local server, a browser that has lost its cookie becomes its owner."""
    item = managed_item(item_id)
    if not owns(item):
        services().storage.hand_over(item, visitor())
        services().runs.stop(item, "This world is now open in another browser. Reload to watch.")
    return redirect(address_of(item))


@blueprint.get("/items/<item_id>/thumbnail.png")
def thumbnail(item_id: str) -> Response:
    storage = services().storage
    return Response(storage.thumbnail(storage.item(item_id)), mimetype="image/png")


@blueprint.get("/handout/<item_id>")
def handout(item_id: str) -> ResponseReturnValue:
    """Redirect to the visitor's own copy, made at the first visit and again with `?fresh`."""
    item = services().storage.item(item_id)
    if not item.handout:
        raise NotFound
    if earlier := earlier_copy(lambda own: own.from_handout == item.id):
        session["resumed"] = earlier.id  # not in the address, which always ends in the world's id
        return redirect(address_of(earlier))
    return redirect(address_of(_copy(item, item.name, from_handout=item.id)))


def earlier_copy(is_wanted: Callable[[Item], bool]) -> Item | None:
    """Find the visitor's latest world that is wanted, unless they ask for a `?fresh` one."""
    own = (item for item in services().storage.items(visitor()) if not item.handout)
    return None if "fresh" in request.args else next(filter(is_wanted, own), None)


@blueprint.app_template_global()
def just_resumed(item: Item) -> bool:
    """Whether a handout link has just led back to this world. It is true only once."""
    return session.get("resumed") == item.id and bool(session.pop("resumed"))


@blueprint.post("/api/items/<item_id>/handout")
def make_handout(item_id: str) -> Json:
    item = managed_item(item_id)
    services().storage.keep(item)
    return {"address": address_of(_copy(item, item.name, handout=True))}


@blueprint.post("/api/items/<item_id>/copy")
def copy(item_id: str) -> Json:
    item = services().storage.item(item_id)
    name = item.name[: LONGEST_NAME - len(COPY_MARK)] + COPY_MARK
    made = _copy(item, name)
    if owns(item):
        services().storage.progress.copy(item.id, to=made.id)
    return {"address": address_of(made)}


@blueprint.post("/api/items/<item_id>/rename")
def rename(item_id: str) -> Json:
    name = Named.model_validate_json(request.get_data()).name
    services().storage.rename(managed_item(item_id), name)
    return {"name": name}


@blueprint.post("/api/items/<item_id>/delete")
def delete(item_id: str) -> Json:
    if (item := managed_item(item_id)).kind == CLASS:
        raise InputError("A class is deleted on its own page, since that cannot be undone.")
    services().storage.delete(item)
    services().jobs.cancel_all_about(item.id)
    services().runs.stop(item, "This world has been deleted.")
    return {}


@blueprint.post("/api/items/<item_id>/restore")
def restore(item_id: str) -> Json:
    services().storage.restore(managed_item(item_id, deleted=True))
    return {}


def _copy(item: Item, name: str, *, handout: bool = False, from_handout: str | None = None) -> Item:
    if item.kind == CLASS:
        raise InputError("A class cannot be copied. Start another one.")
    if item.kind == LESSON:
        check_not_held_back(lesson_named(item.id))
    content = services().runs.content(item, visitor())
    return services().storage.create(
        item.kind,
        visitor(),
        name,
        content,
        handout=handout,
        from_handout=from_handout,
        lesson=item.lesson,
    )
