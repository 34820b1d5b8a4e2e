"""Soup searches over HTTP: start one, tell its finds, and open any of its soups."""

import secrets
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Self
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request
from flask.typing import ResponseReturnValue
from PIL import Image

from domain.errors import InputError
from domain.game_of_life import Rule, SoupSearch
from domain.game_of_life.analysis.objects.figures import name_of
from domain.game_of_life.analysis.objects.outcome import has_objects
from domain.game_of_life.analysis.soups.locating import Location
from domain.game_of_life.analysis.soups.saving import SavedSearch
from domain.game_of_life.analysis.soups.search import LONGEST_ROOT, MOST_SOUPS, exact_lifespans
from domain.game_of_life.analysis.soups.tally import SoupTally, objects_and_kinds
from domain.game_of_life.analysis.symmetry import CLASSES
from domain.game_of_life.board import LIFE
from domain.game_of_life.rules.rule import NAMED_RULES
from domain.pictures import as_png
from domain.progress import Progress
from domain.words import as_sentence
from webapp.jobs.stored import Needs, StoredJob
from webapp.limits import MB
from webapp.spreadsheets import as_csv
from webapp.storage import LONGEST_NAME, Content, Item, NotFound
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.pages.home import address_of
from webapp.web.pages.worlds import start
from webapp.web.responses import csv_download
from webapp.web.visitors import owns, visitor
from webapp.worlds.life import analysis_jobs
from webapp.worlds.life.pictures import INK
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Message
from webapp.worlds.world import THUMBNAIL_SIZE, Json

blueprint = Blueprint("soups", __name__)

FIRST_COUNT = 100_000
BYTES_OF_A_PIECE = 48 * MB
KIND_OF_CODE = 16  # characters, which are enough to tell "Oscillator of period 138"
COMMONEST_SHOWN, RAREST_SHOWN = 120, 12


class Plan(Message):
    root: str
    count: int
    rule: str = "B3/S23"
    symmetry: str = "C1"


@dataclass(frozen=True)
class StoredSearch(StoredJob):
    kind = "soups"

    saved: SavedSearch

    @classmethod
    def from_bytes(cls, state: bytes) -> Self:
        return cls(SavedSearch.from_bytes(state))

    def content(self) -> Content:
        return Content(thumbnail=_thumbnail(self.saved.search), state=self.saved.to_bytes())

    def needs(self) -> Needs:
        return Needs(BYTES_OF_A_PIECE)

    def missing_results(self, executor: Executor, progress: Progress) -> Iterator[SoupTally]:
        """Give the whole tally so far, after each batch of soups."""
        tally = self.saved.tally
        for batch in self.saved.search.batches(tally.soups, executor, progress):
            tally += batch.tally()
            yield tally

    def with_results(self, results: list[SoupTally]) -> Self:
        return replace(self, saved=SavedSearch(self.saved.search, results[-1]))

    def with_refusal(self, error: InputError) -> Self:
        """Note that its rule explodes, or the like. The same soups would only do so again."""
        return replace(self, saved=self.saved._replace(refusal=as_sentence(error.sentence)))

    def news(self, since: int | None) -> Json:
        search, tally, _, refusal = self.saved
        finds = None if tally.soups == since else _finds(search, tally)
        return {"soups": tally.soups, "refusal": refusal, "finds": finds}


@blueprint.get("/soups")
def new() -> str:
    return _page(None, SoupSearch(f"tide_{secrets.token_hex(3)}_", FIRST_COUNT))


@blueprint.get("/soups/<item_id>")
def page(item_id: str) -> str:
    item, saved = _stored(item_id)
    return _page(item, saved.search)


@blueprint.get("/soups/<item_id>/soup/<int:number>")
def open_soup(item_id: str, number: int) -> ResponseReturnValue:
    """Open one of a search's soups in a new Life world, paused: at its start, or at a find."""
    search = _stored(item_id)[1].search
    if number >= search.count:
        raise NotFound
    state, found = ask(analysis_jobs.world_of_soup, search, number, request.args.get("find", ""))
    name = f"Soup {search.seed(number)}"[:LONGEST_NAME]
    response = make_response(start(LifeWorld, name, state, playing=False, draft=True))
    if found:
        response.location += f"#{_fragment_for(found, search)}"
    return response


def _fragment_for(found: Location, search: SoupSearch) -> str:
    """Tell the Life page what to mark. In the address, that lasts through a reload."""
    code, place, period, shift = found.figure
    course = ",".join(map(str, [found.generation, *place, period, *shift]))
    name = name_of(code, search.parsed_rule()) or ""
    return urlencode({"find": code[:KIND_OF_CODE], "name": name, "at": course})


@blueprint.post("/api/soups")
def create() -> Json:
    search = SoupSearch(**vars(Plan.model_validate(request.args.to_dict())))
    new = StoredSearch(SavedSearch(search, SoupTally()))
    return {"address": address_of(services().stored_jobs.create(new, visitor(), _name_of(search)))}


@blueprint.get("/api/soups/<item_id>/objects.csv")
def table(item_id: str) -> Response:
    item, (search, tally, *_) = _stored(item_id)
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


def _stored(item_id: str) -> tuple[Item, SavedSearch]:
    item, stored = services().stored_jobs.load(StoredSearch, item_id)
    return item, stored.saved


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
        "longestLived": exact_lifespans(tally, partial(_lifespan, search)),
    }


def _is_still(code: str) -> bool:
    return code.startswith("xs")


@lru_cache(1024)
def _lifespan(search: SoupSearch, number: int, rough_age: int) -> int:
    return ask(analysis_jobs.lifespan, search, number, rough_age, key=(search, number))


@lru_cache(16)
def _thumbnail(search: SoupSearch) -> bytes:
    """Draw a search's first soup."""
    [bitmap] = search.bitmaps([0])
    alive = Image.fromarray(bitmap * 255)
    alive = alive.crop(alive.getbbox())
    image = Image.new("RGBA", alive.size, INK)
    image.putalpha(alive)
    zoom = min(THUMBNAIL_SIZE) // max(alive.size)
    return as_png(image.resize((alive.width * zoom, alive.height * zoom), Image.Resampling.NEAREST))
