"""What the Census tells the page."""

from domain.game_of_life import Board, NotSettled, object_census
from domain.game_of_life.analysis.objects.census import ObjectCount
from domain.game_of_life.geometry import Cell
from webapp.worlds.world import Json, OnProgress

MOST_PLACES = 50_000  # of one kind
MOST_KINDS = 500


def census_card(board: Board, generation: int, on_progress: OnProgress) -> Json:
    """Places are counted from `origin`, so that JavaScript's numbers hold them exactly."""
    asked = {"generation": str(generation)}
    try:
        found = object_census(board, on_progress)
    except NotSettled as refusal:
        return asked | {"description": refusal.sentence, "objects": []}
    origin = board.bounds[:2] if board.bounds else (0, 0)
    cut = f" These are the commonest {MOST_KINDS} kinds." if len(found.objects) > MOST_KINDS else ""
    return asked | {
        "description": found.describe() + cut,
        "placedAt": str(generation + found.generation),
        "origin": [str(origin[0]), str(origin[1])],
        "objects": [_row(each, origin) for each in found.objects[:MOST_KINDS]],
    }


def _row(kind: ObjectCount, origin: Cell) -> Json:
    courses = zip(kind.places, kind.displacements, strict=True) if kind.count <= MOST_PLACES else ()
    places = [[*place.shifted(-origin[0], -origin[1]), *shift] for place, shift in courses]
    named = {"apgcode": kind.apgcode, "name": kind.name}
    return named | {"count": kind.count, "period": kind.period, "places": places}
