"""Who is asking, and what they may do.

Whoever knows an item's id may look at it and copy it, unless it is a pupil's world or a class.
"""

import secrets

from flask import session

from domain.errors import TidelifeError
from webapp.storage import Item, Storage
from webapp.web.context import services
from webapp.web.framing import is_framed_page


class Forbidden(TidelifeError):
    def __init__(
        self, why: str = "You are only watching this. Make your own copy to change it."
    ) -> None:
        super().__init__(why)


def visitor() -> str:
    """Give the unguessable name in this browser's signed cookie, which its first request sets.

    A frame sets none: it may not have been sent the browser's own, and would replace that.
    """
    if "visitor" not in session:
        if is_framed_page():
            return secrets.token_hex(16)
        session["visitor"] = secrets.token_hex(16)
        session.permanent = True
    return str(session["visitor"])


def owns(item: Item) -> bool:
    return item.owner == visitor()


def manages(item: Item) -> bool:
    """Whether the visitor may rename or delete an item."""
    return owns(item) or (_manages_everything() and not _is_in_a_class(item))


def _manages_everything() -> bool:
    """Whether this is a local server, where any browser but a pupil's is taken for its owner's."""
    return not (services().shared or services().storage.classes.attended_by(visitor()))


def _is_in_a_class(item: Item) -> bool:
    return services().storage.classes.pupil_of(item.id) is not None


def check_may_see(storage: Storage, item_id: str, who: str) -> None:
    """Refuse a pupil's world to all but that pupil and their teacher."""
    pupil = storage.classes.pupil_of(item_id)
    if pupil and who not in (pupil.visitor, storage.item(pupil.class_id).owner):
        raise Forbidden("This world is in a class, so only its pupil and their teacher can see it.")


def owned_item(item_id: str) -> Item:
    item = services().storage.item(item_id)
    if not owns(item):
        raise Forbidden
    return item


def managed_item(item_id: str, *, deleted: bool = False) -> Item:
    item = services().storage.item(item_id, deleted=deleted)
    if not manages(item):
        raise Forbidden
    return item


def managed_items(*, deleted: bool = False) -> list[Item]:
    if not _manages_everything():
        return services().storage.items(visitor(), deleted=deleted)
    everyones = services().storage.items(None, deleted=deleted)
    return [item for item in everyones if owns(item) or not _is_in_a_class(item)]
