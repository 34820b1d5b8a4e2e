"""The Ocean over HTTP: files in and out, and its code."""

import re
from functools import partial
from operator import methodcaller

from flask import Blueprint, Response, request

from domain.errors import InputError
from domain.ocean import MAX_SPECIES, PRESETS, Scenario
from domain.ocean.analysis.verdict import FEWEST_STEPS
from domain.ocean.sandbox.checker import MAX_LETTERS
from domain.ocean.scenario.looks import FIELD_LEVELS, SPARE_COLOURS, STRONGEST_TINT, TRAIT_SHADES
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scenario.stock import STOCK
from webapp.jobs.job import Asker, Job, Length
from webapp.web.asking import SMALL_FILE, ask, ask_about
from webapp.web.context import services
from webapp.web.pages.worlds import world_to_change, world_to_read
from webapp.web.responses import csv_download, download
from webapp.web.visitors import visitor
from webapp.worlds.ocean import jobs
from webapp.worlds.ocean.commands import Alter
from webapp.worlds.ocean.description import describe_species
from webapp.worlds.ocean.examples import examples
from webapp.worlds.ocean.own_code import FIRST_CODE, warm_up_sandbox
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import Json

blueprint = Blueprint("ocean", __name__)
blueprint.add_app_template_global(PRESETS.items, "ocean_presets")
blueprint.add_app_template_global(examples, "ocean_examples")

MAY_HOLD_CODE = re.compile(rb"code|\\", re.IGNORECASE)  # a key may be spelt with escapes
MOST_BYTES_OF_CODE = 4 * MAX_LETTERS


@blueprint.app_template_global()
def ocean_facts() -> Json:
    """Give the page the limits, traits and stock species that are declared in Python."""
    stock = Scenario.from_dict({"species": {name: {} for name in STOCK}})
    return {
        "stock": describe_species(stock, stock.parameters()),
        "spareColours": SPARE_COLOURS,
        "shades": TRAIT_SHADES,
        "tint": {"levels": FIELD_LEVELS, "strongest": STRONGEST_TINT},
        "mostSpecies": MAX_SPECIES,
        "fewestStepsForVerdict": FEWEST_STEPS,
        "speeds": {"firstSight": OceanWorld.first_sight_speed, "usual": OceanWorld.default_speed},
        "seed": SEED.to_dict(),
        "firstCode": FIRST_CODE,
        "mostLetters": MAX_LETTERS,
    }


@blueprint.post("/api/ocean/<item_id>/open")
def open_file(item_id: str) -> Json:
    item = world_to_change(OceanWorld, item_id)
    file = request.get_data()
    command, steps = ask_about(
        item,
        jobs.known_classes,
        jobs.opening,
        file,
        request.args.get("seed", type=int),
        upload_size=len(file),
        is_quick=len(file) <= SMALL_FILE and not MAY_HOLD_CODE.search(file),
    )
    services().runs.apply(item, command)
    return {"steps": steps}


@blueprint.post("/api/ocean/<item_id>/sandbox")
def prepare_sandbox(item_id: str) -> Json:
    """Answer once this ocean can run code without a wait."""
    item = world_to_change(OceanWorld, item_id)
    _compile_sandbox()
    services().runs.read(item, visitor(), jobs.load_sandbox)
    return {}


@blueprint.post("/api/ocean/<item_id>/code")
def run_code(item_id: str) -> Json:
    """Run the code in the body, and with `?restart` start again. An error begins with its line."""
    item = world_to_change(OceanWorld, item_id)
    if len(file := request.get_data()) > MOST_BYTES_OF_CODE:
        raise InputError(f"The code may have {MAX_LETTERS:,} letters, and this has many more.")
    _compile_sandbox()
    services().runs.apply(item, ask(jobs.running_code, file, "restart" in request.args))
    return {}


def _compile_sandbox() -> None:
    """Wait for a job to compile the sandbox, so that workers need only load it from the cache.

    The job goes on if the page leaves, since the next page would have to begin it again.
    """
    queue = services().jobs
    if not queue.pool.warms_up_with(warm_up_sandbox):
        work = methodcaller("call", jobs.compile_sandbox)
        queue.answer(Job(work, Asker(visitor()), Length.LONG, key=warm_up_sandbox))
        queue.pool.warm_up_with(warm_up_sandbox)


@blueprint.post("/api/ocean/<item_id>/change")
def change(item_id: str) -> Json:
    """Make a change for the species editor, which must hear of a refusal before it closes."""
    item = world_to_change(OceanWorld, item_id)
    services().runs.apply(item, Alter.model_validate_json(request.get_data()))
    return {}


@blueprint.get("/api/ocean/<item_id>/<any(scenario, map, run):what>.toml")
def file(item_id: str, what: str) -> Response:
    item = world_to_read(OceanWorld, item_id)
    is_quick = services().runs.read(item, visitor(), jobs.is_small)
    content = ask_about(item, partial(jobs.document, what), jobs.toml_file, is_quick=is_quick)
    return download(content, f"{item.name} {what}", ".toml", "application/toml")


@blueprint.get("/api/ocean/<item_id>/creatures.csv")
def creatures(item_id: str) -> Response:
    item = world_to_read(OceanWorld, item_id)
    return csv_download(ask_about(item, jobs.present, jobs.creatures_csv), f"{item.name} creatures")
