"""Saved worlds and experiments, in one SQLite file."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from domain.errors import TidelifeError
from webapp.services.limits import MB, Limits, Quota, Refused

FILE_NAME = "tidelife.sqlite3"
LONGEST_NAME = 100
UNDELETE_SECONDS = 7 * 24 * 3600
UNDO_SECONDS = 60
DRAFT_SECONDS = 7 * 24 * 3600
MOST_DRAFTS = 20  # for each visitor
LARGEST_CHECKED = 128 * MB

# A database's version is the number of these that it has been through. Append, never edit.
MIGRATIONS = [
    """
    CREATE TABLE secret (value TEXT NOT NULL);
    CREATE TABLE items (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        handout INTEGER NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        deleted REAL,
        size INTEGER NOT NULL
    );
    CREATE INDEX items_by_owner ON items (owner);
    CREATE TABLE contents (
        id TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE,
        playing INTEGER NOT NULL,
        speed REAL,
        thumbnail BLOB NOT NULL,
        state BLOB NOT NULL
    );
    """,
    """
    ALTER TABLE items ADD COLUMN draft INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE items ADD COLUMN from_handout TEXT;
    """,
]

# What goes for good when room is needed, in this order. Others are left time to edit or undo.
EXPENDABLE = [
    "draft AND owner = :owner",
    "deleted IS NOT NULL AND owner = :owner",
    "draft AND updated < :lately",
    "deleted < :lately",
]


class StorageError(TidelifeError):
    """The database could not be read or written. Nothing in it was changed."""


class NotFound(TidelifeError):
    """No such item, or none that this visitor may know of."""

    def __init__(self) -> None:
        super().__init__("There is nothing at this address. It may have been deleted.")


@dataclass(frozen=True)
class Item:
    """A world or an experiment.

    A handout is a frozen world that visitors get copies of, and `from_handout` is its id in each.
    A draft is a world that was only opened for a look: it is not listed, and goes in time.
    """

    id: str
    kind: str
    owner: str
    name: str
    handout: bool
    updated: float
    revision: int
    draft: bool = False
    from_handout: str | None = None


@dataclass(frozen=True)
class Content:
    """What an item holds. A world with an empty state has yet to start on its default."""

    playing: bool = True
    speed: float | None = None
    thumbnail: bytes = b""
    state: bytes = b""

    @property
    def size(self) -> int:
        return len(self.thumbnail) + len(self.state)


ITEM_COLUMNS = ", ".join(field.name for field in fields(Item))
ITEM_VALUES = ", ".join(f":{field.name}" for field in fields(Item))


class Storage:
    def __init__(self, folder: Path, limits: Limits) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE_NAME
        remedy = "Delete some on the home page."
        self._count = Quota("saved items", limits.saved_each, limits.saved, remedy)
        self._size = Quota("MB of saved items", limits.stored_mb_each, limits.stored_mb, remedy)
        self._lock = threading.RLock()
        with self._reported():
            self._database = sqlite3.connect(self.path, check_same_thread=False)
            self._check_health()
            self._migrate()
        with self._transaction():
            self._drop_expired()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def secret(self) -> str:
        """The key that signs visitors' cookies, made at the first start."""
        with self._transaction() as database:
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
    ) -> Item:
        item_id, now = secrets.token_hex(12), time.time()
        item = Item(item_id, kind, owner, name, handout, now, 0, draft, from_handout)
        with self._transaction():
            self._drop_expired()
            if draft:
                self._drop_oldest_drafts(owner, leaving=MOST_DRAFTS - 1)
            return self._insert(item, content)

    def save(self, item: Item, content: Content) -> Item:
        """Replace an item's content, unless another server has saved it since it was read."""
        with self._transaction() as database:
            if item.draft and not self._exists(item):  # it went while its page was open
                return self._insert(replace(item, draft=False, updated=time.time()), content)
            changed = database.execute(
                "UPDATE items SET revision = revision + 1, updated = ?, size = ?"
                " WHERE id = ? AND revision = ?",
                [time.time(), content.size, item.id, item.revision],
            )
            if not changed.rowcount:
                raise StorageError("Another Tidelife server has changed this. Make a copy of it.")
            self._make_room(item, is_new=False)
            self._write(item, content)
        return replace(item, revision=item.revision + 1)

    def item(self, item_id: str, *, deleted: bool = False) -> Item:
        for item in self._select("id = ? AND (deleted IS NOT NULL) = ?", item_id, deleted):
            return item
        raise NotFound

    def items(self, owner: str | None, *, deleted: bool = False) -> list[Item]:
        """One visitor's items, or everyone's, the latest first. Drafts are left out."""
        listed = "NOT draft AND (deleted IS NOT NULL) = ?"
        if owner is None:
            return self._select(listed, deleted)
        return self._select(f"{listed} AND owner = ?", deleted, owner)

    def content(self, item: Item) -> Content:
        with self._transaction() as database:
            query = "SELECT playing, speed, thumbnail, state FROM contents WHERE id = ?"
            playing, *rest = database.execute(query, [item.id]).fetchone()
        return Content(bool(playing), *rest)

    def thumbnail(self, item: Item) -> bytes:
        with self._transaction() as database:
            query = "SELECT thumbnail FROM contents WHERE id = ?"
            return bytes(database.execute(query, [item.id]).fetchone()[0])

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
        with self._transaction() as database:
            database.execute(f"UPDATE items SET {column} = ? WHERE id = ?", [value, item.id])

    def _select(self, condition: str, *values: object) -> list[Item]:
        query = f"SELECT {ITEM_COLUMNS} FROM items WHERE {condition} ORDER BY updated DESC"
        with self._transaction() as database:
            return [Item(*row) for row in database.execute(query, values)]

    def _exists(self, item: Item) -> bool:
        query = "SELECT id FROM items WHERE id = ?"
        return self._database.execute(query, [item.id]).fetchone() is not None

    def _insert(self, item: Item, content: Content) -> Item:
        insert = f"INSERT INTO items ({ITEM_COLUMNS}, size) VALUES ({ITEM_VALUES}, :size)"
        self._database.execute(insert, asdict(item) | {"size": content.size})
        self._make_room(item, is_new=True)
        self._write(item, content)
        return item

    def _write(self, item: Item, content: Content) -> None:
        values = [item.id, content.playing, content.speed, content.thumbnail, content.state]
        self._database.execute("REPLACE INTO contents VALUES (?, ?, ?, ?, ?)", values)

    def _drop_expired(self) -> None:
        drop = "DELETE FROM items WHERE deleted < ? OR (draft AND updated < ?)"
        self._database.execute(drop, [time.time() - UNDELETE_SECONDS, time.time() - DRAFT_SECONDS])

    def _drop_oldest_drafts(self, owner: str, leaving: int) -> None:
        self._database.execute(
            "DELETE FROM items WHERE id IN (SELECT id FROM items WHERE draft AND owner = ?"
            " ORDER BY updated DESC, rowid DESC LIMIT -1 OFFSET ?)",
            [owner, leaving],
        )

    def _make_room(self, item: Item, is_new: bool) -> None:
        """If all that is expendable is not enough, the refusal rolls back and nothing has gone."""
        values = {"id": item.id, "owner": item.owner, "lately": time.time() - UNDO_SECONDS}
        for condition in EXPENDABLE:
            with suppress(Refused):
                return self._check_room(item.owner, is_new)
            self._database.execute(f"DELETE FROM items WHERE id != :id AND {condition}", values)
        return self._check_room(item.owner, is_new)

    def _check_room(self, owner: str, is_new: bool) -> None:
        own_count, count, own_size, size = self._database.execute(
            "SELECT total(owner = :owner), count(*), total(size * (owner = :owner)), total(size)"
            " FROM items",
            {"owner": owner},
        ).fetchone()
        if is_new:
            self._count.check(own_count, count)
        self._size.check(own_size / MB, size / MB)

    def _check_health(self) -> None:
        """Writing to a damaged file can spread the damage. A large one is too slow to check."""
        if self.path.stat().st_size <= LARGEST_CHECKED:
            verdict = self._database.execute("PRAGMA quick_check(1)").fetchone()[0]
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])

    def _migrate(self) -> None:
        database = self._database
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} was written by a newer Tidelife. Upgrade to open it.")
        # A write-ahead log survives a killed server without waiting for the disk at each save.
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._reported(), self._database:
            yield self._database

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StorageError(f"The database {self.path} cannot be used: {error}.") from error
        except sqlite3.DatabaseError as error:
            raise StorageError(
                f"The database {self.path} is damaged ({error}), and has been left as it is."
                " Restore a backup, or move it away to start afresh."
            ) from error
