"""An ocean as a page has it: with a chart, a verdict, and undo."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Self

from PIL.Image import Image

from domain.ocean import DEFAULT_PRESET, Change, Paint, Recording, Scenario, Simulation
from webapp.limits import MB
from webapp.ocean import pictures, saving
from webapp.ocean.chronicle import Chronicle
from webapp.ocean.commands import COMMANDS
from webapp.ocean.description import describe
from webapp.ocean.pictures import OceanView
from webapp.ocean.starts import how_many_fit, preset
from webapp.runs.world import THUMBNAIL_SIZE, Json, Picture, Pulse, World

MOST_UNDONE = 50
UNDO_BYTES = 32 * MB
STEPS_A_VERDICT = 50


class OceanWorld(World[OceanView]):
    kind, title, default_speed = "ocean", "Ocean", 20
    commands, view_type = COMMANDS, OceanView

    def __init__(self, memory_cap: int, simulation: Simulation | None = None) -> None:
        self._memory_cap = memory_cap
        self._past: list[bytes] = []
        self._stroke: Hashable = None
        self._edition = 0  # objects' ids mean something within one edition only
        simulation = simulation or Simulation(preset(DEFAULT_PRESET))
        self._adopt(simulation, Chronicle.starting(simulation))

    @classmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self:
        simulation, chronicle = saving.from_bytes(state)
        world = cls(memory_cap, simulation)
        world._adopt(simulation, chronicle)
        return world

    def to_bytes(self) -> bytes:
        return saving.to_bytes(self.simulation, self._chronicle)

    @classmethod
    def warm_up(cls) -> None:
        simulation = Simulation(preset("classroom"), seed=0)
        simulation.apply(Paint(species="stone", cells=((0, 0),)))
        Simulation.from_bytes(simulation.to_bytes()).advance()

    def _adopt(self, simulation: Simulation, chronicle: Chronicle) -> None:
        self.simulation, self._chronicle, self.series = simulation, chronicle, chronicle.series
        self._edition += 1
        self._refresh()

    # ----- Memory -----

    @property
    def memory_used(self) -> int:
        return self.simulation.nbytes + self._chronicle.nbytes + sum(map(len, self._past))

    def limit_memory(self, cap: int) -> None:
        self._memory_cap = cap

    @property
    def time(self) -> int:
        return self.simulation.step

    def advance(self, steps: int, pulse: Pulse) -> bool:
        before, history = self._cast, self.simulation.advance(steps)
        self._chronicle.add(history, self.simulation)
        if history.extinctions or self._cast != before:
            self._refresh()
        elif self.time - self._judged_at >= STEPS_A_VERDICT:
            self._judge()
        return not history.extinctions

    @property
    def _cast(self) -> tuple[Scenario, list[str]]:
        """The rules, which a replayed change may alter, and the species that are alive."""
        populations = self.simulation.populations
        return self.simulation.scenario, [name for name in populations if populations[name]]

    def seek(self, time: int, pulse: Pulse) -> None:
        """Only what has been charted can be gone to."""
        step = max(self.series.rows[0][0], min(time, self._latest))
        self.simulation.rewind(step, lambda done, total: pulse(done / total))
        self._refresh()

    def reset(self, pulse: Pulse) -> None:
        """Go back to the last change, or to the start."""
        changed = (entry.step for entry in self.simulation.log if entry.step <= self._latest)
        self.seek(max(changed, default=0), pulse)
        self._end_chart()

    @property
    def _latest(self) -> int:
        return max(self.series.rows[-1][0], self.time)

    def _end_chart(self) -> None:
        self._chronicle.end_at(self.simulation)
        self._refresh()

    # ----- Edits -----

    def change(self, change: Change, stroke: Hashable = None) -> None:
        with self._undoable(stroke):
            self.simulation.apply(change)
        self._end_chart()

    def open(self, recording: Recording) -> None:
        """Put a new ocean in the place of this one."""
        how_many_fit(recording.scenario, self._memory_cap)
        simulation = Simulation.from_recording(recording)
        with self._undoable():
            self._adopt(simulation, Chronicle.starting(simulation))

    def undo(self) -> None:
        if self._past:
            self._adopt(*saving.from_bytes(self._past.pop()))
            self._stroke = None

    @contextmanager
    def _undoable(self, stroke: Hashable = None) -> Iterator[None]:
        """Changes of one `stroke`, such as a drag of the brush or a slider, are undone as one."""
        before = [] if stroke is not None and stroke == self._stroke else [self.to_bytes()]
        yield
        self._past, self._stroke = [*self._past, *before][-MOST_UNDONE:], stroke
        while len(self._past) > 1 and sum(map(len, self._past)) > UNDO_BYTES:
            del self._past[0]

    # ----- What the page shows -----

    def _refresh(self) -> None:
        chart = {"columns": [*self._chronicle.names], "edition": self._edition}
        marks = self._chronicle.marks(self.simulation)
        self._setup = describe(self.simulation) | chart | {"marks": marks}
        self._judge()

    def _judge(self) -> None:
        self._verdict, self._judged_at = asdict(self.simulation.verdict), self.time

    def status(self) -> Json:
        just_now = (gone for gone in self.simulation.extinctions if gone.step == self.time)
        return {
            "populations": self.simulation.populations,
            "verdict": self._verdict,
            "stopped": " ".join(gone.reason for gone in just_now),
            "canUndo": bool(self._past),
        }

    def setup(self) -> Json:
        return self._setup

    def picture(self, view: OceanView) -> Picture:
        return pictures.frame_picture(self.simulation, view)

    def thumbnail(self) -> Image:
        return pictures.thumbnail(self.simulation, THUMBNAIL_SIZE)

    def table(self) -> Iterable[Iterable[object]]:
        return self._chronicle.table()
