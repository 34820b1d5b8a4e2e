"""The Ocean over HTTP: files in and out."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from domain.ocean import MAX_SPECIES, PRESETS, Recording, Scenario, Simulation
from domain.ocean.scenario.parameters import SEED
from domain.ocean.scenario.species import SPARE_COLOURS
from domain.ocean.scripting.objects import STOCK
from webapp.http.context import services
from webapp.http.responses import download
from webapp.http.visitors import visitor
from webapp.pages.ocean.commands import Alter, Open
from webapp.pages.ocean.description import describe_species
from webapp.pages.ocean.world import OceanWorld
from webapp.pages.worlds import run_to_change, run_to_read
from webapp.runs.world import Json

blueprint = Blueprint("ocean", __name__)
blueprint.add_app_template_global(PRESETS.items, "ocean_presets")

FILES: dict[str, Callable[[Simulation], str]] = {
    "scenario": lambda simulation: simulation.scenario.to_toml(),
    "map": lambda simulation: simulation.painted_scenario().to_toml(),
    "run": Simulation.to_toml,
}


@blueprint.app_template_global()
def ocean_facts() -> Json:
    """What the page needs to know of things that are declared in Python."""
    stock = Scenario.from_dict({"species": {name: {} for name in STOCK}})
    return {
        "stock": describe_species(stock, stock.parameters()),
        "spareColours": SPARE_COLOURS,
        "mostSpecies": MAX_SPECIES,
        "seed": SEED.to_dict(),
    }


@blueprint.post("/api/ocean/<item_id>/open")
def open_file(item_id: str) -> Json:
    run = run_to_change(OceanWorld, item_id)
    with services().jobs.slot(visitor()):
        recording = Recording.from_toml(request.get_data())
    run.command(Open(recording=recording)).result()
    return {"steps": recording.steps}


@blueprint.post("/api/ocean/<item_id>/change")
def change(item_id: str) -> Json:
    """The species editor comes this way, as it must hear of a refusal before it closes."""
    run = run_to_change(OceanWorld, item_id)
    run.command(Alter.model_validate_json(request.get_data())).result()
    return {}


@blueprint.get("/api/ocean/<item_id>/<any(scenario, map, run):what>.toml")
def file(item_id: str, what: str) -> Response:
    run = run_to_read(OceanWorld, item_id)
    with services().jobs.slot(visitor()):
        text = run.ask(lambda world: FILES[what](world.simulation))
    name = services().storage.item(item_id).name
    return download(text, f"{name} {what}", ".toml", "application/toml")
