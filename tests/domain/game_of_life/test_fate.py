import pytest

from domain.game_of_life import Board
from domain.game_of_life.analysis.fate import SettleDetector, explain

PLUS = Board((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (9, 9))
BLINKER = Board((0, 0), (1, 0), (2, 0))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ((0, 0), "4 neighbours: dies of overcrowding"),
        ((1, 0), "3 neighbours: survives"),
        ((1, 1), "3 neighbours: is born"),
        ((2, 0), "1 neighbour: stays empty"),
        ((9, 9), "0 neighbours: dies of loneliness"),
    ],
)
def test_a_cells_fate_is_told(cell, words):
    assert explain(PLUS, cell) == words


def test_neighbours_reach_round_a_torus_and_not_past_a_dead_edge():
    column = [(-4, -1), (-4, 0), (-4, 1)]
    assert explain(Board(*column, rule="Life:T8,8"), (3, 0)) == "3 neighbours: is born"
    assert explain(Board(*column, rule="Life:P8,8"), (3, 0)) == "0 neighbours: stays empty"
    assert explain(Board(*column, rule="Life:P8,8"), (-5, 0)) == "outside the board"


@pytest.mark.parametrize(
    ("board", "stride", "notice"),
    [
        (Board((0, 0), (1, 1), (2, 2)), 1, "Every cell has died by generation 2."),
        (Board((0, 0), (0, 1), (1, 0)), 1, "The board has settled: nothing changes any more."),
        (BLINKER, 1, "The board repeats every 2 generations."),
        (BLINKER, 8, "The board repeats."),
        (Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)), 1, None),
        (Board(), 1, None),
    ],
)
def test_the_end_of_a_run_is_noticed(board, stride, notice):
    detector = SettleDetector(0, board)
    for generation in range(stride, 40 * stride, stride):
        detector.observe(generation, board.advance(generation))
    assert detector.notice == notice


def test_gliders_that_leave_do_not_hide_that_a_board_has_settled():
    board = Board((1, 0), (2, 0), (0, 1), (1, 1), (1, 2)).advance(1050)
    detector, generation = SettleDetector(1050, board), 1050
    while not detector.notice and generation < 1200:
        generation, board = generation + 1, board.next_generation()
        detector.observe(generation, board)
    assert detector.notice == "The board has settled, and 6 spaceships are leaving."
    assert 1103 <= generation < 1140


def test_a_glider_on_its_way_to_a_blinker_is_not_leaving():
    board = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)) | BLINKER.shifted(90, 90)
    detector = SettleDetector(0, board)
    for generation in range(1, 200):
        detector.observe(generation, board.advance(generation))
    assert detector.notice is None


def test_under_b0_a_cells_fate_is_the_one_that_the_rule_gives():
    board = Board((0, 0), (1, 0), (2, 0), (1, 1), rule="B03/S23")
    assert explain(board, (1, 0)).startswith("3 neighbours: survives (")
    assert explain(board, (0, -1)).startswith("2 neighbours: stays empty (")
    assert explain(board.advance(1), (1, 0)).startswith("really alive, with 6 neighbours: dies")
