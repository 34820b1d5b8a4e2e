"""A board's rule and edges, as the page says them."""

from domain.game_of_life import Rule
from domain.game_of_life.rules.rule import NAMED_RULES

NAMES = {spelling: name for name, spelling in NAMED_RULES.items()}
EDGES = {"plane": "dead-edged box", "torus": "torus"}


def rule_in_brief(rule: Rule) -> str:
    counts = str(rule.unbounded())
    named = f"{NAMES.get(counts, '')} {counts}".strip()
    shape = "torus" if rule.edges == "torus" else "box"
    return f"{named} · {_size(rule)} {shape}" if rule.area else named


def change_of_rule(old: Rule, new: Rule) -> str:
    if old.unbounded() == new.unbounded():
        return f"The board is now {_place(new)}. It was {_place(old)}."
    if (old.edges, old.area) == (new.edges, new.area):
        return f"The board now runs {_counts(new)}. It ran {_counts(old)}."
    now, before = (f"{_counts(rule)} on {_place(rule)}" for rule in (new, old))
    return f"The board now runs {now}. It ran {before}."


def _counts(rule: Rule) -> str:
    counts = str(rule.unbounded())
    return f"{NAMES[counts]} ({counts})" if counts in NAMES else counts


def _place(rule: Rule) -> str:
    return f"a {EDGES[rule.edges]} of {_size(rule)}" if rule.edges else "an endless plane"


def _size(rule: Rule) -> str:
    return f"{rule.area.width:,} \N{MULTIPLICATION SIGN} {rule.area.height:,}" if rule.area else ""
