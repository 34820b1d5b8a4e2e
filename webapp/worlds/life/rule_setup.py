"""What the page is told of the rule that its board runs."""

from functools import lru_cache

from domain.game_of_life import Rule
from domain.game_of_life.analysis.objects.outcome import has_objects
from domain.game_of_life.rules.colours import colours_of
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.rules.topology import Topology
from webapp.worlds.life.pictures import as_json
from webapp.worlds.life.wording import named, rule_in_brief
from webapp.worlds.world import Json


@lru_cache(32)
def rule_setup(rule: Rule) -> Json:
    transition = rule.transition
    return {
        "rule": str(transition),
        "ruleInBrief": rule_in_brief(rule),
        "ruleNamed": named(rule),
        "ruleInWords": transition.describe(),
        "isRuleFile": isinstance(transition, RuleFile),
        "isHexagonal": transition.is_hexagonal,
        "canFind": bool(transition.tables),
        "hasObjects": has_objects(rule),
        "stateNames": transition.state_names,
        "colours": colours_of(transition),
        "edges": rule.edges,
        "area": as_json(rule.area),
        "topology": rule.topology and _seams(rule.topology),
    }


def _seams(topology: Topology) -> Json:
    joins = {"twists": topology.twists, "shifts": topology.shifts}
    return {"spelling": str(topology), "size": topology.size} | joins
