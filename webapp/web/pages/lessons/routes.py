"""A lesson's address, which works as a handout link does, and its sheet for printing."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lessons.built_in import ORDER, TOUR, built_in
from webapp.storage import LONGEST_NAME
from webapp.web.context import services
from webapp.web.pages.home import address_of, earlier_copy
from webapp.web.pages.lessons.lookup import check_not_held_back, lesson_named, state_of
from webapp.web.pages.worlds import start

blueprint = Blueprint("lessons", __name__)
blueprint.add_app_template_global(lambda: {slug: built_in(slug) for slug in ORDER}, "lessons")


@blueprint.get("/lessons/<slug>")
@blueprint.get("/lessons/<slug>/<any(life, ocean):kind>")
def open_lesson(slug: str, kind: str | None = None) -> ResponseReturnValue:
    """Redirect to the visitor's world for a lesson, made at the first visit or by `?fresh`."""
    lesson = lesson_named(slug)
    world = lesson.first_world(kind)
    if earlier := earlier_copy(lambda item: (item.lesson, item.kind) == (slug, world.kind)):
        return redirect(address_of(earlier))
    world_type, name = services().runs.kinds[world.kind], lesson.title[:LONGEST_NAME]
    state, is_tour = state_of(world), slug == TOUR
    return start(world_type, name, state, playing=False, lesson=slug, is_first_sight=is_tour)


@blueprint.get("/lessons/<slug>/sheet")
def sheet(slug: str) -> str:
    lesson = lesson_named(slug)
    if answers := "answers" in request.args:
        check_not_held_back(lesson)
    return render_template("lessons/sheet.html", slug=slug, lesson=lesson, answers=answers)
