"""Jobs in real processes: their memory is measured, and they are killed."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from domain.errors import Cancelled
from tests.serving import until
from tests.species_files import written
from tests.webapp.jobs import work
from webapp.jobs import tickets
from webapp.jobs.job import Asker, Job
from webapp.jobs.queue import JobQueue
from webapp.limits import Limits, Refused
from webapp.memory import MemoryLedger
from webapp.problems import InternalError
from webapp.processes.spawn import Spawner
from webapp.web.asking import LOST_TOUCH

ENDLESS_CLIP = "clip.gif?first=0&last=100000000&every=1000000"


@pytest.fixture(scope="module")
def queue():
    limits = Limits(memory_mb=160)
    with closing(JobQueue(limits, MemoryLedger(limits), Spawner(), cluster=None)) as queue:
        yield queue


def job_of(function, *arguments):
    return Job(lambda job: job.call(function, *arguments), Asker("ann"))


def test_a_process_has_a_low_priority_and_is_used_again(queue):
    pid = queue.answer(job_of(work.own_pid))
    assert psutil.Process(pid).nice() > psutil.Process().nice()
    assert queue.answer(job_of(work.own_pid)) == pid


def test_jobs_that_do_not_fit_together_take_turns(queue):
    with ThreadPoolExecutor(2) as askers:
        assert [*askers.map(queue.answer, [job_of(work.grow, 120) for _ in "ab"])] == [120, 120]


@pytest.mark.parametrize("hog", [(work.grow, 4000), (work.grow_in_a_child,)])
def test_a_job_that_outgrows_the_limit_is_killed_with_its_children(queue, hog):
    with pytest.raises(Refused, match="160 MB"):
        queue.answer(job_of(*hog))
    children = psutil.Process().children(recursive=True)
    assert not [each for each in children if each.is_running() and "2**28" in str(_line_of(each))]


def _line_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_a_job_that_ignores_its_cancelling_is_killed(queue):
    def leave_once_it_runs(job):
        if job.progress.done:
            raise Cancelled

    pid, deaf = queue.answer(job_of(work.own_pid)), job_of(work.never_listen)
    with pytest.raises(Cancelled):
        queue.answer(deaf, leave_once_it_runs)
    until(deaf.outcome.done)
    assert not psutil.pid_exists(pid)


def test_a_job_whose_process_dies_is_answered(queue):
    with pytest.raises(InternalError, match="stopped unexpectedly"):
        queue.answer(job_of(work.crash))


def jobs_of(server):
    return server.services.jobs._all()


def test_a_clip_ends_when_its_connection_drops(server):
    tab = server.visitor().open("/ocean")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        request = f"GET /api/worlds/{tab.id}/{ENDLESS_CLIP} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        connection.sendall(request.encode())
        until(lambda: any(job.progress.total for job in jobs_of(server)))
    until(lambda: not jobs_of(server))


@pytest.mark.parametrize(
    ("end", "words"),
    [("the page falls silent", LOST_TOUCH), ("the world is deleted", "Cancelled.")],
)
def test_a_clip_ends_when(server, monkeypatch, end, words):
    owner, watcher = server.visitor(), server.visitor()
    tab = owner.open("/ocean")
    watcher.get("/")
    with ThreadPoolExecutor(1) as browser:
        asking = browser.submit(watcher.get, f"/api/worlds/{tab.id}/{ENDLESS_CLIP}&job=mine")
        until(lambda: watcher.get("/api/jobs/mine").json()["total"])
        if end == "the world is deleted":
            owner.post(f"/api/items/{tab.id}/delete")
        else:
            monkeypatch.setattr(tickets, "SILENT_SECONDS", 0)
        assert asking.result().json() == {"message": words}
    until(lambda: not jobs_of(server))


def test_a_clip_ends_when_its_page_is_gone_before_the_first_poll(server, monkeypatch):
    monkeypatch.setattr(tickets, "SILENT_SECONDS", 0.1)
    tab = (visitor := server.visitor()).open("/ocean")
    answer = visitor.get(f"/api/worlds/{tab.id}/{ENDLESS_CLIP}&job=mine")
    assert answer.json() == {"message": LOST_TOUCH}
    until(lambda: not jobs_of(server))


def test_a_clip_never_changes_the_live_world(serve, tmp_path):
    (tmp_path / "counter.py").write_text("turns = 0")
    code = """
        import counter
        from tidelife import Prey
        class Cod(Prey):
            def live(self):
                counter.turns += 1
                if counter.turns > 4 * 600:
                    self.die()
    """
    server = serve(spawner=Spawner(), species=[written(tmp_path, code)])
    tab = (visitor := server.visitor()).open("/lessons/writing-a-species")
    visitor.post(f"/api/ocean/{tab.id}/open", "[species.cod]\ncount = 600").raise_for_status()
    assert server.visitor().get(f"/api/worlds/{tab.id}/clip.gif?first=0&last=9").ok
    assert tab.do("step")["status"]["populations"] == {"cod": 600}
