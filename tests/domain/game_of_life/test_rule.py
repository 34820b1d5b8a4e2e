from dataclasses import replace

import pytest

from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.hensel import letters_of
from domain.game_of_life.rules.neighbourhoods import Neighbourhood
from domain.game_of_life.rules.rule import NAMED_RULES, Rule, RuleError

LIFE_AS_A_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)
SPELLINGS = {
    "B3/S23": [
        "b3s23",
        "S23/B3",
        "23/3",
        "Life",
        "",
        " LIFE ",
        "LifeHistory",
        "B3/S32",
        "s23b3",
        "23/3/2",
        LIFE_AS_A_MAP,
    ],
    "B36/S23": ["B36/23", "36/S23", "S23/36", "23/B36", "B36/S23:T0,0", "23/36:p0"],
    "B3/S23:T80,10": ["Life:T80+0,10", "Life:T80,10-0"],
    "B2/S": ["B2/S", "/2", "b2", "seeds"],
    "B234/S": ["B234"],
    "B/S23": ["23/", "S23"],
    "B3678/S34678": ["Day & Night", "day and night", "DayAndNight"],
    "B3/S23:T8,8": ["B3/S23:T8", "life:t8,8", "23/3 : T 8, 8"],
    "B36/S23:P30,20": ["HighLife:p30,20"],
    "B3/S2-i34q": ["tlife", "B3_S2acekn34q", "2-i34q/3", "b3s2-i34qSuper", "B3/S2-i34qHistory"],
    "B2-a/S": ["B2ceikn/S", "B2nikec"],
    "B4aceikny/S": ["B4-qjrtwz/S"],
    "B23/S": ["B2aceikn3/S", "B2-3/S"],
    "B2/S34H": ["b2s34h", "34/2H", "Hexagonal Life"],
    "B03/S23": ["23/03"],
    "/2/3": ["Brian's Brain", "BriansBrain", "B2/S/C3", "B2/S/3", "g3b2s"],
    "34/2/4V": ["B2/S34/G4v"],
    "W22": ["w22"],
    "WireWorld:T8,8": ["wireworld:t8"],
    "MAPARYXfg": ["MAPARYXfg==", "mapARYXfg"],
    "R5,C0,M1,S34..58,B34..45,NM": ["5,34,45,34,58", "Bosco's Rule", "r5, c2, m1, s34-58, b34-45"],
    "R2,C2,S4-7,9,B4,NN": ["R2,C0,S4-7,9,B4,NN"],
    "R2,C0,M0,S1..2,B1..2,NM:T4,30": ["R2,C2,S1-2,B1-2:T3,30"],
    "B3/S23:T0,20": ["Life:t0,20"],
    "B3/S23:T8+1,8": ["Life:T8+9,8", "Life:T8+01"],
    "B3/S23:T8,8-1": ["Life:T8,8-9"],
    "B3/S23:K8,8*": ["Life:K8", "Life:k8,8"],
    "B3/S23:K8*+1,8": ["Life:K8*+2,8", "Life:K8*-1,8"],
    "B3/S23:K7*,8": ["Life:K7*+1,8"],
    "B3/S23:C8,8": ["Life:C8"],
    "B3/S23:S8": ["Life:s8,8"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_every_spelling_has_one_canonical_form(canonical):
    assert {str(Rule.parse(text)) for text in [canonical, *SPELLINGS[canonical]]} == {canonical}


def test_named_rules_are_canonical():
    assert {name: str(Rule.parse(name)) for name in NAMED_RULES} == NAMED_RULES


def test_a_bounded_rule_knows_its_area():
    rule = Rule.parse("B3/S23:P7,6")
    assert (rule.edges, rule.area) == ("plane", Rect(-3, -3, 7, 6))
    assert rule.unbounded() == Rule.parse("Life")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B39/S23", "8 neighbours"),
        ("B27/S2H", "6 neighbours"),
        ("B1a/S", "1 takes the letters ce"),
        ("B2o/S2H", "only with all eight"),
        ("B0a/S", "takes no letters"),
        ("B3/S23:S0", "endless side"),
        ("B3/S23:K0,0", "endless side"),
        ("rules/Mine.rule", "--rules"),
        ("/02/3", "cannot have B0"),
        ("/2/257", "256 states"),
        ("W23", "even numbers"),
        ("MAPabc", "86, 22 or 6"),
        ("JvN29", "von Neumann's automaton JvN29"),
        ("Nobili32", "Nobili32 is not supported"),
        ("NoSuchRule", "add NoSuchRule.rule"),
        ("../WireWorld", "spelt as in"),
        ("R501,C0,M0,S1..2,B1..2,NM", "range"),
        ("R2,C0,M0,S1..25,B1..2,NM", "at most 24"),
        ("R2,C0,S1,B1,NB", "NB is not supported"),
        ("R2,C0,S1,B0-1", "needs a bounded board"),
        ("R2,C0,S1,B1:K30*,30", "only on a plane"),
        ("/2/3:T16000,16000", "limit"),
        ("B3/S23:X8,8", "topologies"),
        ("B3/S23:K0,8", "endless side"),
        ("B3/S23:T8+1,0", "endless side"),
        ("B3/S23:T8+1,8+1", "only one pair"),
        ("B3/S23:P8+1,8", "can be shifted"),
        ("B3/S23:T8*,8", "Klein bottle"),
        ("B3/S23:S8,9", "as wide"),
        ("B3/S23:P20000,20000", "limit"),
        ("B3/S23:P70000,1", "limit"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        Rule.parse(text)
    assert text in str(refusal.value)


def test_the_released_constructor_makes_the_same_rule():
    rule = Rule(frozenset({3, 6}), frozenset({2, 3}), "torus", Rect(-4, -3, 8, 6))
    assert rule == Rule.parse("HighLife:T8,6")
    assert (rule.births, rule.survivals, rule.bits) == ({3, 6}, {2, 3}, 0b1100_001001000)
    assert replace(rule, births={3}, edges="plane") == Rule.parse("Life:P8,6")
    assert replace(rule, edges=None, area=None) == Rule.parse("HighLife")


def test_hensels_letters_part_the_arrangements_as_published():
    sizes = [len(letters_of(count, Neighbourhood.MOORE)) for count in range(9)]
    assert sizes == [1, 2, 6, 10, 13, 10, 6, 2, 1]


@pytest.mark.parametrize(
    ("text", "count"),
    [("Life", 8), ("tlife", 8), ("B2/S34H", 12), ("W22", 2), ("W30", 1), ("WireWorld", 8)],
)
def test_a_rule_knows_its_symmetries(text, count):
    assert len(Rule.parse(text).transition.symmetries) == count


def test_a_single_neighbour_is_not_in_the_plural():
    assert "born with 1 neighbour, and" in Rule.parse("B1/S1").transition.describe()
    assert "born with 1 or 2 neighbours, and" in Rule.parse("B12/S1").transition.describe()
