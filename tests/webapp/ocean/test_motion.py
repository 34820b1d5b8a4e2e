import numpy as np
import pytest

from domain.ocean import PRESETS, Scenario, Simulation
from tests.webapp.ocean.worlds import CAP, classroom, do, ignore, paint
from webapp.worlds.ocean.motion import AGED, ATE, BORN, GONE, SWAM, liveliest_place
from webapp.worlds.ocean.pictures import OceanView
from webapp.worlds.ocean.world import OceanWorld

WHOLE = {"x": 0, "y": 0, "width": 50, "height": 20}
CLASSROOM = PRESETS["classroom"].scenario
FAST_AND_WRAPPED = {"edges": "wrap", "prey.speed": 3, "predator.speed": 2}


def moves_of(world, **window):
    about, pixels = world.picture(OceanView(**WHOLE | window, moves=True))
    if "movesAt" not in about:
        return None
    return {*map(tuple, np.frombuffer(pixels[about["movesAt"] :], "<i2").reshape(-1, 5).tolist())}


def creatures_of(simulation):
    seen = (simulation.inspect(x, y) for y, x in np.argwhere(simulation.map).tolist())
    return {each.id: each for each in seen if each.age is not None}


def naive_moves(before, after, scenario):
    for id, new in after.items():
        old = before.get(id, new)
        dx, dy = new.x - old.x, new.y - old.y
        if scenario.edges == "wrap":
            dx, dy = (dx + 25) % 50 - 25, (dy + 10) % 20 - 10
        yield new.x, new.y, dx, dy, BORN if old is new else ATE if new.hunger == 0 else SWAM
    for old in (before[id] for id in before.keys() - after.keys()):
        is_old = old.age >= scenario.species[old.species].lifespan
        yield old.x, old.y, 0, 0, AGED if is_old else GONE


@pytest.mark.parametrize("settings", [{}, FAST_AND_WRAPPED])
def test_each_creature_comes_from_its_own_earlier_cell(settings):
    world = OceanWorld(CAP, Simulation(CLASSROOM.with_settings(settings), seed=1))
    assert moves_of(world) is None
    events = set()
    for _ in range(4):
        before = creatures_of(world.simulation)
        world.advance(1, ignore)
        moves = {*naive_moves(before, creatures_of(world.simulation), world.simulation.scenario)}
        assert moves_of(world) == moves
        in_corner = {
            (x, y, dx, dy, event)
            for x, y, dx, dy, event in moves
            if (x < 9 and y < 6) or ((x - dx) % 50 < 9 and (y - dy) % 20 < 6)
        }
        assert moves_of(world, x=-3, y=-3, width=12, height=9) == in_corner
        events |= {move[-1] for move in moves}
    assert events == {SWAM, ATE, BORN, GONE, AGED}


@pytest.mark.parametrize(
    "act",
    [
        lambda world: world.advance(2, ignore),
        lambda world: do(world, "go_to", time=9),
        lambda world: do(world, "seek", time=0),
        lambda world: paint(world, "prey", (0, 0), (1, 0), (2, 0)),
        lambda world: do(world, "undo"),
        lambda world: do(world, "restart", seed=1, settings={}),
    ],
)
def test_there_are_no_moves_unless_one_step_led_here(act):
    world = classroom()
    paint(world, "stone", (0, 0), (1, 0))
    moves_of(world)
    do(world, "step")
    assert moves_of(world)
    act(world)
    assert moves_of(world) is None


def test_nothing_is_kept_for_pages_that_do_not_ask_or_see_too_much():
    world = classroom()
    do(world, "step")
    assert moves_of(world) is None
    for _ in range(4):
        do(world, "step")
        assert moves_of(world, width=1000, height=1000) is moves_of(world, shrink=1) is None
    assert moves_of(world) is None
    do(world, "step")
    assert moves_of(world, x=10**30) == set()


def test_the_liveliest_place_is_a_hunter_among_prey_or_else_a_crowd():
    def place_in(row):
        toml = f'map = "{row}"\n[species.stone]\n[species.prey]\n[species.predator]'
        return liveliest_place(Simulation(Scenario.from_toml(toml), seed=1))

    assert place_in("fS......ffffffffSSS.....") == {"x": 1, "y": 0, "crowd": 2}
    assert place_in("fff.........f...........") == {"x": 2, "y": 0, "crowd": 3}
    assert place_in("..##..") is None
