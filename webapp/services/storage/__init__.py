"""Saved worlds and experiments: one SQLite database, and a file for each large state."""

from webapp.services.storage.database import FILE_NAME
from webapp.services.storage.items import LONGEST_NAME, Content, Item, NotFound, StorageError
from webapp.services.storage.store import Storage

__all__ = ["FILE_NAME", "LONGEST_NAME", "Content", "Item", "NotFound", "Storage", "StorageError"]
