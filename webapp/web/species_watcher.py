"""The server's watch on the species files of its command line. It never runs them itself."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from domain.errors import Cancelled, InputError
from domain.ocean import SpeciesError
from domain.ocean.scripting.species_code import LoadedFile, SpeciesCode, files_in, read_file
from domain.ocean.scripting.species_file import SpeciesFile
from webapp.jobs.job import Asker, Job
from webapp.jobs.queue import JobQueue
from webapp.limits import Refused
from webapp.live.server.registry import Runs
from webapp.problems import InternalError
from webapp.worlds.ocean.jobs import load_file
from webapp.worlds.ocean.world import OceanWorld

POLL_SECONDS = 0.15

Reading = SpeciesFile | str  # or why it cannot be read
Readings = dict[Path, Reading]


class SpeciesWatcher:
    def __init__(self, paths: Sequence[Path], runs: Runs, jobs: JobQueue) -> None:
        """Watch these files, and the files in these folders."""
        self._paths, self._runs, self._jobs = [*paths], runs, jobs
        self._taken: Readings = {}
        self._loaded: dict[Path, LoadedFile] = {}
        self._has_started = False

    def start(self) -> None:
        """Load the files and begin to watch them. Raise unless at least one loads."""
        code = self._take({path: read_file(path) for path in files_in(self._paths)})
        code.check_any_loads(self._paths)
        self._has_started = True
        threading.Thread(target=self._watch, name="species", daemon=True).start()

    def _watch(self) -> None:
        """Take a change once it has been seen twice, as an editor may empty a file to save it."""
        last = self._taken
        while not self._runs.closed.wait(POLL_SECONDS):
            with suppress(Cancelled, InputError, OSError):  # saved again, or a folder is amiss
                seen_before, last = last, {path: read_file(path) for path in files_in(self._paths)}
                if seen_before == last != self._taken:
                    self._take(last)

    def _take(self, readings: Readings) -> SpeciesCode:
        """Load the files that have changed, and give them all to the oceans."""
        self._loaded = {
            path: self._loaded[path]
            if reading == self._taken.get(path)
            else self._load(path, reading)
            for path, reading in readings.items()
        }
        self._taken = readings
        code = SpeciesCode.of(self._loaded.values(), self._paths)
        code.register()
        self._runs.give_code(OceanWorld.kind, code)
        return code

    def _load(self, path: Path, reading: Reading) -> LoadedFile:
        """Load one file. After a failure, the last version that loaded stays."""
        if isinstance(reading, str):
            loaded = LoadedFile(path, problem=SpeciesError(reading))
        else:
            loaded = self._load_in_a_job(reading)
        if loaded.problem and (last := self._loaded.get(path)) and last.version:
            problem = SpeciesError(str(loaded.problem), loaded.problem.frames)
            loaded = replace(last, problem=problem)
        return loaded

    def _load_in_a_job(self, file: SpeciesFile) -> LoadedFile:
        def stop_if_outdated(job: Job) -> None:
            if self._has_started and read_file(file.path) != file:
                raise Cancelled("It has been saved again.")

        job = Job(lambda job: job.call(load_file, file), Asker("the server"))
        try:
            loaded: LoadedFile = self._jobs.answer(job, stop_if_outdated)
            return loaded
        except (InternalError, Refused):
            words = f"{file.path.name} got stuck, or ended the process, while it was loading"
            return LoadedFile(file.path, problem=SpeciesError(words))


def species_code(runs: Runs) -> SpeciesCode:
    code: SpeciesCode = runs.code.get(OceanWorld.kind, SpeciesCode())
    return code
