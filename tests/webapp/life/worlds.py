"""Small Life worlds, and commands given to them as a page gives them."""

from domain.game_of_life import Board, Pattern
from tests.webapp.world_machine import commands_of, ignore
from webapp.worlds.life.world import LifeWorld
from webapp.worlds.world import parse

GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
CAP = 2**26


def glider():
    return LifeWorld(CAP, Pattern(GLIDER, name="Glider", author="Richard Guy"))


def do(world, type, on_progress=ignore, **fields):
    parse(commands_of(world), {"type": type, **fields}).apply(world, on_progress)
    return world.board


def paint(world, *cells, stroke, alive=True):
    return do(world, "paint", cells=cells, alive=alive, stroke=stroke)


def area(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height}


def notices(world):
    return [notice["text"] for notice in world.status()["notices"]]
