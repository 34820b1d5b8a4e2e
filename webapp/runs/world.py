"""The one small interface between a world and everything that plays, shows and saves it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from PIL.Image import Image

from domain.errors import InputError
from webapp.runs.messages import Message, View
from webapp.runs.series import Series

Json = dict[str, Any]
Pulse = Callable[[float], None]
"""Long work calls this with the share that is done, every 0.1 s or so. It may raise Cancelled."""

THUMBNAIL_SIZE = (240, 150)

WorldType = TypeVar("WorldType", bound="World[Any]", contravariant=True)
ViewType = TypeVar("ViewType", bound=View)


class Command(Message, Generic[WorldType]):
    """A change to a world. On the wire, `type` is its key in the world's `commands`."""

    plays: ClassVar[bool | None] = None  # whether the run plays afterwards; None leaves that alone
    interrupts: ClassVar[bool] = True  # whether it cancels long work, rather than wait its turn

    @abstractmethod
    def apply(self, world: WorldType, pulse: Pulse) -> None:
        """Make the change whole, or raise and leave the world as it was."""


class Picture(NamedTuple):
    about: Json
    pixels: bytes


class World(ABC, Generic[ViewType]):
    """Only its run's thread touches a world. The constructor makes the one that a page opens on."""

    kind: ClassVar[str]  # as in its URL
    title: ClassVar[str]
    default_speed: ClassVar[float]
    commands: ClassVar[Mapping[str, type[Command[Any]]]]
    view_type: ClassVar[type[View]]

    series: Series

    @abstractmethod
    def __init__(self, memory_cap: int) -> None: ...

    @classmethod
    @abstractmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self: ...

    @abstractmethod
    def to_bytes(self) -> bytes: ...

    @classmethod
    @abstractmethod
    def warm_up(cls) -> None:
        """Call each kernel that the page needs, so that none compiles under a click."""

    @property
    @abstractmethod
    def time(self) -> int: ...

    @property
    @abstractmethod
    def memory_used(self) -> int: ...

    @abstractmethod
    def limit_memory(self, cap: int) -> None:
        """The run lowers and raises the cap, in bytes, as other worlds leave room."""

    def close(self) -> None:
        """The world is leaving memory."""

    @abstractmethod
    def advance(self, steps: int, pulse: Pulse) -> bool:
        """Take some steps and chart them. False asks the run to pause."""

    def mark_stretch(self) -> None:
        """One stretch of running has ended. A world with undo starts a new entry here."""

    @abstractmethod
    def seek(self, time: int, pulse: Pulse) -> None:
        """Go back or forward. The chart keeps the future until an edit discards it."""

    @abstractmethod
    def status(self) -> Json:
        """The readouts, for every frame."""

    @abstractmethod
    def setup(self) -> Json:
        """What seldom changes. A frame carries it only when it has."""

    @abstractmethod
    def picture(self, view: ViewType) -> Picture: ...

    @abstractmethod
    def thumbnail(self) -> Image:
        """A picture no larger than THUMBNAIL_SIZE."""

    @abstractmethod
    def table(self) -> Iterable[Iterable[object]]:
        """The series under a row of headings, for a spreadsheet."""


def parse(commands: Mapping[str, type[Message]], message: object) -> Message:
    """The command that a message such as {"type": "seek", "time": 5} stands for."""
    if not isinstance(message, dict):
        raise InputError("A command is an object with a type.")
    fields = dict(message)
    name = fields.pop("type", None)
    if not isinstance(name, str) or name not in commands:
        raise InputError(f"There is no command {name!r}.")
    return commands[name].model_validate(fields)
