import gzip
import random

import pytest

from domain.game_of_life import FORMATS, Board, Pattern, PatternError, dumps, load, loads
from domain.game_of_life.formats.limits import MAX_BYTES, MAX_COMMENTS, MAX_HEAD

GLIDER = Board((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
BODY = "bo$2bo$3o!"


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "bo$bbo$ooo",
        "X=3,Y=3,RULE=b3s23\nBO$2BO$3O!",
        f"\ufeff  #N g\r\n  x = 3, y = 3, rule = 23/3\r\n  {BODY}\r\n",
        f"x\xa0=\xa00, y = 19000000, rule = Life\r{BODY}",
        f"x = 3, y = 3, rule = B3 / S23 {BODY}",
        f"#N Glider #C It flies. x = 3, y = 3, rule = B3/S23 {BODY}",
        f"Look at this!\n2020\nx = 3, y = 3\n{BODY}",
        f"Try x = 3, y = 3 {BODY}",
        f"#P 5 7\n#R 5 7\nx = 1, y = 1\n{BODY} 3o$\nx = 9, y = 9, rule = B2/S\n9o!",
        f"{BODY}\nx = 9, y = 9\n9o!",
        "x = 3, y = 3\nb x $ 2b y\n#C between rows\n$3z!",
        "x = 3, y = 3, rule = LifeHistory\nBA$.DC$A2E!",
        "!Name: g\n.O\n..O\nOOO",
        "My glider\n.*.\n..*\n***\n\n",
        ".#.\n..#\n###",
        "   O\n    O\n  OOO",
        "#Life 1.05\n#N\n#P\n.*\n\n..*\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "#Life 1.06\n#D note\n1 0\n2\t1\n\n0,2\n1 2\n+2 2\n1 0",
        "#C first\n[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    ],
)
def test_every_spelling_of_a_glider_is_the_same_board(text):
    assert loads(text).board == GLIDER
    assert loads(gzip.compress(text.encode())).board == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("2$bo3$o!", {(1, 2), (0, 5)}),
        ("x = 13, y = 1\no1\n1bo!", {(0, 0), (12, 0)}),
        ("!c\n\nO\n\nO", {(0, 1), (0, 3)}),
        (f"#CXRLE Pos={10**40},-3\nx = 1, y = 1\no!", {(10**40, -3)}),
        (f"#Life 1.05\n#P -1 0\n*\n#P {10**40} 2\n*", {(-1, 0), (10**40, 2)}),
        ("x = 3, y = 1, rule = B3/S23:T8,6\n3o!", {(-1, 0), (0, 0), (1, 0)}),
        ("x = 0, y = 0, rule = B3/S23:T8,6\no!", {(-4, -3)}),
        ("[M2]\n#R LifeHistory\n1 1 2 3 0\n2 0 0 0 1", {(0, 1), (0, 2)}),
        ("xp2_7", {(0, 0), (0, 1), (0, 2)}),
    ],
)
def test_cells_land_where_the_format_puts_them(text, cells):
    assert set(loads(text).board) == cells


@pytest.mark.parametrize(
    "text",
    [
        "100\n011",
        "```csv\n1,0,0\n0,1,1\n```",
        "Seed number 1\n100\n011",
        "1 0 0\n0 1 1",
        "Seed\n1;0;0;\r\n;;;\r\n0;1;1;",
        '"1","0","0"\n"0","1","1"',
        "1.0\t0.0\t0.0\n0.0\t1.0\t1.0",
        "[[1, 0, 0],\n [0, 1, 1]]",
    ],
)
def test_a_matrix_is_a_plane_of_its_own_size(text):
    assert loads(text).board == Board((-1, -1), (0, 0), (1, 0), rule="B3/S23:P3,2")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("just words", 1, "no cells"),
        ("x = 3, y = 3\nbo$\n2b?!", 3, "'?'"),
        ("#C\nx = 1, y = 1, rule = B9/S\no!", 2, "B9"),
        ("rule = JvN29, x = 1, y = 1\no!", 1, "JvN29"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", 1, "negative"),
        (f"#CXRLE Pos={'9' * 5000},0\nx = 1, y = 1\no!", 1, "digits"),
        (f"x = 1, y = 1\n{'9' * 30}bo!", 2, "at most"),
        ("x = 1, y = 1\n20000001o!", 2, "live cells"),
        ("x = 1, y = 1\n" + "20000000o$" * 11, 2, "macrocell"),
        (".O\n.?", 2, "'?'"),
        ("#Life 1.06\n1 2 3", 2, "two numbers"),
        ("010\n01", 2, "2 cells"),
        ("0,1,0\n0,,1", 2, "empty"),
        ("NaN,1,0\n0,0,1", 1, "'NaN'"),
        ("0,1,0\n#N/A,0,1", 2, "'#N/A' is not a cell"),
        ("0,1,1\n2,0,1\n0,0,1", 2, "'2' is not a cell"),
        ("[M2]\n4 0 0 0 1", 2, "before it is defined"),
        ("[M2]\n*$\n5 0 0 0 1", 3, "level 3"),
        ("[M2]\n*********$", 2, "8x8"),
        ("[M2]\n99999 0 0 0 0", 2, "level"),
        ("xs5_33", 1, "promises 5"),
        ("3o!".encode("utf-16"), None, "UTF-8"),
        (gzip.compress(b"3o!", mtime=0)[:-6], None, "damaged"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(PatternError) as refusal:
        loads(text)
    assert refusal.value.line == line
    assert cause in refusal.value.cause


def test_text_past_a_limit_is_refused():
    bomb = gzip.compress(b"b" * 2**20) * (4 * MAX_BYTES // 2**20)
    with pytest.raises(PatternError, match="128 MB"):
        loads(bomb)
    with pytest.raises(PatternError, match="first 4 MB"):
        loads("#C " + "a" * MAX_HEAD + "\n3o!")
    with pytest.raises(PatternError, match="lines of comment"):
        loads("#C\n" * (MAX_COMMENTS + 1) + "x = 3, y = 1\n3o!")


def test_what_is_lost_is_warned_of():
    assert "4 cells" in loads("x = 9, y = 1, rule = B3/S23:P5,5\n9o!").warnings[0]
    assert "boundary" in loads("x = 2, y = 1, rule = LifeHistory\nAF!").warnings[0]


def test_notes_are_read_and_stray_bytes_replaced(tmp_path):
    path = tmp_path / "misnamed.cells"
    path.write_bytes(b"#N G\n#O Me\n#C caf\xe9\n#CXRLE Gen=7\nx=3,y=3\nbo$2bo$3o! after")
    assert load(path) == Pattern(GLIDER, "G", "Me", ("caf\ufffd", "after"), 7)
    with pytest.raises(PatternError, match="cannot read"):
        load(tmp_path / "missing")


def mutated(text, rng):
    pieces = [*"0129bo$!#.*O=,:- \nxF\xe9", "99999", "9" * 25, "[M2]", "#P ", "#R ", "rule=", ""]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 5]) :]
    return text


@pytest.mark.parametrize("format", [*FORMATS, "apgcode"])
def test_mutated_text_gives_a_pattern_or_a_clear_error(format):
    rng, outcomes = random.Random(format), set()
    pattern = Pattern(GLIDER | GLIDER.shifted(-20, 9), "G", generation=3)
    text = "xq4_6frc" if format == "apgcode" else dumps(pattern, format)
    for _ in range(400):
        try:
            outcomes.add(type(loads(mutated(text, rng))))
        except PatternError as error:
            outcomes.add(PatternError if str(error).isprintable() else str(error))
    assert outcomes == {Pattern, PatternError}


@pytest.mark.parametrize("ending", ["E+00", ".00E+00", ".000e+00"])
def test_a_matrix_may_be_in_scientific_notation(ending):
    assert loads("0?,1?\n1?,1?".replace("?", ending)) == loads("01\n11")
