"""A board that is stepped again and again becomes patches, and is still the same board."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from domain.game_of_life import Board, Orientation, Rect, Store
from domain.game_of_life.engines.sparse import lookahead
from domain.game_of_life.engines.sparse.lookahead import Patches
from domain.game_of_life.timeline import Moment, Timeline
from tests.domain.game_of_life import naive

GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
NOISE = "B2ei3aeij4cjt5ky6ei/S1c2ace3jkn4aeijktw5ekry6in7e"


def soup(seed, side=60, origin=(-37, 11), rule="Life", store=None):
    bitmap = np.random.default_rng(seed).random((side, side)) < 0.4
    return Board.from_bitmap(bitmap, origin, rule=rule, store=store)


def played(board, steps, stride=1):
    boards = [board]
    for _ in range(steps):
        boards.append(boards[-1].advance(stride))
    return boards


def is_patches(board):
    return isinstance(board._live, Patches)


def test_every_generation_is_that_of_the_naive_engine_however_late_it_is_read():
    boards = played(soup(1, 30), 150)
    cells = set(boards[0])
    for board in boards:
        assert (board.count(), set(board)) == (len(cells), cells)
        cells = naive.next_generation(cells, board.rule)
    assert is_patches(boards[30])


@pytest.mark.parametrize("stride", [1, 7, 64])
@pytest.mark.parametrize("rule", ["B36/S23", "tlife", NOISE, "B2/S34H", "B13/S012V", "B1/S"])
def test_other_rules_and_strides_agree_with_one_jump(rule, stride):
    boards = played(soup(2, 20, rule=rule), 24, stride)
    assert boards[-1] == boards[0].advance(24 * stride)
    assert stride > 1 or not boards[-1] or is_patches(boards[-1])


@pytest.mark.parametrize("far", [0, 10**5, 10**15])
@pytest.mark.parametrize("origin", [(-37, 11), (2**200, -(2**70))])
def test_patches_do_all_that_a_board_does(origin, far):
    start = soup(3, origin=origin) | GLIDER.shifted(origin[0] + 90 + far, origin[1] - far)
    board, plain = played(start, 41)[-1], start.advance(41)
    assert is_patches(board)
    assert not is_patches(plain)
    assert (board, hash(board), board.bounds) == (plain, hash(plain), plain.bounds)
    assert ([*board], board.coordinates()[1].tolist()) == (
        [*plain],
        plain.coordinates()[1].tolist(),
    )
    window = Rect(origin[0] - 3, origin[1] + 5, 71, 40)
    assert [board[cell] for cell in window.cells()[:200]] == [
        plain[it] for it in window.cells()[:200]
    ]
    for shrink in 0, 1, 3, 7, 30, 31, 300:
        pixels = Rect((window.x >> shrink) - 1, window.y >> shrink, 71, 40)
        assert np.array_equal(board.picture(pixels, shrink), plain.picture(pixels, shrink))
        assert np.array_equal(board.densities(pixels, shrink), plain.densities(pixels, shrink))
    for change in (
        lambda it: it.shifted(5, -70),
        lambda it: it.oriented(Orientation.TURN_RIGHT),
        lambda it: it.cropped(window),
        lambda it: it.cropped(window.grown(3000)),
        lambda it: it ^ GLIDER.shifted(*origin),
        lambda it: it.advance(300),
        lambda it: it.with_rule("B36/S23").next_generation(),
        lambda it: it.with_rule("Brian's Brain").painted(2).next_generation(),
        lambda it: it.with_rule("B03/S23").at_generation(1).advance(0),
        lambda it: it.moved_to(Store()),
        lambda it: it.compacted().next_generation(),
        lambda it: Board.from_quadtree(it.quadtree()),
        lambda it: pickle.loads(pickle.dumps(it)),
    ):
        assert change(board) == change(plain)


def test_any_number_of_threads_can_go_on_from_one_board():
    boards = played(soup(4), 40)
    with ThreadPoolExecutor(4) as threads:
        ends = [*threads.map(lambda n: played(boards[n], 200 - n)[-1], [20, 40, 40, 33] * 2)]
    assert ends == [boards[0].advance(200)] * 8


def test_what_sleeps_is_neither_stepped_nor_stored_again():
    blinkers = Board(*((9 * x + n, 7 * y) for x in range(60) for y in range(60) for n in range(3)))
    boards = played(blinkers | GLIDER.shifted(600, 600), 1200)
    assert len({id(board._live.lookahead) for board in boards[300:]}) <= 4
    log = boards[-1]._live.lookahead.log
    assert log.ends[0] > 300
    assert 0 < np.diff(log.ends[:10]).max() <= 9


def test_the_empty_cores_that_a_ship_leaves_behind_are_let_go(monkeypatch):
    monkeypatch.setattr(lookahead, "SPARE_CORES", 50)
    last = played(GLIDER, 400, stride=64)[-1]
    assert last == GLIDER.shifted(6400, 6400)
    assert last.nbytes < 2**19


def test_a_pattern_that_outgrows_its_patches_goes_on_in_another_engine():
    boards = played(soup(5, 20, rule="Seeds", store=Store(2**19)), 160)
    assert (is_patches(boards[30]), is_patches(boards[-1])) == (True, False)
    assert boards[-1] == soup(5, 20, rule="Seeds").advance(160)


def test_a_board_that_dies_stays_empty():
    boards = played(Board((6, 0), (0, 1), (1, 1), (1, 2), (5, 2), (6, 2), (7, 2)), 700)
    assert [board.count() for board in boards[129:132]] == [2, 0, 0]
    assert (boards[-1], boards[-1].bounds, [*boards[-1]]) == (Board(), None, [])


def test_a_crowded_board_stays_a_matrix_until_much_of_it_would_sleep():
    boards = played(soup(6, 700, rule="B36/S23"), 700)
    assert (is_patches(boards[20]), is_patches(boards[-1])) == (False, True)


def test_a_timeline_keeps_few_compact_boards_and_finds_every_generation():
    start = Moment(0, soup(7), edited=True)
    timeline = Timeline((start,), start)
    counts = [timeline.at(generation).board.count() for generation in range(600)]
    assert (len(timeline) < 50, timeline.nbytes < 2**19) == (True, True)
    assert [timeline.at(it).board.count() for it in range(599, 0, -7)] == counts[599:0:-7]
