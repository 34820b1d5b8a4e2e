"""Life over HTTP: what is too large for a socket message, or so slow that it needs a job."""

import json
from collections.abc import Callable, Container
from functools import partial
from typing import TypeVar

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from domain.game_of_life import FORMATS, Orientation, Rect
from domain.game_of_life.analysis.symmetry import CLASSES, MIRRORS
from domain.game_of_life.editing import Group, PasteMode
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.rules.folder import rule_file_names
from domain.game_of_life.rules.gallery import GALLERY, NAMED_RULES
from domain.game_of_life.rules.topology import EDGES
from domain.game_of_life.search.problem import LONGEST_PERIOD
from domain.game_of_life.shading import OPACITIES, WARMTH
from webapp.jobs.job import Length
from webapp.storage import LONGEST_NAME, Item, NotFound
from webapp.web.asking import ask, ask_about, fields_asked, is_small
from webapp.web.context import services
from webapp.web.pages import life_parts
from webapp.web.pages.worlds import start, world_to_change, world_to_read
from webapp.web.responses import download
from webapp.web.visitors import visitor
from webapp.worlds.life import analysis_jobs, jobs, part_jobs
from webapp.worlds.life.commands import (
    LONGEST_STRIDE,
    MOST_PAINTED_CELLS,
    Placement,
    Stamp,
)
from webapp.worlds.life.finding import FindRequest
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Area, Message, Whole
from webapp.worlds.playback import Stroke
from webapp.worlds.world import Json

Answer = TypeVar("Answer")
Content = bytes | dict[str, bytes]  # one file, or several by their names

blueprint = Blueprint("life", __name__)
blueprint.register_blueprint(life_parts.blueprint)

_known_of_entries: dict[tuple[object, str], str | bytes] = {}


class Steps(Message):
    steps: Whole  # back, if negative


class StepsOfAClaim(Steps):
    claim: Stroke


@blueprint.app_template_global()
def life_facts() -> Json:
    """Give what the page needs to know of things that are declared in Python."""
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
        "opacities": OPACITIES,
        "warmth": WARMTH,
    }


blueprint.add_app_template_global(lambda: CLASSICS.values(), "classics")
blueprint.add_app_template_global(lambda: GALLERY.values(), "named_rules")


@blueprint.get("/life/apgcode/<code>")
def open_figure(code: str) -> ResponseReturnValue:
    """Open a new world that holds one figure. The atlas links here."""
    name, state = ask(jobs.world_of_figure, code)
    return start(LifeWorld, name or code[:LONGEST_NAME], state, playing=False, draft=True)


@blueprint.get("/api/life/library/<slug>.rle")
def classic_text(slug: str) -> Response:
    return Response(_of_entry(CLASSICS, jobs.classic_text, slug), mimetype="text/plain")


@blueprint.get("/life/library/<slug>.png")
def thumbnail(slug: str) -> Response:
    return _kept_picture(_of_entry(CLASSICS, jobs.classic_thumbnail, slug))


@blueprint.get("/api/life/rules/<slug>.rle")
def first_pattern_text(slug: str) -> Response:
    return Response(_of_entry(GALLERY, jobs.first_pattern_text, slug), mimetype="text/plain")


@blueprint.get("/life/rules/<slug>.png")
def rule_thumbnail(slug: str) -> Response:
    return _kept_picture(_of_entry(GALLERY, jobs.rule_thumbnail, slug))


@blueprint.post("/api/life/<item_id>/ghost")
def ghost(item_id: str) -> Json:
    return _read(world_to_change(LifeWorld, item_id), jobs.ghost, request.get_data())


@blueprint.post("/api/life/<item_id>/open")
def open_pattern(item_id: str) -> Json:
    item = world_to_change(LifeWorld, item_id)
    command, told = _read(item, jobs.opening, _uploaded(), request.args.get("member"))
    services().runs.apply(item, command)
    return told


@blueprint.post("/api/life/<item_id>/stamp")
def stamp(item_id: str) -> Json:
    item, fields = world_to_change(LifeWorld, item_id), fields_asked()
    replacing = _claim_ticket(fields.pop("replacing", None))
    mode: PasteMode = TypeAdapter(PasteMode).validate_python(fields.pop("mode", "or"))
    placement = Placement.model_validate(fields)
    pattern = _read(item, jobs.read_pattern, request.get_data())
    command = Stamp(pattern=pattern, to=placement, mode=mode, replacing=replacing)
    services().runs.apply(item, command)
    return {}


@blueprint.post("/api/life/<item_id>/step-paste")
def step_paste(item_id: str) -> Json:
    item, file = world_to_change(LifeWorld, item_id), request.get_data()
    steps = Steps.model_validate(fields_asked()).steps
    return ask_about(
        item, part_jobs.paste_rules, part_jobs.stepped_ghost, file, steps, upload_size=len(file)
    )


@blueprint.post("/api/life/<item_id>/step-selection")
def step_selection(item_id: str) -> Json:
    item, asked = world_to_change(LifeWorld, item_id), StepsOfAClaim.model_validate(fields_asked())
    cells = partial(part_jobs.claimed_cells, asked.claim)
    command = ask_about(item, cells, part_jobs.selection_step, asked.claim, asked.steps)
    services().runs.apply(item, command)
    return {}


@blueprint.get("/api/life/<item_id>/pattern.<format>")
def pattern_file(item_id: str, format: str) -> Response:
    item, claim = world_to_read(LifeWorld, item_id), _claim_ticket(request.args.get("claim"))
    part = jobs.Part(area=_asked_area()) if claim is None else jobs.Part(claim)
    is_quick = services().runs.read(item, visitor(), part.is_small_in)
    file, warnings = ask_about(item, part.of, jobs.pattern_file, format, is_quick=is_quick)
    response = download(file, item.name, FORMATS[format].suffix)
    response.headers["Tidelife-Warnings"] = json.dumps(warnings)
    return response


@blueprint.get("/api/life/<item_id>/rule-file")
def rule_file(item_id: str) -> Response:
    name, text = services().runs.read(world_to_read(LifeWorld, item_id), visitor(), jobs.rule_file)
    return download(text.encode(), name, ".rule")


@blueprint.get("/api/life/<item_id>/identity")
def identity(item_id: str) -> Json:
    item = world_to_read(LifeWorld, item_id)
    return ask_about(item, partial(analysis_jobs.moment, _asked_area()), analysis_jobs.identity)


@blueprint.get("/api/life/<item_id>/census")
def census(item_id: str) -> Json:
    return ask_about(
        world_to_read(LifeWorld, item_id), partial(analysis_jobs.moment, None), analysis_jobs.census
    )


@blueprint.post("/api/life/<item_id>/find")
def find(item_id: str) -> Json:
    item = world_to_change(LifeWorld, item_id)
    asked = FindRequest.model_validate_json(request.get_data())
    return ask_about(
        item,
        partial(analysis_jobs.surroundings, asked),
        analysis_jobs.find,
        asked,
        length=Length.LONG,
    )


def _read(item: Item, job: Callable[..., Answer], content: Content, *arguments: object) -> Answer:
    """Have a job read one or more files, which may name the world's rule files."""
    files = [content] if isinstance(content, bytes) else [*content.values()]
    is_quick, size = all(map(is_small, files)), sum(map(len, files))
    return ask_about(
        item, jobs.known_rules, job, content, *arguments, upload_size=size, is_quick=is_quick
    )


def _uploaded() -> Content:
    """Give the files of a form by their names, or else the body, which is one file."""
    if request.mimetype != "multipart/form-data":
        return request.get_data()
    return {each.filename or "": each.read() for each in request.files.getlist("files")}


def _claim_ticket(text: str | None) -> int | None:
    return None if text is None else TypeAdapter(Stroke).validate_python(text)


def _asked_area() -> Rect | None:
    return Area.model_validate(fields).rect if (fields := fields_asked()) else None


def _kept_picture(png: str | bytes) -> Response:
    return Response(png, mimetype="image/png", headers={"Cache-Control": "max-age=3600"})


def _of_entry(entries: Container[str], job: Callable[..., str | bytes], slug: str) -> str | bytes:
    """Give a text or a picture of the library or the gallery, which is made only once."""
    if slug not in entries:
        raise NotFound
    if (job, slug) not in _known_of_entries:
        _known_of_entries[job, slug] = ask(job, slug, key=(job, slug))
    return _known_of_entries[job, slug]
