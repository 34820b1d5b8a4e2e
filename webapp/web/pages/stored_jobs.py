"""The routes that experiments and soup searches share: follow one, stop it and resume it."""

from flask import Blueprint, request

from webapp.jobs.stored import StoredJob
from webapp.web.context import services
from webapp.web.pages.experiments.experiment import Experiment
from webapp.web.pages.soups import StoredSearch
from webapp.web.visitors import owned_item
from webapp.worlds.world import Json

KINDS: dict[str, type[StoredJob]] = {Experiment.kind: Experiment, StoredSearch.kind: StoredSearch}

blueprint = Blueprint("stored_jobs", __name__, url_prefix=f"/api/<any({', '.join(KINDS)}):kind>")


@blueprint.get("/<item_id>")
def state(kind: str, item_id: str) -> Json:
    """Tell of the job, and of its results but for those that `since` says the page has."""
    job = services().jobs.get(item_id)
    status = job and job.status()  # first, so that an ended job comes with its last results
    _, saved = services().stored_jobs.load(KINDS[kind], item_id)
    return {"job": status, **saved.news(request.args.get("since", type=int))}


@blueprint.post("/<item_id>/resume")
def resume(kind: str, item_id: str) -> Json:
    services().stored_jobs.resume(KINDS[kind], owned_item(item_id).id)
    return {}


@blueprint.post("/<item_id>/cancel")
def cancel(kind: str, item_id: str) -> Json:
    services().jobs.cancel_all_about(owned_item(item_id).id)
    return {}
