"""The censuses that a server has at hand, and the searches that make them."""

import threading
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path

from domain.errors import InputError
from domain.progress import Progress
from domain.still_lifes import LARGEST, LARGEST_MIRRORED, Census, cached_census, census
from webapp.jobs.job import Job
from webapp.jobs.queue import CORES, JobQueue
from webapp.worlds.messages import Message

SIZES = range(1, LARGEST_MIRRORED + 1)  # past LARGEST, only the mirrored figures
SMALL_SIZES = range(1, 17)  # one short search finds them all, and they stay in memory
CHARTED_SIZES = range(SMALL_SIZES.stop, 27)  # that search goes on to their mirrored figures
LARGE_CENSUSES_KEPT = 2
SELECTIONS_KEPT = 4
CORE_SECONDS_AT_16, COST_OF_A_CELL = 0.2, 2.5  # roughly: only to warn of a long wait
CORE_SECONDS_AT_32, COST_OF_A_MIRRORED_CELL = 5, 1.6

Counts = dict[str, dict[str, int]]


class Filters(Message):
    kind: str | None = None
    family: str | None = None
    symmetry: str | None = None
    text: str = ""


class CensusCache:
    def __init__(self, folder: Path, jobs: JobQueue) -> None:
        self._folder, self._jobs = folder, jobs
        self._censuses: dict[int, Census] = {}  # the one used last comes last
        self._counts: dict[int, Counts] = {}
        self._mirrored_counts: dict[int, dict[str, int]] = {}
        self._lock = threading.RLock()
        self.select = lru_cache(SELECTIONS_KEPT)(self._select)

    def census(self, cells: int) -> Census | None:
        """Give a census from memory or from the disk, where the command line may have put it."""
        with self._lock:
            found = self._censuses.get(cells)
            if found is None:
                found = cached_census(cells, self._folder, mirrored=cells > LARGEST)
            if found is not None:
                self._keep(found)
            return found

    def counts(self) -> dict[int, Counts]:
        """Give the counts of every size that has been searched."""
        for cells in set(SIZES).difference(self._counts):
            self.census(cells)
        return dict(sorted(self._counts.items()))

    def mirrored_counts(self) -> dict[int, dict[str, int]]:
        """Count the strict still lifes by symmetry, at every size that any search has covered."""
        for cells in set(CHARTED_SIZES).difference(self._mirrored_counts):
            if (found := cached_census(cells, self._folder, mirrored=True)) is not None:
                self._mirrored_counts[cells] = found.counts()["strict"]
        known = {cells: counts["strict"] for cells, counts in self.counts().items()}
        return dict(sorted((self._mirrored_counts | known).items()))

    def is_ready(self, cells: int) -> bool:
        return self.census(cells) is not None

    def job(self, cells: int) -> Job | None:
        return self._jobs.get(_key(cells))

    def search(self, cells: int, owner: str) -> None:
        """Start the search, unless it is done or someone else has started it."""
        is_charted = cells not in SMALL_SIZES or CHARTED_SIZES[-1] in self.mirrored_counts()
        if not (is_charted and all(map(self.is_ready, _searched_with(cells)))):
            work = self._search_small if cells in SMALL_SIZES else partial(self._search, cells)
            self._jobs.start(_key(cells), owner, work)

    def _search(self, cells: int, executor: Executor, progress: Progress) -> None:
        self._keep(census(cells, self._folder, executor, progress, mirrored=cells > LARGEST))

    def _search_small(self, executor: Executor, progress: Progress) -> None:
        progress.total = len(SMALL_SIZES)
        for cells in SMALL_SIZES:
            self._search(cells, executor, Progress(cancel=progress.cancel))
            progress.done += 1
        for cells in CHARTED_SIZES:
            census(cells, self._folder, executor, Progress(cancel=progress.cancel), mirrored=True)

    def _select(self, cells: int, filters: Filters) -> Census:
        if (found := self.census(cells)) is None:
            raise InputError(f"The still lifes of {cells} cells have not been searched yet.")
        return found.where(**filters.model_dump())

    def _keep(self, found: Census) -> None:
        with self._lock:
            if self._censuses.pop(found.cells, None) is None:
                self._counts[found.cells] = found.counts()
            self._censuses[found.cells] = found
            large = [cells for cells in self._censuses if cells not in SMALL_SIZES]
            for cells in large[:-LARGE_CENSUSES_KEPT]:
                del self._censuses[cells]


def expected_seconds(cells: int) -> float:
    if cells > LARGEST:
        return CORE_SECONDS_AT_32 * COST_OF_A_MIRRORED_CELL ** (cells - 32) / CORES
    return CORE_SECONDS_AT_16 * COST_OF_A_CELL ** (cells - 16) / CORES


def _searched_with(cells: int) -> range:
    return SMALL_SIZES if cells in SMALL_SIZES else range(cells, cells + 1)


def _key(cells: int) -> str:
    return f"still lifes up to {_searched_with(cells)[-1]}"
