"""Experiments over HTTP: plan one, follow it, stop and resume it, and watch any of its runs."""

from functools import partial

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from domain.errors import InputError
from domain.ocean import DEFAULT_PRESET, PRESETS, Recording, Scenario, Simulation, Sweep
from domain.ocean.analysis.axes import MAX_RUNS, VARIABLE_KINDS
from domain.ocean.analysis.row import csv_columns
from domain.ocean.analysis.sweep import RUN_LENGTH, RUNS, columns_of
from domain.ocean.run.species_code import SpeciesCode
from domain.ocean.scenario.classes import newest
from domain.ocean.scenario.parameters import NO_GENES, SEED
from domain.ocean.scripting.species_file import files_of
from webapp.memory import BYTES_OF_A_PROCESS
from webapp.storage import LONGEST_NAME, Item
from webapp.web.context import services
from webapp.web.pages.experiments.experiment import KIND, Experiment, carry_on, stored
from webapp.web.pages.experiments.form import MOST_VALUES, Base, Plan
from webapp.web.pages.experiments.measures import measures_of
from webapp.web.pages.experiments.outcomes import HATCHING, LOOKS
from webapp.web.pages.home import address_of
from webapp.web.pages.worlds import start
from webapp.web.responses import csv_download
from webapp.web.species_watcher import species_code
from webapp.web.visitors import managed_items, owned_item, owns, visitor
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.ocean.tasks import world_of_recording
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.tables import as_csv
from webapp.worlds.world import Json

blueprint = Blueprint("experiments", __name__)

SIDES = ("width", "height")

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
    item, experiment = stored(services().storage, item_id)
    plan = dict(experiment.plan)
    return _page(item, plan, Scenario.from_dict(plan.pop("scenario")))


@blueprint.get("/experiments/<item_id>/runs/<int:index>")
def watch(item_id: str, index: int) -> ResponseReturnValue:
    """A new Ocean world, which is that very run from its first step to its last."""
    _, experiment = stored(services().storage, item_id)
    recording = experiment.recording(index)
    runs, code = services().runs, _code_of(recording.scenario)
    compute = runs.compute_apart if code.files else partial(runs.compute, visitor())
    state = compute(world_of_recording, recording, code)
    return start(OceanWorld, _name_of_run(experiment.sweep, recording.scenario), state, draft=True)


@blueprint.post("/api/experiments/parameters")
def parameters() -> Json:
    with services().jobs.slot(visitor()):
        scenario = Base.model_validate(request.args.to_dict()).scenario(request.get_data())
    return {"parameters": _variable(scenario)}


@blueprint.post("/api/experiments")
def create() -> Json:
    with services().jobs.slot(visitor()):
        sweep = Plan.model_validate(request.args.to_dict()).sweep(request.get_data())
        size, content = _bytes_a_run(sweep), Experiment(sweep.to_dict()).content()
    item = services().storage.create(KIND, visitor(), _name_of(sweep), content)
    _start(item, sweep, size)
    return {"address": address_of(item)}


@blueprint.get("/api/experiments/<item_id>")
def state(item_id: str) -> Json:
    """The job, and the rows but for the first `since`, which the page has."""
    job = services().jobs.get(item_id)
    status = job and job.status()  # first, so that an ended job comes with its last rows
    _, experiment = stored(services().storage, item_id)
    since = request.args.get("since", 0, type=int)
    return {"job": status, "rows": list(map(experiment.for_the_page, experiment.rows[since:]))}


@blueprint.post("/api/experiments/<item_id>/resume")
def resume(item_id: str) -> Json:
    item, experiment = stored(services().storage, owned_item(item_id).id)
    _code_of(experiment.sweep.scenario)
    _start(item, experiment.sweep, _bytes_a_run(experiment.sweep))
    return {}


@blueprint.post("/api/experiments/<item_id>/cancel")
def cancel(item_id: str) -> Json:
    if job := services().jobs.get(owned_item(item_id).id):
        job.cancel()
    return {}


@blueprint.get("/api/experiments/<item_id>/runs.csv")
def table(item_id: str) -> Response:
    item, experiment = stored(services().storage, item_id)
    axes, scenario = dict(experiment.plan["axes"]), Scenario.from_dict(experiment.plan["scenario"])
    columns = csv_columns(axes, columns_of(scenario, axes))
    rows = (row.to_dict() for row in sorted(experiment.rows, key=lambda row: row.index))
    return csv_download(as_csv([columns, *(map(row.get, columns) for row in rows)]), item.name)


def _page(item: Item | None, plan: Json, scenario: Scenario) -> str:
    facts = {
        "id": item and item.id,
        "yours": item is not None and owns(item),
        "plan": plan,
        "parameters": _variable(scenario),
        "labels": {name: scenario.label(name) for name in scenario.species},
        "looks": {name: look._asdict() for name, look in LOOKS.items()},
        "measures": measures_of(scenario, columns_of(scenario, dict(plan["axes"]))),
        "hatching": HATCHING,
        "mostValues": MOST_VALUES,
        "mostRuns": MAX_RUNS,
    }
    oceans = [each for each in managed_items() if each.kind == OceanWorld.kind and not each.handout]
    choices = {"presets": PRESETS, "default_preset": DEFAULT_PRESET, "oceans": oceans}
    choices["species_files"] = [file.path.name for file in species_code(services().runs).files]
    sizes = {"runs": RUNS, "steps": RUN_LENGTH, "seed": SEED}
    return render_template(
        "experiments.html", item=item, scenario=scenario, facts=facts, **choices, **sizes
    )


def _start(item: Item, sweep: Sweep, bytes_a_run: int) -> None:
    work, runs_python = partial(carry_on, services().storage, item.id), bool(sweep.scenario.classes)
    size = bytes_a_run + BYTES_OF_A_PROCESS * runs_python
    services().jobs.start(item.id, visitor(), work, size, holds_gil=runs_python)


def _code_of(scenario: Scenario) -> SpeciesCode:
    """The very versions that an experiment began with, since others would give other rows."""
    files, code = files_of(scenario), species_code(services().runs)
    for python in scenario.classes.values():
        if all(file.hash != python.hash for file in files):
            if newest(python, code.classes):
                advice = "Put it back as it was, or run this as a new experiment."
                raise InputError(f"{python.file} has changed since this experiment. {advice}")
            if Recording(scenario).has_members_of(python):
                raise InputError(code.lack_of(python))
    return SpeciesCode(files)


def _variable(scenario: Scenario) -> list[Json]:
    """A painted map has one size only."""
    variable = (each for each in scenario.parameters() if each["kind"] in VARIABLE_KINDS)
    return [
        _as_axis(each) for each in variable if not (scenario.is_painted and each["key"] in SIDES)
    ]


def _as_axis(parameter: Json) -> Json:
    """What evolves is a choice of one trait, or none."""
    if parameter["kind"] != "genes":
        return parameter
    value = "+".join(parameter["value"]) or NO_GENES
    return parameter | {"value": value, "choices": [NO_GENES, *parameter["choices"]]}


def _bytes_a_run(sweep: Sweep) -> int:
    """Of its largest ocean, which is refused if there is no room for it."""
    sides = {key: max(values) for key, values in sweep.axes.items() if key in SIDES}
    largest = sweep.scenario.model_copy(update=sides)
    check_room(largest, services().memory.left(visitor()))
    return Simulation.estimate_nbytes(largest)


def _name_of(sweep: Sweep) -> str:
    return " and ".join(_labels_of(sweep))[:LONGEST_NAME]


def _name_of_run(sweep: Sweep, scenario: Scenario) -> str:
    values = {each["key"]: _as_axis(each)["value"] for each in scenario.parameters()}
    labelled = zip(_labels_of(sweep), sweep.axes, strict=True)
    settings = ", ".join(f"{label} {values[key]}".removesuffix(".0") for label, key in labelled)
    return f"{settings}, seed {scenario.seed}"[:LONGEST_NAME]


def _labels_of(sweep: Sweep) -> list[str]:
    """Within a phrase only the first has a capital, unless a name is spelt so, as McShark is."""
    first, *rest = (sweep.scenario.parameter(key).label for key in sweep.axes)
    return [first, *(label.lower() if label[1:].islower() else label for label in rest)]
