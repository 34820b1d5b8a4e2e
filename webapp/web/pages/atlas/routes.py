"""The atlas over HTTP: its searches, its figures a page at a time, and its downloads."""

from dataclasses import asdict

from flask import Blueprint, Response, current_app, render_template, request

from domain.errors import InputError
from domain.game_of_life import Pattern, dumps
from domain.game_of_life.analysis.symmetry import CLASSES, FAMILIES
from domain.game_of_life.formats.limits import MAX_CELLS_WRITTEN
from domain.still_lifes import LARGEST, LARGEST_MIRRORED, Census, Figure
from webapp.jobs.process import JobContext
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.pages.atlas.census_cache import SMALL_SIZES, CensusCache, Filters, expected_seconds
from webapp.web.responses import csv_download, download
from webapp.web.visitors import Forbidden, visitor
from webapp.worlds.life.atlas_entries import namesakes, size_named
from webapp.worlds.world import Json

blueprint = Blueprint("atlas", __name__)

PAGE_LENGTH = 120


@blueprint.get("/still-lifes")
def page() -> str:
    facts = {
        "largest": LARGEST_MIRRORED,
        "largestWhole": LARGEST,
        "largestSmall": SMALL_SIZES[-1],
        "pageLength": PAGE_LENGTH,
        "families": FAMILIES,
        "classes": [asdict(each) for each in CLASSES.values()],
    }
    return render_template("still_lifes.html", facts=facts)


@blueprint.get("/api/still-lifes/counts")
def counts() -> Json:
    return {str(cells): counts for cells, counts in _census_cache().counts().items()}


@blueprint.get("/api/still-lifes/mirrored-counts")
def mirrored_counts() -> Json:
    names = [name for name in CLASSES if name.startswith("D")]
    sizes = _census_cache().mirrored_counts().items()
    return {str(cells): {name: counts[name] for name in names} for cells, counts in sizes}


@blueprint.get("/api/still-lifes/lookup")
def lookup() -> Json:
    """Look up a name or an apgcode among the still lifes of every size."""
    text = request.args.get("text", "").strip().casefold()
    keys = "cells", "name", "apgcode"
    named = [dict(zip(keys, entry, strict=True)) for entry in namesakes(text)]
    return {"cells": size_named(text), "namesakes": named}


@blueprint.get("/api/still-lifes/<int:cells>/search")
def search(cells: int) -> Json:
    job = _census_cache().job(cells)
    status = job and job.status()  # first, or a search that ends just now would seem to have failed
    return {
        "ready": _census_cache().is_ready(cells),
        "expectedSeconds": expected_seconds(cells),
        "job": status,
        "yours": job is not None and job.asker.visitor == visitor(),
    }


@blueprint.post("/api/still-lifes/<int:cells>/search")
def start_search(cells: int) -> Json:
    _census_cache().search(cells, visitor())
    return search(cells)


@blueprint.post("/api/still-lifes/<int:cells>/cancel")
def cancel_search(cells: int) -> Json:
    if job := _census_cache().job(cells):
        if job.asker.visitor != visitor():
            raise Forbidden("Only whoever started a search can cancel it.")
        job.cancel()
    return {}


@blueprint.get("/api/still-lifes/<int:cells>/selection")
def selection(cells: int) -> Json:
    """Tell how many figures pass the filters, and where among them `figure` stands."""
    found = _selected(cells)
    return {"total": len(found), "position": found.position(request.args.get("figure", ""))}


@blueprint.get("/api/still-lifes/<int:cells>/figures/<int:page>")
def figures(cells: int, page: int) -> Json:
    on_page = _selected(cells)[page * PAGE_LENGTH : (page + 1) * PAGE_LENGTH]
    return {"figures": [_as_json(figure) for figure in on_page]}


@blueprint.get("/api/still-lifes/<int:cells>/figures.csv")
def table(cells: int) -> Response:
    return csv_download(ask(_csv_of, _selected(cells)), _title(cells))


@blueprint.get("/api/still-lifes/<int:cells>/figures.rle")
def sheet(cells: int) -> Response:
    found = _selected(cells)
    if len(found) > (most := MAX_CELLS_WRITTEN // cells):
        raise InputError(f"A sheet holds up to {most:,} figures of this size. Narrow the filters.")
    return download(ask(_sheet_of, found, _title(cells)), _title(cells), ".rle")


def _csv_of(context: JobContext, found: Census) -> bytes:
    return found.csv().encode()


def _sheet_of(context: JobContext, found: Census, title: str) -> bytes:
    return dumps(Pattern(found.sheet(), name=title), "rle").encode()


def _census_cache() -> CensusCache:
    empty = CensusCache(services().data_dir, services().jobs)
    cache: CensusCache = current_app.extensions.setdefault("atlas", empty)
    return cache


def _selected(cells: int) -> Census:
    return _census_cache().select(cells, _filters())


def _filters() -> Filters:
    given = {name: request.args.get(name) for name in Filters.model_fields}
    return Filters.model_validate({name: value for name, value in given.items() if value})


def _title(cells: int) -> str:
    filters = _filters()
    words = (
        filters.kind,
        "mirrored" if cells > LARGEST else None,
        f"still lifes of {cells} cells",
        filters.symmetry or filters.family,
    )
    return " ".join(filter(None, words))


def _as_json(figure: Figure) -> Json:
    symmetry = figure.symmetry
    return {
        "apgcode": figure.apgcode,
        "name": figure.name,
        "kind": figure.kind,
        "cells": figure.cells,
        "symmetry": symmetry.name,
        "mirrors": symmetry.mirrors,
        "centre": symmetry.centre,
    }
