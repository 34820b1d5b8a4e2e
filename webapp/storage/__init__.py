"""Saved worlds and experiments: one SQLite database, and a file for each large state."""

from webapp.storage.database import FILE_NAME
from webapp.storage.items import LONGEST_NAME, Content, Item, NotFound, StorageError
from webapp.storage.store import Storage

__all__ = ["FILE_NAME", "LONGEST_NAME", "Content", "Item", "NotFound", "Storage", "StorageError"]
