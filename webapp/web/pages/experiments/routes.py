"""Experiments over HTTP: plan one, download its rows, and watch any of its runs."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from domain.ocean import DEFAULT_PRESET, PRESETS, Scenario, Sweep
from domain.ocean.scenario.parameters import NO_GENES, SEED
from domain.ocean.sweeps.axes import MAX_RUNS, VARIABLE_KINDS
from domain.ocean.sweeps.row import table_of
from domain.ocean.sweeps.sweep import RUN_LENGTH, RUNS, columns_of
from webapp.spreadsheets import as_csv
from webapp.storage import LONGEST_NAME, Item
from webapp.web.asking import ask, fields_asked
from webapp.web.context import services
from webapp.web.pages.experiments.experiment import SIDES, Experiment, code_of
from webapp.web.pages.experiments.form import MOST_VALUES, Base, Plan
from webapp.web.pages.experiments.measures import measures_of
from webapp.web.pages.experiments.outcomes import HATCHING, LOOKS
from webapp.web.pages.home import address_of
from webapp.web.pages.worlds import start
from webapp.web.responses import csv_download
from webapp.web.species_watcher import species_code
from webapp.web.visitors import managed_items, owns, visitor
from webapp.worlds.ocean.jobs import world_of_recording
from webapp.worlds.ocean.starts import file_presets
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import Json

blueprint = Blueprint("experiments", __name__)

# A slider can finish a phrase with its number, but an axis or a title needs a noun.
NOUNS = {
    "breed every": "breeding interval",
    "starve after": "starvation time",
    "fed for": "time fed",
    "breed above": "breeding energy",
    "regrow after": "regrowth time",
}

# On the default ocean, this much of a map holds every usual outcome.
FIRST_PLAN = {
    "axes": [
        ["predator.starve_after", [*range(2, 21, 2)]],
        ["predator.breed_every", [*range(4, 29, 4)]],
    ],
    "runs": 3,
    "steps": 2000,  # hardy predators cycle slowly, and 1,000 steps would leave them undecided
}


@blueprint.get("/experiments")
def new() -> str:
    return _page(None, FIRST_PLAN, PRESETS[DEFAULT_PRESET].scenario)


@blueprint.get("/experiments/<item_id>")
def page(item_id: str) -> str:
    item, experiment = services().stored_jobs.load(Experiment, item_id)
    plan = dict(experiment.plan)
    return _page(item, plan, Scenario.from_dict(plan.pop("scenario")))


@blueprint.get("/experiments/<item_id>/runs/<int:index>")
def watch(item_id: str, index: int) -> ResponseReturnValue:
    """A new Ocean world, which is that very run from its first step to its last."""
    _, experiment = services().stored_jobs.load(Experiment, item_id)
    recording = experiment.recording(index)
    state = ask(world_of_recording, recording, code_of(recording.scenario))
    return start(OceanWorld, _name_of_run(experiment.sweep, recording.scenario), state, draft=True)


@blueprint.post("/api/experiments/parameters")
def parameters() -> Json:
    scenario = Base.model_validate(fields_asked()).scenario(request.get_data())
    return {"parameters": _variable(scenario)}


@blueprint.post("/api/experiments")
def create() -> Json:
    sweep = Plan.model_validate(fields_asked()).sweep(request.get_data())
    item = services().stored_jobs.create(Experiment.of(sweep), visitor(), _name_of(sweep))
    return {"address": address_of(item)}


@blueprint.get("/api/experiments/<item_id>/runs.csv")
def table(item_id: str) -> Response:
    item, experiment = services().stored_jobs.load(Experiment, item_id)
    axes, scenario = dict(experiment.plan["axes"]), Scenario.from_dict(experiment.plan["scenario"])
    rows = sorted(experiment.rows, key=lambda row: row.index)
    return csv_download(as_csv(table_of(axes, columns_of(scenario, axes), rows)), item.name)


def _page(item: Item | None, plan: Json, scenario: Scenario) -> str:
    columns = columns_of(scenario, dict(plan["axes"]))
    facts = {
        "id": item and item.id,
        "yours": item is not None and owns(item),
        "plan": plan,
        "parameters": _variable(scenario),
        "labels": {name: scenario.label(name) for name in scenario.species},
        "looks": {name: look._asdict() for name, look in LOOKS.items()},
        "measures": measures_of(scenario, columns, columns),
        "hatching": HATCHING,
        "mostValues": MOST_VALUES,
        "mostRuns": MAX_RUNS,
    }
    oceans = [each for each in managed_items() if each.kind == OceanWorld.kind and not each.handout]
    choices = {"presets": PRESETS, "default_preset": DEFAULT_PRESET, "oceans": oceans}
    choices["species_files"] = [*file_presets(species_code(services().runs))]
    sizes = {"runs": RUNS, "steps": RUN_LENGTH, "seed": SEED}
    return render_template(
        "experiments.html", item=item, scenario=scenario, facts=facts, **choices, **sizes
    )


def _variable(scenario: Scenario) -> list[Json]:
    """A painted map has one size only."""
    variable = (each for each in scenario.parameters() if each["kind"] in VARIABLE_KINDS)
    return [
        _as_axis(each) for each in variable if not (scenario.is_painted and each["key"] in SIDES)
    ]


def _as_axis(parameter: Json) -> Json:
    """Label a parameter with a noun. What evolves is a choice of one trait, or none."""
    parameter = parameter | {"label": _as_noun(parameter["label"])}
    if parameter["kind"] != "genes":
        return parameter
    value = "+".join(parameter["value"]) or NO_GENES
    return parameter | {"value": value, "choices": [NO_GENES, *parameter["choices"]]}


def _as_noun(label: str) -> str:
    for phrase, noun in NOUNS.items():
        if label.endswith(f" {phrase}"):
            return label.removesuffix(phrase) + noun
    return label


def _name_of(sweep: Sweep) -> str:
    return " and ".join(_labels_of(sweep))[:LONGEST_NAME]


def _name_of_run(sweep: Sweep, scenario: Scenario) -> str:
    values = {each["key"]: _as_axis(each)["value"] for each in scenario.parameters()}
    labelled = zip(_labels_of(sweep), sweep.axes, strict=True)
    settings = ", ".join(f"{label} {values[key]}".removesuffix(".0") for label, key in labelled)
    return f"{settings}, seed {scenario.seed}"[:LONGEST_NAME]


def _labels_of(sweep: Sweep) -> list[str]:
    """Within a phrase only the first has a capital, unless a name is spelt so, as McShark is."""
    first, *rest = (_as_noun(sweep.scenario.parameter(key).label) for key in sweep.axes)
    return [first, *(label.lower() if label[1:].islower() else label for label in rest)]
