"""Life over HTTP: what is too large for a socket message, or too slow for a run's own task."""

import json
from collections.abc import Container

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from domain.game_of_life import FORMATS, Orientation, Rect
from domain.game_of_life.analysis.symmetry import CLASSES, MIRRORS
from domain.game_of_life.editing import Group
from domain.game_of_life.formats.archive import Content
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.rules.folder import rule_file_names
from domain.game_of_life.rules.gallery import GALLERY, NAMED_RULES
from domain.game_of_life.rules.topology import EDGES
from domain.game_of_life.search.problem import LONGEST_PERIOD
from webapp.live.server.registry import TaskFunction
from webapp.storage import LONGEST_NAME, NotFound
from webapp.web.context import services
from webapp.web.pages.worlds import requested_job, start, world_to_change, world_to_read
from webapp.web.responses import download
from webapp.web.visitors import visitor
from webapp.worlds.life import tasks
from webapp.worlds.life.commands import (
    LONGEST_STRIDE,
    MOST_PAINTED_CELLS,
    Area,
    Placement,
)
from webapp.worlds.life.finding import Wish
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.playback import Stroke
from webapp.worlds.world import Json

blueprint = Blueprint("life", __name__)

_known_of_entries: dict[tuple[object, str], str | bytes] = {}


@blueprint.app_template_global()
def life_facts() -> Json:
    """What the page needs to know of things that are declared in Python."""
    return {
        "rules": NAMED_RULES,
        "ruleFiles": [name for name in rule_file_names() if name not in NAMED_RULES.values()],
        "edgeLetters": {edges: letter for letter, edges in EDGES.items()},
        "orientations": {o.name: [*o.apply(1, 0), *o.apply(0, 1)] for o in Orientation},
        "axes": {mirror.name: axis for axis, mirror in MIRRORS.items()},
        "groups": {group.name: [image.name for image in group.value] for group in Group},
        "formats": {name: format.title for name, format in FORMATS.items()},
        "symmetries": {name: each.words for name, each in CLASSES.items()},
        "longestPeriod": LONGEST_PERIOD,
        "mostPaintedCells": MOST_PAINTED_CELLS,
        "longestStride": LONGEST_STRIDE,
    }


blueprint.add_app_template_global(lambda: CLASSICS.values(), "classics")
blueprint.add_app_template_global(lambda: GALLERY.values(), "named_rules")


@blueprint.get("/life/apgcode/<code>")
def open_figure(code: str) -> ResponseReturnValue:
    """A new world that holds one figure, as the atlas links to it."""
    name, state = services().runs.compute(visitor(), tasks.world_of_figure, code)
    return start(LifeWorld, name or code[:LONGEST_NAME], state, playing=False, draft=True)


@blueprint.get("/api/life/library/<slug>.rle")
def classic_text(slug: str) -> Response:
    return Response(_of_entry(CLASSICS, tasks.classic_text, slug), mimetype="text/plain")


@blueprint.get("/life/library/<slug>.png")
def thumbnail(slug: str) -> Response:
    return _kept_picture(_of_entry(CLASSICS, tasks.classic_thumbnail, slug))


@blueprint.get("/api/life/rules/<slug>.rle")
def first_pattern_text(slug: str) -> Response:
    return Response(_of_entry(GALLERY, tasks.first_pattern_text, slug), mimetype="text/plain")


@blueprint.get("/life/rules/<slug>.png")
def rule_thumbnail(slug: str) -> Response:
    return _kept_picture(_of_entry(GALLERY, tasks.rule_thumbnail, slug))


@blueprint.post("/api/life/<item_id>/ghost")
def ghost_in_a_world(item_id: str) -> Json:
    item = world_to_change(LifeWorld, item_id)
    with services().jobs.slot(visitor()):
        return services().runs.ask(item, tasks.ghost_in_a_world, request.get_data())


@blueprint.post("/api/life/ghost")
def ghost() -> Json:
    with services().jobs.slot(visitor()):
        return services().runs.compute(visitor(), tasks.ghost, request.get_data())


@blueprint.post("/api/life/<item_id>/open")
def open_pattern(item_id: str) -> Json:
    item = world_to_change(LifeWorld, item_id)
    with services().jobs.slot(visitor()):
        file, member = _uploaded(), request.args.get("member")
        return services().runs.ask(item, tasks.open_pattern, file, member)


@blueprint.post("/api/life/<item_id>/stamp")
def stamp(item_id: str) -> Json:
    item = world_to_change(LifeWorld, item_id)
    fields = request.args.to_dict()
    replacing = _ticket(fields.pop("replacing", None))
    placement = Placement.model_validate(fields)
    with services().jobs.slot(visitor()):
        services().runs.ask(item, tasks.stamp, request.get_data(), placement, replacing)
    return {}


@blueprint.get("/api/life/<item_id>/pattern.<format>")
def pattern_file(item_id: str, format: str) -> Response:
    item = world_to_read(LifeWorld, item_id)
    with services().jobs.slot(visitor()):
        claim = _ticket(request.args.get("claim"))
        part = _asked_area() if claim is None else claim
        file, warnings = services().runs.ask(item, tasks.pattern_file, part, format)
    response = download(file, item.name, FORMATS[format].suffix)
    response.headers["Tidelife-Warnings"] = json.dumps(warnings)
    return response


@blueprint.get("/api/life/<item_id>/rule-file")
def rule_file(item_id: str) -> Response:
    name, text = services().runs.ask(world_to_read(LifeWorld, item_id), tasks.rule_file)
    return download(text.encode(), name, ".rule")


@blueprint.get("/api/life/<item_id>/identity")
def identity(item_id: str) -> Json:
    item = world_to_read(LifeWorld, item_id)
    with requested_job() as job:
        return services().runs.ask(item, tasks.identity, _asked_area(), on_progress=job.report)


@blueprint.get("/api/life/<item_id>/census")
def census(item_id: str) -> Json:
    item = world_to_read(LifeWorld, item_id)
    with requested_job() as job:
        return services().runs.ask(item, tasks.census, on_progress=job.report)


@blueprint.post("/api/life/<item_id>/find")
def find(item_id: str) -> Json:
    item, wish = world_to_change(LifeWorld, item_id), Wish.model_validate_json(request.get_data())
    with requested_job() as job:
        return services().runs.ask(item, tasks.find, wish, on_progress=job.report)


def _uploaded() -> Content:
    """Give the files of a form by their names, or else the body, which is one file."""
    if request.mimetype != "multipart/form-data":
        return request.get_data()
    return {each.filename or "": each.read() for each in request.files.getlist("files")}


def _ticket(text: str | None) -> int | None:
    return None if text is None else TypeAdapter(Stroke).validate_python(text)


def _asked_area() -> Rect | None:
    fields = {name: value for name, value in request.args.items() if name != "job"}
    return Area.model_validate(fields).rect if fields else None


def _kept_picture(png: str | bytes) -> Response:
    return Response(png, mimetype="image/png", headers={"Cache-Control": "max-age=3600"})


def _of_entry(
    entries: Container[str], task: TaskFunction[[str], str | bytes], slug: str
) -> str | bytes:
    if slug not in entries:
        raise NotFound
    if (task, slug) not in _known_of_entries:
        _known_of_entries[task, slug] = services().runs.compute(visitor(), task, slug)
    return _known_of_entries[task, slug]
