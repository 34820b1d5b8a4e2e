"""A class's results: the pool of its answers and of its runs, and its two downloads."""

import codecs
import io
import zipfile
from operator import methodcaller

from flask import Blueprint, Response, request

from domain.errors import Cancelled, InputError, TidelifeError
from webapp.classes import pool
from webapp.classes.looks import Samples, glance, look_at_saved
from webapp.classes.roster import roster
from webapp.limits import MB, Refused
from webapp.spreadsheets import as_csv
from webapp.storage import Item
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.pages.classes.teaching import own_class, questions_of
from webapp.web.responses import csv_download, download, file_stem
from webapp.web.visitors import visitor
from webapp.worlds.world import Json

blueprint = Blueprint("results", __name__, url_prefix="/api/classes/<item_id>")

LARGEST_ZIP = 256 * MB


@blueprint.get("/answers")
def answers(item_id: str) -> Json:
    item, school_class = own_class(item_id)
    entries = roster(item.id, services().runs)
    return {"questions": [pool.pooled_answers(it, entries) for it in questions_of(school_class)]}


@blueprint.get("/runs")
def runs(item_id: str) -> Json:
    """Give one `line` of every pupil's chart `until` a step, and their mean."""
    item, _ = own_class(item_id)
    entries, look_at = roster(item.id, services().runs), services().onlooker.look_at
    names = {entry.world: entry.name for entry in entries if entry.world}
    glances = look_at(names, glance, visitor()).values()
    offered = pool.lines_on_offer(glances)
    line = request.args.get("line") or next(iter(offered), "")
    ends = [seen.end for seen in glances if line in seen.lines]
    times = pool.times_to_pool(ends, request.args.get("until", type=int))
    found = look_at(names, Samples(line, times), visitor())
    lines = {name: found[world.id] for world, name in names.items() if world.id in found}
    return {
        "offered": offered,
        "line": line,
        "times": [*times],
        "pupils": [{"name": name, "values": values} for name, values in lines.items()],
        "mean": pool.mean_of(lines.values()),
    }


@blueprint.get("/answers.csv")
def answers_file(item_id: str) -> Response:
    """Answer with a byte-order mark, without which Excel garbles names such as Zoë."""
    item, school_class = own_class(item_id)
    table = pool.answer_table(questions_of(school_class), roster(item.id, services().runs))
    return csv_download(codecs.BOM_UTF8 + as_csv(table), f"{item.name} answers")


@blueprint.get("/worlds.zip")
def worlds_file(item_id: str) -> Response:
    item, file = own_class(item_id)[0], io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, entry in enumerate(roster(item.id, services().runs), 1):
            for nth, world in enumerate(entry.worlds, 1):
                stem = file_stem(f"{number:02} {entry.name} {nth if nth > 1 else ''}")
                for suffix, text in _files_of(world).items():
                    archive.writestr(stem + suffix, text)
            if file.tell() > LARGEST_ZIP:
                raise InputError(f"These worlds come to more than {LARGEST_ZIP // MB} MB.")
    return download(file.getvalue(), f"{item.name} worlds", ".zip", "application/zip")


def _files_of(world: Item) -> dict[str, str]:
    """Write a world as files. One that cannot be written gets a note, and spoils no other."""
    runs = services().runs
    try:
        state = runs.content(world, visitor()).state
        files: dict[str, str] = ask(
            look_at_saved, runs.kinds[world.kind], state, methodcaller("files")
        )
    except (Cancelled, Refused):
        raise
    except TidelifeError as error:
        return {".txt": f"This world could not be written. {error.sentence}"}
    return files
