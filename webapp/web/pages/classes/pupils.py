"""What is done to a pupil from either side: naming them, and moving their work to a browser."""

import secrets
import unicodedata

from domain.errors import InputError
from domain.words import JOINERS, composed
from webapp.storage import Item
from webapp.storage.classes import Pupil
from webapp.web.context import services

LONGEST_NAME = 40
MOVED = "This work has moved to another device."


def checked_name(typed: str) -> str:
    """Give a name on one line, without the invisible characters that could disguise it."""
    visible = (c for c in " ".join(typed.split()) if c in JOINERS or _is_visible(c))
    if not (name := composed("".join(visible).strip(f" {JOINERS}"))):
        raise InputError("Type a first name.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name may have {LONGEST_NAME} letters.")
    return name


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def worlds_of(pupil: Pupil) -> list[Item]:
    return services().storage.classes.worlds(pupil.class_id).get(pupil.id, [])


def hand_to(moves: list[tuple[Pupil, str | None]]) -> None:
    """Give each pupil's work to a visitor, or with None to no browser, and close its old pages."""
    worlds = [world for pupil, _ in moves for world in worlds_of(pupil)]
    services().storage.classes.move((pupil, to or secrets.token_hex(16)) for pupil, to in moves)
    for world in worlds:
        services().runs.stop(world, MOVED)


def tell_of_change(worlds: list[Item]) -> None:
    """Have the pages of these worlds ask again about their class, and hold them if it is paused."""
    for world in worlds:
        if run := services().runs.in_memory(world):
            is_paused = services().storage.classes.is_paused(world.id)
            if is_paused != run.is_held:
                run.hold(is_paused)
            run.tell_pages("class", {})
