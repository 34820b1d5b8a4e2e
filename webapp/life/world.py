"""A Life board as a page has it: with a past, a chart, and undo."""

import threading
from collections.abc import Hashable, Iterable
from time import monotonic
from typing import Self

from PIL.Image import Image

from domain.game_of_life import Board, Pattern, Store
from domain.game_of_life.fate import Ending
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.timeline import Moment, Timeline
from webapp.life import pictures, saving
from webapp.life.commands import COMMANDS
from webapp.life.pictures import LifeView, as_json
from webapp.life.undo import RUNNING, About, Snapshot, UndoStack
from webapp.life.warm_up import warm_up
from webapp.runs.series import Series
from webapp.runs.world import THUMBNAIL_SIZE, Json, Picture, Pulse, World

FIRST_PATTERN = "gosper-glider-gun"
MOST_COMMENT_LINES = 500
SECONDS_TO_READ = 6


class LifeWorld(World[LifeView]):
    kind, title, default_speed = "life", "Life", 20
    commands, view_type = COMMANDS, LifeView
    warm_up = staticmethod(warm_up)

    def __init__(self, memory_cap: int, pattern: Pattern | None = None) -> None:
        self.store = Store(memory_cap)
        self.stride = 0
        self._notice: str | None = None
        self._notice_read_by = 0.0
        self._edition = 0  # counts the changes that are not the passing of time
        self._undo = UndoStack()
        self._restore(self._start_of(pattern or CLASSICS[FIRST_PATTERN].pattern(self.store)))
        self._thread = threading.current_thread()
        self.store.on_pressure = self._let_go_of_the_past

    @classmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self:
        world = cls(memory_cap, Pattern(Board()))
        snapshot, world.stride = saving.from_bytes(state, world.store)
        world._restore(snapshot)
        return world

    def to_bytes(self) -> bytes:
        return saving.to_bytes(self._snapshot(), self.stride)

    @property
    def board(self) -> Board:
        return self._now.board

    @property
    def time(self) -> int:
        return self._now.generation

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.board, *self._about, generation=self.time)

    # ----- Memory -----

    @property
    def memory_used(self) -> int:
        return self.store.memory_used + self._timeline.nbytes + self._undo.nbytes

    def limit_memory(self, cap: int) -> None:
        self.store.memory_cap = cap

    def close(self) -> None:
        self.store.on_pressure = None  # a cycle would keep the store until Python next collects

    def _let_go_of_the_past(self) -> bool:
        """A download reads the board on a thread of its own, which must leave the past alone."""
        is_own_thread = threading.current_thread() is self._thread
        return is_own_thread and (self._timeline.thin() or self._undo.thin())

    # ----- Time -----

    def advance(self, steps: int, pulse: Pulse) -> bool:
        for _ in range(steps):
            self._go_to(self.time + 2**self.stride, pulse, RUNNING)
            if self._now.edited:  # a replay has come to an edit, so what went before tells nothing
                self._watch_for_an_ending()
            else:
                self._ending.observe(self.time, self.board)
        return True

    def seek(self, time: int, pulse: Pulse) -> None:
        start = self._timeline.start
        self._go_to(max(time, start), pulse, "seeking")
        self._watch_for_an_ending()
        self._notice = None
        if time < start and start > 0:
            self.tell(f"This board's history begins at generation {start:,}.")

    def mark_stretch(self) -> None:
        self._undo.end_stroke()

    def _go_to(self, generation: int, pulse: Pulse, stroke: Hashable) -> None:
        moment = self._timeline.at(generation, pulse)
        self._undo.record(self._snapshot, stroke)
        self._now = moment
        self.series.extend([(generation, moment.board.count())])
        if monotonic() >= self._notice_read_by:
            self._notice = None

    def _watch_for_an_ending(self) -> None:
        """An empty board is watched from its last edit, which tells whether anything has died."""
        edits = [edit for edit in self._timeline.edits if edit.generation <= self.time]
        first = self._now if self.board else edits[-1]
        self._ending = Ending(first.generation, first.board)
        if first.generation < self.time:
            self._ending.observe(self.time, self.board)

    # ----- Edits -----

    def edit(self, board: Board, stroke: Hashable = None) -> None:
        self._undo.record(self._snapshot, stroke)
        self._settle(self.time, board)

    def add(self, cells: Board, onto: Board) -> None:
        """An edit that tells of any cells that miss a bounded board."""
        self.edit(onto | cells)
        if (area := onto.rule.area) and (lost := cells.count() - cells.cropped(area).count()):
            self.tell(f"Cells that fell outside the board: {lost:,}. Undo brings them back.")

    def open(self, pattern: Pattern) -> None:
        start = self._start_of(pattern)
        self._undo.record(self._snapshot)
        self._restore(start)

    def reset(self) -> None:
        self._undo.record(self._snapshot)
        generation, board, _ = self._timeline.edits[-1]
        self._settle(generation, board)

    def undo(self) -> None:
        self._restore(self._undo.undo(self._snapshot()))

    def redo(self) -> None:
        self._restore(self._undo.redo(self._snapshot()))

    def _settle(self, generation: int, board: Board) -> None:
        self._arrive(self._timeline.edit(generation, board))
        self.series.cut(generation)
        self.series.extend([(generation, board.count())])

    def _arrive(self, moment: Moment) -> None:
        self._now = moment
        self._edition += 1
        self._watch_for_an_ending()
        self._notice = None

    def _start_of(self, pattern: Pattern) -> Snapshot:
        now = Moment(pattern.generation, pattern.board.moved_to(self.store), edited=True)
        about = About(pattern.name, pattern.author, pattern.comments)
        return Snapshot(now, [now], [(now.generation, now.board.count())], about)

    def _snapshot(self) -> Snapshot:
        return Snapshot(self._now, self._timeline.edits, self.series.rows.copy(), self._about)

    def _restore(self, snapshot: Snapshot) -> None:
        moments = {moment.generation: moment for moment in (snapshot.now, *snapshot.edits)}
        self._timeline = Timeline(moment for _, moment in sorted(moments.items()))
        self.series, self._about = Series(snapshot.chart), snapshot.about
        self._arrive(snapshot.now)

    # ----- What the page shows -----

    def tell(self, notice: str) -> None:
        """Say something of the last change. A running board leaves time to read it."""
        self._notice, self._notice_read_by = notice, monotonic() + SECONDS_TO_READ

    def status(self) -> Json:
        return {
            "population": str(self.board.count()),
            "bounds": as_json(self.board.bounds),
            "notice": self._notice or self._ending.notice,
            "edition": self._edition,
            "canUndo": bool(self._undo.past),
            "canRedo": bool(self._undo.future),
        }

    def setup(self) -> Json:
        rule, about = self.board.rule, self._about
        return {
            "rule": str(rule.unbounded()),
            "edges": rule.edges,
            "area": as_json(rule.area),
            "stride": self.stride,
            "about": about._replace(comments=about.comments[:MOST_COMMENT_LINES])._asdict(),
        }

    def picture(self, view: LifeView) -> Picture:
        return pictures.frame_picture(self.board, view)

    def thumbnail(self) -> Image:
        return pictures.thumbnail(self.board, THUMBNAIL_SIZE)

    def table(self) -> Iterable[Iterable[object]]:
        return [("generation", "population"), *self.series.rows]
