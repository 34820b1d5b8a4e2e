"""The WebSocket under Engine.IO, in place of its stock one.

That one passes each message through a queue and a further thread, each way, which was a third of
the cost of a frame. This reads on the request's own thread, and writes on the sender's.
"""

import socket
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from websockets.datastructures import Headers
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol
from werkzeug.datastructures import EnvironHeaders

ENVIRON_KEY = "tidelife.websocket"
SILENT_SECONDS = 60  # Engine.IO's heartbeat is far more frequent
READ_BYTES = 2**16


def encoded(message: str | bytes) -> bytes:
    if isinstance(message, str):
        return Frame(Opcode.TEXT, message.encode()).serialize(mask=False)
    return Frame(Opcode.BINARY, message).serialize(mask=False)


class WebSocket:
    """Engine.IO makes one for each connection, and uses `wait`, `send` and `close`."""

    def __init__(self, handler: Callable[["WebSocket"], object], _: object, largest: int) -> None:
        self.shortcuts: dict[bytes, Callable[[], None]] = {}  # messages that need no decoding
        self._handler = handler
        self._protocol = ServerProtocol(state=State.OPEN, max_size=largest)
        self._arrived: deque[str | bytes] = deque()
        self._fragments: list[Frame] = []
        self._backlog: deque[bytes] = deque()
        self._writing = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._socket: socket.socket = environ.get("werkzeug.socket") or environ["gunicorn.socket"]
        self._socket.settimeout(SILENT_SECONDS)
        environ[ENVIRON_KEY] = self
        with self._socket.dup() as self._unwaiting:
            self._unwaiting.setblocking(False)
            if self._shake_hands(environ):
                self._handler(self)
            with self._writing:
                self._unwaiting.close()
        # Each server has its own way to be told that no HTTP response follows.
        raise ConnectionError if "werkzeug.socket" in environ else StopIteration

    def wait(self) -> str | bytes | None:
        """The next message, or None once the socket has closed."""
        while not self._arrived and self._protocol.state is State.OPEN:
            if not (data := self._socket.recv(READ_BYTES)):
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
        """From any thread, and without waiting: what does not fit is left to a thread."""
        with self._writing, suppress(OSError):  # whoever reads will notice a broken socket
            if self._backlog:
                return self._backlog.append(data)
            sent = 0
            with suppress(BlockingIOError):
                sent = self._unwaiting.send(data)
            if sent < len(data):
                self._backlog.append(data[sent:])
                threading.Thread(target=self._write_backlog, daemon=True).start()
        return None

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self.write(Frame(Opcode.CLOSE, b"").serialize(mask=False))
        with suppress(OSError):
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
            (first, *_), data = self._fragments, b"".join(each.data for each in self._fragments)
            self._fragments = []
            if first.opcode is Opcode.BINARY:
                self._arrived.append(data)
            elif data in self.shortcuts and not self._arrived:
                self.shortcuts[data]()
            else:
                self._arrived.append(data.decode())

    def _write_backlog(self) -> None:
        try:
            while True:
                self._socket.sendall(self._backlog[0])
                with self._writing:
                    self._backlog.popleft()
                    if not self._backlog:
                        return
        except OSError:
            self.close()
