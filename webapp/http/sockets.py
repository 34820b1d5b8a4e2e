"""The socket events. Handlers only validate and queue; a run's own task does the work."""

import json
import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError, Namespace

from domain.errors import Cancelled, InputError
from webapp.http.context import Services, services
from webapp.http.visitors import Forbidden, visitor
from webapp.runs.messages import Join
from webapp.runs.playback import PLAYBACK, Speed
from webapp.runs.run import Run
from webapp.runs.viewer import FrameChannel, Viewer
from webapp.runs.world import Command, parse
from webapp.services.limits import KB, Limits, Quota, Refused, Slots
from webapp.services.problems import user_message


class Connection:
    """One socket. Each of EVENTS is a method that takes the message."""

    EVENTS = ("join", "leave", "look", "command", "ack")

    def __init__(self, app: Services, visitor: str, emit: Callable[[str, object], None]) -> None:
        self.visitor = visitor
        self._app, self._line = app, FrameChannel(emit)
        self._viewer = Viewer(self._line)
        self._run: Run | None = None
        self._in_control = False
        self._refused_at = -math.inf

    def receive(self, event: str, arguments: tuple[object, ...]) -> None:
        """Whatever arrives, the page hears what is wrong with it, and the run goes on."""
        if event == "ack" and not arguments and self._line.acknowledge():
            self._wake_if_owed()
            return
        try:
            self._app.rate.count(self.visitor)
        except Refused as refusal:
            self._refuse_throttled(event, refusal)
            return
        try:
            self._dispatch(event, arguments)
        except Exception as error:
            self._refuse(event, user_message(error))

    def join(self, message: object) -> None:
        join = Join.model_validate(message)
        item = self._app.storage.item(join.id)
        run = self._app.runs.open(item, viewer := Viewer(self._line, join.splices))
        self.leave(None)
        self._run, self._viewer = run, viewer
        self._in_control = item.owner == self.visitor and not join.watch

    def leave(self, message: object) -> None:
        _check_empty(message)
        if run := self._run:
            self._run = None
            run.viewers.remove(self._viewer)
            run.wake()

    def look(self, message: object) -> None:
        run = self._joined()
        self._viewer.view = run.kind.view_type.model_validate(message)
        run.wake()

    def command(self, message: object) -> None:
        run = self._joined()
        report = partial(_report, run, self._viewer)
        if not self._in_control:
            raise Forbidden
        match parse({**PLAYBACK, **run.kind.commands}, message):
            case Speed(speed=speed):
                run.set_speed(speed).add_done_callback(report)
            case Command() as command:
                run.command(command).add_done_callback(report)

    def ack(self, message: object) -> None:
        """This one answers no frame of ours: perhaps one from before a reconnection."""
        _check_empty(message)

    def _dispatch(self, event: str, arguments: tuple[object, ...]) -> None:
        if event not in self.EVENTS or len(arguments) > 1:
            raise InputError(f"The events are {', '.join(self.EVENTS)}, with one message each.")
        message = arguments[0] if arguments else None
        most = self._app.limits.message_kb
        if len(json.dumps(message, default=repr, skipkeys=True)) > most * KB:
            raise Refused(f"A message may hold at most {most:,} KB.")
        getattr(self, event)(message)

    def _joined(self) -> Run:
        if self._run is None:
            raise InputError("Join a world first.")
        return self._run

    def _wake_if_owed(self) -> None:
        if (run := self._run) and run.viewers.is_owed_a_frame(self._viewer):
            run.wake()

    def _refuse(self, event: str, problem: str | None) -> None:
        if problem:
            self._line.tell(problem, final=event == "join" and self._run is None)
        if event == "command":
            self._viewer.note_handled()
            self._wake_if_owed()

    def _refuse_throttled(self, event: str, refusal: Refused) -> None:
        """A flood gets one refusal a second, not a flood of them."""
        if is_due := time.monotonic() > self._refused_at + 1:
            self._refused_at = time.monotonic()
        self._refuse(event, str(refusal) if is_due else None)


def _check_empty(message: object) -> None:
    if message is not None:
        raise InputError("The events 'leave' and 'ack' take no message.")


def _report(run: Run, viewer: Viewer, outcome: Future[None]) -> None:
    if (error := outcome.exception()) and not isinstance(error, Cancelled):
        viewer.line.tell(user_message(error))
    viewer.note_handled()
    run.wake()


class Sockets(Namespace):  # type: ignore[misc]
    def __init__(self, limits: Limits) -> None:
        super().__init__("/")
        remedy = "Close a few, and reload this one."
        quota = Quota("open pages", limits.connections_each, limits.connections, remedy)
        self._slots = Slots(quota)
        self._connections: dict[str, Connection] = {}

    def trigger_event(self, event: object, sid: str, *arguments: Any) -> Any:
        """Only a new connection needs Flask's request, for its cookie."""
        if (connection := self._connections.get(sid)) is None:
            return super().trigger_event(event, sid, *arguments) if event == "connect" else None
        if event == "disconnect" and not self.server.manager.is_connected(sid, "/"):
            self._close(sid)
        else:
            connection.receive(str(event), arguments)
        return None

    def on_connect(self, auth: object = None) -> None:
        try:
            self._slots.take(visitor())
        except Refused as refusal:
            raise ConnectionRefusedError(str(refusal)) from None
        sid: str = request.sid  # type: ignore[attr-defined]
        self._connections[sid] = Connection(services(), visitor(), partial(self._send, sid))

    def _send(self, sid: str, event: str, data: object) -> None:
        self.server.emit(event, data, to=sid)

    def _close(self, sid: str) -> None:
        """This can run on a run's own thread, inside a send, so it waits for nothing."""
        if connection := self._connections.pop(sid, None):
            connection.leave(None)
            self._slots.release(connection.visitor)
