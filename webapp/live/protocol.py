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


class Load(NamedTuple):
    run: int
    content: Content | Exception


class ServersOrder(NamedTuple):
    """A command that comes from the server itself, and not from a page."""

    run: int
    command: Command[AnyWorld]


class Stop(NamedTuple):
    run: int


class Admit(NamedTuple):
    run: int
    viewer: int
    splices: bool
    handled: int  # by a worker that has since died


class Dismiss(NamedTuple):
    run: int
    viewer: int


class Look(NamedTuple):
    run: int
    viewer: int
    view: View


class Credit(NamedTuple):
    """The viewer can take so many more frames."""

    run: int
    viewer: int
    frames: int


class Order(NamedTuple):
    """A viewer's command; or None for one that the server refused, which is answered too."""

    run: int
    viewer: int
    command: Command[Any] | Speed | None


class Task(NamedTuple):
    """A call of a module's function, whose first argument is a TaskContext."""

    run: int | None
    ticket: int
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    memory_left: int


class CancelTask(NamedTuple):
    ticket: int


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
    """For the first time since it was loaded."""

    run: int


class Save(NamedTuple):
    run: int
    ticket: int
    content: Content


class Reserve(NamedTuple):
    """Memory, in bytes, in place of what the run has. The reply is how much it got."""

    run: int
    ticket: int
    least: int
    wanted: int


class Ended(NamedTuple):
    run: int
    failure: str | None  # why it could not be loaded
    unsaved: str | None  # why its last save failed


class TaskProgress(NamedTuple):
    ticket: int
    share: float
