"""A pupil's way into a class, and back to their own world in it."""

import secrets
import threading
from dataclasses import replace

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from domain.errors import InputError
from webapp.classes.codes import code_in
from webapp.limits import Refused
from webapp.storage import Content, Item, NotFound
from webapp.storage.classes import Pupil, SchoolClass
from webapp.web.context import services
from webapp.web.pages.classes.pupils import LONGEST_NAME, checked_name, hand_to, tell_of_change
from webapp.web.pages.home import address_of
from webapp.web.pages.lessons.lookup import lesson_in, state_of
from webapp.web.visitors import visitor
from webapp.worlds.ocean.commands import BeginWithSeed

blueprint = Blueprint("joining", __name__)

MOST_SEEDS = 100_000  # few digits, so that a pupil can read theirs out
WRONG_CODE = "No class has that code. Check it, and try again."
DOOR_CLOSED = "This class lets nobody else in just now. Ask your teacher to open the door."
NO_COOKIE = "This browser must accept a cookie, by which Tidelife knows your work. Try again."

# So that a double click makes one world, and a class that joins at once does not wait in line.
_MAKING_A_WORLD = [threading.Lock() for _ in range(64)]


@blueprint.get("/join")
@blueprint.get("/join/<code>")
@blueprint.get("/join/<code>/<any(life, ocean):kind>")
def page(code: str = "", kind: str | None = None) -> ResponseReturnValue:
    """Lead a pupil to their world. Anyone else gets the form, whether the code is right or not."""
    classes = services().storage.classes
    found = classes.with_code(code_in(code))
    if found and (pupil := classes.pupil_at(found.id, visitor())):
        with _MAKING_A_WORLD[hash(pupil.id) % len(_MAKING_A_WORLD)]:
            return redirect(address_of(_world_of(pupil, found, kind)))
    return _form(code=code_in(code)[:20])


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    code, name = request.form.get("code", "")[:100], request.form.get("name", "")[:1000]
    try:
        found, name = _class_with(code), checked_name(name)
        earlier = services().storage.classes.pupil_at(found.id, visitor())
        if earlier and earlier.name.casefold() != name.casefold():
            if "someone-else" not in request.form:
                return _form(code=found.code, name=name, earlier=earlier)
            _check_open(found)
            hand_to([(earlier, None)])
        _admit(found, name)
    except (InputError, Refused) as error:
        status = 429 if isinstance(error, Refused) else 400
        return _form(code=code, name=name, problem=error.sentence), status
    return redirect(url_for(".page", code=found.code), 303)


def _form(**shown: object) -> str:
    return render_template("classes/join.html", longest_name=LONGEST_NAME, **shown)


def _class_with(typed: str) -> SchoolClass:
    if current_app.config["SESSION_COOKIE_NAME"] not in request.cookies:
        raise InputError(NO_COOKIE)
    find, address = services().storage.classes.with_code, request.remote_addr or ""
    if found := services().code_throttle.try_code(code_in(typed), visitor(), address, find):
        return found
    raise InputError(WRONG_CODE)


def _check_open(school_class: SchoolClass) -> None:
    if not school_class.is_open:
        raise InputError(DOOR_CLOSED)


def _admit(school_class: SchoolClass, name: str) -> None:
    classes = services().storage.classes
    if classes.pupil_at(school_class.id, visitor()):
        return
    _check_open(school_class)
    seed = None
    if school_class.has_own_seeds:
        taken = {pupil.seed for pupil in classes.pupils(school_class.id)}
        while seed is None or seed in taken:
            seed = secrets.randbelow(MOST_SEEDS)
    classes.admit(school_class.id, visitor(), name, seed)


def _world_of(pupil: Pupil, school_class: SchoolClass, kind: str | None) -> Item:
    """Find a pupil's latest world, or their latest of a kind. Make it if they have none."""
    storage = services().storage
    worlds = storage.classes.worlds(school_class.id).get(pupil.id, [])
    for world in worlds:
        if kind in (None, world.kind):
            return world
    kind = kind or school_class.kind
    name, content = storage.item(school_class.id).name, _start_of(school_class, kind)
    world = storage.create(kind, pupil.visitor, name, content)
    if pupil.seed is not None and kind == "ocean":
        services().runs.apply(world, BeginWithSeed(seed=pupil.seed))
    storage.classes.add_world(pupil, world)
    tell_of_change([world])
    return world


def _start_of(school_class: SchoolClass, kind: str) -> Content:
    """Give what a pupil's world begins as. A lesson may go on in the other kind of world."""
    storage = services().storage
    if kind == school_class.kind:
        return replace(storage.content(storage.item(school_class.id)), playing=False)
    if school_class.lesson is None:
        raise NotFound
    state = state_of(lesson_in(school_class.lesson).first_world(kind))
    return Content(False, services().runs.kinds[kind].default_speed, state=state)
