"""An experiment: a sweep and the rows that it has finished, saved as they come."""

import json
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

from domain.jobs import Progress
from domain.ocean import MODEL_VERSION, Recording, Row, Sweep
from domain.ocean.analysis.row import EXTINCT_AT
from webapp.live.worker.autosave import REST_PER_SECOND_SAVING
from webapp.storage import Content, Item, NotFound, Storage, StorageError
from webapp.web.pages.experiments.creatures import Creatures
from webapp.web.pages.experiments.outcomes import Thumbnail, look_of
from webapp.worlds.world import Json

KIND = "experiments"
VERSION = 3  # rows of format 1 say nothing of single species, and those of 2 have no measures
SAVE_SECONDS = 0.4  # pages read what is saved, so they never show a row that could yet be lost


@dataclass
class Experiment:
    plan: Json  # a Sweep as a dict, since making the Sweep checks its settings
    rows: list[Row] = field(default_factory=list)  # in the order that they finished
    model: int = MODEL_VERSION

    @classmethod
    def from_bytes(cls, state: bytes) -> Self:
        try:
            saved = json.loads(state)
            if saved["version"] > VERSION or saved["model"] > MODEL_VERSION:
                raise StorageError("This experiment was saved by a newer Tidelife. Upgrade first.")
            experiment = cls(saved["sweep"], [Row(**row) for row in saved["rows"]], saved["model"])
            if saved["version"] == 1:
                experiment.rows = list(map(experiment.creatures.completed, experiment.rows))
            return experiment
        except (ValueError, LookupError, TypeError) as error:
            raise StorageError("This experiment is damaged, and has been left as it is.") from error

    def content(self) -> Content:
        return Encoder(self).content(self.rows)

    @cached_property
    def creatures(self) -> Creatures:
        return Creatures(self.plan["scenario"])

    def for_the_page(self, row: Row) -> Json:
        look, missing = look_of(row, self.creatures), self.creatures.missing_groups(row)
        ends = {EXTINCT_AT.format(name): step for name, step in row.extinct_at.items()}
        return vars(row) | {"numbers": row.measures | ends, "look": look, "missing_groups": missing}

    def recording(self, index: int) -> Recording:
        """One run, to the step at which it ended. An unfinished one has the plan's length."""
        # What the notes say of the base may not be true of this setting.
        scenario = self.sweep.scenario_of(index).with_setting("notes", None)
        steps = next((row.steps for row in self.rows if row.index == index), self.sweep.steps)
        return Recording(scenario, scenario.seed, steps)

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep.from_dict(self.plan)


class Encoder:
    """Makes an experiment's content again and again, working only on the rows that are new."""

    def __init__(self, experiment: Experiment) -> None:
        head = {"version": VERSION, "model": experiment.model, "sweep": experiment.plan}
        self._head = json.dumps(head | {"rows": []}).encode().removesuffix(b"]}")
        self._rows: list[bytes] = []
        self._thumbnail = Thumbnail(experiment.plan["axes"], experiment.creatures)

    def content(self, rows: list[Row]) -> Content:
        """`rows` begins with those of the call before."""
        new = rows[len(self._rows) :]
        self._rows += [json.dumps(vars(row)).encode() for row in new]
        self._thumbnail.add(new)
        state = b"".join([self._head, b", ".join(self._rows), b"]}"])
        return Content(thumbnail=self._thumbnail.png(), state=state)


# Each with the rows of its last save, so that polling pages need not read it all back.
_under_way: dict[tuple[Storage, str], Experiment] = {}


def stored(storage: Storage, item_id: str) -> tuple[Item, Experiment]:
    under_way = _under_way.get((storage, item_id))  # first: if it has ended, the item is its last
    item = storage.item(item_id)
    if item.kind != KIND or item.handout:
        raise NotFound
    return item, under_way or _read(storage, item)


@lru_cache(4)
def _read(storage: Storage, item: Item) -> Experiment:
    """Once for each revision, however many pages are polling."""
    return Experiment.from_bytes(storage.content(item).state)


def carry_on(storage: Storage, item_id: str, executor: Executor, progress: Progress) -> None:
    """Run what is left of a stored experiment, and save it as it goes."""
    item, shared = stored(storage, item_id)
    experiment = _under_way[storage, item_id] = copy(shared)
    try:
        # Given a name here, the future would be in a cycle with the traceback of its own error.
        _run_and_save(storage, item, experiment, executor, progress).result()
    finally:
        del _under_way[storage, item_id]


def _run_and_save(
    storage: Storage, item: Item, experiment: Experiment, executor: Executor, progress: Progress
) -> Future[None]:
    """Returns the collecting of the rows, which has ended, well or not."""
    rows, encoder = list(experiment.rows), Encoder(experiment)
    pause, ended = SAVE_SECONDS, False
    with ThreadPoolExecutor(1) as collector:
        collecting = collector.submit(_collect, experiment.sweep, rows, executor, progress)
        try:
            while not ended:
                ended = bool(wait([collecting], pause).done)
                if len(rows) > len(experiment.rows):
                    finished, start = list(rows), time.monotonic()
                    item = storage.save(item, encoder.content(finished))
                    experiment.rows = finished
                    pause = max(SAVE_SECONDS, REST_PER_SECOND_SAVING * (time.monotonic() - start))
        finally:
            progress.cancel.set()  # rows that cannot be saved are not worth computing
    return collecting


def _collect(sweep: Sweep, rows: list[Row], executor: Executor, progress: Progress) -> None:
    """Add the rows that are missing."""
    for row in sweep.rows(executor, progress, skip=[row.index for row in rows]):
        rows.append(row)
