"""Whose turn it is, with jobs that do nothing but wait to be let go."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from domain.errors import Cancelled
from domain.jobs import as_finished
from tests.serving import ThreadSpawner, until
from webapp.jobs import queue as module
from webapp.jobs.job import Asker, Job, Length
from webapp.jobs.queue import JobQueue
from webapp.limits import MB, Limits, Refused
from webapp.memory import MemoryLedger


class Line:
    """A queue, and the names of the jobs that it has started."""

    def __init__(self, **limits):
        limits = Limits(**limits)
        self.queue = JobQueue(limits, MemoryLedger(limits), ThreadSpawner(), cluster=None)
        self.started, self._gates, self._askers = [], {}, ThreadPoolExecutor(64)

    def ask(self, name, visitor=None, is_guest=False, **fields):
        gate, joined = self._gates.setdefault(name, threading.Event()), threading.Event()

        def work(job):
            self.started.append(name)
            until(lambda: job.progress.cancel.check() or gate.is_set())
            return name

        job = Job(work, Asker(visitor or name, is_guest), **fields)
        answer = self._askers.submit(self.queue.answer, job, lambda it: it.waiters and joined.set())
        until(lambda: joined.is_set() or answer.done())
        return answer

    def let_go(self, name):
        self._gates[name].set()

    def starts(self, *names):
        until(lambda: len(self.started) >= len(names))
        assert self.started == [*names]

    def close(self):
        self.queue.close()
        self._askers.shutdown()


@pytest.fixture(autouse=True)
def every_job_is_old(monkeypatch):
    monkeypatch.setattr(module, "YOUNG_SECONDS", 0)


def test_an_owner_goes_before_guests_and_a_short_job_before_a_long_one():
    with closing(Line(jobs=1)) as line:
        line.ask("first")
        line.starts("first")
        line.ask("guest", is_guest=True)
        line.ask("long", length=Length.LONG)
        line.ask("short")
        for name in "first", "short", "long":
            line.let_go(name)
        line.starts("first", "short", "long", "guest")


def test_guests_and_long_jobs_leave_a_place_for_an_owners_short_job():
    with closing(Line(jobs=6)) as line:
        for count, name in enumerate("abcde", 1):
            line.ask(name, is_guest=True)
            line.starts(*"abc"[:count])
        for name in "fgh":
            line.ask(name, length=Length.LONG)
            line.starts(*"abcf")
        line.ask("paste")
        line.starts(*"abcf", "paste")


def test_a_visitors_jobs_wait_their_turn_and_only_a_flood_is_refused():
    with closing(Line(jobs_each=1, waiting_each=2)) as line:
        line.ask("a", "ann")
        line.starts("a")
        second, _, flood = (line.ask(name, "ann") for name in "bcd")
        with pytest.raises(Refused, match="2 jobs waiting"):
            flood.result()
        line.ask("bob")
        line.starts("a", "bob")
        line.let_go("a"), line.let_go("b")
        assert second.result() == "b"


def test_equal_questions_that_wait_share_one_answer():
    with closing(Line()) as line:
        line.ask("earlier", key="what is it")
        line.starts("earlier")
        answers = [line.ask(f"pupil {n}", key="what is it") for n in range(30)]
        line.let_go("earlier"), line.let_go("pupil 0")
        assert {answer.result() for answer in answers} == {"pupil 0"}
        assert line.started == ["earlier", "pupil 0"]


def test_an_owner_does_not_wait_for_a_guest_who_asked_the_same_earlier():
    with closing(Line()) as line:
        line.ask("guest", is_guest=True, key="every step")
        line.starts("guest")
        line.ask("owner", key="every step")
        line.starts("guest", "owner")


def test_guests_who_fill_the_queue_do_not_get_an_owner_refused():
    with closing(Line(jobs=2, waiting=2)) as line:
        line.ask("a", is_guest=True)
        line.starts("a")
        *_, flood = (line.ask(name, is_guest=True) for name in "bcd")
        with pytest.raises(Refused, match="2 jobs waiting"):
            flood.result()
        paste = line.ask("paste")
        line.let_go("paste")
        assert paste.result() == "paste"


def test_a_job_waits_for_memory_and_an_owner_takes_a_guests():
    with closing(Line(memory_mb=100)) as line:
        guest = line.ask("guest", is_guest=True, least_memory=60 * MB)
        line.starts("guest")
        line.ask("owner", least_memory=60 * MB)
        line.starts("guest", "owner")
        line.let_go("owner"), line.let_go("guest")
        assert (guest.result(), line.started) == ("guest", ["guest", "owner", "guest"])
        with pytest.raises(Refused, match="more than the 100 MB"):
            line.ask("huge", least_memory=101 * MB).result()


def test_deleting_a_world_ends_its_jobs_whether_they_run_or_wait():
    with closing(Line(jobs=1)) as line:
        answers = [line.ask(name, item_id="world") for name in "ab"]
        line.queue.cancel_all_about("world")
        assert [type(answer.exception()) for answer in answers] == [Cancelled, Cancelled]


def test_background_jobs_are_limited_joined_and_cancelled():
    def endless(executor, progress):
        [*as_finished(_wait_for_cancel, range(1000), progress=progress)]

    with closing(Line(jobs_each=1)) as line:
        job = line.queue.start("search", "ann", endless)
        assert line.queue.start("search", "bob", endless) is job
        with pytest.raises(Refused, match="1 jobs at once"):
            line.queue.start("sweep", "ann", endless)
        line.ask("question", "ann")
        line.starts("question")
        job.cancel()
        until(job.outcome.done)
        assert (job.status()["running"], job.problem) == (False, None)
        failing = line.queue.start("sweep", "ann", lambda *_: 1 / 0)
        assert "ZeroDivisionError" in until(lambda: failing.problem)


def _wait_for_cancel(piece, cancel):
    until(lambda: cancel.raised[0])
