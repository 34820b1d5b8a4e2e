"""What a page can do to a Life board."""

from functools import reduce
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, InstanceOf

from domain.errors import InputError
from domain.game_of_life import Board, Orientation, Pattern, Rect, Rule, trails
from domain.game_of_life.editing import Group, Mirror, PasteMode, erased, filled, placed
from domain.game_of_life.formats.reading import states_with_marks
from domain.game_of_life.rules.rule import LONGEST_SPELLING
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.rules.transition import MOST_STATES
from domain.progress import OnProgress
from webapp.processes.sealed import Sealed
from webapp.worlds.life.claims import CHANGED, Claim
from webapp.worlds.life.replay import opened_in
from webapp.worlds.life.selection import Selection
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.messages import Area, Message, Whole
from webapp.worlds.playback import Stroke
from webapp.worlds.world import Command

MOST_PAINTED_CELLS = 2048
LONGEST_STRIDE = 256


class LifeCommand(Command[LifeWorld]):
    pass


def _by_name(enumeration: Any) -> BeforeValidator:
    def member(name: object) -> object:
        if not isinstance(name, str) or name not in enumeration.__members__:
            raise ValueError(f"choose from {', '.join(enumeration.__members__)}")
        return enumeration[name]

    return BeforeValidator(member)


State = Annotated[int, Field(ge=1, lt=MOST_STATES)]
NamedOrientation = Annotated[Orientation, _by_name(Orientation)]


class Placement(Message):
    """Where the top left of a piece goes, once it has been turned or flipped."""

    x: Whole
    y: Whole
    orientation: NamedOrientation = Orientation.IDENTITY

    def of(self, piece: Board, frame: Rect) -> Board:
        return placed(piece, frame, self.orientation, (self.x, self.y))

    def area_of(self, frame: Rect) -> Rect:
        width, height = (frame.height, frame.width) if self.orientation.swaps else frame[2:]
        return Rect(self.x, self.y, width, height)


class Mirroring(Message):
    group: Annotated[Group, _by_name(Group)]
    x: Whole
    y: Whole
    between: tuple[bool, bool] = (False, False)  # columns, and rows

    @property
    def mirror(self) -> Mirror:
        return Mirror(self.group, (self.x, self.y), self.between)


class Paint(LifeCommand):
    cells: list[tuple[Whole, Whole]] = Field(max_length=MOST_PAINTED_CELLS)
    alive: bool
    state: State = 1
    stroke: Stroke

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        board = world.full_board
        cells = Board(*self.cells, rule=board.rule.unbounded(), store=board.store)
        painted = board | cells.painted(self.state) if self.alive else board - cells
        label = "drawing" if self.alive else "erasing"
        world.edit(f"the {label}", painted, on_progress, stroke=self.stroke)


class Select(LifeCommand):
    """Select an area or, with none, drop the selection."""

    interrupts, edits = False, False
    area: Area | None = None

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.select(self.area.rect if self.area else None)


class MoveSelection(LifeCommand):
    """Move or turn the selection. It pauses, since a step would land the floating cells."""

    plays = False
    dx: Whole = 0
    dy: Whole = 0
    orientation: NamedOrientation = Orientation.IDENTITY

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        if selection := world.state.selection:
            moved = selection.moved(world.full_board, self.dx, self.dy, self.orientation)
            world.float_selection("the move", moved, on_progress)


class StepSelection(LifeCommand):
    """Put another generation of the claimed selection, which a job has worked out, in its place."""

    plays = False
    ticket: Stroke
    cells: InstanceOf[Sealed[Board]]
    generations: int

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        selection, seen = world.claims.get(self.ticket)
        if seen != world.full_board or selection != world.state.selection:
            raise InputError(CHANGED)
        stepped = selection.stepped_to(seen, opened_in(world.store, self.cells), self.generations)
        world.float_selection("the step of the selection", stepped, on_progress)


class EraseSelection(LifeCommand):
    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        if selection := world.state.selection:
            ground = selection.layers(world.full_board).ground
            world.edit("the deletion", ground, on_progress, replacing=selection.area)
            world.state = world.state._replace(selection=selection.landed())


class ClaimCells(LifeCommand):
    """Pause, and name the cells of an area, or else all, for an edit that is to come."""

    plays, edits = False, False
    ticket: Stroke
    area: Area | None = None

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        if area := self.area.rect if self.area else world.board.bounds:
            world.claims.add(self.ticket, Claim(world.selection_of(area), world.full_board))


class Cut(LifeCommand):
    """Erase the claimed cells, now that they are on the clipboard."""

    ticket: Stroke

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        claim = world.claims.get(self.ticket)
        ground = claim.taken_from(world.full_board)
        world.edit("the cut", ground, on_progress, replacing=claim.selection.area)


class Fill(LifeCommand):
    area: Area
    density: float = Field(ge=0, le=1)
    seed: int = Field(ge=0, lt=2**63)
    mirror: Mirroring | None = None
    state: State = 1

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        area, mirror = self.area.rect, self.mirror.mirror if self.mirror else None
        soup = world.full_board
        for seed, part in enumerate(world.selection_of(area).parts(soup.rule), self.seed):
            soup = filled(soup, part, self.density, seed, mirror, self.state)
        world.edit("the random fill", soup, on_progress, replacing=area)


class SetRule(LifeCommand):
    rule: str = Field(max_length=LONGEST_SPELLING)

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        rule = Rule.parse(self.rule, world.rule_files)
        asks_for_trails = states_with_marks(self.rule, rule) is not None
        world.change_rule(trails.history_rule(rule) if asks_for_trails else rule, on_progress)


class SwitchTrails(LifeCommand):
    on: bool

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.switch_trails(self.on)


class Stride(LifeCommand):
    """Each step becomes 2**power generations."""

    edits = False
    power: int = Field(ge=0, le=LONGEST_STRIDE)

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.stride = self.power


class Back(LifeCommand):
    plays, interrupts, edits = False, False, False

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.seek(world.time - 2**world.stride, on_progress)


class Clear(LifeCommand):
    plays = False

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.open("the clearing", Pattern(Board(rule=world.board.rule)), on_progress)


class Reset(LifeCommand):
    """Go back to the board as it was last drawn or opened. The page calls this Restart."""

    plays, edits = False, False

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.reset()


class WithPattern(LifeCommand):
    """A command that holds a pattern. That may be large, so it comes over HTTP, not by socket."""

    pattern: InstanceOf[Sealed[Pattern]]


class UseRuleFile(LifeCommand):
    """Run an uploaded rule file. The board keeps its edges."""

    file: InstanceOf[Sealed[RuleFile]]

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        file = self.file.open()
        spelling = f"{file}:{world.board.rule.topology or ''}"
        world.change_rule(Rule.parse(spelling, [file]), on_progress)


class Open(WithPattern):
    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        world.open("the opening", opened_in(world.store, self.pattern), on_progress)


class Stamp(WithPattern):
    to: Placement
    mode: PasteMode = "or"
    replacing: Stroke | None = None  # the ticket of cells that make way, as for their parent

    def apply(self, world: LifeWorld, on_progress: OnProgress) -> None:
        pattern = opened_in(world.store, self.pattern)
        piece, board = pattern.full_board, self._ground(world, pattern.board.rule)
        frame, made_for, rule = piece.bounds, pattern.board.rule, trails.plain_rule(board.rule)
        loses_marks = trails.has_marks(piece) and trails.why_no_trails(rule)
        if trails.has_marks(piece) and not loses_marks:
            board = trails.with_trails(board)
        elif trails.has_trails(board):  # another rule's states are not to be taken for marks
            piece = pattern.board.painted(1)
        else:
            piece = pattern.board
        if frame:
            self._lay(world, piece, frame, board, on_progress)
        if made_for.unbounded() != rule.unbounded():
            words = f"That pattern is made for {made_for}, but this board runs {rule}."
            world.tell("paste", f"{words} Its marks were left out." if loses_marks else words)
        elif loses_marks:
            world.tell("paste", f"{loses_marks} That pattern's marks were left out.")
        elif piece.phase != world.board.phase:
            kinds = ("an even", "an odd")
            was, now = kinds[piece.phase], kinds[world.board.phase]
            words = f"That pattern is of {was} generation, and runs otherwise at {now} one."
            world.tell("paste", words)

    def _lay(
        self, world: LifeWorld, piece: Board, frame: Rect, board: Board, on_progress: OnProgress
    ) -> None:
        if self.mode == "replace":
            covered = Selection.on(board.rule, self.to.area_of(frame)).parts(board.rule)
            board = reduce(erased, covered, board)
        label = "the paste" if self.replacing is None else "the find"
        world.add(label, self.to.of(piece, frame), board, on_progress, xor=self.mode == "xor")

    def _ground(self, world: LifeWorld, rule: Rule) -> Board:
        """Give the board to stamp on. An empty one takes on the pattern's rule."""
        board, has_trails = world.full_board, trails.has_trails(world.full_board)
        if self.replacing is not None:
            cleared = world.claims.get(self.replacing).taken_from(board)
            return trails.dead_marks(board) | cleared if has_trails else cleared
        if board or board.rule.area:
            return board
        board = board.with_rule(rule.unbounded())
        return trails.with_trails(board) if has_trails and not trails.why_no_trails(rule) else board


COMMANDS: dict[str, type[LifeCommand]] = {
    "paint": Paint,
    "select": Select,
    "move_selection": MoveSelection,
    "erase_selection": EraseSelection,
    "claim": ClaimCells,
    "cut": Cut,
    "fill": Fill,
    "rule": SetRule,
    "trails": SwitchTrails,
    "stride": Stride,
    "back": Back,
    "clear": Clear,
    "reset": Reset,
}
