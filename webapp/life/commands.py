"""What a page can do to a Life board."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field, InstanceOf

from domain.game_of_life import Board, Orientation, Pattern, Rect, Rule
from domain.game_of_life.editing import Group, Mirror, erased, filled, placed
from webapp.runs.messages import Count, Message, Whole
from webapp.runs.world import Command, Pulse

if TYPE_CHECKING:
    from webapp.life.world import LifeWorld

MOST_PAINTED_CELLS = 2048
LONGEST_STRIDE = 256


class LifeCommand(Command["LifeWorld"]):
    pass


def _by_name(enumeration: Any) -> BeforeValidator:
    def member(name: object) -> object:
        if not isinstance(name, str) or name not in enumeration.__members__:
            raise ValueError(f"choose from {', '.join(enumeration.__members__)}")
        return enumeration[name]

    return BeforeValidator(member)


class Area(Message):
    x: Whole
    y: Whole
    width: Annotated[Count, Field(ge=1)]
    height: Annotated[Count, Field(ge=1)]

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


class Placement(Message):
    """Where the top left of a piece goes, once it has been turned or flipped."""

    x: Whole
    y: Whole
    orientation: Annotated[Orientation, _by_name(Orientation)] = Orientation.IDENTITY

    def of(self, piece: Board, frame: Rect) -> Board:
        return placed(piece, frame, self.orientation, (self.x, self.y))


class Mirroring(Message):
    group: Annotated[Group, _by_name(Group)]
    x: Whole
    y: Whole
    between: bool = False


class Paint(LifeCommand):
    """Messages with the same `stroke` are undone as one."""

    cells: list[tuple[Whole, Whole]] = Field(max_length=MOST_PAINTED_CELLS)
    alive: bool
    stroke: int = Field(ge=0, lt=2**53)

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        board = world.board
        cells = Board(*self.cells, rule=board.rule.unbounded(), store=board.store)
        world.edit(board | cells if self.alive else board - cells, self.stroke)


class Erase(LifeCommand):
    area: Area

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.edit(erased(world.board, self.area.rect))


class Move(LifeCommand):
    area: Area
    to: Placement

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        frame = self.area.rect
        world.add(self.to.of(world.board, frame), onto=erased(world.board, frame))


class Fill(LifeCommand):
    area: Area
    density: float = Field(ge=0, le=1)
    seed: int = Field(ge=0, lt=2**63)
    mirror: Mirroring | None = None

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        mode = self.mirror
        mirror = Mirror(mode.group, (mode.x, mode.y), mode.between) if mode else None
        world.edit(filled(world.board, self.area.rect, self.density, self.seed, mirror))


class SetRule(LifeCommand):
    rule: str = Field(max_length=200)

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        rule = Rule.parse(self.rule)
        cells = world.board.with_rule(rule.unbounded())
        if rule.area and (bounds := cells.bounds) and not rule.area.covers(bounds):
            cells = cells.shifted(-bounds.x - bounds.width // 2, -bounds.y - bounds.height // 2)
        world.add(cells, onto=Board(rule=rule, store=cells.store))


class Stride(LifeCommand):
    """Each step becomes 2**power generations."""

    power: int = Field(ge=0, le=LONGEST_STRIDE)

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.stride = self.power


class Back(LifeCommand):
    plays, interrupts = False, False

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.seek(world.time - 2**world.stride, pulse)


class Clear(LifeCommand):
    plays = False

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.open(Pattern(Board(rule=world.board.rule)))


class Reset(LifeCommand):
    plays = False

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.reset()


class History(LifeCommand):
    plays = False
    go: Literal["undo", "redo"]

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.undo() if self.go == "undo" else world.redo()


class WithPattern(LifeCommand):
    """A pattern may be large, so these commands come over HTTP and not by socket."""

    pattern: InstanceOf[Pattern]


class Open(WithPattern):
    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        world.open(self.pattern)


class Stamp(WithPattern):
    to: Placement

    def apply(self, world: "LifeWorld", pulse: Pulse) -> None:
        piece, board = self.pattern.board, world.board
        if not board and not board.rule.area:  # an empty board takes on the pattern's rule
            board = board.with_rule(piece.rule.unbounded())
        if bounds := piece.bounds:
            world.add(self.to.of(piece, bounds), onto=board)
        if piece.rule.unbounded() != board.rule.unbounded():
            world.tell(f"That pattern is made for {piece.rule}, but this board runs {board.rule}.")


COMMANDS: dict[str, type[LifeCommand]] = {
    "paint": Paint,
    "erase": Erase,
    "move": Move,
    "fill": Fill,
    "rule": SetRule,
    "stride": Stride,
    "back": Back,
    "clear": Clear,
    "reset": Reset,
    "history": History,
}
