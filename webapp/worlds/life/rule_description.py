"""What the page is told of a board's rule and edges, as facts and in words."""

from functools import lru_cache

from domain.game_of_life import Rule
from domain.game_of_life.analysis.objects.outcome import has_objects
from domain.game_of_life.rules.colours import colours_of
from domain.game_of_life.rules.rule import NAMED_RULES
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.rules.topology import Topology
from domain.game_of_life.trails import plain_rule, why_no_trails
from webapp.worlds.life.pictures import as_json
from webapp.worlds.world import Json

NAMES = {spelling: name for name, spelling in NAMED_RULES.items()}
SHAPES = {"plane": "box", "klein-bottle": "Klein bottle"}
STRIPS = {"plane": "strip", "torus": "tube"}
LONGEST_SPELLING_IN_BRIEF = 32
LOST_MARKS = "The trails and marks are gone, and the live cells are left."


@lru_cache(32)
def rule_setup(full_rule: Rule) -> Json:
    """Describe a rule. Of a History rule, only the states and their colours are its own."""
    rule = plain_rule(full_rule)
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
        "stateNames": full_rule.transition.state_names,
        "colours": colours_of(full_rule.transition),
        "hasTrails": rule != full_rule,
        "whyNoTrails": why_no_trails(rule),
        "edges": rule.edges,
        "area": as_json(rule.area),
        "topology": rule.topology and _seams(rule.topology),
    }


def _seams(topology: Topology) -> Json:
    joins = {"twists": topology.twists, "shifts": topology.shifts}
    return {"spelling": str(topology), "size": topology.size} | joins


def rule_in_brief(rule: Rule) -> str:
    spelling = str(rule.transition)
    name = NAMES.get(spelling, "")
    if len(spelling) > LONGEST_SPELLING_IN_BRIEF:
        spelling = spelling[: LONGEST_SPELLING_IN_BRIEF - 1] + "\N{HORIZONTAL ELLIPSIS}"
    brief = name if name.lower() == spelling.lower() else f"{name} {spelling}".strip()
    return f"{brief} · {_size(rule.topology)} {_shape(rule.topology)}" if rule.topology else brief


def change_of_rule(old: Rule, new: Rule) -> str:
    if old.transition == new.transition:
        return f"The board is now {_place(new)}. It was {_place(old)}."
    if str(old) == str(new):
        return f"The board now runs another version of {named(new)}."
    if old.topology == new.topology:
        return f"The board now runs {named(new)}. It ran {named(old)}."
    now, before = (f"{named(rule)} on {_place(rule)}" for rule in (new, old))
    return f"The board now runs {now}. It ran {before}."


def lost_states(rule: Rule) -> str:
    if rule.states == 2:
        return "This rule has only two states, so every cell that was not empty is now alive."
    return f"This rule's last state is {rule.states - 1}, so cells of later ones now have that."


def named(rule: Rule) -> str:
    spelling = str(rule.transition)
    name = NAMES.get(spelling, spelling)
    return name if name.lower() == spelling.lower() else f"{name} ({spelling})"


def _place(rule: Rule) -> str:
    if not (topology := rule.topology):
        return "an endless plane"
    edged = "dead-edged " if topology.edges == "plane" else ""
    shift = f", shifted by {sum(topology.shifts)}" if any(topology.shifts) else ""
    sides = ""
    if topology.shifts[1] or topology.twists == (False, True):
        sides = " at the sides" if shift else ", twisted at the sides"
    return f"a {edged}{_shape(topology)} of {_size(topology)}{shift}{sides}"


def _shape(topology: Topology) -> str:
    return (SHAPES if topology.is_finite else STRIPS).get(topology.edges, topology.edges)


def _size(topology: Topology) -> str:
    sides = (f"{side:,}" if side else "\N{INFINITY}" for side in topology.size)
    return " \N{MULTIPLICATION SIGN} ".join(sides)
