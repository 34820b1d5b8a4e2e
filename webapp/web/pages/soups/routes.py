"""Soup searches over HTTP: start one, follow it, stop and resume it, and open any of its soups."""

import secrets
from functools import lru_cache, partial

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from domain.game_of_life import Rule, SoupSearch
from domain.game_of_life.analysis.objects.figures import name_of
from domain.game_of_life.analysis.objects.outcome import has_objects
from domain.game_of_life.analysis.soups.saving import SavedSearch
from domain.game_of_life.analysis.soups.search import LONGEST_ROOT, MOST_SOUPS, longest_lived
from domain.game_of_life.analysis.soups.tally import SoupTally, objects_and_kinds
from domain.game_of_life.analysis.symmetry import CLASSES
from domain.game_of_life.board import LIFE
from domain.game_of_life.rules.rule import NAMED_RULES
from webapp.limits import MB
from webapp.storage import LONGEST_NAME, Item, NotFound
from webapp.web.context import services
from webapp.web.pages.home import address_of
from webapp.web.pages.soups import tasks
from webapp.web.pages.soups.stored_search import KIND, carry_on, content_of, stored
from webapp.web.pages.worlds import start
from webapp.web.responses import csv_download
from webapp.web.visitors import owned_item, owns, visitor
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Message
from webapp.worlds.tables import as_csv
from webapp.worlds.world import Json

blueprint = Blueprint("soups", __name__)

FIRST_COUNT = 100_000
BYTES_OF_A_PIECE = 48 * MB
COMMONEST_SHOWN, RAREST_SHOWN = 120, 12


class Plan(Message):
    root: str
    count: int
    rule: str = "B3/S23"
    symmetry: str = "C1"


@blueprint.get("/soups")
def new() -> str:
    return _page(None, SoupSearch(f"tide_{secrets.token_hex(3)}_", FIRST_COUNT))


@blueprint.get("/soups/<item_id>")
def page(item_id: str) -> str:
    item, saved = stored(services().storage, item_id)
    return _page(item, saved.search)


@blueprint.get("/soups/<item_id>/soup/<int:number>")
def open_soup(item_id: str, number: int) -> ResponseReturnValue:
    """A new Life world, paused on that soup."""
    search = stored(services().storage, item_id)[1].search
    if number >= search.count:
        raise NotFound
    state = services().runs.compute(visitor(), tasks.world_of_soup, search, number)
    name = f"Soup {search.seed(number)}"[:LONGEST_NAME]
    return start(LifeWorld, name, state, playing=False, draft=True)


@blueprint.post("/api/soups")
def create() -> Json:
    search = SoupSearch(**vars(Plan.model_validate(request.args.to_dict())))
    with services().jobs.slot(visitor()):  # so that nothing is saved if no job may start
        content = content_of(SavedSearch(search, SoupTally()))
    item = services().storage.create(KIND, visitor(), _name_of(search), content)
    _start(item)
    return {"address": address_of(item)}


@blueprint.get("/api/soups/<item_id>")
def state(item_id: str) -> Json:
    """The job, and the finds unless the page has those of as many soups, which `since` tells."""
    job = services().jobs.get(item_id)
    status = job and job.status()  # first, so that an ended job comes with its last soups
    _, (search, tally, _, refusal) = stored(services().storage, item_id)
    is_news = tally.soups != request.args.get("since", type=int)
    return {
        "job": status,
        "soups": tally.soups,
        "refusal": refusal,
        "finds": _finds(search, tally) if is_news else None,
    }


@blueprint.post("/api/soups/<item_id>/resume")
def resume(item_id: str) -> Json:
    _start(stored(services().storage, owned_item(item_id).id)[0])
    return {}


@blueprint.post("/api/soups/<item_id>/cancel")
def cancel(item_id: str) -> Json:
    if job := services().jobs.get(owned_item(item_id).id):
        job.cancel()
    return {}


@blueprint.get("/api/soups/<item_id>/objects.csv")
def table(item_id: str) -> Response:
    item, (search, tally, *_) = stored(services().storage, item_id)
    rule = search.parsed_rule()
    rows = [
        (code, count, name_of(code, rule) or "", search.seed(tally.samples[code][0]))
        for code, count in tally.objects.items()
    ]
    return csv_download(as_csv([("apgcode", "count", "name", "first_seed"), *rows]), item.name)


def _page(item: Item | None, search: SoupSearch) -> str:
    facts: Json = {"id": item and item.id, "yours": item is not None and owns(item)}
    facts |= {field: getattr(search, field) for field in Plan.model_fields}
    facts["isHexagonal"] = search.parsed_rule().transition.is_hexagonal
    rules = {name: rule for name, rule in NAMED_RULES.items() if has_objects(Rule.parse(rule))}
    choices = {"rules": rules, "symmetries": CLASSES}
    limits = {"longest_root": LONGEST_ROOT, "most_soups": MOST_SOUPS}
    return render_template("soups.html", item=item, facts=facts, **choices, **limits)


def _name_of(search: SoupSearch) -> str:
    name = f"Soups of {search.root}" if search.root.strip() else "Soups"
    unusual = [each for each in (search.rule, search.symmetry) if each not in (LIFE, "C1")]
    return ", ".join([name, *unusual])[:LONGEST_NAME]


def _start(item: Item) -> None:
    work = partial(carry_on, services().storage, item.id)
    services().jobs.start(item.id, visitor(), work, BYTES_OF_A_PIECE)


def _finds(search: SoupSearch, tally: SoupTally) -> Json:
    rule = search.parsed_rule()

    def find(code: str) -> Json:
        count, soups = tally.objects[code], tally.samples[code]
        return {"apgcode": code, "name": name_of(code, rule), "count": count, "soups": soups}

    rarest = sorted(
        tally.objects, key=lambda code: (tally.objects[code], _is_still(code), -len(code))
    )
    objects, kinds = objects_and_kinds(tally.objects)
    return {
        "objects": objects,
        "kinds": kinds,
        "commonest": [find(code) for code in list(tally.objects)[:COMMONEST_SHOWN]],
        "rarest": [find(code) for code in rarest[:RAREST_SHOWN]],
        "longestLived": longest_lived(tally, partial(_lifespan, search)),
    }


def _is_still(code: str) -> bool:
    return code.startswith("xs")


@lru_cache(1024)
def _lifespan(search: SoupSearch, number: int, rough_age: int) -> int:
    return services().runs.compute(visitor(), tasks.lifespan, search, number, rough_age)
