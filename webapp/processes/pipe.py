"""Messages between the server and one of its child processes, in both directions.

Small ones travel in batches, and in order. A bulky one, such as a saved state, goes in pieces
between those batches, so that it holds up nobody's frames.
"""

import itertools
import pickle
import struct
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any, NamedTuple

HEADER = struct.Struct("<BI")  # what follows, and its length
BATCH, PIECE, LAST_PIECE = range(3)
PIECE_BYTES = 2**18


class Reply(NamedTuple):
    ticket: int
    value: Any = None
    error: Exception | None = None


class Pipe:
    """One end of a pipe. A thread does the writing, so sending never waits for the other end.

    A sender that `may_wait` writes small messages itself, which saves waking that thread.
    """

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], *, may_wait: bool = False) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._small: deque[object] = deque()
        self._pieces: deque[Iterator[tuple[int, memoryview]]] = deque()
        self._has_news, self._writing = threading.Event(), threading.Lock()
        self._may_wait = may_wait
        self._tickets = itertools.count()
        self._awaited: dict[int, Future[Any]] = {}
        self._failure: Exception | None = None
        threading.Thread(target=self._write_for_ever, name="pipe", daemon=True).start()

    def post(self, message: object) -> None:
        """Queue a small message, to be sent at the next `flush`."""
        self._small.append(message)

    def flush(self) -> None:
        if self._small and self._may_wait and self._writing.acquire(blocking=False):
            with suppress(OSError, ValueError):  # the other side has gone, as `batches` will tell
                self._write_waiting(None)
            self._writing.release()
        if self._small:
            self._has_news.set()

    def send(self, message: object) -> None:
        self.post(message)
        self.flush()

    def send_bulky(self, message: object) -> None:
        """Send a message that may be large. Later ones may overtake it, but it overtakes none."""
        chunks = _pickled(message)
        if sum(memoryview(chunk).nbytes for chunk in chunks) <= PIECE_BYTES:
            self.send(message)
        else:
            self._pieces.append(_in_pieces(chunks))
            self._has_news.set()

    def expect_reply(self) -> tuple[int, Future[Any]]:
        """Give a ticket to send with a question, and the future of its answer."""
        ticket = next(self._tickets)
        answer = self._awaited[ticket] = Future()
        if self._failure:
            self.close(self._failure)
        return ticket, answer

    def batches(self) -> Iterator[list[Any]]:
        """Yield messages until the other side has gone. Replies go to their futures instead."""
        bulky = bytearray()
        while record := self._read():
            kind, data = record
            if kind == BATCH:
                yield self._without_replies(pickle.loads(data))
                continue
            bulky += data
            if kind == LAST_PIECE:
                yield self._without_replies([_unpickle_and_clear(bulky)])

    def close(self, failure: Exception) -> None:
        """Stop sending, and fail every open or later question with this error."""
        self._failure = failure
        self._has_news.set()
        with suppress(KeyError):
            while True:
                self._awaited.popitem()[1].set_exception(failure)

    def _without_replies(self, messages: list[Any]) -> list[Any]:
        for reply in messages:
            if type(reply) is Reply and (answer := self._awaited.pop(reply.ticket, None)):
                if reply.error:
                    answer.set_exception(reply.error)
                else:
                    answer.set_result(reply.value)
        return [message for message in messages if type(message) is not Reply]

    def _read(self) -> tuple[int, bytes] | None:
        if len(header := self._incoming.read(HEADER.size)) < HEADER.size:
            return None
        kind, length = HEADER.unpack(header)
        return (kind, data) if len(data := self._incoming.read(length)) == length else None

    def _write_for_ever(self) -> None:
        with suppress(OSError), self._outgoing:
            while self._failure is None:
                if not self._pieces:
                    self._has_news.wait()
                self._has_news.clear()
                with self._writing:
                    self._write_waiting(self._next_piece())

    def _write_waiting(self, piece: tuple[int, memoryview] | None) -> None:
        if batch := [self._small.popleft() for _ in range(len(self._small))]:
            self._write(BATCH, pickle.dumps(batch, pickle.HIGHEST_PROTOCOL))
        if piece:
            self._write(*piece)
        self._outgoing.flush()

    def _next_piece(self) -> tuple[int, memoryview] | None:
        while self._pieces:
            if piece := next(self._pieces[0], None):
                return piece
            self._pieces.popleft()
        return None

    def _write(self, kind: int, data: bytes | memoryview) -> None:
        self._outgoing.write(HEADER.pack(kind, len(data)) + data)


class _Chunks(list[bytes]):
    """A file for a pickler, which keeps the byte strings that it is given without copying."""

    write = list.append


def _pickled(message: object) -> list[bytes]:
    chunks = _Chunks()
    pickle.dump(message, chunks, pickle.HIGHEST_PROTOCOL)
    return chunks


def _unpickle_and_clear(pickled: bytearray) -> object:
    message = pickle.loads(pickled)
    pickled.clear()
    return message


def _in_pieces(chunks: list[bytes]) -> Iterator[tuple[int, memoryview]]:
    views = (memoryview(chunk).cast("B") for chunk in chunks)
    *pieces, last = (
        view[at : at + PIECE_BYTES] for view in views for at in range(0, len(view), PIECE_BYTES)
    )
    yield from ((PIECE, piece) for piece in pieces)
    yield LAST_PIECE, last
