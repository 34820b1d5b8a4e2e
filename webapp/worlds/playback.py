"""The commands that every world takes."""

from typing import Annotated

from pydantic import Field

from domain.progress import OnProgress
from webapp.worlds.messages import Count, Message
from webapp.worlds.world import AnyWorld, Command

Stroke = Annotated[int, Field(ge=0, lt=2**53)]  # commands with the same one are undone as one


class TimeCommand(Command[AnyWorld]):
    plays, edits = False, False


class Play(TimeCommand):
    plays = True

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.mark_stretch()


class Pause(Play):
    """Pause, and cancel any long work. Most other commands cancel only a jump."""

    plays = False


class Step(TimeCommand):
    interrupts = False

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.mark_stretch()
        world.advance(1, on_progress)


class Seek(TimeCommand):
    time: Count
    stroke: Stroke | None = None

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.seek(self.time, on_progress, self.stroke)


class Undo(TimeCommand):
    """Undo the latest entry, or the one that a notice names."""

    entry: int | None = None

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        if self.entry is None:
            world.undo()
        else:
            world.undo_entry(self.entry)


class Redo(TimeCommand):
    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.redo()


class TakeCode(Command[AnyWorld]):
    """Give a world the Python code of the server's owner. No page can send this."""

    code: object

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.take_code(self.code)


class NoteCrash(TimeCommand):
    """Tell a world that Python code ended its last process. No page can send this."""

    cause: str

    def apply(self, world: AnyWorld, on_progress: OnProgress) -> None:
        world.note_crash(self.cause)


class Speed(Message):
    """Set the steps a second, or None for as fast as it goes. This never interrupts a jump."""

    speed: float | None = Field(ge=0.1, le=1e6)


PLAYBACK: dict[str, type[Message]] = {
    "play": Play,
    "pause": Pause,
    "step": Step,
    "seek": Seek,
    "speed": Speed,
    "undo": Undo,
    "redo": Redo,
}
