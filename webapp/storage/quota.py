"""The limits on what is saved, and what goes for good to keep within them."""

import time
from collections.abc import Iterator
from sqlite3 import Connection

from webapp.limits import MB, Limits, Quota, Refused
from webapp.storage.items import Item

UNDELETE_SECONDS = 7 * 24 * 3600
UNDO_SECONDS = 60
DRAFT_SECONDS = 7 * 24 * 3600
MOST_DRAFTS = 20  # for each visitor

# What goes for good when room is needed, in this order. Others are left time to edit or undo.
EXPENDABLE = [
    "draft AND owner = :owner",
    "deleted IS NOT NULL AND owner = :owner",
    "draft AND updated < :lately",
    "deleted < :lately",
]


class StorageQuota:
    def __init__(self, limits: Limits) -> None:
        remedy = "Delete some on the home page."
        self._count = Quota("saved items", limits.saved_each, limits.saved, remedy)
        self._size = Quota("MB of saved items", limits.stored_mb_each, limits.stored_mb, remedy)

    def make_room_for(self, database: Connection, item: Item, is_new: bool) -> None:
        """Purge the oldest expendable items, one by one, until there is room.

        If they are not enough, the refusal rolls back and nothing has gone.
        """
        expendable = _expendable(database, item)
        while True:
            try:
                return self._check(database, item, is_new)
            except Refused:
                if (item_id := next(expendable, None)) is None:
                    raise
            database.execute("DELETE FROM items WHERE id = ?", [item_id])

    def _check(self, database: Connection, item: Item, is_new: bool) -> None:
        own_count, count, own_size, size = database.execute(
            "SELECT own.count, everyone.count, own.size, everyone.size"
            " FROM items JOIN usage own USING (owner), usage everyone"
            " WHERE id = ? AND everyone.owner = '*'",
            [item.id],
        ).fetchone()
        if is_new:
            self._count.check(own_count, count)
        self._size.check(own_size / MB, size / MB)


def _expendable(database: Connection, kept: Item) -> Iterator[str]:
    values = {"id": kept.id, "owner": kept.owner, "lately": time.time() - UNDO_SECONDS}
    for condition in EXPENDABLE:
        query = f"SELECT id FROM items WHERE id != :id AND {condition}"
        rows = database.execute(f"{query} ORDER BY coalesce(deleted, updated), rowid", values)
        yield from [item_id for (item_id,) in rows]


def drop_expired(database: Connection) -> None:
    now = time.time()
    database.execute("DELETE FROM items WHERE deleted < ?", [now - UNDELETE_SECONDS])
    database.execute("DELETE FROM items WHERE draft AND updated < ?", [now - DRAFT_SECONDS])


def drop_oldest_drafts(database: Connection, owner: str) -> None:
    """Delete a visitor's oldest drafts, to leave room for one more."""
    database.execute(
        "DELETE FROM items WHERE id IN (SELECT id FROM items WHERE draft AND owner = ?"
        " ORDER BY updated DESC, rowid DESC LIMIT -1 OFFSET ?)",
        [owner, MOST_DRAFTS - 1],
    )
