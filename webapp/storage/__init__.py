"""Saved worlds and experiments: one SQLite database, and a file for each large state."""

from webapp.storage.database import FILE_NAME
from webapp.storage.items import LONGEST_NAME, Content, Item, NotFound, StorageError
from webapp.storage.store import Storage

REST_PER_SECOND_SAVING = 9  # so that saving takes at most a tenth of the time of something huge

__all__ = [
    "FILE_NAME",
    "LONGEST_NAME",
    "REST_PER_SECOND_SAVING",
    "Content",
    "Item",
    "NotFound",
    "Storage",
    "StorageError",
]
