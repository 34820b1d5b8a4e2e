"""Small oceans, and commands given to them as a page gives them."""

from domain.ocean import PRESETS, Simulation
from tests.webapp.world_machine import commands_of
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.world import parse

CAP = 2**28


def ignore(share):
    pass


def classroom():
    return OceanWorld(CAP, Simulation(PRESETS["classroom"].scenario, seed=1))


def do(world, type, **fields):
    parse(commands_of(world), {"type": type, **fields}).apply(world, ignore)


def slide(world, key, value, stroke=None):
    do(world, "alter", change={"type": "set", "key": key, "value": value}, stroke=stroke)


def paint(world, species, *cells, stroke=None):
    do(world, "alter", change={"type": "paint", "species": species, "cells": cells}, stroke=stroke)


def add_herring(world):
    settings = {"based_on": "prey", "count": 10}
    change = {"type": "add_species", "name": "herring", "settings": settings}
    do(world, "alter", change=change | {"eaten_by": ["predator"]})


def eventful():
    """A run with every kind of thing that has to be saved or replayed."""
    world = classroom()
    paint(world, "stone", (0, 0), (1, 0))
    world.advance(20, ignore)
    slide(world, "prey.lifespan", 40)
    world.advance(10, ignore)
    add_herring(world)
    paint(world, "predator", (5, 5), (6, 5))
    world.advance(30, ignore)
    return world


def everything(world):
    return str(world.simulation), world.status()["populations"], [*map(list, world.table())]
