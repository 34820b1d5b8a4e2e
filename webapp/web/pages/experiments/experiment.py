"""An experiment: a sweep and the rows that it has finished, saved as they come."""

import json
from collections.abc import Iterator
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from domain.errors import InputError
from domain.ocean import MODEL_VERSION, Recording, Row, Scenario, Simulation, Sweep
from domain.ocean.scenario.classes import newest
from domain.ocean.scripting.species_file import SpeciesFile, files_of
from domain.ocean.sweeps.row import EXTINCT_AT, with_unplanned
from domain.ocean.sweeps.sweep import columns_of
from domain.progress import Progress
from webapp.jobs.stored import Needs, StoredJob
from webapp.memory import BYTES_OF_A_PROCESS
from webapp.storage import Content, StorageError
from webapp.web.context import services
from webapp.web.pages.experiments.creatures import Creatures
from webapp.web.pages.experiments.measures import measures_of
from webapp.web.pages.experiments.outcomes import Thumbnail, look_of
from webapp.web.species_watcher import species_code
from webapp.web.visitors import visitor
from webapp.worlds.ocean.starts import check_room
from webapp.worlds.world import Json

SIDES = ("width", "height")
# Rows of format 1 say nothing of single species, those of 2 have no measures, and those of 3 no
# totals of deaths.
VERSION = 4


@dataclass
class Experiment(StoredJob):
    kind = "experiments"

    plan: Json  # a Sweep as a dict, since making the Sweep checks its settings
    rows: list[Row] = field(default_factory=list)  # in the order that they finished
    model: int = MODEL_VERSION

    @classmethod
    def of(cls, sweep: Sweep) -> Self:
        experiment = cls(sweep.to_dict())
        experiment.sweep = sweep  # which would take a while to check again
        return experiment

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
        return self._encoder.content(self.rows)

    def needs(self) -> Needs:
        """A run needs the room of the largest ocean, and a process if it has Python species."""
        scenario = self.sweep.scenario
        code_of(scenario)
        sides = {key: max(values) for key, values in self.sweep.axes.items() if key in SIDES}
        largest = scenario.model_copy(update=sides)
        check_room(largest, services().memory.left(visitor()))
        size = Simulation.estimate_nbytes(largest)
        if scenario.file_classes:
            return Needs(size + BYTES_OF_A_PROCESS, holds_gil=True)
        return Needs(size)

    def missing_results(self, executor: Executor, progress: Progress) -> Iterator[Row]:
        return self.sweep.rows(executor, progress, skip=[row.index for row in self.rows])

    def with_results(self, results: list[Row]) -> Self:
        later = copy(self)  # which keeps all that is cached, the encoder too
        later.rows = [*self.rows, *results]
        return later

    def news(self, since: int | None) -> Json:
        """Give the new rows, and all the numbers on offer if those rows add to them."""
        new = self.rows[since or 0 :]
        news: Json = {"rows": [*map(self.for_the_page, new)]}
        if any(row.unplanned for row in new):
            news["measures"] = self.measures()
        return news

    def measures(self) -> list[Json]:
        scenario = Scenario.from_dict(self.plan["scenario"])
        planned = columns_of(scenario, dict(self.plan["axes"]))
        return measures_of(scenario, with_unplanned(planned, self.rows), planned)

    @cached_property
    def _encoder(self) -> "Encoder":
        return Encoder(self)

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


def code_of(scenario: Scenario) -> tuple[SpeciesFile, ...]:
    """Give the very versions that an experiment began with, as others would give other rows."""
    files, code = files_of(scenario.file_classes), species_code(services().runs)
    for python in scenario.file_classes:
        if all(file.hash != python.hash for file in files):
            if newest(python, code.classes):
                advice = "Put it back as it was, or run this as a new experiment."
                raise InputError(f"{python.file} has changed since this experiment. {advice}")
            if Recording(scenario).needs(python):
                raise InputError(code.lack_of(python))
    return files
