"""A lesson's address, which works as a handout link does, and its sheet for printing."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from domain.ocean import Recording
from webapp.web.asking import ask
from webapp.web.context import services
from webapp.web.pages.home import address_of, earlier_copy
from webapp.web.pages.lessons.lesson import ORDER, PreparedWorld, lesson_named
from webapp.web.pages.worlds import start
from webapp.worlds.life.jobs import world_of_figure
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.ocean.jobs import world_of_recording

blueprint = Blueprint("lessons", __name__)
blueprint.add_app_template_global(lesson_named)
blueprint.add_app_template_global(lambda: map(lesson_named, ORDER), "lessons")


@blueprint.get("/lessons/<slug>")
@blueprint.get("/lessons/<slug>/<any(life, ocean):kind>")
def open_lesson(slug: str, kind: str | None = None) -> ResponseReturnValue:
    """Redirect to the visitor's world for a lesson, made at the first visit or by `?fresh`."""
    lesson = lesson_named(slug)
    world = lesson.first_world(kind)
    if earlier := earlier_copy(lambda item: (item.lesson, item.kind) == (slug, world.kind)):
        return redirect(address_of(earlier))
    world_type = services().runs.kinds[world.kind]
    return start(world_type, lesson.title, _state_of(world), playing=False, lesson=slug)


@blueprint.get("/lessons/<slug>/sheet")
def sheet(slug: str) -> str:
    answers = "answers" in request.args
    return render_template("lesson_sheet.html", lesson=lesson_named(slug), answers=answers)


def _state_of(world: PreparedWorld) -> bytes:
    if world.kind == LifeWorld.kind:
        return ask(world_of_figure, world.text)[1]
    recording = Recording.from_toml(world.text)
    return ask(world_of_recording, recording, ())
