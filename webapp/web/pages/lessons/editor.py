"""Lessons of your own: making, saving and checking one, and putting a world into it."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from domain.errors import InputError
from domain.text import text_of
from webapp.lessons import jobs
from webapp.lessons.built_in import NEW_LESSON
from webapp.lessons.lesson import LESSON, Lesson, Mistake
from webapp.limits import KB
from webapp.storage import LONGEST_NAME, Content, Item
from webapp.web.asking import ask, ask_about
from webapp.web.context import services
from webapp.web.pages.home import address_of
from webapp.web.pages.lessons.lookup import (
    check_not_held_back,
    lesson_in,
    lesson_named,
    saved_lesson,
)
from webapp.web.species_watcher import species_code
from webapp.web.visitors import Forbidden, managed_items, manages, visitor
from webapp.worlds.world import Json

blueprint = Blueprint("lesson_editor", __name__)

MOST_BYTES = 500 * KB
TOO_LONG = f"A lesson may hold {MOST_BYTES // KB} KB, with its prepared worlds."
MANUALS_PICTURE = re.compile(r"^!\[.*\]\(\.\./pictures/.*\)\n\n", re.MULTILINE)


@blueprint.post("/api/lessons")
def new() -> Json:
    """Make a lesson of the Markdown file in the body, or with `?blank` of a short example."""
    return _saved_as_new(NEW_LESSON if "blank" in request.args else _source_sent())


@blueprint.post("/api/lessons/<slug>/copy")
def copy(slug: str) -> Json:
    check_not_held_back(lesson := lesson_named(slug))
    return _saved_as_new(MANUALS_PICTURE.sub("", lesson.source))


@blueprint.get("/lesson/<item_id>")
def page(item_id: str) -> ResponseReturnValue:
    """Show a lesson's editor to its author, and its sheet to anyone else."""
    if not manages(item := saved_lesson(item_id)):
        return redirect(url_for("lessons.sheet", slug=item.id))
    facts = {"id": item.id, "revision": item.revision, "source": _source_of(item)}
    return render_template("lessons/editor.html", item=item, facts=facts)


@blueprint.post("/api/lessons/<item_id>")
def save(item_id: str) -> Json:
    """Save the text in the body, mistakes and all, unless its page has missed a `revision`."""
    item, source = _own_lesson(item_id), _source_sent()
    if source == _source_of(item):
        return {"revision": item.revision}
    if request.args.get("revision", type=int) != item.revision:
        raise InputError("This lesson was changed in another tab. Download this text, and reload.")
    saved = services().storage.save(item, Content(state=source.encode()))
    return {"revision": saved.revision}


@blueprint.get("/api/lessons/<item_id>/preview")
def preview(item_id: str) -> Json:
    """Show the saved text, and name the lesson by its title."""
    lesson = lesson_in(_source_of(item := _own_lesson(item_id)))
    if item.name != lesson.title[:LONGEST_NAME]:
        services().storage.rename(item, lesson.title[:LONGEST_NAME])
    html = render_template("lessons/preview.html", lesson=lesson)
    return {"title": lesson.title, "html": html, "mistakes": _as_json([*lesson.mistakes])}


@blueprint.get("/api/lessons/<item_id>/mistakes")
def mistakes(item_id: str) -> Json:
    """List all mistakes, with those of the prepared worlds, which can take longer to find."""
    return {"mistakes": _as_json(all_mistakes(lesson_in(_source_of(_own_lesson(item_id)))))}


@blueprint.get("/api/worlds")
def own_worlds() -> Json:
    """List the worlds that the visitor could put into a lesson, the latest first."""
    kinds = services().runs.kinds
    worlds = (item for item in managed_items() if item.kind in kinds and not item.handout)
    return {
        "worlds": [{"id": it.id, "name": it.name, "kind": kinds[it.kind].title} for it in worlds]
    }


@blueprint.get("/api/worlds/<item_id>/prepared")
def prepared(item_id: str) -> Json:
    item = services().storage.item(item_id)
    block = ask_about(item, jobs.present_of, jobs.prepared_block, item.name)
    if len(block.encode()) > MOST_BYTES:
        raise InputError(f"That world is too large. {TOO_LONG}")
    return {"block": block}


def all_mistakes(lesson: Lesson) -> list[Mistake]:
    worlds, code = lesson.worlds, species_code(services().runs)
    in_worlds = ask(jobs.mistakes_in_worlds, worlds, code, key=("mistakes", *worlds))
    return sorted([*lesson.mistakes, *in_worlds])


def _saved_as_new(source: str) -> Json:
    name, content = lesson_in(source).title[:LONGEST_NAME], Content(state=source.encode())
    return {"address": address_of(services().storage.create(LESSON, visitor(), name, content))}


def _own_lesson(item_id: str) -> Item:
    if not manages(item := saved_lesson(item_id)):
        raise Forbidden("Only its author can change this lesson. Use Copy and edit.")
    return item


def _source_of(item: Item) -> str:
    return services().storage.content(item).state.decode()


def _source_sent() -> str:
    if (request.content_length or 0) > MOST_BYTES or len(request.get_data()) > MOST_BYTES:
        raise InputError(TOO_LONG)
    if "\0" in (source := text_of(request.get_data())):
        raise InputError("That file is not plain text. Save the lesson as Markdown, in UTF-8.")
    return source


def _as_json(found: list[Mistake]) -> list[Json]:
    return [{"line": it.line, "words": it.words, "isFatal": it.is_fatal} for it in found[:50]]
