"""A Life board as a page has it: with a past, a chart, a selection and undo.

Each change works out a whole new LifeState first, and only then takes it.
"""

from collections.abc import Hashable
from typing import Self

from PIL.Image import Image

from domain.errors import InputError
from domain.game_of_life import (
    Board,
    Orientation,
    Pattern,
    Rect,
    Rule,
    Store,
    dumps,
    loads,
    object_census,
    trails,
)
from domain.game_of_life.analysis.fate import SettleDetector
from domain.game_of_life.editing import brought_inside, filled, placed, wrapped, xored
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.shading import NEWBORN
from domain.game_of_life.timeline import Timeline, edit_before
from domain.progress import OnProgress
from webapp.jobs.warm_ups import is_pending
from webapp.limits import Refused
from webapp.processes.sealed import Sealed
from webapp.worlds.life import pictures, saving
from webapp.worlds.life.claims import Claims
from webapp.worlds.life.pictures import LifeView, as_json
from webapp.worlds.life.replay import HEADINGS, LifeReplay
from webapp.worlds.life.rule_description import LOST_MARKS, change_of_rule, lost_states, rule_setup
from webapp.worlds.life.selection import Selection
from webapp.worlds.life.state import About, LifeState
from webapp.worlds.series import Series
from webapp.worlds.world import THUMBNAIL_SIZE, Json, Picture, Table, World

FIRST_PATTERN = "gosper-glider-gun"
MOST_COMMENT_LINES = 500
MOST_RULE_FILES = 100
STEPS_UNTIL_PATCHES = 200


class LifeWorld(World[LifeView, LifeState]):
    kind, title, default_speed = "life", "Life", 20
    view_type = LifeView
    first_kernels = "domain.game_of_life.formats.scanner", "domain.game_of_life.engines.matrix"

    def __init__(self, memory_cap: int, pattern: Pattern | None = None) -> None:
        super().__init__(memory_cap)
        self.store = Store(memory_cap)
        self.store.may_use_patches = lambda: not is_pending(LifeWorld.warm_up_playing)
        self.stride = 0
        self.rule_files: tuple[RuleFile, ...] = ()  # that it has run, the latest first
        self.claims = Claims()
        self._edition = 0  # counts the changes that are not the passing of time
        self._stretch = object()  # steps are undone as one, until this is renewed
        self._saver = saving.Saver()
        pattern = pattern or CLASSICS[FIRST_PATTERN].pattern(self.store)
        self._begin(LifeState.starting(pattern, pattern.full_board.moved_to(self.store)))
        self.rule_files = self._rule_files_with(self.board.rule)
        self.store.on_pressure, self.store.may_grow = self._let_go_of_kept_boards, self._may_grow

    @classmethod
    def from_bytes(cls, state: bytes, memory_cap: int) -> Self:
        """Open a saved world, even one that the present memory cap would not let grow so large."""
        world = cls(max(memory_cap, Store().memory_cap), Pattern(Board()))
        saved, world.stride, world.rule_files = saving.from_bytes(state, world.store)
        world._begin(saved)
        world.memory_cap = world.store.memory_cap = memory_cap
        return world

    def to_bytes(self) -> bytes:
        return self._saver.to_bytes(self.state, self.stride, self.rule_files)

    @classmethod
    def warm_up(cls) -> None:
        store, area = Store(), Rect(0, 0, 64, 64)
        soup = filled(Board(store=store), area, density=0.4, seed=0).next_generation()
        scattered = (soup | placed(soup, area, Orientation.TURN_RIGHT, (10**6, 10**6))).advance(64)
        object_census(loads("b2o$2o$bo!", store=store).board)
        for board in soup, scattered:
            board.picture(area)
            board.picture(area, 2)
            for shrink in 2, 6:
                pictures.frame_picture(board, LifeView(**area._asdict(), shrink=shrink), None)
            _ = board.count(), board.bounds, board[0, 0]
            Board.from_quadtree(board.quadtree(), store=store)
            loads(dumps(board - soup.cropped(area)), store=store)
        cls.warm_up_playing()
        for rule in "Brian's Brain", "Bosco's Rule":
            loads(dumps(soup.with_rule(rule).next_generation()), store=store)

    @classmethod
    def warm_up_stepping(cls) -> None:
        filled(Board(), Rect(0, 0, 8, 8), density=0.4, seed=0).next_generation()

    @classmethod
    def warm_up_playing(cls) -> None:
        """Step a board for so long that it changes into patches, and draw those."""
        board, area = loads("bo$2bo$3o!").board, Rect(0, 0, 64, 64)
        for _ in range(STEPS_UNTIL_PATCHES):
            board = board.next_generation()
        board.picture(area)
        board.picture(area, 2)
        board.densities(area, 2)

    def _begin(self, state: LifeState) -> None:
        self.state, self._timeline = state, Timeline(state.edits, state.now)
        self._board = trails.live_cells(state.now.board)
        self.restore(state)

    @property
    def board(self) -> Board:
        """The live cells, which the population and the analyses are about."""
        return self._board

    @property
    def full_board(self) -> Board:
        """The board with any trails and marks. It is the one that runs, and that edits change."""
        return self.state.now.board

    @property
    def time(self) -> int:
        return self.state.now.generation

    @property
    def series(self) -> Series:
        return self.state.series

    @property
    def pattern(self) -> Pattern:
        marked = self.full_board if trails.has_trails(self.full_board) else None
        return Pattern(self.board, *self.state.about, generation=self.time, trails=marked)

    def selection_of(self, area: Rect) -> Selection:
        """Give the world's own selection if it has that area, since its cells may float or wrap."""
        own = self.state.selection
        return own if own and own.area == area else Selection(area)

    def cells_in(self, area: Rect) -> Board:
        """Give an area's cells on an endless plane. Floating ones come without those beneath."""
        return self.selection_of(area).layers(self.board).cells

    # ----- Memory -----

    @property
    def memory_used(self) -> int:
        edits = sum(edit.board.nbytes for edit in self.state.edits)
        past = edits + self.full_board.nbytes + self._timeline.nbytes + self.undo_stack.nbytes
        return self.store.memory_used + self.series.nbytes + past

    def close(self) -> None:
        """Break the cycle with the store, which would keep it until Python next collects."""
        self.store.on_pressure = self.store.may_grow = None

    def _may_grow(self, store_size: int) -> bool:
        try:
            self.reserve(self.memory_used - self.store.memory_used + store_size)
        except Refused:
            return False
        return True

    def _let_go_of_kept_boards(self) -> bool:
        self.claims.clear()
        return self._timeline.thin()

    # ----- Time -----

    def advance(self, steps: int, on_progress: OnProgress) -> bool:
        stride = 2**self.stride
        times = range(self.time + stride, self.time + steps * stride + 1, stride)
        moments = [self._timeline.at(time, on_progress) for time in times]
        with self.undoable("the last steps", self._stretch):
            self._take(self.state.through(moments))
        for generation, full_board, is_edited in moments:
            board = self._to_watch(full_board)
            if is_edited:  # a replay has come to an edit, so what went before tells nothing
                self._settle_detector = SettleDetector(generation, board)
                self._edition += 1
            else:
                self._settle_detector.observe(generation, board)
        return True

    def _to_watch(self, full_board: Board) -> Board:
        """Give the live cells to watch for settling.

        Among boundary cells they keep the History rule, in which no ship is taken to be leaving.
        """
        live = self.board if full_board is self.full_board else trails.live_cells(full_board)
        return live.with_rule(full_board.rule) if self._has_boundary else live

    def seek(self, time: int, on_progress: OnProgress, stroke: Hashable = None) -> None:
        start = self.state.edits[0].generation
        if (target := max(time, start)) != self.time:
            moment = self._timeline.at(target, on_progress)
            self._change("the jump", self.state.rewound_to(moment), stroke)
        if time < start and start > 0:
            self.tell("history", f"This board's history begins at generation {start:,}.")

    def reset(self) -> None:
        """Go back to the edit that the present follows from. Later edits keep their chart."""
        edit = self.state.last_own_edit
        if edit.generation < self.time:
            state = self.state.rewound_to(edit)
            if edit is self.state.own_edits[-1]:
                state = state._replace(series=state.series.before(edit.generation + 1))
            self._change("the restart", state)

    def mark_stretch(self) -> None:
        self._stretch = object()

    # ----- Edits -----

    def edit(
        self,
        label: str,
        board: Board,
        on_progress: OnProgress,
        stroke: Hashable = None,
        replacing: Rect | None = None,
    ) -> None:
        """Take an edited `full_board`. A pattern loses its name if it is all erased or replaced."""
        board = board.at_generation(self.time)
        if board.measure(on_progress) == self.full_board:
            return
        self.reserve(self.memory_used + board.nbytes)
        state, bounds = self.state.edited(board, self.bytes_for_past), self.full_board.bounds
        if not (board and bounds) or (replacing and replacing.covers(bounds)):
            state = state._replace(about=About())
        is_another_rule = board.rule.transition != self.full_board.rule.transition
        files = self._rule_files_with(board.rule) if is_another_rule else self.rule_files
        self._change(label, state, stroke)
        self.rule_files = files

    def add(
        self, label: str, cells: Board, onto: Board, on_progress: OnProgress, xor: bool = False
    ) -> None:
        """Add cells to a board as an edit, and tell of any that fall outside its edges."""
        cells = wrapped(cells, onto.rule)
        lost = cells.count() - cells.cropped(onto.rule.area).count() if onto.rule.area else 0
        self.edit(label, xored(onto, cells) if xor else trails.overlaid(onto, cells), on_progress)
        self.notices.withdraw("outside")
        if lost:
            self.tell("outside", f"Cells that fell outside the board: {lost:,}.")

    def change_rule(self, rule: Rule, on_progress: OnProgress) -> None:
        """Change the rule. Cells that would miss a bounded board are moved to its middle.

        Trying one rule after another starts from the same cells each time, so no state is lost.
        """
        original = self.state.before_repainting or self.full_board
        loses_trails = trails.has_trails(original) and trails.why_no_trails(rule)
        cells, rule = trails.under_rule(original, rule)
        is_repainted = cells.with_rule(original.rule).at_generation(self.time) != original
        cells = brought_inside(cells, rule)
        self.add("the change of rule", cells, Board(rule=rule, store=self.store), on_progress)
        self.rule_files = self._rule_files_with(rule)
        is_kept = is_repainted or loses_trails
        self.state = self.state._replace(before_repainting=original if is_kept else None)
        self.notices.withdraw("states")
        if loses_trails:
            self.tell("states", f"{loses_trails} {LOST_MARKS}")
        elif is_repainted:
            self.tell("states", lost_states(self.board.rule))

    def open(self, label: str, pattern: Pattern, on_progress: OnProgress) -> None:
        """Open a pattern in place of the board. Trails that are on stay on, if its rule has any."""
        board = pattern.full_board.moved_to(self.store, on_progress).measure(on_progress)
        if trails.has_trails(self.full_board) and not trails.why_no_trails(board.rule):
            board = trails.with_trails(board)
        state = LifeState.starting(pattern, board)
        opened = Pattern(board, *state.about, generation=pattern.generation).with_board(board)
        is_same = len(self.series) == 1 and self.pattern == opened
        files = self._rule_files_with(pattern.board.rule)
        if is_same:
            self.select(None)
        else:
            self._change(label, state)
        self.rule_files = files

    def switch_trails(self, on: bool) -> None:
        """Keep trails from now on, or drop them and every mark."""
        if on == trails.has_trails(before := self.full_board):
            return
        state = self.state.with_trails() if on else self.state.without_trails(self.bytes_for_past)
        self._change(f"turning Trails {'on' if on else 'off'}", state)
        self.notices.withdraw("states")
        if trails.has_drawn_marks(before):
            self.tell("states", LOST_MARKS, "Undo that")

    def select(self, area: Rect | None) -> None:
        self.state = self.state._replace(selection=area and Selection(area))

    def float_selection(self, label: str, selection: Selection, on_progress: OnProgress) -> None:
        """Take a selection that has been moved or stepped, as an edit."""
        self.add(label, *selection.layers(self.full_board), on_progress)
        self.state = self.state._replace(selection=selection)

    # ----- Taking a new state -----

    def snapshot(self) -> LifeState:
        return self.state

    def restore(self, snapshot: LifeState) -> None:
        """Go to a snapshot. Unlike a rewind, this brings back the old version of a rule file."""
        rule = snapshot.edits[-1].board.rule
        if rule.transition != self.state.edits[-1].board.rule.transition:
            self.rule_files = self._rule_files_with(rule)
        self._go_to(snapshot)

    def _go_to(self, snapshot: LifeState) -> None:
        """Take a state, and watch afresh for it to settle: an empty board from its last edit."""
        self._take(snapshot)
        self._edition += 1
        self.mark_stretch()
        first = snapshot.now if self.board else edit_before(snapshot.edits, self.time)
        self._settle_detector = SettleDetector(first.generation, self._to_watch(first.board))
        if first.generation < self.time:
            self._settle_detector.observe(self.time, self.board)

    def take_back_alone(self, place: int) -> bool:
        before, after = (entry.snapshot for entry in self.undo_stack.past[place : place + 2])
        if (board := self.state.under_former_rule(before.now, after.now)) is not None:
            self.restore(self.state.edited(board, self.bytes_for_past))
        return board is not None

    def _change(self, label: str, state: LifeState, stroke: Hashable = None) -> None:
        rule = self.board.rule
        with self.undoable(label, stroke):
            self._go_to(state)
        if self.board.rule != rule:
            self.tell("rule", change_of_rule(rule, self.board.rule), "Undo that")

    def _take(self, state: LifeState) -> None:
        board = trails.live_cells(state.now.board)
        has_boundary = trails.has_boundary(state.now.board)
        if (old := self.board.rule) != (new := board.rule):
            self.notices.post("rule", change_of_rule(old, new), entry=None, button=None)
        self.state, self._board, self._has_boundary = state, board, has_boundary
        self._timeline.follow(state.edits, state.now)

    def _rule_files_with(self, rule: Rule) -> tuple[RuleFile, ...]:
        """Put this rule's file first, in the place of any other of its name."""
        if not isinstance(file := rule.transition, RuleFile):
            return self.rule_files
        others = [each for each in self.rule_files if each.name.lower() != file.name.lower()]
        if len(others) >= MOST_RULE_FILES:
            raise InputError(
                f"A world keeps at most {MOST_RULE_FILES} rule files. Open this in a new world."
            )
        return file, *others

    # ----- What the page shows -----

    def status(self) -> Json:
        selection = self.state.selection
        is_at_an_edit = self.state.now.edited and self.time != self.state.trails_since
        return super().status() | {
            "population": str(self.board.count()),
            "bounds": as_json(self.board.bounds),
            "extent": as_json(self.full_board.bounds),
            "hasBoundary": self._has_boundary,
            "selection": selection and as_json(selection.area),
            "selectionWraps": bool(selection and selection.wraps),
            "selectionOffset": [*map(str, selection.offset)] if selection else None,
            "ending": self._settle_detector.notice,
            "edition": self._edition,
            "isDrawing": is_at_an_edit and self.state.about == self.state.about.edited(),
        }

    def setup(self) -> Json:
        name, author, comments = self.state.about
        about = {"name": name, "author": author, "comments": comments[:MOST_COMMENT_LINES]}
        own = {"stride": self.stride, "about": about, "ruleFiles": [*map(str, self.rule_files)]}
        return rule_setup(self.full_board.rule) | own

    def picture(self, view: LifeView) -> Picture:
        earlier = self._timeline.before(self.time, NEWBORN) if view.ages else []
        return pictures.frame_picture(self.full_board, view, self.board.bounds, earlier)

    def thumbnail(self) -> Image:
        return pictures.with_margin(pictures.thumbnail(self.board, THUMBNAIL_SIZE), THUMBNAIL_SIZE)

    def chart_lines(self) -> dict[str, int]:
        return {"Population": 1}

    def files(self) -> dict[str, str]:
        return {".rle": dumps(self.pattern)}

    def table(self) -> Table:
        return [HEADINGS, *self.series.rows]

    def replay(self, since: int) -> LifeReplay:
        return LifeReplay(Sealed(self.state._replace(selection=None, before_repainting=None)))
