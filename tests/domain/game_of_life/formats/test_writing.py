import numpy as np
import pytest

from domain.game_of_life import FORMATS, Board, Pattern, PatternError, dumps, loads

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
