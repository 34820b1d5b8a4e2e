"""A teacher's routes: starting a class, its page, and what can be done to it and its pupils."""

import io
from typing import get_args
from urllib.parse import urljoin, urlsplit

from flask import Blueprint, Response, current_app, render_template, request, url_for

from domain.errors import InputError
from webapp.classes.codes import new_code
from webapp.classes.looks import glance
from webapp.classes.roster import card_of, roster
from webapp.lessons.lesson import Lesson, Question
from webapp.storage import LONGEST_NAME, Content, Item, NotFound
from webapp.storage.classes import CLASS, Pupil, SchoolClass, Switch
from webapp.web.context import services
from webapp.web.host_origin_guard import is_loopback
from webapp.web.pages.classes import pupils
from webapp.web.pages.home import address_of
from webapp.web.pages.lessons.editor import all_mistakes
from webapp.web.pages.lessons.lookup import (
    check_not_held_back,
    lesson_beside,
    lesson_in,
    lesson_named,
    state_of,
)
from webapp.web.visitors import Forbidden, managed_item, owns, visitor
from webapp.worlds.messages import Message, Named
from webapp.worlds.world import Json

blueprint = Blueprint("teaching", __name__)


def own_class(item_id: str) -> tuple[Item, SchoolClass]:
    item = services().storage.item_of_kind(item_id, CLASS)
    if not owns(item):
        raise Forbidden("Only its teacher can see a class. Pupils come in at /join.")
    return item, services().storage.classes.get(item.id)


def questions_of(school_class: SchoolClass) -> list[Question]:
    return lesson_in(school_class.lesson).questions if school_class.lesson else []


# ----- Starting one -----


class Start(Message):
    """A class starts from a lesson, or from a world, whose lesson begins at its beginning."""

    world: str | None = None
    lesson: str | None = None
    own_seeds: bool = False
    as_it_is: bool = False  # pupils copy the world, even though it has a lesson


@blueprint.post("/api/classes")
def start() -> Json:
    asked, storage = Start.model_validate_json(request.get_data()), services().storage
    world = None if asked.lesson else managed_item(asked.world or "")
    lesson = lesson_beside(world) if world else lesson_named(asked.lesson or "")
    if lesson:
        _check_fit_for_a_class(lesson)
    if lesson and not (world and asked.as_it_is):
        kind, content = _beginning_of(lesson)
        name = world.name if world else lesson.title[:LONGEST_NAME]
    elif world and world.kind in services().runs.kinds:
        kind, name, content = world.kind, world.name, services().runs.content(world, visitor())
    else:
        raise NotFound
    item = storage.create(CLASS, visitor(), name, content)
    source = lesson.source if lesson else None
    kinds = {kind, *(each.kind for each in lesson.worlds)} if lesson else {kind}
    own_seeds = asked.own_seeds and "ocean" in kinds
    storage.classes.add(SchoolClass(item.id, _unused_code(), kind, own_seeds, lesson=source))
    return {"address": address_of(item)}


def _check_fit_for_a_class(lesson: Lesson) -> None:
    check_not_held_back(lesson)
    for mistake in all_mistakes(lesson):
        if mistake.is_fatal:
            raise InputError(f"The lesson has a mistake. {mistake.sentence}")


def _beginning_of(lesson: Lesson) -> tuple[str, Content]:
    first = lesson.first_world()
    speed = services().runs.kinds[first.kind].default_speed
    return first.kind, Content(False, speed, state=state_of(first))


def _unused_code() -> str:
    while services().storage.classes.with_code(code := new_code()):
        pass
    return code


# ----- Its page -----


@blueprint.get("/class/<item_id>")
def page(item_id: str) -> str:
    item, school_class = own_class(item_id)
    shown = {"join_address": _join_address(), "has_questions": bool(questions_of(school_class))}
    return render_template("classes/class.html", item=item, school_class=school_class, **shown)


@blueprint.get("/class/<item_id>/qr.svg")
def qr_code(item_id: str) -> Response:
    import segno  # not at every start

    address, picture = f"{_join_address()}/{own_class(item_id)[1].code}", io.BytesIO()
    segno.make(address, micro=False).save(picture, "svg", border=4, light="#fff", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def _join_address() -> str:
    """Give the address of /join as other machines should open it."""
    network: str | None = current_app.config["NETWORK_URL"]
    is_local = is_loopback(urlsplit(request.host_url).hostname or "")
    if network and is_local and not request.script_root:
        return urljoin(network, url_for("joining.page"))
    return url_for("joining.page", _external=True)


@blueprint.get("/api/classes/<item_id>")
def overview(item_id: str) -> Json:
    (item, school_class), app = own_class(item_id), services()
    entries, questions = roster(item.id, app.runs), questions_of(school_class)
    seen = app.onlooker.look_at((it.world for it in entries if it.world), glance, visitor())
    return {
        "name": item.name,
        "switches": {switch: getattr(school_class, switch) for switch in get_args(Switch)},
        "pupils": [
            card_of(it, seen.get(it.world.id) if it.world else None, school_class, questions)
            for it in entries
        ],
    }


# ----- What a teacher does -----


class Switching(Message):
    switch: Switch
    is_on: bool


@blueprint.post("/api/classes/<item_id>/switch")
def switch(item_id: str) -> Json:
    item, asked = own_class(item_id)[0], Switching.model_validate_json(request.get_data())
    services().storage.classes.switch(item.id, asked.switch, asked.is_on)
    pupils.tell_of_change(_all_worlds(item))
    return {}


@blueprint.post("/api/classes/<item_id>/delete")
def delete(item_id: str) -> Json:
    """Delete a class at once and for good, unlike any other item."""
    item = managed_item(item_id)
    services().storage.classes.get(item.id)
    worlds = _all_worlds(item)
    services().storage.classes.delete(item.id)
    pupils.tell_of_change(worlds)
    return {}


@blueprint.post("/api/classes/<item_id>/pupils/<pupil_id>/rename")
def rename(item_id: str, pupil_id: str) -> Json:
    pupil, name = _pupil(item_id, pupil_id), Named.model_validate_json(request.get_data()).name
    services().storage.classes.rename(pupil, pupils.checked_name(name))
    pupils.tell_of_change(pupils.worlds_of(pupil))
    return {}


@blueprint.post("/api/classes/<item_id>/pupils/<pupil_id>/remove")
def remove(item_id: str, pupil_id: str) -> Json:
    worlds = pupils.worlds_of(pupil := _pupil(item_id, pupil_id))
    services().storage.classes.remove(pupil)
    pupils.tell_of_change(worlds)
    return {}


@blueprint.post("/api/classes/<item_id>/pupils/<pupil_id>/move-to/<newcomer_id>")
def give_work_back(item_id: str, pupil_id: str, newcomer_id: str) -> Json:
    """Give a pupil's work to the browser with which they have joined again, as a newcomer.

    A newcomer who has typed and ticked nothing leaves the class, and keeps their world. Any other
    stays on the class page, with no browser. So a wrong choice loses nothing.
    """
    pupil, newcomer = _pupil(item_id, pupil_id), _pupil(item_id, newcomer_id)
    if pupil == newcomer:
        raise InputError("Choose the name under which they have joined again.")
    progress, worlds = services().storage.progress.of(newcomer.id), pupils.worlds_of(newcomer)
    if progress.answers or progress.drafts or progress.ticks:
        pupils.hand_to([(newcomer, None), (pupil, newcomer.visitor)])
    else:
        services().storage.classes.remove(newcomer)
        pupils.hand_to([(pupil, newcomer.visitor)])
        pupils.tell_of_change(worlds)
    return {}


def _pupil(class_id: str, pupil_id: str) -> Pupil:
    for pupil in services().storage.classes.pupils(own_class(class_id)[0].id):
        if pupil.id == pupil_id:
            return pupil
    raise InputError("That pupil is no longer in the class.")


def _all_worlds(item: Item) -> list[Item]:
    return [world for some in services().storage.classes.worlds(item.id).values() for world in some]
