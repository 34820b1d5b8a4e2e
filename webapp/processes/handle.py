"""The server's end of one child process."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import IO, Any, cast

from webapp.problems import InternalError
from webapp.processes.pipe import Pipe
from webapp.processes.spawn import Process


class ChildHandle:
    """A child process and its pipe. A thread passes each of the child's messages to `receive`."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.pipe = Pipe(cast(IO[bytes], process.stdout), cast(IO[bytes], process.stdin))
        self.is_alive = True
        threading.Thread(target=self._listen, name="child", daemon=True).start()

    def ask(self, question_with: Callable[[int], object]) -> tuple[int, Future[Any]]:
        """Send a question that is made from a new ticket. Give that, and the answer to come."""
        ticket, answer = self.pipe.expect_reply()
        self.pipe.send_bulky(question_with(ticket))
        return ticket, answer

    def kill(self) -> None:
        self.is_alive = False
        self.process.kill()
        self.process.wait()

    def receive(self, message: Any) -> None:
        """Handle a message that is no reply. This must not wait."""

    def note_death(self) -> None:
        """The process has ended, and its open questions are about to fail."""

    def _listen(self) -> None:
        try:
            for batch in self.pipe.batches():
                for message in batch:
                    self.receive(message)
                self.pipe.flush()
        except Exception:
            logging.getLogger("tidelife").exception("A child's message could not be handled")
        self.kill()
        cast(IO[bytes], self.process.stdout).close()
        self.note_death()
        self.pipe.close(InternalError("The process that was doing this stopped unexpectedly."))
