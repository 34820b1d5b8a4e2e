"""`Storage`: all that is done with saved items. Any thread may call it."""

import secrets
import time
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from webapp.limits import Limits
from webapp.storage.classes import ClassStore
from webapp.storage.database import Database
from webapp.storage.items import ITEM_COLUMNS, Content, Item, NotFound, StorageError
from webapp.storage.progress import ProgressStore
from webapp.storage.quota import StorageQuota, drop_expired, drop_oldest_drafts
from webapp.storage.state_files import LARGEST_IN_DATABASE, StateFiles

ITEM_VALUES = ", ".join(f":{field.name}" for field in fields(Item))


class Storage:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self._database, self._quota = Database(folder), StorageQuota(limits)
        self.path = self._database.path
        self.classes, self.progress = ClassStore(self._database), ProgressStore(self._database)
        with self._database.transaction() as database:
            drop_expired(database)
        self._files = StateFiles(self._database)
        self._files.move_out_of_database()

    def close(self) -> None:
        self._files.close()
        self._database.close()

    def secret(self) -> str:
        """Give the key that signs visitors' cookies, which is made at the first start."""
        with self._database.transaction() as database:
            first = "INSERT INTO secret SELECT ? WHERE NOT EXISTS (SELECT * FROM secret)"
            database.execute(first, [secrets.token_hex(32)])
            return str(database.execute("SELECT value FROM secret").fetchone()[0])

    def create(
        self,
        kind: str,
        owner: str,
        name: str,
        content: Content,
        *,
        handout: bool = False,
        draft: bool = False,
        from_handout: str | None = None,
        lesson: str | None = None,
    ) -> Item:
        item_id, now = secrets.token_hex(12), time.time()
        item = Item(item_id, kind, owner, name, handout, now, 0, draft, from_handout, lesson)
        return self._store(partial(self._create, item), content)

    def save(self, item: Item, content: Content) -> Item:
        """Replace an item's content, unless another server has saved it since it was read."""
        return self._store(partial(self._revise, item), content)

    def item(self, item_id: str, *, deleted: bool = False) -> Item:
        for item in self._select("id = ? AND (deleted IS NOT NULL) = ?", item_id, deleted):
            return item
        raise NotFound

    def item_of_kind(self, item_id: str, kind: str) -> Item:
        if (item := self.item(item_id)).kind != kind:
            raise NotFound
        return item

    def items(self, owner: str | None, *, deleted: bool = False) -> list[Item]:
        """List one visitor's items, or everyone's, the latest first. Drafts are left out."""
        listed = "NOT draft AND (deleted IS NOT NULL) = ?"
        if owner is None:
            return self._select(listed, deleted)
        return self._select(f"{listed} AND owner = ?", deleted, owner)

    def content(self, item: Item) -> Content:
        columns = "playing, speed, thumbnail, state, name, size"
        playing, speed, thumbnail, state, name, size = row = self._content_row(item, columns)
        try:
            state = self._files.read(name, size) if name else state
        except StorageError:
            if self._content_row(item, columns) == row:
                raise
            return self.content(item)  # a save has just replaced the file
        return Content(bool(playing), speed, thumbnail, state)

    def thumbnail(self, item: Item) -> bytes:
        return bytes(self._content_row(item, "thumbnail")[0])

    def keep(self, item: Item) -> None:
        """Make a draft an ordinary saved world. It has its room already, so none is refused."""
        self._set(item, "draft", False)

    def rename(self, item: Item, name: str) -> None:
        self.keep(item)
        self._set(item, "name", name)

    def hand_over(self, item: Item, owner: str) -> None:
        self._set(item, "owner", owner)

    def delete(self, item: Item) -> None:
        """Hide an item. It can be restored for a week, unless its room is needed."""
        self._set(item, "deleted", time.time())

    def restore(self, item: Item) -> None:
        self._set(item, "deleted", None)

    def _set(self, item: Item, column: str, value: object) -> None:
        with self._database.transaction() as database:
            database.execute(f"UPDATE items SET {column} = ? WHERE id = ?", [value, item.id])

    def _select(self, condition: str, *values: object) -> list[Item]:
        query = f"SELECT {ITEM_COLUMNS} FROM items WHERE {condition} ORDER BY updated DESC"
        return [Item(*row) for row in self._database.read(query, *values)]

    def _content_row(self, item: Item, columns: str) -> Any:
        query = f"SELECT {columns} FROM contents LEFT JOIN state_files ON item = id WHERE id = ?"
        for row in self._database.read(query, item.id):
            return row
        raise NotFound

    def _store(self, record: Callable[[Connection, int], Item], content: Content) -> Item:
        """Store content. `record` writes the item's own row, given the size, or refuses."""
        if len(content.state) <= LARGEST_IN_DATABASE:
            with self._database.transaction() as database:
                return _write_content(database, record(database, content.size), content)
        with self._database.transaction() as database:  # a trial, to refuse before the long write
            record(database, content.size)
            database.rollback()
        with self._files.written(content.state) as name, self._database.transaction() as database:
            item = _write_content(
                database, record(database, content.size), replace(content, state=b"")
            )
            self._files.attach(database, name, item.id)
        return item

    def _create(self, item: Item, database: Connection, size: int) -> Item:
        drop_expired(database)
        if item.draft:
            drop_oldest_drafts(database, item.owner)
        insert = f"INSERT INTO items ({ITEM_COLUMNS}, size) VALUES ({ITEM_VALUES}, :size)"
        database.execute(insert, asdict(item) | {"size": size})
        self._quota.make_room_for(database, item, is_new=True)
        return item

    def _revise(self, item: Item, database: Connection, size: int) -> Item:
        revise = "UPDATE items SET revision = revision + 1, updated = ?, size = ?"
        values = [time.time(), size, item.id, item.revision]
        if database.execute(f"{revise} WHERE id = ? AND revision = ?", values).rowcount:
            self._quota.make_room_for(database, item, is_new=False)
            return replace(item, revision=item.revision + 1)
        if item.draft and not _exists(database, item):  # it went while its page was open
            return self._create(replace(item, draft=False, updated=time.time()), database, size)
        raise StorageError("Another Tidelife server has changed this. Make a copy of it.")


def _exists(database: Connection, item: Item) -> bool:
    return database.execute("SELECT id FROM items WHERE id = ?", [item.id]).fetchone() is not None


def _write_content(database: Connection, item: Item, content: Content) -> Item:
    database.execute(
        "INSERT INTO contents VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET playing = excluded.playing, speed = excluded.speed,"
        " thumbnail = excluded.thumbnail, state = excluded.state",
        [item.id, content.playing, content.speed, content.thumbnail, content.state],
    )
    return item
