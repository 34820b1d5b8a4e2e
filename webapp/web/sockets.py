"""The socket events. Handlers only validate and queue; a run's worker does the work."""

import json
import math
import threading
import time
from functools import partial
from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError, Namespace

from domain.errors import InputError
from webapp.limits import KB, Limits, Quota, Refused, Slots
from webapp.live.server.frame_channel import FrameChannel
from webapp.live.server.run_handle import Page, RunHandle, Throwaway
from webapp.problems import user_message
from webapp.storage import Item
from webapp.web import engine_io
from webapp.web.context import Services, services
from webapp.web.visitors import Forbidden, check_may_see, visitor
from webapp.worlds.messages import Join
from webapp.worlds.playback import PLAYBACK, Speed
from webapp.worlds.world import Command, parse

SHARE_KEPT_FOR_OWNERS = 0.1  # of the connections


class Connection:
    """One socket. Each of EVENTS is a method that takes the message."""

    EVENTS = ("join", "leave", "look", "command", "ack")

    def __init__(self, app: Services, visitor: str, channel: FrameChannel) -> None:
        self.visitor = visitor
        self._app, self._channel = app, channel
        self._page = Page(channel, visitor)
        self._run: RunHandle | None = None
        self._copy: Throwaway | None = None
        self._in_control = False
        self._refused_at = -math.inf
        self._late_look: tuple[object, ...] | None = None  # the last, if it was throttled

    def receive(self, event: str, arguments: tuple[object, ...]) -> None:
        """Handle an event. If anything is wrong with it, tell the page, and let the run go on."""
        if event == "ack" and not arguments and self._acknowledge():
            return
        try:
            self._app.rate.count(self.visitor)
        except Refused as refusal:
            self._refuse_throttled(event, refusal)
            if event == "look":
                self._look_later(arguments)
            return
        try:
            self._dispatch(event, arguments)
        except Exception as error:
            self._refuse(event, user_message(error))

    def join(self, message: object) -> None:
        join = Join.model_validate(message)
        item = self._app.storage.item(join.id)
        self.leave(None)
        check_may_see(self._app.storage, item.id, self.visitor)
        if join.throwaway:
            item = self._copy_of(item)
        self._in_control = item.owner == self.visitor and not join.watch
        is_in_class = self._app.storage.classes.pupil_of(item.id) is not None
        self._page = Page(self._channel, self.visitor, is_in_class and not self._in_control)
        self._run = self._app.runs.join(item, self._page)

    def leave(self, message: object) -> None:
        _check_empty(message)
        if run := self._run:
            self._run = None
            run.dismiss(self._page)

    def close(self) -> None:
        self.leave(None)
        if self._copy:
            self._app.runs.discard(self._copy)

    def look(self, message: object) -> None:
        run, self._late_look = self._joined(), None
        run.look(self._page, run.kind.view_type.model_validate(message))

    def command(self, message: object) -> None:
        run = self._joined()
        if not self._in_control:
            raise Forbidden
        if run.ended.is_set():
            raise Refused(run.close_reason)
        run.check_not_held()
        match parse({**PLAYBACK, **self._app.commands[run.kind]}, message):
            case Speed() | Command() as command:
                run.send_command(self._page, command)

    def ack(self, message: object) -> None:
        """Ignore an ack that answers no frame, as after a reconnection. `receive` takes others."""
        _check_empty(message)

    def _copy_of(self, original: Item) -> Throwaway:
        """Give this socket's throwaway copy of a world, the same one if a hidden tab rejoins."""
        if not (self._copy and self._copy.original.id == original.id):
            self.close()
            self._copy = Throwaway.of(original, self.visitor)
        return self._copy

    def _acknowledge(self) -> bool:
        if (credit := self._channel.acknowledge()) and (run := self._run):
            run.give_credit(self._page, credit)
        return credit is not None

    def _dispatch(self, event: str, arguments: tuple[object, ...]) -> None:
        if event not in self.EVENTS or len(arguments) > 1:
            raise InputError(f"The events are {', '.join(self.EVENTS)}, with one message each.")
        message = arguments[0] if arguments else None
        most = self._app.limits.message_kb
        if len(json.dumps(message, default=repr, skipkeys=True)) > most * KB:
            raise Refused(f"A message may hold at most {most:,} KB.")
        getattr(self, event)(message)

    def _joined(self) -> RunHandle:
        if self._run is None:
            raise InputError("Join a world first.")
        return self._run

    def _refuse(self, event: str, problem: str | None) -> None:
        if problem:
            self._channel.tell(problem, final=event == "join" and self._run is None)
        if event == "command" and (run := self._run):
            run.send_command(self._page, None)

    def _look_later(self, arguments: tuple[object, ...]) -> None:
        """Try a throttled view again in a second, since a page sends each view only once."""
        has_timer = self._late_look is not None
        self._late_look = arguments
        if not has_timer:
            timer = threading.Timer(1, self._take_late_look)
            timer.daemon = True
            timer.start()

    def _take_late_look(self) -> None:
        arguments, self._late_look = self._late_look, None
        if arguments is not None and self._run:
            self.receive("look", arguments)

    def _refuse_throttled(self, event: str, refusal: Refused) -> None:
        """Refuse an event that is over the rate limit, but say so only once a second."""
        if is_due := time.monotonic() > self._refused_at + 1:
            self._refused_at = time.monotonic()
        self._refuse(event, str(refusal) if is_due else None)


def _check_empty(message: object) -> None:
    if message is not None:
        raise InputError("The events 'leave' and 'ack' take no message.")


class Sockets(Namespace):  # type: ignore[misc]
    def __init__(self, limits: Limits) -> None:
        super().__init__("/")
        remedy = "Close a few, and reload this one."
        quota = Quota("open pages", limits.connections_each, limits.connections, remedy)
        self._slots = Slots(quota)
        self._most_guests = limits.connections - int(limits.connections * SHARE_KEPT_FOR_OWNERS)
        self._connections: dict[str, Connection] = {}

    def trigger_event(self, event: object, sid: str, *arguments: Any) -> Any:
        """Pass an event to its connection. Only a new one goes through Flask, for its cookie."""
        if (connection := self._connections.get(sid)) is None:
            return super().trigger_event(event, sid, *arguments) if event == "connect" else None
        if event == "disconnect" and not self.server.manager.is_connected(sid, "/"):
            self._close(sid)
        else:
            connection.receive(str(event), arguments)
        return None

    def on_connect(self, auth: object = None) -> None:
        """Admit a page. Watchers and embeds say that they are guests, and leave owners room."""
        if auth == {"guest": True} and len(self._connections) >= self._most_guests:
            raise ConnectionRefusedError("This server has no room for more watchers just now.")
        try:
            self._slots.take(visitor())
        except Refused as refusal:
            raise ConnectionRefusedError(str(refusal)) from None
        sid: str = request.sid  # type: ignore[attr-defined]
        socket = engine_io.socket_of(request.environ)
        channel = FrameChannel(engine_io.SocketIoOutlet(socket))
        connection = Connection(services(), visitor(), channel)
        socket.shortcuts[engine_io.PLAIN_ACK] = partial(connection.receive, "ack", ())
        self._connections[sid] = connection

    def _close(self, sid: str) -> None:
        if connection := self._connections.pop(sid, None):
            connection.close()
            self._slots.release(connection.visitor)
