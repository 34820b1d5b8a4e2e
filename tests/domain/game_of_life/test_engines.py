import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.errors import Cancelled, InputError
from domain.game_of_life.board import Board, OutOfMemory, Store
from domain.game_of_life.engines import evolution
from domain.game_of_life.engines.hashlife import store as store_module
from domain.game_of_life.geometry import Rect
from domain.game_of_life.library import CLASSICS
from tests.domain.game_of_life import naive
from tests.domain.game_of_life.boards import (
    GLIDER,
    GUN,
    R_PENTOMINO,
    TINY_CAP,
    any_rule,
    any_soup,
    as_tree,
    noise,
    on_the_matrix,
    seeded,
    soup,
)

FAR_BLOCK = {(10**6 + x, y) for x in (0, 1) for y in (0, 1)}


@pytest.fixture
def only_hashlife(monkeypatch):
    monkeypatch.setattr(evolution, "_bounds_to_step", lambda *_: None)
    monkeypatch.setattr(evolution, "by_new_patches", lambda *_: None)


def check_against_the_twin(rng, cells, rule, store=None):
    board = Board(*cells, rule=rule, store=store)
    for generations in (1, rng.randint(0, 9), rng.randint(10, 34)):
        board, cells = board.advance(generations), naive.advance(cells, rule, generations)
        assert (set(board), board.count()) == (cells, len(cells))


@pytest.mark.parametrize("rng", seeded(12))
def test_the_matrix_equals_the_twin(rng):
    check_against_the_twin(rng, any_soup(rng, 30), any_rule(rng))


@pytest.mark.parametrize("rng", seeded(12))
def test_hashlife_equals_the_twin(rng, only_hashlife):
    store = rng.choice([None, Store(TINY_CAP * 2)])
    check_against_the_twin(rng, any_soup(rng, 30), any_rule(rng), store)


@pytest.mark.parametrize("edges", "PT")
@pytest.mark.parametrize("size", ["1,1", "2,3", "1,70", "7,5", "126,4", "128,3", "5,127", "4,128"])
def test_bounded_boards_equal_the_twin(edges, size):
    for rng in seeded(3):
        rule = any_rule(rng, f":{edges}{size}")
        check_against_the_twin(rng, soup(rng, *rule.area[2:], *rule.area[:2]), rule)


@pytest.mark.parametrize("edges", "PT")
def test_a_glider_meets_the_edge_of_a_wide_board(edges):
    board = Board(*GLIDER, rule=f"B3/S23:{edges}300,200")
    assert set(board.advance(900)) == naive.advance(GLIDER, board.rule, 900)


@pytest.mark.parametrize("rng", seeded(8))
def test_long_jumps_equal_the_matrix(rng, only_hashlife):
    board = Board(*soup(rng, 90, 90, -30, -70), rule=any_rule(rng))
    for generations in (256, rng.randint(100, 400), 256):
        assert board.advance(generations) == on_the_matrix(board, generations)


def test_a_pattern_crosses_between_the_engines_both_ways():
    board, cells, forms = Board(*R_PENTOMINO), R_PENTOMINO, []
    for toggled in (set(), FAR_BLOCK, FAR_BLOCK, FAR_BLOCK):
        board = (board ^ Board(*toggled)).advance(30)
        cells = naive.advance(cells ^ toggled, board.rule, 30)
        assert set(board) == cells
        forms.append("matrix" if board.nbytes else "tree")
    assert forms == ["matrix", "tree", "matrix", "tree"]


def test_gliders_that_fly_far_leave_the_matrix():
    board = Board(*R_PENTOMINO)
    for _ in range(200):
        board = board.advance(50)
    assert board.count() == 116
    assert board.nbytes < board.bounds.area / 8 / 4  # a quarter of a matrix
    assert board == Board(*R_PENTOMINO).advance(10_000)


@pytest.mark.parametrize("generations", [4 * 10**30, 2**300, 2**1000])
def test_a_glider_goes_far(generations):
    with ThreadPoolExecutor() as threads:
        board = threads.submit(Board(*GLIDER).advance, generations).result()
    assert set(board) == {(x + generations // 4, y + generations // 4) for x, y in GLIDER}


def test_a_population_past_64_bits_is_exact():
    assert Board(*GUN).advance(30 * 10**25).count() == 36 + 5 * 10**25


def test_the_plane_ends_with_an_error():
    with pytest.raises(InputError, match="limit"):
        Board(*GLIDER).shifted(2**1024 - 9, 0).advance(40)


def test_a_far_jump_on_a_torus_notices_the_cycle():
    board = Board(*GLIDER, rule="B3/S23:T31,20")
    assert board.advance(10**50 + 3) == board.advance((10**50 + 3) % (4 * 31 * 20))
    assert set(board.advance(4 * 31 * 20 * 10**40 + 5)) == naive.advance(GLIDER, board.rule, 5)


def test_the_largest_torus_wraps():
    blinker = Board((8191, 0), (-8192, 0), (-8191, 0), rule="B3/S23:T16384")
    assert blinker.next_generation().bounds == Rect(-8192, -1, 1, 3)


def test_collections_in_a_jump_spare_held_boards(only_hashlife):
    store = Store(TINY_CAP)
    start = as_tree(noise(64, store=store))
    boards = {generations: start.advance(generations) for generations in (0, 77, 512, 1000)}
    assert store.memory_used <= TINY_CAP
    for generations, board in boards.items():
        assert board == on_the_matrix(noise(64), generations)


def test_a_pattern_that_cannot_fit_loses_nothing():
    board = as_tree(noise(64, rule="Seeds", store=Store(TINY_CAP)))
    with pytest.raises(OutOfMemory, match="memory cap"):
        board.advance(5000)
    assert board == noise(64, rule="Seeds")
    board.store.memory_cap = 2**26
    assert board.advance(500) == on_the_matrix(noise(64, rule="Seeds"), 500)


def test_the_owner_may_drop_boards_under_pressure(only_hashlife):
    store, dropped = Store(TINY_CAP), []
    history = [noise(64, store=store)]
    store.on_pressure = lambda: len(history) > 1 and not dropped.append(history.pop(0).count())
    for _ in range(100):
        history.append(history[-1].advance(4))
    assert dropped
    assert history[-1] == on_the_matrix(noise(64), 400)


def test_lowering_the_cap_gives_memory_back(only_hashlife):
    board = noise(64, store=Store()).advance(1024)
    assert board.store.memory_used > TINY_CAP
    board.store.memory_cap = TINY_CAP
    assert board.store.memory_used <= TINY_CAP
    assert board.advance(64) == on_the_matrix(noise(64), 1088)


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T512"])
def test_progress_rises_and_can_cancel(rule):
    board, told = noise(512, rule=rule, store=Store()), []

    def cancel_soon(fraction):
        told.append(fraction)
        if len(told) == 8:
            raise Cancelled

    with pytest.raises(Cancelled):
        board.advance(2**14, cancel_soon)
    assert 0 <= told[0] < told[-1] < 1
    assert told == sorted(told)
    assert board.advance(128) == noise(512, rule=rule).advance(64).advance(64)


def test_a_cancel_does_not_wait_for_a_collection(monkeypatch):
    collecting, cancelled = threading.Event(), threading.Event()
    compact = store_module.compact

    def slow_compact(*arguments):
        collecting.set()
        assert cancelled.wait(10)
        compact(*arguments)

    def cancel_in_a_collection(fraction):
        if collecting.is_set():
            raise Cancelled

    monkeypatch.setattr(store_module, "LARGE_CAPACITY", 0)
    monkeypatch.setattr(store_module, "compact", slow_compact)
    board = as_tree(noise(64, store=Store(TINY_CAP)))
    with pytest.raises(Cancelled):
        board.advance(1024, cancel_in_a_collection)
    cancelled.set()
    assert board.advance(1024) == on_the_matrix(noise(64), 1024)


def test_ctrl_c_at_the_end_of_a_collection_loses_nothing(monkeypatch):
    compact = store_module.compact

    def interrupted_compact(*arguments):
        compact(*arguments)
        raise KeyboardInterrupt

    board = as_tree(noise(64, store=Store(TINY_CAP)).shifted(9, 9)).shifted(-9, -9)
    with monkeypatch.context() as patch:
        patch.setattr(store_module, "compact", interrupted_compact)
        with pytest.raises(KeyboardInterrupt):
            board.advance(1024)
    assert board == noise(64)


def test_threads_share_a_small_store(only_hashlife):
    store = Store(8 * TINY_CAP)

    def live(seed):
        rule = random.Random(seed).choice(["Life", "HighLife"])
        board = noise(48, seed, rule=rule, store=store)
        for _ in range(6):
            board = board.advance(100).shifted(3, 0).shifted(-3, 0)
        return board == on_the_matrix(noise(48, seed, rule=rule), 600)

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(live, range(12)))


def test_single_steps_do_not_fill_the_store_with_old_futures():
    store = Store()
    board = Board(*GUN, (10**6, 0), (10**6, 1), (10**6, 2), store=store).advance(30_000)
    for _ in range(1500):
        board = board.advance(7)
    assert board.count() == Board(*GUN).advance(40_500).count() + 3
    assert store.memory_used < 2**24


@pytest.mark.parametrize("generations", [2**1000, 10**300], ids=["one leg", "many legs"])
def test_the_progress_of_a_far_jump_passes_through_every_fifth(generations):
    told = []
    CLASSICS["breeder"].pattern(Store()).board.advance(generations, told.append)
    assert told == sorted(told)
    assert {int(5 * fraction) for fraction in told} >= {0, 1, 2, 3, 4}


def test_a_move_to_another_store_can_be_left(monkeypatch):
    board, left = as_tree(Board(*GLIDER)), threading.Event()
    assert board.moved_to(Store(), lambda fraction: None) == board
    monkeypatch.setattr("domain.game_of_life.engines.cells.as_tree", lambda *_: left.wait(60))

    def cancel(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        board.moved_to(Store(), cancel)
    left.set()
