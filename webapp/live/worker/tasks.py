"""Work that a request has a worker do, such as reading a file. It gets a thread of its own."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from domain.errors import Cancelled
from domain.interruption import stop_when
from webapp.limits import Refused
from webapp.live.protocol import Task, TaskProgress
from webapp.live.worker.long_work import PROGRESS_SECONDS
from webapp.live.worker.run import Run
from webapp.problems import portable
from webapp.processes.pipe import Pipe, Reply
from webapp.storage import Content
from webapp.worlds.world import Command

Answer = TypeVar("Answer")


class TaskContext:
    """What a task can reach. Only one that was sent to a run has a world."""

    def __init__(self, task: Task, run: Run | None, pipe: Pipe) -> None:
        self.memory_left = task.memory_left
        self.is_cancelled = False
        self._task, self._run, self._pipe = task, run, pipe
        self._progress_due_at = 0.0

    def read(self, question: Callable[[Any], Answer]) -> Answer:
        """From the world, between two of its steps. Anything slow should be done afterwards."""
        return self.run.ask(question)

    def command(self, command: Command[Any]) -> None:
        self.run.command(command).result()

    def on_progress(self, share: float) -> None:
        if self.is_cancelled:
            raise Cancelled("Cancelled.")
        if (now := perf_counter()) >= self._progress_due_at:
            self._progress_due_at = now + PROGRESS_SECONDS
            self._pipe.send(TaskProgress(self._task.ticket, share))

    @property
    def run(self) -> Run:
        if self._run is None:
            raise Refused("This world has been put away.")
        return self._run

    def carry_out(self) -> None:
        ticket = self._task.ticket
        try:
            with stop_when(lambda: self.is_cancelled):
                answer = self._task.function(self, *self._task.arguments)
            self._pipe.send_bulky(Reply(ticket, answer))
        except Exception as error:
            self._pipe.send(Reply(ticket, error=portable(error)))


def content(context: TaskContext) -> Content:
    return context.read(lambda _: context.run.content())


def obey(context: TaskContext, command: Command[Any]) -> None:
    context.command(command)


def call(context: TaskContext, function: Callable[..., Answer], *arguments: Any) -> Answer:
    return function(*arguments)
