"""The commands that every world takes."""

from typing import Any

from pydantic import Field

from webapp.runs.messages import Count, Message
from webapp.runs.world import Command, Pulse, World


class Play(Command[World[Any]]):
    plays = True

    def apply(self, world: World[Any], pulse: Pulse) -> None:
        world.mark_stretch()


class Pause(Play):
    """Like most commands, this also cancels a long jump."""

    plays = False


class Step(Command[World[Any]]):
    plays, interrupts = False, False

    def apply(self, world: World[Any], pulse: Pulse) -> None:
        world.mark_stretch()
        world.advance(1, pulse)


class Seek(Command[World[Any]]):
    plays = False
    time: Count

    def apply(self, world: World[Any], pulse: Pulse) -> None:
        world.seek(self.time, pulse)


class Speed(Message):
    """Steps a second, or None for as fast as it goes. It never interrupts a jump."""

    speed: float | None = Field(ge=0.1, le=1e6)


TRANSPORT: dict[str, type[Message]] = {
    "play": Play,
    "pause": Pause,
    "step": Step,
    "seek": Seek,
    "speed": Speed,
}
