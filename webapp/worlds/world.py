"""The one small interface between a world and everything that plays, shows and saves it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from PIL.Image import Image

from domain.errors import InputError
from domain.pictures import as_png
from domain.progress import OnProgress
from webapp.clips.clip import Clip
from webapp.jobs.process import JobContext
from webapp.jobs.warm_ups import WarmUp
from webapp.worlds.messages import ClipRequest, Message, View
from webapp.worlds.notices import Notices
from webapp.worlds.series import Series
from webapp.worlds.undo import Entry, Snapshot, UndoStack

Json = dict[str, Any]

Table = Iterable[Iterable[object]]

WARM_UP_MEMORY = 2**28
THUMBNAIL_SIZE = (240, 150)
MOST_BYTES_OF_PAST = 64 * 2**20

WorldType = TypeVar("WorldType", bound="AnyWorld", contravariant=True)
ViewType = TypeVar("ViewType", bound=View)


class Command(Message, Generic[WorldType]):
    """A change to a world. On the wire, `type` is its key in the world's table of them."""

    plays: ClassVar[bool | None] = None  # whether the run plays afterwards; None leaves that alone
    interrupts: ClassVar[bool] = True  # whether it cancels long work, rather than wait its turn
    edits: ClassVar[bool] = True  # whether it is a user's own work, which only Cancel may stop

    @abstractmethod
    def apply(self, world: WorldType, on_progress: OnProgress) -> None:
        """Make the change whole, or raise and leave the world as it was."""


class Picture(NamedTuple):
    about: Json
    pixels: bytes


class Replay(Protocol):
    """A world's past, for a job to run again. Its bulk is sealed, so the server never opens it."""

    def table(self, context: JobContext) -> Table:
        """Give the world's `table` with a row for every step."""

    def clip(self, context: JobContext, asked: ClipRequest) -> Clip: ...


class World(ABC, Generic[ViewType, Snapshot]):
    """A world, which only its run may touch. The constructor makes the default one."""

    kind: ClassVar[str]  # as in its URL
    title: ClassVar[str]
    default_speed: ClassVar[float]
    first_sight_speed: ClassVar[float | None] = None  # for a newcomer, if that is slower
    view_type: ClassVar[type[View]]
    first_kernels: ClassVar[tuple[str, ...]] = ()  # the modules whose compiling the curtain shows

    def __init__(self, memory_cap: int) -> None:
        self.memory_cap = memory_cap
        # Called before growing, with the bytes needed in all. It may raise Refused.
        self.reserve: Callable[[int], None] = lambda needed: None
        self.undo_stack: UndoStack[Snapshot] = UndoStack()
        self.notices = Notices()

    @classmethod
    def opened(cls, state: bytes, memory_cap: int, code: Any) -> Self:
        """Open a saved world, or else the default one. `code` is as for `take_code`, or None."""
        return cls.from_bytes(state, memory_cap) if state else cls(memory_cap)

    @classmethod
    @abstractmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self: ...

    @abstractmethod
    def to_bytes(self) -> bytes: ...

    @classmethod
    @abstractmethod
    def warm_up(cls) -> None:
        """Call each kernel that the page needs, so that none compiles under a click."""

    @classmethod
    @abstractmethod
    def warm_up_stepping(cls) -> None:
        """Call the kernel that steps a new world, the slowest to compile, and few others."""

    @classmethod
    def warm_up_saving(cls) -> None:
        """Call each kernel that saves a new world, and that opens it again."""
        cls.from_bytes(cls(WARM_UP_MEMORY).to_bytes(), WARM_UP_MEMORY).thumbnail()

    @classmethod
    def warm_ups_for(cls, state: bytes) -> list[WarmUp]:
        """List the warm-ups that a saved world needs, and that take too long for a worker."""
        return []

    @property
    @abstractmethod
    def time(self) -> int: ...

    @property
    @abstractmethod
    def series(self) -> Series: ...

    @property
    @abstractmethod
    def memory_used(self) -> int: ...

    def close(self) -> None:
        """Let go of anything that the world holds, as it is leaving memory."""

    def take_code(self, code: Any) -> None:
        """Take the new Python code that the server's owner has given to worlds of this kind."""

    def note_failure(self, error: Exception) -> None:
        """Note that a command or a step has failed, and has changed nothing."""

    def note_crash(self, cause: str) -> None:
        """Note that the owner's code ended the world's process, so it is back at its last save."""

    @abstractmethod
    def advance(self, steps: int, on_progress: OnProgress) -> bool:
        """Take some steps and chart them. False asks the run to pause."""

    def mark_stretch(self) -> None:
        """End a stretch of running, so that later steps get an undo entry of their own."""

    @abstractmethod
    def seek(self, time: int, on_progress: OnProgress, stroke: Hashable = None) -> None:
        """Go back or forward. The chart keeps the future until an edit discards it."""

    # ----- Undo -----

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def restore(self, snapshot: Snapshot) -> None: ...

    @property
    def bytes_for_past(self) -> int:
        """The most memory that undo may hold. It is set aside, so no later work takes it."""
        return min(self.memory_cap // 4, MOST_BYTES_OF_PAST)

    @contextmanager
    def undoable(self, label: str, stroke: Hashable = None) -> Iterator[None]:
        """Make an entry for a change, if it succeeds. Those of one `stroke` are undone as one."""
        if self.undo_stack.is_under_way(stroke):
            yield
            self.undo_stack.extend(stroke)
        else:
            before = self.snapshot()
            yield
            self.undo_stack.record(Entry(label, before, stroke), self.bytes_for_past)

    def undo(self) -> None:
        if self.undo_stack.past:
            self.undo_stack.undo(self.snapshot(), self.restore)

    def redo(self) -> None:
        if self.undo_stack.future:
            self.undo_stack.redo(self.snapshot(), self.restore)

    def undo_entry(self, entry_id: int) -> None:
        """Undo one entry, for a notice's button. If more was done since, this can be undone."""
        if (entry := self.undo_stack.find(entry_id)) is None:
            raise InputError("That has been undone already, or was too long ago.")
        if entry is self.undo_stack.latest:
            self.undo()
        else:
            self._take_back(entry)

    def _take_back(self, entry: Entry[Snapshot]) -> None:
        place = self.undo_stack.past.index(entry)
        since = self.undo_stack.past[place:]
        with self.undoable(f"taking back {entry.label}"):
            if not (is_alone := self.take_back_alone(place)):
                self.restore(entry.snapshot)
        self.notices.withdraw_about({each.id for each in ([entry] if is_alone else since)})
        if not is_alone:
            self.tell("taken back", "What came after that was taken back with it.", "Undo that")

    def take_back_alone(self, place: int) -> bool:
        """Undo an entry of the past and keep what was done after it, if that can be done."""
        return False

    def tell(self, topic: str, text: str, button: str | None = None) -> None:
        """Say something about the latest entry of undo, and perhaps offer to undo it."""
        latest = self.undo_stack.latest
        self.notices.post(topic, text, latest.id if latest else None, button)

    # ----- What the page shows -----

    def status(self) -> Json:
        """Give the readouts that every frame carries. A world adds its own."""
        past, future = self.undo_stack.past, self.undo_stack.future
        return {
            "undoes": past[-1].label if past else None,
            "redoes": future[-1].label if future else None,
            "notices": [each._asdict() for each in self.notices.current(self.undo_stack.find)],
        }

    @abstractmethod
    def setup(self) -> Json:
        """Give the facts that seldom change. A frame carries them only when they have."""

    @abstractmethod
    def picture(self, view: ViewType) -> Picture: ...

    @abstractmethod
    def thumbnail(self) -> Image:
        """Draw a picture no larger than THUMBNAIL_SIZE."""

    def thumbnail_png(self) -> bytes:
        return as_png(self.thumbnail(), compress_level=1)

    @property
    def code_error(self) -> str | None:
        """What is wrong with the code that the world's owner wrote, if anything is."""
        return None

    @abstractmethod
    def chart_lines(self) -> dict[str, int]:
        """Name the series' chief columns, and give the place of each in a row."""

    @abstractmethod
    def files(self) -> dict[str, str]:
        """Write the world as files that open again, each by its suffix."""

    @abstractmethod
    def table(self) -> Table:
        """Give the series under a row of headings, for a spreadsheet."""

    @abstractmethod
    def replay(self, since: int) -> Replay:
        """Take a snapshot from which a job can run this world again, from a time on."""


AnyWorld = World[Any, Any]
Commands = Mapping[str, type[Command[Any]]]


def parse(commands: Mapping[str, type[Message]], message: object) -> Message:
    """Make the command that a message such as {"type": "seek", "time": 5} stands for."""
    if not isinstance(message, dict):
        raise InputError("A command is an object with a type.")
    fields = dict(message)
    name = fields.pop("type", None)
    if not isinstance(name, str) or name not in commands:
        raise InputError(f"There is no command {name!r}.")
    return commands[name].model_validate(fields)
