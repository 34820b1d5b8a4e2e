"""A rule file is read whole or refused by line, and is found by its name."""

import random
import tomllib
from importlib.resources import files

import numpy as np
import pytest

from domain.game_of_life import Board, PatternError, Rule, RuleError, dumps, loads
from domain.game_of_life.formats import lone_rule_file, warnings_for
from domain.game_of_life.library import first_pattern
from domain.game_of_life.rules import rule_file, table_diagram
from domain.game_of_life.rules.gallery import GALLERY
from domain.game_of_life.rules.matcher import Matcher
from tests.domain.game_of_life.formats.test_other_rules import COPY_NORTH, zipped

TABLE = """n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
0,1,0,0,0,1
1,a,b,c,d,2
2,a,b,c,d,0
"""
EMBER = f"@RULE Ember\n@TABLE\n{TABLE}"
SPARK = "x = 1, y = 1, rule = Ember\nA!\n"
INTERRUPTED = EMBER.replace("1,a,b", "Fire turns to ash:\n1,a,b")


def history(board):
    return [board.advance(n).states().tolist() for n in range(4)]


def spark_in(rule):
    return history(Board((0, 0), rule=rule))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TIDELIFE_RULES", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (INTERRUPTED, 11, "'Fire turns to ash:' is no transition"),
        (f"Look:\n\n{INTERRUPTED}", 13, "is no transition"),
        (f"```\n{INTERRUPTED}```", 12, "is no transition"),
        (f"{EMBER}That is all.", 13, "is no transition"),
        (EMBER[: EMBER.index("var c={0,") + 9], 8, "seems cut off"),
        (f"Look:\n{EMBER}"[:-5], 13, "has 6 entries"),
        (EMBER.replace("n_states:3\n", ""), 5, "expected 'n_states:'"),
    ],
    ids=range(7),
)
def test_a_rule_file_with_a_faulty_line_is_refused_whole(text, line, cause):
    with pytest.raises(RuleError, match=f"line {line}: .*{cause}"):
        lone_rule_file(text)


def test_a_pattern_is_refused_with_its_faulty_rule_file():
    with pytest.raises(PatternError, match="line 11: 'Fire turns"):
        loads(INTERRUPTED + SPARK)


def test_the_prose_of_a_post_is_left_out_and_that_is_said():
    alone = lone_rule_file(f"My first rule:\n{EMBER}What do you think?")
    assert spark_in(Rule.of(alone)) == spark_in(EMBER)
    assert ["line 14" in alone.warnings[0], "'My first rule:'" in alone.warnings[1]] == [True] * 2
    pattern = loads(f"{EMBER}\nAnd here is a spark:\n{SPARK}")
    assert pattern.warnings == ("the prose from line 14 on is no part of the rule file Ember",)


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("neighborhood", "neighbourhood", None),
        ("n_states:3", "n_states = 3", None),
        ("n_states:3", "n_states:3 in all", None),
        ("var a={0,1,2}", "var a = {0, 1, 2,}},", None),
        ("0,1,0,0,0,1", "0, 1, 0, 0, 0, 1;", None),
        ("0,1,0,0,0,1", "010001 a birth", "'a birth' was left out"),
        ("0,1,0,0,0,1", "0,1,0,0,0,1 a birth", "line 10 has more than a transition"),
        ("symmetries:permute", "symmetries:none\nsymmetries:permute", "line 6 gives symmetries"),
        ("Ember", "E" * 200, None),
        ("Ember", "B1e2eS1e2eQ", None),
    ],
)
def test_a_table_runs_as_in_golly(old, new, warning):
    rule = Rule.parse(EMBER.replace(old, new))
    assert spark_in(rule) == spark_in(EMBER)
    assert [warning in each for each in rule.transition.warnings] == [True] * bool(warning)


def test_old_table_and_tree_files_take_the_names_of_their_files(folder):
    spark = history(loads(EMBER + SPARK).board)
    assert history(loads(zipped({"Ember.table": TABLE, "spark.rle": SPARK})).board) == spark
    together = {"Ember.table": TABLE.encode(), "my spark": SPARK.encode()}
    assert history(loads(together).board) == spark
    assert lone_rule_file({"Ember.table": TABLE.encode()}).name == "Ember"
    (folder / "Ember.table").write_text(f"# A comment\n{TABLE}")
    (folder / "Fall.tree").write_text(COPY_NORTH.partition("@TREE\n")[2])
    assert history(loads(SPARK).board) == spark
    assert set(Board((0, 0), rule="Fall").advance(3)) == {(0, 3)}
    (folder / "Ember.table").write_text(TABLE + "oops")
    with pytest.raises(RuleError, match="line 11: 'oops'"):
        Rule.parse("Ember")


def random_table(chance):
    states, (name, size) = chance.randint(3, 5), chance.choice([("Moore", 8), ("hexagonal", 6)])
    symmetry = chance.choice(["none", "permute", "permute", "rotate2"])
    lines = [f"n_states:{states}", f"neighborhood:{name}", f"symmetries:{symmetry}"]
    names = [f"v{n}" for n in range(12)]
    for each in names:
        values = chance.sample(range(states), chance.randint(2, states))
        lines.append(f"var {each}={{{','.join(map(str, values))}}}")
    for _ in range(chance.randint(1, 12)):
        around = [chance.randrange(1, states), *chance.sample([*names, 0, 0, 1, 2], size - 1)]
        middle, outcome = chance.choices(range(states), k=2)
        lines.append(",".join(map(str, [middle, *around, outcome])))
    return "\n".join(["@RULE Random", "@TABLE", *lines])


@pytest.mark.parametrize("seed", range(8))
def test_matching_transitions_gives_what_the_diagram_does(seed, monkeypatch):
    text = random_table(random.Random(seed))
    by_diagram = Rule.parse(text)
    monkeypatch.setattr(table_diagram, "MOST_WORK", 0)
    by_matching = Rule.parse(text + "\n# again")
    rule_file._read.cache_clear()
    lookups = by_diagram.transition.lookup, by_matching.transition.lookup
    assert [isinstance(each, Matcher) for each in lookups] == [False, True]
    soup = np.random.default_rng(seed).integers(0, by_diagram.states, (24, 40), np.uint8)
    for around in soup.reshape(-1, 3, 40)[:, :, :3]:
        assert lookups[0].next_state(around) == lookups[1].next_state(around)
    for generations in 1, 5, 128:  # by steps, and by HashLife
        one, other = (
            Board.from_states(soup, rule=rule).advance(generations)
            for rule in (by_diagram, by_matching)
        )
        assert other.with_rule(by_diagram) == one


def test_a_table_whose_diagram_would_be_too_large_runs():
    variables = [f"var {name}={{{','.join(map(str, range(16)))}}}" for name in "abcde"]
    births = [f"0,{n},{n},{n},a,b,c,d,e,{n}" for n in range(1, 16)]
    settings = ["n_states:16", "neighborhood:Moore", "symmetries:permute"]
    rule = Rule.parse("\n".join(["@RULE Triples", "@TABLE", *settings, *variables, *births]))
    assert isinstance(rule.transition.lookup, Matcher)
    later = Board.from_states([[7, 7, 7]], rule=rule).advance(1)
    assert (set(later) - {(0, 0), (1, 0), (2, 0)}, set(later.states())) == ({(1, -1), (1, 1)}, {7})


def test_every_community_name_gives_its_rule():
    listed = tomllib.loads((files("domain.game_of_life.rules") / "names.toml").read_text("utf-8"))
    assert len(listed) > 500
    assert [name for name, rule in listed.items() if Rule.parse(name) != Rule.parse(rule)] == []


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Conway--", "B3/S2-ei3"),
        ("dry-life", "B37/S23"),
        ("DRYLIFE:T20,20", "B37/S23:T20,20"),
        ("DryLifeHistory", "B37/S23"),
        ("9:43 at Knight:P8,8", f"{Rule.parse('9:43 at Knight')}:P8,8"),
        ("R2,C0,M1,S3..5,B3..4,N+", "R2,C2,S2-4,B3-4,N+"),
    ],
)
def test_a_name_is_spelt_as_golly_reads_it(name, spelling):
    assert str(Rule.parse(name)) == spelling
    assert Rule.parse(name) == Rule.parse(spelling)


@pytest.mark.parametrize("name", ["Life--", "Seeds", "Snake", "WireWorld"])
def test_a_users_file_is_not_passed_over_for_a_known_name(folder, name):
    (folder / f"{name}.rule").write_text(EMBER)
    assert (str(Rule.parse(name)), spark_in(name)) == (name, spark_in(EMBER))
    assert first_pattern(GALLERY["wireworld"]).board.rule.states == 4


def test_a_file_of_colours_alone_leaves_the_known_rule(folder):
    (folder / "StarWars.rule").write_text("@RULE StarWars\n@COLORS\n1 255 0 0")
    assert str(Rule.parse("StarWars")) == "345/2/4"


def test_a_pattern_takes_along_a_rule_file_that_has_a_namesake():
    own = Board((0, 0), rule=EMBER.replace("Ember", "WireWorld"))
    assert (loads(dumps(own)).board, loads(dumps(own)).warnings) == (own, ())
    assert "another rule is called WireWorld" in warnings_for(own, "macrocell")[0]
    assert "@RULE" not in dumps(Board((0, 0), rule="WireWorld")) + dumps(Board(rule=EMBER))


def test_a_haul_is_not_called_a_rule_file():
    with pytest.raises(PatternError, match="a haul of apgsearch"):
        loads("@VERSION v5\n@ROOT k\n@RULE b3s23\n@SYMMETRY C1\n\n@CENSUS TABLE\nxs4_33 9")
