"""The server's watch on the species files of its command line. It never runs them itself."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from domain.errors import Cancelled, InputError
from domain.ocean import SpeciesError
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import SpeciesFile
from webapp.jobs.job import Asker, Job
from webapp.jobs.queue import JobQueue
from webapp.limits import Refused
from webapp.live.server.registry import Runs
from webapp.problems import InternalError
from webapp.worlds.ocean.jobs import load_code
from webapp.worlds.ocean.world import OceanWorld

POLL_SECONDS = 0.15

Reading = tuple[SpeciesFile, ...] | str  # or why they cannot be read


class SpeciesWatcher:
    def __init__(self, paths: Sequence[Path], runs: Runs, jobs: JobQueue) -> None:
        self._paths, self._runs, self._jobs, self._code = paths, runs, jobs, SpeciesCode()
        self._has_started = False

    def start(self) -> None:
        """Raises if the files do not load."""
        self._take(first := self._read())
        if self._code.problem:
            raise self._code.problem
        self._has_started = True
        threading.Thread(target=self._watch, args=[first], name="species", daemon=True).start()

    def _watch(self, taken: Reading) -> None:
        """An editor may empty or remove a file as it saves, so a change must be seen twice."""
        last = taken
        while not self._runs.closed.wait(POLL_SECONDS):
            if (reading := self._read()) == last != taken:
                with suppress(Cancelled):
                    self._take(reading)
                    taken = reading
            last = reading

    def _read(self) -> Reading:
        try:
            return tuple(map(SpeciesFile.read, self._paths))
        except OSError as error:
            return f"{Path(error.filename).name}: {error.strerror}"
        except InputError as error:
            return str(error)

    def _take(self, reading: Reading) -> None:
        """After a failure, the last version that loaded stays."""
        loaded = SpeciesError(reading) if isinstance(reading, str) else self._load(reading)
        if isinstance(loaded, SpeciesError):
            loaded = replace(self._code, problem=loaded)
        self._code = loaded
        self._code.register()
        self._runs.give_code(OceanWorld.kind, self._code)

    def _load(self, files: tuple[SpeciesFile, ...]) -> SpeciesCode | SpeciesError:
        def stop_if_outdated(job: Job) -> None:
            if self._has_started and self._read() != files:
                raise Cancelled("It has been saved again.")

        job = Job(lambda job: job.call(load_code, files), Asker("the server"))
        try:
            loaded: SpeciesCode | SpeciesError = self._jobs.answer(job, stop_if_outdated)
            return loaded
        except (InternalError, Refused):
            names = " or ".join(file.path.name for file in files)
            return SpeciesError(f"{names} got stuck, or ended the process, while it was loading")


def species_code(runs: Runs) -> SpeciesCode:
    code: SpeciesCode = runs.code.get(OceanWorld.kind, SpeciesCode())
    return code
