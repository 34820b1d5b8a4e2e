"""Each family's engines beside its twin, by steps and by HashLife, and on every topology."""

import base64
import pickle
from dataclasses import astuple
from itertools import product

import numpy as np
import pytest

from domain.errors import Cancelled, InputError
from domain.game_of_life import Board, Orientation, OutOfMemory, Rect, Rule, Store, identify, loads
from domain.game_of_life.engines import evolution
from domain.game_of_life.engines.dense import lookups, running_sums
from domain.game_of_life.engines.hashlife import kernel
from domain.game_of_life.engines.hashlife import store as store_module
from domain.game_of_life.engines.matrix import strips
from tests.domain.game_of_life import naive_families as naive
from tests.domain.game_of_life.boards import GLIDER, OFFSETS, noise, seeded

EDGES = [
    *("P9,7", "P9,0", "T0,7", "T9,0", "T64,3", "T9+2,7", "T9,7-3", "K9*,7", "K9,7*", "K8*+1,7"),
    *("K9,6*+1", "C9,7", "S7", "T1,1", "S1"),
]
NEIGHBOURS = {
    "Moore": (naive.RING, ["none", "rotate4", "rotate8", "reflect_horizontal", "rotate4reflect"]),
    "vonNeumann": (naive.RING[::2], ["none", "rotate4", "rotate4reflect", "permute"]),
    "hexagonal": ([c for c in naive.RING if sum(c)], ["rotate2", "rotate3", "rotate6reflect"]),
    "oneDimensional": ([(-1, 0), (1, 0)], ["none", "reflect", "permute"]),
}
BUG = "x=0,y=0,rule=Bosco\n2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!"


@pytest.fixture(params=["steps", "HashLife"])
def either_engine(request, monkeypatch):
    if request.param == "HashLife":
        monkeypatch.setattr(evolution, "_bounds_to_step", lambda *_: None)


def as_states(board):
    return {cell: board.state(*cell) for cell in board}


def soup_in(rng, rule, side=12):
    corner = [rng.choice(OFFSETS) - rng.randint(0, side) for _ in "xy"]
    if rule.topology:
        corner = [
            a if n else c for a, n, c in zip(rule.area[:2], rule.topology.size, corner, strict=True)
        ]
    choices = [0, 0, 1, 1, rng.randrange(rule.states), rule.states - 1]
    return Board.from_states([rng.choices(choices, k=side) for _ in range(side)], corner, rule=rule)


def check(rng, rule, twin, longest=7):
    rule = Rule.parse(rule)
    board = soup_in(rng, rule)
    states = as_states(board)
    for generations in 1, rng.randint(2, longest):
        states = naive.advance(states, twin, generations, rule.topology, rule.transition.reach)
        board = board.advance(generations)
        assert (as_states(board), board.count()) == (states, len(states))


def any_table(rng, first=0):
    table = bytes([first, *(rng.random() < 0.35 for _ in range(511))])
    return table, "MAP" + base64.b64encode(np.packbits(list(table))).decode()


@pytest.mark.parametrize("seed", range(6))
def test_any_table_of_two_states(seed, either_engine):
    table, spelling = any_table(rng := seeded(6)[seed])
    check(rng, spelling, naive.by_table(table), longest=20)


@pytest.mark.parametrize(
    "rule",
    ["tlife", "B2-a/S12", "B2/S34H", "B13/S012V", "W110", "B/S", "B/S012345678", "B1c2cn3c4c/S"],
)
def test_rules_that_are_nearly_totalistic(rule, either_engine):
    check(seeded(1)[0], rule, naive.by_table(Rule.parse(rule).transition.table), longest=20)


@pytest.mark.parametrize("states", [3, 4, 5, 24, 256])
def test_generations(states, either_engine):
    table, spelling = any_table(rng := seeded(257)[states])
    check(rng, f"{spelling}/{states}", naive.by_table(table, states), longest=12)


@pytest.mark.parametrize("states", [2, 3])
@pytest.mark.parametrize("edges", EDGES)
def test_every_topology(edges, states):
    table, spelling = any_table(rng := seeded(len(EDGES))[EDGES.index(edges)])
    check(rng, f"{spelling}/{states}:{edges}", naive.by_table(table, states))


@pytest.mark.parametrize(
    ("edges", "above", "left"),
    [
        ("T4,3", "LIJKLI", "DHL"),
        ("T4+1,3", "KLIJKL", "DHL"),
        ("T4,3+1", "HIJKLA", "LDH"),
        ("K4*,3", "ILKJIL", "DHL"),
        ("K4*+1,3", "LKJILK", "DHL"),
        ("K4,3*", "DIJKLA", "LHD"),
        ("C4,3", "ALKJID", "LHD"),
        ("S3", "AADGC", "ABC"),
    ],
)
def test_edges_are_joined_as_bgolly_joins_them(edges, above, left):
    """The board's cells are lettered in reading order."""
    topology = Rule.parse(f"Life:{edges}").topology
    width, height = topology.size
    outside = [(x, -1) for x in range(-1, width + 1)] + [(-1, y) for y in range(height)]
    joined = (topology.joined(*cell) for cell in outside)
    assert "".join(chr(ord("A") + y * width + x) for x, y in joined) == above + left


@pytest.mark.parametrize("seed", range(6))
def test_b0_holds_the_complement_while_the_background_is_alive(seed, either_engine):
    table, spelling = any_table(rng := seeded(6)[seed], first=1)
    whole = set(product(range(-16, 16), repeat=2))  # a torus on which the true rule can run
    board = Board(*GLIDER, rule=spelling)
    cells = whole - set(board) if table[-1] else set(board)
    for generations in 1, 2, 3, 4, rng.randint(0, 3):
        torus = Rule.parse("Life:T32").topology
        cells = set(
            naive.advance(dict.fromkeys(cells, 1), naive.by_table(table), generations, torus)
        )
        board = board.advance(generations)
        assert set(board) == (whole - cells if table[-1] or board.phase else cells)


def test_an_odd_generation_of_b0_is_another_board():
    board = Board(*GLIDER, rule="B03/S23").advance(3)
    assert (board.phase, board.shifted(1, 1).phase, board.with_rule("Life").phase) == (1, 1, 0)
    assert board != board.at_generation(0)
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize("edges", ["", ":P14,9", ":T13,8", ":T0,9"])
@pytest.mark.parametrize("shape", "MNC+")
def test_larger_than_life(shape, edges):
    rng = seeded(300)[ord(shape) + len(edges)]
    reach, itself, states = rng.randint(1, 3), rng.randint(0, 1), rng.choice([2, 3, 200])
    low = reach + (shape != "+") * reach**2 // 2
    spelling = f"R{reach},C{states},M{itself},S{low}-{2 * low},B{low},{low + 2},N{shape}{edges}"
    twin = naive.by_counts(reach, shape, itself, range(low, 2 * low + 1), (low, low + 2), states)
    check(rng, spelling, twin, longest=4)


def test_larger_than_life_with_b0_fills_a_bounded_board():
    board = Board(rule="R2,C0,M0,S1..3,B0..2,NM:P9,8")
    assert [board.advance(n).count() for n in (1, 2, 10**30 + 1)] == [72, 0, 72]
    with pytest.raises(InputError, match="bounded board"):
        board.with_rule(board.rule.unbounded()).advance(1)


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"), [(n, s) for n, (_, names) in NEIGHBOURS.items() for s in names]
)
def test_rule_tables(neighbourhood, symmetry, either_engine):
    rng, cells = seeded(99)[len(neighbourhood + symmetry)], NEIGHBOURS[neighbourhood][0]
    states = rng.choice([2, 3, 5])
    variables = {name: sorted({0, 1, *rng.choices(range(states), k=3)}) for name in "abcdefghi"}
    lines = [any_line(rng, states, len(cells)) for _ in range(12)]
    text = [
        f"@RULE Any\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}"
    ]
    text += [f"var {name}={{{','.join(map(str, values))}}}" for name, values in variables.items()]
    text += [",".join(map(str, line)) for line in lines]
    check(rng, "\n".join(text), naive.by_lines(lines, variables, cells, symmetry), longest=3)


def any_line(rng, states, neighbours):
    """One entry is a live state, so that empty space stays empty. One variable may be bound."""
    line = [
        name if rng.random() < 0.8 else rng.randrange(states)
        for name in "abcdefghi"[: neighbours + 1]
    ]
    line[rng.randrange(len(line))] = rng.randrange(1, states)
    bound = line[-1] if rng.random() < 0.3 else rng.randrange(states)
    return [*line, bound]


@pytest.mark.parametrize("rule", ["tlife", "B0124-k/S1c25", "345/2/4", "WireWorld"])
def test_long_jumps_equal_steps_under_a_small_cap(rule):
    board = soup_in(seeded(1)[0], Rule.parse(rule)).moved_to(Store(2**21))
    scattered = board | board.shifted(10**6, 0)
    stepped = board
    for _ in range(131):
        stepped = stepped.next_generation()
    assert scattered.advance(131) == stepped | stepped.shifted(10**6, 0)


def test_futures_are_forgotten_when_a_store_runs_out_of_numbers_for_rules(monkeypatch):
    monkeypatch.setattr(store_module, "RULE_BITS", 1)
    board = noise(16, store=Store())
    for rule in ["Life", "tlife", "HighLife", "B2/S34H", "Life", "tlife"]:
        far = board.with_rule(rule) | board.shifted(10**6, 0)
        assert far.advance(32).cropped(Rect(-99, -99, 198, 198)) == board.with_rule(rule).advance(
            32
        )


def test_a_ship_goes_far_along_a_tube_and_in_larger_than_life():
    glider = Board(*GLIDER, rule="Life:T0,8")
    assert glider.advance(32 * 10**40) == glider.shifted(8 * 10**40, 0)
    bug = loads(BUG).board
    _, _, period, (dx, dy), *_ = astuple(identify(bug))
    assert dx or dy
    assert bug.advance(period * 10**20) == bug.shifted(dx * 10**20, dy * 10**20)


@pytest.mark.parametrize("rule", ["Bosco's Rule", "Life:T0,40", "/2/3:T0,40"])
def test_parts_that_lie_far_apart_are_stepped_apart(rule):
    part = noise(30, rule=rule)
    both, later = part | part.shifted(10**30, 0), part.advance(5)
    assert later
    assert both.advance(5) == later | later.shifted(10**30, 0)


def test_a_grid_past_the_memory_cap_is_refused():
    with pytest.raises(OutOfMemory):
        Board((-2000, 0), rule="/2/3:T4000", store=Store(2**20)).advance(1)


def test_one_generation_of_a_long_range_can_be_cancelled():
    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        noise(64, rule="R400,C0,M1,S1..9,B1..9,NC").advance(1, cancel)


def test_no_rule_causes_a_compilation():
    for rule in ["Life", "tlife", "B0/S", "/2/3", "WireWorld", "5,34,45,34,58", "R2,C9,S1,B1,NN"]:
        board = noise(16, rule=rule)
        (board | board.shifted(10**6, 0)).advance(3), board.advance(3)
    kernels = strips.run, kernel.work, lookups.step_box, running_sums.step_rows
    assert [len(each.signatures) for each in kernels] == [1] * len(kernels)


@pytest.mark.parametrize("rng", seeded(5))
def test_states_go_along_with_their_cells(rng):
    rule = Rule.parse(f"/2/{rng.choice([3, 5, 256])}")
    one = soup_in(rng, rule)
    other = soup_in(rng, rule)
    other = other.shifted(one.bounds.x - other.bounds.x + 3, one.bounds.y - other.bounds.y)
    a, b = as_states(one), as_states(other)
    assert as_states(one | other) == a | b
    assert as_states(one & other) == {cell: a[cell] for cell in a.keys() & b}
    assert as_states(one - other) == {cell: a[cell] for cell in a.keys() - b}
    assert as_states(one ^ other) == {cell: (a | b)[cell] for cell in a.keys() ^ b}
    assert as_states(one.oriented(Orientation.TURN_RIGHT)) == {
        (-y, x): s for (x, y), s in a.items()
    }
    assert one.states().tolist() == [a[cell] for cell in sorted(a, key=lambda cell: cell[::-1])]
    assert Board.from_states(one.states(one.bounds), one.bounds[:2], rule=rule) == one
    assert pickle.loads(pickle.dumps(far := one | one.shifted(10**9, 0))) == far


@pytest.mark.parametrize("states", [2, 3, 4, 5, 6, 7, 100, 129, 255])
def test_a_rule_with_fewer_states_makes_the_rest_its_last(states):
    board = Board.from_states([range(256)], rule="/2/256").with_rule(f"/2/{states}")
    assert board.states(Rect(0, 0, 256, 1)).tolist() == [[min(n, states - 1) for n in range(256)]]


@pytest.mark.parametrize("states", [[[3]], [[-1]], [[0.5]]])
def test_a_state_that_the_rule_lacks_is_refused(states):
    with pytest.raises(InputError, match="from 0 to 2"):
        Board.from_states(states, rule="/2/3")
