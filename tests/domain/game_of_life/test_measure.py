import numpy as np
import pytest

from domain.errors import Cancelled
from domain.game_of_life import Board, Rect, Store
from domain.game_of_life.board import Quadtree
from domain.game_of_life.engines.hashlife import tree_measure
from tests.domain.game_of_life.boards import GLIDER, as_tree, seeded


def solid_square(level):
    nodes = [[4, 1, 1, 1, 1], *([row + 4, row, row, row, row] for row in range(1, level - 3))]
    corner = -(2 ** (level - 1))
    tree = Quadtree(np.array([2**64 - 1], np.uint64), np.array(nodes), (corner, corner))
    return Board.from_quadtree(tree, store=Store())


@pytest.mark.parametrize("rng", seeded(20))
def test_cells_at_any_distance_are_measured_exactly(rng):
    reach = 2 ** rng.choice([20, 60, 61, 62, 63, 64, 200])
    xs, ys = ([rng.randint(-reach, reach) for _ in range(6)] for _ in "xy")
    board = Board(*zip(xs, ys, strict=True))
    assert board.measure() is board
    assert board.count() == 6
    assert board.bounds == Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


@pytest.mark.parametrize("level", [29, 30, 31, 62, 63, 300])
def test_a_count_past_int64_is_exact(level):
    assert solid_square(level).count() == 4**level


def test_measuring_can_be_cancelled_and_is_done_once(monkeypatch):
    monkeypatch.setattr(tree_measure, "SQUARES_BETWEEN_REPORTS", 50)
    board, told = solid_square(300), []

    def cancel(fraction):
        if fraction > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        board.measure(cancel)
    assert board.measure(told.append).count() == 4**300
    assert told == sorted(told)
    assert 0 <= told[0] < told[-1] < 1
    assert board.measure(cancel) is board


def test_a_tree_tells_the_bytes_of_its_distinct_squares():
    assert solid_square(300).nbytes_in_store == 208 + 52 * (300 - 5)
    assert as_tree(Board(*GLIDER)).nbytes_in_store == 208 + 52
    assert Board(*GLIDER).nbytes_in_store == as_tree(Board()).nbytes_in_store == 0
