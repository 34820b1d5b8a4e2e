"""All that passes between the server and a worker. Runs and viewers are known by their numbers.

A message with a `ticket` is answered by a Reply.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from webapp.storage import Content
from webapp.worlds.messages import View
from webapp.worlds.playback import Speed
from webapp.worlds.world import AnyWorld, Command

# ----- From the server -----


class Start(NamedTuple):
    run: int
    kind: type[AnyWorld]
    memory_cap: int
    code: object = None  # of the server's owner; a world that has some has its worker to itself


class Prepare(NamedTuple):
    """A page of this kind is loading, and its kernels are not compiled yet. It is about no run."""

    kind: type[AnyWorld]
    run: int = -1


class Load(NamedTuple):
    run: int
    content: Content | Exception


class Stop(NamedTuple):
    run: int


class Hold(NamedTuple):
    """A held run stands still. When it is let go, it plays on if it was playing."""

    run: int
    is_held: bool


class Admit(NamedTuple):
    run: int
    viewer: int
    handled: int  # commands that the page sent to an earlier worker, which has died
    is_passive: bool = False  # the run does not play for this viewer alone


class Dismiss(NamedTuple):
    run: int
    viewer: int


class SetView(NamedTuple):
    run: int
    viewer: int
    view: View


class Credit(NamedTuple):
    """The viewer can take so many more frames."""

    run: int
    viewer: int
    frames: int


class CommandMessage(NamedTuple):
    """A viewer's command; or None for one that the server refused, which is answered too."""

    run: int
    viewer: int
    command: Command[Any] | Speed | None


class Read(NamedTuple):
    """Call `look(world)` between two steps, and reply with what it gives.

    If there is a `finish`, the reply is what that makes of it, while the world goes on.
    """

    run: int
    ticket: int
    look: Callable[[Any], Any]
    finish: Callable[[Any], Any] | None


class ReadContent(NamedTuple):
    """Reply with what a save would hold."""

    run: int
    ticket: int


class Apply(NamedTuple):
    """A command that comes from the server and not from a page. The reply tells how it went."""

    run: int
    ticket: int
    command: Command[Any]


# ----- From a worker -----


class Frame(NamedTuple):
    run: int
    viewers: list[int]
    data: bytes


class Problem(NamedTuple):
    run: int
    viewers: list[int]
    message: str


class Compiling(NamedTuple):
    run: int
    share: float


class Edited(NamedTuple):
    """The world has been edited, for the first time since it was loaded."""

    run: int


class Save(NamedTuple):
    run: int
    ticket: int
    content: Content


class Reserve(NamedTuple):
    """Ask for memory, in bytes, in place of what the run has. The reply is how much it got."""

    run: int
    ticket: int
    least: int
    wanted: int


class Ended(NamedTuple):
    run: int
    failure: str | None  # why it could not be loaded
    unsaved: str | None  # why its last save failed
