"""Whether a database is safe to open, and what to say when it is not."""

import os
import sqlite3
from pathlib import Path

from webapp.limits import MB
from webapp.storage.items import StorageError

LARGEST_CHECKED = 128 * MB
SMALLEST_DATABASE = 512  # bytes: one page of the least size


def log_of(path: Path) -> Path:
    """Give the path of the write-ahead log, which holds the latest saves."""
    return path.with_name(f"{path.name}-wal")


def check_files(path: Path) -> None:
    """Check a database's files before SQLite sees them, since merely opening them can do harm."""
    _check_writable(path)
    _check_not_emptied(path)


def check_pages(path: Path, connection: sqlite3.Connection) -> None:
    """Refuse a damaged database, as writing can spread the damage. Large ones are not checked."""
    if path.stat().st_size <= LARGEST_CHECKED:
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])


def explained(path: Path, error: sqlite3.Error) -> StorageError:
    if type(error) is sqlite3.DatabaseError:  # every cause but damage has a subclass
        return _damaged(path, str(error))
    return StorageError(f"The database {path} cannot be used: {error}.")


def _check_writable(path: Path) -> None:
    """Refuse read-only files. SQLite would make read-only side files, which outlast the remedy."""
    needed = [path.parent, path, log_of(path), path.with_name(f"{path.name}-shm")]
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
    elif (log := log_of(path)).exists() and log.stat().st_size:
        raise StorageError(
            f"The database {path} is missing, but its log {log.name} is there."
            " Put the database back, or move the log away too to start afresh."
        )


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(
        f"The database {path} is damaged ({cause}), and has been left as it is."
        " Restore a backup, or move its folder away to start afresh."
    )
