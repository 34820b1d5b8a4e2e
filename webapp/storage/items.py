"""What is saved, and the errors of saving it."""

from dataclasses import dataclass, fields

from domain.errors import TidelifeError

LONGEST_NAME = 100


class StorageError(TidelifeError):
    """The database could not be read or written. Nothing in it was changed."""


class NotFound(TidelifeError):
    """No such item, or none that this visitor may know of."""

    def __init__(self) -> None:
        super().__init__("There is nothing at this address. It may have been deleted.")


@dataclass(frozen=True)
class Item:
    """A world, an experiment, a soup search, a lesson or a class.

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
    lesson: str | None = None  # the slug or the id of the one whose steps are shown beside it


ITEM_COLUMNS = ", ".join(field.name for field in fields(Item))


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
