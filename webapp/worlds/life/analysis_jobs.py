"""The jobs that study cells: Identify, the census, Find, and the soups of a search."""

from domain.errors import InputError
from domain.game_of_life import Board, Pattern, Rect, SoupSearch
from domain.game_of_life.analysis.soups.locating import Location, location_of
from domain.game_of_life.editing import wrapped
from domain.game_of_life.search.problem import LONGEST_SIDE
from domain.game_of_life.timeline import Moment
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.worlds.life.cards import census_card, identity_card
from webapp.worlds.life.finding import FindRequest, answer_card
from webapp.worlds.life.replay import opened_in, store_for
from webapp.worlds.life.selection import Layers
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.world import Json


def moment(area: Rect | None, world: LifeWorld) -> Sealed[Moment]:
    """Give the present board, or only the cells that an area selects, within its edges."""
    board = world.board
    if area:
        board = wrapped(world.cells_in(area), board.rule).with_rule(board.rule)
    return Sealed(Moment(world.time, board, edited=False))


def identity(context: JobContext, sealed: Sealed[Moment]) -> Json:
    generation, board, _ = opened_in(store_for(context), sealed)
    return identity_card(board, context.on_progress) | {"generation": str(generation)}


def census(context: JobContext, sealed: Sealed[Moment]) -> Json:
    generation, board, _ = opened_in(store_for(context), sealed)
    return census_card(board, generation, context.on_progress)


def surroundings(asked: FindRequest, world: LifeWorld) -> Sealed[tuple[Rect, Layers]]:
    """Give the region that Find is asked about, its cells, and the other cells near it."""
    if asked.template and not asked.area:  # the answer will float, to be put anywhere
        nothing = Board(rule=world.board.rule.unbounded(), store=world.store)
        return Sealed((Rect(0, 0, 1, 1), Layers(nothing, nothing)))
    if not (region := asked.area.rect if asked.area else world.board.bounds):
        raise InputError("Draw some cells, or select a region, first.")
    if max(region.width, region.height) > LONGEST_SIDE:
        raise InputError(f"Find works on at most {LONGEST_SIDE} cells a side. Select less.")
    if (selection := world.selection_of(region)).wraps:
        raise InputError("Find cannot work across an edge. Move the selection off it first.")
    cells, ground = selection.layers(world.board)
    return Sealed((region, Layers(cells, ground.cropped(region.grown(LONGEST_SIDE)))))


def find(context: JobContext, sealed: Sealed[tuple[Rect, Layers]], asked: FindRequest) -> Json:
    return answer_card(*opened_in(store_for(context), sealed), asked, context.on_progress)


def world_of_soup(
    context: JobContext, search: SoupSearch, number: int, start_of_code: str
) -> tuple[bytes, Location | None]:
    """Make a soup's world. If it leaves the object with that apgcode, the world has run so far."""
    soup = search.soup(number)
    world = LifeWorld(context.memory_cap, Pattern(soup, f"Soup {search.seed(number)}"))
    found = location_of(start_of_code, soup, context.on_progress) if start_of_code else None
    if found:
        world.seek(found.generation, context.on_progress)
    return world.to_bytes(), found


def lifespan(context: JobContext, search: SoupSearch, number: int, rough_age: int) -> int:
    return search.lifespan(number, rough_age)
