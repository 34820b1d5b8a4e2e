"""Who is asking, and what they may do. Whoever knows an item's id may look at it and copy it."""

import secrets

from flask import session

from domain.errors import TidelifeError
from webapp.storage import Item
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
    """Whether the visitor may rename or delete an item. On a local server, any browser may."""
    return owns(item) or not services().shared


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
    return services().storage.items(visitor() if services().shared else None, deleted=deleted)
