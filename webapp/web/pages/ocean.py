"""The Ocean over HTTP: files in and out."""

from flask import Blueprint, Response, request

from domain.ocean import MAX_SPECIES, PRESETS, Scenario
from domain.ocean.scenario.looks import SPARE_COLOURS, TRAIT_SHADES
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scenario.stock import STOCK
from webapp.live.worker.tasks import obey
from webapp.web.context import services
from webapp.web.pages.worlds import world_to_change, world_to_read
from webapp.web.responses import download
from webapp.web.visitors import visitor
from webapp.worlds.ocean import tasks
from webapp.worlds.ocean.commands import Alter
from webapp.worlds.ocean.description import describe_species
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import Json

blueprint = Blueprint("ocean", __name__)
blueprint.add_app_template_global(PRESETS.items, "ocean_presets")


@blueprint.app_template_global()
def ocean_facts() -> Json:
    """What the page needs to know of things that are declared in Python."""
    stock = Scenario.from_dict({"species": {name: {} for name in STOCK}})
    return {
        "stock": describe_species(stock, stock.parameters()),
        "spareColours": SPARE_COLOURS,
        "shades": TRAIT_SHADES,
        "mostSpecies": MAX_SPECIES,
        "seed": SEED.to_dict(),
    }


@blueprint.post("/api/ocean/<item_id>/open")
def open_file(item_id: str) -> Json:
    item = world_to_change(OceanWorld, item_id)
    with services().jobs.slot(visitor()):
        return {"steps": services().runs.ask(item, tasks.open_file, request.get_data())}


@blueprint.post("/api/ocean/<item_id>/change")
def change(item_id: str) -> Json:
    """The species editor comes this way, as it must hear of a refusal before it closes."""
    item = world_to_change(OceanWorld, item_id)
    services().runs.ask(item, obey, Alter.model_validate_json(request.get_data()))
    return {}


@blueprint.get("/api/ocean/<item_id>/<any(scenario, map, run):what>.toml")
def file(item_id: str, what: str) -> Response:
    item = world_to_read(OceanWorld, item_id)
    with services().jobs.slot(visitor()):
        content = services().runs.ask(item, tasks.toml_file, what)
    return download(content, f"{item.name} {what}", ".toml", "application/toml")
