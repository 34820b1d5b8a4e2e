import pytest

from domain.game_of_life.geometry import Rect
from domain.game_of_life.rules.rule import NAMED_RULES, Rule, RuleError

SPELLINGS = {
    "B3/S23": ["b3s23", "S23/B3", "23/3", "Life", "", " LIFE ", "LifeHistory", "B3/S32", "s23b3"],
    "B36/S23": ["B36/23", "36/S23", "S23/36", "23/B36", "B36/S23:T0,0", "23/36:p0"],
    "B3/S23:T80,10": ["Life:T80+0,10", "Life:T80,10-0"],
    "B2/S": ["B2/S", "/2", "b2", "seeds"],
    "B234/S": ["B234"],
    "B/S23": ["23/", "S23"],
    "B3678/S34678": ["Day & Night", "day and night", "DayAndNight"],
    "B3/S23:T8,8": ["B3/S23:T8", "life:t8,8", "23/3 : T 8, 8"],
    "B36/S23:P30,20": ["HighLife:p30,20"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_every_spelling_has_one_canonical_form(canonical):
    assert {str(Rule.parse(text)) for text in SPELLINGS[canonical]} == {canonical}


def test_named_rules_are_canonical():
    assert {name: str(Rule.parse(name)) for name in NAMED_RULES} == NAMED_RULES


def test_a_bounded_rule_knows_its_area():
    rule = Rule.parse("B3/S23:P7,6")
    assert (rule.edges, rule.area) == ("plane", Rect(-3, -3, 7, 6))
    assert rule.unbounded() == Rule.parse("Life")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B03/S23", "B0"),
        ("23/03", "B0"),
        ("B2-a/S12", "non-totalistic"),
        ("B3/S23-a4i", "non-totalistic"),
        ("345/2/4", "Generations"),
        ("B2/S/C3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B39/S23", "8 neighbours"),
        ("WireWorld", "rule tables"),
        ("B3/S23:K8,8", "topologies"),
        ("B3/S23:T0,8", "size 0"),
        ("B3/S23:T8+1,8", "shifted"),
        ("B3/S23:T8+01,8", "shifted"),
        ("B3/S23:P20000,20000", "limit"),
        ("B3/S23:P70000,1", "limit"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(text, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        Rule.parse(text)
    assert text in str(refusal.value)
