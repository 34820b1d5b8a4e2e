"""The Ocean over HTTP: files in and out."""

from functools import partial

from flask import Blueprint, Response, request

from domain.ocean import MAX_SPECIES, PRESETS, Scenario
from domain.ocean.scenario.looks import FIELD_LEVELS, SPARE_COLOURS, STRONGEST_TINT, TRAIT_SHADES
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scenario.stock import STOCK
from webapp.web.asking import SMALL_FILE, ask_about
from webapp.web.context import services
from webapp.web.pages.worlds import world_to_change, world_to_read
from webapp.web.responses import csv_download, download
from webapp.web.visitors import visitor
from webapp.worlds.ocean import jobs
from webapp.worlds.ocean.commands import Alter
from webapp.worlds.ocean.description import describe_species
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import Json

blueprint = Blueprint("ocean", __name__)
blueprint.add_app_template_global(PRESETS.items, "ocean_presets")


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
        "seed": SEED.to_dict(),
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
        upload_size=len(file),
        is_quick=len(file) <= SMALL_FILE,
    )
    services().runs.apply(item, command)
    return {"steps": steps}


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
