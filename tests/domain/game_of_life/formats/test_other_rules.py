"""Patterns of many states, rule files, MCell's files and zips."""

import io
import zipfile

import pytest

from domain.game_of_life import Board, Pattern, PatternError, Rect, Rule, RuleError, dumps, loads
from domain.game_of_life.formats import archive, lone_rule_file, warnings_for
from domain.game_of_life.rules import rule_table
from tests.domain.game_of_life.boards import GLIDER

SAND = """@RULE Sand
Grains fall.

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
var d={a}
0,1,a,b,c,1  # one arrives from above
1,a,b,0,c,0

@NAMES
1 grain
2 rock

@COLORS
0 250 250 240  paper
1,200,160,0
"""
HEAP = "x = 1, y = 3, rule = Sand\nA2$B!\n"
COPY_NORTH = """@RULE Down
@TREE
num_states=2
num_neighbors=4
num_nodes=9
1 0 0
2 0 0
3 1 1
4 2 2
1 1 1
2 4 4
3 5 5
4 6 6
5 3 7
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as file:
        for name, text in files.items():
            file.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize("format", ["rle", "macrocell"])
@pytest.mark.parametrize("rule", ["/2/256", "/2/256:T40,40"])
def test_every_state_is_written_and_read_again(rule, format):
    board = Board.from_states([range(n, n + 16) for n in range(0, 256, 16)], (-7, -3), rule=rule)
    assert loads(dumps(board, format)).board == board


def test_states_are_spelt_as_in_golly():
    board = Board.from_states([[1, 0, 24, 25, 25, 255]], rule="/2/256")
    assert dumps(board).splitlines()[-1] == "A.X2pAyO!"
    assert loads("x = 0, y = 0, rule = /2/256 obX2pAyO!").board == board


def test_a_huge_pattern_of_many_states_is_never_expanded():
    levels = "".join(f"{n} {n - 1} {n - 1} {n - 1} {n - 1}\n" for n in range(2, 61))
    board = loads(f"[M2]\n#R WireWorld\n1 3 3 0 0\n{levels}").board
    assert (board.advance(10**9).count(), board.state(0, 1)) == (2**119, 3)
    assert loads(dumps(board, "macrocell")).board == board


def test_a_format_of_two_states_refuses_more():
    with pytest.raises(PatternError, match="only two states"):
        dumps(Board((0, 0), rule="/2/3").painted(2), "cells")


@pytest.mark.parametrize("format", ["rle", "macrocell", "life105", "life106", "cells"])
@pytest.mark.parametrize(
    "rule", ["B2-a/S12", "B2/S34H", "Life:K8*+1,8", "Life:T0,8", "/2/3", "W30"]
)
def test_every_format_that_names_a_rule_names_any(rule, format):
    board = Board(*GLIDER, rule=rule)
    again = loads(dumps(board, format)).board
    assert (again.rule, again.count()) == (board.rule, 5)


def test_an_odd_generation_of_b0_is_read_as_one():
    board = Board(*GLIDER, rule="B03/S23").advance(5)
    assert (
        loads(dumps(board)).board
        == loads(dumps(Pattern(board, generation=5), "macrocell")).board
        == board
    )
    assert "odd generation" in warnings_for(board, "life106")[0]


@pytest.mark.parametrize(
    ("text", "cells", "warning"),
    [
        ("x=3,y=1,rule=LifeHistory\nA.A!", 2, None),
        ("x=3,y=1,rule=LifeHistory\nABC!", 2, None),
        ("x=3,y=1,rule=LifeHistory\nAFC!", 2, "boundary cells"),
        ("x=3,y=1,rule=LifeSuper\nMXpA!", 2, "read as LifeHistory"),
        ("[M2]\n#R B36/S23History\n1 1 2 3 0", 2, None),
        ("x=3,y=1,rule=B026/S1History\nABC!", 2, "marks of its History or Super rule were dropped"),
    ],
)
def test_the_board_of_a_file_with_marks_is_its_live_cells(text, cells, warning):
    pattern = loads(text)
    assert (pattern.board.rule.states, pattern.board.count()) == (2, cells)
    assert [warning in each for each in pattern.warnings] == [True] * bool(warning)


def test_another_rule_for_a_file_tells_of_the_states_that_it_lacks():
    pattern = loads("x=3,y=1,rule=WireWorld\nABC!", rule="/2/3")
    assert pattern.board.states().tolist() == [1, 2, 2]
    assert pattern.warnings == ("/2/3 has no states past 2, so those became 2",)


@pytest.mark.parametrize("text", ["x=1,y=2,rule=/2/3\nA$\nC!", "[M2]\n#R /2/3\n1 0 3 0 0"])
def test_a_state_past_the_last_is_refused_with_its_line(text):
    with pytest.raises(PatternError, match=r"line 3: .*state"):
        loads(text)


MCELL = (
    "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#BOARD 20x10\n#WRAP 1\n#D Hello\n#L A2aB$\n#L .B"
)


@pytest.mark.parametrize("text", [MCELL, MCELL.replace("\n", "\r\n\r\n"), f"A title\n{MCELL}"])
def test_an_mcell_file_is_centred_on_its_board(text):
    pattern = loads(text)
    assert (str(pattern.board.rule), pattern.comments) == ("/2/30:T20,10", ("Hello",))
    assert pattern.board.states(Rect(-1, -1, 3, 2)).tolist() == [[1, 26, 26], [0, 2, 0]]


def test_mcell_ages_are_all_alive_and_other_games_are_refused_by_name():
    assert loads("#MCell 4\n#GAME Life\n#RULE 23/3\n#L ACaB").board.count() == 3
    with pytest.raises(PatternError, match="'Margolus' is not supported"):
        loads("#MCell 4\n#GAME Margolus\n#RULE MS,D0;8\n#L A")


@pytest.mark.parametrize(
    "content",
    [
        HEAP + SAND,
        SAND + HEAP,
        f"My rule:\n[code]\n{SAND}[/code]\nA heap:\n[code]\n{HEAP}[/code]",
        f"```\n{HEAP}```\nIt needs this.\n```\n{SAND}```",
        f"{SAND}\nHere is a heap:\n#N Heap\n{HEAP}",
        SAND.replace("Grains fall.", "x = 1, y = 1\nB!").replace("@RULE", "@rule") + HEAP,
        (HEAP + SAND).replace("\n", "\r\n"),
        zipped(
            {
                "a/heap.RLE": HEAP,
                "Sand.rule": SAND,
                "Bad.rule": "@RULE Bad",
                "__MACOSX/._x.rle": "\0",
            }
        ),
    ],
)
def test_a_pattern_may_bring_its_rule_file(content):
    pattern = loads(content)
    assert pattern.board.advance(5).states(Rect(0, 0, 1, 3)).tolist() == [[0], [1], [2]]
    assert pattern.warnings == ()


def test_a_rule_file_is_found_in_the_folder_and_read_again_when_it_changes(tmp_path, monkeypatch):
    with pytest.raises(PatternError, match=r"add Sand\.rule"):
        loads(HEAP)
    monkeypatch.setenv("TIDELIFE_RULES", str(tmp_path))
    (tmp_path / "sand.RULE").write_bytes(b"\xef\xbb\xbf" + SAND.encode() + b"# \xe9")
    assert loads(HEAP).board.rule.states == 3
    (tmp_path / "sand.RULE").write_text(SAND.replace("n_states:3", "n_states:4"))
    assert Rule.parse("Sand:T8").states == 4


def test_a_rule_file_gives_names_colours_and_a_description():
    sand = Rule.parse(SAND).transition
    assert (sand.state_names, sand.describe()) == (("empty", "grain", "rock"), "Grains fall.")
    assert sand.colours == {0: (250, 250, 240), 1: (200, 160, 0)}
    graded = Rule.parse(SAND + "0 0 0 10 20 30").transition
    assert (graded.colours[1], graded.colours[2]) == ((0, 0, 0), (10, 20, 30))


def test_a_tree_runs_and_with_two_states_jumps_as_life_does():
    assert set(Board((0, 0), rule=COPY_NORTH).advance(10**20)) == {(0, 10**20)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAND.replace("0,1,a,b,c,1", "0,1,a,b,1"), "line 12: a transition has 6 entries"),
        (SAND.replace("0,1,a,b,c,1", "0,1,a,b,z,1"), "line 12: 'z' is no variable"),
        (SAND.replace("0,1,a,b,c,1", "0,1,a,b,c,d"), "line 12: the next state, d"),
        (SAND.replace("0,1,a,b,c,1", "0,0,a,b,c,1"), "empty space"),
        (SAND.replace("n_states:3", "n_states:257"), "from 2 to 256"),
        (SAND.replace("vonNeumann", "Margolus"), "'margolus' is not supported"),
        (SAND.replace("none", "rotate3"), "no symmetry 'rotate3'"),
        (SAND.replace("@TABLE", "@NOTHING"), "no @TABLE and no @TREE"),
        (SAND.replace("Sand", "../Sand"), "a name of letters"),
        (SAND.replace("Sand", "B3"), "spelling of another rule"),
        (SAND.replace("var b={a}", "var " + "b" * 10**6 + "{{"), "line 9: .* at least one state"),
        (SAND + "#" * 2**21, "at most 2 MB"),
        (COPY_NORTH.replace("3 5 5", "3 5 6"), "line 12: a node needs"),
        (COPY_NORTH.replace("nodes=9", "nodes=8"), "num_nodes"),
    ],
    ids=range(14),
)
def test_a_faulty_rule_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


@pytest.mark.parametrize(
    "content",
    [
        SAND,
        f"My rule:\n{SAND}",
        f"# Mine\n{SAND}".replace("\n", "\r"),
        zipped({"Sand.rule": SAND, "README.txt": "Hi"}),
    ],
    ids=range(4),
)
def test_a_rule_file_alone_is_told_from_a_pattern(content):
    assert lone_rule_file(content).states == 3
    assert lone_rule_file(HEAP + SAND) is None


def test_a_chosen_rule_stands_in_for_one_that_is_unknown():
    assert loads(HEAP, rule="Wireworld").board.states().tolist() == [1, 2]


def test_a_table_that_spells_out_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(rule_table, "MOST_TRANSITIONS", 8)
    with pytest.raises(RuleError, match="more than 8 transitions"):
        Rule.parse(SAND.replace("1,a,b,0,c,0", "1,a,a,b,b,0"))


def test_a_zip_gives_its_first_pattern_or_the_one_that_is_named():
    content = zipped({"b/two.rle": "2o!", "a/one.rle": "o$!", "run.lua": "", "README.txt": "Hi"})
    first = loads(content)
    assert (first.board.count(), loads(content, member="two.rle").board.count()) == (1, 2)
    assert first.warnings == (
        "the zip holds 2 patterns, and the first was read: 'a/one.rle', 'b/two.rle'",
        "scripts in a zip are not run: 'run.lua'",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"make.lua": "g = golly()"}), "no pattern file"),
        (zipped({"a.rle": "o!" * 600}), "at most 0 MB"),
        (zipped({"a.rle": "o!"}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"a.rle": "o!"})[:40], "damaged"),
        (SAND, "a rule file, with no pattern"),
    ],
    ids=range(5),
)
def test_what_holds_no_pattern_is_refused(content, cause, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    with pytest.raises(PatternError, match=cause):
        loads(content)


FIRE = (
    "@RULE Fire\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n"
    + "".join(f"var {name}={{0,1,2}}\n" for name in "abcd")
    + "0,1,a,b,c,1\n{}\nx = 1, y = 1, rule = Fire\nA!\n"
)


@pytest.mark.parametrize("comment", ["# see [code] tags", "#MCell rule conversion"])
def test_a_comment_does_not_end_a_rule_file(comment):
    board = loads(FIRE.replace("{}", f"{comment}\n1,a,b,c,d,2")).board
    assert board.advance(1).state(0, 0) == 2


def test_prose_above_a_spaced_transition_is_refused():
    with pytest.raises(PatternError, match="line 11"):
        loads(FIRE.replace("{}", "Fire turns to ash:\na, 1, b, c, d, 2"))
