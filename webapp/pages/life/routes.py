"""Life over HTTP: what is too large for a socket message, or too slow for a run's own task."""

import io
import json
from base64 import b64encode
from collections.abc import Iterable
from functools import cache

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from domain.errors import InputError
from domain.game_of_life import FORMATS, Board, Orientation, Pattern, Store, dumps, loads
from domain.game_of_life.analysis.symmetry import MIRRORS
from domain.game_of_life.editing import Group, wrapped
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.library import CLASSICS, Classic
from domain.game_of_life.rules.rule import NAMED_RULES
from domain.words import as_sentence
from webapp.http.context import services
from webapp.http.responses import download
from webapp.http.visitors import visitor
from webapp.pages.life import pictures
from webapp.pages.life.commands import (
    LONGEST_STRIDE,
    MOST_PAINTED_CELLS,
    Area,
    Open,
    Placement,
    Stamp,
)
from webapp.pages.life.identity import identity_card
from webapp.pages.life.world import LifeWorld
from webapp.pages.worlds import requested_job, run_to_change, run_to_read, start
from webapp.runs.world import Json
from webapp.services.storage import LONGEST_NAME, NotFound

blueprint = Blueprint("life", __name__)

GHOST_SIZE = (1024, 1024)
LIBRARY_THUMBNAIL_SIZE = (144, 84)


@blueprint.app_template_global()
def life_facts() -> Json:
    """What the page needs to know of things that are declared in Python."""
    return {
        "rules": NAMED_RULES,
        "orientations": {o.name: [*o.apply(1, 0), *o.apply(0, 1)] for o in Orientation},
        "axes": {mirror.name: axis for axis, mirror in MIRRORS.items()},
        "groups": {group.name: [image.name for image in group.value] for group in Group},
        "formats": {name: format.title for name, format in FORMATS.items()},
        "mostPaintedCells": MOST_PAINTED_CELLS,
        "longestStride": LONGEST_STRIDE,
    }


blueprint.add_app_template_global(lambda: CLASSICS.values(), "classics")


@blueprint.get("/life/apgcode/<code>")
def open_figure(code: str) -> ResponseReturnValue:
    """A new world that holds one figure, as the atlas links to it."""
    store = _scratch_store()
    world = LifeWorld(store.memory_cap, loads(code, store=store))
    name = world.pattern.name or code[:LONGEST_NAME]
    return start(LifeWorld, name, world.to_bytes(), playing=False, draft=True)


@blueprint.get("/api/life/library/<slug>.rle")
def classic_text(slug: str) -> Response:
    """The note stays on one line, which `dumps` would break, so that the page can wrap it."""
    classic = _classic(slug)
    notes = f"#N {classic.name}\n#O {classic.credit}\n#C {classic.note}\n"
    return Response(notes + dumps(classic.pattern().board), mimetype="text/plain")


@blueprint.get("/life/library/<slug>.png")
def thumbnail(slug: str) -> Response:
    headers = {"Cache-Control": "max-age=3600"}
    return Response(_library_thumbnail(slug), mimetype="image/png", headers=headers)


@blueprint.post("/api/life/ghost")
def ghost() -> Json:
    """The picture of a pattern that floats under the pointer until it is placed."""
    pattern = _uploaded_pattern()
    if (bounds := pattern.board.bounds) is None:
        raise InputError("That pattern has no live cells.")
    cornered = pattern.board.with_rule(pattern.board.rule.unbounded()).shifted(-bounds.x, -bounds.y)
    window, shrink, bits = pictures.whole_picture(cornered, GHOST_SIZE)
    picture = {"window": pictures.as_json(window), "shrink": shrink}
    answer = {"bounds": pictures.as_json(bounds), "picture": picture}
    return answer | {"warnings": _sentences(pattern.warnings), "bits": b64encode(bits).decode()}


@blueprint.post("/api/life/<item_id>/open")
def open_pattern(item_id: str) -> Json:
    run, pattern = run_to_change(LifeWorld, item_id), _uploaded_pattern()
    run.command(Open(pattern=pattern)).result()
    shown = pattern.board.rule.area or pattern.board.bounds
    return {"bounds": pictures.as_json(shown), "warnings": _sentences(pattern.warnings)}


@blueprint.post("/api/life/<item_id>/stamp")
def stamp(item_id: str) -> Json:
    run = run_to_change(LifeWorld, item_id)
    placement = Placement.model_validate(request.args.to_dict())
    run.command(Stamp(pattern=_uploaded_pattern(), to=placement)).result()
    return {}


@blueprint.get("/api/life/<item_id>/pattern.<format>")
def pattern_file(item_id: str, format: str) -> Response:
    with services().jobs.slot(visitor()):
        pattern, part = _asked_for(item_id)
        written = pattern if part is None else part
        text = dumps(written, format)
    response = download(text, services().storage.item(item_id).name, FORMATS[format].suffix)
    response.headers["Tidelife-Warnings"] = json.dumps(_sentences(warnings_for(written, format)))
    return response


@blueprint.get("/api/life/<item_id>/identity")
def identity(item_id: str) -> Json:
    """This works on a copy, in a store of its own, so the run never waits for it."""
    with requested_job() as job:
        pattern, part = _asked_for(item_id)
        board = pattern.board if part is None else wrapped(part, pattern.board.rule)
        board = board.moved_to(_scratch_store(), job.report).with_rule(pattern.board.rule)
        return identity_card(board, job.report) | {"generation": str(pattern.generation)}


def _asked_for(item_id: str) -> tuple[Pattern, Board | None]:
    """The board as it stands and, if the query names an area, the cells that it selects."""
    fields = {name: value for name, value in request.args.items() if name != "job"}
    area = Area.model_validate(fields).rect if fields else None
    run = run_to_read(LifeWorld, item_id)
    return run.ask(lambda world: (world.pattern, area and world.cells_in(area)))


def _sentences(warnings: Iterable[str]) -> list[str]:
    return [as_sentence(warning) for warning in warnings]


def _uploaded_pattern() -> Pattern:
    with services().jobs.slot(visitor()):
        return loads(request.get_data(), store=_scratch_store())


def _scratch_store() -> Store:
    return Store(services().runs.memory_left(visitor()))


def _classic(slug: str) -> Classic:
    if slug not in CLASSICS:
        raise NotFound
    return CLASSICS[slug]


@cache
def _library_thumbnail(slug: str) -> bytes:
    file = io.BytesIO()
    pictures.thumbnail(_classic(slug).pattern().board, LIBRARY_THUMBNAIL_SIZE).save(file, "PNG")
    return file.getvalue()
