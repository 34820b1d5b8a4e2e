"""Large states, each in a file that is written, read and removed with no lock held, nor the GIL.

A file never changes. Its row in `state_files` is made before it and dropped after it:

    reserved  ->  attached to an item  ->  released  ->  removed

A save attaches the new file and releases the old in one transaction, so a kill at any moment
leaves one of them whole. A reservation that a killed server left runs out in time; it cannot
just be dropped at a start, since another server may share the folder. A file with no row belongs
to some other database, such as one that was moved away, and is left alone.
"""

import os
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection

from webapp.limits import MB
from webapp.storage.database import Database
from webapp.storage.items import StorageError

FOLDER_NAME = "states"
LARGEST_IN_DATABASE = MB
FLUSHED_AT_ONCE = 4 * MB  # the database's own flushes queue behind this much at most
RESERVED_SECONDS = 15 * 60
CLEANING_SECONDS = 1.0
UNUSED = "item IS NULL AND reserved_until <= ?"


class StateFiles:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = database.path.with_name(FOLDER_NAME)
        self._closing = threading.Event()
        self._cleaner = threading.Thread(target=self._keep_clean, name="state files", daemon=True)
        self._cleaner.start()

    def close(self) -> None:
        self._closing.set()
        self._cleaner.join()

    @contextmanager
    def written(self, state: bytes) -> Iterator[str]:
        """Write a new file and give its name. It is removed unless the block attaches it."""
        name = secrets.token_hex(12)
        self._reserve(name, len(state), until=time.time() + RESERVED_SECONDS)
        try:
            self._write(self._folder / name, state)
            yield name
        except BaseException:
            self._reserve(name, len(state), until=0)
            raise

    def attach(self, database: Connection, name: str, item_id: str) -> None:
        attach = "UPDATE state_files SET item = ?, reserved_until = 0 WHERE name = ?"
        if not database.execute(f"{attach} AND reserved_until > 0", [item_id, name]).rowcount:
            raise StorageError("Saving took too long, and was given up.")

    def read(self, name: str, size: int) -> bytes:
        path = self._folder / name
        try:
            state = path.read_bytes()
        except OSError as error:
            raise StorageError(f"The saved {path} cannot be read: {error.strerror}.") from error
        if len(state) != size:
            raise StorageError(f"The saved {path} is damaged, and has been left as it is.")
        return state

    def move_out_of_database(self) -> None:
        """Move to files the large states that versions 1 and 2 kept inside, if there is room."""
        large = (
            "SELECT id, revision FROM items CROSS JOIN contents USING (id)"
            " WHERE size > ? AND length(state) > ?"
        )
        for item_id, revision in self._database.read(large, *[LARGEST_IN_DATABASE] * 2):
            with suppress(StorageError):
                self._move_out(item_id, revision)

    def _move_out(self, item_id: str, revision: int) -> None:
        unchanged = "id = (SELECT id FROM items WHERE id = ? AND revision = ?)"
        select = f"SELECT state FROM contents WHERE {unchanged}"
        empty = f"UPDATE contents SET state = x'' WHERE {unchanged} AND length(state)"
        for (state,) in self._database.read(select, item_id, revision):
            with self.written(state) as name, self._database.transaction() as database:
                if database.execute(empty, [item_id, revision]).rowcount:
                    self.attach(database, name, item_id)

    def _reserve(self, name: str, size: int, until: float) -> None:
        with self._database.transaction() as database:
            database.execute(
                "INSERT INTO state_files VALUES (?, ?, NULL, ?)"
                " ON CONFLICT (name) DO UPDATE SET reserved_until = excluded.reserved_until",
                [name, size, until],
            )

    def _write(self, path: Path, state: bytes) -> None:
        try:
            self._folder.mkdir(mode=0o700, exist_ok=True)
            _write_to_disk(path, memoryview(state))
        except OSError as error:
            with suppress(OSError):
                path.unlink()  # at once: on a full disk, the database could not record its release
            raise StorageError(
                f"Nothing can be saved in {path.parent}: {error.strerror}."
            ) from error

    def _keep_clean(self) -> None:
        """Remove unused files every second, and once more on closing."""
        is_last = False
        while not is_last:
            is_last = self._closing.wait(CLEANING_SECONDS)
            with suppress(StorageError, OSError):
                self._remove_unused()

    def _remove_unused(self) -> None:
        unused = f"SELECT name FROM state_files WHERE {UNUSED}"
        if not self._database.read(unused, now := time.time()):
            return
        with self._database.transaction() as database:  # from here on, none can be attached
            database.execute(f"UPDATE state_files SET reserved_until = 0 WHERE {UNUSED}", [now])
            names = database.execute(unused, [now]).fetchall()
        self._database.flush()  # or a power cut could bring back a row without its file
        for (name,) in names:
            with suppress(OSError):  # Windows keeps a file while it is being read
                self._remove(name)

    def _remove(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)
        with self._database.transaction() as database:
            database.execute("DELETE FROM state_files WHERE name = ?", [name])


def _write_to_disk(path: Path, state: memoryview) -> None:
    with path.open("xb") as file:
        for start in range(0, len(state), FLUSHED_AT_ONCE):
            file.write(state[start : start + FLUSHED_AT_ONCE])
            file.flush()
            os.fsync(file.fileno())
