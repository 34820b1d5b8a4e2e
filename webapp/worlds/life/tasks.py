"""What a worker does for Life's routes."""

from collections.abc import Iterable

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, Store, dumps, loads
from domain.game_of_life.editing import wrapped
from domain.game_of_life.formats import lone_rule_file, warnings_for
from domain.game_of_life.formats.archive import Content, patterns_in
from domain.game_of_life.formats.reading import LIFE
from domain.game_of_life.library import CLASSICS, first_pattern
from domain.game_of_life.rules.gallery import GALLERY
from domain.game_of_life.rules.rule_file import RuleFile
from domain.pictures import as_png
from domain.words import as_sentence
from webapp.live.worker.tasks import TaskContext
from webapp.worlds.life import pictures
from webapp.worlds.life.census import census_card
from webapp.worlds.life.commands import Open, Placement, Stamp, UseRuleFile
from webapp.worlds.life.finding import Wish, answer_card
from webapp.worlds.life.identity import identity_card
from webapp.worlds.life.selection import Layers
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.world import Json

LIBRARY_THUMBNAIL_SIZE = (144, 84)
RULE_THUMBNAIL_SIZE = (208, 168)
MIDDLE_OF_A_BOARD = Rect(-52, -42, 104, 84)


def world_of_figure(context: TaskContext, code: str) -> tuple[str, bytes]:
    """Its name, if it has one, and its saved state."""
    world = LifeWorld(context.memory_left, _read(context, code))
    return world.pattern.name, world.to_bytes()


def classic_text(context: TaskContext, slug: str) -> str:
    """The note stays on one line, which `dumps` would break, so that the page can wrap it."""
    classic = CLASSICS[slug]
    notes = f"#N {classic.name}\n#O {classic.credit}\n#C {classic.note}\n"
    return notes + dumps(classic.pattern().board)


def classic_thumbnail(context: TaskContext, slug: str) -> bytes:
    return as_png(pictures.thumbnail(CLASSICS[slug].pattern().board, LIBRARY_THUMBNAIL_SIZE))


def first_pattern_text(context: TaskContext, slug: str) -> str:
    """Any rule file goes along, since the world may have another of that name."""
    pattern = first_pattern(GALLERY[slug])
    text, transition = dumps(pattern), pattern.board.rule.transition
    file = transition.text if isinstance(transition, RuleFile) else ""
    return text if text.endswith(file) else text + file


def rule_thumbnail(context: TaskContext, slug: str) -> bytes:
    board = first_pattern(GALLERY[slug]).board.advance(GALLERY[slug].pictured_at)
    shown = board.cropped(MIDDLE_OF_A_BOARD) if board.rule.area else board
    return as_png(pictures.thumbnail(shown, RULE_THUMBNAIL_SIZE))


def ghost_in_a_world(context: TaskContext, file: bytes) -> Json:
    """A rule file alone is nothing that can float."""
    return (
        {"isRuleFile": True}
        if lone_rule_file(file)
        else _ghost_of(_read_for_the_world(context, file))
    )


def ghost(context: TaskContext, file: bytes) -> Json:
    return _ghost_of(_read(context, file))


def _ghost_of(pattern: Pattern) -> Json:
    """The picture of a pattern that floats under the pointer until it is placed."""
    return pictures.ghost_picture(pattern.board) | {"warnings": _sentences(pattern.warnings)}


def open_pattern(context: TaskContext, file: Content, member: str | None = None) -> Json:
    """A rule file becomes the board's rule, and the cells stay."""
    if alone := lone_rule_file(file):
        context.command(UseRuleFile(file=alone))
        return {
            "isRuleFile": True,
            "bounds": None,
            "warnings": _sentences(alone.warnings),
            "members": [],
        }
    context.command(Open(pattern=(pattern := _read_for_the_world(context, file, member))))
    rule, warnings = pattern.board.rule, _sentences(pattern.warnings)
    shown = pictures.as_json(rule.area if rule.is_finite else pattern.board.bounds)
    more = {"members": patterns_in(file), "isHexagonal": rule.transition.is_hexagonal}
    return {"bounds": shown, "warnings": warnings} | more


def rule_file(context: TaskContext) -> tuple[str, str]:
    """The name and text of the one that the board runs."""
    if not isinstance(file := context.read(lambda world: world.board.rule.transition), RuleFile):
        raise InputError("This board's rule is spelt out in its patterns, and needs no file.")
    return file.name, file.text


def stamp(
    context: TaskContext, file: bytes, placement: Placement, replacing: int | None = None
) -> None:
    context.command(
        Stamp(pattern=_read_for_the_world(context, file), to=placement, replacing=replacing)
    )


def pattern_file(
    context: TaskContext, part: Rect | int | None, format: str
) -> tuple[bytes, list[str]]:
    """Give the file of an area, a claim's ticket or else the whole board, and any warnings."""

    def cells_of(world: LifeWorld) -> Pattern | Board:
        if isinstance(part, int):
            return world.claims.get(part).layers.cells
        return world.cells_in(part) if part else world.pattern

    written = context.read(cells_of)
    return dumps(written, format).encode(), _sentences(warnings_for(written, format))


def identity(context: TaskContext, area: Rect | None) -> Json:
    """This works on a copy, in a store of its own, so the run never waits for it."""
    pattern, part = _as_it_stands(context, area)
    board = pattern.board if part is None else wrapped(part, pattern.board.rule)
    copy = board.moved_to(Store(context.memory_left), context.on_progress)
    card = identity_card(copy.with_rule(pattern.board.rule), context.on_progress)
    return card | {"generation": str(pattern.generation)}


def census(context: TaskContext) -> Json:
    pattern, _ = _as_it_stands(context, None)
    copy = pattern.board.moved_to(Store(context.memory_left), context.on_progress)
    return census_card(copy, pattern.generation, context.on_progress)


def find(context: TaskContext, wish: Wish) -> Json:
    def layers_of(world: LifeWorld) -> tuple[Rect, Layers]:
        if not (region := wish.area.rect if wish.area else world.board.bounds):
            raise InputError("Draw some cells, or select a region, first.")
        if (selection := world.selection_of(region)).wraps:
            raise InputError("Find cannot work across an edge. Move the selection off it first.")
        return region, selection.layers(world.board)

    return answer_card(*context.read(layers_of), wish, context.on_progress)


def _as_it_stands(context: TaskContext, area: Rect | None) -> tuple[Pattern, Board | None]:
    """The board, and the cells that an area selects."""
    return context.read(lambda world: (world.pattern, area and world.cells_in(area)))


def _read(context: TaskContext, file: str | bytes) -> Pattern:
    return loads(file, store=Store(context.memory_left))


def _read_for_the_world(context: TaskContext, file: Content, member: str | None = None) -> Pattern:
    """It may name the world's rule files. With more than two states, it need not name its rule."""
    known, rule = context.read(lambda world: (world.rule_files, world.board.rule.unbounded()))
    default, store = rule if rule.states > 2 else LIFE, Store(context.memory_left)
    return loads(file, store=store, member=member, rule_files=known, default_rule=default)


def _sentences(warnings: Iterable[str]) -> list[str]:
    return [as_sentence(warning) for warning in warnings]
