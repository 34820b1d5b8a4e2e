"""The jobs for a part of a construction: stepping a selection or a paste, and keeping a part."""

from dataclasses import replace
from typing import NamedTuple

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, Rule, loads, trails
from domain.game_of_life.editing import stepped, wrapped
from domain.pictures import as_png
from domain.progress import OnProgress
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.worlds.life import pictures
from webapp.worlds.life.commands import StepSelection
from webapp.worlds.life.jobs import KnownRules, known_rules, read_pattern, text_with_rule_file
from webapp.worlds.life.replay import opened_in, store_for
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.world import THUMBNAIL_SIZE, Json

MOST_CELLS_AS_RLE = 200_000
LONGEST_SIDE_AS_RLE = 10**9


# ----- Stepping -----


class ClaimedCells(NamedTuple):
    cells: Board  # on an endless plane
    area: Rect
    rule: Rule  # the board's, with its edges


def claimed_cells(ticket: int, world: LifeWorld) -> Sealed[ClaimedCells]:
    claim = world.claims.get(ticket)
    return Sealed(ClaimedCells(claim.layers.cells, claim.selection.area, claim.seen.rule))


def selection_step(
    context: JobContext, sealed: Sealed[ClaimedCells], ticket: int, steps: int
) -> StepSelection:
    """Give the command that puts the selection so many steps on, or back."""
    claimed = opened_in(store_for(context), sealed)
    if not trails.population(claimed.cells):
        raise InputError("The selection has no live cells to step.")
    generations = _generations_in(steps, claimed.rule)
    cells = _stepped_alone(claimed, generations, context.on_progress)
    return StepSelection(ticket=ticket, cells=Sealed(cells), generations=generations)


def _stepped_alone(claimed: ClaimedCells, generations: int, on_progress: OnProgress) -> Board:
    """Step cells on an endless plane or, if they span the board or come to, within its edges."""
    cells, area, rule = claimed
    if not _spans(area, rule):
        free = stepped(cells, generations, on_progress)
        if not _spans(free.bounds, rule):
            return free
    bounded = wrapped(cells, rule).with_rule(rule)
    return stepped(bounded, generations, on_progress).with_rule(cells.rule)


def _spans(box: Rect | None, rule: Rule) -> bool:
    board = rule.area
    return bool(box and board and (box.width >= board.width or box.height >= board.height))


class PasteRules(NamedTuple):
    known: Sealed[KnownRules]
    imposed: Sealed[Rule | None]  # None for an empty board, which takes on the paste's rule


def paste_rules(world: LifeWorld) -> PasteRules:
    rule = world.board.rule
    imposed = rule.unbounded() if world.full_board or rule.area else None
    return PasteRules(known_rules(world), Sealed(imposed))


def stepped_ghost(context: JobContext, rules: PasteRules, file: bytes, steps: int) -> Json:
    """Give the picture and the text of a paste, stepped in the rule that it is going to run in."""
    pattern = read_pattern(context, rules.known, file).open()
    rule = rules.imposed.open() or pattern.board.rule.unbounded()
    cells, _ = trails.under_rule(pattern.full_board, rule)
    generations = _generations_in(steps, rule)
    cells = stepped(cells, generations, context.on_progress)
    if not trails.population(cells):
        raise InputError("Nothing of that pattern is alive by then.")
    text = _text_of(pattern.with_board(cells))
    return pictures.ghost_picture(cells) | {"text": text, "generations": str(generations)}


def _generations_in(steps: int, rule: Rule) -> int:
    """Count a step as two generations where empty space blinks, so a part stays in phase."""
    return steps * rule.transition.phases


# ----- Keeping -----


def kept_part(context: JobContext, sealed: Sealed[Pattern]) -> tuple[bytes, bytes]:
    """Give the text and the thumbnail to store for a part."""
    pattern = opened_in(store_for(context), sealed)
    if not pattern.full_board:
        raise InputError("The selection has no cells to keep.")
    thumbnail = pictures.thumbnail(pattern.board or pattern.full_board, THUMBNAIL_SIZE)
    return _text_of(pattern).encode(), as_png(thumbnail)


def world_of_part(context: JobContext, text: bytes, name: str) -> bytes:
    """Give the saved state of a world that holds a kept part."""
    pattern = replace(loads(text, store=store_for(context)), name=name)
    return LifeWorld(context.memory_cap, pattern).to_bytes()


def with_name(text: bytes, name: str) -> bytes:
    """Put a name into a kept part's text, below any line that has to come first."""
    end = text.index(b"\n") + 1 if text.startswith((b"#CXRLE", b"[M2]")) else 0
    return text[:end] + f"#N {name}\n".encode() + text[end:]


def _text_of(pattern: Pattern) -> str:
    """Write RLE or, for a large pattern, macrocell."""
    board, box = pattern.full_board, pattern.full_board.bounds
    is_vast = box is not None and max(box.width, box.height) > LONGEST_SIDE_AS_RLE
    is_large = is_vast or board.count() > MOST_CELLS_AS_RLE
    return text_with_rule_file(pattern, "macrocell" if is_large else "rle")
