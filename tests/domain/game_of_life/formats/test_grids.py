"""Boards as students and their programs write them."""

import csv
import gzip
import io
import json
import random

import numpy as np
import pandas as pd
import pytest

from domain.errors import InputError
from domain.game_of_life import Board, PatternError, Template, dumps, find, loads
from domain.game_of_life.formats import warnings_for
from domain.game_of_life.grids import MOST_ROWS

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
BITS = [[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]]
MATRIX = "0 1 0 0\n0 0 1 0\n1 1 1 0\n"
PICTURE = ".O..\n..O.\nOOO.\n"
PAIRS = "1 0\n2 1\n0 2\n1 2\n2 2\n"


def shape_of(board):
    return {(x - board.bounds.x, y - board.bounds.y) for x, y in board}


def size_of(board):
    return board.rule.area and board.rule.area[2:]


def drawn(dead, alive, between=""):
    return "".join(between.join((dead, alive)[bit] for bit in row) + "\n" for row in BITS)


def saved_by_numpy():
    np.savetxt(file := io.StringIO(), np.array(BITS), header="generation 0")
    return file.getvalue()


WHOLE_BOARDS = [
    f"3 4\n{MATRIX}",
    f"4 3\n{MATRIX}",
    f"3\n4\n{MATRIX}",
    f"3,4\n{MATRIX}",
    f"3 x 4\n\n{MATRIX}\n\n",
    f"Start field\n3 4\n{MATRIX}",
    f"3 4\nStart field\n{MATRIX}",
    f"t=0\n=======\n{MATRIX}",
    f"P1\n# a glider\n4 3\n{MATRIX}",
    f"3 4\n{PICTURE}",
    f"3 4\n{PICTURE}".replace("\n", "\n\n"),
    f"Rows: 3\nColumns: 4\n\n{PICTURE}",
    "3\n4\n-X--\n--X-\nXXX-\nA glider, from the first week.\n",
    "3 4\n X  \n  X \nXXX \n",
    drawn("FALSE", "TRUE", ","),
    drawn("false", "true", " "),
    drawn("dead", "alive", "\t"),
    drawn("0", "1", "|"),
    drawn("0", "1", ", "),
    drawn("[0]", "[1]"),
    MATRIX.replace("\n", " ;\n"),
    MATRIX.replace("\n", " // a row\n"),
    MATRIX.replace("\n", "\r\r\n"),
    pd.DataFrame(BITS).to_csv(),
    pd.DataFrame(BITS).to_csv(index=False, sep=";"),
    pd.DataFrame(BITS, columns=[*"ABCD"], index=[1, 2, 3]).to_csv(),
    pd.DataFrame(BITS, columns=["V1", "V2", "V3", "V4"]).to_csv(quoting=csv.QUOTE_ALL),
    str(pd.DataFrame(BITS)),
    "| | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n|0|0|1|0|0|\n|1|0|0|1|0|\n|2|1|1|1|0|",
    saved_by_numpy(),
    str(np.array(BITS)),
    str(np.array(BITS, float)),
    repr(np.array(BITS, bool)),
    "\n".join(map(str, BITS)),
    json.dumps({"name": "glider", "width": 4, "height": 3, "cells": BITS}, indent=2),
    f"x = {BITS}",
    f"import numpy as np\n\n# my glider\nboard = np.array({BITS})\nprint(board[0][1], len(board))",
    f"board = {tuple(map(tuple, BITS))}",
    "let grid = [\n  [0, 1, 0, 0], // top\n  [0, 0, 1, 0],\n  [1, 1, 1, 0],\n];",
    "int[][] grid = new int[][] {\n{0,1,0,0},\n{0,0,1,0},\n{1,1,1,0}};",
    "A = [0 1 0 0\n     0 0 1 0\n     1 1 1 0];",
    "rbind(c(0,1,0,0), c(0,0,1,0), c(1,1,1,0))",
    '["0100", "0010", "1110"]',
]


@pytest.mark.parametrize("text", WHOLE_BOARDS)
def test_a_matrix_or_a_sized_picture_is_a_board_of_that_size(text):
    assert (loads(text).board, loads(text).warnings) == (loads(MATRIX).board, ())
    assert (shape_of(loads(text).board), size_of(loads(text).board)) == (GLIDER, (4, 3))


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(dead, alive) for dead, alive in ["-X", "-o", "_#", ".+", "-1", " *", "□■", "⬜⬛"]),
        drawn("-", "O", " "),
        drawn(".", "#", ","),
        drawn("", "x", ";"),
        drawn("[ ]", "[X]"),
        f"Generation 3\n{PICTURE}",
        f"Glider (3x4)\n------------\n{PICTURE}",
        f"--- Glider ---\n{PICTURE}",
        f"One glider!\n{PICTURE}That is all!",
        f":)\n{PICTURE}",
        f"x = 4, y = 3\n{PICTURE}",
        "\t.O\n\t..O\n\tOOO",
        "+----+\n| *  |\n|  * |\n|*** |\n+----+",
        "+----+\n|-X--|\n|--X-|\n|XXX-|\n|----|\n+----+",
        "┌────┐\n│ █  │\n│  █ │\n│███ │\n└────┘",
        "+-+-+-+\n| |X| |\n+-+-+-+\n| | |X|\n+-+-+-+\n|X|X|X|\n+-+-+-+",
        "  0123\n0 .O..\n1 ..O.\n2 OOO.",
        "1: . O .\n2: . . O\n3: O O O",
        'glider = [\n  ".O.",\n  "..O",\n  "OOO",\n]',
        "glider = [['.', '*', '.'], ['.', '.', '*'], ['*', '*', '*']]",
        'glider = """.O.\n..O\nOOO"""',
        'String glider = ".O.\\n" +\n  "..O\\n" +\n  "OOO";',
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "row;col\n0;1\n1;2\n2;0\n2;1\n2;2",
        pd.DataFrame(sorted(GLIDER), columns=["x", "y"]).to_csv(),
        f"#Life 1.05\n#N\n{PAIRS}",
        "#Life 1.06\n.*\n..*\n***",
        "#Life 1.05\r\n#P 0 0\r\n.*\r\n..*\r\n***\r\n\x1a",
        "! a small ship\n3k2h@!\n.O\n..O\nOOO\n",
        "! a small ship\n.O\n2.O\n3O\n",
        "x=3, y=3, h=-1, v=-1\nbo$2bo$3o!",
        "Try this :)\n-----\nbo$2bo$3o!",
        "* my find\nHere: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    ],
)
def test_other_drawings_lie_on_the_endless_plane(text):
    pattern = loads(text)
    assert (shape_of(pattern.board), size_of(pattern.board), pattern.warnings) == (GLIDER, None, ())


@pytest.mark.parametrize(
    ("text", "size", "said"),
    [
        (drawn(".", "0"), None, "'0' was read as a live cell, and '.' as a dead one"),
        (drawn("0", "X"), None, "'X' was read as a live cell, and '0' as a dead one"),
        (drawn("O", "X", " "), None, "'X' was read as a live cell, and 'O' as a dead one"),
        (drawn("X", "O") + "XXXX\n", None, "'O' was read as a live cell, and 'X' as a dead one"),
        (drawn("&", "#") + "&&&&\n", None, "'#' was read as a live cell"),
        (drawn("D", "A"), None, "'A' was read as a live cell"),
        (".O.\n..X\nOOO", None, "'O' or 'X' was read as a live cell"),
        ("######\n# *  #\n#  * #\n#*** #\n#    #\n######", None, "'#' was read as a frame"),
        (f"3 4 100\n{MATRIX}", (4, 3), "and the rest left out: 100"),
        (f"3 4\n{MATRIX}25\n", (4, 3), "and the rest left out: 25"),
        (f"10 20\n{MATRIX}", (20, 10), "read as 20x10"),
        ("int a[5][4] = {{0,1},{0,0,1},{1,1,1},{0}};", (4, 5), "not given are dead"),
        (f"2 2\n{MATRIX}", (4, 3), "line 1 has numbers that are not cells"),
        (f"500\n{PICTURE}", None, "line 1 has numbers that are not cells"),
        (f"Step 0\n{MATRIX}Step 1\n{MATRIX}", (4, 3), "the one at line 6 was not"),
        (f"a = {BITS}\nb = {BITS[::-1]}", (4, 3), "more than one pattern"),
        (PAIRS, None, "the x and y of a live cell"),
        (f"cells = {sorted(GLIDER)}", None, "the x and y of a live cell"),
        (f"12 12\n{PAIRS}", None, "line 1 was read as the size of a board"),
        (f"20\n20\n39\n5\n{PAIRS}", None, "were left out: '20 / 20 / 39 / 5'"),
        (f"23 23\n5\n{PAIRS}-1 -1\n", None, "were left out: '23 23 / 5 / -1 -1'"),
        ("x = 3, y = 3\nbo$2bo$3o\nWhat is it called?", None, "cut off"),
        ("x = 3, y = 3\nbo$2bo$3o!\n#C [[ ZOOM 4\n#C PASTE 2o! 9 9 ]]", None, "what PASTE would"),
    ],
)
def test_what_had_to_be_chosen_is_said(text, size, said):
    pattern = loads(text)
    assert (shape_of(pattern.board), size_of(pattern.board)) == (GLIDER, size)
    assert any(said in warning for warning in pattern.warnings), pattern.warnings


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("###\n# #\n###", 8),
        ("#####\n#...#\n#####", 12),
        ("- - - -\n- X X -\n- X X -\n- - - -", 4),
        ("-----\n-XXX-\n-----", 3),
        ("4 4\n" + "....\n" * 4, 0),
        ("10 10\n" + "0000000001\n" * 10, 10),
        ("11\n11\n" + "1 0 0 0 0 0 0 0 0 0 0\n" * 11, 11),
        ("2 2\n1 1\n1 1", 4),
        (" 11\n1  1\n 11", 6),
        ("[(0, 0), (0, 1), (1, 0), (1, 1)]", 4),
        ("0,1\n1,1\n2,1", 3),
    ],
)
def test_cells_are_not_taken_for_a_frame_a_size_or_an_index(text, count):
    assert loads(text).board.count() == count


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0 1 0\n0 2 0\n1 1 1", 2, "'2' is not a cell"),
        ("0,1,0\n0,0,1\n1,#DIV/0!,1", 3, "'#DIV/0!' is not a cell"),
        ("NaN 1 0\n0 0 1\n1 1 1", 1, "'NaN' is not a cell"),
        (".O.. the top\n..O.\nOOO.", 1, "'the' is not a cell"),
        (f"{PAIRS}3 z\n4 4", 6, "expected two numbers"),
        ("2020", 1, "only numbers"),
        ("\n".join(["O"] * (MOST_ROWS + 2)), None, "at most 1,000,000 rows"),
    ],
    ids=range(7),
)
def test_a_faulty_grid_is_refused_by_line(text, line, cause):
    with pytest.raises(PatternError, match=cause) as refusal:
        loads(text)
    assert refusal.value.line == line


@pytest.mark.parametrize("seed", range(40))
def test_a_random_board_is_the_same_in_every_dress(seed):
    chance = random.Random(seed)
    height, width = chance.randint(3, 12), chance.randint(3, 12)
    bits = [[int(chance.random() < 0.4) for _ in range(width)] for _ in range(height)]
    board = Board.from_bitmap(bits, (-(width // 2), -(height // 2)), rule=f"Life:P{width},{height}")
    for dead, alive in "01", ".O", "-X", ".#", "_*":
        for between in "", " ", ",", "\t":
            rows = "\n".join(between.join((dead, alive)[bit] for bit in row) for row in bits)
            for head in f"{height} {width}", f"My board\n{width}\n{height}\n":
                pattern = loads(f"{head}\n{rows}")
                assert (pattern.board, pattern.warnings) == (board, ()), f"{head}\n{rows}"


def test_an_apgcode_may_be_followed_by_its_name():
    assert loads("xp2_7 Blinker\nIt blinks.").comments == ("Blinker", "It blinks.")


@pytest.mark.parametrize(
    "bitmap",
    [
        [*csv.reader(io.StringIO(drawn("0", "1", ",")))],
        [*csv.reader(io.StringIO(drawn("0", "1", ";")))],
        PICTURE,
        PICTURE.splitlines(keepends=True),
        [[*row] for row in PICTURE.split()],
        np.array(BITS).astype(str),
        np.where(BITS, 1, np.nan),
        pd.DataFrame(BITS),
        np.array(BITS) * 255,
    ],
    ids=range(9),
)
def test_a_bitmap_of_text_is_read_as_a_grid(bitmap):
    assert set(Board.from_bitmap(bitmap)) == GLIDER


def test_a_bitmap_says_what_was_chosen_and_refuses_what_is_no_grid():
    with pytest.warns(UserWarning, match="'X' was read as a live cell"):
        assert set(Board.from_bitmap(csv.reader(io.StringIO(drawn("0", "X", ","))))) == GLIDER
    for bitmap in [["cat", "dog"]], [["0", "1"], ["1", "yes please"]], [0, 1], 7:
        with pytest.raises(InputError):
            Board.from_bitmap(bitmap)


@pytest.mark.parametrize(
    "text",
    ["?1??\n1?1?\n?1??\n????", "?#??\n#?#?\n?#??\n????", "4 4\n?,o,?,?\no,?,o,?\n?,o,?,?\n?,?,?,?"],
)
def test_a_template_is_read_as_any_grid_is(text):
    template = Template.read(text)
    assert (template.frame, len(template.free), template.dead) == ((0, 0, 4, 4), 12, frozenset())
    assert find("still-life", text, goal="fewest").patterns == (template.board,)


def test_a_template_keeps_a_row_that_begins_with_a_hash():
    assert set(Template.read("##??\n#.??\n????").board) == {(0, 0), (1, 0), (0, 1)}


def test_a_template_may_be_gzipped_and_passes_on_its_warnings():
    assert Template.read(gzip.compress(b"oo?\n.??")).board.count() == 2
    assert "cut off" in find("still-life", "x = 3, y = 2\n2o?$b2?").warnings[0]
    assert "more than one" in Template.read("x = 2, y = 1\n2o!\nx = 1, y = 1\no!").warnings[0]


def test_a_matrix_says_that_it_loses_a_rule_or_joined_edges():
    for rule in "HighLife", "Life:T8,8":
        assert "does not hold the rule" in warnings_for(Board((0, 0), rule=rule), "matrix")[0]
    assert warnings_for(loads(MATRIX), "matrix") == []
    assert dumps(loads(MATRIX), "matrix") == "0100\n0010\n1110\n"


def test_a_list_passes_over_a_spreadsheets_empty_rows_but_not_over_a_damaged_one():
    assert set(loads("x,y\n1,0\n,\n2,1\n0,2\n,\n").board) == {(1, 0), (2, 1), (0, 2)}
    with pytest.raises(PatternError, match="line 2: expected two numbers"):
        loads("x,y\n#DIV/0!,0\n2,1\n0,2\n1,2\n")
    with pytest.raises(PatternError, match="line 5: expected two numbers"):
        loads("x,y\n2,1\n0,2\n1,2\nabout 3,4\n5,5\n")


@pytest.mark.parametrize(
    "text",
    [
        "['010',\n '001',\n '111']",
        '[".....",\n "..O..",\n "...O.",\n ".OOO.",\n "....."]',
        'String[] g = {".O.",\n"..O",\n"OOO"\n};',
        'char *g[] = {\n" * ",\n"  *",\n"***"\n};',
        "b = [\n [0,1,0],  # origin\n [0,0,1], # 1\n [1,1,1], #last\n]",
        "int g[3][3]={\n{0,1,0}, /* top */\n/* 1 */ {0,0,1},\n{1,1,1}};",
        "g := [][]int{\n{0,1,0},\n{0,0,1},\n{1,1,1},\n}",
        "010/001/111",
        *(f"{title}\n.O.\n..O\nOOO" for title in ("# 5x5", "#1", "Go")),
        "ex1\n010\n001\n111",
    ],
)
def test_no_row_is_lost_to_quotes_comments_or_a_short_title(text):
    assert (shape_of(loads(text).board), loads(text).warnings) == (GLIDER, ())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("+-------+\n|   *   |\n|     * |\n| * * * |\n+-------+", "every second column"),
        ("3 3\n  *  \n    *\n* * *", "every second column"),
        ("-1 1 -1\n-1 -1 1\n1 1 1", "-1 as a dead one"),
        (" . \n  .\n...", "'.' was read as a live cell"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "'⬛' was read as a live cell"),
        ("Blinker:\nOOO\n\nGlider:\n.O.\n..O\nOOO", "more than one pattern"),
    ],
)
def test_spacing_and_unusual_symbols_are_said(text, words):
    assert shape_of(loads(text).board) == GLIDER
    assert words in " ".join(loads(text).warnings)


@pytest.mark.parametrize(
    "text", ["1 0\n2 1\n0 2\n1 2\n2 2 end", "b = [\n[0,1,0], (* top *) ok\n[0,0,1],\n[1,1,1]]"]
)
def test_a_row_that_cannot_be_read_is_not_passed_over(text):
    with pytest.raises(PatternError):
        loads(text)


def test_a_template_may_begin_with_free_cells_or_have_no_others():
    assert len(Template.read("??\n..O..\n.....").free) == 2
    assert len(Template.read("????").free) == 4


def test_a_bitmap_of_numbers_is_never_read_as_a_list_or_cut_short():
    assert Board.from_bitmap(np.array([[0, 2], [3, 1]], dtype=object)).count() == 3
    with pytest.raises(InputError, match="differ in length"):
        Board.from_bitmap([[0, 1], [1]])
