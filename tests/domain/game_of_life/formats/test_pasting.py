import json

import pytest

from domain.game_of_life import FORMATS, Board, Pattern, PatternError, dumps, loads

BOAT = Board((0, 0), (1, 0), (0, 1), (2, 1), (1, 2))
RLE = "x = 3, y = 3, rule = B3/S23\n2o$obo$bo!"
BITS = [[1, 1, 0], [1, 0, 1], [0, 1, 0]]
WRAPPINGS = {
    "quotation": lambda text: f"Ann wrote:\n{prefixed('> ', text)}\nThanks, Ann.",
    "nested quotation": lambda text: prefixed(">> ", text),
    "fence": lambda text: f"Here it is\n```\n{text}```\nAny ideas?",
    "named fence": lambda text: f"```text\n{text}```",
    "tags": lambda text: f"See [code]{text.rstrip()}[/code] and enjoy",
    "quoted fence": lambda text: prefixed("> ", f"```\n{text}```\nAny ideas?"),
}


def prefixed(prefix, text):
    return "".join(f"{prefix}{line}\n" for line in text.splitlines())


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("format", FORMATS)
def test_a_wrapped_pattern_is_the_same_pattern(format, wrapping):
    text = dumps(Pattern(BOAT.with_rule("HighLife") | BOAT.shifted(6, 6), "Boats"), format)
    plain, pasted = loads(text), loads(WRAPPINGS[wrapping](text))
    assert (pasted.board, pasted.name, pasted.warnings) == (plain.board, plain.name, ())


@pytest.mark.parametrize(
    "text",
    [
        "`2o$obo$bo!`",
        f"^_^\nTry {RLE}",
        f"rule = whatever you like\n{RLE}",
        "OO\nO O\n O\n!A boat. It is still.",
        "!\nOO.\nO.O ! the widest row\n.O.",
        "#Life 1.05\n#P 0 0\n**\n#D between rows\n\n*.*\n.*",
        "#Life 1.06\n0 0\n1 0\n#D between cells\n0 1\n2 1\n1 2",
        f"#C Also a still life in B36/S23. See [code]x = 1, y = 1[/code]\n{RLE}\nHello!\n***",
    ],
)
def test_harmless_surroundings_give_no_warning(text):
    assert (loads(text).board, loads(text).warnings) == (BOAT, ())


@pytest.mark.parametrize("text", ["!RULE: 23/36\nOO", "!rule = B36/23\nOO", "OO\n!Rule: HighLife"])
def test_a_picture_may_name_its_rule_in_any_case_and_place(text):
    assert loads(text).board == Board((0, 0), (1, 0), rule="B36/S23")


def test_an_error_in_a_quotation_names_the_line_as_pasted():
    with pytest.raises(PatternError, match=r"line 4: '\?'"):
        loads("Ann wrote:\n> x = 3, y = 3\n> 2o$\n> o?o!")


@pytest.mark.parametrize("second", FORMATS)
@pytest.mark.parametrize("first", FORMATS)
def test_of_two_patterns_one_is_read_with_a_warning(first, second):
    texts = dumps(BOAT, first), dumps(BOAT | BOAT.shifted(5, 0), second)
    pattern = loads("```\n{}```\nand then\n```\n{}```".format(*texts))
    assert pattern.board in [loads(text).board for text in texts]
    assert ["more than one pattern" in warning for warning in pattern.warnings] == [True]


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "matrix"])
def test_a_second_header_ends_the_first_pattern(format):
    first = dumps(Pattern(BOAT, "One"), format)
    pattern = loads(first + dumps(Pattern(Board((9, 9)), "Two"), format))
    assert (pattern.board, pattern.name) == (BOAT, "One")
    assert "more than one pattern" in pattern.warnings[0]


@pytest.mark.parametrize(
    ("text", "population", "warning"),
    [
        ("x = 3, y = 3\n2o$ob", 3, "cut off"),
        ("[[1, 1, 0],\n [1, 0, 1],", 4, "cut off"),
        ("[M2]\n*$\n**$\n4 0 0 0 1", 1, "cut off"),
        ("2o$2o!\n\nor else\n3o!", 4, "at line 1 was read, and the one at line 4 was not"),
        ("OO\nOO\n!another\nOOO", 7, "both sides of line 3"),
        ("11\n11\n\n01\n10", 6, "both sides of line 3"),
        ("In B36/S23:\n2o$2o!", 4, "'B36/S23', but the pattern was read as B3/S23"),
        ("#R 23/36\nOO\nOO", 4, "'23/36'"),
    ],
)
def test_what_is_doubtful_is_warned_of(text, population, warning):
    pattern = loads(text)
    assert pattern.board.count() == population
    assert [warning in each for each in pattern.warnings] == [True]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(BITS),
        json.dumps(BITS, indent=2),
        "{{1,1,0},{1,0,1},{0,1,0}}",
        "[1 1 0; 1 0 1; 0 1 0]",
        "1,0;1,0;0,0\n1,0;0,0;1,0\n0,0;1,0;0,0",
        "1,00\t1,00\t0,00\n1,00\t0,00\t1,00\n0,00\t1,00\t0,00",
        '"1,0","1,0","0,0"\n"1,0","0,0","1,0"\n"0,0","1,0","0,0"',
        "1E+0,1e0,0E-01\n1,0,1\n0,1,0",
        "1,1,0\r\r\n1,0,1\r\r\n0,1,0\r\r\n",
    ],
)
def test_every_spelling_of_a_matrix_is_the_same_plane(text):
    assert loads(text) == Pattern(BOAT.shifted(-1, -1).with_rule("Life:P3,3"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('local g = golly()\nlocal boat = [[\n2o$obo$bo!\n]]\ng.setrule("B2/S")', "script"),
        (f'import golly\nboat = """\n{RLE}\n"""', "script"),
        ("1,1,0;1,0,1", "two kinds of separator"),
        ("0,5;1,0", "'0.5' is not a cell"),
        ("NaN,1.0,0.0\n1.0,0.0,1.0", "'NaN'"),
        ("xq4_253", "a spaceship of period 4"),
        ("xq2_7", "a spaceship of period 2"),
        ("xp4_7", "an oscillator of period 4"),
        ("xp4_153", "an oscillator of period 4"),
        ("xs3_7", "a still life"),
    ],
)
def test_what_would_be_misread_is_refused(text, cause):
    with pytest.raises(PatternError, match=cause):
        loads(text)


def test_an_apgcode_may_hold_in_its_own_rule_or_in_the_chosen_one():
    assert loads("xs1_1/b3s0").board == loads("xs1_1", rule="B3/S0").board
    assert loads("xq4_153", rule="Seeds").board.count() == 5


@pytest.mark.parametrize("cells", ["3o", "bo$2bo$\n3o"])
def test_a_remark_after_the_end_does_not_take_the_last_line_of_cells_with_it(cells):
    text = f"x = 3, y = 3\n{cells}!"
    pattern = loads(f"{text} a nice find")
    assert (pattern.board, pattern.warnings) == (loads(text).board, ())
