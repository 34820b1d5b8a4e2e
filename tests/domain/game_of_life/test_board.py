import operator
import pickle
from itertools import islice, product

import numpy as np
import pytest

from domain.errors import InputError
from domain.game_of_life.board import Board, Quadtree, Store
from domain.game_of_life.geometry import Orientation, Rect
from tests.domain.game_of_life.boards import (
    GLIDER,
    OFFSETS,
    any_soup,
    as_tree,
    both_forms,
    seeded,
    soup,
)


def bounds_of(cells):
    xs, ys = zip(*cells, strict=True)
    return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def full_square(level):
    nodes = [[4, 1, 1, 1, 1]] + [[n, *[n - 4] * 4] for n in range(5, level + 1)]
    return Board.from_quadtree(Quadtree(np.array([2**64 - 1], np.uint64), np.array(nodes), (3, -7)))


def test_a_board_is_a_collection_of_cells():
    board = Board((1, 2), [1, 3], (1, 4), (1, 2), np.array([-5, 0]))
    assert (board[1, 2], board[2, 1], board.count(), len(board)) == (True, False, 4, 4)
    assert list(board) == [(-5, 0), (1, 2), (1, 3), (1, 4)]
    assert (1, 3) in board
    assert "no cell" not in board
    assert eval(repr(board)) == board


@pytest.mark.parametrize("board", both_forms([]))
def test_an_empty_board(board):
    assert (bool(board), list(board), board.bounds, board.count()) == (False, [], None, 0)
    assert board == Board() == board.advance(10**9) == board.shifted(5, 5) == board | board
    assert board.oriented(Orientation.TURN_LEFT) == board.cropped(Rect(0, 0, 9, 9)) == Board()
    assert len(board.quadtree().nodes) == len(board.coordinates()[1]) == 0
    assert not board.picture(Rect(-4, -4, 9, 9), 3).any()


@pytest.mark.parametrize("cell", [(1,), (1, 2, 3), (1.5, 2), "ab", 7, None, (2**1024, 0)])
def test_a_bad_cell_is_refused(cell):
    with pytest.raises(InputError):
        Board(cell)


@pytest.mark.parametrize("generations", [-1, 1.5, "3", 2**1000 + 1])
def test_a_bad_number_of_generations_is_refused(generations):
    with pytest.raises(InputError, match="whole number"):
        Board(*GLIDER).advance(generations)


@pytest.mark.parametrize("rng", seeded(20))
def test_both_forms_hold_the_same_value(rng):
    cells = any_soup(rng) | rng.choice([{(0, 0)}, any_soup(rng), set()]) or GLIDER
    matrix, tree = both_forms(cells)
    for board in (
        matrix,
        tree,
        tree.moved_to(Store()),
        *pickle.loads(pickle.dumps((matrix, tree))),
    ):
        assert (set(board), board.count(), board.bounds) == (cells, len(cells), bounds_of(cells))
        assert board == matrix
        assert board == tree
        assert hash(board) == hash(matrix)
        assert board != matrix.with_rule("HighLife")
        for x, y in islice(cells, 20):
            assert board[x, y]
            assert board[x + 1, y] == ((x + 1, y) in cells)


def test_boards_with_the_same_measures_differ():
    forms = both_forms([(0, 0), (1, 1)]), both_forms([(0, 1), (1, 0)], store=Store())
    for one, other in product(*forms):
        assert one != other
        assert one != other.moved_to(one.store)
        assert hash(one) != hash(other)


@pytest.mark.parametrize("rng", seeded(12))
def test_operators_are_those_of_sets(rng):
    mine = any_soup(rng) or GLIDER
    theirs = rng.choice([any_soup(rng), soup(rng, 70, 70, *min(mine)), mine])
    forms = both_forms(mine), both_forms(theirs, rule="Seeds", store=Store())
    operations = operator.or_, operator.and_, operator.sub, operator.xor
    for one, other, operation in product(*forms, operations):
        result = operation(one, other)
        assert set(result) == operation(mine, theirs)
        assert (result.rule, result.store) == (one.rule, one.store)


@pytest.mark.parametrize("rng", seeded(12))
def test_shifting_turning_and_cropping(rng):
    cells = any_soup(rng) or GLIDER
    dx, dy = rng.choice(OFFSETS), rng.choice(OFFSETS)
    rect = Rect(*min(cells), rng.randint(0, 60), rng.randint(1, 60)).shifted(rng.randint(-9, 9), -9)
    for board in both_forms(cells):
        assert set(board.shifted(dx, dy)) == {(x + dx, y + dy) for x, y in cells}
        assert set(board.cropped(rect)) == {cell for cell in cells if rect.holds(*cell)}
        for turn in Orientation:
            assert set(board.oriented(turn)) == {turn.apply(*cell) for cell in cells}


def test_a_right_turn_takes_east_to_south():
    assert Orientation.TURN_RIGHT.apply(1, 0) == (0, 1)


@pytest.mark.parametrize("rng", seeded(10))
def test_pictures(rng):
    cells = any_soup(rng, 150) or GLIDER
    for board, shrink in product(both_forms(cells), [0, 1, 2, 3, 4, 5, 6, 7, 11, 64, 99, 1000]):
        x, y = (n >> shrink for n in rng.choice(sorted(cells)))
        window = Rect(x - rng.randint(0, 90), y - rng.randint(0, 90), rng.randint(80, 140), 101)
        expected = np.zeros((window.height, window.width), bool)
        for x, y in {(x >> shrink, y >> shrink) for x, y in cells}:
            if window.holds(x, y):
                expected[y - window.y, x - window.x] = True
        packed = np.packbits(expected, axis=1, bitorder="little")
        assert np.array_equal(board.picture(window, shrink), packed)
        assert not board.picture(window.shifted(10**40, 0), shrink).any()


@pytest.mark.parametrize("rng", seeded(8))
def test_coordinates_go_by_row(rng):
    cells = any_soup(rng) or GLIDER
    cells = cells | rng.choice([set(), {(x + 2**61, y - 77) for x, y in cells}])
    for board in both_forms(cells):
        (x, y), offsets = board.coordinates()
        assert (x, y) == board.bounds[:2]
        by_row = sorted(cells, key=lambda cell: cell[::-1])
        assert [(x + i, y + j) for i, j in offsets.tolist()] == by_row


@pytest.mark.parametrize("rng", seeded(12))
def test_runs_may_overlap_and_come_in_any_order(rng):
    far = rng.choice([0, 2**40])
    runs = [
        (rng.randint(-99, 99) + rng.choice([0, far]), rng.randint(-40, 40), rng.randint(0, 200))
        for _ in range(rng.choice([3, 200]))
    ]
    x0, y0 = rng.choice(OFFSETS), rng.choice(OFFSETS)
    cells = {(x0 + x + i, y0 + y) for x, y, length in runs for i in range(length)}
    assert set(Board.from_runs(np.array(runs), (x0, y0))) == cells


def test_long_runs_are_not_expanded():
    board = Board.from_runs([(-5, 0, 2**50), (9, 0, 2**51), (3, 70, 2**45)])
    assert (board.count(), board.bounds) == (2**51 + 14 + 2**45, Rect(-5, 0, 2**51 + 14, 71))


@pytest.mark.parametrize("runs", [[(0, 0, -1)], [(0, 0)], [(0.5, 0, 1)], [(2**62, 0, 2**62)]])
def test_bad_runs_are_refused(runs):
    with pytest.raises(InputError):
        Board.from_runs(runs)


def test_a_bitmap_goes_by_row_and_column():
    bitmap = np.random.default_rng(1).random((70, 131)) < 0.3
    cells = {(x - 9, y + 10**30) for y, x in np.argwhere(bitmap).tolist()}
    assert set(Board.from_bitmap(bitmap, (-9, 10**30))) == cells


def test_the_layout_of_a_quadtree():
    tree = Quadtree(np.array([1 << 8 * 2 + 5], np.uint64), np.array([[4, 0, 1, 0, 0]]), (100, 200))
    assert list(Board.from_quadtree(tree)) == [(113, 202)]


@pytest.mark.parametrize(
    "nodes",
    [[[3, 0, 0, 0, 0]], [[4, 2, 0, 0, 0]], [[5, 1, 0, 0, 0]], [[4, -1, 0, 0, 0]], [[4, 1]],
     [[4, 1, 0, 0, 0], [6, 1, 0, 0, 0]], [[5000, 0, 0, 0, 0]]],
)  # fmt: skip
def test_a_bad_quadtree_is_refused(nodes):
    with pytest.raises(InputError, match="quadtree"):
        Board.from_quadtree(Quadtree(np.ones(1, np.uint64), np.array(nodes), (0, 0)))


def test_a_huge_board_is_never_expanded():
    board = full_square(200)
    assert (board.count(), board.bounds) == (4**200, Rect(3, -7, 2**200, 2**200))
    assert all(cell in board for cell in islice(board, 5))
    assert board.cropped(Rect(5, 5, 10**30, 3)).count() == 3 * 10**30
    assert (board - board.shifted(1, 0)).count() == 2**200
    assert board.oriented(Orientation.HALF_TURN).bounds.right == -2
    assert {board} == {as_tree(board).moved_to(Store()), pickle.loads(pickle.dumps(board))}
    assert board.next_generation().count() == 4 * (2**200 - 2) + 4
    with pytest.raises(InputError, match="too wide"):
        board.coordinates()


def test_edges_refuse_a_cell_and_drop_what_is_moved_past_them():
    with pytest.raises(InputError, match="outside"):
        Board((4, 0), rule="B3/S23:P8,6")
    for board in both_forms([(-4, -3), (3, 2)], rule="B3/S23:P8,6"):
        assert set(board.shifted(1, 0)) == {(-3, -3)}
        assert board | Board((4, 0)) == board
        assert set(board.with_rule("B3/S23:T7,6")) == {(3, 2)}
