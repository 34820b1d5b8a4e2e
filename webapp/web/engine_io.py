"""All that reaches into Engine.IO and Socket.IO: a WebSocket of our own, and their wire format.

The stock WebSocket passes each message through a queue and a further thread, each way,
which was a third of the cost of a frame. Ours reads on the request's own thread, and writes on the
sender's.

The socket never blocks, and one lock is round each use of it, since TLS allows no two at once.
"""

import json
import selectors
import socket
import ssl
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import cast
from wsgiref.types import StartResponse, WSGIEnvironment

from flask_socketio import SocketIO
from websockets.datastructures import Headers
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from werkzeug.datastructures import EnvironHeaders

ENVIRON_KEY = "tidelife.websocket"
PLAIN_ACK = b'42["ack"]'
BINARY_EVENT = '451-["{}",{{"_placeholder":true,"num":0}}]'
SILENT_SECONDS = 60  # Engine.IO's heartbeat is far more frequent
READ_BYTES = 2**16  # more than a record of TLS, so that none is left half read
NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
# Unlike the default one, these take no file descriptor of their own.
Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)


def use_our_websocket(socketio: SocketIO, largest_message: int) -> None:
    engine = socketio.server.eio
    engine._async = engine._async | {"websocket": partial(WebSocket, largest=largest_message)}


def socket_of(environ: WSGIEnvironment) -> "WebSocket":
    return cast(WebSocket, environ[ENVIRON_KEY])


def encoded(message: str | bytes) -> bytes:
    if isinstance(message, str):
        return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    return Frame(Opcode.BINARY, message).serialize(mask=False)


class WebSocket:
    """One connection. Engine.IO makes it, and calls `wait`, `send` and `close`."""

    def __init__(self, handler: Callable[["WebSocket"], object], _: object, largest: int) -> None:
        self.shortcuts: dict[bytes, Callable[[], None]] = {}  # messages that need no decoding
        self._handler = handler
        self._protocol = ServerProtocol(state=State.OPEN, max_size=largest)
        self._arrived: deque[str | bytes] = deque()
        self._fragments: list[Frame] = []
        self._backlog: deque[bytes | memoryview] = deque()
        self._lock = threading.Lock()
        self._has_ended = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._socket: socket.socket = environ.get("werkzeug.socket") or environ["gunicorn.socket"]
        self._socket.setblocking(False)
        self._readable = self._selector_for(selectors.EVENT_READ)
        environ[ENVIRON_KEY] = self
        try:
            if self._shake_hands(environ):
                self._handler(self)
        finally:
            with self._lock, suppress(OSError):
                self._has_ended = True
                self._socket.settimeout(SILENT_SECONDS)
        # Each server has its own way to be told that no HTTP response follows.
        raise ConnectionError if "werkzeug.socket" in environ else StopIteration

    def wait(self) -> str | bytes | None:
        """Wait for the next message. Give None once the socket has closed."""
        while not self._arrived and self._protocol.state is State.OPEN:
            if not (data := self._read()):
                return None
            self._protocol.receive_data(data)
            for frame in self._protocol.events_received():
                self._take(frame)  # type: ignore[arg-type]
            for answer in self._protocol.data_to_send():  # to a ping, a close or a fault
                self.write(answer)
        return self._arrived.popleft() if self._arrived else None

    def send(self, message: str | bytes) -> None:
        self.write(encoded(message))

    def write(self, data: bytes) -> None:
        """Write from any thread, without waiting. What does not fit is left to another thread."""
        with self._lock, suppress(OSError):  # whoever reads will notice a broken socket
            if self._backlog:
                self._backlog.append(data)
            elif rest := self._send_some(data):
                self._backlog.append(rest)
                threading.Thread(target=self._write_backlog, daemon=True).start()

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self.write(Frame(Opcode.CLOSE, b"").serialize(mask=False))
        with self._lock, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _shake_hands(self, environ: WSGIEnvironment) -> bool:
        request = Request("/", Headers(EnvironHeaders(environ).items()))
        response = ServerProtocol().accept(request)
        self.write(response.serialize())
        return response.status_code == 101

    def _take(self, frame: Frame) -> None:
        if frame.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            return
        self._fragments.append(frame)
        if frame.fin:
            first, data = self._fragments[0], b"".join(each.data for each in self._fragments)
            self._fragments = []
            if first.opcode is Opcode.BINARY:
                self._arrived.append(data)
            elif data in self.shortcuts and not self._arrived:
                self.shortcuts[data]()
            else:
                self._arrived.append(data.decode())

    def _selector_for(self, event: int) -> selectors.BaseSelector:
        selector: selectors.BaseSelector = Selector()
        selector.register(self._socket, event)
        return selector

    def _read(self) -> bytes:
        """Wait for some bytes. There are none once the socket has closed, or long been silent."""
        while self._readable.select(SILENT_SECONDS):
            with self._lock, suppress(*NOT_READY):
                return self._socket.recv(READ_BYTES)
        return b""

    def _send_some(self, data: bytes | memoryview) -> memoryview:
        """Send what fits at once, and give the rest. The caller holds the lock."""
        if self._has_ended:
            raise ConnectionError
        try:
            return memoryview(data)[self._socket.send(data) :]
        except NOT_READY:
            return memoryview(data)

    def _write_backlog(self) -> None:
        with suppress(OSError, ValueError), self._selector_for(selectors.EVENT_WRITE) as writable:
            while writable.select(SILENT_SECONDS):
                with self._lock:
                    self._backlog[0] = self._send_some(self._backlog[0])
                    if not self._backlog[0]:
                        self._backlog.popleft()
                    if not self._backlog:
                        return
        self.close()


class SocketIoOutlet:
    """Writes events straight to a WebSocket, each in one piece, so that no two can interleave."""

    def __init__(self, socket: WebSocket) -> None:
        self.write = socket.write

    def encode(self, event: str, data: object) -> bytes:
        if isinstance(data, bytes):
            return encoded(BINARY_EVENT.format(event)) + encoded(data)
        return encoded(f"42{json.dumps([event, data])}")
