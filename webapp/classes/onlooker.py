"""Looking at many worlds at once, without loading any or keeping any in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from webapp.classes.looks import Look, look_at_saved
from webapp.jobs.job import Asker, Job
from webapp.jobs.queue import JobQueue
from webapp.limits import Refused
from webapp.live import protocol
from webapp.live.server.registry import Runs
from webapp.storage import Item

SECONDS_TO_WAIT = 0.3
MOST_REMEMBERED = 2000


@dataclass
class _Looking:
    """The latest look of one kind at one world."""

    look: Look
    outcome: Future[Any]
    revision: int | None  # of the saved state that it is about, or None for a world in memory
    last_answer: Any = None

    def answer(self) -> Any:
        if self.outcome.done() and not self.outcome.exception():
            self.last_answer = self.outcome.result()
        return self.last_answer

    def must_repeat(self, look: Look, revision: int | None) -> bool:
        if not self.outcome.done():
            return False
        was_turned_away = isinstance(self.outcome.exception(), Refused)
        return revision is None or was_turned_away or (look, revision) != (self.look, self.revision)


class Onlooker:
    """A world in memory is asked in its worker. For any other, a job opens its saved state, once.

    A slow world holds up no other: its last answer stands in until the next has come.
    """

    def __init__(self, runs: Runs, jobs: JobQueue) -> None:
        self._runs, self._jobs = runs, jobs
        self._lookings: OrderedDict[tuple[str, type], _Looking] = OrderedDict()
        self._lock = threading.Lock()
        self._one_job_at_a_time = ThreadPoolExecutor(1, "onlooker")

    def close(self) -> None:
        self._one_job_at_a_time.shutdown(wait=False, cancel_futures=True)

    def look_at(self, worlds: Iterable[Item], look: Look, teacher: str) -> dict[str, Any]:
        """Give `look(world)` by each world's id, for those that have answered so far."""
        with self._lock:
            lookings = {world.id: self._looking_at(world, look, teacher) for world in worlds}
        wait([each.outcome for each in lookings.values()], SECONDS_TO_WAIT)
        answers = {key: each.answer() for key, each in lookings.items() if each.look == look}
        return {key: answer for key, answer in answers.items() if answer is not None}

    def _looking_at(self, world: Item, look: Look, teacher: str) -> _Looking:
        key, run = (world.id, type(look)), self._runs.in_memory(world)
        revision = None if run else world.revision
        looking = self._lookings.pop(key, None)
        if looking is None or looking.must_repeat(look, revision):
            if run:
                outcome = run.ask(protocol.Read, look, None)
            else:
                outcome = self._one_job_at_a_time.submit(self._ask_a_job, world, look, teacher)
            last = looking.answer() if looking and looking.look == look else None
            looking = _Looking(look, outcome, revision, last)
        self._lookings[key] = looking
        if len(self._lookings) > MOST_REMEMBERED:
            self._lookings.popitem(last=False)
        return looking

    def _ask_a_job(self, world: Item, look: Look, teacher: str) -> Any:
        kind, state = self._runs.kinds[world.kind], self._runs.storage.content(world).state
        work = Job(lambda job: job.call(look_at_saved, kind, state, look), Asker(teacher))
        return self._jobs.answer(work)
