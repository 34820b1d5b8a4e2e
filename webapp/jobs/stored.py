"""Stored jobs, such as experiments: saved items that a background job adds to, and can resume.

Pages read only what has been saved, so they never show a result that could yet be lost.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from functools import lru_cache, partial
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from domain.errors import InputError
from domain.progress import Progress
from webapp.jobs.queue import JobQueue
from webapp.storage import REST_PER_SECOND_SAVING, Content, Item, NotFound, Storage

SAVE_SECONDS = 0.4


class Needs(NamedTuple):
    """What one piece of a stored job takes."""

    memory: int
    holds_gil: bool = False


class StoredJob(ABC):
    """A plan and its results so far, as a value that never changes."""

    kind: ClassVar[str]  # as in its URL

    @classmethod
    @abstractmethod
    def from_bytes(cls, state: bytes) -> Self: ...

    @abstractmethod
    def content(self) -> Content: ...

    @abstractmethod
    def needs(self) -> Needs:
        """Tell what a piece takes, or refuse if the job cannot be run on this server now."""

    @abstractmethod
    def missing_results(self, executor: Executor, progress: Progress) -> Iterator[Any]:
        """Compute the results that it lacks, one by one."""

    @abstractmethod
    def with_results(self, results: list[Any]) -> Self: ...

    def with_refusal(self, error: InputError) -> Self:
        """Note why it can go no further, or else raise the error, to be tried again on Resume."""
        raise error

    @abstractmethod
    def news(self, since: int | None) -> dict[str, Any]:
        """Give what its page needs, if that has `since` results already."""


Kind = TypeVar("Kind", bound=StoredJob)


class StoredJobs:
    def __init__(self, storage: Storage, queue: JobQueue) -> None:
        self._storage, self._queue = storage, queue
        self._under_way: dict[str, Any] = {}  # each as it was last saved
        self._read = lru_cache(4)(self._read_revision)  # however many pages are polling

    def load(self, kind: type[Kind], item_id: str) -> tuple[Item, Kind]:
        under_way = self._under_way.get(item_id)  # first: if it has ended, the item is its last
        item = self._storage.item(item_id)
        if item.kind != kind.kind or item.handout:
            raise NotFound
        saved: Kind = under_way or self._read(kind, item)
        return item, saved

    def create(self, new: StoredJob, owner: str, name: str) -> Item:
        """Save a job and start it. If it cannot start, nothing is saved."""
        needs = new.needs()
        self._queue.check_room_in_background(owner)
        item = self._storage.create(new.kind, owner, name, new.content())
        self._queue.start(item.id, owner, partial(self._run, type(new), item.id), *needs)
        return item

    def resume(self, kind: type[StoredJob], item_id: str) -> None:
        item, saved = self.load(kind, item_id)
        self._queue.start(item.id, item.owner, partial(self._run, kind, item.id), *saved.needs())

    def _read_revision(self, kind: type[StoredJob], item: Item) -> Any:
        return kind.from_bytes(self._storage.content(item).state)

    def _run(
        self, kind: type[StoredJob], item_id: str, executor: Executor, progress: Progress
    ) -> None:
        """Collect results on another thread, and save those that have come, now and again."""
        item, saved = self.load(kind, item_id)
        self._under_way[item_id] = saved
        unsaved: list[Any] = []
        pause, has_ended = SAVE_SECONDS, False
        with ThreadPoolExecutor(1) as collector:
            collecting = collector.submit(_collect, saved, unsaved, executor, progress)
            try:
                while not has_ended:
                    has_ended = bool(wait([collecting], pause).done)
                    if count := len(unsaved):
                        began = time.monotonic()
                        saved = saved.with_results(unsaved[:count])
                        item = self._storage.save(item, saved.content())
                        self._under_way[item_id] = saved
                        del unsaved[:count]  # the collector may have added more meanwhile
                        rest = REST_PER_SECOND_SAVING * (time.monotonic() - began)
                        pause = max(SAVE_SECONDS, rest)
                collecting.result()
            except InputError as error:
                self._storage.save(item, saved.with_refusal(error).content())
            finally:
                progress.cancel.set()  # results that cannot be saved are not worth computing
                del self._under_way[item_id]
                del collecting  # or it and its error's traceback would keep each other in memory


def _collect(job: StoredJob, results: list[Any], executor: Executor, progress: Progress) -> None:
    for result in job.missing_results(executor, progress):
        results.append(result)
