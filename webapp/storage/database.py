"""The SQLite file, for any thread: one connection writes, and another reads without waiting."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from webapp.limits import MB
from webapp.storage.items import StorageError
from webapp.storage.migrations import MIGRATIONS

FILE_NAME = "tidelife.sqlite3"
LARGEST_CHECKED = 128 * MB
SMALLEST_DATABASE = 512  # bytes: one page of the least size


class Database:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE_NAME
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        _check_writable(self.path)  # before SQLite sees the files, as opening them can do harm
        _check_not_emptied(self.path)
        with self._reported(), ExitStack() as connections:
            self._writer = connections.enter_context(closing(self._connect()))
            _check_pages(self.path, self._writer)
            self._migrate()
            self._reader = connections.enter_context(closing(self._connect()))
            self._connections = connections.pop_all()

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._connections.close()

    def read(self, query: str, *values: object) -> list[Any]:
        """Give a query's rows, as of the last finished transaction."""
        with self._read_lock, self._reported():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction. Every other write waits for it, so nothing slow belongs inside."""
        with self._write_lock, self._reported(), self._writer:
            yield self._writer

    def flush(self) -> None:
        """Wait until every finished transaction would survive a power cut. Nobody else waits."""
        with _log_of(self.path).open("r+b") as log:
            os.fsync(log.fileno())

    def empty_log(self) -> None:
        """Empty the write-ahead log, which would go on holding the text of deleted rows."""
        with self._write_lock, self._read_lock, self._reported():
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, check_same_thread=False, isolation_level="IMMEDIATE")

    def _migrate(self) -> None:
        database = self._writer
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} was written by a newer Tidelife. Upgrade to open it.")
        # A write-ahead log survives a killed server without waiting for the disk at each save.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            database.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise _explained(self.path, error) from error


# ----- Whether a database is safe to open, and what to say when it is not -----


def _log_of(path: Path) -> Path:
    """Give the path of the write-ahead log, which holds the latest saves."""
    return path.with_name(f"{path.name}-wal")


def _check_pages(path: Path, connection: sqlite3.Connection) -> None:
    """Refuse a damaged database, as writing can spread the damage. Large ones are not checked."""
    if path.stat().st_size <= LARGEST_CHECKED:
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])


def _explained(path: Path, error: sqlite3.Error) -> StorageError:
    if type(error) is sqlite3.DatabaseError:  # every cause but damage has a subclass
        return _damaged(path, str(error))
    return StorageError(f"The database {path} cannot be used: {error}.")


def _check_writable(path: Path) -> None:
    """Refuse read-only files. SQLite would make read-only side files, which outlast the remedy."""
    needed = [path.parent, path, _log_of(path), path.with_name(f"{path.name}-shm")]
    if locked := [str(each) for each in needed if each.exists() and not os.access(each, os.W_OK)]:
        raise StorageError(
            f"Nothing can be saved, because of read-only {' and '.join(locked)}."
            " Allow writing there, or choose another --data-dir."
        )


def _check_not_emptied(path: Path) -> None:
    """Refuse an emptied or lost file, which SQLite would take for new, discarding its log."""
    if path.exists():
        if (size := path.stat().st_size) < SMALLEST_DATABASE:
            raise _damaged(path, f"cut to {size} bytes" if size else "it is empty: 0 bytes")
    elif (log := _log_of(path)).exists() and log.stat().st_size:
        raise StorageError(
            f"The database {path} is missing, but its log {log.name} is there."
            " Put the database back, or move the log away too to start afresh."
        )


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(
        f"The database {path} is damaged ({cause}), and has been left as it is."
        " Restore a backup, or move its folder away to start afresh."
    )
