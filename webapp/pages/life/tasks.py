"""What a worker does for Life's routes."""

import io
from base64 import b64encode
from collections.abc import Iterable

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, Store, dumps, loads
from domain.game_of_life.editing import wrapped
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.library import CLASSICS
from domain.game_of_life.pictures import whole_picture
from domain.words import as_sentence
from webapp.pages.life import pictures
from webapp.pages.life.census import census_card
from webapp.pages.life.commands import Open, Placement, Stamp
from webapp.pages.life.identity import identity_card
from webapp.pages.life.world import LifeWorld
from webapp.runs.tasks import TaskContext
from webapp.runs.world import Json

GHOST_SIZE = (1024, 1024)
LIBRARY_THUMBNAIL_SIZE = (144, 84)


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
    file = io.BytesIO()
    pictures.thumbnail(CLASSICS[slug].pattern().board, LIBRARY_THUMBNAIL_SIZE).save(file, "PNG")
    return file.getvalue()


def ghost(context: TaskContext, file: bytes) -> Json:
    """The picture of a pattern that floats under the pointer until it is placed."""
    pattern = _read(context, file)
    if (bounds := pattern.board.bounds) is None:
        raise InputError("That pattern has no live cells.")
    cornered = pattern.board.with_rule(pattern.board.rule.unbounded()).shifted(-bounds.x, -bounds.y)
    window, shrink, bits = whole_picture(cornered, GHOST_SIZE)
    picture = {"window": pictures.as_json(window), "shrink": shrink}
    answer = {"bounds": pictures.as_json(bounds), "picture": picture}
    return answer | {"warnings": _sentences(pattern.warnings), "bits": b64encode(bits).decode()}


def open_pattern(context: TaskContext, file: bytes) -> Json:
    context.command(Open(pattern=(pattern := _read(context, file))))
    shown = pattern.board.rule.area or pattern.board.bounds
    return {"bounds": pictures.as_json(shown), "warnings": _sentences(pattern.warnings)}


def stamp(context: TaskContext, file: bytes, placement: Placement) -> None:
    context.command(Stamp(pattern=_read(context, file), to=placement))


def pattern_file(context: TaskContext, area: Rect | None, format: str) -> tuple[bytes, list[str]]:
    """The file, and any warnings about it."""
    pattern, part = _as_it_stands(context, area)
    written = pattern if part is None else part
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


def _as_it_stands(context: TaskContext, area: Rect | None) -> tuple[Pattern, Board | None]:
    """The board, and the cells that an area selects."""
    return context.read(lambda world: (world.pattern, area and world.cells_in(area)))


def _read(context: TaskContext, file: str | bytes) -> Pattern:
    return loads(file, store=Store(context.memory_left))


def _sentences(warnings: Iterable[str]) -> list[str]:
    return [as_sentence(warning) for warning in warnings]
