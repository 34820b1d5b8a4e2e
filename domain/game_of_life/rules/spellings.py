"""Reading the part of a rule before the colon, in any family and by any of its names."""

import re
from functools import lru_cache
from itertools import product

from domain.game_of_life.rules.errors import RuleError
from domain.game_of_life.rules.gallery import GALLERY
from domain.game_of_life.rules.generations import Generations
from domain.game_of_life.rules.hensel import read_conditions
from domain.game_of_life.rules.larger_than_life import LargerThanLife
from domain.game_of_life.rules.life_like import LifeLike
from domain.game_of_life.rules.neighbourhoods import Neighbourhood
from domain.game_of_life.rules.transition import Transition

LIFE_ALIASES = ("", "Conway", "Conway's Life")
MARKED_STATES = {"history": 7, "super": 26}  # by the suffix, as in LifeHistory
WITH_MARKS = re.compile(rf"(.+?)({'|'.join(MARKED_STATES)})", re.IGNORECASE)
GRIDS = {grid.letter.lower(): grid for grid in Neighbourhood}

GROUPS = r"(?:[0-9]-?[aceijkmnopqrtwyz]*+)*+"
BIRTHS, SURVIVALS = f"(?P<births>{GROUPS})", f"(?P<survivals>{GROUPS})"
SIDES = (  # with a slash, one letter is enough to tell the sides apart
    rf"b{BIRTHS}(?:(?:[/_]?s|[/_]){SURVIVALS})?",
    rf"s{SURVIVALS}(?:(?:[/_]?b|[/_]){BIRTHS})?",
    rf"{BIRTHS}[/_]s{SURVIVALS}",
    rf"{SURVIVALS}[/_]b?{BIRTHS}",
)
WITH_STATES = (
    re.compile(r"(?P<sides>.*)"),
    re.compile(r"(?P<sides>.*)[/_][cg]?(?P<states>[0-9]+)"),
    re.compile(r"g(?P<states>[0-9]+)[/_]?(?P<sides>b.*)"),
)
MAP = re.compile(r"(?i:map)([A-Za-z0-9+/]{86}|[A-Za-z0-9+/]{22}|[A-Za-z0-9+/]{6})=*(?:/([0-9]+))?")
WOLFRAM = re.compile(r"w([0-9]+)")


@lru_cache(maxsize=256)
def read_transition(text: str) -> Transition | None:
    """None if it is spelt in no family's way, and so can only name a rule file."""
    if (marked := WITH_MARKS.fullmatch(text)) and marked_states(text):
        return read_transition(marked[1])
    if found := MAP.fullmatch(text):
        return _with_states(LifeLike.of_map(found[1]), found[2])
    text = _spelling_of_name(text).lower()
    if found := WOLFRAM.fullmatch(text):
        return LifeLike.of_wolfram(int(found[1]))
    return LargerThanLife.read(text) or _read_sides(text)


def is_a_spelling(name: str) -> bool:
    """Such as B3 or W30, as against a name such as Life."""
    try:
        return (
            _spelling_of_name(name) == name
            and not marked_states(name)
            and bool(read_transition(name))
        )
    except RuleError:
        return True


def marked_states(text: str) -> int | None:
    """How many a rule such as LifeHistory has. The odd ones are alive, and those past 1 marked."""
    found = WITH_MARKS.fullmatch("".join(text.partition(":")[0].split()))
    is_marked = found and isinstance(read_transition(found[1]), LifeLike)
    return MARKED_STATES[found[2].lower()] if found and is_marked else None


def _spelling_of_name(text: str) -> str:
    names = {each.name: each.rule for each in GALLERY.values()} | dict.fromkeys(
        LIFE_ALIASES, "b3s23"
    )
    return next((rule for name, rule in names.items() if _key(name) == _key(text)), text)


def _key(name: str) -> str:
    letters = re.sub(r"[ _'’-]", "", name.lower().replace("&", "and"))  # noqa: RUF001
    return letters.removesuffix("srule")  # Bosco, for Bosco's Rule


def _read_sides(text: str) -> Transition | None:
    """B36/S23, 23/36, B2-a/S12, B2/S34H, or one of those with a number of states: 345/2/4."""
    grid = GRIDS.get(text[-1:], Neighbourhood.MOORE)
    text = text.removesuffix(grid.letter.lower())
    splits = [each.groupdict() for form in WITH_STATES if (each := form.fullmatch(text))]
    for split, sides in product(splits, SIDES):
        if found := re.fullmatch(sides, split["sides"]):
            births, survivals = (
                read_conditions(found[n] or "", grid) for n in ("births", "survivals")
            )
            return _with_states(LifeLike.of(births, survivals, grid), split.get("states"))
    return None


def _with_states(life: LifeLike, states: str | None) -> Transition:
    return life if int(states or 2) == 2 else Generations(life, int(states or 2))


def no_such_rule(text: str) -> RuleError:
    if text.lower() in ("jvn29", "nobili32", "hutton32"):
        return RuleError(f"von Neumann's automaton {text} is not supported")
    if text.lower().startswith("map"):
        return RuleError("MAP is followed by 86, 22 or 6 characters of base 64")
    if re.match(r"[Rr][0-9]+,", text):
        return RuleError("Larger than Life is spelt as in R5,C0,M1,S34..58,B34..45,NM")
    if text.lower().endswith(".rule"):
        return RuleError("a rule file goes by its name alone, and its folder is given as --rules")
    if re.fullmatch(r"[-\w+.]+", text):
        return RuleError(f"there is no rule of that name. If it is a rule file, add {text}.rule")
    return RuleError("rules are spelt as in B3/S23, B2-a/S12, B2/S34H or 345/2/4")
