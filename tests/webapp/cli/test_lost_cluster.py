"""A real Dask cluster on loopback, whose worker or scheduler is killed in the middle of a job."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from domain.errors import TidelifeError
from domain.game_of_life import SoupSearch
from tests.serving import PATIENCE, ROOT, until
from tests.webapp.experiments.test_routes import API, begun, rows_at_the_end, state
from webapp.cli.options import executor_for

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
WORKER = """
import asyncio, sys
from distributed import Worker
async def work():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "nthreads": 1}
    async with Worker(sys.argv[1], **options) as worker:
        print("ready", flush=True)
        await worker.finished()
asyncio.run(work())
"""
IMPATIENT_TIDELIFE = """
import sys
from webapp.cli import cluster, main
cluster.WORKERLESS_SECONDS = 0
sys.exit(main())
"""
LOSSES = {
    "worker": "The Dask cluster at {} has lost its last worker.",
    "scheduler": "The Dask scheduler at {} has stopped answering.",
}


class Processes(ExitStack):
    def python(self, *arguments, stderr=subprocess.DEVNULL):
        options = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True, "cwd": ROOT}
        process = self.enter_context(subprocess.Popen([sys.executable, *arguments], **options))
        self.callback(process.kill)
        return process

    def start_cluster(self, file, port="0"):
        options = [*LOCAL, "--port", port, "--scheduler-file", file]
        self.scheduler = self.python("-m", "distributed.cli.dask_scheduler", *options)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.start_worker()

    def start_worker(self, before=""):
        self.worker = self.python("-c", before + WORKER, self.address)
        assert self.worker.stdout.readline() == "ready\n"


@pytest.fixture
def cluster(tmp_path):
    with Processes() as processes:
        processes.start_cluster(tmp_path / "scheduler.json")
        yield processes


@pytest.mark.parametrize("victim", LOSSES)
def test_a_sweep_ends_with_one_line_and_keeps_its_rows(cluster, victim):
    plan = ["classroom", "--vary", "prey.lifespan=20,40", "--runs", "5000", "--steps", "50"]
    command = ["ocean", "sweep", *plan, "--scheduler", cluster.address]
    sweep = cluster.python("-c", IMPATIENT_TIDELIFE, *command, stderr=subprocess.PIPE)
    header, row = sweep.stdout.readline(), sweep.stdout.readline()
    getattr(cluster, victim).kill()
    told = sweep.communicate(timeout=PATIENCE)[1].strip()
    assert told == f"tidelife: {LOSSES[victim].format(cluster.address)}"
    assert sweep.returncode == 1
    assert row.count(",") == header.count(",") > 0


@pytest.mark.parametrize("victim", LOSSES)
def test_a_page_is_told_and_resumes_once_the_cluster_is_back(
    cluster, serve, monkeypatch, tmp_path, victim
):
    monkeypatch.setattr("webapp.cli.cluster.WORKERLESS_SECONDS", 0)
    with executor_for(cluster.address) as executor:
        visitor = serve(executor=executor).visitor()
        item_id = begun(visitor, runs=2500, steps=50)
        shown = until(lambda: state(visitor, item_id)["rows"])
        getattr(cluster, victim).kill()
        kept = rows_at_the_end(visitor, item_id)
        assert state(visitor, item_id)["job"]["problem"] == LOSSES[victim].format(cluster.address)
        assert state(visitor, item_id)["rows"][: len(shown)] == shown
        if victim == "worker":
            cluster.start_worker()
        else:
            cluster.start_cluster(tmp_path / "again.json", cluster.address.rpartition(":")[2])
        visitor.post(f"{API}/{item_id}/resume")
        until(lambda: len(state(visitor, item_id)["rows"]) > len(kept))
        visitor.post(f"{API}/{item_id}/cancel")
        rows_at_the_end(visitor, item_id)
        assert state(visitor, item_id)["job"]["problem"] is None


def test_a_frozen_scheduler_is_given_up(cluster, monkeypatch):
    monkeypatch.setattr("webapp.cli.cluster.ANSWER_SECONDS", 1)
    with executor_for(cluster.address) as executor:
        cluster.scheduler.send_signal(signal.SIGSTOP)
        with pytest.raises(TidelifeError, match="stopped answering"):
            executor.submit(abs, -1).result(PATIENCE)


def test_a_piece_that_kills_its_workers_is_told_in_words(monkeypatch, request):
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    with executor_for(request.getfixturevalue("cluster").address) as executor:
        with pytest.raises(ValueError, match="invalid literal"):
            executor.submit(int, "an error of the piece's own").result(PATIENCE)
        with pytest.raises(TidelifeError, match="keep dying"):
            executor.submit(os._exit, 1).result(PATIENCE)


def test_a_worker_with_other_sources_is_noticed_when_it_joins_later(cluster):
    with executor_for(cluster.address) as executor:
        assert executor.submit(abs, -1).result(PATIENCE) == 1
        first = cluster.worker
        cluster.start_worker("import domain.fingerprint as ours; ours.FINGERPRINT = 'other'")
        first.kill()
        with pytest.raises(TidelifeError, match="needs the very same version"):
            executor.submit(abs, -1).result(PATIENCE)


def test_a_soup_search_takes_its_rule_file_to_the_workers(cluster, tmp_path, monkeypatch):
    table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,0"
    (tmp_path / "Tidy.table").write_text(table)
    monkeypatch.setenv("TIDELIFE_RULES", str(tmp_path))  # after the worker has started
    with executor_for(cluster.address) as executor:
        assert next(SoupSearch("k", 1, "Tidy").batches(0, executor)).tally().soups == 1
