import numpy as np
import pytest

from domain.game_of_life import FORMATS, Board, Pattern, PatternError, dumps, loads
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.formats.limits import MAX_COMMENTS

PLACED = ["rle", "life105", "life106", "macrocell"]
NOTED = [*PLACED, "cells"]
FLAT = [name for name in FORMATS if name != "macrocell"]
BLINKER = Board((0, 0), (1, 0), (2, 0))


def soup(rule):
    return Board.from_bitmap(np.random.default_rng(1).random((70, 90)) < 0.3, (-45, -35), rule=rule)


@pytest.mark.parametrize("format", PLACED)
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B36/S23:T100,81"])
def test_cells_position_and_rule_survive(format, rule):
    for board in (soup(rule), soup(rule).shifted(10**50, -(10**30)), Board(rule=rule)):
        assert loads(dumps(board, format)).board == board


@pytest.mark.parametrize(("format", "rule"), [("cells", "B2/S:T99,80"), ("matrix", "Life:P99,80")])
def test_a_picture_holds_the_whole_of_a_bounded_board(format, rule):
    assert loads(dumps(soup(rule), format)).board == soup(rule)


@pytest.mark.parametrize("format", ["rle", "macrocell"])
def test_a_generation_of_any_size_survives(format):
    assert loads(dumps(Pattern(BLINKER, generation=10**200), format)).generation == 10**200


@pytest.mark.parametrize("format", NOTED)
def test_notes_cannot_break_out_of_their_lines(format):
    pattern = Pattern(BLINKER, "a!\n9o!", "b\rx = 1, y = 1", ("#R B2/S\nRule: B2/S", "\0[M2]"))
    read = loads(dumps(pattern, format))
    assert read == Pattern(BLINKER, "a! 9o!", "b x = 1, y = 1", ("#R B2/S", "Rule: B2/S", "[M2]"))


def test_rle_is_written_as_golly_writes_it():
    text = dumps(Pattern(BLINKER.shifted(-1, 2), "B", generation=4))
    assert text == "#CXRLE Pos=-1,2 Gen=4\n#N B\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    assert max(map(len, dumps(soup("Life")).splitlines())) == 70


@pytest.mark.parametrize(
    ("last", "ending"),
    [((68, 0), "bo!"), ((69, 0), "2bo\n!"), ((78, 0), "11b\no!"), ((0, 101), "\n101$o!")],
)
def test_rle_lines_break_between_words(last, ending):
    lines = dumps(Board(*((x, 0) for x in range(0, 67, 2)), last)).partition("\n")[2]
    assert lines == "ob" * 33 + "o" + ending + "\n"


def test_a_large_and_wide_rle_is_whole():
    dense = Board.from_bitmap(np.random.default_rng(2).random((600, 600)) < 0.5)
    board = dense | Board((10**15 - 1, 10**15 - 1))
    text = dumps(board)
    assert (loads(text).board, max(map(len, text.splitlines()))) == (board, 70)


@pytest.mark.parametrize("format", FLAT)
def test_a_vast_board_fits_only_macrocell(format):
    nodes = "".join(f"{level} {f'{level - 3} ' * 4}\n" for level in range(4, 31))
    board = loads(f"[M2]\n$.**$.**$\n{nodes}").board
    assert board.count() == 4**28
    assert loads(dumps(board, "macrocell")).board == board
    with pytest.raises(PatternError, match="use macrocell"):
        dumps(board, format)


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(PatternError, match="life105"):
        dumps(BLINKER, "png")


@pytest.mark.parametrize("format", ["life105", "life106"])
def test_cells_too_far_apart_for_machine_integers_survive(format):
    board = soup("Life") | BLINKER.shifted(2**70, -(2**64)) | BLINKER.shifted(2**63, 0)
    assert loads(dumps(board, format)).board == board


def test_life_105_and_106_are_written_in_reading_order():
    board = Board((-1, -10), (1, -10), (63, -9), (0, -8))
    assert dumps(board, "life106") == "#Life 1.06\n-1 -10\n1 -10\n63 -9\n0 -8\n"
    assert dumps(board, "life105") == "#Life 1.05\n#N\n#P -1 -10\n*.*\n.\n.*\n#P 63 -9\n*\n"


@pytest.mark.parametrize("format", ["life105", "life106"])
def test_a_list_of_several_batches_is_whole(format):
    board = Board.from_bitmap(np.random.default_rng(3).random((2200, 2200)) < 0.12, (-999, -999))
    assert loads(dumps(board, format)).board == board


@pytest.mark.parametrize("format", ["cells", "matrix"])
def test_the_largest_picture_is_written_and_read_back(format):
    board = Board((-5000, -5000), (4999, 4999), (-904, -905), rule="Life:P10000,10000")
    assert loads(dumps(board, format)).board == board
    with pytest.raises(PatternError, match="100,000,000 cells"):
        dumps(board.with_rule("Life:P10000,10001"), format)


def test_a_file_too_large_to_read_again_is_refused():
    board = Board.from_bitmap(np.ones((700, 700)), (10**300, 0))
    with pytest.raises(PatternError, match="128 MB; use macrocell"):
        dumps(board, "life106")


def test_comments_too_many_to_read_again_are_left_out_with_a_warning():
    pattern = Pattern(BLINKER, comments=("",) * (MAX_COMMENTS + 1))
    assert loads(dumps(pattern)) == Pattern(BLINKER, comments=("",) * MAX_COMMENTS)
    assert "comments were left out" in warnings_for(pattern, "rle")[0]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("x", "y"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_cell_beyond_gollys_reach_is_warned_of(format, x, y):
    edge = Board((x * 10**9, y * 10**9))
    assert warnings_for(edge, format) == []
    pointers = ["macrocell" in warning for warning in warnings_for(edge.shifted(x, y), format)]
    assert pointers == ([True] if format in ("rle", "life105", "life106") else [])


def test_a_line_too_long_for_golly_is_warned_of():
    wide = Board((0, 0), (19_999, 0))
    assert [format for format in FORMATS if warnings_for(wide, format)] == ["cells"]
    assert "macrocell" in warnings_for(Board(rule="Life:T20000,1"), "cells")[0]
    assert warnings_for(Board((0, 0), (19_998, 0)), "cells") == []
    assert "shorten" in warnings_for(Pattern(BLINKER, comments=("o" * 20_000,)), "rle")[0]
    assert warnings_for(Pattern(BLINKER, comments=("o " * 20_000,)), "rle") == []
