"""Life's jobs for files and pictures, each after the snapshot that it takes, if it needs one.

A snapshot is taken in the world's worker, between two steps, so it must be quick.
"""

from collections.abc import Iterable
from typing import NamedTuple

from domain.errors import InputError
from domain.game_of_life import Pattern, Rect, Rule, dumps, loads
from domain.game_of_life.formats import lone_rule_file, warnings_for
from domain.game_of_life.formats.archive import Content, patterns_in
from domain.game_of_life.formats.reading import LIFE
from domain.game_of_life.library import CLASSICS, first_pattern
from domain.game_of_life.rules.gallery import GALLERY
from domain.game_of_life.rules.rule_file import RuleFile
from domain.pictures import as_png
from domain.words import as_sentence
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.worlds.life import pictures
from webapp.worlds.life.commands import LifeCommand, Open, UseRuleFile
from webapp.worlds.life.replay import opened_in, store_for
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.world import Json

LIBRARY_THUMBNAIL_SIZE = (144, 84)
RULE_THUMBNAIL_SIZE = (208, 168)
MIDDLE_OF_A_BOARD = Rect(-52, -42, 104, 84)
SMALL_AREA = 512 * 512  # of a pattern that takes a few milliseconds to write


# ----- Reading a file -----


class KnownRules(NamedTuple):
    """A file may name the world's rule files. With more than two states, it need name no rule."""

    files: tuple[RuleFile, ...]
    default: Rule


def known_rules(world: LifeWorld) -> Sealed[KnownRules]:
    rule = world.board.rule.unbounded()
    return Sealed(KnownRules(world.rule_files, rule if rule.states > 2 else LIFE))


def read_pattern(
    context: JobContext, rules: Sealed[KnownRules], file: Content, member: str | None = None
) -> Sealed[Pattern]:
    known, default = rules.open()
    store = store_for(context)
    return Sealed(loads(file, store=store, member=member, rule_files=known, default_rule=default))


def ghost(context: JobContext, rules: Sealed[KnownRules], file: bytes) -> Json:
    """Give the picture of a paste, which floats until it is placed. A rule file cannot float."""
    if lone_rule_file(file):
        return {"isRuleFile": True}
    pattern = read_pattern(context, rules, file).open()
    return pictures.ghost_picture(pattern.full_board) | {"warnings": _sentences(pattern.warnings)}


def opening(
    context: JobContext, rules: Sealed[KnownRules], file: Content, member: str | None
) -> tuple[LifeCommand, Json]:
    """Give the command that opens a pattern or a rule file, and what to tell the page."""
    if alone := lone_rule_file(file):
        told: Json = {"isRuleFile": True, "bounds": None, "members": []}
        return UseRuleFile(file=Sealed(alone)), told | {"warnings": _sentences(alone.warnings)}
    sealed = read_pattern(context, rules, file, member)
    board, warnings = sealed.open().full_board, sealed.open().warnings
    return Open(pattern=sealed), {
        "bounds": pictures.as_json(board.rule.area if board.rule.is_finite else board.bounds),
        "warnings": _sentences(warnings),
        "members": patterns_in(file),
        "isHexagonal": board.rule.transition.is_hexagonal,
    }


# ----- Writing a file -----


class Part(NamedTuple):
    """What to write: the cells of a claim, or of an area, or else the whole pattern."""

    claim: int | None = None
    area: Rect | None = None

    def of(self, world: LifeWorld) -> Sealed[Pattern]:
        if self.claim is not None:
            return Sealed(Pattern.of(world.claims.get(self.claim).layers.cells))
        if self.area:
            return Sealed(Pattern.of(world.selection_of(self.area).layers(world.full_board).cells))
        return Sealed(world.pattern)

    def is_small_in(self, world: LifeWorld) -> bool:
        if self.claim is not None:
            return world.claims.get(self.claim).selection.area.area <= SMALL_AREA
        box = self.area or world.full_board.bounds
        return box is None or box.area <= SMALL_AREA


def pattern_file(
    context: JobContext, sealed: Sealed[Pattern], format: str
) -> tuple[bytes, list[str]]:
    """Give a pattern's file, and any warnings about it."""
    pattern = opened_in(store_for(context), sealed)
    return dumps(pattern, format).encode(), _sentences(warnings_for(pattern, format))


def text_with_rule_file(pattern: Pattern, format: str = "rle") -> str:
    """Write a pattern, followed by its rule's file if it has one, so that any world can read it."""
    text, transition = dumps(pattern, format), pattern.board.rule.transition
    file = transition.text if isinstance(transition, RuleFile) else ""
    return text if text.endswith(file) else text + file


def rule_file(world: LifeWorld) -> tuple[str, str]:
    """Give the name and the text of the rule file that the board runs."""
    if not isinstance(file := world.board.rule.transition, RuleFile):
        raise InputError("This board's rule is spelt out in its patterns, and needs no file.")
    return file.name, file.text


# ----- What needs no world -----


def world_of_figure(context: JobContext, code: str) -> tuple[str, bytes]:
    """Give the name, if it has one, and the saved state of a world that holds one figure."""
    world = LifeWorld(context.memory_cap, loads(code, store=store_for(context)))
    return world.pattern.name, world.to_bytes()


def classic_text(context: JobContext, slug: str) -> str:
    """Give a classic as RLE. Its note stays on one line, so that the page can wrap it."""
    classic = CLASSICS[slug]
    notes = f"#N {classic.name}\n#O {classic.credit}\n#C {classic.note}\n"
    return notes + dumps(classic.pattern().board)


def classic_thumbnail(context: JobContext, slug: str) -> bytes:
    return as_png(pictures.thumbnail(CLASSICS[slug].pattern().board, LIBRARY_THUMBNAIL_SIZE))


def first_pattern_text(context: JobContext, slug: str) -> str:
    """Give a rule's first pattern with any rule file, since the world may have a namesake."""
    return text_with_rule_file(first_pattern(GALLERY[slug]))


def rule_thumbnail(context: JobContext, slug: str) -> bytes:
    board = first_pattern(GALLERY[slug]).board.advance(GALLERY[slug].pictured_at)
    shown = board.cropped(MIDDLE_OF_A_BOARD) if board.rule.area else board
    return as_png(pictures.thumbnail(shown, RULE_THUMBNAIL_SIZE))


def _sentences(warnings: Iterable[str]) -> list[str]:
    return [as_sentence(warning) for warning in warnings]
