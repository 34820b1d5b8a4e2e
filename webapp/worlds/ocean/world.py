"""An ocean as a page has it: with a chart, a verdict, and undo."""

from collections.abc import Hashable, Iterable
from dataclasses import asdict
from functools import cached_property, partial
from typing import Self

from PIL.Image import Image

from domain.errors import InputError
from domain.ocean import (
    DEFAULT_PRESET,
    Change,
    CodeError,
    Paint,
    Recording,
    Scenario,
    SetCode,
    SetParameter,
    Simulation,
    SpeciesError,
)
from domain.ocean.analysis.columns import PLANKTON
from domain.ocean.run.defaults import Defaults, defaults_after, defaults_of
from domain.ocean.scenario import maps
from domain.ocean.scripting.species_code import SpeciesCode
from domain.progress import OnProgress
from webapp.jobs.warm_ups import WarmUp
from webapp.limits import Refused
from webapp.memory import LEAST_MEMORY
from webapp.problems import user_message
from webapp.worlds.ocean import pictures, saving
from webapp.worlds.ocean.chart import END_OF_RUN, OceanChart
from webapp.worlds.ocean.description import (
    describe,
    describe_fit,
    describe_measures,
    what_is_missing,
)
from webapp.worlds.ocean.motion import Motion, liveliest_place
from webapp.worlds.ocean.own_code import may_hold_code, warm_up_sandbox
from webapp.worlds.ocean.pictures import OceanView
from webapp.worlds.ocean.printout import Printout
from webapp.worlds.ocean.python_species import SpeciesUpdater
from webapp.worlds.ocean.replay import OceanReplay
from webapp.worlds.ocean.starts import check_room, preset
from webapp.worlds.ocean.undo import OceanSnapshot, changed, notices_of, undo_label, without_removal
from webapp.worlds.series import Series
from webapp.worlds.world import THUMBNAIL_SIZE, Json, Picture, Table, World

RELOADING = "the reloading of a species file"
STEPS_A_VERDICT = 50
STEPS_IN_SIGHT = 1000  # on the chart of the recent past


class OceanWorld(World[OceanView, OceanSnapshot]):
    kind, title, default_speed = "ocean", "Ocean", 20
    first_sight_speed = 2  # slow enough to follow one shark
    view_type = OceanView
    first_kernels = "domain.ocean.model.kernel", "domain.ocean.model.neighbourhood"

    simulation: Simulation
    _chart: OceanChart

    def __init__(self, memory_cap: int, simulation: Simulation | None = None) -> None:
        super().__init__(memory_cap)
        self.python = SpeciesUpdater()
        self.printout = Printout()
        self._motion = Motion()
        self._refused_code: Json | None = None
        self._edition = 0  # objects' ids mean something within one edition only
        simulation = simulation or Simulation(preset(DEFAULT_PRESET))
        self._adopt(simulation, OceanChart.starting(simulation), defaults_of(simulation.origin))

    @classmethod
    def opened(cls, state: bytes, memory_cap: int, code: SpeciesCode | None) -> Self:
        python = SpeciesUpdater(code)
        if state:
            world = cls.from_bytes(state, memory_cap)
        else:
            world = cls(memory_cap, python.first_ocean())
        python.hold_if_unfit(world.simulation)
        world.python = python
        world._refresh(python.failure)
        return world

    @classmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self:
        saved = saving.from_bytes(state)
        world = cls(memory_cap, Simulation(Scenario(width=1, height=1)))
        world._adopt(*saved)
        return world

    def to_bytes(self) -> bytes:
        return saving.to_bytes(self.simulation, self._chart, self._first_defaults)

    @classmethod
    def warm_up(cls) -> None:
        simulation = Simulation(preset("classroom"), seed=0)
        simulation.apply(SetParameter(key="plankton.regrow_after", value=1))
        simulation.apply(Paint(species="stone", cells=((0, 0),)))
        Simulation.from_bytes(simulation.to_bytes()).advance()

    @classmethod
    def warm_up_stepping(cls) -> None:
        Simulation(Scenario(width=1, height=1, species={}), seed=0).advance()

    @classmethod
    def warm_ups_for(cls, state: bytes) -> list[WarmUp]:
        return [warm_up_sandbox] if may_hold_code(state) else []

    @property
    def time(self) -> int:
        return self.simulation.step

    @property
    def series(self) -> Series:
        return self._chart.series

    @property
    def defaults(self) -> Defaults:
        """Return what Restore defaults goes back to, under the present names of the species."""
        log, made = self.simulation.paged_log, self.simulation.changes_made
        changes = (log[nth].change for nth in self._chart.index.species_changes if nth < made)
        return defaults_after(self._first_defaults, changes)

    @property
    def memory_used(self) -> int:
        parts = self.simulation, self.series, self.undo_stack, self._motion
        return sum(part.nbytes for part in parts)

    # ----- Time -----

    def advance(self, steps: int, on_progress: OnProgress) -> bool:
        if self.python.holds:
            return False
        self._update_classes()
        if (end := self._chart.end) and self.time < end:
            steps = min(steps, end - self.time)
        may_fail = steps > 1 and self.simulation.scenario.all_classes and self.simulation.batch == 1
        may_grow_large = self._may_grow_large or self.simulation.scenario.code
        if may_fail or (may_grow_large and not self._reserve_for(steps)):
            return all(self.advance(1, on_progress) for _ in range(steps))
        before = self._structure
        self.printout.forget_after(self.time)
        with self.printout.listening(self.time + 1), self._motion.watching(self.simulation, steps):
            history = self.simulation.advance(steps)
        self._chart = self._chart.with_history(history, self.simulation)
        if history.losses or self._structure != before or self.python.failure:
            self._refresh()
        elif self.time - self._verdict_step >= STEPS_A_VERDICT or self.time == end:
            self._update_verdict()
        return not history.extinctions and self.time != end

    def mark_stretch(self) -> None:
        self.python.holds = False

    def _reserve_for(self, steps: int) -> bool:
        """Reserve memory for some steps, and tell whether that worked.

        Many steps seldom grow as much as they might, so only a refusal for a single step is raised.
        """
        try:
            self.reserve(self.memory_used + self.simulation.most_growth(steps))
        except Refused:
            if steps == 1:
                raise
            return False
        return True

    @property
    def _structure(self) -> object:
        """Return a value that differs after a replayed change, a new column or a trait's change."""
        return self.simulation.changes_made, self._chart.columns, self.simulation.scenario

    def seek(self, time: int, on_progress: OnProgress, stroke: Hashable = None) -> None:
        """Go to a step within the chart. Nothing is lost by that, so there is nothing to undo."""
        step = max(self.series.start, min(time, self.series.end))
        if step != self.time:
            self._take(*self._replayed_to(step, on_progress))

    def go_to(self, step: int, on_progress: OnProgress) -> None:
        """Go to any step, past any extinction on the way."""
        if step > self.time:
            self._update_classes()
        if step != self.time:
            with self.undoable("the jump"):
                self._take(*self._replayed_to(step, on_progress))

    def reset(self, on_progress: OnProgress) -> None:
        """Go back to the step of the last change made. Any later changes keep their chart."""
        log, made = self.simulation.paged_log, self.simulation.changes_made
        if (step := max(log[made - 1].step if made else 0, self.series.start)) < self.time:
            simulation, chart = self._replayed_to(step, on_progress)
            with self.undoable("the rewind"):
                self._take(simulation, chart.ending_at(simulation) if made == len(log) else chart)

    def _replayed_to(self, step: int, on_progress: OnProgress) -> tuple[Simulation, OceanChart]:
        """Return another simulation at `step`, and a chart with every row of the recent past."""
        chart = self._chart
        start = min(step, self.series.end)
        first_in_sight = max(step - STEPS_IN_SIGHT, 0)
        if not self.series.is_whole(first_in_sight, start):
            start = first_in_sight
        simulation = self.simulation.rewound(
            start, lambda done, of: on_progress((start - of + done) / step)
        )
        self.printout.forget_after(self.time)
        while simulation.step < step:
            on_progress(simulation.step / step)
            steps = min(simulation.batch, step - simulation.step)
            self.reserve(self.memory_used + simulation.nbytes + simulation.most_growth(steps))
            printout = self.printout if simulation.step >= self.time else Printout()
            with printout.listening(simulation.step + 1):
                chart = chart.with_history(simulation.advance(steps, keep_going=True), simulation)
        return simulation, chart

    # ----- Edits -----

    def change(self, change: Change, stroke: Hashable = None) -> None:
        if not self.simulation.is_altered_by(change):
            return
        scenario = self.simulation.scenario
        if ocean := self.python.ocean_that_comes_with(change, scenario):
            self.change_all(undo_label(change), [change, ocean])
            return
        self.printout.forget_after(self.time)
        with self.undoable(undo_label(change), stroke), self.printout.listening(self.time):
            self.simulation.apply(change)
            self._take(self.simulation, self._chart.with_change(self.simulation))
        for notice in notices_of(change, scenario, self.simulation.scenario):
            self.tell(*notice)

    def change_all(self, label: str, changes: Iterable[Change]) -> None:
        """Make all of these changes, or none of them if one fails."""
        self.take_changed(label, *changed(self.snapshot(), changes))

    def take_changed(self, label: str, simulation: Simulation, chart: OceanChart) -> None:
        """Take a copy of this run, as one step of Undo if it has been changed."""
        if chart is not self._chart:
            with self.undoable(label):
                self._take(simulation, chart)

    def open(
        self,
        recording: Recording,
        label: str = "the new ocean",
        news: str = "",
        defaults: Defaults | None = None,
        printout: Printout | None = None,
    ) -> None:
        """Put a new ocean in the place of this one, and tell of any own work that it lacks.

        Its settings become the defaults, unless it is this ocean over again and is given
        `defaults`. It is given a `printout` if its code has just been run in place of the old.
        """
        if not recording.steps:
            recording = recording.brought_up_to_date(self.python.code.classes)
        check_room(recording.scenario, self.memory_cap)
        if not self._is_surely_smaller(recording):
            self.reserve(self.memory_used + Simulation.estimate_nbytes(recording.scenario))
        before = self._setup | {"code": None} if printout else self._setup
        with (printout := printout or Printout()).listening(0):
            simulation = Simulation.from_recording(recording)
        defaults = defaults or defaults_of(simulation.origin)
        is_the_same = (
            _definition_of(simulation) == _definition_of(self.simulation)
            and defaults == self.defaults
        )
        self.printout = printout
        if self.series.end == 0 and is_the_same:
            return
        with self.undoable(label):
            self._adopt(simulation, OceanChart.starting(simulation), defaults)
        self.notices.withdraw("opened")
        if words := f"{news} {what_is_missing(before, self._setup)}".strip():
            self.tell("opened", words, "Undo that" if news else "Bring it back")

    def _is_surely_smaller(self, recording: Recording) -> bool:
        """Tell whether a new ocean is empty and no larger. Clear must work even at the limit."""
        new, old = recording.scenario, self.simulation.scenario
        if new.is_painted or recording.log or any(each.count for each in new.species.values()):
            return False
        return new.width * new.height <= old.width * old.height

    # ----- Species written in Python -----

    def note_refused_code(self, code: str, why: str | None) -> None:
        """Keep the last text that Run code refused, for whoever watches. None forgets it."""
        self._refused_code = {"text": code, "why": why} if why else None
        self._refresh(self.python.failure)

    def take_code(self, code: SpeciesCode) -> None:
        self.python.take(code, self.simulation.scenario)
        self._refresh()
        if not self.python.holds and self.time == self.simulation.furthest_step:
            self._update_classes()

    def _update_classes(self) -> None:
        self.python.update(lambda: self.simulation, partial(self.change_all, RELOADING))

    def note_failure(self, error: Exception) -> None:
        if isinstance(error, CodeError) and self._has_later_code:
            return  # its line may be one of that code, which the page does not show
        if isinstance(error, SpeciesError):
            self._refresh(error)

    @property
    def _has_later_code(self) -> bool:
        later = self.simulation.log[self.simulation.changes_made :]
        return any(isinstance(entry.change, SetCode) for entry in later)

    def note_crash(self, cause: str) -> None:
        self._refresh(SpeciesError(cause))

    # ----- Undo -----

    def snapshot(self) -> OceanSnapshot:
        return OceanSnapshot(self.simulation.snapshot(), self._chart, self._first_defaults)

    def restore(self, snapshot: OceanSnapshot) -> None:
        simulation = Simulation.from_snapshot(snapshot.simulation)
        is_other_code = simulation.scenario.code != self.simulation.scenario.code
        if is_other_code or simulation.origin is not self.simulation.origin:
            self.printout = Printout()
        self._adopt(simulation, snapshot.chart, snapshot.defaults)

    def take_back_alone(self, place: int) -> bool:
        """Bring a removed species back at the step that it left, and remake all later changes."""
        past = [entry.snapshot for entry in self.undo_stack.past]
        plan = without_removal(self.simulation, [each.simulation for each in past], place)
        if plan is None:
            return False
        try:
            self._adopt(*changed(past[plan.start], plan.changes), self._first_defaults)
        except InputError as error:
            raise InputError(
                f"A later change stands in the way, so use Undo. {user_message(error)}"
            ) from None
        return True

    def _adopt(self, simulation: Simulation, chart: OceanChart, defaults: Defaults) -> None:
        self._edition += 1
        self._refused_code = None
        self._first_defaults = defaults
        self._may_grow_large = Simulation.estimate_nbytes(simulation.origin) > LEAST_MEMORY // 2
        self._take(simulation, chart)

    def _take(self, simulation: Simulation, chart: OceanChart) -> None:
        self.simulation, self._chart = simulation, chart
        self._motion.forget()
        self._refresh()

    # ----- What the page shows -----

    def _refresh(self, failure: SpeciesError | None = None) -> None:
        self.python.failure = failure
        simulation, chart = self.simulation, self._chart
        self._setup = describe(simulation, self.defaults) | {
            "painted": simulation.scenario.is_painted or chart.index.first_paint is not None,
            "edition": self._edition,
            "planktonColumn": chart.place_of(PLANKTON),
            "marks": chart.marks(simulation),
            "causes": chart.causes,
            "measures": describe_measures(simulation.scenario, chart),
            "lines": chart.lines(simulation),
            "refusedCode": self._refused_code,
            **self.python.description(simulation, chart.index),
        }
        self._update_verdict()

    def _update_verdict(self) -> None:
        self._verdict = asdict(self.simulation.verdict)
        self._verdict_step = self.time
        vars(self).pop("_equations", None)

    @cached_property
    def _equations(self) -> Json | None:
        return describe_fit(self.simulation.equations)

    def status(self) -> Json:
        just_now = [gone.reason for gone in self.simulation.extinctions if gone.step == self.time]
        if self.time == self._chart.end:
            just_now.append(END_OF_RUN)
        return super().status() | {
            "populations": self.simulation.populations,
            "plankton": self.simulation.plankton if self.simulation.scenario.plankton else None,
            "measures": self.simulation.measures if self.simulation.scenario.all_classes else {},
            "verdict": self._verdict,
            "stopped": " ".join(just_now),
        }

    def setup(self) -> Json:
        return self._setup

    def picture(self, view: OceanView) -> Picture:
        about, pixels = pictures.frame_picture(self.simulation, view)
        if view.equations:
            about["equations"] = self._equations
        if view.printed:  # a step that failed has printed too
            about["printed"] = self.printout.lines(None if self.python.failure else self.time)
        if view.lively:
            about["lively"] = liveliest_place(self.simulation)
        if view.moves and (moves := self._motion.moves(self.simulation, view)) is not None:
            about["movesAt"], pixels = len(pixels), pixels + moves.tobytes()
        return Picture(about, pixels)

    def thumbnail(self) -> Image:
        return maps.image_of(*self.simulation.coloured_map(), THUMBNAIL_SIZE)

    @property
    def code_error(self) -> str | None:
        if self._refused_code:
            return str(self._refused_code["why"])
        failure = self.python.failure
        return failure.sentence if isinstance(failure, CodeError) else None

    def chart_lines(self) -> dict[str, int]:
        return self._chart.chief_columns()

    def files(self) -> dict[str, str]:
        run, code = self.simulation.recording().to_toml(), self.simulation.scenario.code
        return {".toml": run, ".py": code} if code else {".toml": run}

    def table(self) -> Table:
        return self._chart.table()

    def replay(self, since: int) -> OceanReplay:
        return OceanReplay.of(self.simulation, since, self.series.end)


def _definition_of(simulation: Simulation) -> object:
    return simulation.origin, simulation.furthest_step, simulation.log
