"""The SQLite file, for any thread: one connection writes, and another reads without waiting."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from webapp.storage import health
from webapp.storage.items import StorageError
from webapp.storage.migrations import MIGRATIONS

FILE_NAME = "tidelife.sqlite3"


class Database:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / FILE_NAME
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        health.check_files(self.path)
        with self._reported(), ExitStack() as connections:
            self._writer = connections.enter_context(closing(self._connect()))
            health.check_pages(self.path, self._writer)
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
        with health.log_of(self.path).open("r+b") as log:
            os.fsync(log.fileno())

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, check_same_thread=False, isolation_level="IMMEDIATE")

    def _migrate(self) -> None:
        database = self._writer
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
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise health.explained(self.path, error) from error
