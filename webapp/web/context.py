"""What a running app is made of, and how a request reaches it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from flask import Flask, current_app

from webapp.classes.codes import CodeThrottle
from webapp.classes.onlooker import Onlooker
from webapp.jobs.queue import JobQueue
from webapp.jobs.stored import StoredJobs
from webapp.jobs.tickets import Tickets
from webapp.limits import Limits, Rate
from webapp.live.server.registry import Runs
from webapp.memory import MemoryLedger
from webapp.storage import Storage
from webapp.worlds.world import AnyWorld, Commands


@dataclass(frozen=True)
class Services:
    data_dir: Path
    shared: bool  # serving a network, where visitors are strangers to each other
    limits: Limits
    rate: Rate
    storage: Storage
    commands: Mapping[type[AnyWorld], Commands]
    memory: MemoryLedger
    runs: Runs
    jobs: JobQueue
    stored_jobs: StoredJobs
    tickets: Tickets
    onlooker: Onlooker
    code_throttle: CodeThrottle

    def close(self) -> None:
        """Stop all work, and save it. Worlds go first: a job may be slow to stop."""
        self.onlooker.close()
        self.runs.close()
        self.jobs.close()
        self.storage.close()


def services_of(app: Flask) -> Services:
    found: Services = app.extensions["tidelife"]
    return found


def services() -> Services:
    return services_of(current_app)
