"""What Identify and the census tell the page."""

from dataclasses import asdict

from domain.game_of_life import (
    Board,
    Identity,
    KeepsEmitting,
    NotSettled,
    Rule,
    identify,
    object_census,
)
from domain.game_of_life.analysis.identification import unwrapped
from domain.game_of_life.analysis.objects.census import ObjectCount
from domain.game_of_life.analysis.statistics import Statistics
from domain.game_of_life.analysis.symmetry import Symmetry
from domain.game_of_life.board_like import unrolled
from domain.game_of_life.geometry import Cell
from domain.game_of_life.rules.life_like import LifeLike
from domain.progress import OnProgress
from webapp.worlds.life.atlas_entries import entry_address
from webapp.worlds.life.pictures import as_json
from webapp.worlds.world import Json

MOST_PLACES = 50_000  # of one kind of object, in a census
MOST_KINDS = 500
WIDEST_PICTURE, MOST_CELLS_DRAWN = 400, 20_000
CATAGOLUE = "https://catagolue.hatsya.com/object"


def identity_card(board: Board, on_progress: OnProgress) -> Json:
    """Tell what the cells do on their own board, and whether its edges make a difference."""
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
        "catagolue": _catagolue_address(found.apgcode, board.rule),
        "becomesIt": bool(found.settles_at) and found.kind != "dies",
        "isNamedAsDrawn": found.is_named_as_drawn,
        "statistics": _statistics(found),
        "symmetry": _as_json(found.symmetry),
        "drawingSymmetry": _as_json(found.drawing_symmetry),
        "bounds": as_json(board.bounds),
    }


def _catagolue_address(apgcode: str | None, rule: Rule) -> str | None:
    """Give an object's page on Catagolue, if the rule has a spelling there."""
    if not (apgcode and isinstance(rule.transition, LifeLike) and rule.transition.groups):
        return None
    return f"{CATAGOLUE}/{apgcode}/{str(rule.transition).lower().replace('/', '')}"


def _statistics(found: Identity) -> Json | None:
    if not (statistics := found.statistics):
        return None
    return {
        "heat": found.heat,
        "volatility": found.volatility,
        "mod": found.mod,
        "rotor": found.rotor,
        "stator": found.stator,
        "population": [found.min_population, found.max_population],
        "boundingBox": [str(side) for side in statistics.bounding_box],
        "ruleRange": found.rule_range and [*found.rule_range],
        "picture": _rotor_and_stator(statistics),
    }


def _rotor_and_stator(statistics: Statistics) -> Json | None:
    """List the cells of each, from the corner of both, if they are few enough to draw."""
    rotor, stator = statistics.rotor, statistics.stator
    if not rotor or stator is None or max(statistics.bounding_box) > WIDEST_PICTURE:
        return None
    if rotor.count() + stator.count() > MOST_CELLS_DRAWN:
        return None
    (left, top), cells = unwrapped(rotor | stator).coordinates()
    changing = set(unrolled(rotor, WIDEST_PICTURE).shifted(-left, -top))
    listed = [(x, y) for x, y in cells.tolist()]
    return {
        "rotor": [cell for cell in listed if cell in changing],
        "stator": [cell for cell in listed if cell not in changing],
    }


def _as_json(symmetry: Symmetry | None) -> Json | None:
    if symmetry is None:
        return None
    return asdict(symmetry) | {"centre": [str(half) for half in symmetry.centre]}


def _without_edges(found: Identity, free: Identity) -> str:
    """Say what a figure such as a glider would do with no edges. Of a soup, say nothing."""
    if free.settles_at != 0 or free.describe() == found.describe():
        return ""
    words = free.describe().removesuffix(".") + (f" ({free.name})." if free.name else ".")
    return f" With no edges in its way, {words[0].lower()}{words[1:]}"


def census_card(board: Board, generation: int, on_progress: OnProgress) -> Json:
    """Tell what objects a board leaves. Places count from `origin`, to be exact in JavaScript."""
    asked = {"generation": str(generation)}
    try:
        found = object_census(board, on_progress)
    except KeepsEmitting as growth:
        emits = [{"apgcode": code, "name": name, "count": n} for code, name, n in growth.emits]
        emitted = {"emits": emits[:MOST_KINDS], "period": growth.period}
        return asked | {"description": growth.sentence, "objects": []} | emitted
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
