"""What Identify tells the page."""

from dataclasses import asdict

from domain.game_of_life import Board, Identity, identify
from domain.game_of_life.analysis.identification import unwrapped
from domain.game_of_life.analysis.symmetry import Symmetry
from webapp.web.pages.atlas.entries import entry_address
from webapp.worlds.life.pictures import as_json
from webapp.worlds.world import Json, OnProgress


def identity_card(board: Board, on_progress: OnProgress) -> Json:
    """What the cells do on their own board. If its edges make a difference, that is told too."""
    found = identify(board, on_progress)
    can_be_free = board.rule.area and not board.rule.transition.fills_space
    free = identify(unwrapped(board), on_progress) if can_be_free else found
    return {
        "kind": found.kind,
        "description": found.describe() + _without_edges(found, free),
        "staysPut": found.displacement == (0, 0) and not found.is_growing,
        "name": found.name,
        "apgcode": found.apgcode,
        "atlas": entry_address(found.apgcode, board.rule),
        "becomesIt": bool(found.settles_at) and found.kind != "dies",
        "symmetry": _as_json(found.symmetry),
        "drawingSymmetry": _as_json(found.drawing_symmetry),
        "bounds": as_json(board.bounds),
    }


def _as_json(symmetry: Symmetry | None) -> Json | None:
    if symmetry is None:
        return None
    return asdict(symmetry) | {"centre": [str(half) for half in symmetry.centre]}


def _without_edges(found: Identity, free: Identity) -> str:
    """Only of a figure that is already something, such as a glider, and not of any soup."""
    if free.settles_at != 0 or free.describe() == found.describe():
        return ""
    words = free.describe().removesuffix(".") + (f" ({free.name})." if free.name else ".")
    return f" With no edges in its way, {words[0].lower()}{words[1:]}"
